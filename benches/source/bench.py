import math
import os
import time

from ropelab_portable import Rope, Tuning

NODES, STEPS, SUBSTEPS = 51, 180, int(os.environ["SUBSTEPS"])


def start():
    return [10.0 * i for i in range(NODES)], [0.0] * NODES


def portable():
    tuning, level = Tuning(), []
    tuning.node_mass, tuning.air_friction, tuning.spring_equilibrium, tuning.stiffness = 0.02, 0.0, 10.0, 4e6
    rope = Rope(tuning, *start())
    rope.pin(0, 0.0, 0.0)
    rope.set_weight(NODES - 1, 100.0, 0.0, 0.0)
    return lambda: rope.step(1 / 60, 0.0, level), rope.x, rope.y


def verlet():
    (x, y), (old_x, old_y), fall = start(), start(), 981 / (60 * SUBSTEPS) ** 2
    inverse = [0.0] + [1 / 0.02] * (NODES - 2) + [1 / 100.02]

    def step():
        for _ in range(SUBSTEPS):
            for i in range(1, NODES):
                px, py = x[i], y[i]
                x[i], y[i] = px + (px - old_x[i]), py + (py - old_y[i] + fall)
                old_x[i], old_y[i] = px, py
            for i in range(NODES - 1):
                dx, dy = x[i + 1] - x[i], y[i + 1] - y[i]
                length, a, b = math.sqrt(dx * dx + dy * dy), inverse[i], inverse[i + 1]
                pull = (length - 10.0) / (length * (a + b))
                x[i], y[i] = x[i] + dx * pull * a, y[i] + dy * pull * a
                x[i + 1], y[i + 1] = x[i + 1] - dx * pull * b, y[i + 1] - dy * pull * b

    return step, x, y


def measure(make):
    longest, times = 0.0, []
    for _ in range(3):
        (step, x, y), spent = make(), 0.0
        for _ in range(STEPS):
            before = time.process_time()
            step()
            spent += time.process_time() - before
            longest = max(longest, sum(map(math.dist, zip(x, y), zip(x[1:], y[1:]))))
        times.append(spent)
    return longest / 5 - 100, 1e6 * min(times) / STEPS


print(*measure(portable), *measure(verlet))
