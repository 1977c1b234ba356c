// Each engine's ways to make a rope. No rope touches anything, so the peers look for no contacts.

import Matter from "matter-js";
import * as planck from "planck";

import { GRAVITY, HZ, PIXELS, nodeMass } from "./scenes.js";
/** @import { Ropelab } from "../ropelab.js" */
/** @import { Engine, Scene, Tuning } from "./scenes.js" */

/** A link's stiffness times its length, in N. */
const AXIAL_STIFFNESS = 1e6;
/** Sets the load's moment of inertia, in metres. */
const LOAD_RADIUS = 0.2;

/** @param {Ropelab} ropelab @param {"Fine" | "Fast"} accuracy @returns {Tuning[]} */
export function ropelabTunings(ropelab, accuracy) {
  /** @type {Tuning["build"]} */
  const build = (scene, substeps) => {
    const link = scene.length / scene.links;
    const physics = `node_mass: ${scene.mass / scene.links}, air_friction: 0, spring_equilibrium: ${link * PIXELS},
      stiffness: ${AXIAL_STIFFNESS / link}, substeps: ${substeps}, accuracy: ${accuracy}`;
    const ropes = `(path: [(0, 0), (${scene.length * PIXELS}, 0)], nodes: ${scene.links + 1}),`.repeat(scene.ropes);
    const world = ropelab.world(`(physics: (${physics}), scene: (ropes: [${ropes}]))`, { metres: true });
    for (const rope of world.ropes()) {
      rope.addAnchor(0, { x: 0, y: 0 });
      if (scene.load > 0) rope.addWeight(scene.links, scene.load, LOAD_RADIUS);
    }
    const line = () => {
      const points = world.rope(0).points();
      return Array.from({ length: scene.links + 1 }, (_, i) => ({ x: points[2 * i], y: points[2 * i + 1] }));
    };
    return { step: () => world.step(), line, free: () => world.free() };
  };
  return [{ note: `Implicit and ${accuracy}`, build }];
}

/** Point masses on rigid constraints. @param {Scene} scene @param {number} substeps @param {number} sweeps */
function matterChain(scene, substeps, sweeps) {
  // Its unit of time is the millisecond.
  const gravity = { x: 0, y: GRAVITY * PIXELS, scale: 1e-6 };
  const iterations = { constraintIterations: sweeps, positionIterations: 0, velocityIterations: 0 };
  const engine = Matter.Engine.create({ gravity, ...iterations });
  const length = (scene.length / scene.links) * PIXELS;
  const ropes = Array.from({ length: scene.ropes }, () => {
    /** @type {Matter.Body[]} */
    const nodes = [];
    for (let node = 1; node <= scene.links; node++) {
      const body = Matter.Bodies.polygon(node * length, 0, 3, 1, { frictionAir: 0, collisionFilter: { mask: 0 } });
      Matter.Body.setMass(body, nodeMass(scene, node));
      // With no body there, `pointA` is in the world: the pin.
      const ends = { bodyA: nodes.at(-1), pointA: { x: 0, y: 0 }, bodyB: body };
      // It multiplies a stiffness by the step's share of 1/60 s, so this keeps a link rigid in a substep.
      const link = Matter.Constraint.create({ ...ends, length, stiffness: substeps });
      Matter.Composite.add(engine.world, [body, link]);
      nodes.push(body);
    }
    return nodes;
  });
  // It looks for contacts among the bodies that it listed when the world was last modified. This leaves it none.
  Object.assign(engine.world, { isModified: false });
  const step = () => {
    for (let i = 0; i < substeps; i++) Matter.Engine.update(engine, 1000 / HZ / substeps);
  };
  const line = () => [{ x: 0, y: 0 }, ...ropes[0].map(({ position }) => Matter.Vector.div(position, PIXELS))];
  return { step, line };
}

/** @type {Tuning[]} */
export const MATTER = [8, 2, 32].map((sweeps) => ({
  note: `${sweeps} sweeps`,
  build: (scene, substeps) => matterChain(scene, substeps, sweeps),
}));

/**
 * Rods on revolute joints, or point masses on distance joints.
 * @param {Scene} scene
 * @param {number} substeps
 * @param {{rods: boolean, velocitySweeps: number, positionSweeps: number}} tuning
 * @returns {Engine}
 */
function planckChain(scene, substeps, { rods, velocitySweeps, positionSweeps }) {
  const world = new planck.World({ gravity: { x: 0, y: GRAVITY }, allowSleep: false, continuousPhysics: false });
  const ground = world.createBody();
  const length = scene.length / scene.links;
  const at = (/** @type {number} */ x) => ({ x, y: 0 });
  const addBody = (/** @type {number} */ x, /** @type {number} */ mass, /** @type {number} */ inertia) => {
    const body = world.createDynamicBody(at(x));
    body.setMassData({ mass, center: at(0), I: inertia });
    return body;
  };
  const ropes = Array.from({ length: scene.ropes }, () => {
    const bodies = [ground];
    for (let i = 0; i < scene.links; i++) {
      const mass = rods ? scene.mass / scene.links : nodeMass(scene, i + 1);
      const body = addBody((i + (rods ? 0.5 : 1)) * length, mass, rods ? (mass * length ** 2) / 12 : 0);
      if (rods) world.createJoint(new planck.RevoluteJoint({}, bodies[i], body, at(i * length)));
      else world.createJoint(new planck.DistanceJoint({}, bodies[i], body, at(i * length), at((i + 1) * length)));
      bodies.push(body);
    }
    if (rods && scene.load > 0) {
      const load = addBody(scene.length, scene.load, (scene.load * LOAD_RADIUS ** 2) / 2);
      world.createJoint(new planck.RevoluteJoint({}, bodies[scene.links], load, at(scene.length)));
    }
    return bodies.slice(1);
  });
  const step = () => {
    for (let i = 0; i < substeps; i++) world.step(1 / HZ / substeps, velocitySweeps, positionSweeps);
  };
  return { step, line: () => [at(0), ...ropes[0].map((body) => body.getWorldPoint(at(rods ? length / 2 : 0)))] };
}

/** @type {Tuning[]} */
export const PLANCK = [false, true].flatMap((rods) =>
  [[8, 3], [2, 1], [32, 8]].map(([velocitySweeps, positionSweeps]) => ({
    note: `${rods ? "revolute" : "distance"} joints, ${velocitySweeps} + ${positionSweeps} sweeps`,
    build: (scene, substeps) => planckChain(scene, substeps, { rods, velocitySweeps, positionSweeps }),
  })),
);
