// Reading the engine's lists into arrays that are kept, so that a frame makes no garbage.

import { VEC2 } from "./declarations.js";
/** @import { Native } from "./native.js" */

/**
 * A C call that lists things, with all but its last three arguments given.
 * @typedef {(items: number, capacity: number, count: number) => number} Lister
 */

/**
 * Makes a list call, and gives the count. The items are then at `n.room(0)`.
 * @param {Native} n
 * @param {Lister} call
 * @param {number} size Of one item, in bytes.
 */
export function list(n, call, size) {
  const at = n.room(0);
  const room = Math.floor(n.roomSize / size);
  // A call that is refused for another reason than room leaves the count as it was.
  n.view.setUint32(n.out, 0);
  const status = call(at, room, n.out);
  const count = n.view.getUint32(n.out, true);
  return n.number(count > room ? call(n.room(count * size), count, n.out) : status);
}

/**
 * Fills an array with structs, reusing the objects that it has.
 * @template T
 * @param {Native} n
 * @param {Lister} call
 * @param {{size: number, read(view: DataView, at: number, out?: T): T}} layout
 * @param {T[]} items
 */
export function listStructs(n, call, layout, items) {
  const count = list(n, call, layout.size);
  const at = n.room(0);
  for (let i = 0; i < count; i++) items[i] = layout.read(n.view, at + i * layout.size, items[i]);
  items.length = count;
  return items;
}

/** A line of points, whose count may change from frame to frame. */
export class Line {
  #buffer = new ArrayBuffer(0);
  /** A typed array cannot change its length, so there is one for each count. @type {Map<number, Float64Array>} */
  #arrays = new Map();

  /**
   * Copies points from the list that was last read. A view of the engine's own memory would empty when that grew.
   * @param {Native} n
   * @param {number} first
   * @param {number} count
   */
  copy(n, first, count) {
    if (this.#buffer.byteLength < count * VEC2.size) {
      this.#buffer = new ArrayBuffer(2 * count * VEC2.size);
      this.#arrays.clear();
    }
    let numbers = this.#arrays.get(count);
    if (!numbers) this.#arrays.set(count, (numbers = new Float64Array(this.#buffer, 0, 2 * count)));
    const from = (n.room(0) + first * VEC2.size) >>> 3;
    const { f64 } = n.arrays;
    for (let i = 0; i < numbers.length; i++) numbers[i] = f64[from + i];
    return numbers;
  }
}

/**
 * The one object for each thing of a kind, so that `===` compares things.
 * @template T
 */
export class Things {
  /** @type {Map<number, T>} */
  #byId = new Map();
  /** @type {T[]} */
  #all = [];
  #make;

  /** @param {(id: number) => T} make */
  constructor(make) {
    this.#make = make;
  }

  /** @param {number} id */
  get(id) {
    let thing = this.#byId.get(id);
    if (!thing) this.#byId.set(id, (thing = this.#make(id)));
    return thing;
  }

  /** @param {number} id */
  forget(id) {
    this.#byId.delete(id);
  }

  /**
   * The same array as last time, unless the things have changed. So a loop over it may add and remove them.
   * @param {Native} n
   * @param {Lister} call
   * @returns {readonly T[]}
   */
  all(n, call) {
    const count = list(n, call, 4);
    const at = n.room(0);
    let isSame = count === this.#all.length;
    for (let i = 0; isSame && i < count; i++) isSame = this.#all[i] === this.get(n.view.getUint32(at + 4 * i, true));
    if (!isSame) {
      this.#all = [];
      for (let i = 0; i < count; i++) this.#all.push(this.get(n.view.getUint32(at + 4 * i, true)));
    }
    return this.#all;
  }
}
