// The Portable rope solver of ropelab, generated from src/sim/portable. Licence: MIT or Apache-2.0. Each step is one
// implicit solve of the whole rope, so it stretches only as its stiffness says. It has no rigid bodies, knots or self
// collision. It gives the same bits as the workbench, so long as the order of its arithmetic is kept.

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// A length in px that is nothing but rounding.
const TINY = 1e-9;
// The stiffness of friction that holds, over that of its contact.
const STICKING = 0.3;
// Newton's method gets this many solves. If they are not enough, the substep is halved, down to a shortest part.
const MAX_ATTEMPTS = 10;
const SHORTEST_PART = 0.02;
// The share of its length by which a link may differ from the length that its tension implies.
const LENGTH_TOLERANCE = 0.002;
// A hand's greatest pull, as an acceleration of the whole rope in cm/s²: in the open, and near an obstacle.
const FREE_HAND = 200000.0;
const GENTLE_HAND = 30000.0;
// In cm: the least radius that a rope has against obstacles.
const SKIN = 0.25;
// An overlap closes at this rate, in 1/s.
const MEND_RATE = 20.0;
// In 1/s: the drag that takes a node out of a solid obstacle, and a soft obstacle's drag and spring.
const BURIED_DRAG = 400.0;
const SOFT_DRAG = 12.0;
const SOFT_RATE = 40.0;

/** The keys of a preset's physics, in the same units. A limit of 0 means none. */
export class Tuning {
  constructor() {
    this.nodeMass = 0.05; this.airFriction = 0.02; this.springEquilibrium = 20.0; this.stiffness = 10000.0;
    this.springDamping = 0.0;
    // Links go slack, and never push.
    this.isElastic = false;
    // The rope rests in the shape and at the length that it starts with, and not straight.
    this.restsAsDrawn = false; this.tearDistance = 0.0; this.tearForce = 0.0; this.minLength = 0.0;
    this.maxLength = 0.0; this.bendStiffness = 0.0; this.shapeHz = 0.0; this.shapeDamping = 0.3;
    this.inheritMotion = 0.0; this.teleportDistance = 0.0; this.radius = 2.0; this.bouncePercent = 50.0;
    this.surfaceFriction = 0.0; this.nodesCollide = true; this.linksCollide = true; this.substeps = 1;
    this.gravity = 981.0; this.gravityScale = 1.0; this.wind = 0.0; this.gust = 0.0; this.gustSeconds = 2.0;
    this.gustSize = 300.0; this.pixelsPerMetre = 100.0;
    // Each curve is a flat list: along, factor, along, factor.
    this.nodeMassCurve = /** @type {number[]} */ ([]);
    this.radiusCurve = /** @type {number[]} */ ([]);
    this.airFrictionCurve = /** @type {number[]} */ ([]);
    this.bendStiffnessCurve = /** @type {number[]} */ ([]);
    this.shapeHzCurve = /** @type {number[]} */ ([]);
  }

  /** A curve's factor, where `along` runs from 0 at the first node to 1 at the last. With no points it is 1.
   * @type {(curve: number[], along: number) => number} */
  factor(curve, along) {
    let value = curve.length === 0 ? 1.0 : curve[1], k = 2;
    while (k < curve.length && along > curve[k - 2]) {
      const share = (along - curve[k - 2]) / Math.max(curve[k] - curve[k - 2], 1e-12);
      value += (curve[k + 1] - value) * Math.min(share, 1.0);
      k += 2;
    }
    return value;
  }

  /** The speed of the air at a place and a time. A gust is the mean of three waves that travel downwind.
   * @type {(x: number, y: number, time: number) => number} */
  windAt(x, y, time) {
    const u = (this.wind < 0.0 ? -x : x) / this.gustSize, v = y / this.gustSize, age = time / this.gustSeconds;
    const sum = this._wave(u + 0.13 * v - age) + this._wave(0.61 * u - 0.21 * v - 0.53 * age + 0.37);
    return this.wind + this.gust * (sum + this._wave(0.23 * u + 0.08 * v - 0.29 * age + 0.71)) / 3.0;
  }

  /** Nearly a sine, with a period of 1. A real sine would differ from one platform to the next.
   * @type {(cycles: number) => number} */
  _wave(cycles) {
    const part = cycles - Math.floor(cycles + 0.5);
    return 8.0 * part * (1.0 - 2.0 * Math.abs(part));
  }
}

/** A line of capsules through some corners. One corner makes a circle, and a closed line is a solid polygon. */
export class Obstacle {
  /** 
   * @param {ArrayLike<number>} xs @param {ArrayLike<number>} ys @param {number} cornerRadius @param {boolean} closed */
  constructor(xs, ys, cornerRadius, closed) {
    // It brushes ropes aside and lets them pass.
    this.isSoft = false;
    // It stops even a rope whose nodes do not collide.
    this.isWall = false; this.radius = cornerRadius; this.isClosed = closed;
    // The corners at the end of the next step, and at its start.
    this.x = Float64Array.from(xs); this.y = Float64Array.from(ys); this.lastX = Float64Array.from(xs);
    this.lastY = Float64Array.from(ys);
    // The box that it sweeps in the next step.
    this.left = 0.0; this.top = 0.0; this.right = 0.0; this.bottom = 0.0; this.isMoving = false;
    this._ownX = Float64Array.from(xs); this._ownY = Float64Array.from(ys);
    this.stop();
  }

  /** In the next step it sweeps to this pose: its corners as first given, turned by an angle and then shifted.
   * @type {(toX: number, toY: number, cosine: number, sine: number) => void} */
  moveTo(toX, toY, cosine, sine) {
    for (let k = 0; k < this.x.length; k++) {
      this.x[k] = toX + (this._ownX[k] * cosine - this._ownY[k] * sine);
      this.y[k] = toY + (this._ownX[k] * sine + this._ownY[k] * cosine);
      this.isMoving = this.isMoving || this.x[k] !== this.lastX[k] || this.y[k] !== this.lastY[k];
      this._include(k);
    }
  }

  /** Ends its move. A world calls this after each step. Call it straight after `moveTo` to make the move a jump. */
  stop() {
    this.left = this.x[0]; this.right = this.x[0]; this.top = this.y[0]; this.bottom = this.y[0]; this.isMoving = false;
    for (let k = 0; k < this.x.length; k++) {
      this.lastX[k] = this.x[k]; this.lastY[k] = this.y[k];
      this._include(k);
    }
  }

  /** A corner's x, a share of the way through the step. @type {(corner: number, share: number) => number} */
  xAt(corner, share) { return this.lastX[corner] + (this.x[corner] - this.lastX[corner]) * share; }

  /** @type {(corner: number, share: number) => number} */
  yAt(corner, share) { return this.lastY[corner] + (this.y[corner] - this.lastY[corner]) * share; }

  /** The other end of the edge that starts at a corner. The last edge of an open line is a point.
   * @type {(corner: number) => number} */
  after(corner) {
    if (corner < this.x.length - 1) return corner + 1;
    return this.isClosed ? 0 : corner;
  }

  /** Whether a point is inside the polygon: a ray from there crosses an odd number of edges.
   * @type {(px: number, py: number, share: number) => boolean} */
  encloses(px, py, share) {
    let isInside = false, ax = this.xAt(this.x.length - 1, share), ay = this.yAt(this.x.length - 1, share);
    for (let k = 0; k < this.x.length; k++) {
      const bx = this.lastX[k] + (this.x[k] - this.lastX[k]) * share;
      const by = this.lastY[k] + (this.y[k] - this.lastY[k]) * share;
      if ((ay > py) !== (by > py) && px < ax + (bx - ax) * (py - ay) / (by - ay)) isInside = !isInside;
      ax = bx; ay = by;
    }
    return isInside && this.isClosed;
  }

  /** @type {(k: number) => void} */
  _include(k) {
    this.left = Math.min(this.left, this.x[k] - this.radius); this.top = Math.min(this.top, this.y[k] - this.radius);
    this.right = Math.max(this.right, this.x[k] + this.radius);
    this.bottom = Math.max(this.bottom, this.y[k] + this.radius);
  }
}

/** A point against a segment: a node against an obstacle's edge, or an obstacle's corner against a link. */
class Contact {
  constructor() {
    // The link's two nodes, or the same node twice.
    this.first = 0; this.second = 0;
    // The edge or the corner at the end of the substep, and its velocity.
    this.ax = 0.0; this.ay = 0.0; this.bx = 0.0; this.by = 0.0; this.vx = 0.0; this.vy = 0.0;
    // The point in the segment's frame at the start of the substep, and now; and the segment's direction and length.
    this._startU = 0.0; this.startW = 0.0; this.u = 0.0; this.w = 0.0; this._startX = 0.0; this._startY = 0.0;
    this._startLength = 0.0; this._dirX = 0.0; this._dirY = 0.0; this.length = 0.0;
    // The distance to keep, and a shorter one at which the point counts as passing through.
    this.reach = 0.0; this.core = 0.0;
    // The unit vector along which the rope is pushed, and the place on the link where that acts.
    this.nx = 0.0; this.ny = 0.0; this.share = 0.0; this.startGap = 0.0; this.gap = 0.0; this.hasCrossed = false;
    this.tolerance = 0.0; this.normalForce = 0.0; this.friction = 0.0;
    // For the solve in hand: the spring, its forces before they are limited, and the limit of friction.
    this.stiffness = 0.0; this.trialNormal = 0.0; this.trialFriction = 0.0; this.limit = 0.0;
    // The correction's move along the normal and along the surface.
    this.rise = 0.0; this.slip = 0.0;
  }

