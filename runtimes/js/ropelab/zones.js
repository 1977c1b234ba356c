// Water and moving air.

import { FLUID, POSE } from "./declarations.js";
import { whole } from "./native.js";
/** @import { Fluid, Pose } from "./declarations.js" */
/** @import { Things } from "./lists.js" */
/** @import { Native } from "./native.js" */
/** @import { Context } from "./parts.js" */

/** @typedef {Context & {zones: Things<Zone>}} ZoneContext */

/**
 * Stores a fluid, with 0 for whatever it leaves out, and gives its address.
 * @param {Native} n
 * @param {Partial<Fluid>} fluid
 */
export function putFluid(n, { density = 0, drag = 0, flow = { x: 0, y: 0 } }) {
  return n.put(FLUID, { density, drag, flow });
}

/** A region that lifts and drags what is inside it. */
export class Zone {
  #world;

  /** @param {ZoneContext} world @param {number} id */
  constructor(world, id) {
    this.#world = world;
    /** @readonly */
    this.id = whole(id);
  }

  /** Gives it another pose and fluid. It keeps its shape. @param {Pose} pose @param {Partial<Fluid>} fluid */
  set(pose, fluid) {
    const { n, handle } = this.#world;
    n.check(n.c.ropelab_zone_set(handle.value, this.id, n.put(POSE, pose), putFluid(n, fluid)));
  }

  remove() {
    const { n, handle, zones } = this.#world;
    n.check(n.c.ropelab_zone_remove(handle.value, this.id));
    zones.forget(this.id);
  }
}
