// A world: making things in it, stepping it, tuning it and keeping it.

import { BREAKAGE, CLOCK, ENDPOINT, HINGE, PLACE, POSE, STATUS, TEAR, VEC2 } from "./declarations.js";
import { Things, list, listStructs } from "./lists.js";
import { LiveLink } from "./live.js";
import { Handle, RopelabError, whole } from "./native.js";
import { Anchor, Obstacle, Weight } from "./parts.js";
import { Attachment, Body, Player } from "./rigs.js";
import { Rope } from "./rope.js";
import { Zone, putFluid } from "./zones.js";
/** @import { Breakage, Clock, Endpoint, Fluid, Hinge, Place, Pose, Tear, Vec2 } from "./declarations.js" */
/** @import { Native } from "./native.js" */
/** @import { RigContext } from "./rigs.js" */
/** @import { ZoneContext } from "./zones.js" */

/** Everything about a world at one moment. */
export class Snapshot {
  /** @param {Native} native @param {Handle} handle */
  constructor(native, handle) {
    /** For the wrapper's own use. @readonly */
    this.inner = { native, handle };
  }

  /** Frees it now, and not when it is collected. */
  free() {
    this.inner.handle.free();
  }
}

/** Ropes and what they meet, stepped at a fixed rate. What a preset lists is numbered by its place, from 0. */
export class World {
  #n;
  #id;
  #context;
  #listers;
  /** @type {LiveLink | undefined} */
  #link;
  /** @type {Tear[]} */
  #tears = [];
  /** @type {Breakage[]} */
  #breaks = [];

