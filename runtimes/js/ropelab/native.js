// How data crosses to and from WebAssembly: errors, text, structs and handles.

import { ROPELAB_VERSION, STATUS, VEC2 } from "./declarations.js";
/** @import { Calls, Status, Vec2 } from "./declarations.js" */

/** The engine refused a call, or a rope diverged. */
export class RopelabError extends Error {
  /** @param {Status} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.name = "RopelabError";
    this.status = status;
  }
}

/**
 * Checks an index or an id. WebAssembly would quietly turn 1.5 into 1, and undefined into 0.
 * @param {number} value
 */
export function whole(value) {
  if (value >>> 0 !== value) throw new RopelabError("range", `${value} is not a whole number from 0`);
  return value;
}

/**
 * Reads a URL or, in Node, a path.
 * @param {string | URL} address
 * @param {RequestInit} [request]
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function readFile(address, request) {
  // Not an import, which a bundler would try to follow.
  const files = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (files && !/^(https?|data|blob):/.test(String(address))) {
    return files.readFile(String(address).startsWith("file:") ? new URL(address) : address);
  }
  const response = await fetch(address, request);
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${address}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * Refuses an engine that is older than this wrapper, and warns of a newer one.
 * @param {string | undefined} version
 * @param {string} name
 */
function checkVersion(version, name) {
  const numbers = (/** @type {string} */ text) => text.split(".", 3).map((part) => parseInt(part));
  const wanted = numbers(ROPELAB_VERSION);
  const order = numbers(version ?? "0.0.0").map((part, place) => part - wanted[place]).find((gap) => gap !== 0) ?? 0;
  const found = version ? `is version ${version}` : "has no version";
  const mismatch = `ropelab: ${name} ${found}, but ropelab.js is ${ROPELAB_VERSION}. Export again with --with-library.`;
  if (order < 0) throw new Error(mismatch);
  if (order > 0) console.warn(mismatch);
}

const collector = new FinalizationRegistry((/** @type {() => void} */ release) => release());

/** A world or a snapshot in the engine. It is freed by hand, or once nothing refers to this. */
export class Handle {
  /** @param {number} value @param {(handle: number) => number} release */
  constructor(value, release) {
    this.value = value;
    /** The engine never gives a number out twice, so freeing one again does nothing. @type {() => void} */
    this.free = release.bind(undefined, value);
    collector.register(this, this.free);
  }
}

/** @param {ArrayBuffer} buffer */
function arraysOver(buffer) {
  const [f64, f32, u32] = [new Float64Array(buffer), new Float32Array(buffer), new Uint32Array(buffer)];
  return { view: new DataView(buffer), f64, f32, u32 };
}

/** More bytes than any struct has. */
const SLOT_BYTES = 256;
/** More structs than any call takes. */
const SLOTS = 8;

/** One instance of the WebAssembly. What these methods put in its memory is good for the one call that takes it. */
export class Native {
  #memory;
  #arrays;
  #slots;
  #nextSlot = 0;
  /** Memory for text and lists, which grows to the longest so far. One call takes at most two. */
  #buffers = [{ at: 0, size: 0 }, { at: 0, size: 0 }];

  /** @param {WebAssembly.Exports} exports @param {string} name */
  constructor(exports, name) {
    /** @type {Calls & {ropelab_wasm_alloc(size: number): number, ropelab_wasm_free(at: number, size: number): void}} */
    this.c = /** @type {any} */ (exports);
    if (!("ropelab_version" in exports)) checkVersion(undefined, name);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.#arrays = arraysOver(this.#memory.buffer);
    this.version = this.#textAt(this.c.ropelab_version());
    checkVersion(this.version, name);
    /** Where a call stores its result. */
    this.out = this.#allocate(SLOT_BYTES);
    this.#slots = this.#allocate(SLOTS * SLOT_BYTES);
  }

  /** The memory. Any call may make it grow, which empties the old arrays. */
  get arrays() {
    if (this.#arrays.u32.length === 0) this.#arrays = arraysOver(this.#memory.buffer);
    return this.#arrays;
  }

  get view() {
    return this.arrays.view;
  }

  /** How many bytes there are at `room(0)`. */
  get roomSize() {
    return this.#buffers[0].size;
  }

  /** @param {number} size */
  #allocate(size) {
    const at = this.c.ropelab_wasm_alloc(size) >>> 0;
    if (at === 0) throw new RopelabError("range", `there is no room for ${size} bytes`);
    return at;
  }

  /** @param {number} at */
  #textAt(at) {
    const rest = new Uint8Array(this.#memory.buffer, at >>> 0);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }

  /** @param {number} status */
  check(status) {
    if (status !== 0) throw new RopelabError(STATUS[status], this.#textAt(this.c.ropelab_last_error()));
  }

  /** Checks a call, and gives the id, handle or count that it stored. @param {number} status */
  number(status) {
    this.check(status);
    return this.view.getUint32(this.out, true);
  }

  /**
   * Checks a call, and gives the struct that it stored.
   * @template T
   * @param {{read(view: DataView, at: number, out?: T): T}} layout
   * @param {number} status
   * @param {T} [out] An object to fill, in place of a new one.
   */
  get(layout, status, out) {
    this.check(status);
    return layout.read(this.view, this.out, out);
  }

  /**
   * Stores a struct, and gives its address.
   * @template T
   * @param {{write(view: DataView, at: number, value: T): void}} layout
   * @param {T} value
   */
  put(layout, value) {
    this.#nextSlot = (this.#nextSlot + 1) % SLOTS;
    const at = this.#slots + this.#nextSlot * SLOT_BYTES;
    layout.write(this.view, at, value);
    return at;
  }

  /** @param {Vec2} value */
  vec(value) {
    return this.put(VEC2, value);
  }

  /** The address of at least `size` bytes. @param {number} size @param {0 | 1} [which] */
  room(size, which = 0) {
    const buffer = this.#buffers[which];
    if (buffer.at === 0 || buffer.size < size) {
      const at = this.#allocate(2 * size);
      this.c.ropelab_wasm_free(buffer.at, buffer.size);
      buffer.at = at;
      buffer.size = 2 * size;
    }
    return buffer.at;
  }

  /** @param {Uint8Array} bytes @param {0 | 1} [which] */
  bytes(bytes, which) {
    if (!ArrayBuffer.isView(bytes)) throw new RopelabError("range", `expected a Uint8Array, not ${bytes}`);
    const at = this.room(bytes.length, which);
    new Uint8Array(this.#memory.buffer).set(bytes, at);
    return at;
  }

  /** @param {string} text @param {0 | 1} [which] */
  text(text, which) {
    if (typeof text !== "string") throw new RopelabError("range", `expected text, not ${text}`);
    if (text.includes("\0")) throw new RopelabError("range", "the text has a zero character");
    return this.bytes(new TextEncoder().encode(text + "\0"), which);
  }

  /** The value of a physics key as text, to go with that key's own. @param {number | string | boolean | null} value */
  setting(value) {
    return this.text(value === null ? "None" : String(value), 1);
  }

  /** @param {readonly Vec2[]} points */
  points(points) {
    const at = this.room(points.length * VEC2.size);
    points.forEach((point, place) => VEC2.write(this.view, at + place * VEC2.size, point));
    return at;
  }
}
