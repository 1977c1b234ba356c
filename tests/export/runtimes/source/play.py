"""Plays the pygame example from its start to its flag with mouse events, and runs the snippet that the export prints."""

import runpy
import sys

import pygame

sys.path.insert(0, ".")
import swing  # noqa: E402


def frames(game, until):
    for _ in range(600):
        if until():
            return
        game.frame(1 / 60)
    sys.exit(f"stuck at {game.position}")


def button(kind, at=(0, 0)):
    pygame.event.post(pygame.event.Event(kind, button=1, pos=at))


game = swing.Game()
button(pygame.MOUSEBUTTONDOWN, (400, 30))
frames(game, lambda: game.position[0] > 250)
rope = game.rope
assert game.is_holding and abs(rope.tension[0]) > 0
frames(game, lambda: game.position[0] > 560)
button(pygame.MOUSEBUTTONUP)
frames(game, lambda: game.has_won)
assert game.falls == 0 and not game.is_holding
assert game.screen.get_at([round(it) for it in game.position]) == pygame.Color(swing.PLAYER_COLOUR)

# With no rope the player falls, and starts again.
game = swing.Game()
game.velocity = (200.0, 0.0)
game.position = (200.0, 300.0)
frames(game, lambda: game.falls == 1)

pygame.init()
pygame.time.set_timer(pygame.QUIT, 500)
snippet = runpy.run_path("game.py")
lit = pygame.mask.from_threshold(snippet["screen"], "white", (1, 1, 1)).count()
assert lit > 200 and snippet["world"].steps > 0, lit
