import importlib
import math


def drive(world, t):
    strand, rope, held = world.ropes[:3]
    strand.pin(0, 2.0 * t + (0.0 if t < 80 else 300.0), 0.0)
    strand.turn_root(1.0 if t < 20 else math.cos(math.pi / 2), float(t >= 20), t >= 50)
    for obstacle in world.obstacles:
        if not obstacle.is_wall:
            obstacle.move_to(t, -t, 1.0, 0.0)
    rope.reel_speed = -30.0
    if t == 100:
        rope.cut(2)
    held.pull(0, -450.0, -200.0)


names = [WORLDS]  # noqa: E501
for place, name in enumerate(names):
    world = importlib.import_module(name).new_world()
    for t in range(round(2 * world.step_hz)):
        if place == 0:
            drive(world, t)
        world.step()
    for rope in world.ropes:
        print(*(number for node in zip(rope.x, rope.y, rope.vx, rope.vy) for number in node), end=" ")
        print(*("intact" if intact else "torn" for intact in rope.intact[:-1]), end=" ")
    print()
