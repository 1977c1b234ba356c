function drive(world, t) {
  const [strand, rope, held] = world.ropes;
  strand.pin(0, 2 * t + (t < 80 ? 0 : 300), 0);
  strand.turnRoot(t < 20 ? 1 : Math.cos(Math.PI / 2), t < 20 ? 0 : 1, t >= 50);
  for (const obstacle of world.obstacles) if (!obstacle.isWall) obstacle.moveTo(t, -t, 1, 0);
  rope.reelSpeed = -30;
  if (t === 100) rope.cut(2);
  held.pull(0, -450, -200);
}

for (const [place, name] of [WORLDS].entries()) {
  const world = (await import(`./${name}.js`)).newWorld();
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