  /** Finds a point's place along a segment, u, and across it, w. Returns the distance between the two.
   * @type {(px: number, py: number, x0: number, y0: number, x1: number, y1: number) => number} */
  locate(px, py, x0, y0, x1, y1) {
    this.length = Math.sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0));
    this._dirX = this.length > TINY ? (x1 - x0) / this.length : 1.0;
    this._dirY = this.length > TINY ? (y1 - y0) / this.length : 0.0;
    this.u = (px - x0) * this._dirX + (py - y0) * this._dirY; this.w = (py - y0) * this._dirX - (px - x0) * this._dirY;
    const beyond = this.u - clamp(this.u, 0.0, this.length);
    return Math.sqrt(beyond * beyond + this.w * this.w);
  }

  /** Takes the place that was located last as the start of the substep.
   * @type {(firstNode: number, secondNode: number) => void} */
  begin(firstNode, secondNode) {
    this.first = firstNode; this.second = secondNode; this._startU = this.u; this.startW = this.w;
    this._startX = this._dirX; this._startY = this._dirY; this._startLength = this.length;
    this.normalForce = 0.0; this.friction = 0.0; this.limit = 0.0;
  }

  /** Finds the normal and the gap. If the point has passed through the core, they are those of the side that it hit.
   * @type {(xs: ArrayLike<number>, ys: ArrayLike<number>) => void} */
  measure(xs, ys) {
    if (this.first === this.second) {
      this.locate(xs[this.first], ys[this.first], this.ax, this.ay, this.bx, this.by);
    } else {
      this.locate(this.ax, this.ay, xs[this.first], ys[this.first], xs[this.second], ys[this.second]);
    }
    let atU = this._startU, atW = this.startW;
    this.hasCrossed = true;
    // Conservative advancement: each round goes as far toward the end as is sure to be clear.
    for (let turn = 0; turn < 4; turn++) {
      const clear = Math.max(this._face(atU, atW) - this.core, 0.0);
      const closing = this.nx * (atU - this.u) + this.ny * (atW - this.w);
      if (closing <= clear) {
        this.hasCrossed = false;
        this._face(this.u, this.w);
        break;
      }
      atU += (this.u - atU) * clear / closing; atW += (this.w - atW) * clear / closing;
    }
    if (!this.hasCrossed && this.startW * this.w < 0.0 && this._crosses()) {
      this.hasCrossed = true; this.nx = 0.0; this.ny = this.startW / Math.abs(this.startW);
    }
    this.gap = this.nx * (this.u - this.share * this.length) + this.ny * this.w - this.reach;
    const side = this.first === this.second ? 1.0 : -1.0;
    const along = this.nx * side, across = this.ny * side;
    this.nx = along * this._dirX - across * this._dirY; this.ny = along * this._dirY + across * this._dirX;
    if (side > 0.0) {
      this.share = 0.0;
    } else if (along === 0.0 && this.length > TINY) {
      this.share = clamp(this.u / this.length, 0.0, 1.0);
    }
  }

  /** Whether a point that changed sides went through the segment. One that turns can seem to have been passed by. */
  _crosses() {
    let t = 0.5, stride = 0.25, place = 0.0;
    for (let turn = 0; turn < 10; turn++) {
      const a = (1.0 - t) * this._startX, b = (1.0 - t) * this._startY, c = t * this._dirX, d = t * this._dirY;
      const ex = a * this._startLength + c * this.length, ey = b * this._startLength + d * this.length;
      const px = a * this._startU - b * this.startW + c * this.u - d * this.w;
      const py = b * this._startU + a * this.startW + d * this.u + c * this.w;
      t += (ex * py - ey * px) * this.startW > 0.0 ? stride : -stride;
      stride = 0.5 * stride; place = (ex * px + ey * py) / Math.max(ex * ex + ey * ey, TINY);
    }
    return place > 0.0 && place < 1.0;
  }

  /** Points the normal, in the segment's frame, from the segment to a place. Returns their distance.
   * @type {(atU: number, atW: number) => number} */
  _face(atU, atW) {
    const foot = clamp(atU, 0.0, this.length);
    const distance = Math.sqrt((atU - foot) * (atU - foot) + atW * atW);
    this.nx = distance > TINY ? (atU - foot) / distance : 0.0; this.ny = distance > TINY ? atW / distance : -1.0;
    this.share = foot / Math.max(this.length, TINY);
    return distance;
  }

  /** The forces after a share of the correction. @type {(part: number) => number} */
  normalAt(part) { return Math.max(this.trialNormal - this.stiffness * this.rise * part, 0.0); }

  /** @type {(part: number) => number} */
  frictionAt(part) {
    return clamp(this.trialFriction - STICKING * this.stiffness * this.slip * part, -this.limit, this.limit);
  }

  /** The slope of the contact's energy after a share of the correction, less the slope that the solve assumed.
   * @type {(part: number) => number} */
  surprise(part) {
    const pressing = this.trialNormal - this.stiffness * this.rise * part;
    let slope = (this.trialNormal > 0.0 ? Math.min(pressing, 0.0) : -Math.max(pressing, 0.0)) * this.rise;
    if (this.limit > 0.0) {
      const kt = Math.abs(this.trialFriction) < this.limit ? STICKING * this.stiffness : 0.0;
      slope += (this.frictionAt(0.0) - kt * this.slip * part - this.frictionAt(part)) * this.slip;
    }
    return slope;
  }

  /** The value at the contact of something that each node has. @type {(values: ArrayLike<number>) => number} */
  blend(values) { return values[this.first] + (values[this.second] - values[this.first]) * this.share; }
}

/** A chain of point masses. Lengths are px, and y points down unless gravity is below 0. */
export class Rope {
  /** A rope at rest, with a node at each of these points.
   * @param {Tuning} ropeTuning @param {ArrayLike<number>} xs @param {ArrayLike<number>} ys */
  constructor(ropeTuning, xs, ys) {
    const n = xs.length;
    this.tuning = ropeTuning; this.count = n;
    // Each node's position and velocity. Read them, and change them through the calls below.
    this.x = Float64Array.from(xs); this.y = Float64Array.from(ys); this.vx = new Float64Array(n);
    this.vy = new Float64Array(n);
    // Each node's position before the latest step.
    this.lastX = Float64Array.from(xs); this.lastY = Float64Array.from(ys);
    // With the weight that the node carries.
    this.mass = new Float64Array(n); this.radius = new Float64Array(n); this.drag = new Float64Array(n);
    // A steady force on each node, in kg px/s². Call `wake` after a change.
    this.forceX = new Float64Array(n); this.forceY = new Float64Array(n);
    // Link i joins nodes i and i + 1. Its tension is in kg px/s²: divide by `pixelsPerMetre` for newtons.
    this.tension = new Float64Array(n); this.intact = Array(n).fill(false);
    // Each link as it was drawn, which gives the rest shape. Call `retune` after a change.
    this.drawnX = new Float64Array(n); this.drawnY = new Float64Array(n);
    // In px/s. Reeling changes `reelScale`, which multiplies each link's rest length.
    this.reelSpeed = 0.0; this.reelScale = 1.0;
    // A pin on the first node holds the rope's direction too, through `bendStiffness`.
    this.isClamped = false;
    // Whether a link tore in the latest step, and which.
    this.hasTorn = false; this.tornLink = 0; this.isAsleep = false;
    // The linear solves of the latest step, and whether it had to stop the rope short of an obstacle.
    this.solves = 0; this.wasHeldBack = false;
    // After this many solves for each substep, the rest of a step is taken in one piece.
    this.maxSolves = 100; this._isPinned = Array(n).fill(false); this._isPulled = Array(n).fill(false);
    this._goalX = new Float64Array(n); this._goalY = new Float64Array(n); this._weightMass = new Float64Array(n);
    this._weightRadius = new Float64Array(n); this._weightDrag = new Float64Array(n); this._restX = new Float64Array(n);
    this._restY = new Float64Array(n); this._restLength = new Float64Array(n);
    this._kinkStiffness = new Float64Array(n); this._shapeStiffness = new Float64Array(n);
    this._shapeDrag = new Float64Array(n); this._totalLength = 0.0; this._cm = 0.0;
    // The root's frame, the one that it takes in the next step, and its turn in radians a second.
    this._rootCos = 1.0; this._rootSin = 0.0; this._rootFlip = 1.0; this._goalCos = 1.0; this._goalSin = 0.0;
    this._rootSpin = 0.0;
    // The state one substep ago, and that substep's length, which is 0 after a sudden change.
    this._beforeX = new Float64Array(n); this._beforeY = new Float64Array(n); this._beforeVx = new Float64Array(n);
    this._beforeVy = new Float64Array(n); this._stretch = new Float64Array(n);
    this._stretchBefore = new Float64Array(n); this._smoothSeconds = 0.0; this._calmSeconds = 0.0;
    this._sparedSeconds = 0.0;
    // The substep being tried: its length, 1/tau, the shares of the step that it spans, and its reel scale.
    this._h = 0.0; this._rate = 0.0; this._shareFrom = 0.0; this._shareTo = 0.0; this._nextScale = 0.0;
    this._nextX = new Float64Array(n); this._nextY = new Float64Array(n); this._baseX = new Float64Array(n);
    this._baseY = new Float64Array(n); this._aimX = new Float64Array(n); this._aimY = new Float64Array(n);
    this._inertia = new Float64Array(n); this._nextStretch = new Float64Array(n);
    this._nextTension = new Float64Array(n); this._neutral = new Float64Array(n); this._length = new Float64Array(n);
    this._dirX = new Float64Array(n); this._dirY = new Float64Array(n); this._isTaut = Array(n).fill(false);
    // Each row of the matrix: its diagonal block, the next block, one more as a complex number, and the right side.
    this._dxx = new Float64Array(n + 2); this._dxy = new Float64Array(n + 2); this._dyy = new Float64Array(n + 2);
    this._uxx = new Float64Array(n + 2); this._uxy = new Float64Array(n + 2); this._uyx = new Float64Array(n + 2);
    this._uyy = new Float64Array(n + 2); this._farRe = new Float64Array(n); this._farIm = new Float64Array(n);
    this._rx = new Float64Array(n + 2); this._ry = new Float64Array(n + 2);
    // Only the first `contactCount` are in use, so that a step makes no garbage.
    this._contacts = /** @type {Contact[]} */ ([]);
    this._contactCount = 0; this._leeway = 0.0; this._warmX = new Float64Array(2 * n);
    this._warmY = new Float64Array(2 * n); this._fromX = new Float64Array(n); this._fromY = new Float64Array(n);
    this._isBuried = Array(n).fill(false);
    for (let i = 0; i < n - 1; i++) {
      this.drawnX[i] = xs[i + 1] - xs[i]; this.drawnY[i] = ys[i + 1] - ys[i]; this.intact[i] = true;
    }
    this.retune(); this.restart();
  }

