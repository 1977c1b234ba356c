// Plays the game of ponytail.rs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { load } from "./ropelab.js";

const v = (x, y) => ({ x, y });
const pose = (x, y, angle = 0) => ({ at: v(x, y), angle });

const preset = readFileSync("strands.ron", "utf8");
const world = (await load()).world(preset, { empty: true });
const hair = world.addPresetRope(preset, v(100, 50), { degrees: 10 });
const blade = world.addPresetRope(preset, v(160, 100), { mirrored: true, index: 1 });
const [head, legs] = [hair.root(), world.addCircle(v(100, 88), 8)];
blade.set("shape_hz", 2);
blade.setCurve("node_mass", [[0, 2], [1, 0.5]]);
legs.setSoft(true);
const [water, draught] = [{ density: 1, drag: 4, flow: v(20, 0) }, { drag: 6, flow: v(0, -200) }];
const pool = world.addRectZone(pose(210, 70, 5), v(60, 80), water);
const fan = world.addCircleZone(pose(120, 60), 20, draught);
world.addPolygonZone(pose(160, 100), [v(-20, 0), v(20, 0), v(0, -40)], water);
blade.settle();
const read = [blade.poseAt(1).at.x];
world.settle();
const door = world.addRectBody(pose(400, 0), v(40, 4), 2);
world.addHinge(world.endAt(v(380, 0)), door.endAt(v(-20, 0)), { low: -10, high: 30, damping: 0.01 });

for (let frame = 0; frame < 100; frame++) {
  const x = 220 - 2 * Math.abs(frame - 60);
  head.move(v(x, 50));
  head.turn(frame % 10, frame > 60);
  legs.move(v(x, 88), 0);
  if (frame === 70) {
    pool.set(pose(200, 60), draught);
    fan.remove();
  }
  world.advance(1 / 50);
}
const [tip, root] = [hair.poseAt(1), head.state()];
assert(root.holds && root.clamps && root.mirrored && root.ropeId === hair.id);
assert.throws(() => hair.strip({ smoothing: 99 }), /smoothing/);
read.push(tip.at.x, tip.at.y, tip.angle, hair.radiusAt(0.5), world.windAt(v(30, 40)).x);
read.push(root.pose.at.x, root.pose.angle, door.state().pose.angle);
for (const style of [undefined, { widthScale: 2, tileLength: 6, smoothing: 4, wholePixels: true }, {}]) {
  const { vertices: it, indices } = hair.strip(style);
  let sum = 0;
  for (let i = 0; i < it.length; i += 4) sum += it[i] + 2 * it[i + 1] + 3 * it[i + 2] + 5 * it[i + 3];
  read.push(sum, indices.reduce((a, b) => a + b));
}
read.push(world.anchors().length, world.weights().length, world.obstacles().length, world.zones().length);

blade.root().clamp(false);
blade.setMaterial(null);
hair.setMaterial("(physics: (node_mass: 0.2))");
for (let step = 0; step < 5; step++) world.step();
console.log(`${read.join(" ")}\n${world.hash()}`);
