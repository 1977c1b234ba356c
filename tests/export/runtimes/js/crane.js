// Plays the game of crane.rs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { load } from "./ropelab.js";

const v = (x, y) => ({ x, y });
const pose = (x, y, angle = 0) => ({ at: v(x, y), angle });
const show = (...numbers) => process.stdout.write(numbers.join(" ") + " ");

const world = (await load()).world(readFileSync("level.ron", "utf8"));

function run(steps) {
  for (let step = 0; step < steps; step++) {
    world.step();
    for (const one of world.breaks()) {
      assert(!one.cameOff);
      show(one.attachmentId, one.time, one.at.x);
    }
  }
}

world.set("reeling", "Spool");
world.set("stretch_limit_percent", 0.1);
const [hoist, line, player] = [world.rope(0), world.rope(1), world.player];

const crate = world.addRectBody(pose(10, 215, 5), v(40, 30), 200, 0.5);
const trolley = world.addCapsuleBody(pose(340, 20), 5, 20, 5, 0.5);
const lamp = world.addCircleBody(pose(150, -100), 10, 2, 0.5);
const wedge = world.addPolygonBody(pose(200, -900), [v(0, 0), v(30, 0), v(0, 20)], 3, 0.5);
const hook = world.attach(hoist.endAt(10), crate.endAt(v(-10, -15)));
const eye = world.attach(line.slideAt(0.1), trolley.endAt(v(0, -10)), { friction: 0.05 });
const nail = world.attach(world.endAt(v(150, -120)), lamp.endAt(v(0, -20)), { breakForce: 5 });

wedge.push(v(300, 0), v(200, -890));
wedge.spin(500);
line.setNumberedLoad(3, 0.5, 4);
line.setNumberedLoad(4, 0.7, 6);
hoist.reel(-50);
line.setForce(15, v(3, -20));
wedge.setForce(v(2, -1), 0.05);
world.addLooseWeight(v(-900, 0), 1, 5).setForce(v(-4, 0));
world.setSideGravity(20);
assert(!world.grab(v(0, -500), 10) && world.grab(v(660, 92), 10));
world.movePointer(v(660, 95));
player.hold();
player.steer(-0.3, 1);
run(60);
world.setBlend(0.5);

const turned = wedge.state();
show(crate.pose().at.y, crate.pose().angle, turned.pose.at.x, turned.pose.angle, turned.centre.y, turned.velocity.x);
show(turned.spin, turned.mass, turned.inertia, hoist.nodesPaidOut());
const [hooked, slid] = [hook.state(), eye.state()];
assert(hooked.intact && !nail.state().intact && slid.a.kind === "slide" && world.body(slid.b.id) === trolley);
show(hooked.a.node, slid.a.along, slid.b.at.y, hooked.force.y, slid.pointA.x, slid.pointB.y);
const climber = player.state();
assert(climber.holds && !climber.rides && climber.ropeId === 2);
show(climber.point.y, climber.velocity.x, climber.size.y, climber.along);

world.letGo();
player.ride();
run(5);
assert(player.state().rides);
player.letGo();
wedge.remove();
nail.remove();
assert.throws(() => wedge.spin(1), { status: "stale" });
assert.throws(() => world.attach(hoist.endAt(99), line.endAt(0)), { status: "range" });
run(5);
const own = trolley.state();
trolley.handIn(6, 300, { at: own.centre, angle: own.pose.angle }, own.velocity, 90);
run(1);
show(trolley.impulse().linear.x, trolley.impulse().linear.y, trolley.impulse().angular);
show(world.bodies().length, world.attachments().length);
console.log("\n" + world.hash());