  /** Call this after a change to `tuning`. */
  retune() {
    const tuning = this.tuning;
    this._cm = tuning.pixelsPerMetre / 100.0; this._totalLength = 0.0;
    for (let i = 0; i < this.count - 1; i++) {
      const model = tuning.restsAsDrawn ? i : 0;
      const ex = this.drawnX[model], ey = this.drawnY[model];
      const drawn = Math.sqrt(ex * ex + ey * ey);
      const rest = tuning.restsAsDrawn ? drawn : tuning.springEquilibrium;
      this._restX[i] = drawn > TINY ? ex / drawn * rest : 0.0; this._restY[i] = drawn > TINY ? ey / drawn * rest : rest;
      this._restLength[i] = rest;
      this._totalLength += rest;
      const metres = Math.max(rest / tuning.pixelsPerMetre, 0.01);
      const bending = tuning.bendStiffness * tuning.factor(tuning.bendStiffnessCurve, this._along(i));
      this._kinkStiffness[i] = Math.min(bending / (metres * metres), 1e9);
    }
    if (tuning.shapeHz > 0.0 && this.count > 1) this._tuneShape();
    for (let i = 0; i < this.count; i++) {
      this.setWeight(i, this._weightMass[i], this._weightRadius[i], this._weightDrag[i]);
    }
  }

  /** Call this after writing to positions or velocities, so that the solver does not extrapolate across the change. */
  restart() {
    for (let i = 0; i < this.count - 1; i++) {
      const ex = this.x[i + 1] - this.x[i], ey = this.y[i + 1] - this.y[i];
      const extra = Math.sqrt(ex * ex + ey * ey) - this._restLength[i] * this.reelScale;
      this._stretch[i] = this.intact[i] ? extra : 0.0;
      this.tension[i] = this.tuning.stiffness * this._acting(this._stretch[i]);
    }
    this._smoothSeconds = 0.0;
    this.wake();
  }

  wake() { this.isAsleep = false; this._calmSeconds = 0.0; }

  /** Hangs a weight on a node, in place of any other. All zeros take it off.
   * @type {(node: number, kg: number, ballRadius: number, ballDrag: number) => void} */
  setWeight(node, kg, ballRadius, ballDrag) {
    const tuning = this.tuning;
    const place = this._along(node);
    this._weightMass[node] = kg; this._weightRadius[node] = ballRadius; this._weightDrag[node] = ballDrag;
    this.mass[node] = tuning.nodeMass * Math.max(tuning.factor(tuning.nodeMassCurve, place), 0.001) + kg;
    this.radius[node] = Math.max(ballRadius, tuning.radius * tuning.factor(tuning.radiusCurve, place));
    this.drag[node] = tuning.airFriction * tuning.factor(tuning.airFrictionCurve, place) + ballDrag;
    this.wake();
  }

  /** Holds a node at a point, which it reaches in the next step whatever the forces. Call it again to move it.
   * @type {(node: number, toX: number, toY: number) => void} */
  pin(node, toX, toY) {
    if (!this._isPinned[node]) this.release(node);
    this._isPinned[node] = true;
    this._setGoal(node, toX, toY);
  }

  /** Draws a node to a point as a hand would: with limited force, so never through an obstacle.
   * @type {(node: number, toX: number, toY: number) => void} */
  pull(node, toX, toY) {
    if (!this._isPinned[node]) {
      this._isPulled[node] = true;
      this._setGoal(node, toX, toY);
    }
  }

  /** Ends a pin or a pull. @type {(node: number) => void} */
  release(node) {
    this._isPinned[node] = false; this._isPulled[node] = false; this._smoothSeconds = 0.0;
    this.wake();
  }

  /** @type {(link: number) => void} */
  cut(link) {
    this.intact[link] = false; this.tension[link] = 0.0; this._stretch[link] = 0.0; this._smoothSeconds = 0.0;
    this.wake();
  }

  /** Changes a node's velocity and its past alike, so that a change in every step damps nothing.
   * @type {(node: number, dvx: number, dvy: number) => void} */
  addVelocity(node, dvx, dvy) {
    this.vx[node] += dvx; this.vy[node] += dvy;
    this._beforeVx[node] += dvx; this._beforeVy[node] += dvy;
    this._beforeX[node] -= dvx * this._smoothSeconds; this._beforeY[node] -= dvy * this._smoothSeconds;
    this.wake();
  }

  /** Moves a node and its pin at once, and keeps its velocity.
   * @type {(node: number, dx: number, dy: number) => void} */
  shift(node, dx, dy) {
    this.x[node] = this.x[node] + dx; this.y[node] = this.y[node] + dy;
    this.lastX[node] = this.lastX[node] + dx; this.lastY[node] = this.lastY[node] + dy;
    this._beforeX[node] = this._beforeX[node] + dx; this._beforeY[node] = this._beforeY[node] + dy;
    this._setGoal(node, this._goalX[node] + dx, this._goalY[node] + dy);
  }

  /** The part of a stretch that gives a force. @type {(extra: number) => number} */
  _acting(extra) { return this.tuning.isElastic ? Math.max(extra, 0.0) : extra; }

  /** @type {(node: number, toX: number, toY: number) => void} */
  _setGoal(node, toX, toY) {
    if (toX !== this._goalX[node] || toY !== this._goalY[node]) this.wake();
    this._goalX[node] = toX; this._goalY[node] = toY;
  }

  /** @type {(links: number) => number} */
  _along(links) { return links / Math.max(this.count - 1.0, 1.0); }

  /** Finds the springs that make the slowest sway equal `shapeHz`, by inverse iteration on a trial sway in `rx`. */
  _tuneShape() {
    const tuning = this.tuning;
    const omega = 2.0 * Math.PI * tuning.shapeHz;
    let tip = 1.0;
    for (let i = 0; i < this.count; i++) {
      this._rx[i] = this._along(i);
      this._ry[i] = tuning.nodeMass * Math.max(tuning.factor(tuning.nodeMassCurve, this._rx[i]), 0.001);
    }
    for (let turn = 0; turn < 8; turn++) {
      let shear = 0.0, sway = 0.0;
      for (let i = this.count - 1; i >= 1; i--) {
        shear += this._ry[i] * this._rx[i] / tip;
        this._rx[i] = shear;
      }
      for (let i = 1; i < this.count; i++) {
        sway += this._rx[i];
        this._rx[i] = sway;
      }
      tip = sway;
    }
    for (let i = 0; i < this.count - 1; i++) {
      const factor = tuning.factor(tuning.shapeHzCurve, this._along(i + 0.5));
      this._shapeStiffness[i] = omega * omega * tip * factor * factor;
      this._shapeDrag[i] = 2.0 * tuning.shapeDamping * omega * tip * factor;
    }
  }

  /** Says how the root already stands, for a rope that was made turned or mirrored from how it was drawn.
   * @type {(cosine: number, sine: number, mirrored: boolean) => void} */
  setRoot(cosine, sine, mirrored) {
    this._rootCos = cosine; this._rootSin = sine; this._goalCos = cosine; this._goalSin = sine;
    this._rootFlip = mirrored ? -1.0 : 1.0;
  }

