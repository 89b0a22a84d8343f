"""The board as one seat knows it: its own pieces, and the chance of each face for the enemy's."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from facedown.games.ambush import LINES, STRENGTH, Square, survivor

FACES = [*STRENGTH, "mine", "flag"]
SURVIVOR = {attacker: {defender: survivor(attacker, defender) for defender in FACES} for attacker in STRENGTH}

Move = tuple[Square, Square]
Odds = Mapping[str, float]
"""The chance of each face that a piece may have."""


class Own(NamedTuple):
    face: str
    hidden: bool
    moved: bool


class Enemy(NamedTuple):
    odds: Odds
    hidden: bool
    moved: bool


OwnPieces = dict[Square, Own]
Enemies = dict[Square, Enemy]


def first_in_each_line(square: Square, own: OwnPieces, enemies: Enemies) -> Iterator[Square]:
    """Yields the squares of the pieces that a scout on this square could reach, or be reached by."""
    for line in LINES[square]:
        for there in line:
            if there in own or there in enemies:
                yield there
                break
