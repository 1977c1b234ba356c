// ropelab's engine for JavaScript, as WebAssembly. Start with `load`.
// Units are pixels, seconds, kilograms, newtons and degrees. A refused call throws RopelabError and changes nothing.

import { ROPELAB_EMPTY, ROPELAB_METRES, ROPELAB_PLAY_TAKE, ROPELAB_Y_UP } from "./ropelab/declarations.js";
import { Handle, Native, readFile } from "./ropelab/native.js";
import { World } from "./ropelab/world.js";

export { RopelabError } from "./ropelab/native.js";
export { Anchor, Obstacle, Weight } from "./ropelab/parts.js";
export { Attachment, Body, Player } from "./ropelab/rigs.js";
export { Rope } from "./ropelab/rope.js";
export { Strip } from "./ropelab/strip.js";
export { Snapshot, World } from "./ropelab/world.js";
export { Zone } from "./ropelab/zones.js";

/**
 * @typedef {object} WorldOptions
 * @property {boolean} [yUp] y points up. The scene is mirrored, and gravity pulls toward -y.
 * @property {boolean} [metres] Every length, speed and impulse, going in or coming out, is in metres.
 * @property {boolean} [empty] Takes the preset's tuning and none of its scene.
 * @property {boolean} [playTake] Plays the preset's recorded take, as `ropelab run` does.
 */

/** The loaded engine, which makes worlds. */
export class Ropelab {
  #native;

  /** @param {Native} native */
  constructor(native) {
    this.#native = native;
    /** The version of ropelab.wasm. @readonly */
    this.version = native.version;
  }

  /**
   * Starts a world from the text of a preset.
   * @param {string} preset
   * @param {WorldOptions} [options]
   */
  world(preset, { yUp, metres, empty, playTake } = {}) {
    const n = this.#native;
    const frame = (yUp ? ROPELAB_Y_UP : 0) | (metres ? ROPELAB_METRES : 0);
    const content = (empty ? ROPELAB_EMPTY : 0) | (playTake ? ROPELAB_PLAY_TAKE : 0);
    return this.#madeWorld(n.c.ropelab_world_new(n.text(preset), frame | content, n.out));
  }

  /**
   * Makes a world from what {@link World.save} gave. It goes on exactly as the saved one would have.
   * @param {Uint8Array} bytes
   */
  loadWorld(bytes) {
    const n = this.#native;
    return this.#madeWorld(n.c.ropelab_load(n.bytes(bytes), bytes.length, n.out));
  }

  /** @param {number} status */
  #madeWorld(status) {
    const n = this.#native;
    return new World(n, new Handle(n.number(status), n.c.ropelab_world_free));
  }
}

/**
 * Loads the engine. Once is enough for any number of worlds.
 * @param {string | URL | BufferSource | WebAssembly.Module} [source] By default, ropelab.wasm beside this file.
 * @returns {Promise<Ropelab>}
 */
export async function load(source = new URL("./ropelab.wasm", import.meta.url)) {
  const isAddress = typeof source === "string" || source instanceof URL;
  const name = isAddress ? String(source) : "the given WebAssembly";
  let instance;
  try {
    const code = isAddress ? await readFile(source) : source;
    const module = code instanceof WebAssembly.Module ? code : await WebAssembly.compile(code);
    instance = await WebAssembly.instantiate(module);
  } catch (cause) {
    const advice = "`ropelab export --to js --with-library` puts ropelab.wasm beside ropelab.js";
    throw new Error(`ropelab: cannot load ${name}: ${cause}. ${advice}.`, { cause });
  }
  return new Ropelab(new Native(instance.exports, name));
}
