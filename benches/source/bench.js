import { Rope, Tuning } from "./ropelab_portable.js";

const NODES = 51, STEPS = 180;
const start = () => [Float64Array.from({ length: NODES }, (_, i) => 10 * i), new Float64Array(NODES)];

function portable() {
  const tuning = Object.assign(new Tuning(), { nodeMass: 0.02, airFriction: 0, springEquilibrium: 10, stiffness: 4e6 });
  const rope = new Rope(tuning, ...start()), level = [];
  rope.pin(0, 0, 0);
  rope.setWeight(NODES - 1, 100, 0, 0);
  return { x: rope.x, y: rope.y, step: () => rope.step(1 / 60, 0, level) };
}

function verlet(substeps) {
  const [x, y] = start(), [oldX, oldY] = start(), fall = 981 / (60 * substeps) ** 2;
  const inverse = x.map((_, i) => (i === 0 ? 0 : 1 / (i === NODES - 1 ? 100.02 : 0.02)));
  function step() {
    for (let substep = 0; substep < substeps; substep++) {
      for (let i = 1; i < NODES; i++) {
        const px = x[i], py = y[i];
        x[i] += px - oldX[i]; y[i] += py - oldY[i] + fall;
        oldX[i] = px; oldY[i] = py;
      }
      for (let i = 0; i < NODES - 1; i++) {
        const dx = x[i + 1] - x[i], dy = y[i + 1] - y[i], length = Math.sqrt(dx * dx + dy * dy);
        const a = inverse[i], b = inverse[i + 1], pull = (length - 10) / (length * (a + b));
        x[i] += dx * pull * a; y[i] += dy * pull * a;
        x[i + 1] -= dx * pull * b; y[i + 1] -= dy * pull * b;
      }
    }
  }
  return { x, y, step };
}

function stretch({ x, y, step }) {
  let longest = 0;
  for (let n = 0; n < STEPS; n++) {
    step();
    longest = Math.max(longest, x.slice(1).reduce((sum, _, i) => sum + Math.hypot(x[i + 1] - x[i], y[i + 1] - y[i]), 0));
  }
  return longest / 5 - 100;
}

/** Several swings make one run, since the clock is coarse. */
function micros(make, swings) {
  const time = () => {
    const before = process.cpuUsage();
    for (let swing = 0; swing < swings; swing++) for (let n = 0, { step } = make(); n < STEPS; n++) step();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / (swings * STEPS);
  };
  return Math.min(time(), time(), time());
}

if (process.argv[2] === "search") {
  let substeps = 8;
  while (stretch(verlet(substeps)) > 1) substeps = Math.ceil(substeps * 1.03);
  console.log(String(substeps));
} else {
  const plain = () => verlet(Number(process.env.SUBSTEPS));
  console.log(`${stretch(portable())} ${micros(portable, 200)} ${stretch(plain())} ${micros(plain, 3)}`);
}
