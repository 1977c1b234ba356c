import assert from "node:assert";
import v8 from "node:v8";

function drive(world, t) {
  const [strand, rope, held] = world.ropes;
  strand.pin(0, 2 * t + (t < 80 ? 0 : 300), 0);
  strand.turnRoot(t < 20 ? 1 : Math.cos(Math.PI / 2), t < 20 ? 0 : 1, t >= 50);
  for (const obstacle of world.obstacles) if (!obstacle.isWall) obstacle.moveTo(t, -t, 1, 0);
  rope.reelSpeed = -30;
  if (t === 100) rope.cut(2);
  held.pull(0, -450, -200);
}

const makers = await Promise.all([WORLDS].map(async (name) => (await import(`./${name}.js`)).newWorld));
for (const [place, make] of makers.entries()) {
  const world = make();
  for (let t = 0; t < Math.round(2 * world.stepHz); t++) {
    if (place === 0) drive(world, t);
    world.step();
  }
  const words = world.ropes.flatMap((rope) => [
    ...Array.from(rope.x, (x, i) => `${x} ${rope.y[i]} ${rope.vx[i]} ${rope.vy[i]}`),
    ...rope.intact.slice(0, -1).map((intact) => (intact ? "intact" : "torn")),
  ]);
  console.log(words.join(" "));
}

// V8 boxes every number until it has compiled a function, and later in a branch that it seldom takes.
const used = () => v8.getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;
function run(worlds, steps) {
  for (const world of worlds) for (let t = 0; t < steps; t++) world.step();
  return worlds;
}
for (let round = 0; round < 5; round++) run(makers.map((make) => make()), 240);
const worlds = run(makers.map((make) => make()), 120);
globalThis.gc();
const before = used();
run(worlds, 120);
const bytes = (used() - before) / (120 * worlds.flatMap((world) => world.ropes).length);
assert(bytes >= 0 && bytes < 8, `a step makes ${bytes} bytes of garbage for each rope`);
