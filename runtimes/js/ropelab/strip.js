// The triangles that a rope is drawn as.

import { STRIP_STYLE, VERTEX } from "./declarations.js";
import { whole } from "./native.js";
/** @import { StripStyle } from "./declarations.js" */
/** @import { Native } from "./native.js" */

/** @type {StripStyle} */
const filledStyle = { widthScale: 1, tileLength: 0, smoothing: 1, wholePixels: false };

/**
 * Triangles that cover a rope. Its arrays are views of buffers that are kept, so a frame in which their lengths stay
 * the same makes no garbage.
 */
export class Strip {
  /** x, y, u, v for each corner. u runs along the rope, and v across it. */
  vertices = new Float32Array(0);
  /** Three corners for each triangle, which winds from +x toward +y. */
  indices = new Uint32Array(0);
}

/**
 * An array of a length, in the buffer of another if that has room.
 * @template {Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>} T
 * @param {T} array
 * @param {number} length
 * @param {new (buffer: ArrayBuffer, start: number, length: number) => T} Kind
 */
function resized(array, length, Kind) {
  if (array.length === length) return array;
  const bytes = length * array.BYTES_PER_ELEMENT;
  return new Kind(array.buffer.byteLength < bytes ? new ArrayBuffer(2 * bytes) : array.buffer, 0, length);
}

/**
 * @param {Strip} strip
 * @param {Native} n
 * @param {number} world
 * @param {number} rope
 * @param {Partial<StripStyle> | undefined} style
 * @returns {Strip}
 */
export function fillStrip(strip, n, world, rope, style) {
  filledStyle.widthScale = style?.widthScale ?? 1;
  filledStyle.tileLength = style?.tileLength ?? 0;
  filledStyle.smoothing = whole(style?.smoothing ?? 1);
  filledStyle.wholePixels = style?.wholePixels ?? false;
  const vertexRoom = strip.vertices.length / 4;
  const indexRoom = strip.indices.length;
  const vertices = n.room(vertexRoom * VERTEX.size);
  const indices = n.room(indexRoom * 4, 1);
  const plain = n.put(STRIP_STYLE, filledStyle);
  // A call that is refused for another reason than room leaves the counts as they were.
  n.view.setFloat64(n.out, 0);
  const status = n.c.ropelab_rope_strip(world, rope, plain, vertices, vertexRoom, n.out, indices, indexRoom, n.out + 4);
  const { view, f32, u32 } = n.arrays;
  const vertexCount = view.getUint32(n.out, true);
  const indexCount = view.getUint32(n.out + 4, true);
  strip.vertices = resized(strip.vertices, 4 * vertexCount, Float32Array);
  strip.indices = resized(strip.indices, indexCount, Uint32Array);
  if (vertexCount > vertexRoom || indexCount > indexRoom) return fillStrip(strip, n, world, rope, style);
  n.check(status);
  const { vertices: corners, indices: places } = strip;
  for (let i = 0; i < corners.length; i++) corners[i] = f32[(vertices >>> 2) + i];
  for (let i = 0; i < places.length; i++) places[i] = u32[(indices >>> 2) + i];
  return strip;
}
