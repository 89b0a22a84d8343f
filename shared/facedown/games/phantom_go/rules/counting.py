"""The count: the referee proposes dead stones, and the players exchange lists until both stand by one."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, Self

from pydantic import Strict

from facedown.games.phantom_go.rules import counting_edition_1
from facedown.games.phantom_go.rules.board import COLOURS, EMPTY, STONES, Pair, pairs, regions, whole_chains
from facedown.games.phantom_go.rules.grids import point_at, read
from facedown.games.phantom_go.rules.settlement import lead, settlement
from facedown.kit import Action, Refused, Table, View, otherwise
from facedown.kit.table.table import writer_of

ANSWER_SECONDS = 120
COUNTER_OFFERS = 3
"""How many counter-offers each seat may make."""
MOST_STEPS = 3 + 2 * COUNTER_OFFERS
"""The proposal, the first offer, every counter-offer, and the answer to the last one."""

_Points = list[Annotated[Pair, Strict(False)]]
_EXAMPLE = "a list of points, such as [[3, 4], [5, 0]]."


def begin(table: Table) -> None:
    table.enter("counting")
    with table.disclosing("true_board"):
        table.set("final_board", table["true_board"])
    if writer_of(table).edition.open_counting:
        table.set("counter_offers_left", [COUNTER_OFFERS, COUNTER_OFFERS])
    table.announce("counting", "Play is over, and the true board is shown.")
    table.ask_referee()


class _DeadStones(Action):
    dead: Annotated[_Points, otherwise(f"“dead” is {_EXAMPLE}")]

    def check(self, view: View) -> None:
        _require_stones(view, self.dead, "dead")

    def stones(self, view: View) -> list[Pair]:
        return pairs(_chains(view, self.dead), view.options.size)


class Propose(_DeadStones):
    @classmethod
    def offer(cls, view: View) -> Iterable[Self]:
        return [cls(dead=[])]

    def resolve(self, table: Table, seat: int) -> None:
        table.set("proposal", self.stones(table))
        if _is_open(table):
            table.set("marks", table["proposal"])
        table.announce("proposed", "The referee has proposed which stones are dead.")
        table.ask(*table.seats, within=ANSWER_SECONDS)


class MarkChains(Action):
    """Changes the marks that both players see. It names only the changes, so two sent at once both take effect."""

    listed = False

    dead: Annotated[_Points, otherwise(f"“dead” is {_EXAMPLE}")] = []  # noqa: RUF012
    alive: Annotated[_Points, otherwise(f"“alive” is {_EXAMPLE}")] = []  # noqa: RUF012

    @classmethod
    def offer(cls, view: View) -> Iterable[Self]:
        """Samples for the battery: each chain, marked either way."""
        for chain, _ in regions(read(view, "final_board"), STONES):
            stone = pairs(chain, view.options.size)[:1]
            yield from (cls(dead=stone), cls(alive=stone))

    def check(self, view: View) -> None:
        if not _is_open(view):
            raise Refused("This game has no shared marks. Send your list of dead stones with “confirm”.")
        if view["marks"] is None:
            raise Refused("The referee is still looking for dead stones.", "NOT_YOUR_TURN")
        if view.seat not in view.active:
            raise Refused("Your list stands until your opponent answers it.", "NOT_YOUR_TURN")
        if not view["counter_offers_left"][view.seat]:
            raise Refused("You have no counter-offers left. Accept the list, or leave the dispute to the referee.")
        _require_stones(view, self.dead, "dead")
        _require_stones(view, self.alive, "alive")
        if _chains(view, self.dead) & _chains(view, self.alive):
            raise Refused("A chain cannot be both dead and alive.")

    def resolve(self, table: Table, seat: int) -> None:
        before = _chains(table, table["marks"])
        after = (before | _chains(table, self.dead)) - _chains(table, self.alive)
        if after != before:
            with table.disclosing("dead_stones"):
                table.set("marks", pairs(after, table.options.size))
                table.announce("marked", f"{COLOURS[seat]} changed the marks.", seat=seat)


class Confirm(_DeadStones):
    @classmethod
    def offer(cls, view: View) -> Iterable[Self]:
        """The other seat's list if it is no worse for this seat than the proposal, and otherwise the proposal.

        With only one action on offer, every bot answers this way, and so does a program that sends `legal[0]`.
        """
        dead = view["proposal"]
        theirs = view[f"confirmed.{1 - view.seat}"] if _is_open(view) else None
        if theirs is not None and lead(view, theirs) >= lead(view, dead):
            dead = theirs
        return [cls(dead=[(x, y) for x, y in dead])]

    def listed_as(self, view: View) -> Action:
        [offered] = self.offer(view)
        return offered

    def resolve(self, table: Table, seat: int) -> None:
        if not _is_open(table):
            counting_edition_1.confirm(table, seat, self.stones(table))
            return
        with table.disclosing("dead_stones"):
            if table.late:
                _leave_to_referee(table, "time", silent=sorted([seat, *table.active]))
            else:
                _answer(table, seat, self.stones(table))


def _is_open(view: View) -> bool:
    """Whether the players see each other's lists. A view has no edition, so this asks what `begin` has set."""
    return view.sees("counter_offers_left") and view["counter_offers_left"] is not None


