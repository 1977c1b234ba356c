// The things in a world. Once one is removed, calls on it throw.
// A method that takes `out` fills that object and returns it, in place of making a new one.

import { LINK, PIECE, POSE, VEC2 } from "./declarations.js";
import { Line, list, listStructs } from "./lists.js";
import { whole } from "./native.js";
/** @import { Endpoint, Link, Piece, Pose, Vec2 } from "./declarations.js" */
/** @import { Things } from "./lists.js" */
/** @import { Handle, Native } from "./native.js" */

/**
 * What a world shares with the things in it, for the wrapper's own use.
 * @typedef {object} Context
 * @property {Native} n
 * @property {Handle} handle
 * @property {Things<Rope>} ropes
 * @property {Things<Anchor>} anchors
 * @property {Things<Weight>} weights
 * @property {Things<Obstacle>} obstacles
 */

/** A row of nodes joined by links. Each array that it gives is its own, and the same method's next call refills it. */
export class Rope {
  #world;
  #listers;
  #points = new Line();
  #path = new Line();
  /** @type {Line[]} */
  #pieceLines = [];
  /** @type {Piece[]} */
  #pieceRanges = [];
  /** @type {Float64Array[]} */
  #pieces = [];
  /** @type {Link[]} */
  #links = [];

  /** @param {Context} world @param {number} id */
  constructor(world, id) {
    const { n, handle } = (this.#world = world);
    /** @readonly */
    this.id = whole(id);
    this.#listers = {
      points: n.c.ropelab_rope_points.bind(undefined, handle.value, id),
      path: n.c.ropelab_rope_path.bind(undefined, handle.value, id),
      pieces: n.c.ropelab_rope_pieces.bind(undefined, handle.value, id),
      links: n.c.ropelab_rope_links.bind(undefined, handle.value, id),
    };
  }

  nodeCount() {
    const { n } = this.#world;
    return n.number(this.#listers.points(0, 0, n.out));
  }

  /** Where to draw each node, smoothly at any frame rate: x, y, x, y and so on. */
  points() {
    const { n } = this.#world;
    return this.#points.copy(n, 0, list(n, this.#listers.points, VEC2.size));
  }

  /** The nodes, and the bends of links round corners and pegs. It runs across a torn link: see {@link pieces}. */
  path() {
    const { n } = this.#world;
    return this.#path.copy(n, 0, list(n, this.#listers.path, VEC2.size));
  }

  /**
   * The lines to draw: each stretch of {@link path} that is not torn.
   * @returns {readonly Float64Array[]}
   */
  pieces() {
    const { n } = this.#world;
    const ranges = listStructs(n, this.#listers.pieces, PIECE, this.#pieceRanges);
    list(n, this.#listers.path, VEC2.size);
    for (let i = 0; i < ranges.length; i++) {
      this.#pieces[i] = (this.#pieceLines[i] ??= new Line()).copy(n, ranges[i].first, ranges[i].count);
    }
    this.#pieces.length = ranges.length;
    return this.#pieces;
  }

  /**
   * Link i joins nodes i and i + 1.
   * @returns {readonly Link[]}
   */
  links() {
    return listStructs(this.#world.n, this.#listers.links, LINK, this.#links);
  }

  /** Adds an anchor that holds a node. @param {number} node @param {Vec2} at @returns {Anchor} */
  addAnchor(node, at) {
    const { n, handle, anchors } = this.#world;
    return anchors.get(n.number(n.c.ropelab_anchor_add(handle.value, n.vec(at), this.id, whole(node), n.out)));
  }

  /** Hangs a weight on a node. @param {number} node @param {number} mass @param {number} radius @returns {Weight} */
  addWeight(node, mass, radius) {
    const { n, handle, weights } = this.#world;
    return weights.get(n.number(n.c.ropelab_weight_add(handle.value, mass, radius, this.id, whole(node), n.out)));
  }

  /** Lets it out at a speed, or takes it in below 0, until the speed is set to 0. @param {number} speed */
  reel(speed) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_rope_reel(handle.value, this.id, speed));
  }

  /** How many nodes a spool has added after node 0, or taken away if it is below 0. */
  nodesPaidOut() {
    const { n, handle } = this.#world;
    return n.number(n.c.ropelab_rope_nodes_paid_out(handle.value, this.id, n.out)) | 0;
  }

  /** Moves it with its weights and anchors, keeping its shape and speed. @param {Vec2} offset */
  teleport(offset) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_rope_teleport(handle.value, this.id, n.vec(offset)));
  }

