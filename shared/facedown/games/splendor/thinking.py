"""`strong`, and a seat's chances. Numba is slow to import, so that waits until they are asked for."""

from facedown.kit import Action, Turn


def strong(turn: Turn) -> Action:
    if len(turn.legal) == 1:
        return turn.legal[0]
    from facedown.games.splendor.conversion import move_of
    from facedown.games.splendor.verdict import judge

    best = judge(turn).move
    return next(action for action in turn.legal if move_of(action) == best)


def chances(turn: Turn) -> float:
    from facedown.games.splendor.verdict import judge

    return judge(turn).chances[turn.view.seat]


def warm_up() -> None:
    """Compiles the search, or loads it from Numba's cache, by searching an empty table."""
    import numpy as np

    from facedown.games.splendor import model
    from facedown.games.splendor.verdict import search

    state = np.zeros(model.SIZE, np.int64)
    state[model.SEATS] = 2
    search(state, [1], 1, [0])
