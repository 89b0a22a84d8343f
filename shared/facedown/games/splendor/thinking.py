"""`strong` searches in a fast model of the game. Numba is slow to import, so that waits until it must think."""

from facedown.kit import Action, Turn

BATCH = 100
MOST_PLAYOUTS = 5000


def strong(turn: Turn) -> Action:
    if len(turn.legal) == 1:
        return turn.legal[0]
    from facedown.games.splendor.conversion import move_of, state_of
    from facedown.games.splendor.search import best_move

    moves, most = [move_of(action) for action in turn.legal], turn.playouts or MOST_PLAYOUTS
    return turn.legal[
        best_move(state_of(turn.view), moves, turn.batches(BATCH, most), most, turn.random.getrandbits(32))
    ]


def warm_up() -> None:
    """Compiles the search, or loads it from Numba's cache, by searching an empty table."""
    import numpy as np

    from facedown.games.splendor import model
    from facedown.games.splendor.search import best_move

    state = np.zeros(model.SIZE, np.int64)
    state[model.SEATS] = 2
    best_move(state, [model.PASS], [1], 1, 0)