  /**
   * Strikes it, a share of the way from node 0.
   * @param {number} along
   * @param {Vec2} impulse In kg·px/s.
   */
  applyImpulse(along, impulse) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_rope_apply_impulse(handle.value, this.id, along, n.vec(impulse)));
  }

  /**
   * Puts a steady force on a node, in place of its last, until it is set to 0.
   * @param {number} node
   * @param {Vec2} force In newtons.
   */
  setForce(node, force) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_rope_set_force(handle.value, this.id, whole(node), n.vec(force)));
  }

  /**
   * Rests a mass on it, in place of its last load. A mass of 0 takes it off.
   * @param {number} along
   * @param {number} mass
   */
  setLoad(along, mass) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_rope_set_load(handle.value, this.id, along, mass));
  }

  /**
   * As {@link setLoad}, but replaces only the load that the game gave this number. That method sets load 0.
   * @param {number} number
   * @param {number} along
   * @param {number} mass
   */
  setNumberedLoad(number, along, mass) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_rope_set_numbered_load(handle.value, this.id, whole(number), along, mass));
  }

  /** An attachment's end, on a node. @param {number} node @returns {Endpoint} */
  endAt(node) {
    return { kind: "node", id: this.id, node: whole(node), along: 0, at: { x: 0, y: 0 } };
  }

  /**
   * An attachment's end that runs along it, starting a share of the way from node 0.
   * @param {number} along
   * @returns {Endpoint}
   */
  slideAt(along) {
    return { kind: "slide", id: this.id, node: 0, along, at: { x: 0, y: 0 } };
  }

  /** @param {number} link */
  cut(link) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_rope_cut(handle.value, this.id, whole(link)));
  }

  /** Its anchors stay, holding nothing, and its weights come loose. */
  remove() {
    const { n, handle, ropes } = this.#world;
    n.check(n.c.ropelab_rope_remove(handle.value, this.id));
    ropes.forget(this.id);
  }
}

/** A point that fixes a node. */
export class Anchor {
  #world;

  /** @param {Context} world @param {number} id */
  constructor(world, id) {
    this.#world = world;
    /** @readonly */
    this.id = whole(id);
  }

  /** Says where it is at the end of the next step or advance. @param {Vec2} to */
  move(to) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_anchor_move(handle.value, this.id, n.vec(to)));
  }

  /** @param {Vec2} [out] */
  force(out) {
    const { n, handle } = this.#world;
    return n.get(VEC2, n.c.ropelab_anchor_force(handle.value, this.id, n.out), out);
  }

  remove() {
    const { n, handle, anchors } = this.#world;
    n.check(n.c.ropelab_anchor_remove(handle.value, this.id));
    anchors.forget(this.id);
  }
}

/** A heavy ball, on a rope or loose. */
export class Weight {
  #world;

  /** @param {Context} world @param {number} id */
  constructor(world, id) {
    this.#world = world;
    /** @readonly */
    this.id = whole(id);
  }

  /** Where to draw it. @param {Vec2} [out] Such as a sprite. */
  point(out) {
    const { n, handle } = this.#world;
    return n.get(VEC2, n.c.ropelab_weight_point(handle.value, this.id, n.out), out);
  }

  /**
   * Makes it stand for the game's own body. In each physics step of the game: call this, advance the world by that
   * step's length, and then apply {@link bodyImpulse}.
   * @param {number} mass
   * @param {Vec2} position
   * @param {Vec2} velocity
   */
  setBody(mass, position, velocity) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_weight_set_body(handle.value, this.id, mass, n.vec(position), n.vec(velocity)));
  }

  /** Puts a steady force in newtons on it, in place of its last, until it is set to 0. @param {Vec2} force */
  setForce(force) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_weight_set_force(handle.value, this.id, n.vec(force)));
  }

  /** The impulse in kg·px/s that the rope gave the body in the latest step or advance. @param {Vec2} [out] */
  bodyImpulse(out) {
    const { n, handle } = this.#world;
    return n.get(VEC2, n.c.ropelab_weight_body_impulse(handle.value, this.id, n.out), out);
  }

  remove() {
    const { n, handle, weights } = this.#world;
    n.check(n.c.ropelab_weight_remove(handle.value, this.id));
    weights.forget(this.id);
  }
}

/** A solid shape that pushes ropes and is not pushed back. */
export class Obstacle {
  #world;

  /** @param {Context} world @param {number} id */
  constructor(world, id) {
    this.#world = world;
    /** @readonly */
    this.id = whole(id);
  }

  /** Where to draw it, so that it meets the ropes and weights as they are drawn. @param {Pose} [out] */
  pose(out) {
    const { n, handle } = this.#world;
    return n.get(POSE, n.c.ropelab_obstacle_pose(handle.value, this.id, n.out), out);
  }

  /**
   * Sweeps it to a position and an angle during the next step or advance.
   * @param {Vec2} to
   * @param {number} degrees
   */
  move(to, degrees) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_obstacle_move(handle.value, this.id, n.vec(to), degrees));
  }

  /** The force with which ropes and weights press on it. @param {Vec2} [out] */
  force(out) {
    const { n, handle } = this.#world;
    return n.get(VEC2, n.c.ropelab_obstacle_force(handle.value, this.id, n.out), out);
  }

  remove() {
    const { n, handle, obstacles } = this.#world;
    n.check(n.c.ropelab_obstacle_remove(handle.value, this.id));
    obstacles.forget(this.id);
  }
}
