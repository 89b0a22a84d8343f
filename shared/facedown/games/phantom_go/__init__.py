"""Phantom Go: its rules, its referee, its bot and its game records."""

from dataclasses import replace

from facedown.games.phantom_go import bots, guessing, referee, rules, sgf

phantom_go = replace(
    rules.phantom_go,
    bots={"easy": bots.easy},
    referee=referee.propose,
    warm_up=referee.warm_up,
    imagine=guessing.imagine,
    exports={"sgf": sgf.SGF},
)

__all__ = ["phantom_go"]
