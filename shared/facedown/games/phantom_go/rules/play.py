"""The play: tries, passes and markers, and what the referee says about them."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from facedown.games.phantom_go.rules import counting
from facedown.games.phantom_go.rules.board import COLOURS, EMPTY, STONES, fingerprint, neighbours, pairs, place, rows
from facedown.games.phantom_go.rules.grids import HINT, MARKER, paint, point_at, read, write
from facedown.kit import Action, Refused, Table, View
from facedown.kit.table.table import writer_of


def turn_limit(view: View) -> int:
    size: int = view.options.size
    return 3 * size * size


def setup(table: Table) -> None:
    empty = EMPTY * table.options.size**2
    for variable in ("true_board", "board.0", "board.1", "hints.0", "hints.1"):
        table.set(variable, rows(empty))
    table.enter("play")
    table.ask(0)


class Place(Action):
    """A try. Whether it is legal is for the referee to say, so it is never refused for what the player cannot see."""

    x: int
    y: int

    @classmethod
    def offer(cls, view: View) -> Iterable["Place"]:
        size, own = view.options.size, STONES[view.seat]
        refused = {y * size + x for x, y in view[f"refused.{view.seat}"]}
        board = read(view, f"board.{view.seat}")
        return [each for point, each in enumerate(tries(size)) if board[point] != own and point not in refused]

    def check(self, view: View) -> None:
        _require_no_own_stone(view, self.x, self.y)
        if [self.x, self.y] in view[f"refused.{view.seat}"]:
            raise Refused("The referee has already refused that point this turn.")

    def resolve(self, table: Table, seat: int) -> None:
        point = point_at(table, self.x, self.y)
        placed = place(read(table, "true_board"), point, seat)
        if placed is None or fingerprint(placed.board) in table["positions"]:
            return self._refuse(table, seat)
        write(table, "true_board", placed.board)
        table.set(("positions", len(table["positions"])), fingerprint(placed.board))
        paint(table, f"board.{seat}", [point], STONES[seat])
        paint(table, f"hints.{seat}", [point], EMPTY)
        table.set(f"last_move.{seat}", [self.x, self.y])
        table.set(("stones", seat), table["stones"][seat] + 1)
        table.announce("played", f"{COLOURS[seat]} played.", seat=seat)
        if placed.captured:
            _capture(table, seat, placed.captured)
        for owner, count in enumerate(placed.atari):
            if count:
                with table.disclosing("atari"):
                    table.announce("atari", f"{_stones(count, owner)} put in atari.", seat=owner, count=count)
        _say(table, seat, "played", placed.captured, placed.atari)
        _keep_last_word(table, seat)
        _count_unaccounted(table)
        return _end_turn(table, seat, passes=0)

    def _refuse(self, table: Table, seat: int) -> None:
        with table.disclosing("illegal"):
            table.set((f"refused.{seat}", len(table[f"refused.{seat}"])), [self.x, self.y])
            paint(table, f"hints.{seat}", [point_at(table, self.x, self.y)], HINT)
            table.announce("illegal", f"{COLOURS[seat]} tried an illegal move.", seat=seat)
            _say(table, seat, "illegal")
        table.ask(seat)


class Pass(Action):
    def resolve(self, table: Table, seat: int) -> None:
        _change(table, f"last_move.{seat}", "pass")
        table.announce("passed", f"{COLOURS[seat]} passed.", seat=seat)
        _say(table, seat, "passed")
        _keep_last_word(table, seat)
        _end_turn(table, seat, passes=table["passes"] + 1)


class Mark(Action):
    """Puts a guessed enemy stone on one's own board, or takes it off."""

    listed = False

    x: int
    y: int
    on: bool

    def check(self, view: View) -> None:
        _require_no_own_stone(view, self.x, self.y)

    def resolve(self, table: Table, seat: int) -> None:
        paint(table, f"board.{seat}", [point_at(table, self.x, self.y)], MARKER if self.on else EMPTY)
        _count_unaccounted(table)


@cache
def tries(size: int) -> tuple[Place, ...]:
    """Returns the action of placing a stone, for each point of the board."""
    return tuple(Place(x=x, y=y) for y in range(size) for x in range(size))


def _require_no_own_stone(view: View, x: int, y: int) -> None:
    if read(view, f"board.{view.seat}")[point_at(view, x, y)] == STONES[view.seat]:
        raise Refused("One of your own stones is there.")


def _capture(table: Table, seat: int, captured: set[int]) -> None:
    loser, count, size = table.after(seat), len(captured), table.options.size
    captors = {neighbour for point in captured for neighbour in neighbours(size * size)[point]} - captured
    with table.disclosing("capture"):
        for variable in ("board.0", "board.1", f"hints.{seat}"):
            paint(table, variable, captured, EMPTY)
        paint(table, f"hints.{loser}", captors, HINT)
        table.set(("prisoners", seat), table["prisoners"][seat] + count)
        table.set(("stones", loser), table["stones"][loser] - count)
        text = f"{_stones(count, loser)} captured."
        table.announce("captured", text, seat=loser, count=count, points=pairs(captured, size))


def _say(table: Table, seat: int, what: str, captured: Iterable[int] = (), atari: Sequence[int] = (0, 0)) -> None:
    table.set("said", {"seat": seat, "what": what, "captured": pairs(captured, table.options.size), "atari": atari})


def _keep_last_word(table: Table, seat: int) -> None:
    """Copies what the referee said into the seat's own variables, since the opponent's next try replaces `said`."""
    _change(table, f"atari.{seat}", table["said"]["atari"])
    if writer_of(table).edition.last_captures:
        _change(table, f"captured.{seat}", table["said"]["captured"])


def _stones(count: int, seat: int) -> str:
    colour = COLOURS[seat].lower()
    return f"1 {colour} stone was" if count == 1 else f"{count} {colour} stones were"


def _count_unaccounted(table: Table) -> None:
    for seat in table.seats:
        markers = read(table, f"board.{seat}").count(MARKER)
        _change(table, f"unaccounted.{seat}", table["stones"][table.after(seat)] - markers)


def _end_turn(table: Table, seat: int, passes: int) -> None:
    _change(table, f"refused.{seat}", [])
    _change(table, "passes", passes)
    table.set("turns", table["turns"] + 1)
    if passes == 2 or table["turns"] >= turn_limit(table):
        counting.begin(table)
    else:
        table.ask(table.after(seat))


def _change(table: Table, variable: str, value: Any) -> None:
    if table[variable] != value:
        table.set(variable, value)
