"""Phantom Go: its rules, its referee, its bots and its game records."""

from dataclasses import replace

from facedown.games.phantom_go import sgf
from facedown.games.phantom_go.bots import chances, easy, guessing, referee, strong
from facedown.games.phantom_go.rules import game


def _warm_up() -> None:
    referee.warm_up()
    strong.warm_up()


phantom_go = replace(
    game.phantom_go,
    bots={"easy": easy.easy, "strong": strong.strong},
    chances=chances.chances,
    referee=referee.propose,
    warm_up=_warm_up,
    imagine=guessing.imagine,
    exports={"sgf": sgf.SGF},
)

__all__ = ["phantom_go"]
