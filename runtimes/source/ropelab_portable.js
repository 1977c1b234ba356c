// The Portable rope solver of ropelab, generated from src/sim/portable. Licence: MIT or Apache-2.0. Each step is one
// implicit solve of the whole rope, so it stretches only as its stiffness says. It has no rigid bodies, knots or self
// collision. It gives the same bits as the workbench, so long as the order of its arithmetic is kept.

/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const zeros = (/** @type {number} */ size) => new Float64Array(size);
const copy = (/** @type {ArrayLike<number>} */ values) => Float64Array.from(values);

const ROUNDER = 6e15; // Adding this and taking it away again rounds a number to a whole one.
const TINY = 1e-9; // A length in px that is nothing but rounding.
const STICKING = 0.3; // The stiffness of friction that holds, over that of its contact.
const MAX_ATTEMPTS = 10; // If Newton's method needs more solves than this, the substep is halved.
const SHORTEST_PART = 0.02; // A part of a substep that is not halved again.
const LENGTH_TOLERANCE = 0.002; // How far a link may miss the length that its tension implies.
const FREE_HAND = 200000; // In cm/s²: a hand's greatest pull, as an acceleration of the whole rope.
const GENTLE_HAND = 30000; // The same near an obstacle.
const SKIN = 0.25; // In cm: the least radius that a rope has against obstacles.
const NUDGE = 1e-6; // In px. A sweep starts this far up, so that a node right on an edge has a side.
const MEND_RATE = 20; // An overlap closes at this rate, in 1/s.
const BURIED_DRAG = 400; // In 1/s: the drag that takes a node out of a solid obstacle.
const SOFT_DRAG = 12; // In 1/s: the drag of a soft obstacle.
const SOFT_RATE = 40; // In 1/s: the natural frequency of a node in a soft obstacle.

/** The keys of a preset's physics, in the same units. A limit of 0 means none. */
export class Tuning {
  constructor() {
    this.nodeMass = 0.05; this.airFriction = 0.02; this.springEquilibrium = 20; this.stiffness = 10000;
    this.springDamping = this.tearDistance = this.tearForce = this.minLength = this.maxLength = this.bendStiffness = 0;
    this.shapeHz = 0; this.shapeDamping = 0.3; this.inheritMotion = 0; this.teleportDistance = 0; this.radius = 2;
    this.bouncePercent = 50; this.surfaceFriction = 0; this.gravity = 981; this.gravityScale = 1; this.wind = 0;
    this.gust = 0; this.gustSeconds = 2; this.gustSize = 300; this.pixelsPerMetre = 100; this.substeps = 1;
    this.nodesCollide = this.linksCollide = true;
    this.isElastic = false; // Links go slack, and never push.
    this.restsAsDrawn = false; // It rests in the shape and at the length that it starts with, and not straight.
    // Each curve is a flat list: along, factor, along, factor.
    this.nodeMassCurve = /** @type {number[]} */ ([]);
    this.radiusCurve = /** @type {number[]} */ ([]);
    this.airFrictionCurve = /** @type {number[]} */ ([]);
    this.bendStiffnessCurve = /** @type {number[]} */ ([]);
    this.shapeHzCurve = /** @type {number[]} */ ([]);
  }

  /** A curve's factor, from 0 `along` at the first node to 1 at the last. With no points it is 1. */
  factor(/** @type {number[]} */ curve, /** @type {number} */ along) {
    let value = curve.length === 0 ? 1 : curve[1], k = 2;
    while (k < curve.length && along > curve[k - 2]) {
      const share = (along - curve[k - 2]) / Math.max(curve[k] - curve[k - 2], 1e-12);
      value += (curve[k + 1] - value) * Math.min(share, 1); k += 2;
    }
    return value;
  }

  /** A node's own mass. @type {(along: number) => number} */
  massAt(along) { return this.nodeMass * Math.max(this.factor(this.nodeMassCurve, along), 0.001); }

  /** The speed of the air at a place and a time. @type {(x: number, y: number, time: number) => number} */
  windAt(x, y, time) {
    const u = (this.wind < 0 ? -x : x) / this.gustSize, v = y / this.gustSize;
    return this.wind + this.gust * this._gustAt(u, v, time / this.gustSeconds);
  }

  /** The mean of three waves that travel downwind. Their lengths have no common measure, so it does not repeat. */
  _gustAt(/** @type {number} */ u, /** @type {number} */ v, /** @type {number} */ age) {
    const sum = this._wave(u + 0.13 * v - age) + this._wave(0.61 * u - 0.21 * v - 0.53 * age + 0.37);
    return (sum + this._wave(0.23 * u + 0.08 * v - 0.29 * age + 0.71)) * (1 / 3);
  }

  /** Nearly a sine, with a period of 1. A real sine would differ from one platform to the next. */
  _wave(/** @type {number} */ cycles) {
    const part = cycles - (cycles + ROUNDER - ROUNDER);
    return 8 * part * (1 - 2 * Math.abs(part));
  }
}

/** Capsules through some corners. One corner makes a circle, and a closed line a solid polygon. */
export class Obstacle {
  /** An obstacle at rest.
   * @param {ArrayLike<number>} xs @param {ArrayLike<number>} ys @param {number} rounding @param {boolean} closed */
  constructor(xs, ys, rounding, closed) {
    this.radius = rounding; this.isClosed = closed;
    this.isSoft = false; // It brushes ropes aside and lets them pass.
    this.isWall = false; // It stops even a rope whose nodes do not collide.
    this.beforeFirst = closed ? xs.length - 1 : 0; // The last corner, or in an open line the first.
    // The corners at the end of the next step, at its start, and as first given.
    this.x = copy(xs); this.y = copy(ys); this.lastX = copy(xs); this.lastY = copy(ys);
    this._ownX = copy(xs); this._ownY = copy(ys);
    this.left = this.top = this.right = this.bottom = this.travel = 0; // The box that it sweeps, and its furthest move.
    this.stop();
  }

  /** In the next step it sweeps to this pose: its corners as first given, turned and then shifted.
   * @type {(toX: number, toY: number, cosine: number, sine: number) => void} */
  moveTo(toX, toY, cosine, sine) {
    for (let k = 0; k < this.x.length; k++) {
      this.x[k] = toX + (this._ownX[k] * cosine - this._ownY[k] * sine);
      this.y[k] = toY + (this._ownX[k] * sine + this._ownY[k] * cosine);
      this._include(k);
    }
  }

  /** Ends its move, as a world does after a step. Straight after `moveTo`, it makes a jump. */
  stop() {
    this.left = this.x[0]; this.right = this.x[0]; this.top = this.y[0]; this.bottom = this.y[0]; this.travel = 0;
    for (let k = 0; k < this.x.length; k++) {
      this.lastX[k] = this.x[k]; this.lastY[k] = this.y[k];
      this._include(k);
    }
  }

  /** Widens the box and the travel for a corner. @type {(k: number) => void} */
  _include(k) {
    const px = this.x[k], py = this.y[k], r = this.radius;
    this.left = Math.min(this.left, px - r); this.right = Math.max(this.right, px + r);
    this.top = Math.min(this.top, py - r); this.bottom = Math.max(this.bottom, py + r);
    this.travel = Math.max(this.travel, Math.abs(px - this.lastX[k]) + Math.abs(py - this.lastY[k]));
  }
}

/** A node against an obstacle's edge, or a link against a corner. Take the obstacle's part from the rope's, and either
 * is a segment from p to q that must keep away from the origin. */
class Contact {
  constructor() {
    this.first = this.second = 0; // The link's nodes, or one node twice.
    // The corner, the edge that leads back from it, and their velocity.
    this.x = this.y = this.ex = this.ey = this.vx = this.vy = 0;
    // The corners of the outline that the segment sweeps: p and q now, and then q and p at the start of the substep.
    this.xs = zeros(4); this.ys = zeros(4);
    // Its nearest point: how far along, how far away and in which direction, and where it was at the start.
    this.share = this.distance = this.nx = this.ny = this.startX = this.startY = 0;
    // The distance to keep, a shorter one that counts as passing through, and the distance to spare.
    this.reach = 0; this.core = 0; this.gap = 0; this.startGap = 0; this.tolerance = 0; this.hasCrossed = false;
    // The forces, the limit of friction, and for the solve in hand the spring and its forces before any limit.
    this.normalForce = this.friction = this.limit = this.stiffness = this.trialNormal = this.trialFriction = 0;
    this.rise = this.slip = 0; // The correction's move along the normal and along the surface.
  }

