"""The count: the referee proposes dead stones, each player confirms a list, and the areas decide."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Strict

from facedown.games.phantom_go.board import COLOURS, EMPTY, STONES, Pair, areas, pairs, regions, rows, whole_chains
from facedown.games.phantom_go.grids import point_at, read
from facedown.kit import Action, Refused, Table, View, otherwise

CONFIRM_SECONDS = 120


def begin(table: Table) -> None:
    table.enter("counting")
    with table.disclosing("true_board"):
        table.set("final_board", table["true_board"])
    table.announce("counting", "Play is over, and the true board is shown.")
    table.ask_referee()


def scores(table: Table) -> list[float] | None:
    if table["settlement"] is None:
        return None
    black, white = ("".join(table["settlement"]["areas"]).count(stone) for stone in STONES)
    return [black, white + table.options.komi]


class _DeadStones(Action):
    dead: Annotated[
        list[Annotated[Pair, Strict(False)]], otherwise("“dead” is a list of points, such as [[3, 4], [5, 0]].")
    ]

    def check(self, view: View) -> None:
        board = read(view, "final_board")
        for x, y in self.dead:
            if board[point_at(view, x, y)] == EMPTY:
                raise Refused(f"There is no stone at x {x}, y {y} to call dead.")

    def stones(self, view: View) -> list[Pair]:
        return pairs(whole_chains(read(view, "final_board"), self.dead), view.options.size)


class Propose(_DeadStones):
    @classmethod
    def offer(cls, view: View) -> Iterable[Self]:
        return [cls(dead=[])]

    def resolve(self, table: Table, seat: int) -> None:
        table.set("proposal", self.stones(table))
        table.announce("proposed", "The referee has proposed which stones are dead.")
        table.ask(*table.seats, within=CONFIRM_SECONDS)


class Confirm(_DeadStones):
    @classmethod
    def offer(cls, view: View) -> Iterable[Self]:
        return [cls(dead=[(x, y) for x, y in view["proposal"]])]

    def listed_as(self, view: View) -> Action:
        [proposal] = self.offer(view)
        return proposal

    def resolve(self, table: Table, seat: int) -> None:
        table.set(f"confirmed.{seat}", self.stones(table))
        table.announce("confirmed", f"{COLOURS[seat]} confirmed.", seat=seat)
        if not table.active:
            with table.disclosing("dead_stones"):
                _settle(table)
                table.end()


def _settle(table: Table) -> None:
    board, size = read(table, "final_board"), table.options.size
    lists = [table[f"confirmed.{seat}"] for seat in table.seats]
    black, white, proposed = (whole_chains(board, each) for each in (*lists, table["proposal"]))
    dead = (black & white) | ((black ^ white) & proposed)
    disputes = [
        {"stones": pairs(chain, size), "called_dead_by": 0 if chain <= black else 1, "dead": chain <= dead}
        for chain, _ in regions(board, STONES)
        if chain <= black ^ white
    ]
    table.set(
        "settlement",
        {"lists": lists, "disputes": disputes, "dead": pairs(dead, size), "areas": rows(areas(board, dead))},
    )
