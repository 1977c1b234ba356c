// What is particular to JavaScript: garbage, freeing, growing memory, ways to load, and bad arguments.
// It needs the flags --expose-gc and --min-semi-space-size=64, so that only it starts a collection.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { RopelabError, load } from "./ropelab.js";

const wasm = readFileSync("ropelab.wasm");
const LONG = "(scene: (ropes: [(path: [(0, 0), (9000, 0)], nodes: 5000)]))";

/** Loads the engine, and gives a way to read the size of its memory too. */
async function loadWatched() {
  const instantiate = WebAssembly.instantiate;
  let instance;
  WebAssembly.instantiate = async (module) => (instance = await instantiate(module));
  const ropelab = await load();
  WebAssembly.instantiate = instantiate;
  return [ropelab, () => instance.exports.memory.buffer.byteLength];
}

test("a frame makes no garbage", async () => {
  const world = (await load()).world("()");
  const [hand, to, force] = [world.anchor(0), { x: 0.5, y: 0.5 }, { x: 0.5, y: 0.5 }];
  world.addCircle({ x: 20, y: 100 }, 3);
  const [counts, pose] = [new Set(), world.rope(0).poseAt(0.5)];
  function frame(number) {
    to.x = 60 * Math.sin(number / 20);
    hand.move(to);
    world.step();
    const ropes = world.ropes();
    counts.add(ropes[0].path().length + ropes[0].points().length + ropes[0].pieces()[0].length);
    hand.force(force);
    ropes[0].links();
    ropes[0].poseAt(0.5, pose);
    world.tears();
  }
  // Until the code is optimised, JavaScript itself boxes numbers. Even one small object a frame would be 16 bytes.
  const FRAMES = 1000;
  let bytes = Infinity;
  for (let round = 0; round < 40 && bytes > 8 * FRAMES; round++) {
    globalThis.gc();
    const before = process.memoryUsage().heapUsed;
    for (let number = 0; number < FRAMES; number++) frame(number);
    bytes = process.memoryUsage().heapUsed - before;
  }
  assert(counts.size > 1, "the path should change its count as the rope meets the peg");
  assert(bytes >= 0 && bytes <= 8 * FRAMES, `${bytes / FRAMES} bytes a frame`);
});

test("points outlive a growth of the memory, and other ropes' points", async () => {
  const [ropelab, size] = await loadWatched();
  const rope = ropelab.world("()").rope(0);
  const [points, before] = [rope.points(), size()];
  while (size() === before) ropelab.world(LONG).rope(0).points();
  assert(points instanceof Float64Array && points.at(-1) === 400 && rope.points() === points);
});

test("a world's memory is used again, whether it is freed or collected", async () => {
  for (const byHand of [true, false]) {
    const [ropelab, size] = await loadWatched();
    const keptRope = ropelab.world("()").rope(0);
    const [kept, sizes] = [[], []];
    for (let i = 0; i < 30; i++) {
      (() => {
        const world = ropelab.world(LONG);
        const things = [world, world.snapshot()];
        if (byHand) things.forEach((thing) => (kept.push(thing), thing.free()));
      })();
      globalThis.gc();
      await sleep(1);
      sizes.push(size());
    }
    assert(sizes.at(-1) < 2 * sizes[3], `${sizes}`);
    assert.equal(keptRope.nodeCount(), 21);
  }
});

test("it loads from a path, a URL, bytes or a module, and says what went wrong", async () => {
  const url = new URL("./ropelab.wasm", import.meta.url);
  for (const source of ["ropelab.wasm", url, url.href, wasm, new WebAssembly.Module(wasm)]) {
    assert.equal((await load(source)).world("()").rope(0).nodeCount(), 21);
  }
  await assert.rejects(load("nowhere.wasm"), /cannot load nowhere.wasm: .*ENOENT.*--with-library/);
  await assert.rejects(load("ropelab.js"), /cannot load ropelab.js: CompileError/);
});

test("a bad call throws and changes nothing", async () => {
  const ropelab = await load();
  const world = ropelab.world("()");
  const [rope, hash] = [world.rope(0), world.hash()];
  const refuses = (status, message, call) => assert.throws(call, { constructor: RopelabError, status, message });
  refuses("preset", /`gravity`/, () => ropelab.world("(physics: (gravty: 1))"));
  refuses("preset", /é/, () => ropelab.world('(physics: (solver: "é"))'));
  refuses("range", /expected text/, () => ropelab.world());
  refuses("range", /zero character/, () => world.retune("()\0junk"));
  refuses("range", /Uint8Array/, () => ropelab.loadWorld("text"));
  refuses("range", /seconds/, () => world.advance());
  refuses("range", /NaN/, () => world.anchor(0).move([1, 2]));
  for (const link of [1.5, -1, undefined, "1", 2 ** 32]) refuses("range", /whole number/, () => rope.cut(link));
  refuses("stale", /rope/, () => world.rope(7).points());
  const foreign = (await load()).world("()").snapshot();
  refuses("stale", /another call/, () => world.restore(foreign));
  assert.equal(world.hash(), hash);
  rope.remove();
  assert.equal(world.nearest({ x: 0, y: 0 }), null);
  world.free();
  world.free();
  refuses("stale", /freed/, () => world.step());
  refuses("stale", /freed/, () => world.nearest({ x: 0, y: 0 }));
});