  /** Takes corner `b` and the edge back to `a`, a share of the way through the step.
   * @type {(obstacle: Obstacle, a: number, b: number, when: number) => void} */
  place(obstacle, a, b, when) {
    const x0 = obstacle.lastX, y0 = obstacle.lastY, x1 = obstacle.x, y1 = obstacle.y;
    this.x = x0[b] + (x1[b] - x0[b]) * when; this.y = y0[b] + (y1[b] - y0[b]) * when;
    this.ex = x0[a] + (x1[a] - x0[a]) * when - this.x; this.ey = y0[a] + (y1[a] - y0[a]) * when - this.y;
  }

  /** Finds the segment and its nearest point, for nodes at these places. */
  locate(/** @type {ArrayLike<number>} */ nodeX, /** @type {ArrayLike<number>} */ nodeY) {
    const qx = nodeX[this.second] - this.x, qy = nodeY[this.second] - this.y;
    const px = nodeX[this.first] - this.x - (this.first === this.second ? this.ex : 0);
    const py = nodeY[this.first] - this.y - (this.first === this.second ? this.ey : 0);
    const dx = qx - px, dy = qy - py;
    this.share = clamp(-(px * dx + py * dy) / Math.max(dx * dx + dy * dy, TINY), 0, 1);
    const rx = px + dx * this.share, ry = py + dy * this.share;
    this.xs[0] = px; this.ys[0] = py; this.distance = Math.max(Math.sqrt(rx * rx + ry * ry), TINY);
    this.xs[1] = qx; this.ys[1] = qy; this.nx = rx / this.distance; this.ny = ry / this.distance;
  }

  /** Finds the normal and the gap. After passing through, they are those of the side that was hit. */
  measure(/** @type {ArrayLike<number>} */ nodeX, /** @type {ArrayLike<number>} */ nodeY) {
    this.locate(nodeX, nodeY);
    const px = this.xs[0], py = this.ys[0], qx = this.xs[1], qy = this.ys[1], x0 = this.startX, y0 = this.startY;
    const dx = this.nx * this.distance - x0, dy = this.ny * this.distance - y0, far = x0 * x0 + y0 * y0;
    // However the segment has turned, it has crossed the origin if the outline that it swept encloses that.
    const isBehind = px * x0 + py * y0 <= 0 || qx * x0 + qy * y0 <= 0;
    this.hasCrossed = isBehind && (this.cuts(0, 1) !== this.cuts(1, 2)) !== (this.cuts(2, 3) !== this.cuts(3, 0));
    // Or else its nearest point may have met the core on the way.
    const closing = -x0 * dx - y0 * dy, clear = far - this.core * this.core;
    const square = closing * closing - (dx * dx + dy * dy) * clear;
    if (this.hasCrossed) {
      const ux = qx - px, uy = qy - py, side = px * qy > py * qx ? -1 : 1;
      const size = Math.max(Math.sqrt(ux * ux + uy * uy), TINY) * side;
      this.nx = uy / size; this.ny = -ux / size;
    } else if (square > 0 && closing + Math.sqrt(square) > clear) {
      const hit = clear / (closing + Math.sqrt(square));
      this.nx = (x0 + dx * hit) / this.core; this.ny = (y0 + dy * hit) / this.core; this.hasCrossed = true;
    }
    this.gap = this.nx * (x0 + dx) + this.ny * (y0 + dy) - this.reach;
    this.share = this.first < this.second ? this.share : 0;
  }

  /** Whether a side cuts the +x axis, as an odd number do if they enclose the origin. */
  cuts(/** @type {number} */ a, /** @type {number} */ b) {
    const ya = this.ys[a], yb = this.ys[b];
    return (ya > 0) !== (yb > 0) && (this.xs[a] * yb > this.xs[b] * ya) === (yb > 0);
  }

  /** The friction after a share of the correction. @type {(part: number) => number} */
  frictionAt(part) {
    return clamp(this.trialFriction - STICKING * this.stiffness * this.slip * part, -this.limit, this.limit);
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
    // Each node's position and velocity. Change them through the calls below.
    this.x = copy(xs); this.y = copy(ys); this.vx = zeros(n); this.vy = zeros(n);
    this.lastX = copy(xs); this.lastY = copy(ys); // Each node's position before the latest step.
    this.mass = zeros(n); this.radius = zeros(n); this.drag = zeros(n); // With the weight that the node carries.
    this.forceX = zeros(n); this.forceY = zeros(n); // Steady, in kg px/s². Call `wake` after a change.
    // Link i joins nodes i and i + 1. Its tension is in kg px/s².
    this.tension = zeros(n); this.intact = Array(n).fill(false);
    this.drawnX = zeros(n); this.drawnY = zeros(n); // Each link as drawn. Call `retune` after a change.
    this.reelSpeed = 0; this.reelScale = 1; // In px/s, and the factor on each link's rest length.
    this.isAsleep = false; // A rope that has been still for a second is not stepped.
    this.isClamped = false; // A pin on the first node holds its direction too, by `bendStiffness`.
    this.hasTorn = false; this.tornLink = 0; // Whether a link tore in the latest step, and which.
    this.solves = 0; this.wasHeldBack = false; // The latest step's linear solves, and whether they ran out.
    this.maxSolves = 100; // After this many for each substep, the rest of a step is taken in one piece.
    // What holds each node and where, and the weight on it.
    this._isPinned = Array(n).fill(false); this._isPulled = Array(n).fill(false);
    this._goalX = zeros(n); this._goalY = zeros(n); this._weightMass = zeros(n); this._weightRadius = zeros(n);
    this._weightDrag = zeros(n);
    // Each link at rest, and its springs.
    this._restX = zeros(n); this._restY = zeros(n); this._restLength = zeros(n); this._kinkStiffness = zeros(n);
    this._shapeRate = zeros(n);
    // A shape spring's mass, a taut link's least pull, and a cm in px.
    this._swayMass = this._slackBelow = this._cm = this._totalLength = 0;
    // The root's frame, now and next.
    this._rootCos = 1; this._rootSin = 0; this._rootFlip = 1; this._goalCos = 1; this._goalSin = 0;
    // The rope's share of the root's turn and move, and the spin that is left.
    this._turnCos = this._turnSin = this._inherited = this._rootSpin = 0;
    // The state one substep ago, and that substep's length, which is 0 after a sudden change.
    this._beforeX = zeros(n); this._beforeY = zeros(n); this._beforeVx = zeros(n); this._beforeVy = zeros(n);
    this._stretchBefore = zeros(n); this._stretch = zeros(n); this._smoothSeconds = 0; this._calmSeconds = 0;
    this._sparedSeconds = 0;
    // The step's length and start, and the substep's length, 1/tau, span as shares of the step, and reel scale.
    this._duration = this._startTime = this._h = this._rate = this._shareFrom = this._shareTo = this._nextScale = 0;
    this._linkStiffness = 0; this._nextX = zeros(n); this._nextY = zeros(n);
    this._baseX = zeros(n); this._baseY = zeros(n); this._pushX = zeros(n); this._pushY = zeros(n);
    this._inertia = zeros(n); this._nextStretch = zeros(n); this._nextTension = zeros(n); this._neutral = zeros(n);
    this._length = zeros(n); this._dirX = zeros(n); this._dirY = zeros(n); this._isTaut = Array(n).fill(false);
    // Each row of the matrix: its diagonal block, the next block, one more as a complex number, and the right side.
    this._dxx = zeros(n + 2); this._dxy = zeros(n + 2); this._dyy = zeros(n + 2);
    this._uxx = zeros(n + 2); this._uxy = zeros(n + 2); this._uyx = zeros(n + 2); this._uyy = zeros(n + 2);
    this._farRe = zeros(n + 2); this._farIm = zeros(n + 2); this._rx = zeros(n + 2); this._ry = zeros(n + 2);
    this._work = this._taken = 0; // The forces' work over a correction, and the share of it that was taken.
    // Used again in each substep, so as to make no garbage. One is always spare.
    this._contacts = /** @type {Contact[]} */ ([]);
    this._contactCount = 0;
    this._leeway = 0; // How far a node may move before `contacts` is out of date.
    // The latest contact force on each node and link in turn, and where each node's sweep starts.
    this._warmX = zeros(2 * n); this._warmY = zeros(2 * n); this._fromX = zeros(n); this._fromY = zeros(n);
    for (let i = 0; i < n - 1; i++) {
      this.drawnX[i] = xs[i + 1] - xs[i]; this.drawnY[i] = ys[i + 1] - ys[i]; this.intact[i] = true;
    }
    this._contacts.push(new Contact());
    this.retune();
    this.restart();
  }

