"""A whole position that fits what one viewer has seen and heard."""

from collections import Counter
from random import Random
from typing import Any

from facedown.games.phantom_go.rules.board import EMPTY, STONES, fingerprint, painted, regions, rows
from facedown.games.phantom_go.rules.counting import COUNTER_OFFERS
from facedown.games.phantom_go.rules.grids import HINT, MARKER, read
from facedown.kit import View

ATTEMPTS = 20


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
        "marks": [] if counting and view.active else None,
        "counter_offers_left": [COUNTER_OFFERS, COUNTER_OFFERS] if counting else None,
        "settlement": None,
    }
    for seat in view.seats:
        values |= {
            f"board.{seat}": rows(board.replace(STONES[1 - seat], EMPTY)),
            f"hints.{seat}": rows(EMPTY * len(board)),
            f"refused.{seat}": [],
            f"last_move.{seat}": None,
            f"atari.{seat}": [0, 0],
            f"captured.{seat}": [],
            f"unaccounted.{seat}": stones[1 - seat],
            f"confirmed.{seat}": [] if counting and view.active and seat not in view.active else None,
        }
    return values


def guess_board(view: View, random: Random) -> str:
    """Every chain has a liberty, and unseen stones go first where the hints point.

    If no attempt finds room for all of them, which takes a very crowded board, a few are left out.
    """
    for variable in ("true_board", "final_board"):
        if view.sees(variable) and view[variable]:
            return read(view, variable)
    area, stones = view.options.size**2, view["stones"] if view.sees("stones") else [0, 0]
    if view.sees(f"board.{view.seat}"):
        seat, hints = view.seat, read(view, f"hints.{view.seat}")
        known = read(view, f"board.{seat}").replace(MARKER, EMPTY)
    else:
        seat, hints, start = 0, EMPTY * area, random.randrange(area)
        known = painted(hints, ((start + n) % area for n in range(stones[seat])), STONES[seat])
    free = [point for point in random.sample(range(area), area) if known[point] == EMPTY]
    # An enemy chain has a liberty as long as one point stays empty in the space that it lies in.
    needs = [space.points for space in regions(known, EMPTY)] + [own.border for own in regions(known, STONES)]
    for _ in range(ATTEMPTS):
        kept = _liberties(needs, hints, random)
        if len(free) - len(kept) >= stones[1 - seat]:
            break
    room = sorted((point for point in free if point not in kept), key=lambda point: hints[point] != HINT)
    return painted(known, room[: stones[1 - seat]], STONES[1 - seat])


def _liberties(needs: list[set[int]], hints: str, random: Random) -> set[int]:
    """A few points, among them one of each need."""
    kept: set[int] = set()
    uses = Counter(point for need in needs for point in need)
    for need in sorted(needs, key=lambda need: len(need) + 3 * random.random()):
        if not need & kept:
            choice = max(need, key=lambda point: uses[point] + 1.5 * random.random() - 0.5 * (hints[point] == HINT))
            uses.subtract(point for met in needs if choice in met and not met & kept for point in met)
            kept.add(choice)
    return kept
