"""Distances and ways on Ambush's board, for both of its bots."""

from collections.abc import Collection

from facedown.games.ambush import LINES, Square

NEIGHBOURS = {square: [line[0] for line in lines] for square, lines in LINES.items()}


def distance(one: Square, other: Square) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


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