  /** Call this after a change to `tuning`. */
  retune() {
    for (let i = 0; i < this.count; i++) {
      this.setWeight(i, this._weightMass[i], this._weightRadius[i], this._weightDrag[i]);
    }
    const tuning = this.tuning, links = this.count - 1, omega = 2.0 * Math.PI * this.tuning.shapeHz;
    this._cm = tuning.pixelsPerMetre / 100; this._totalLength = 0; this._swayMass = 1e20;
    this._slackBelow = tuning.isElastic ? 0 : -Infinity;
    for (let i = 0; i < this.count - 1; i++) {
      const model = tuning.restsAsDrawn ? i : 0;
      const ex = this.drawnX[model], ey = this.drawnY[model];
      const size = Math.max(Math.sqrt(ex * ex + ey * ey), TINY);
      const rest = tuning.restsAsDrawn ? size : tuning.springEquilibrium;
      this._restX[i] = ex / size * rest; this._restY[i] = size > TINY ? ey / size * rest : rest;
      this._restLength[i] = rest; this._totalLength += rest;
      const metres = Math.max(rest / tuning.pixelsPerMetre, 0.01);
      const bending = tuning.bendStiffness * tuning.factor(tuning.bendStiffnessCurve, i / links);
      this._kinkStiffness[i] = Math.min(bending / (metres * metres), 1e9);
      this._shapeRate[i] = omega * tuning.factor(tuning.shapeHzCurve, (i + 0.5) / links);
    }
    // Shooting finds springs whose slowest sway is `shapeHz`: with 1 at the tip, the sway must be 0 at the root.
    for (let turn = 0; turn < (omega > 0 ? 12 : 0); turn++) {
      let shear = 0, fall = 0;
      for (let i = this.count - 1; i >= 1; i--) {
        shear += tuning.massAt(i / links) * (1 - fall);
        fall += shear / this._swayMass;
      }
      this._swayMass *= fall;
    }
  }

  /** Call this after writing to positions or velocities, so that the change is not extrapolated. */
  restart() {
    for (let i = 0; i < this.count - 1; i++) {
      const ex = this.x[i + 1] - this.x[i], ey = this.y[i + 1] - this.y[i];
      const extra = Math.sqrt(ex * ex + ey * ey) - this._restLength[i] * this.reelScale;
      this._stretch[i] = this.intact[i] ? extra : 0;
      this.tension[i] = this.tuning.stiffness * Math.max(this._stretch[i], this._slackBelow);
    }
    this._smoothSeconds = 0;
    this.wake();
  }

  wake() {
    this.isAsleep = false; this._calmSeconds = 0;
  }

  /** Hangs a weight on a node, in place of any other. All zeros take it off.
   * @type {(node: number, kg: number, ballRadius: number, ballDrag: number) => void} */
  setWeight(node, kg, ballRadius, ballDrag) {
    const tuning = this.tuning, place = node / Math.max(this.count - 1, 1);
    this._weightMass[node] = kg; this._weightRadius[node] = ballRadius; this._weightDrag[node] = ballDrag;
    this.mass[node] = tuning.massAt(place) + kg;
    this.radius[node] = Math.max(ballRadius, tuning.radius * tuning.factor(tuning.radiusCurve, place));
    this.drag[node] = tuning.airFriction * tuning.factor(tuning.airFrictionCurve, place) + ballDrag;
    this.wake();
  }

  /** Holds a node at a point, which it reaches in the next step. Call it again to move it. */
  pin(/** @type {number} */ node, /** @type {number} */ toX, /** @type {number} */ toY) {
    if (!this._isPinned[node]) this.release(node);
    this._setGoal(node, toX, toY);
    this._isPinned[node] = true;
  }

  /** Draws a node to a point as a hand would: with limited force, so never through an obstacle. */
  pull(/** @type {number} */ node, /** @type {number} */ toX, /** @type {number} */ toY) {
    this._isPulled[node] = !this._isPinned[node];
    if (this._isPulled[node]) this._setGoal(node, toX, toY);
  }

  /** Ends a pin or a pull. @type {(node: number) => void} */
  release(node) {
    this._isPinned[node] = false; this._isPulled[node] = false; this._smoothSeconds = 0;
    this.wake();
  }

  cut(/** @type {number} */ link) {
    this.intact[link] = false; this.tension[link] = 0; this._stretch[link] = 0; this._smoothSeconds = 0;
    this.wake();
  }

  /** Changes a node's velocity and its past alike, so that a change in every step damps nothing. */
  addVelocity(/** @type {number} */ node, /** @type {number} */ dvx, /** @type {number} */ dvy) {
    this.vx[node] += dvx; this.vy[node] += dvy;
    this._beforeVx[node] += dvx; this._beforeVy[node] += dvy;
    this._beforeX[node] -= dvx * this._smoothSeconds;
    this._beforeY[node] -= dvy * this._smoothSeconds;
    this.wake();
  }

  /** Moves a node and its pin at once, and keeps its velocity. */
  shift(/** @type {number} */ node, /** @type {number} */ dx, /** @type {number} */ dy) {
    this.x[node] += dx; this.y[node] += dy;
    this.lastX[node] += dx; this.lastY[node] += dy;
    this._beforeX[node] += dx; this._beforeY[node] += dy;
    this._setGoal(node, this._goalX[node] + dx, this._goalY[node] + dy);
  }

  _setGoal(/** @type {number} */ node, /** @type {number} */ toX, /** @type {number} */ toY) {
    if (toX !== this._goalX[node] || toY !== this._goalY[node]) this.wake();
    this._goalX[node] = toX; this._goalY[node] = toY;
  }

  /** Says how the root already stands, for a rope that was made turned or mirrored. */
  setRoot(/** @type {number} */ cosine, /** @type {number} */ sine, /** @type {boolean} */ mirrored) {
    this._rootCos = cosine; this._rootSin = sine; this._rootFlip = mirrored ? -1 : 1;
    this._goalCos = cosine; this._goalSin = sine;
  }

  /** In the next step the rest shape turns to this angle. Mirroring flips the rope at once. */
  turnRoot(/** @type {number} */ cosine, /** @type {number} */ sine, /** @type {boolean} */ mirrored) {
    const c = this._rootCos, s = this._rootSin, flips = mirrored !== (this._rootFlip < 0);
    if (flips && this.tuning.shapeHz + this.tuning.bendStiffness > 0) {
      this._turnCos = s * s - c * c; this._turnSin = -2 * c * s; this._inherited = 0;
      this._carry(true);
    }
    if (flips || cosine !== this._goalCos || sine !== this._goalSin) this.wake();
    this._goalCos = cosine; this._goalSin = sine; this._rootFlip = mirrored ? -1 : 1;
  }

