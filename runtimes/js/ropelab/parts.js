// The things in a world. Once one is removed, calls on it throw.
// A method that takes `out` fills that object and returns it, in place of making a new one.

import { ANCHOR_STATE, POSE, VEC2 } from "./declarations.js";
import { whole } from "./native.js";
/** @import { AnchorState, Pose, Vec2 } from "./declarations.js" */
/** @import { Things } from "./lists.js" */
/** @import { Handle, Native } from "./native.js" */
/** @import { Rope } from "./rope.js" */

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

  /** Flips in x and then turns the rest shape of the rope whose root it is. @param {number} degrees */
  turn(degrees, mirrored = false) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_anchor_turn(handle.value, this.id, degrees, mirrored ? 1 : 0));
  }

  /** Says whether it holds its rope's direction as well as its end. @param {boolean} clamps */
  clamp(clamps) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_anchor_clamp(handle.value, this.id, clamps ? 1 : 0));
  }

  /** @param {AnchorState} [out] */
  state(out) {
    const { n, handle } = this.#world;
    return n.get(ANCHOR_STATE, n.c.ropelab_anchor_state(handle.value, this.id, n.out), out);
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

  /** A soft obstacle brushes ropes aside and lets them slip past, as a character does grass. @param {boolean} soft */
  setSoft(soft) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_obstacle_set_soft(handle.value, this.id, soft ? 1 : 0));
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
