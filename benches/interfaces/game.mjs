// The JavaScript game that `run` times.

import { load } from "./ropelab.js";
import preset from "./vine_preset.js";

const { ROPES, FRAMES, DRAW } = process.env;
const world = (await load()).world(preset, { empty: true });
const ropes = Array.from({ length: Number(ROPES) }, (_, i) => world.addPresetRope(preset, { x: 30 * i, y: 0 }));
for (let left = Number(FRAMES); left > 0; left--) {
  world.advance(1 / 60);
  for (const rope of ropes) {
    if (DRAW === "line") rope.pieces();
    else if (DRAW === "strip") rope.strip();
  }
}