  /** Gives the rope its share of the root's move and turn in this step. */
  _followRoot() {
    const dx = this._goalX[0] - this.x[0], dy = this._goalY[0] - this.y[0], limit = this.tuning.teleportDistance;
    const jumps = this._isPinned[0] && limit > 0 && dx * dx + dy * dy > limit * limit;
    const share = jumps ? 1 : this.tuning.inheritMotion;
    const c = 1 - share + share * (this._goalCos * this._rootCos + this._goalSin * this._rootSin) + TINY;
    const s = this._goalSin * this._rootCos - this._goalCos * this._rootSin;
    const size = Math.sqrt(c * c + share * s * share * s);
    this._turnCos = c / size; this._turnSin = share * s / size; this._inherited = share;
    this._rootCos = this._goalCos; this._rootSin = this._goalSin; this._rootSpin = (1 - share) * s / this._duration;
    if (share > 0 && this._isPinned[0]) this._carry(false);
    if (jumps) this._halt();
  }

  /** Flips, turns and shifts the rope about its first node, up to its first tear, with its velocities and its past. */
  _carry(/** @type {boolean} */ flips) {
    const c = this._turnCos, s = this._turnSin, flip = flips ? -1 : 1, x0 = this.x[0], y0 = this.y[0];
    const x1 = x0 + (this._goalX[0] - x0) * this._inherited, y1 = y0 + (this._goalY[0] - y0) * this._inherited;
    for (let i = 0; i < this.count; i++) {
      if (i === 0 || !this._isPinned[i]) {
        const px = this.x[i] - x0, py = (this.y[i] - y0) * flip, ux = this.vx[i], uy = this.vy[i] * flip;
        const qx = this._beforeX[i] - x0, qy = (this._beforeY[i] - y0) * flip;
        const wx = this._beforeVx[i], wy = this._beforeVy[i] * flip;
        this.x[i] = x1 + (c * px - s * py); this.y[i] = y1 + (s * px + c * py);
        this.vx[i] = c * ux - s * uy; this.vy[i] = s * ux + c * uy;
        this._beforeX[i] = x1 + (c * qx - s * qy); this._beforeY[i] = y1 + (s * qx + c * qy);
        this._beforeVx[i] = c * wx - s * wy; this._beforeVy[i] = s * wx + c * wy;
      }
      if (!this.intact[i]) break;
    }
  }

  /** Stops the rope where it is. */
  _halt() {
    for (let i = 0; i < this.count; i++) {
      this.lastX[i] = this.x[i]; this.lastY[i] = this.y[i]; this.vx[i] = 0; this.vy[i] = 0;
    }
    this._smoothSeconds = 0;
  }

  /** Moves the rope on by `seconds`. `time` is the time at the start, on which only gusts depend. */
  step(/** @type {number} */ seconds, /** @type {number} */ time, /** @type {Obstacle[]} */ obstacles) {
    this._duration = seconds; this._startTime = time;
    this._takeStep(obstacles);
  }

  _takeStep(/** @type {Obstacle[]} */ obstacles) {
    this.hasTorn = false; this.wasHeldBack = false; this.solves = 0; this._leeway = 0;
    if (this.isAsleep) this._findContacts(obstacles);
    if (this._calmSeconds === 0 || this.reelSpeed !== 0 || this.tuning.gust > 0) this.wake();
    else if (this.isAsleep) return;
    for (let i = 0; i < this.count; i++) {
      this.lastX[i] = this.x[i]; this.lastY[i] = this.y[i];
    }
    this._followRoot();
    const scale = this.reelScale, total = this._totalLength > 0 ? this._totalLength : Infinity;
    const low = Math.min(Math.max(this.tuning.minLength / total, 0.02), scale);
    const high = Math.max(this.tuning.maxLength > 0 ? this.tuning.maxLength / total : 1000, scale);
    const reeled = clamp(scale + this.reelSpeed * this._duration / total, low, high) - scale;
    const whole = this.tuning.substeps;
    let done = 0, part = 1;
    while (done < whole) {
      const isSpent = this.solves >= this.maxSolves * this.tuning.substeps;
      part = isSpent ? whole - done : Math.min(part, whole - done);
      this._shareFrom = done / whole; this._shareTo = (done + part) / whole;
      this._h = this._duration * part / whole; this._nextScale = scale + reeled * this._shareTo;
      const converged = this._trySubstep(obstacles) || (this._leeway > 0 && this._trySubstep(obstacles));
      if (!converged && !isSpent && part > SHORTEST_PART) {
        part = 0.5 * part; this._smoothSeconds = 0;
      } else if (!converged || !this._tear()) {
        this._commit(converged);
        done += part; part = Math.min(2 * part, 1);
      }
    }
    this._sparedSeconds = Math.max(this._sparedSeconds - this._duration, 0); this.isAsleep = this._calmSeconds >= 1;
    if (this.isAsleep) this._halt();
  }

  /** Returns whether it converged within `leeway`. If a node went further, that is left wider for another try. */
  _trySubstep(/** @type {Obstacle[]} */ obstacles) {
    this._predict();
    if (obstacles.length === 0) return this._iterate();
    this._findContacts(obstacles);
    const converged = this._iterate(), allowed = this._leeway;
    let square = 0;
    for (let i = 0; i < this.count; i++) {
      const dx = this._nextX[i] - this._fromX[i], dy = this._nextY[i] - this._fromY[i];
      square = Math.max(square, dx * dx + dy * dy);
    }
    this._leeway = converged && Math.sqrt(square) > allowed ? 2 * Math.sqrt(square) : 0;
    return converged && this._leeway === 0;
  }

