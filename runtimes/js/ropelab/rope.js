// A rope in a world. Once it is removed, calls on it throw.

import { LINK, PIECE, POSE, VEC2 } from "./declarations.js";
import { Line, list, listStructs } from "./lists.js";
import { whole } from "./native.js";
import { Strip, fillStrip } from "./strip.js";
/** @import { Endpoint, Link, Piece, Pose, StripStyle, Vec2 } from "./declarations.js" */
/** @import { Anchor, Context, Weight } from "./parts.js" */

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
  /** @type {Strip | undefined} */
  #strip;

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
   * Triangles for a texture, which follow its path and its thickness, with a gap at each tear.
   * @param {Partial<StripStyle>} [style]
   */
  strip(style) {
    const { n, handle } = this.#world;
    return fillStrip((this.#strip ??= new Strip()), n, handle.value, this.id, style);
  }

  /** Where to draw a bone or a sprite, a share of the way from node 0. @param {number} along @param {Pose} [out] */
  poseAt(along, out) {
    const { n, handle } = this.#world;
    return n.get(POSE, n.c.ropelab_rope_pose(handle.value, this.id, along, n.out), out);
  }

  /** Half its thickness, a share of the way from node 0. @param {number} along */
  radiusAt(along) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_rope_radius(handle.value, this.id, along, n.out));
    return n.view.getFloat64(n.out, true);
  }

  /** The anchor that holds node 0. It throws if there is none. @returns {Anchor} */
  root() {
    const { n, handle, anchors } = this.#world;
    return anchors.get(n.number(n.c.ropelab_rope_root(handle.value, this.id, n.out)));
  }

  /** Brings it to rest at once. */
  settle() {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_rope_settle(handle.value, this.id));
  }

  /**
   * Sets one material key for this rope alone, such as "shape_hz".
   * @param {string} key
   * @param {number | string | boolean | null} value null turns a limit off.
   */
  set(key, value) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_rope_set(handle.value, this.id, n.text(key), n.setting(value)));
  }

  /** Gives it the tuning of a preset's text, or the world's own with null. @param {string | null} material */
  setMaterial(material) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_rope_set_material(handle.value, this.id, material === null ? 0 : n.text(material)));
  }

  /**
   * Varies a key such as "radius" along it. With no points the key is even again.
   * @param {string} key
   * @param {readonly (readonly [along: number, factor: number])[]} points
   */
  setCurve(key, points) {
    const { n, handle } = this.#world;
    const at = n.points(points.map(([x, y]) => ({ x, y })));
    n.check(n.c.ropelab_rope_set_curve(handle.value, this.id, n.text(key, 1), at, points.length));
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
