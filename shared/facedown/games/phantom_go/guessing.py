"""A whole position that fits what one viewer has seen and heard."""

from random import Random
from typing import Any

from facedown.games.phantom_go.board import EMPTY, STONES, fingerprint, painted, place, rows
from facedown.games.phantom_go.grids import HINT, MARKER, read
from facedown.kit import View


def imagine(view: View, random: Random) -> dict[str, Any]:
    board, counting = guess_board(view, random), view.phase == "counting"
    stones = [board.count(stone) for stone in STONES]
    values: dict[str, Any] = {
        "true_board": rows(board),
        "positions": [fingerprint(board)],
        "stones": stones,
        "prisoners": [0, 0],
        "said": None,
        "passes": 0,
        "turns": sum(stones),
        "final_board": rows(board) if counting else None,
        "proposal": [] if counting and view.active else None,
        "settlement": None,
    }
    for seat in view.seats:
        values |= {
            f"board.{seat}": rows(board.replace(STONES[1 - seat], EMPTY)),
            f"hints.{seat}": rows(EMPTY * len(board)),
            f"refused.{seat}": [],
            f"last_move.{seat}": None,
            f"atari.{seat}": [0, 0],
            f"unaccounted.{seat}": stones[1 - seat],
            f"confirmed.{seat}": [] if counting and view.active and seat not in view.active else None,
        }
    return values


def guess_board(view: View, random: Random) -> str:
    """The right number of stones of each colour, none without a liberty; unseen ones go first where hints point."""
    for variable in ("true_board", "final_board"):
        if view.sees(variable) and view[variable]:
            return read(view, variable)
    known = hints = EMPTY * view.options.size**2
    if view.sees(f"board.{view.seat}"):
        known, hints = read(view, f"board.{view.seat}").replace(MARKER, EMPTY), read(view, f"hints.{view.seat}")
    stones = view["stones"] if view.sees("stones") else [0, 0]
    points = random.sample(range(len(known)), len(known))
    points.sort(key=lambda point: hints[point] != HINT)
    # On a crowded board, an unlucky order can leave no room.
    for _ in range(len(points)):
        board = _filled(known, points, stones)
        if [board.count(stone) for stone in STONES] == stones:
            break
        random.shuffle(points)
    return board


def _filled(board: str, points: list[int], stones: list[int]) -> str:
    for seat, stone in enumerate(STONES):
        missing = stones[seat] - board.count(stone)
        for point in points:
            if missing > 0 and (placed := place(board, point, seat)) and not placed.captured:
                board, missing = painted(board, [point], stone), missing - 1
    return board
