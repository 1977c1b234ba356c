"""A small pygame game on the Portable solver: hold the mouse button to hook the ceiling, and let go to reach the flag.

Run it beside ropelab_portable.py: pip install pygame-ce && python swing.py
"""

from __future__ import annotations

import math

import pygame

from ropelab_portable import Obstacle, Rope, Tuning, World

START = (110.0, 288.0)
CEILING, LEFT_LEDGE, RIGHT_LEDGE = (0, 0, 900, 30), (0, 300, 110, 300), (600, 470, 300, 130)
PLAYER_MASS, PLAYER_RADIUS, PLAYER_COLOUR = 70.0, 12.0, "orange"
NODES = 16
REEL_SPEED = 30.0


class Game:
    def __init__(self) -> None:
        self.screen = pygame.display.set_mode((900, 600))
        self.world = World(60.0)
        self.blocks = [pygame.Rect(block) for block in (CEILING, LEFT_LEDGE, RIGHT_LEDGE)]
        for block in self.blocks:
            xs, ys = zip(block.topleft, block.topright, block.bottomright, block.bottomleft)
            self.world.obstacles.append(Obstacle(list(xs), list(ys), 0.0, True))
        self.position, self.velocity = START, (0.0, 0.0)
        self.rope: Rope | None = None
        self.is_holding, self.has_won, self.falls = False, False, 0

    def hook(self, hook_x: float) -> None:
        """Lays a rope from the ceiling to the player, who hangs on its last node as a weight."""
        (x, y), hook_y = self.position, self.blocks[0].bottom + 3.0
        tuning = Tuning()
        tuning.stiffness, tuning.spring_damping, tuning.is_elastic = 1e6, 200.0, True
        tuning.spring_equilibrium = math.hypot(x - hook_x, y - hook_y) / (NODES - 1)
        tuning.min_length, tuning.bounce_percent = 60.0, 0.0
        shares = [node / (NODES - 1) for node in range(NODES)]
        xs, ys = [hook_x + (x - hook_x) * it for it in shares], [hook_y + (y - hook_y) * it for it in shares]
        rope = Rope(tuning, xs, ys)
        rope.pin(0, hook_x, hook_y)
        rope.set_weight(NODES - 1, PLAYER_MASS, PLAYER_RADIUS, 0.0)
        rope.add_velocity(NODES - 1, *self.velocity)
        rope.reel_speed = -REEL_SPEED
        self.rope, self.world.ropes, self.is_holding = rope, [rope], True

    def let_go(self) -> None:
        if self.rope is not None:
            self.rope.set_weight(NODES - 1, 0.0, 0.0, 0.0)
            self.rope.reel_speed = 0.0
            self.rope.restart()
        self.is_holding = False

    def fly(self, seconds: float) -> None:
        """The game's own physics, for a player who is on no rope."""
        (x, y), (vx, vy) = self.position, self.velocity
        vy += 981.0 * seconds
        x, y = x + vx * seconds, y + vy * seconds
        for ledge in self.blocks[1:]:
            if ledge.left <= x <= ledge.right and self.position[1] <= ledge.top - PLAYER_RADIUS <= y:
                y, vx, vy = ledge.top - PLAYER_RADIUS, 0.0, 0.0
                self.has_won = self.has_won or ledge is self.blocks[2]
        self.position, self.velocity = (x, y), (vx, vy)
        if y > 700.0:
            self.position, self.velocity, self.falls = START, (0.0, 0.0), self.falls + 1

    def frame(self, seconds: float) -> bool:
        """Returns False once the window is closed."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            if event.type == pygame.MOUSEBUTTONDOWN:
                self.hook(float(event.pos[0]))
            elif event.type == pygame.MOUSEBUTTONUP:
                self.let_go()
        self.world.advance(seconds)
        if self.rope is not None and self.is_holding:
            self.position, self.velocity = (self.rope.x[-1], self.rope.y[-1]), (self.rope.vx[-1], self.rope.vy[-1])
        else:
            self.fly(seconds)
        self.draw()
        return True

    def draw(self) -> None:
        self.screen.fill("gray10")
        for block in self.blocks:
            pygame.draw.rect(self.screen, "gray35", block)
        pygame.draw.line(self.screen, "white", (860, 470), (860, 400), 2)
        pygame.draw.polygon(self.screen, "green" if self.has_won else "red", [(860, 400), (860, 430), (820, 415)])
        for rope in self.world.ropes:
            pygame.draw.lines(self.screen, "white", False, list(zip(rope.x, rope.y)), 3)
        pygame.draw.circle(self.screen, PLAYER_COLOUR, self.position, PLAYER_RADIUS)
        pygame.display.flip()


if __name__ == "__main__":
    game, clock = Game(), pygame.time.Clock()
    while game.frame(min(clock.tick(60) / 1000, 0.05)):
        pass
