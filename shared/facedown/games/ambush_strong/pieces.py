"""The board as one seat knows it: its own pieces, and the chance of each face for the enemy's."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from facedown.games.ambush import LINES, STRENGTH, Square, survivor

NEIGHBOURS = {square: [line[0] for line in lines] for square, lines in LINES.items()}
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


def distance(one: Square, other: Square) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def first_in_each_line(square: Square, own: OwnPieces, enemies: Enemies) -> Iterator[Square]:
    """Yields the squares of the pieces that a scout on this square could reach, or be reached by."""
    for line in LINES[square]:
        for there in line:
            if there in own or there in enemies:
                yield there
                break


def steps_from(square: Square, obstacles: Collection[Square]) -> dict[Square, int]:
    """Returns the steps to each square that can be reached. A way may end on an obstacle, but not lead through one."""
    steps, queue = {square: 0}, [square]
    for here in queue:
        further = steps[here] + 1
        for there in NEIGHBOURS[here]:
            if there not in steps:
                steps[there] = further
                if there not in obstacles:
                    queue.append(there)
    return steps