  /** In the next step the rest shape turns to this angle from how it was drawn. Mirroring flips the rope at once.
   * @type {(cosine: number, sine: number, mirrored: boolean) => void} */
  turnRoot(cosine, sine, mirrored) {
    if (mirrored !== (this._rootFlip < 0.0)) {
      const c = this._rootCos, s = this._rootSin;
      if (this.tuning.shapeHz + this.tuning.bendStiffness > 0.0) {
        this._carry(s * s - c * c, -2.0 * c * s, -1.0, 0.0, 0.0);
      }
      this._rootFlip = -this._rootFlip;
      this.wake();
    }
    if (cosine !== this._goalCos || sine !== this._goalSin) this.wake();
    this._goalCos = cosine; this._goalSin = sine;
  }

  /** Gives the rope its share of the root's move and turn in this step. @type {(seconds: number) => void} */
  _followRoot(seconds) {
    const tuning = this.tuning;
    const dx = this._goalX[0] - this.x[0], dy = this._goalY[0] - this.y[0];
    const turnCos = this._goalCos * this._rootCos + this._goalSin * this._rootSin;
    const turnSin = this._goalSin * this._rootCos - this._goalCos * this._rootSin;
    const jumps = tuning.teleportDistance > 0.0 && Math.sqrt(dx * dx + dy * dy) > tuning.teleportDistance;
    const share = jumps ? 1.0 : tuning.inheritMotion;
    this._rootCos = this._goalCos; this._rootSin = this._goalSin; this._rootSpin = (1.0 - share) * turnSin / seconds;
    if (share > 0.0 && this._isPinned[0]) {
      const c = 1.0 - share + share * turnCos + TINY, s = share * turnSin;
      const size = Math.sqrt(c * c + s * s);
      this._carry(c / size, s / size, 1.0, share * dx, share * dy);
      if (jumps) {
        for (let i = 0; i < this.count; i++) {
          this.lastX[i] = this.x[i]; this.lastY[i] = this.y[i]; this.vx[i] = 0.0; this.vy[i] = 0.0;
        }
        this._smoothSeconds = 0.0;
      }
    }
  }

  /** Flips, turns and shifts the rope about its first node, up to its first tear, with its velocities and its past.
   * @type {(c: number, s: number, flip: number, dx: number, dy: number) => void} */
  _carry(c, s, flip, dx, dy) {
    const x0 = this.x[0], y0 = this.y[0];
    for (let i = 0; i < this.count; i++) {
      if (i === 0 || !this._isPinned[i]) {
        let px = this.x[i] - x0, py = (this.y[i] - y0) * flip;
        this.x[i] = x0 + dx + (c * px - s * py); this.y[i] = y0 + dy + (s * px + c * py);
        px = this._beforeX[i] - x0; py = (this._beforeY[i] - y0) * flip;
        this._beforeX[i] = x0 + dx + (c * px - s * py); this._beforeY[i] = y0 + dy + (s * px + c * py);
        px = this.vx[i]; py = this.vy[i] * flip;
        this.vx[i] = c * px - s * py; this.vy[i] = s * px + c * py;
        px = this._beforeVx[i]; py = this._beforeVy[i] * flip;
        this._beforeVx[i] = c * px - s * py; this._beforeVy[i] = s * px + c * py;
      }
      if (!this.intact[i]) break;
    }
  }

  /** Moves the rope on by `seconds`. `time` is the time at the start, on which only gusts depend.
   * @type {(seconds: number, time: number, obstacles: Obstacle[]) => void} */
  step(seconds, time, obstacles) {
    this.hasTorn = false; this.wasHeldBack = false; this.solves = 0;
    if (this.reelSpeed !== 0.0 || this.tuning.gust > 0.0) this.wake();
    if (this.isAsleep) {
      this._beginSweep();
      this._leeway = this._cm;
      this._findContacts(obstacles);
      if (this._calmSeconds > 0.0) return;
      this.wake();
    }
    this.lastX.set(this.x); this.lastY.set(this.y);
    this._followRoot(seconds);
    const scaleFrom = this.reelScale, scaleTo = this._reeled(seconds);
    let done = 0.0, part = 1.0;
    const whole = this.tuning.substeps;
    while (done < whole) {
      const isSpent = this.solves >= this.maxSolves * this.tuning.substeps;
      part = isSpent ? whole - done : Math.min(part, whole - done);
      this._shareFrom = done / whole; this._shareTo = (done + part) / whole; this._h = seconds * part / whole;
      this._nextScale = scaleFrom + (scaleTo - scaleFrom) * this._shareTo;
      const converged = this._trySubstep(time + seconds * this._shareTo, obstacles);
      if (!converged && !isSpent && part > SHORTEST_PART) {
        part = 0.5 * part; this._smoothSeconds = 0.0;
      } else if (!converged || !this._tear()) {
        this._commit(converged);
        done = done + part; part = Math.min(2.0 * part, 1.0);
      }
    }
    this._sparedSeconds = Math.max(this._sparedSeconds - seconds, 0.0);
    if (this._calmSeconds >= 1.0) {
      this.isAsleep = true; this._smoothSeconds = 0.0;
      for (let i = 0; i < this.count; i++) {
        this.lastX[i] = this.x[i]; this.lastY[i] = this.y[i]; this.vx[i] = 0.0; this.vy[i] = 0.0;
      }
    }
  }

  /** The reel scale at the end of this step. @type {(seconds: number) => number} */
  _reeled(seconds) {
    if (this.reelSpeed === 0.0 || this._totalLength === 0.0) return this.reelScale;
    const tuning = this.tuning;
    const low = Math.min(Math.max(tuning.minLength / this._totalLength, 0.02), this.reelScale);
    const high = tuning.maxLength > 0.0 ? tuning.maxLength / this._totalLength : 1000.0;
    return clamp(this.reelScale + this.reelSpeed * seconds / this._totalLength, low, Math.max(high, this.reelScale));
  }

  /** Empties the list of contacts. The first substep sweeps from where the rope was before its root carried it. */
  _beginSweep() {
    this._contactCount = 0;
    this._fromX.set(this._shareFrom === 0.0 ? this.lastX : this.x);
    this._fromY.set(this._shareFrom === 0.0 ? this.lastY : this.y);
  }

  /** The furthest that any node moves in the substep being tried. */
  _travel() {
    let square = 0.0;
    for (let i = 0; i < this.count; i++) {
      const dx = this._nextX[i] - this._fromX[i], dy = this._nextY[i] - this._fromY[i];
      square = Math.max(square, dx * dx + dy * dy);
    }
    return Math.sqrt(square);
  }

  /** Solves a substep, and again with a wider search if a node went further than the search for contacts allowed.
   * @type {(time: number, obstacles: Obstacle[]) => boolean} */
  _trySubstep(time, obstacles) {
    this._leeway = 0.0;
    for (let turn = 0; turn < 3; turn++) {
      this._predict(time); this._beginSweep();
      if (obstacles.length === 0) {
        this._leeway = Infinity;
        return this._iterate();
      }
      this._leeway = Math.max(this._leeway, 1.25 * this._travel() + 3.0 * this._cm);
      this._findContacts(obstacles);
      this._warmX.fill(0.0); this._warmY.fill(0.0);
      if (!this._iterate()) return false;
      if (this._travel() <= this._leeway) return true;
      this._leeway = 2.0 * this._travel();
    }
    this._leeway = 0.0;
    return false;
  }

