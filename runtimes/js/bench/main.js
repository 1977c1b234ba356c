// ropelab's WebAssembly against matter-js and planck at the same accuracy:
//     npm run bench -- ropelab.wasm [--known] [SCENE]...
//
// As in benches/peers, each engine is tried with each of its tunings at ever more substeps, and is timed at the
// cheapest setting that keeps the stretch within 1%. `--known` skips that search, which is slow.

import { once } from "node:events";
import { Worker, isMainThread, parentPort, workerData } from "node:worker_threads";

import { load } from "../ropelab.js";
import { MATTER, PLANCK, ropelabTunings } from "./engines.js";
import { HZ, SCENES } from "./scenes.js";
/** @import { Scene, Tuning } from "./scenes.js" */

const MOST_STRETCH_PERCENT = 1;
const SUBSTEPS = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512];

/**
 * What the search finds for each scene and peer: the tuning's note and the substeps.
 * @type {Record<string, Record<string, [string, number]>>}
 */
const KNOWN = {
  swing: { "matter-js": ["2 sweeps", 12], planck: ["revolute joints, 8 + 3 sweeps", 12] },
  "wrecking ball": { "matter-js": ["2 sweeps", 96], planck: ["revolute joints, 32 + 8 sweeps", 64] },
  long: { "matter-js": ["2 sweeps", 96], planck: ["distance joints, 8 + 3 sweeps", 96] },
  many: { "matter-js": ["2 sweeps", 6], planck: ["distance joints, 8 + 3 sweeps", 8] },
};

/** The worst stretch in percent, or the first that is too much. @param {Scene} scene @param {Tuning} tuning */
function stretchOf(scene, tuning, /** @type {number} */ substeps) {
  const engine = tuning.build(scene, substeps);
  let worst = 0;
  for (let step = 0; step < scene.seconds * HZ && worst <= MOST_STRETCH_PERCENT; step++) {
    engine.step();
    const line = engine.line();
    const length = line.slice(1).reduce((sum, { x, y }, i) => sum + Math.hypot(x - line[i].x, y - line[i].y), 0);
    worst = Math.max(worst, 100 * (length / scene.length - 1));
  }
  engine.free?.();
  return worst;
}

/**
 * The mean step in µs, with each step at its quickest over the runs, since other work can only add to it.
 * A run that lasts too long is cut short.
 * @param {Scene} scene
 * @param {Tuning} tuning
 * @param {number} substeps
 * @param {{runs: number, mostSeconds: number}} effort
 */
function microsOf(scene, tuning, substeps, { runs, mostSeconds }) {
  const quickest = Array(scene.seconds * HZ).fill(Infinity);
  for (let run = 0; run < runs; run++) {
    const engine = tuning.build(scene, substeps);
    const end = performance.now() + 1000 * mostSeconds;
    for (let step = 0; step < quickest.length; step++) {
      const started = performance.now();
      engine.step();
      quickest[step] = Math.min(quickest[step], 1000 * (performance.now() - started));
      if (run === 0 && started > end) quickest.length = step + 1;
    }
    engine.free?.();
  }
  return quickest.reduce((sum, micros) => sum + micros) / quickest.length;
}

/** The quickest setting that is accurate enough, judged on one rope. @param {Scene} scene @param {Tuning[]} tunings */
function cheapest(scene, tunings) {
  const one = { ...scene, ropes: 1 };
  const roughly = { runs: 3, mostSeconds: 0.02 };
  let best;
  for (const tuning of tunings) {
    for (const substeps of SUBSTEPS) {
      if (best && microsOf(one, tuning, substeps, roughly) > 1.2 * best.micros) break;
      const stretch = stretchOf(one, tuning, substeps);
      if (!(stretch <= MOST_STRETCH_PERCENT)) continue;
      const micros = microsOf(one, tuning, substeps, roughly);
      if (!best || micros < best.micros) best = { note: tuning.note, substeps, micros };
      break;
    }
  }
  return best && [best.note, best.substeps];
}

const [wasm, ...words] = isMainThread ? process.argv.slice(2) : [workerData.wasm];
const ropelab = await load(wasm);
/** @type {Record<string, Tuning[]>} */
const engines = {
  ropelab: ropelabTunings(ropelab, "Fine"),
  "with Fast": ropelabTunings(ropelab, "Fast"),
  "matter-js": MATTER,
  planck: PLANCK,
};

/** @param {{scene: Scene, name: string, note: string, substeps: number}} setting */
function measure({ scene, name, note, substeps }) {
  const tuning = /** @type {Tuning} */ (engines[name].find((it) => it.note === note));
  const effort = name in KNOWN[scene.name] ? { runs: 3, mostSeconds: 3 } : { runs: 10, mostSeconds: Infinity };
  const micros = microsOf(scene, tuning, substeps, effort);
  return { micros, stretch: stretchOf({ ...scene, ropes: 1 }, tuning, substeps) };
}

/** @param {Scene} scene */
async function compare(scene) {
  console.log(`${scene.name.padEnd(14)}${"mean µs".padStart(12)}`);
  let ours;
  for (const [name, tunings] of Object.entries(engines)) {
    const best = (words.includes("--known") && KNOWN[scene.name][name]) || cheapest(scene, tunings);
    if (!best) {
      console.log(`  ${name.padEnd(12)}never accurate enough`);
      continue;
    }
    const [note, substeps] = best;
    // A worker compiles the engine afresh, so nothing that ran before can slow it.
    const worker = new Worker(new URL(import.meta.url), { workerData: { wasm, scene, name, note, substeps } });
    const [{ micros, stretch }] = await once(worker, "message");
    ours ??= micros;
    const figures = `${micros.toFixed(2).padStart(12)}${(micros / ours).toFixed(1).padStart(9)} ×`;
    console.log(`  ${name.padEnd(12)}${figures}  stretch ${stretch.toFixed(2)}%  ${substeps} × ${note}`);
  }
}

if (isMainThread) {
  const wanted = words.filter((word) => word !== "--known");
  const chosen = SCENES.filter(({ name }) => wanted.length === 0 || wanted.some((word) => name.includes(word)));
  for (const scene of chosen) await compare(scene);
} else {
  parentPort?.postMessage(measure(workerData));
}
