"""The referee's proposal: a chain is dead if random games from the final board mostly give its points to the enemy."""

import time

from facedown.games.phantom_go.rules.board import EMPTY, STONES, pairs, regions
from facedown.games.phantom_go.rules.counting import Propose
from facedown.games.phantom_go.rules.grids import read
from facedown.kit import Action, Turn

BATCH = 100
BATCHES = 10
MOST_SECONDS = 3.0
"""The referee starts no new batch of playouts after this many seconds."""
DEAD_SHARE = 0.6


def warm_up() -> None:
    """Compiles the playouts, or loads them from Numba's cache."""
    from facedown.games.phantom_go.bots.playouts import owned

    owned(STONES.ljust(25, EMPTY), 1, 0)


def propose(turn: Turn) -> Action:
    from facedown.games.phantom_go.bots.playouts import owned

    warm_up()
    board, deadline = read(turn.view, "final_board"), time.monotonic() + MOST_SECONDS
    batches: list[list[list[int]]] = []
    while len(batches) < BATCHES and time.monotonic() < deadline:
        batches.append(owned(board, BATCH, turn.random.getrandbits(32)))
    dead: set[int] = set()
    for seat, stone in enumerate(STONES):
        for chain, _ in regions(board, stone):
            lost = sum(batch[1 - seat][point] for batch in batches for point in chain)
            if lost > DEAD_SHARE * len(chain) * BATCH * len(batches):
                dead |= chain
    return Propose(dead=pairs(dead, turn.view.options.size))
