"""From lists of dead stones to a score."""

from collections.abc import Sequence
from typing import Any

from facedown.games.phantom_go.rules.board import STONES, Pair, areas, pairs, regions, rows, whole_chains
from facedown.games.phantom_go.rules.grids import read
from facedown.kit import Table, View


def scores(table: Table) -> list[float] | None:
    if table["settlement"] is None:
        return None
    black, white = ("".join(table["settlement"]["areas"]).count(stone) for stone in STONES)
    return [black, white + table.options.komi]


def lead(view: View, dead: Sequence[Pair]) -> int:
    """How many more points the view's seat would have than its opponent if these stones were dead, without komi."""
    board = read(view, "final_board")
    owners = areas(board, whole_chains(board, dead))
    return owners.count(STONES[view.seat]) - owners.count(STONES[1 - view.seat])


def settlement(table: Table) -> dict[str, Any]:
    """The proposal decides each chain on which the two lists differ, and stands in for a list that was never sent."""
    board, size, proposal = read(table, "final_board"), table.options.size, table["proposal"]
    lists = [proposal if (own := table[f"confirmed.{seat}"]) is None else own for seat in table.seats]
    black, white, proposed = (whole_chains(board, each) for each in (*lists, proposal))
    dead = (black & white) | ((black ^ white) & proposed)
    disputes = [
        {"stones": pairs(chain, size), "called_dead_by": 0 if chain <= black else 1, "dead": chain <= dead}
        for chain, _ in regions(board, STONES)
        if chain <= black ^ white
    ]
    return {"lists": lists, "disputes": disputes, "dead": pairs(dead, size), "areas": rows(areas(board, dead))}