  /** Newton's method, which usually takes one solve and is more cautious after three. Returns whether it converged. */
  _iterate() {
    this._warmX.fill(0);
    this._warmY.fill(0);
    for (let i = 0; i < this.count; i++) if (this._isPulled[i]) this._drawNode(i);
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      this._assembleLinks(attempt > 2);
      if (this.tuning.bendStiffness > 0) this._assembleBending();
      this._assembleContacts(attempt > 2);
      this._solveBand();
      this._searchLine();
      const linksAgree = this._checkLinks(attempt < 6);
      if (this._checkContacts(attempt > 2) && linksAgree) return true;
    }
    return false;
  }

  /** The last resort. No node gains much speed, and those of a contact that crossed stay put on its obstacle. */
  _holdBack() {
    for (let i = 0; i < this.count; i++) {
      const dx = this._nextX[i] - this.x[i], dy = this._nextY[i] - this.y[i], ux = this.vx[i], uy = this.vy[i];
      const limit = Math.sqrt(ux * ux + uy * uy) * this._h + this._cm;
      const share = this._isPinned[i] ? 1 : limit / Math.max(Math.sqrt(dx * dx + dy * dy), limit);
      this._nextX[i] = this.x[i] + dx * share; this._nextY[i] = this.y[i] + dy * share;
    }
    // Each node that is put back may make a neighbour cross.
    let turn = 0, turns = 1;
    while (turn < turns && turn < this.count) {
      for (let n = 0; n < this._contactCount; n++) {
        const c = this._contacts[n];
        c.measure(this._nextX, this._nextY);
        for (let i = c.first; i < c.second + 1; i++) {
          const px = this._fromX[i] + c.vx * this._h, py = this._fromY[i] + c.vy * this._h;
          const isPutBack = this._isPinned[i] || (px === this._nextX[i] && py === this._nextY[i]);
          if (c.hasCrossed && !isPutBack) {
            this._nextX[i] = px; this._nextY[i] = py; turns = turn + 2;
          }
        }
      }
      turn += 1;
    }
    this._contactCount = 0; this.wasHeldBack = true;
  }

  /** Tears the link that is furthest over its limit, and returns whether there was one. */
  _tear() {
    const tuning = this.tuning, strength = this.tuning.tearForce * 100 * this._cm, links = this.count + 1;
    let worst = 1;
    if (this._sparedSeconds > 0 || tuning.tearDistance + strength === 0) return false;
    for (let i = 0; i < this.count - 1; i++) {
      const size = this._restLength[i] + this._nextStretch[i] / this._nextScale;
      const byLength = tuning.tearDistance > 0 ? size / tuning.tearDistance : 0;
      const strain = Math.max(byLength, strength > 0 ? this._nextTension[i] / strength : 0);
      if (this.intact[i] && strain > worst) {
        worst = strain; this.tornLink = i; this.hasTorn = true;
      }
    }
    if (this.hasTorn) {
      // The other links are spared until a wave could have told them that the load has gone.
      const slowing = (0.25 * links * links * tuning.airFriction + tuning.springDamping) / tuning.stiffness;
      this._sparedSeconds = 1.5 * links * Math.sqrt(tuning.nodeMass / tuning.stiffness) + slowing;
      this.cut(this.tornLink);
    }
    return this.hasTorn;
  }

  /** Makes the substep that was tried the rope's state. @type {(converged: boolean) => void} */
  _commit(converged) {
    if (!converged) this._holdBack();
    for (let i = 0; i < this.count; i++) {
      this._beforeX[i] = this.x[i]; this._beforeY[i] = this.y[i];
      this._beforeVx[i] = this.vx[i]; this._beforeVy[i] = this.vy[i]; this._stretchBefore[i] = this._stretch[i];
      this._stretch[i] = this._nextStretch[i]; this.tension[i] = this._nextTension[i];
    }
    let fastest = 0;
    for (let i = 0; i < this.count; i++) {
      const px = this._nextX[i], py = this._nextY[i], isFree = converged && !this._isPinned[i];
      const ux = isFree ? (px - this._baseX[i]) * this._rate : (px - this.x[i]) / this._h;
      const uy = isFree ? (py - this._baseY[i]) * this._rate : (py - this.y[i]) / this._h;
      this.x[i] = px; this.y[i] = py; this.vx[i] = ux; this.vy[i] = uy; fastest = Math.max(fastest, ux * ux + uy * uy);
    }
    this.reelScale = this._nextScale; this._smoothSeconds = converged ? this._h : 0;
    this._finishContacts();
    // In cm/s. A rope that touches something never quite stops.
    const calm = this._contactCount > 0 ? 0.02 : 0.001;
    this._calmSeconds = Math.sqrt(fastest) < calm * this._cm ? this._calmSeconds + this._h : 0;
  }

  /** Sets up a substep of BDF2, in which a node's new velocity is (next - base) / tau. Apart from links and contacts,
   * the force on the node is `push`, less `inertia` times its way from `base`. */
  _predict() {
    const tuning = this.tuning, time = this._startTime + this._duration * this._shareTo, low = this._slackBelow;
    const ratio = this._h <= 2 * this._smoothSeconds ? this._h / this._smoothSeconds : 0;
    const past = ratio * ratio / (1 + 2 * ratio), steady = tuning.wind, gust = tuning.gust;
    this._rate = (1 + 2 * ratio) / (this._h * (1 + ratio)); this._contactCount = 0;
    const gravity = tuning.gravity * tuning.gravityScale, lift = tuning.gravity * (tuning.gravityScale - 1);
    // Damping acts as a stiffer spring, whose rest length is shifted by `neutral`.
    this._linkStiffness = tuning.stiffness + tuning.springDamping * this._rate;
    const damped = 1 - tuning.stiffness / this._linkStiffness, remaining = (1 - this._shareTo) / (1 - this._shareFrom);
    for (let i = 0; i < this.count; i++) {
      const px = this.x[i], py = this.y[i], ux = this.vx[i], uy = this.vy[i], m = this.mass[i];
      const wind = gust > 0 ? tuning.windAt(px, py, time) : steady;
      const fx = this.forceX[i] + this.drag[i] * wind, fy = this.forceY[i] - this._weightMass[i] * lift;
      this._pushX[i] = fx + m * (ux + (ux - this._beforeVx[i]) * past) * this._rate;
      this._pushY[i] = fy + m * ((uy + (uy - this._beforeVy[i]) * past) * this._rate + gravity);
      this._inertia[i] = (m * this._rate + this.drag[i]) * this._rate;
      this._baseX[i] = px + (px - this._beforeX[i]) * past; this._baseY[i] = py + (py - this._beforeY[i]) * past;
      this._nextX[i] = px + ux * this._h; this._nextY[i] = py + uy * this._h;
      if (this._isPinned[i]) {
        const gx = this._goalX[i], gy = this._goalY[i];
        this._nextX[i] = gx - (gx - px) * remaining; this._nextY[i] = gy - (gy - py) * remaining;
      }
      const now = this._stretch[i], old = this._stretchBefore[i];
      const trend = damped > 0 ? Math.max(now, low) * (1 + past) - Math.max(old, low) * past : 0;
      this._neutral[i] = Math.max(trend, low) * damped; this._nextTension[i] = this.tension[i];
      this._isTaut[i] = this.intact[i] && (low < 0 || now >= -0.02 * this._restLength[i]);
    }
  }

  /** Draws a pulled node its share of the way to its goal, by a spring of limited force. @type {(i: number) => void} */
  _drawNode(i) {
    const tuning = this.tuning, share = (this._shareTo - this._shareFrom) / (1 - this._shareFrom);
    let kg = 0;
    for (let j = 0; j < this.count; j++) kg += this.mass[j];
    const limit = kg * this._cm * (this._contactCount > 0 ? GENTLE_HAND : FREE_HAND);
    const byLength = tuning.stiffness * (tuning.tearDistance - tuning.springEquilibrium);
    const toTear = tuning.tearForce > 0 ? tuning.tearForce * 100 * this._cm : byLength;
    const dx = (this._goalX[i] - this.x[i]) * share, dy = (this._goalY[i] - this.y[i]) * share;
    const k = Math.max(limit, 3 * toTear) / Math.max(Math.sqrt(dx * dx + dy * dy), this._cm);
    this._pushX[i] += k * (this.x[i] + dx - this._baseX[i]);
    this._pushY[i] += k * (this.y[i] + dy - this._baseY[i]);
    this._inertia[i] += k;
  }

  /** Writes each node's row. A link's sideways stiffness, tension over length, keeps a loaded rope from buzzing. */
  _assembleLinks(/** @type {boolean} */ isLate) {
    const tuning = this.tuning, k = this._linkStiffness, hz = this.tuning.shapeHz;
    const clamped = this.isClamped && this._isPinned[0] ? 2 * this._kinkStiffness[0] : 0;
    let kxx = 0, kxy = 0, kyy = 0, fx = 0, fy = 0;
    for (let i = 0; i < this.count; i++) {
      const px = this._nextX[i], py = this._nextY[i], m = this._inertia[i];
      const sxx = m + kxx, sxy = kxy, syy = m + kyy, sx = this._pushX[i] - fx, sy = this._pushY[i] - fy;
      if (this._isTaut[i]) {
        const ex = this._nextX[i + 1] - px, ey = this._nextY[i + 1] - py;
        const size = Math.max(Math.sqrt(ex * ex + ey * ey), TINY), rest = this._restLength[i] * this._nextScale;
        const nx = ex / size, ny = size > TINY ? ey / size : 1;
        // Late in Newton's method a link that pushes is stiff sideways too, so that it cannot buckle far.
        const pulling = isLate ? Math.abs(this._nextTension[i]) : this._nextTension[i];
        const sideways = rest > 0 ? clamp(pulling / size, 0, k) : tuning.stiffness;
        const along = k - sideways, force = k * (size - rest - this._neutral[i]);
        kxx = sideways + along * nx * nx; kxy = along * nx * ny; kyy = sideways + along * ny * ny;
        fx = force * nx; fy = force * ny; this._length[i] = size; this._dirX[i] = nx; this._dirY[i] = ny;
      } else {
        kxx = kxy = kyy = fx = fy = 0;
      }
      if ((hz > 0 || i === 0) && this.intact[i]) {
        // A damped spring draws the link to its rest vector in the root's frame. A clamp stiffens the first.
        const ax = this._restX[i] * this._rootFlip * this._nextScale, ay = this._restY[i] * this._nextScale;
        const gx = ax * this._rootCos - ay * this._rootSin, gy = ax * this._rootSin + ay * this._rootCos;
        const ex = this._nextX[i + 1] - px, ey = this._nextY[i + 1] - py, omega = this._shapeRate[i];
        const ux = (ex - (this._baseX[i + 1] - this._baseX[i])) * this._rate + this._rootSpin * gy;
        const uy = (ey - (this._baseY[i + 1] - this._baseY[i])) * this._rate - this._rootSpin * gx;
        const spring = this._swayMass * omega * omega + (i === 0 ? clamped : 0);
        const damper = 2 * tuning.shapeDamping * this._swayMass * omega;
        fx += spring * (ex - gx) + damper * ux; fy += spring * (ey - gy) + damper * uy;
        kxx += spring + damper * this._rate; kyy += spring + damper * this._rate;
      }
      this._dxx[i] = sxx + kxx; this._dxy[i] = sxy + kxy; this._dyy[i] = syy + kyy;
      this._uxx[i] = -kxx; this._uxy[i] = -kxy; this._uyx[i] = -kxy; this._uyy[i] = -kyy;
      this._rx[i] = sx + fx - m * (px - this._baseX[i]); this._ry[i] = sy + fy - m * (py - this._baseY[i]);
    }
  }

  /** A joint is a spring on its second link less rho times its first, where links are complex numbers and rho is their
   * ratio at rest. That is linear in the positions. */
  _assembleBending() {
    for (let i = 1; i < this.count - 1; i++) {
      const g = i - 1, j = i + 1;
      const k = this.intact[g] && this.intact[i] ? this._kinkStiffness[i] : 0;
      const ax = this._restX[g], ay = this._restY[g], bx = this._restX[i], by = this._restY[i];
      const square = Math.max(ax * ax + ay * ay, TINY);
      const re = square > TINY ? (ax * bx + ay * by) / square : 1, im = (ax * by - ay * bx) / square * this._rootFlip;
      const ex = this._nextX[i] - this._nextX[g], ey = this._nextY[i] - this._nextY[g];
      const fx = k * (re * ex - im * ey - (this._nextX[j] - this._nextX[i]));
      const fy = k * (re * ey + im * ex - (this._nextY[j] - this._nextY[i]));
      const tx = re * fx + im * fy, ty = re * fy - im * fx, turned = k * (re * re + im * im);
      const before = turned + k * re, after = k + k * re;
      this._rx[g] += tx; this._ry[g] += ty;
      this._rx[i] -= tx + fx; this._ry[i] -= ty + fy;
      this._rx[j] += fx; this._ry[j] += fy;
      this._dxx[g] += turned; this._dyy[g] += turned;
      this._dxx[i] += before + after; this._dyy[i] += before + after;
      this._dxx[j] += k; this._dyy[j] += k;
      this._uxx[g] -= before; this._uyy[g] -= before;
      this._uxx[i] -= after; this._uyy[i] -= after;
      this._uxy[g] -= k * im; this._uyx[g] += k * im;
      this._uxy[i] -= k * im; this._uyx[i] += k * im;
      this._farRe[g] = k * re; this._farIm[g] = -k * im;
    }
  }

  /** Takes each link's tension from the solve, and returns whether every link's length agrees with it. */
  _checkLinks(/** @type {boolean} */ maySlacken) {
    let agrees = true;
    for (let i = 0; i < this.count - 1; i++) {
      const ex = this._nextX[i + 1] - this._nextX[i], ey = this._nextY[i + 1] - this._nextY[i];
      const size = Math.sqrt(ex * ex + ey * ey), rest = this._restLength[i] * this._nextScale;
      const tolerance = LENGTH_TOLERANCE * Math.max(size, this._cm);
      if (this._isTaut[i]) {
        const dx = this._rx[i + 1] - this._rx[i], dy = this._ry[i + 1] - this._ry[i];
        const solved = this._length[i] + this._dirX[i] * dx + this._dirY[i] * dy;
        const whole = this._linkStiffness * (solved - rest - this._neutral[i]);
        const force = this._nextTension[i] + (whole - this._nextTension[i]) * this._taken;
        this._nextStretch[i] = solved - rest; this._nextTension[i] = Math.max(force, this._slackBelow);
        if (force < this._slackBelow && maySlacken) this._isTaut[i] = false;
        agrees = agrees && this._isTaut[i] && Math.abs(size - solved) <= tolerance;
      } else {
        this._nextStretch[i] = this.intact[i] ? size - rest : 0; this._nextTension[i] = 0;
        const allowed = this._neutral[i] + tolerance * Math.sqrt(Math.min(this._inertia[i] / this._linkStiffness, 1));
        this._isTaut[i] = this.intact[i] && size - rest > allowed;
        agrees = agrees && !this._isTaut[i];
      }
    }
    return agrees;
  }

  /** Solves for every node's correction at once, by block elimination down the rope and substitution back up it. */
  _solveBand() {
    const bends = this.tuning.bendStiffness > 0;
    let sum = 0;
    for (let i = 0; i < this.count; i++) {
      // The diagonal block gives way to its inverse, which is 0 for a pinned node.
      const a = this._dxx[i], b = this._dxy[i], d = this._dyy[i], fx = this._rx[i], fy = this._ry[i];
      const inverse = this._isPinned[i] ? 0 : 1 / Math.max(a * d - b * b, 1e-16 * a * d);
      const ixx = d * inverse, ixy = -b * inverse, iyy = a * inverse;
      const pxx = this._uxx[i], pxy = this._uxy[i], pyx = this._uyx[i], pyy = this._uyy[i];
      const gxx = ixx * pxx + ixy * pyx, gxy = ixx * pxy + ixy * pyy;
      const gyx = ixy * pxx + iyy * pyx, gyy = ixy * pxy + iyy * pyy;
      const zx = ixx * fx + ixy * fy, zy = ixy * fx + iyy * fy;
      const j = i + 1, k = i + 2;
      this._dxx[i] = ixx; this._dxy[i] = ixy; this._dyy[i] = iyy; sum += fx * zx + fy * zy;
      this._dxx[j] -= pxx * gxx + pyx * gyx; this._dyy[j] -= pxy * gxy + pyy * gyy;
      this._dxy[j] -= pxx * gxy + pyx * gyy;
      this._rx[j] -= pxx * zx + pyx * zy; this._ry[j] -= pxy * zx + pyy * zy;
      if (bends) {
        const re = this._farRe[i], im = this._farIm[i];
        const hxx = ixx * re + ixy * im, hxy = ixy * re - ixx * im;
        const hyx = ixy * re + iyy * im, hyy = iyy * re - ixy * im;
        this._uxx[j] -= pxx * hxx + pyx * hyx; this._uxy[j] -= pxx * hxy + pyx * hyy;
        this._uyx[j] -= pxy * hxx + pyy * hyx; this._uyy[j] -= pxy * hxy + pyy * hyy;
        this._dxx[k] -= re * hxx + im * hyx; this._dyy[k] -= re * hyy - im * hxy;
        this._dxy[k] -= re * hxy + im * hyy;
        this._rx[k] -= re * zx + im * zy; this._ry[k] -= re * zy - im * zx;
      }
    }
    let dx = 0, dy = 0;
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
    this._work = sum; this._taken = 1; this.solves += 1;
  }

  /** Lists the pairs that may touch if no node moves further than `leeway`. A moving obstacle ends a rope's calm. */
  _findContacts(/** @type {Obstacle[]} */ obstacles) {
    let left = this.x[0], right = this.x[0], top = this.y[0], bottom = this.y[0], margin = 0, square = 0;
    const start = this._shareFrom, up = this.tuning.gravity < 0 ? NUDGE : -NUDGE;
    for (let i = 0; i < this.count; i++) {
      // The first substep sweeps from where the rope was before its root carried it.
      const px = start > 0 ? this.x[i] : this.lastX[i], py = start > 0 ? this.y[i] : this.lastY[i];
      const dx = this._nextX[i] - px, dy = this._nextY[i] - py;
      this._fromX[i] = px + 0.3 * NUDGE; this._fromY[i] = py + up;
      left = Math.min(left, px); right = Math.max(right, px); top = Math.min(top, py); bottom = Math.max(bottom, py);
      margin = Math.max(margin, this.radius[i]); square = Math.max(square, dx * dx + dy * dy);
    }
    this._leeway = this.isAsleep ? 0 : Math.max(this._leeway, 1.25 * Math.sqrt(square) + 3 * this._cm);
    margin += Math.max(this._leeway, this._cm);
    for (const obstacle of obstacles) {
      const isLevel = obstacle.top < bottom + margin && obstacle.bottom > top - margin;
      const isNear = isLevel && obstacle.left < right + margin && obstacle.right > left - margin;
      if (isNear && !this.isAsleep && (this.tuning.nodesCollide || obstacle.isWall)) this._meet(obstacle);
      else if (isNear && this.tuning.nodesCollide && obstacle.travel > 0) this._calmSeconds = 0;
    }
  }

  /** Lists one obstacle's contacts with each node and the link before it. None from `clear` on is buried so far. */
  _meet(/** @type {Obstacle} */ obstacle) {
    const xs = obstacle.x, ys = obstacle.y, margin = this._leeway + obstacle.radius + obstacle.travel;
    const span = this.tuning.linksCollide && !obstacle.isWall ? 1 : 0;
    let clear = 0;
    for (let i = 0; i < this.count; i++) {
      const g = i > clear && this.intact[i - 1] ? i - span : i;
      const px = this._fromX[g], py = this._fromY[g], qx = this._fromX[i], qy = this._fromY[i];
      const r = this.radius[i] + margin;
      const x0 = Math.min(px, qx) - r, x1 = Math.max(px, qx) + r, y0 = Math.min(py, qy) - r, y1 = Math.max(py, qy) + r;
      const isNear = y0 < obstacle.bottom && y1 > obstacle.top && x0 < obstacle.right && x1 > obstacle.left;
      clear = isNear && this._expel(i, obstacle) ? i + 1 : clear;
      if (isNear && i >= clear && !obstacle.isSoft) {
        for (let b = 0; b < xs.length; b++) {
          const a = b > 0 ? b - 1 : obstacle.beforeFirst;
          const isBeside = (xs[a] < x1 || xs[b] < x1) && (xs[a] > x0 || xs[b] > x0);
          const isLevel = (ys[a] < y1 || ys[b] < y1) && (ys[a] > y0 || ys[b] > y0);
          if (isBeside && isLevel && (a !== b || xs.length === 1)) this._addContact(i, i, obstacle, a, b);
          if (g < i && xs[b] > x0 && xs[b] < x1 && ys[b] > y0 && ys[b] < y1) this._addContact(g, i, obstacle, a, b);
        }
      }
    }
  }

  /** @type {(first: number, second: number, obstacle: Obstacle, a: number, b: number) => void} */
  _addContact(first, second, obstacle, a, b) {
    const c = this._contacts[this._contactCount];
    c.first = first; c.second = second;
    c.place(obstacle, a, b, this._shareFrom);
    c.locate(this._fromX, this._fromY);
    const isBetweenBalls = first !== second && Math.min(this._weightRadius[first], this._weightRadius[second]) > 0;
    const thinner = isBetweenBalls ? this.tuning.radius : Math.min(this.radius[first], this.radius[second]);
    const own = Math.max(thinner, SKIN * this._cm), px = c.xs[0], py = c.ys[0], qx = c.xs[1], qy = c.ys[1];
    const apart = c.distance, reach = own + obstacle.radius, x0 = c.x, y0 = c.y, ex = c.ex, ey = c.ey;
    // A corner neither levers a link off its own pin, nor holds in one that was laid across the edge.
    const u = px * ey - py * ex, v = qx * ey - qy * ex, w = px * qy - py * qx;
    const isAcross = first !== second && u * v < 0 && w * (w - u + v) < 0;
    const atFirst = this._isPinned[first] && (this._isPinned[second] || px * px + py * py < reach * reach);
    const atSecond = this._isPinned[second] && qx * qx + qy * qy < reach * reach;
    if (isAcross || atFirst || atSecond || apart > reach + this._leeway + obstacle.travel) return;
    c.xs[2] = qx; c.ys[2] = qy; c.startX = c.nx * apart; c.startY = c.ny * apart;
    c.xs[3] = px; c.ys[3] = py; c.startGap = apart - reach; c.core = Math.min(reach - 0.75 * own, 0.999 * apart);
    c.place(obstacle, a, b, this._shareTo);
    const back = first === second ? 1 - c.share : 0;
    c.vx = (c.x - x0 + (c.ex - ex) * back) / this._h; c.vy = (c.y - y0 + (c.ey - ey) * back) / this._h;
    c.reach = Math.min(reach, apart + MEND_RATE * this._h * Math.max(reach - apart, 3 * SKIN * this._cm));
    c.tolerance = clamp(0.05 * own, 0.025 * this._cm, 0.1 * this._cm);
    // A node is moved out of an overlap and not pushed, which would give it speed and friction.
    const mend = first === second ? Math.max(c.reach - apart, 0) : 0;
    this._baseX[first] += c.nx * mend; this._baseY[first] += c.ny * mend;
    c.measure(this._nextX, this._nextY);
    // A contact that touches takes over the force that its node or link had.
    const slot = first + second, touches = Math.min(c.startGap, c.gap) < 2 * c.tolerance && c.gap < own;
    const fx = this._warmX[slot], fy = this._warmY[slot], grip = this.tuning.surfaceFriction;
    c.normalForce = touches ? Math.max(fx * c.nx + fy * c.ny, 0) : 0;
    c.friction = clamp(fy * c.nx - fx * c.ny, -grip * c.normalForce, grip * c.normalForce);
    this._warmX[slot] -= c.normalForce * c.nx - c.friction * c.ny;
    this._warmY[slot] -= c.normalForce * c.ny + c.friction * c.nx;
    this._contactCount += 1;
    if (this._contactCount === this._contacts.length) this._contacts.push(new Contact());
  }

  /** If a node is inside an obstacle, draws it toward the nearest way out with limited force, and returns true. */
  _expel(/** @type {number} */ i, /** @type {Obstacle} */ obstacle) {
    const px = this._fromX[i], py = this._fromY[i], r = obstacle.isSoft ? this.radius[i] : 0;
    const isLevel = py + r >= obstacle.top && py - r <= obstacle.bottom;
    if (!isLevel || px + r < obstacle.left || px - r > obstacle.right) return false;
    const dx = obstacle.x[0] - obstacle.lastX[0], dy = obstacle.y[0] - obstacle.lastY[0];
    const probe = this._contacts[this._contactCount];
    // A soft one is taken at the moment when its middle is nearest, so that a fast one does not skip the node.
    const ex = px - 0.5 * (obstacle.left + obstacle.right), ey = py - 0.5 * (obstacle.top + obstacle.bottom);
    const swept = Math.sqrt(dx * dx + dy * dy) + TINY, latest = obstacle.isSoft ? this._shareTo : this._shareFrom;
    const when = Math.min(Math.max(0.5 + (ex * dx + ey * dy) / (swept * swept), this._shareFrom), latest);
    let nearest = Infinity, nx = 0, ny = 0, side = 1;
    probe.first = i; probe.second = i;
    for (let b = 0; b < obstacle.x.length; b++) {
      probe.place(obstacle, b > 0 ? b - 1 : obstacle.beforeFirst, b, when);
      probe.locate(this._fromX, this._fromY);
      side = obstacle.isClosed && probe.cuts(0, 1) ? -side : side;
      if (probe.distance < nearest) {
        nearest = probe.distance; nx = probe.nx; ny = probe.ny;
      }
    }
    const depth = obstacle.radius - side * nearest + this.radius[i];
    if (obstacle.isSoft && depth > 0) {
      const m = this.mass[i] * Math.min(2 * depth / (swept * (this._shareTo - this._shareFrom)), 1);
      const k = m * SOFT_RATE * SOFT_RATE, damper = m * SOFT_DRAG;
      this._pushX[i] += k * (px + side * nx * depth - this._baseX[i]) + damper * dx / this._duration;
      this._pushY[i] += k * (py + side * ny * depth - this._baseY[i]) + damper * dy / this._duration;
      this._inertia[i] += k + damper * this._rate;
    } else if (depth > this.radius[i]) {
      const force = side * this.mass[i] * BURIED_DRAG * MEND_RATE * Math.min(depth + 0.5 * this._cm, 10 * this._cm);
      this._pushX[i] += force * nx; this._pushY[i] += force * ny;
      this._inertia[i] += this.mass[i] * BURIED_DRAG * this._rate;
    }
    return depth > this.radius[i];
  }

  /** Contacts are solved by the augmented Lagrangian method: each is a spring that starts from its last force. Its
   * stiffness follows its load, since a far stiffer one would make Newton's method erratic. */
  _assembleContacts(/** @type {boolean} */ isLate) {
    for (let n = 0; n < this._contactCount; n++) {
      const c = this._contacts[n];
      const i = c.first;
      const pulling = Math.max(Math.abs(this._nextTension[i]), i > 0 ? Math.abs(this._nextTension[i - 1]) : 0);
      const lever = Math.max(this._restLength[i] * this._nextScale, c.reach), nx = c.nx, ny = c.ny;
      const sideways = c.blend(this._inertia) + pulling / lever;
      const k = Math.min(Math.max(20 * sideways, c.normalForce / (0.05 * this._cm)), 1e7 * this._inertia[i]);
      c.stiffness = k; c.trialNormal = c.normalForce - k * c.gap;
      c.limit = this.tuning.surfaceFriction * c.normalForce; c.trialFriction = 0;
      if (c.trialNormal > 0 || c.limit > 0) {
        // The rope's velocity over the surface, times tau.
        const dx = c.blend(this._nextX) - c.blend(this._baseX) - c.vx / this._rate;
        const dy = c.blend(this._nextY) - c.blend(this._baseY) - c.vy / this._rate;
        c.trialFriction = c.friction - STICKING * k * (dy * nx - dx * ny);
        const normal = Math.max(c.trialNormal, 0), tangent = c.frictionAt(0);
        // A link that slides to and fro over a corner can keep Newton's method from settling.
        const damper = isLate ? 4 * c.normalForce / lever : 0;
        const kn = normal > 0 ? k : 0, kt = Math.abs(tangent) < c.limit ? STICKING * k : damper;
        const fx = normal * nx - tangent * ny, fy = normal * ny + tangent * nx, both = c.share * (1 - c.share);
        const kxx = kn * nx * nx + kt * ny * ny, kxy = (kn - kt) * nx * ny, kyy = kn * ny * ny + kt * nx * nx;
        for (let j = i; j < c.second + 1; j++) {
          const w = j === i ? 1 - c.share : c.share;
          this._rx[j] += w * fx; this._ry[j] += w * fy; this._dxy[j] += w * w * kxy;
          this._dxx[j] += w * w * kxx; this._dyy[j] += w * w * kyy;
        }
        this._uxx[i] += both * kxx; this._uxy[i] += both * kxy;
        this._uyx[i] += both * kxy; this._uyy[i] += both * kyy;
      }
    }
  }

  /** The solve did not know which contacts would close, open, stick or slip on the way. This finds the share of its
   * correction at which the energy is least, by bisection on the energy's slope, and takes the rest back. */
  _searchLine() {
    for (let n = 0; n < this._contactCount; n++) {
      const c = this._contacts[n];
      const dx = c.blend(this._rx), dy = c.blend(this._ry);
      c.rise = dx * c.nx + dy * c.ny; c.slip = dy * c.nx - dx * c.ny;
    }
    let low = 0, share = 0.9;
    for (let turn = 0; turn < 8; turn++) {
      let slope = (share - 1) * this._work;
      for (let n = 0; n < this._contactCount; n++) {
        const c = this._contacts[n];
        const pressing = c.trialNormal - c.stiffness * c.rise * share;
        slope += (c.trialNormal > 0 ? Math.min(pressing, 0) : -Math.max(pressing, 0)) * c.rise;
        if (c.limit > 0) {
          const kt = Math.abs(c.trialFriction) < c.limit ? STICKING * c.stiffness : 0;
          slope += (c.frictionAt(0) - kt * c.slip * share - c.frictionAt(share)) * c.slip;
        }
      }
      if (slope > 0) this._taken = share;
      else if (this._taken === 1) return;
      else low = share;
      share = 0.5 * (low + this._taken);
    }
    for (let i = 0; i < this.count; i++) {
      this._nextX[i] -= this._rx[i] * (1 - this._taken);
      this._nextY[i] -= this._ry[i] * (1 - this._taken);
    }
  }

  /** Takes each contact's forces from a whole correction, measures it again, and returns whether all have settled. */
  _checkContacts(/** @type {boolean} */ isLate) {
    let agrees = this._taken === 1;
    for (let n = 0; n < this._contactCount; n++) {
      const c = this._contacts[n];
      if (this._taken === 1) {
        const oldFriction = c.friction, oldLimit = c.limit, normal = Math.max(c.trialNormal - c.stiffness * c.rise, 0);
        c.normalForce = normal; c.limit = this.tuning.surfaceFriction * normal;
        c.friction = c.frictionAt(1);
        const change = oldLimit > 0 ? Math.abs(c.friction - oldFriction) : c.limit;
        agrees = agrees && (change <= 0.1 * c.limit + 10 * this._cm * this.mass[c.first] || isLate);
      }
      c.measure(this._nextX, this._nextY);
      agrees = agrees && !c.hasCrossed && (c.normalForce > 0 ? Math.abs(c.gap) : -c.gap) <= c.tolerance;
    }
    return agrees;
  }

  /** Keeps each force for the next substep, and sets the speed with which the rope leaves an impact or an overlap. */
  _finishContacts() {
    const gravity = this.tuning.gravity * this.tuning.gravityScale, bounce = this.tuning.bouncePercent / 100;
    for (let n = 0; n < this._contactCount; n++) {
      const c = this._contacts[n];
      const slot = c.first + c.second;
      const nx = c.nx, ny = c.ny, surface = c.nx * c.vx + c.ny * c.vy, fall = gravity * this._h;
      this._warmX[slot] += c.normalForce * nx - c.friction * ny;
      this._warmY[slot] += c.normalForce * ny + c.friction * nx;
      const closing = surface - nx * c.blend(this._beforeVx) - ny * c.blend(this._beforeVy);
      const isImpact = c.normalForce > 0 && closing > 20 * this._cm;
      if (isImpact || c.startGap < -2 * c.tolerance) {
        const impact = Math.sqrt(Math.max(closing * closing - 2 * gravity * ny * c.startGap, 0));
        const leaving = isImpact && closing > 2 * Math.abs(fall) ? impact * bounce : 0;
        const change = surface + leaving - nx * c.blend(this.vx) - ny * c.blend(this.vy);
        const a = (1 - c.share) / this.mass[c.first], b = c.share / this.mass[c.second];
        for (let i = c.first; i < c.second + 1; i++) {
          if (!this._isPinned[i]) {
            const gain = change * (i === c.first ? a : b) / (a * (1 - c.share) + b * c.share);
            const ux = this.vx[i] + gain * nx, uy = this.vy[i] + gain * ny;
            // The node's past becomes that of a free flight, so that the impact is not extrapolated.
            this.vx[i] = ux; this.vy[i] = uy; this._beforeVx[i] = ux; this._beforeVy[i] = uy - fall;
            this._beforeX[i] = this.x[i] - ux * this._h; this._beforeY[i] = this.y[i] - (uy - 0.5 * fall) * this._h;
          }
        }
      }
    }
  }
}

/** Ropes and the obstacles that they meet. Add to either list, or take from it, between steps. */
export class World {
  constructor(/** @type {number} */ stepsASecond) {
    this.ropes = /** @type {Rope[]} */ ([]);
    this.obstacles = /** @type {Obstacle[]} */ ([]);
    this.stepHz = stepsASecond; this.steps = 0;
    this.blend = 0; // For smooth drawing, go this share of the way from `lastX` to `x`.
  }

  /** Takes the steps that fit in a frame, or in its first quarter of a second. @type {(seconds: number) => void} */
  advance(seconds) {
    this.blend += clamp(seconds, 0, 0.25) * this.stepHz;
    while (this.blend > 0.999999) {
      this.step();
      this.blend = Math.max(this.blend - 1, 0);
    }
  }

  step() {
    for (const rope of this.ropes) rope.step(1 / this.stepHz, this.steps / this.stepHz, this.obstacles);
    for (const obstacle of this.obstacles) if (obstacle.travel > 0) obstacle.stop();
    this.steps += 1;
  }
}