  /** @param {Native} n @param {Handle} handle */
  constructor(n, handle) {
    /** @type {RigContext & ZoneContext} */
    const context = {
      n,
      handle,
      ropes: new Things((id) => new Rope(context, id)),
      anchors: new Things((id) => new Anchor(context, id)),
      weights: new Things((id) => new Weight(context, id)),
      obstacles: new Things((id) => new Obstacle(context, id)),
      bodies: new Things((id) => new Body(context, id)),
      attachments: new Things((id) => new Attachment(context, id)),
      zones: new Things((id) => new Zone(context, id)),
    };
    this.#n = n;
    this.#id = handle.value;
    this.#context = context;
    this.#listers = {
      ropes: n.c.ropelab_ropes.bind(undefined, handle.value),
      anchors: n.c.ropelab_anchors.bind(undefined, handle.value),
      weights: n.c.ropelab_weights.bind(undefined, handle.value),
      obstacles: n.c.ropelab_obstacles.bind(undefined, handle.value),
      zones: n.c.ropelab_zones.bind(undefined, handle.value),
      bodies: n.c.ropelab_bodies.bind(undefined, handle.value),
      attachments: n.c.ropelab_attachments.bind(undefined, handle.value),
      tears: n.c.ropelab_tears.bind(undefined, handle.value),
      breaks: n.c.ropelab_breaks.bind(undefined, handle.value),
      save: n.c.ropelab_save.bind(undefined, handle.value),
    };
    /** @readonly */
    this.player = new Player(context);
  }

  /** Frees it now, and not when it is collected. Calls on it and on its things then throw. */
  free() {
    this.#context.handle.free();
  }

  /** Takes one fixed step. */
  step() {
    this.#n.check(this.#n.c.ropelab_step(this.#id));
  }

  /** Takes as many steps as fit into a frame's time, and keeps the remainder. @param {number} seconds */
  advance(seconds) {
    this.#n.check(this.#n.c.ropelab_advance(this.#id, seconds));
  }

  /**
   * For a game that calls {@link step} itself: draws things a share of the way from the state before the latest
   * step (0) to the latest state (1).
   * @param {number} blend
   */
  setBlend(blend) {
    this.#n.check(this.#n.c.ropelab_set_blend(this.#id, blend));
  }

  /** @param {Clock} [out] */
  clock(out) {
    const n = this.#n;
    return n.get(CLOCK, n.c.ropelab_clock(this.#id, n.out), out);
  }

  /** A digest of every position, velocity and tear: the 16 hex digits that `ropelab run` prints. */
  hash() {
    const n = this.#n;
    n.check(n.c.ropelab_hash(this.#id, n.out));
    return n.view.getBigUint64(n.out, true).toString(16).padStart(16, "0");
  }

  /**
   * The links that parted in the latest step or advance. The next call refills the array and its objects.
   * @returns {readonly Tear[]}
   */
  tears() {
    return listStructs(this.#n, this.#listers.tears, TEAR, this.#tears);
  }

  /**
   * As {@link tears}, for the attachments that broke or came off.
   * @returns {readonly Breakage[]}
   */
  breaks() {
    return listStructs(this.#n, this.#listers.breaks, BREAKAGE, this.#breaks);
  }

  /** Takes another preset's tuning without stopping the motion. @param {string} preset */
  retune(preset) {
    const n = this.#n;
    n.check(n.c.ropelab_retune(this.#id, n.text(preset)));
  }

  /**
   * Sets one physics key, such as "gravity".
   * @param {string} key
   * @param {number | string | boolean | null} value null turns a limit off.
   */
  set(key, value) {
    const n = this.#n;
    n.check(n.c.ropelab_set(this.#id, n.text(key), n.setting(value)));
  }

  /** Gives gravity a part along x. @param {number} acceleration */
  setSideGravity(acceleration) {
    this.#n.check(this.#n.c.ropelab_set_side_gravity(this.#id, acceleration));
  }

  /**
   * Puts the pointer at a point, takes hold of the nearest weight, body or rope within reach, and says whether there
   * was one. The pointer pulls with a limited force, which an anchor does not.
   * @param {Vec2} at
   * @param {number} reach
   */
  grab(at, reach) {
    const n = this.#n;
    n.check(n.c.ropelab_grab(this.#id, n.vec(at), reach, n.out));
    return n.view.getUint8(n.out) !== 0;
  }

  /** Says where the pointer is at the end of the next step or advance. @param {Vec2} to */
  movePointer(to) {
    this.#n.check(this.#n.c.ropelab_move_pointer(this.#id, this.#n.vec(to)));
  }

  /** Lets go of what the pointer holds, which keeps the velocity that it has. */
  letGo() {
    this.#n.check(this.#n.c.ropelab_let_go(this.#id));
  }

  /** Replaces the walls. @param {{left?: number, right?: number, floor?: number, ceiling?: number}} walls */
  setWalls({ left = Infinity, right = Infinity, floor = Infinity, ceiling = Infinity }) {
    this.#n.check(this.#n.c.ropelab_set_walls(this.#id, left, right, floor, ceiling));
  }

  /** Starts the live link to a preset's URL or, in Node, its path. See {@link poll}. @param {string | URL} address */
  watch(address) {
    this.#link = new LiveLink(address);
  }

  /**
   * Retunes the world if the watched preset has changed, and says whether it did. Call it every frame.
   * @param {(problem: string) => void} [report] Hears once of a broken or missing file. The old values stay in force.
   */
  poll(report = console.warn) {
    const news = this.#link?.poll();
    if (news === undefined) return false;
    try {
      if (typeof news !== "string") throw news;
      this.retune(news);
      return true;
    } catch (error) {
      if (error instanceof RopelabError && error.status === "stale") throw error;
      report(`${this.#link?.address}: ${/** @type {Error} */ (error).message}`);
      return false;
    }
  }

  /** Keeps its whole state, to go back to. */
  snapshot() {
    const n = this.#n;
    return new Snapshot(n, new Handle(n.number(n.c.ropelab_snapshot_new(this.#id, n.out)), n.c.ropelab_snapshot_free));
  }

  /** @param {Snapshot} snapshot */
  restore({ inner }) {
    if (inner.native !== this.#n) throw new RopelabError("stale", "the snapshot is from another call of `load`");
    this.#n.check(this.#n.c.ropelab_restore(this.#id, inner.handle.value));
  }

  /** Its whole state as bytes, for a saved game or a network. `loadWorld` reads them. @returns {Uint8Array} */
  save() {
    const n = this.#n;
    const count = list(n, this.#listers.save, 1);
    return new Uint8Array(n.view.buffer, n.room(0), count).slice();
  }

  /** @param {number} id */
  rope(id) {
    return this.#context.ropes.get(id);
  }

  /** @param {number} id */
  anchor(id) {
    return this.#context.anchors.get(id);
  }

  /** @param {number} id */
  weight(id) {
    return this.#context.weights.get(id);
  }

  /** @param {number} id */
  obstacle(id) {
    return this.#context.obstacles.get(id);
  }

  /** @param {number} id */
  body(id) {
    return this.#context.bodies.get(id);
  }

  /** @param {number} id */
  attachment(id) {
    return this.#context.attachments.get(id);
  }

  /** @param {number} id */
  zone(id) {
    return this.#context.zones.get(id);
  }

  /** Every rope, oldest first. */
  ropes() {
    return this.#context.ropes.all(this.#n, this.#listers.ropes);
  }

  anchors() {
    return this.#context.anchors.all(this.#n, this.#listers.anchors);
  }

  weights() {
    return this.#context.weights.all(this.#n, this.#listers.weights);
  }

  obstacles() {
    return this.#context.obstacles.all(this.#n, this.#listers.obstacles);
  }

  zones() {
    return this.#context.zones.all(this.#n, this.#listers.zones);
  }

  /** Every body, oldest first. */
  bodies() {
    return this.#context.bodies.all(this.#n, this.#listers.bodies);
  }

  /** Every attachment, oldest first. One that has broken stays until it is removed. */
  attachments() {
    return this.#context.attachments.all(this.#n, this.#listers.attachments);
  }

  /**
   * Adds a rope between two points, held by nothing yet. Without a length or a slack it is just taut.
   * @param {Vec2} from
   * @param {Vec2} to
   * @param {{length?: number, slack?: number, material?: string}} [options] The material is another preset's text.
   */
  addRope(from, to, { length, slack = 0, material } = {}) {
    const n = this.#n;
    const add = length === undefined ? n.c.ropelab_rope_add_slack : n.c.ropelab_rope_add;
    const text = material === undefined ? 0 : n.text(material);
    return this.rope(n.number(add(this.#id, n.vec(from), n.vec(to), length ?? slack, text, n.out)));
  }

  /**
   * Adds a rope of a preset's text, with its tuning, rest shape, weights and root. Its node 0 goes to `at`.
   * It is flipped in x if it is mirrored, and then turned.
   * @param {string} preset
   * @param {Vec2} at
   * @param {{degrees?: number, mirrored?: boolean, index?: number}} [options] The index says which rope.
   */
  addPresetRope(preset, at, { degrees = 0, mirrored = false, index = 0 } = {}) {
    const n = this.#n;
    const root = n.put(POSE, { at, angle: degrees });
    const status = n.c.ropelab_rope_add_preset(this.#id, n.text(preset), whole(index), root, mirrored ? 1 : 0, n.out);
    return this.rope(n.number(status));
  }

  /** Brings everything to rest at once. No time passes. */
  settle() {
    this.#n.check(this.#n.c.ropelab_settle(this.#id));
  }

  /** The wind with its gusts at a point, now. @param {Vec2} point @param {Vec2} [out] */
  windAt(point, out) {
    const n = this.#n;
    return n.get(VEC2, n.c.ropelab_wind_at(this.#id, n.vec(point), n.out), out);
  }

  /** Adds water or moving air. @param {Pose} centre @param {Vec2} size @param {Partial<Fluid>} fluid */
  addRectZone(centre, size, fluid) {
    const n = this.#n;
    const status = n.c.ropelab_zone_add_rect(this.#id, n.put(POSE, centre), n.vec(size), putFluid(n, fluid), n.out);
    return this.zone(n.number(status));
  }

  /** @param {Pose} centre @param {number} radius @param {Partial<Fluid>} fluid */
  addCircleZone(centre, radius, fluid) {
    const n = this.#n;
    const status = n.c.ropelab_zone_add_circle(this.#id, n.put(POSE, centre), radius, putFluid(n, fluid), n.out);
    return this.zone(n.number(status));
  }

  /** @param {Pose} pose @param {readonly Vec2[]} corners About the pose. @param {Partial<Fluid>} fluid */
  addPolygonZone(pose, corners, fluid) {
    const n = this.#n;
    const [at, points, filling] = [n.put(POSE, pose), n.points(corners), putFluid(n, fluid)];
    return this.zone(n.number(n.c.ropelab_zone_add_polygon(this.#id, at, points, corners.length, filling, n.out)));
  }

  /** Adds a weight that falls and rests on ropes. @param {Vec2} at @param {number} mass @param {number} radius */
  addLooseWeight(at, mass, radius) {
    const n = this.#n;
    return this.weight(n.number(n.c.ropelab_weight_add_loose(this.#id, mass, radius, n.vec(at), n.out)));
  }

  /** Adds a round obstacle. @param {Vec2} at @param {number} radius */
  addCircle(at, radius) {
    const n = this.#n;
    return this.obstacle(n.number(n.c.ropelab_obstacle_add_circle(this.#id, n.vec(at), radius, n.out)));
  }

  /** Adds a rectangular obstacle. @param {Vec2} centre @param {Vec2} size */
  addRect(centre, size, degrees = 0) {
    const n = this.#n;
    return this.obstacle(n.number(n.c.ropelab_obstacle_add_rect(this.#id, n.vec(centre), n.vec(size), degrees, n.out)));
  }

  /**
   * Adds a bar along x with round ends, as an obstacle.
   * @param {Vec2} centre
   * @param {number} radius
   * @param {number} length Between the centres of its ends.
   */
  addCapsule(centre, radius, length, degrees = 0) {
    const n = this.#n;
    const status = n.c.ropelab_obstacle_add_capsule(this.#id, n.vec(centre), radius, length, degrees, n.out);
    return this.obstacle(n.number(status));
  }

  /** Adds an obstacle whose corners are given about `at`. @param {Vec2} at @param {readonly Vec2[]} corners */
  addPolygon(at, corners) {
    const n = this.#n;
    const status = n.c.ropelab_obstacle_add_polygon(this.#id, n.vec(at), n.points(corners), corners.length, n.out);
    return this.obstacle(n.number(status));
  }

  /** Adds an open line about `at`, solid from both sides. @param {Vec2} at @param {readonly Vec2[]} points */
  addPolyline(at, points) {
    const n = this.#n;
    const status = n.c.ropelab_obstacle_add_polyline(this.#id, n.vec(at), n.points(points), points.length, n.out);
    return this.obstacle(n.number(status));
  }

  /** Adds a body. `drag` is air friction in kg/s. @param {Pose} pose @param {number} radius @param {number} mass */
  addCircleBody(pose, radius, mass, drag = 0) {
    const n = this.#n;
    return this.body(n.number(n.c.ropelab_body_add_circle(this.#id, n.put(POSE, pose), radius, mass, drag, n.out)));
  }

  /** @param {Pose} pose @param {Vec2} size @param {number} mass */
  addRectBody(pose, size, mass, drag = 0) {
    const n = this.#n;
    return this.body(n.number(n.c.ropelab_body_add_rect(this.#id, n.put(POSE, pose), n.vec(size), mass, drag, n.out)));
  }

  /** @param {Pose} pose @param {number} radius @param {number} length @param {number} mass */
  addCapsuleBody(pose, radius, length, mass, drag = 0) {
    const n = this.#n;
    const status = n.c.ropelab_body_add_capsule(this.#id, n.put(POSE, pose), radius, length, mass, drag, n.out);
    return this.body(n.number(status));
  }

  /** Its corners must be convex. @param {Pose} pose @param {readonly Vec2[]} corners @param {number} mass */
  addPolygonBody(pose, corners, mass, drag = 0) {
    const n = this.#n;
    const [at, points] = [n.put(POSE, pose), n.points(corners)];
    return this.body(n.number(n.c.ropelab_body_add_polygon(this.#id, at, points, corners.length, mass, drag, n.out)));
  }

  /** An attachment's end, at a fixed point. @param {Vec2} at @returns {Endpoint} */
  endAt(at) {
    return { kind: "world", id: 0, node: 0, along: 0, at };
  }

  /**
   * Joins two ends, each from the `endAt` of a rope, a body or the world, or from a rope's `slideAt`.
   * @param {Endpoint} a
   * @param {Endpoint} b
   * @param {{breakForce?: number, friction?: number}} [options] Friction is for a slide.
   */
  attach(a, b, { breakForce = Infinity, friction = 0 } = {}) {
    const n = this.#n;
    const [first, second] = [n.put(ENDPOINT, a), n.put(ENDPOINT, b)];
    return this.attachment(n.number(n.c.ropelab_attachment_add(this.#id, first, second, breakForce, friction, n.out)));
  }

  /**
   * Joins a body to another or to a fixed point, by a hinge with limits or damping.
   * @param {Endpoint} a
   * @param {Endpoint} b
   * @param {Partial<Hinge> & {breakForce?: number}} options
   */
  addHinge(a, b, { low = -Infinity, high = Infinity, damping = 0, breakForce = Infinity }) {
    const n = this.#n;
    const [first, second, hinge] = [n.put(ENDPOINT, a), n.put(ENDPOINT, b), n.put(HINGE, { low, high, damping })];
    return this.attachment(n.number(n.c.ropelab_hinge_add(this.#id, first, second, breakForce, hinge, n.out)));
  }

  /** Cuts every link that crosses a line, and gives how many. @param {Vec2} from @param {Vec2} to */
  cutAcross(from, to) {
    const n = this.#n;
    return n.number(n.c.ropelab_cut_across(this.#id, n.vec(from), n.vec(to), n.out));
  }

  /** The nearest place on any rope, or null if there is no rope. @param {Vec2} point @param {Place} [out] */
  nearest(point, out) {
    const n = this.#n;
    const status = n.c.ropelab_nearest(this.#id, n.vec(point), n.out);
    // A freed world is stale too, and then listing its ropes throws.
    return STATUS[status] === "stale" && this.ropes().length === 0 ? null : n.get(PLACE, status, out);
  }
}