  /** Newton's method. Returns whether it converged, which usually takes one solve. */
  _iterate() {
    for (let i = 0; i < this.count; i++) { if (this._isPulled[i]) this._hold(i); }
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      this._assembleLinks(attempt > 2);
      if (this.tuning.bendStiffness > 0.0) this._assembleBending();
      if (this.tuning.shapeHz > 0.0) {
        for (let i = 0; i < this.count - 1; i++) this._assembleShape(i, this._shapeStiffness[i], this._shapeDrag[i]);
      }
      this._assembleContacts(attempt > 2);
      const work = this._solveBand();
      const share = this._contactCount > 0 ? this._searchLine(work) : 1.0;
      this.solves += 1;
      const linksAgree = this._checkLinks(share, attempt < 6);
      if (this._checkContacts(share === 1.0, attempt > 2) && linksAgree) {
        this._keepForces();
        return true;
      }
    }
    return false;
  }

  /** The last resort. The rope goes only so far that it passes through nothing, and no node gains speed. */
  _holdBack() {
    let share = Math.min(this._leeway / Math.max(this._travel(), TINY), 1.0);
    for (let attempt = 0; attempt < 6; attempt++) {
      for (let i = 0; i < this.count; i++) {
        if (!this._isPinned[i]) {
          this._nextX[i] = this._fromX[i] + (this._nextX[i] - this._fromX[i]) * share;
          this._nextY[i] = this._fromY[i] + (this._nextY[i] - this._fromY[i]) * share;
        }
        this._nextStretch[i] = this._stretch[i] + (this._nextStretch[i] - this._stretch[i]) * share;
      }
      share = 1.0;
      for (let c = 0; c < this._contactCount; c++) {
        this._contacts[c].measure(this._nextX, this._nextY);
        if (this._contacts[c].hasCrossed) share = attempt < 4 ? 0.4 : 0.0;
      }
    }
    for (let i = 0; i < this.count; i++) {
      const dx = this._nextX[i] - this.x[i], dy = this._nextY[i] - this.y[i];
      const speed = Math.sqrt(this.vx[i] * this.vx[i] + this.vy[i] * this.vy[i]);
      const kept = Math.min(speed / Math.max(Math.sqrt(dx * dx + dy * dy), TINY), 1.0 / this._h) / this._rate;
      this._baseX[i] = this._nextX[i] - dx * kept; this._baseY[i] = this._nextY[i] - dy * kept;
    }
    this._contactCount = 0; this.wasHeldBack = true;
  }

  /** Tears the link that is furthest over its limit, and returns whether there was one. */
  _tear() {
    const tuning = this.tuning;
    if (this._sparedSeconds > 0.0 || tuning.tearDistance + tuning.tearForce === 0.0) return false;
    const maxLength = tuning.tearDistance > 0.0 ? tuning.tearDistance : Infinity;
    const maxForce = tuning.tearForce > 0.0 ? tuning.tearForce * 100.0 * this._cm : Infinity;
    let worst = 1.0;
    for (let i = 0; i < this.count - 1; i++) {
      const size = this._restLength[i] + this._nextStretch[i] / this._nextScale;
      const strain = Math.max(size / maxLength, this._nextTension[i] / maxForce);
      if (this.intact[i] && strain > worst) { worst = strain; this.tornLink = i; this.hasTorn = true; }
    }
    if (this.hasTorn) {
      // The other links are spared until a wave could have told them that the load has gone.
      const links = this.count + 1.0;
      const slowing = (0.25 * links * links * tuning.airFriction + tuning.springDamping) / tuning.stiffness;
      this._sparedSeconds = 1.5 * links * Math.sqrt(tuning.nodeMass / tuning.stiffness) + slowing;
      this.cut(this.tornLink);
    }
    return this.hasTorn;
  }

  /** Makes the substep that was tried the rope's state. @type {(converged: boolean) => void} */
  _commit(converged) {
    if (!converged) this._holdBack();
    this._beforeX.set(this.x); this._beforeY.set(this.y);
    this._beforeVx.set(this.vx); this._beforeVy.set(this.vy);
    this._stretchBefore.set(this._stretch); this.x.set(this._nextX);
    this.y.set(this._nextY); this._stretch.set(this._nextStretch);
    this.tension.set(this._nextTension);
    let fastest = 0.0;
    for (let i = 0; i < this.count; i++) {
      let ux = (this.x[i] - this._baseX[i]) * this._rate, uy = (this.y[i] - this._baseY[i]) * this._rate;
      if (this._isPinned[i]) {
        ux = (this.x[i] - this._beforeX[i]) / this._h; uy = (this.y[i] - this._beforeY[i]) / this._h;
      }
      this.vx[i] = ux; this.vy[i] = uy; fastest = Math.max(fastest, ux * ux + uy * uy);
    }
    this.reelScale = this._nextScale; this._smoothSeconds = converged ? this._h : 0.0;
    this._bounce();
    // In cm/s. A rope that touches something never quite stops.
    const calm = this._contactCount > 0 ? 0.02 : 0.001;
    this._calmSeconds = Math.sqrt(fastest) < calm * this._cm ? this._calmSeconds + this._h : 0.0;
  }

  /** Sets up a substep of BDF2, in which a node's new velocity is (next - base) / tau. With no force from links or
   * contacts the node would end at `aim`, and `inertia` is the stiffness with which it is drawn there.
   * @type {(time: number) => void} */
  _predict(time) {
    const tuning = this.tuning;
    const ratio = this._h <= 2.0 * this._smoothSeconds ? this._h / this._smoothSeconds : 0.0;
    const past = ratio * ratio / (1.0 + 2.0 * ratio);
    this._rate = (1.0 + 2.0 * ratio) / (this._h * (1.0 + ratio));
    const damped = 1.0 - tuning.stiffness / (tuning.stiffness + tuning.springDamping * this._rate);
    const lift = tuning.gravity * (tuning.gravityScale - 1.0);
    const gravity = tuning.gravity + lift, gusty = tuning.gust > 0.0, elastic = tuning.isElastic;
    let wind = tuning.wind;
    for (let i = 0; i < this.count; i++) {
      const px = this.x[i], py = this.y[i], ux = this.vx[i], uy = this.vy[i], m = this.mass[i];
      if (gusty) wind = this.tuning.windAt(px, py, time);
      const fx = m * (ux + (ux - this._beforeVx[i]) * past) * this._rate + this.drag[i] * wind;
      const fy = m * ((uy + (uy - this._beforeVy[i]) * past) * this._rate + gravity) - this._weightMass[i] * lift;
      const bx = px + (px - this._beforeX[i]) * past, by = py + (py - this._beforeY[i]) * past;
      const k = (m * this._rate + this.drag[i]) * this._rate;
      this._baseX[i] = bx; this._baseY[i] = by; this._inertia[i] = k;
      this._aimX[i] = bx + (fx + this.forceX[i]) / k; this._aimY[i] = by + (fy + this.forceY[i]) / k;
      this._nextX[i] = px + ux * this._h; this._nextY[i] = py + uy * this._h;
      if (this._isPinned[i]) this._hold(i);
      // Damping acts as a stiffer spring whose rest length is shifted by `neutral`.
      if (damped > 0.0) {
        const now = this._acting(this._stretch[i]);
        this._neutral[i] = this._acting(now + (now - this._acting(this._stretchBefore[i])) * past) * damped;
      } else {
        this._neutral[i] = 0.0;
      }
      this._nextTension[i] = this.tension[i];
      this._isTaut[i] = this.intact[i] && !(elastic && this._stretch[i] < -0.02 * this._restLength[i]);
    }
  }

  /** Adds a spring from a node to a point, for this substep.
   * @type {(i: number, toX: number, toY: number, k: number) => void} */
  _attract(i, toX, toY, k) {
    this._inertia[i] += k;
    this._aimX[i] += (toX - this._aimX[i]) * k / this._inertia[i];
    this._aimY[i] += (toY - this._aimY[i]) * k / this._inertia[i];
  }

  _totalMass() {
    let total = 0.0;
    for (let i = 0; i < this.count; i++) total += this.mass[i];
    return total;
  }

  /** Writes each node's row. A link's sideways stiffness, tension over length, keeps a loaded rope from buzzing. Once
   * Newton's method is `struggling`, a link that pushes gets that too, so that it cannot buckle far.
   * @type {(struggling: boolean) => void} */
  _assembleLinks(struggling) {
    const k = this.tuning.stiffness + this.tuning.springDamping * this._rate;
    let kxx = 0.0, kxy = 0.0, kyy = 0.0, fx = 0.0, fy = 0.0;
    for (let i = 0; i < this.count; i++) {
      const px = this._nextX[i], py = this._nextY[i], m = this._inertia[i];
      const sxx = m + kxx, sxy = kxy, syy = m + kyy;
      const sx = (this._aimX[i] - px) * m - fx, sy = (this._aimY[i] - py) * m - fy;
      if (this._isTaut[i]) {
        const ex = this._nextX[i + 1] - px, ey = this._nextY[i + 1] - py;
        const size = Math.max(Math.sqrt(ex * ex + ey * ey), TINY), rest = this._restLength[i] * this._nextScale;
        const nx = ex / size, ny = size > TINY ? ey / size : 1.0;
        const pulling = struggling ? Math.abs(this._nextTension[i]) : this._nextTension[i];
        const sideways = rest > 0.0 ? clamp(pulling / size, 0.0, k) : this.tuning.stiffness;
        const lengthways = k - sideways, force = k * (size - rest - this._neutral[i]);
        kxx = sideways + lengthways * nx * nx; kxy = lengthways * nx * ny;
        kyy = sideways + lengthways * ny * ny; fx = force * nx; fy = force * ny;
        this._length[i] = size; this._dirX[i] = nx; this._dirY[i] = ny;
      } else {
        kxx = 0.0; kxy = 0.0; kyy = 0.0; fx = 0.0; fy = 0.0;
      }
      this._dxx[i] = sxx + kxx; this._dxy[i] = sxy + kxy; this._dyy[i] = syy + kyy;
      this._uxx[i] = -kxx; this._uxy[i] = -kxy; this._uyx[i] = -kxy; this._uyy[i] = -kyy;
      this._rx[i] = sx + fx; this._ry[i] = sy + fy;
    }
  }

  /** Takes each link's tension from the solve, and returns whether every link's length agrees with it.
   * @type {(share: number, mayRelease: boolean) => boolean} */
  _checkLinks(share, mayRelease) {
    const k = this.tuning.stiffness + this.tuning.springDamping * this._rate;
    let agrees = true;
    for (let i = 0; i < this.count - 1; i++) {
      const j = i + 1;
      const ex = this._nextX[j] - this._nextX[i], ey = this._nextY[j] - this._nextY[i];
      const size = Math.sqrt(ex * ex + ey * ey), rest = this._restLength[i] * this._nextScale;
      const tolerance = LENGTH_TOLERANCE * Math.max(size, this._cm);
      if (this._isTaut[i]) {
        const dx = this._rx[j] - this._rx[i], dy = this._ry[j] - this._ry[i];
        const solved = this._length[i] + this._dirX[i] * dx + this._dirY[i] * dy;
        const force = k * (solved - rest - this._neutral[i]);
        this._nextStretch[i] = solved - rest;
        this._nextTension[i] += (force - this._nextTension[i]) * share;
        agrees = agrees && Math.abs(size - solved) <= tolerance;
        if (this._nextTension[i] < 0.0 && this.tuning.isElastic) {
          this._nextTension[i] = 0.0; this._isTaut[i] = !mayRelease; agrees = agrees && !mayRelease;
        }
      } else {
        this._nextStretch[i] = this.intact[i] ? size - rest : 0.0; this._nextTension[i] = 0.0;
        const over = this._nextStretch[i] - this._neutral[i];
        if (this.intact[i] && over > tolerance * Math.sqrt(Math.min(this._inertia[i] / k, 1.0))) {
          this._isTaut[i] = true; agrees = false;
        }
      }
    }
    return agrees;
  }

  /** A joint is a spring on its second link less rho times its first, where links are complex numbers and rho is their
   * ratio at rest. That is linear in the positions. */
  _assembleBending() {
    for (let i = 1; i < this.count - 1; i++) {
      const g = i - 1;
      const k = this.intact[g] && this.intact[i] ? this._kinkStiffness[i] : 0.0;
      const ax = this._restX[g], ay = this._restY[g], bx = this._restX[i], by = this._restY[i];
      const square = ax * ax + ay * ay;
      const re = square > TINY ? (ax * bx + ay * by) / square : 1.0;
      const im = square > TINY ? (ax * by - ay * bx) / square * this._rootFlip : 0.0;
      const ex = this._nextX[i] - this._nextX[g], ey = this._nextY[i] - this._nextY[g];
      const fx = k * (re * ex - im * ey - (this._nextX[i + 1] - this._nextX[i]));
      const fy = k * (re * ey + im * ex - (this._nextY[i + 1] - this._nextY[i])), turned = k * (re * re + im * im);
      this._addSpring(i, -1.0, 1.0, fx, fy, k, 0.0, k);
      this._addSpring(g, 1.0, -1.0, re * fx + im * fy, re * fy - im * fx, turned, 0.0, turned);
      // The terms that join the two links.
      this._farRe[g] = k * re; this._farIm[g] = -k * im;
      this._dxx[i] = this._dxx[i] + 2.0 * k * re; this._dyy[i] = this._dyy[i] + 2.0 * k * re;
      for (let j = g; j < i + 1; j++) {
        this._uxx[j] = this._uxx[j] - k * re; this._uxy[j] = this._uxy[j] - k * im;
        this._uyx[j] = this._uyx[j] + k * im; this._uyy[j] = this._uyy[j] - k * re;
      }
    }
    if (this.isClamped && this._isPinned[0]) this._assembleShape(0, 2.0 * this._kinkStiffness[0], 0.0);
  }

  /** A damped spring from a link to its rest vector in the root's frame.
   * @type {(i: number, k: number, damping: number) => void} */
  _assembleShape(i, k, damping) {
    if (this.intact[i]) {
      const ax = this._restX[i] * this._rootFlip * this._nextScale, ay = this._restY[i] * this._nextScale;
      const gx = ax * this._rootCos - ay * this._rootSin, gy = ax * this._rootSin + ay * this._rootCos;
      const ex = this._nextX[i + 1] - this._nextX[i], ey = this._nextY[i + 1] - this._nextY[i];
      const ux = (ex - (this._baseX[i + 1] - this._baseX[i])) * this._rate + this._rootSpin * gy;
      const uy = (ey - (this._baseY[i + 1] - this._baseY[i])) * this._rate - this._rootSpin * gx;
      const fx = k * (gx - ex) - damping * ux, fy = k * (gy - ey) - damping * uy;
      this._addSpring(i, -1.0, 1.0, fx, fy, k + damping * this._rate, 0.0, k + damping * this._rate);
    }
  }

  /** Takes a pinned node its share of the way to its goal, or draws a pulled one there. @type {(i: number) => void} */
  _hold(i) {
    const remaining = (1.0 - this._shareTo) / (1.0 - this._shareFrom);
    const dx = this._goalX[i] - this.x[i], dy = this._goalY[i] - this.y[i];
    const toX = this._goalX[i] - dx * remaining, toY = this._goalY[i] - dy * remaining;
    if (this._isPinned[i]) {
      this._nextX[i] = toX; this._nextY[i] = toY;
    } else {
      const tuning = this.tuning;
      const byLength = tuning.stiffness * (tuning.tearDistance - tuning.springEquilibrium);
      const toTear = tuning.tearForce > 0.0 ? tuning.tearForce * 100.0 * this._cm : byLength;
      const strength = this._contactCount > 0 ? GENTLE_HAND : FREE_HAND;
      const limit = Math.max(strength * this._cm * this._totalMass(), 3.0 * toTear);
      this._attract(i, toX, toY, limit / Math.max(Math.sqrt(dx * dx + dy * dy) * (1.0 - remaining), this._cm));
    }
  }

  /** Adds a force and a stiffness that act on `a` times one node's position plus `b` times the next one's.
   * @type {(i: number, a: number, b: number, fx: number, fy: number, kxx: number, kxy: number, kyy: number) => void} */
  _addSpring(i, a, b, fx, fy, kxx, kxy, kyy) {
    for (let j = i; j < i + 2; j++) {
      const weight = j === i ? a : b;
      this._rx[j] = this._rx[j] + weight * fx; this._ry[j] = this._ry[j] + weight * fy;
      this._dxx[j] += weight * weight * kxx; this._dxy[j] += weight * weight * kxy;
      this._dyy[j] += weight * weight * kyy;
    }
    this._uxx[i] = this._uxx[i] + a * b * kxx; this._uxy[i] = this._uxy[i] + a * b * kxy;
    this._uyx[i] = this._uyx[i] + a * b * kxy; this._uyy[i] = this._uyy[i] + a * b * kyy;
  }

  /** Solves for every node's correction at once, by block elimination down the rope and substitution back up it.
   * Returns the work of the forces over that correction, if there are contacts. */
  _solveBand() {
    const bends = this.tuning.bendStiffness > 0.0;
    let work = 0.0;
    for (let i = 0; i < this.count; i++) {
      // The diagonal block gives way to its inverse, which is 0 for a pinned node.
      const a = this._dxx[i], b = this._dxy[i], d = this._dyy[i];
      const inverse = this._isPinned[i] ? 0.0 : 1.0 / Math.max(a * d - b * b, 1e-16 * a * d);
      const ixx = d * inverse, ixy = -b * inverse, iyy = a * inverse;
      this._dxx[i] = ixx; this._dxy[i] = ixy; this._dyy[i] = iyy;
      const pxx = this._uxx[i], pxy = this._uxy[i], pyx = this._uyx[i], pyy = this._uyy[i];
      const gxx = ixx * pxx + ixy * pyx, gxy = ixx * pxy + ixy * pyy;
      const gyx = ixy * pxx + iyy * pyx, gyy = ixy * pxy + iyy * pyy, fx = this._rx[i], fy = this._ry[i];
      if (this._contactCount > 0) work += ixx * fx * fx + 2.0 * ixy * fx * fy + iyy * fy * fy;
      const j = i + 1;
      this._dxx[j] -= pxx * gxx + pyx * gyx; this._dxy[j] -= pxx * gxy + pyx * gyy;
      this._dyy[j] -= pxy * gxy + pyy * gyy; this._rx[j] -= gxx * fx + gyx * fy;
      this._ry[j] -= gxy * fx + gyy * fy;
      if (bends) {
        const re = this._farRe[i], im = this._farIm[i];
        const hxx = ixx * re + ixy * im, hxy = ixy * re - ixx * im;
        const hyx = ixy * re + iyy * im, hyy = iyy * re - ixy * im;
        this._uxx[j] -= pxx * hxx + pyx * hyx; this._uxy[j] -= pxx * hxy + pyx * hyy;
        this._uyx[j] -= pxy * hxx + pyy * hyx; this._uyy[j] -= pxy * hxy + pyy * hyy;
        this._dxx[j + 1] -= re * hxx + im * hyx; this._dxy[j + 1] -= re * hxy + im * hyy;
        this._dyy[j + 1] -= re * hyy - im * hxy;
        this._rx[j + 1] -= hxx * fx + hyx * fy; this._ry[j + 1] -= hxy * fx + hyy * fy;
      }
    }
    let dx = 0.0, dy = 0.0;
    for (let i = this.count - 1; i >= 0; i--) {
      let fx = this._rx[i] - this._uxx[i] * dx - this._uxy[i] * dy;
      let fy = this._ry[i] - this._uyx[i] * dx - this._uyy[i] * dy;
      if (bends) {
        fx -= this._farRe[i] * this._rx[i + 2] - this._farIm[i] * this._ry[i + 2];
        fy -= this._farIm[i] * this._rx[i + 2] + this._farRe[i] * this._ry[i + 2];
      }
      dx = this._dxx[i] * fx + this._dxy[i] * fy; dy = this._dxy[i] * fx + this._dyy[i] * fy;
      this._rx[i] = dx; this._ry[i] = dy;
      this._nextX[i] += dx; this._nextY[i] += dy;
    }
    return work;
  }

  /** Lists the pairs that may touch if no node moves further than `leeway`. A moving obstacle ends a rope's calm.
   * @type {(obstacles: Obstacle[]) => void} */
  _findContacts(obstacles) {
    let left = this.x[0], right = this.x[0], top = this.y[0], bottom = this.y[0], margin = 0.0;
    for (let i = 0; i < this.count; i++) {
      const px = this._fromX[i], py = this._fromY[i];
      left = Math.min(left, px); right = Math.max(right, px); top = Math.min(top, py); bottom = Math.max(bottom, py);
      margin = Math.max(margin, this.radius[i]);
    }
    margin += this._leeway;
    left = left - margin; right = right + margin; top = top - margin; bottom = bottom + margin;
    for (const obstacle of obstacles) {
      const isNear = obstacle.top < bottom && obstacle.left < right && obstacle.right > left;
      if (isNear && obstacle.bottom > top && (this.tuning.nodesCollide || obstacle.isWall)) {
        if (!this.isAsleep) {
          this._meet(obstacle, margin + obstacle.radius);
        } else if (obstacle.isMoving) {
          this._calmSeconds = 0.0;
        }
      }
    }
  }

  /** Lists the contacts with one obstacle. @type {(obstacle: Obstacle, margin: number) => void} */
  _meet(obstacle, margin) {
    for (let i = 0; i < this.count; i++) {
      const px = this._fromX[i], py = this._fromY[i], own = this.radius[i];
      const mayBeIn = py + own > obstacle.top && py - own < obstacle.bottom && px + own > obstacle.left;
      this._isBuried[i] = mayBeIn && px - own < obstacle.right && this._expel(i, obstacle);
    }
    if (obstacle.isSoft) return;
    const links = this.tuning.linksCollide && !obstacle.isWall;
    for (let k = 0; k < obstacle.x.length; k++) {
      const other = obstacle.after(k);
      const ax = obstacle.x[k], ay = obstacle.y[k], bx = obstacle.x[other], by = obstacle.y[other];
      const sweptA = Math.abs(ax - obstacle.lastX[k]) + Math.abs(ay - obstacle.lastY[k]);
      const swept = sweptA + Math.abs(bx - obstacle.lastX[other]) + Math.abs(by - obstacle.lastY[other]);
      const near = margin + swept, midX = 0.5 * (ax + bx), midY = 0.5 * (ay + by);
      const halfX = 0.5 * Math.abs(bx - ax) + near, halfY = 0.5 * Math.abs(by - ay) + near;
      for (let i = 0; i < this.count; i++) {
        const px = this._fromX[i], py = this._fromY[i];
        const isNear = Math.abs(py - midY) < halfY && Math.abs(px - midX) < halfX;
        if (isNear && !this._isBuried[i] && !this._isPinned[i] && (other !== k || k === 0)) {
          this._addContact(i, i, obstacle, k, swept);
        }
        if (links && this.intact[i] && Math.abs(py - ay) < near + Math.abs(this._fromY[i + 1] - py)) {
          const isClear = !this._isBuried[i] && !this._isBuried[i + 1];
          if (isClear && Math.abs(px - ax) < near + Math.abs(this._fromX[i + 1] - px)) {
            this._addContact(i, i + 1, obstacle, k, swept);
          }
        }
      }
    }
  }

  /** The first contact that is not in use. */
  _spareContact() {
    if (this._contactCount === this._contacts.length) this._contacts.push(new Contact());
    return this._contactCount;
  }

  /** @type {(first: number, second: number, obstacle: Obstacle, corner: number, swept: number) => void} */
  _addContact(first, second, obstacle, corner, swept) {
    const c = this._spareContact();
    const contact = this._contacts[c];
    const other = first === second ? obstacle.after(corner) : corner;
    const ax = obstacle.xAt(corner, this._shareFrom), ay = obstacle.yAt(corner, this._shareFrom);
    const bx = obstacle.xAt(other, this._shareFrom), by = obstacle.yAt(other, this._shareFrom);
    const px = this._fromX[first], py = this._fromY[first], qx = this._fromX[second], qy = this._fromY[second];
    let own = Math.min(this.radius[first], this.radius[second]);
    if (first !== second && Math.min(this._weightRadius[first], this._weightRadius[second]) > 0.0) {
      own = Math.min(own, this.tuning.radius);
    }
    own = Math.max(own, SKIN * this._cm);
    const distance = contact.locate(px, py, ax, ay, bx, by), reach = own + obstacle.radius;
    const apart = first === second ? distance : contact.locate(ax, ay, px, py, qx, qy);
    // A link is not levered off a corner that its own pin overlaps.
    const atFirst = this._isPinned[first] && (this._isPinned[second] || distance < reach);
    const atSecond = this._isPinned[second] && (qx - ax) * (qx - ax) + (qy - ay) * (qy - ay) < reach * reach;
    if (apart > reach + this._leeway + swept || (apart < TINY && first !== second) || atFirst || atSecond) return;
    contact.begin(first, second);
    if (apart < TINY) {
      // A node that starts right on an edge belongs on its open side.
      const isBehind = obstacle.encloses(px + (by - ay) * 1e-7, py - (bx - ax) * 1e-7, this._shareFrom);
      contact.startW = isBehind ? 1e-6 : -1e-6;
    }
    contact.ax = obstacle.xAt(corner, this._shareTo); contact.ay = obstacle.yAt(corner, this._shareTo);
    contact.bx = obstacle.xAt(other, this._shareTo); contact.by = obstacle.yAt(other, this._shareTo);
    const share = clamp(contact.u / Math.max(contact.length, TINY), 0.0, 1.0);
    contact.vx = ((contact.ax - ax) * (1.0 - share) + (contact.bx - bx) * share) / this._h;
    contact.vy = ((contact.ay - ay) * (1.0 - share) + (contact.by - by) * share) / this._h;
    contact.startGap = apart - reach;
    contact.reach = Math.min(reach, apart + MEND_RATE * this._h * Math.max(reach - apart, 3.0 * SKIN * this._cm));
    contact.core = Math.min(apart, reach) - 0.75 * Math.min(apart, own);
    contact.tolerance = clamp(0.05 * own, 0.025 * this._cm, 0.1 * this._cm);
    contact.measure(this._nextX, this._nextY);
    if (first === second && contact.reach > apart) {
      // A node is moved out of an overlap and not pushed, which would give it speed and friction.
      const dx = contact.nx * (contact.reach - apart), dy = contact.ny * (contact.reach - apart);
      this._baseX[first] = this._baseX[first] + dx; this._baseY[first] = this._baseY[first] + dy;
      this._aimX[first] = this._aimX[first] + dx; this._aimY[first] = this._aimY[first] + dy;
    }
    if (Math.min(contact.startGap, contact.gap) < 2.0 * contact.tolerance && contact.gap < own) {
      const slot = first + second;
      const fx = this._warmX[slot], fy = this._warmY[slot], nx = contact.nx, ny = contact.ny;
      const normal = Math.max(fx * nx + fy * ny, 0.0);
      const limit = this.tuning.surfaceFriction * normal;
      contact.normalForce = normal; contact.friction = clamp(fy * nx - fx * ny, -limit, limit);
      this._warmX[slot] -= normal * nx - contact.friction * ny;
      this._warmY[slot] -= normal * ny + contact.friction * nx;
    }
    this._contactCount += 1;
  }

  /** If a node is inside an obstacle, draws it toward the nearest way out with limited force, and returns true.
   * @type {(i: number, obstacle: Obstacle) => boolean} */
  _expel(i, obstacle) {
    const px = this._fromX[i], py = this._fromY[i], span = this._shareTo - this._shareFrom;
    const dx = obstacle.x[0] - obstacle.lastX[0], dy = obstacle.y[0] - obstacle.lastY[0];
    const swept = Math.sqrt(dx * dx + dy * dy) + TINY;
    let when = this._shareFrom;
    if (obstacle.isSoft) {
      // The moment at which its middle is nearest, so that a fast one does not skip the node.
      const midX = 0.5 * (obstacle.left + obstacle.right), midY = 0.5 * (obstacle.top + obstacle.bottom);
      when = clamp(0.5 + ((px - midX) * dx + (py - midY) * dy) / (swept * swept), when, this._shareTo);
    }
    const side = obstacle.isClosed && obstacle.encloses(px, py, when) ? -1.0 : 1.0;
    if (side > 0.0 && obstacle.radius === 0.0 && !obstacle.isSoft) return false;
    const c = this._spareContact();
    const probe = this._contacts[c];
    let nearest = Infinity, outX = 0.0, outY = 0.0;
    for (let k = 0; k < obstacle.x.length; k++) {
      const ax = obstacle.xAt(k, when), ay = obstacle.yAt(k, when);
      const bx = obstacle.xAt(obstacle.after(k), when), by = obstacle.yAt(obstacle.after(k), when);
      const distance = probe.locate(px, py, ax, ay, bx, by);
      if (distance < nearest) {
        const share = clamp(probe.u / Math.max(probe.length, TINY), 0.0, 1.0);
        nearest = distance; outX = (px - ax - (bx - ax) * share) * side / Math.max(distance, TINY);
        outY = distance > TINY ? (py - ay - (by - ay) * share) * side / distance : -1.0;
      }
    }
    const depth = obstacle.radius - side * nearest + this.radius[i];
    if (obstacle.isSoft && depth > 0.0) {
      const m = this.mass[i] * Math.min(2.0 * depth / (swept * span), 1.0), pace = span / (this._h * this._rate);
      this._attract(i, px + outX * depth, py + outY * depth, m * SOFT_RATE * SOFT_RATE);
      this._attract(i, this._baseX[i] + dx * pace, this._baseY[i] + dy * pace, m * SOFT_DRAG * this._rate);
    } else if (depth > this.radius[i] + TINY) {
      const lead = Math.min(MEND_RATE * (depth + 0.5 * this._cm), 200.0 * this._cm) / this._rate;
      const firmness = this.mass[i] * BURIED_DRAG * this._rate;
      this._attract(i, this._baseX[i] + outX * lead, this._baseY[i] + outY * lead, firmness);
    }
    return depth > this.radius[i] + TINY;
  }

  /** Contacts are solved by the augmented Lagrangian method: each is a spring that starts from its last force. Its
   * stiffness follows its load, since a far stiffer one would make Newton's method erratic.
   * @type {(struggling: boolean) => void} */
  _assembleContacts(struggling) {
    for (let c = 0; c < this._contactCount; c++) {
      const contact = this._contacts[c];
      const i = contact.first;
      const pulling = Math.max(Math.abs(this._nextTension[i]), i > 0 ? Math.abs(this._nextTension[i - 1]) : 0.0);
      const lever = Math.max(this._restLength[i] * this._nextScale, contact.reach);
      const sideways = contact.blend(this._inertia) + pulling / lever;
      const k = Math.min(Math.max(20.0 * sideways, contact.normalForce / (0.05 * this._cm)), 1e7 * this._inertia[i]);
      const nx = contact.nx, ny = contact.ny;
      contact.stiffness = k; contact.trialNormal = contact.normalForce - k * contact.gap;
      contact.limit = this.tuning.surfaceFriction * contact.normalForce; contact.trialFriction = 0.0;
      if (contact.limit > 0.0) {
        // The rope's velocity over the surface, times tau.
        const dx = contact.blend(this._nextX) - contact.blend(this._baseX) - contact.vx / this._rate;
        const dy = contact.blend(this._nextY) - contact.blend(this._baseY) - contact.vy / this._rate;
        contact.trialFriction = contact.friction - STICKING * k * (dy * nx - dx * ny);
      }
      if (contact.trialNormal > 0.0 || contact.limit > 0.0) {
        const normal = contact.normalAt(0.0), tangent = contact.frictionAt(0.0);
        const kn = normal > 0.0 ? k : 0.0;
        // A link that slides to and fro over a corner can keep Newton's method from settling.
        const damper = struggling ? 4.0 * contact.normalForce / Math.max(contact.length, contact.reach) : 0.0;
        const kt = Math.abs(tangent) < contact.limit ? STICKING * k : damper;
        const fx = normal * nx - tangent * ny, fy = normal * ny + tangent * nx, share = contact.share;
        const kxx = kn * nx * nx + kt * ny * ny, kyy = kn * ny * ny + kt * nx * nx;
        this._addSpring(i, 1.0 - share, share, fx, fy, kxx, (kn - kt) * nx * ny, kyy);
      }
    }
  }

  /** The solve did not know which contacts would close, open, stick or slip on the way. This finds the share of its
   * correction at which the energy is least, given the work that the whole correction was expected to do.
   * @type {(work: number) => number} */
  _searchLine(work) {
    for (let c = 0; c < this._contactCount; c++) {
      const contact = this._contacts[c];
      const dx = contact.blend(this._rx), dy = contact.blend(this._ry);
      contact.rise = dx * contact.nx + dy * contact.ny; contact.slip = dy * contact.nx - dx * contact.ny;
    }
    let low = 0.0, high = 1.0, share = 0.9;
    for (let turn = 0; turn < 8; turn++) {
      let slope = (share - 1.0) * work;
      for (let c = 0; c < this._contactCount; c++) slope += this._contacts[c].surprise(share);
      if (slope > 0.0) {
        high = share;
      } else if (high === 1.0) {
        return 1.0;
      } else {
        low = share;
      }
      share = 0.5 * (low + high);
    }
    for (let i = 0; i < this.count; i++) {
      this._nextX[i] -= this._rx[i] * (1.0 - high); this._nextY[i] -= this._ry[i] * (1.0 - high);
    }
    return high;
  }

  /** Takes each contact's forces from a whole correction, measures it again, and returns whether all have settled.
   * @type {(isWhole: boolean, isLate: boolean) => boolean} */
  _checkContacts(isWhole, isLate) {
    let agrees = isWhole;
    for (let c = 0; c < this._contactCount; c++) {
      const contact = this._contacts[c];
      if (isWhole) {
        const before = contact.friction, wasUnloaded = contact.limit === 0.0;
        contact.normalForce = contact.normalAt(1.0);
        contact.limit = this.tuning.surfaceFriction * contact.normalForce; contact.friction = contact.frictionAt(1.0);
        const change = wasUnloaded ? contact.limit : Math.abs(contact.friction - before);
        const allowed = 0.1 * contact.limit + 10.0 * this._cm * this.mass[contact.first];
        agrees = agrees && (change <= allowed || isLate);
      }
      contact.measure(this._nextX, this._nextY);
      const error = contact.normalForce > 0.0 ? Math.abs(contact.gap) : -contact.gap;
      agrees = agrees && error <= contact.tolerance;
    }
    return agrees;
  }

  /** Keeps the force on each node and link, from which the next substep's contacts start. */
  _keepForces() {
    for (let c = 0; c < this._contactCount; c++) {
      const contact = this._contacts[c];
      const slot = contact.first + contact.second;
      this._warmX[slot] += contact.normalForce * contact.nx - contact.friction * contact.ny;
      this._warmY[slot] += contact.normalForce * contact.ny + contact.friction * contact.nx;
    }
  }

  /** Sets the speed with which the rope leaves each impact, and takes away any that it got from an overlap. */
  _bounce() {
    const gravity = this.tuning.gravity * this.tuning.gravityScale;
    for (let c = 0; c < this._contactCount; c++) {
      const contact = this._contacts[c];
      const nx = contact.nx, ny = contact.ny;
      const surface = nx * contact.vx + ny * contact.vy;
      const closing = surface - nx * contact.blend(this._beforeVx) - ny * contact.blend(this._beforeVy);
      const isImpact = contact.normalForce > 0.0 && closing > 20.0 * this._cm;
      if (isImpact || contact.startGap < -2.0 * contact.tolerance) {
        const impact = Math.sqrt(Math.max(closing * closing - 2.0 * gravity * ny * contact.startGap, 0.0));
        const rebounds = isImpact && closing > 2.0 * Math.abs(gravity) * this._h;
        const leaving = rebounds ? impact * this.tuning.bouncePercent / 100.0 : 0.0;
        const change = surface + leaving - nx * contact.blend(this.vx) - ny * contact.blend(this.vy);
        const share = contact.share;
        const a = (1.0 - share) / this.mass[contact.first], b = share / this.mass[contact.second];
        const impulse = change / (a * (1.0 - share) + b * share);
        for (let i = contact.first; i < contact.second + 1; i++) {
          if (!this._isPinned[i]) {
            const gain = impulse * (i === contact.first ? a : b);
            this.vx[i] = this.vx[i] + gain * nx; this.vy[i] = this.vy[i] + gain * ny;
            // The node's past becomes that of a free flight, so that the impact is not extrapolated.
            this._beforeVx[i] = this.vx[i]; this._beforeVy[i] = this.vy[i] - gravity * this._h;
            this._beforeX[i] = this.x[i] - this.vx[i] * this._h;
            this._beforeY[i] = this.y[i] - (this.vy[i] - 0.5 * gravity * this._h) * this._h;
          }
        }
      }
    }
  }
}

/** Ropes and the obstacles that they meet. Add to either list, or take from it, between steps. */
export class World {
  /** @param {number} stepsASecond */
  constructor(stepsASecond) {
    this.ropes = /** @type {Rope[]} */ ([]);
    this.obstacles = /** @type {Obstacle[]} */ ([]);
    this.stepHz = stepsASecond; this.steps = 0.0;
    // The time not yet stepped, as a share of a step. For smooth drawing, go this far from `lastX` to `x`.
    this.blend = 0.0;
  }

  /** Takes the steps that fit in a frame. Of a frame longer than a quarter of a second, the rest is dropped.
   * @type {(seconds: number) => void} */
  advance(seconds) {
    this.blend += clamp(seconds, 0.0, 0.25) * this.stepHz;
    while (this.blend > 0.999999) {
      this.step();
      this.blend = Math.max(this.blend - 1.0, 0.0);
    }
  }

  step() {
    for (const rope of this.ropes) rope.step(1.0 / this.stepHz, this.steps / this.stepHz, this.obstacles);
    for (const obstacle of this.obstacles) { if (obstacle.isMoving) obstacle.stop(); }
    this.steps += 1.0;
  }
}
