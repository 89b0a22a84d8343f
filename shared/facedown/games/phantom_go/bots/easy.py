"""Phantom Go's easy bot. It builds connected shapes, answers the referee's "atari", and keeps its eyes."""

from math import isqrt

from facedown.games.phantom_go.rules.board import EMPTY, STONES, diagonals, neighbours, painted, region
from facedown.games.phantom_go.rules.grids import HINT, MARKER, read
from facedown.games.phantom_go.rules.play import Pass, tries
from facedown.kit import Action, Turn, View

URGENT = 5.0
"""Added to a point's worth, which is otherwise around 1."""


def easy(turn: Turn) -> Action:
    if turn.view.phase == "counting":
        return turn.legal[0]
    view, size, own = turn.view, turn.view.options.size, STONES[turn.view.seat]
    board = _guessed_board(view)
    refused = {y * size + x for x, y in view[f"refused.{view.seat}"]}
    hunted = _hunted(view, board)
    worth = {
        point: _worth(board, point, own) + turn.random.random() + _urgency(board, point, hunted)
        for point, content in enumerate(board)
        if content != own
        and point not in refused
        and (content == EMPTY or point in hunted)
        and not _is_eye(board, point, own)
    }
    if not worth:
        return Pass()
    return tries(size)[max(worth, key=worth.__getitem__)]


def _guessed_board(view: View) -> str:
    hinted = [point for point, content in enumerate(read(view, f"hints.{view.seat}")) if content == HINT]
    return painted(read(view, f"board.{view.seat}").replace(MARKER, EMPTY), hinted, STONES[1 - view.seat])


def _hunted(view: View, board: str) -> set[int]:
    """Where the last liberty may be of a chain that the last move put in atari. It may be a point that was suicide."""
    enemy = 1 - view.seat
    if not view[f"atari.{view.seat}"][enemy]:
        return set()
    x, y = view[f"last_move.{view.seat}"]
    around = neighbours(len(board))
    touched = around[y * view.options.size + x]
    chains = [region(board, near) for near in touched if board[near] == STONES[enemy]]
    if chains:
        return {point for chain in chains for point in chain.points | chain.border}
    return {near for near in touched if board[near] == EMPTY}


def _urgency(board: str, point: int, hunted: set[int]) -> float:
    """A point that was refused before goes first, since being refused again costs nothing."""
    return 0 if point not in hunted else URGENT if board[point] == EMPTY else 2 * URGENT


def _is_eye(board: str, point: int, own: str) -> bool:
    corners = [board[each] for each in diagonals(len(board))[point]]
    hostile = len(corners) - corners.count(own) - corners.count(EMPTY)
    return all(board[each] == own for each in neighbours(len(board))[point]) and hostile < 1 + (len(corners) == 4)


def _worth(board: str, point: int, own: str) -> float:
    size = isqrt(len(board))
    x, y = point % size, point // size
    line = min(x, y, size - 1 - x, size - 1 - y)
    sides = [board[each] for each in neighbours(len(board))[point]]
    corners = [board[each] for each in diagonals(len(board))[point]]
    touches_enemy = any(each not in (own, EMPTY) for each in sides)
    if touches_enemy and own in sides:
        return 1.5
    return 0.5 * min(line, 2) + 0.5 * (own in corners + sides) - 0.6 * max(sides.count(own) - 1, 0)