def _answer(table: Table, seat: int, stones: list[Pair]) -> None:
    dead, theirs = [list(stone) for stone in stones], table[f"confirmed.{1 - seat}"]
    if theirs is None:
        _offer(table, seat, dead)
    elif dead == theirs:
        _stand_by(table, seat, dead)
        table.announce("confirmed", f"{COLOURS[seat]} accepted the count.", seat=seat, answer="accept")
        table.set("settlement", settlement(table) | {"ended_by": "agreement", "silent": []})
        table.end()
    elif left := table["counter_offers_left"][seat]:
        _stand_by(table, seat, dead)
        table.set(("counter_offers_left", seat), left - 1)
        table.announce("confirmed", f"{COLOURS[seat]} made a counter-offer.", seat=seat, answer="counter_offer")
        table.ask(1 - seat, within=ANSWER_SECONDS)
    else:
        # This list is only a refusal. If it counted, the game would end on a list that the other seat never saw.
        _leave_to_referee(table, "counter_offers", silent=[])


def _offer(table: Table, seat: int, dead: list[list[int]]) -> None:
    table.set(f"confirmed.{seat}", dead)
    # A bot opens with the proposal, which must not wipe out what its opponent has begun to mark.
    if dead not in (table["proposal"], table["marks"]):
        table.set("marks", dead)
    table.announce("confirmed", f"{COLOURS[seat]} offered a count.", seat=seat, answer="offer")
    # The other seat is still active. Asking it again would refuse, as stale, a list that is already on its way.
    writer_of(table).set_timer("round", None, ANSWER_SECONDS)


def _stand_by(table: Table, seat: int, dead: list[list[int]]) -> None:
    for variable in (f"confirmed.{seat}", "marks"):
        if table[variable] != dead:
            table.set(variable, dead)


def _leave_to_referee(table: Table, cause: Literal["time", "counter_offers"], silent: list[int]) -> None:
    settled = settlement(table)
    table.set("settlement", settled | {"ended_by": cause, "silent": silent})
    if cause == "time":
        why = f"Time ran out for {' and '.join(COLOURS[seat] for seat in silent)}"
    else:
        why = "The last counter-offer was refused"
    outcome = "decides the chains in dispute" if settled["disputes"] else "stands"
    table.announce("referee_decided", f"{why}, so the referee's proposal {outcome}.", cause=cause, silent=silent)
    table.end()


def _chains(view: View, stones: Sequence[Pair]) -> set[int]:
    return whole_chains(read(view, "final_board"), stones)


def _require_stones(view: View, points: Sequence[Pair], called: str) -> None:
    board = read(view, "final_board")
    for x, y in points:
        if board[point_at(view, x, y)] == EMPTY:
            raise Refused(f"There is no stone at x {x}, y {y} to call {called}.")
