// Bodies that turn, the attachments that join things, and the player.

import { ATTACHMENT_STATE, BODY_STATE, IMPULSE, PLAYER_STATE, POSE } from "./declarations.js";
import { whole } from "./native.js";
/** @import { AttachmentState, BodyState, Endpoint, Impulse, PlayerState, Pose, Vec2 } from "./declarations.js" */
/** @import { Things } from "./lists.js" */
/** @import { Context } from "./parts.js" */

/** @typedef {Context & {bodies: Things<Body>, attachments: Things<Attachment>}} RigContext */

/** A solid that moves and turns under forces. */
export class Body {
  #world;

  /** @param {RigContext} world @param {number} id */
  constructor(world, id) {
    this.#world = world;
    /** @readonly */
    this.id = whole(id);
  }

  /** Where to draw it, so that it meets the ropes as they are drawn. @param {Pose} [out] */
  pose(out) {
    const { n, handle } = this.#world;
    return n.get(POSE, n.c.ropelab_body_pose(handle.value, this.id, n.out), out);
  }

  /** @param {BodyState} [out] */
  state(out) {
    const { n, handle } = this.#world;
    return n.get(BODY_STATE, n.c.ropelab_body_state(handle.value, this.id, n.out), out);
  }

  /** An attachment's end, at a point in the frame of its shape. @param {Vec2} at @returns {Endpoint} */
  endAt(at) {
    return { kind: "body", id: this.id, node: 0, along: 0, at };
  }

  /** Strikes it with an impulse in kg·px/s, at a point of the world. @param {Vec2} impulse @param {Vec2} at */
  push(impulse, at) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_body_push(handle.value, this.id, n.vec(impulse), n.vec(at)));
  }

  /** Sets the steady force in N through its centre of mass, and the torque in N·m. @param {Vec2} force */
  setForce(force, torque = 0) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_body_set_force(handle.value, this.id, n.vec(force), torque));
  }

  /** Gives it an angular impulse. Over its inertia, that is radians a second. @param {number} impulse */
  spin(impulse) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_body_spin(handle.value, this.id, impulse));
  }

  /**
   * Makes it stand for the game's own body, as `setBody` does a weight. Afterwards apply {@link impulse}.
   * @param {number} mass
   * @param {number} inertia
   * @param {Pose} centre Of its centre of mass, as is the velocity.
   * @param {Vec2} velocity
   * @param {number} spin In degrees a second.
   */
  handIn(mass, inertia, centre, velocity, spin) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_body_hand_in(handle.value, this.id, mass, inertia, n.put(POSE, centre), n.vec(velocity), spin));
  }

  /** All that acted on it but gravity in the latest step or advance, if it was handed in. @param {Impulse} [out] */
  impulse(out) {
    const { n, handle } = this.#world;
    return n.get(IMPULSE, n.c.ropelab_body_impulse(handle.value, this.id, n.out), out);
  }

  /** Removes it, and its attachments. */
  remove() {
    const { n, handle, bodies } = this.#world;
    n.check(n.c.ropelab_body_remove(handle.value, this.id));
    bodies.forget(this.id);
  }
}

/** Two ends that stay on one point: a knot, a hinge, an eye or a trolley. */
export class Attachment {
  #world;

  /** @param {RigContext} world @param {number} id */
  constructor(world, id) {
    this.#world = world;
    /** @readonly */
    this.id = whole(id);
  }

  /** @param {AttachmentState} [out] */
  state(out) {
    const { n, handle } = this.#world;
    return n.get(ATTACHMENT_STATE, n.c.ropelab_attachment_state(handle.value, this.id, n.out), out);
  }

  remove() {
    const { n, handle, attachments } = this.#world;
    n.check(n.c.ropelab_attachment_remove(handle.value, this.id));
    attachments.forget(this.id);
  }
}

/** The player's box. Calls on it throw if the scene has none. */
export class Player {
  #world;

  /** @param {Context} world */
  constructor(world) {
    this.#world = world;
  }

  /** @param {PlayerState} [out] */
  state(out) {
    const { n, handle } = this.#world;
    return n.get(PLAYER_STATE, n.c.ropelab_player_state(handle.value, n.out), out);
  }

  /**
   * Says which keys are now held, by the signs. On a rope, up and down climb.
   * @param {number} right
   * @param {number} up
   */
  steer(right, up) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_player_steer(handle.value, Math.sign(right), Math.sign(up)));
  }

  /** Takes hold of the nearest rope within reach, if there is one. */
  hold() {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_player_hold(handle.value));
  }

  /** As {@link hold}, but by a slide, as on a zip line. */
  ride() {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_player_ride(handle.value));
  }

  letGo() {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_player_let_go(handle.value));
  }
}
