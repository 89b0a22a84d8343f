"""The kit's side of a `Table`: a copy of the true state, and the events that have changed it."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, cast

from facedown.kit.core.chance import Draw, fresh_ids, mix
from facedown.kit.core.declarations import RulesError
from facedown.kit.core.editions import Edition
from facedown.kit.core.layout import ALL, Layout
from facedown.kit.core.record import StoredEvent
from facedown.kit.core.reducer import apply
from facedown.kit.core.state import Pile, State
from facedown.kit.table.viewpoint import NOBODY, Viewpoint
from facedown.protocol.events import Acted, Asked, SeatChange
from facedown.protocol.moments import later, seconds_between
from facedown.protocol.views import Seat, TimerKind

MAX_EVENTS = 5000


class EventWriter(Viewpoint):
    """Collects the events of one command, and applies each at once to a copy of the state. It runs no game's code."""

    lists_cards = True
    """Whether a move or a shuffle must list its `cards`. If nobody will read the events, that work is saved."""

    def __init__(
        self, state: State, layout: Layout, options: Any, seed: bytes, record_number: int, now: str, edition: Edition
    ) -> None:
        super().__init__(state.copy(), layout, ALL, NOBODY, options)
        self.seed = seed
        self.now = now
        """The command's time of day, from which timers are counted."""
        self.edition = edition
        self.events: list[StoredEvent] = []
        self.new_ids = fresh_ids(seed, record_number)
        self.late = False
        """Whether a deadline has passed, and the table is acting for the seats that missed it."""
        self.names_sides = False
        """Whether the result is to say who played with whom, which ratings and tournaments need."""
        self.disclosure: str | None = None
        """The disclosure with which events are marked, inside `with table.disclosing(...)`."""
        self.open_moves: dict[object, str] = {}
        """For each `Move` whose cards have not been put down yet, the stack that they come from."""

    @property
    def seats(self) -> range:
        return range(len(self.state.seats))

    def pile(self, stack: str) -> Pile:
        try:
            return self.state.stacks[stack]
        except KeyError:
            raise self.unknown_name("stack", stack) from None

    def emit(self, event: StoredEvent, piles: dict[str, Pile] | None = None) -> None:
        """`piles` has the stacks as the event leaves them, if they were worked out in making it.

        That saves reading the event again. The battery checks that the reducer gives the same.
        """
        if self.state.status == "finished":
            raise RulesError("Something happened after the end. Return straight after table.end(...).")
        if len(self.events) >= MAX_EVENTS:
            raise RulesError(
                f"One action led to more than {MAX_EVENTS} events. Look for a loop that never asks a seat or ends."
            )
        if self.disclosure:
            cast(dict[str, Any], event)["disclosure"] = self.disclosure
        if self.layout.groups:
            self.address_to_groups(event)
        if piles is None:
            apply(self.state, event)
        else:
            self.state.stacks.update(piles)
            self.state.draws += event["type"] == "shuffle"
        self.events.append(event)

    @abstractmethod
    def address_to_groups(self, event: StoredEvent) -> None:
        """Notes in an event who belongs to the groups that see it. That takes the game's code."""

    def change_seat(self, change: SeatChange, seat: Seat) -> None:
        """Replaces a seat. One that is out stays out, whoever comes or goes."""
        if out := self.state.seats[seat["seat"]].get("out"):
            seat = {**seat, "out": out}
        self.emit({"type": "seat", "change": change, "seat": seat})

    def acted(self, event: Acted) -> None:
        """Ends a seat's turn. If it was asked in secret, only those who know of that are told."""
        if (seat := event["seat"]) in self.state.asked_secretly:
            event["audience"] = {"to": list(self.state.asked_secretly[seat])}
        self.emit(event)

    def next_draw(self) -> Draw:
        """Returns the random numbers for the next shuffle or roll."""
        return Draw(mix(self.seed, self.state.entropy), self.state.draws)

    def ask(self, seats: Iterable[int], within: float | None) -> None:
        self.emit({"type": "ask", "seats": sorted(set(seats))})
        self.set_timer("round", None, within)

    def ask_also(self, seats: Iterable[int], known_to: Mapping[int, Iterable[int]] | None = None) -> None:
        """Adds to the active seats, and leaves the timer as it is. With `known_to`, they are asked in secret."""
        state, added = self.state, set(seats)
        secret = {seat: who for seat, who in state.asked_secretly.items() if seat not in added}
        secret |= {seat: tuple(sorted(who)) for seat, who in (known_to or {}).items()}
        event: Asked = {"type": "ask", "seats": sorted(added.union(state.active))}
        event["audience"] = {"asked": {str(seat): list(who) for seat, who in sorted(secret.items())}}
        if known_to is not None:
            event["audience"]["to"] = sorted({each for who in known_to.values() for each in who})
        self.emit(event)

    def ask_referee(self) -> None:
        self.emit({"type": "ask", "seats": [], "referee": True})
        self.set_timer("round", None, None)

    def end_pause(self, within: float | None) -> None:
        """Goes on with a paused game, and asks again the seats, or the referee, that the pause interrupted."""
        self.emit({"type": "status", "status": "playing"})
        if self.state.paused:
            self.ask(self.state.paused, within)
        else:
            self.ask_referee()

    def set_timer(self, kind: TimerKind, seat: int | None, seconds: float | None) -> None:
        """Starts a timer, or starts it again. With None for `seconds`, removes the timer if it is running."""
        if seconds is not None:
            ends_at = later(self.now, seconds)
            self.emit({"type": "timer", "kind": kind, "seat": seat, "seconds": seconds, "ends_at": ends_at})
        elif (kind, seat) in self.state.timers:
            self.emit({"type": "timer", "kind": kind, "seat": seat, "seconds": 0, "ends_at": None})

    def set_clock(self, seat: int, seconds: float, *, runs: bool) -> None:
        seconds = round(seconds, 3)
        ends_at = later(self.now, seconds) if runs else None
        self.emit({"type": "timer", "kind": "clock", "seat": seat, "seconds": seconds, "ends_at": ends_at})

    def left_on_timer(self, kind: TimerKind, seat: int | None) -> float:
        """Returns the seconds that are left on a running timer."""
        timer = self.state.timers[kind, seat]
        return min(timer["seconds"], max(0, seconds_between(self.now, timer["ends_at"])))

    def left_on_clock(self, seat: int) -> float:
        """Returns the seconds that are left on a seat's clock, whether it is running or stopped."""
        return self.left_on_timer("clock", seat) if ("clock", seat) in self.state.timers else self.state.clocks[seat]

    def checked_seats(self, verb: str, seats: Iterable[int]) -> list[int]:
        """Returns the seats that a game's code named, or raises `RulesError`. `verb` goes into the message."""
        if not hasattr(seats, "__iter__"):
            raise RulesError(f"The seats to {verb} are given as {seats!r}. Give a list, such as [seat].")
        named = list(seats)
        for seat in named:
            if type(seat) is not int or not 0 <= seat < len(self.state.seats):
                raise RulesError(
                    f"There is no seat {seat!r} to {verb}. Each is a number from 0; table.after(seat) wraps."
                )
        return named

    def seats_named(self, verb: str, to: str | Iterable[int]) -> list[int]:
        """Returns the seats that a game's code named one by one, or by the name of a group."""
        return self.members(to) if isinstance(to, str) else sorted(set(self.checked_seats(verb, to)))

    def check_nothing_is_left_over(self) -> None:
        """Raises `RulesError` if a game's code began a change that never became an event."""
        for source in self.open_moves.values():
            raise RulesError(f"Cards from {source!r} were never put down. End a move with .to(...).")
        for name, (value, copy) in self.copies.items():
            if self.state.vars.get(name) is value and copy != value:
                raise RulesError(f"The variable {name!r} was changed in place. Store it with table.set({name!r}, ...).")
