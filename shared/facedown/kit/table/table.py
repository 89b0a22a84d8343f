"""The table as a game's rules see it: everything can be read, and every change is an event."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol, TypeVar, cast, get_args

from facedown.kit.core.declarations import BadResult, RulesError, as_json
from facedown.kit.core.state import NO_NOTES, Card
from facedown.kit.table import moves, showing
from facedown.kit.table.announcements import Disclosure, announcement, reveal
from facedown.kit.table.event_writer import EventWriter
from facedown.kit.table.moves import At, Move, Which, choose
from facedown.kit.table.results import Contest, end_game
from facedown.kit.table.view import View
from facedown.protocol.events import Marked, Path, StateSet
from facedown.protocol.views import Reason, Side

To = str | Iterable[int]
"""How an author names an audience: a list of seats, or the name of a group."""
_Value = TypeVar("_Value")


class _Phase(Protocol):
    @property
    def referee(self) -> object | None: ...

    @property
    def lasts(self) -> float | Callable[[View], float] | None: ...


class _Game(Protocol):
    """The parts of a `Game` that a table consults. `Game` is declared in terms of `Table`, so it cannot be imported."""

    @property
    def disclosures(self) -> Sequence[str | Disclosure]: ...

    @property
    def scores(self) -> Callable[["Table"], Sequence[float] | None] | None: ...

    def phase(self, name: str | None) -> _Phase: ...

    def is_fixed_time(self, phase: str | None) -> bool: ...

    def contest(self, table: "Table") -> Contest: ...


class Table(View):
    """A view that sees everything, with the methods by which a game's rules change the table.

    Each method checks what the author gave it, and turns that into events. Every public member is in docs/kit.md;
    what only the kit needs belongs in `EventWriter`.
    """

    def __init__(self, writer: EventWriter, game: _Game) -> None:
        super().__init__(writer)
        self.late = writer.late
        """True while resolving an action that was chosen for a seat because its deadline passed."""
        self._writer = writer
        self._game = game

    def move(self, stack: str, which: Which = 1, *, at: At | None = None) -> Move:
        """Picks up cards: a number from the top, a face, several faces, a whole deck, or the card `at` a position.

        Nothing happens until `.to(...)` or `.under(...)`.
        """
        return Move(self._writer, stack, which, at)

    def move_all(self, stack: str) -> Move:
        return self.move(stack, self.count(stack))

    def turn(self, stack: str, side: Side | None, which: Which = 1, *, at: At | None = None) -> None:
        """Turns cards over where they lie. The cards are chosen as in `move`.

        With None for `side`, they are turned back to how their stack lies.
        """
        if side not in ("up", "down", "peek", None):
            raise RulesError(f"A card cannot be turned {side!r}. Use 'up', 'down', 'peek' or None.")
        moves.turn(self._writer, stack, choose(self._writer, stack, which, at), side)

    def turn_all(self, stack: str, side: Side | None) -> None:
        self.turn(stack, side, self.count(stack))

    def show(self, stack: str, which: Which = None, *, at: At | None = None, to: To) -> None:
        """Lets some seats see cards for as long as they can follow them. By default, it shows the whole stack."""
        writer = self._writer
        seats = writer.seats_named("show cards", to)
        showing.show(writer, stack, choose(writer, stack, self.count(stack) if which is None else which, at), seats)

    def mark(self, stack: str, at: At, name: str, value: Any = True, *, to: To | None = None) -> None:
        """Marks a card for all who follow it, or only for those in `to`. None as the value removes the mark."""
        writer = self._writer
        [position] = choose(writer, stack, None, at)
        if not isinstance(name, str):
            raise RulesError(f"A mark cannot be called {name!r}. Name it with a string.")
        pile, seats = writer.pile(stack), None if to is None else writer.seats_named("show a mark", to)
        notes = pile.notes.get(cast(Card, pile.slots[position]).id, NO_NOTES)
        if name in notes.marks and seats is not None:
            # The new value replaces the old one, which goes from the sight of those who are not told the new one.
            before = notes.marks_to.get(name)
            losing = None if before is None else sorted(set(before).difference(seats))
            if losing != []:
                self._emit_mark(stack, position, name, None, losing)
        elif value is None:
            seats = notes.marks_to.get(name, seats)
        self._emit_mark(stack, position, name, as_json(value), seats)

    def shuffle(self, stack: str) -> None:
        """Shuffles a stack. Afterwards every card has a new id, no marks, and lies as its stack does."""
        moves.shuffle(self._writer, stack)

    def set(self, variable: str | Sequence[str | int], value: Any) -> None:
        """Sets a variable, or a part of one: `set(("board", y, x), "B")`."""
        path: Path = [variable] if isinstance(variable, str) else list(variable)
        writer, name = self._writer, str(path[0])
        if name not in self._state.vars:
            raise writer.unknown_name("variable", name)
        if writer.layout.groups and name.rpartition(".")[0] in writer.layout.groups:
            raise RulesError(f"{name!r} follows from its group's members function. Change what that reads.")
        try:
            writer.emit({"type": "set", "path": path, "value": as_json(value)})
        except LookupError:
            raise RulesError(f"There is nothing at {path!r} to set. Set its list or dict first.") from None

    def set_state(self, stack: str, at: At, key: str | Sequence[str | int], value: Any) -> None:
        """Sets part of a component's state, which is seen by whoever sees its face."""
        path: Path = [key] if isinstance(key, str) else list(key)
        try:
            self._writer.emit(self._state_event(stack, at, path, value))
        except LookupError:
            raise RulesError(f"That card's state has nothing at {path!r}. Set its list or dict first.") from None

    def roll(self, stack: str, sides: int | Sequence[Any] = 6, *, at: At | None = None) -> None:
        """Sets `state["value"]` of every component in the stack, or of one, to 1..`sides` or to one of `sides`."""
        values = range(1, sides + 1) if isinstance(sides, int) else sides
        if not values:
            raise RulesError(f"A die cannot have {sides!r} sides. Give their number, or a list of what they show.")
        told = sides if isinstance(sides, int) else as_json(list(sides))
        positions = choose(self._writer, stack, self.count(stack), at)
        showing.hide(self._writer, stack, positions)
        for position in positions:
            value = values[self._writer.next_draw().below(len(values))]
            self._writer.emit({**self._state_event(stack, position, ["value"], value), "rolled": True, "sides": told})

    def announce(self, name: str, text: str | None = None, /, *, to: To | None = None, **data: Any) -> None:
        """Tells everyone, or only those in `to`, of something. In `text`, `{key}` stands for a value in `data`."""
        event = announcement(name, text, data)
        if isinstance(to, str):
            event["group"], event["audience"] = to, {"to": self.members(to)}
        elif to is not None:
            event["to"] = self._writer.checked_seats("tell", to)
        self._writer.emit(event)

    def reveal(self, name: str, value: _Value, text: str | None = None, /, **data: Any) -> _Value:
        """Tells a declared disclosure's audience one value that depends on a secret, and returns that value."""
        for each in self._game.disclosures:
            if isinstance(each, Disclosure) and each.name == name:
                reveal(self._writer, each, value, text, data)
                return value
        raise RulesError(f"The disclosure {name!r} is not declared. Add Disclosure({name!r}, ...) to disclosures.")

    @contextmanager
    def disclosing(self, name: str) -> Iterator[None]:
        """Marks the events inside the `with` block as a declared way for a secret to come out."""
        if name not in self._game.disclosures:
            raise RulesError(f"The disclosure {name!r} is not declared. Add it to the game's disclosures.")
        outer, self._writer.disclosure = self._writer.disclosure, name
        try:
            yield
        finally:
            self._writer.disclosure = outer

    def enter(self, phase: str) -> None:
        """Changes the phase. In one that `lasts` a fixed time, nobody is active at first, and that time starts."""
        lasts = self._game.phase(phase).lasts
        if phase != self._state.phase:
            self._writer.emit({"type": "phase", "phase": phase})
        if lasts is not None:
            seconds = lasts(self) if callable(lasts) else lasts
            if not (isinstance(seconds, int | float) and seconds > 0):
                raise RulesError(f"The phase {phase!r} cannot last {seconds!r} seconds. Give a number above 0.")
            self._writer.ask([], seconds)

    def ask(self, *seats: int, within: float | None = None, secretly: bool | str = False) -> None:
        """Makes these seats active. A seat that takes over `within` seconds plays its first offered action.

        In a phase that lasts a fixed time, it adds to the active seats, and may do so `secretly`.
        """
        writer = self._writer
        if within is not None and not within >= 0:
            raise RulesError(f"A seat cannot be given {within!r} seconds. For no deadline, leave out within=.")
        if len(seats) == 1 and isinstance(cast(object, seats[0]), (list, tuple, range, set)):
            raise RulesError(f"The seats to ask are given as {seats[0]!r}. Name each: ask(0, 1), or ask(*seats).")
        asked = writer.checked_seats("ask", seats)
        for seat in asked:
            if "out" in self._state.seats[seat]:
                raise RulesError(f"Seat {seat} is out, so it cannot be asked. Ask among table.still_in.")
        if not self._game.is_fixed_time(self._state.phase):
            if secretly:
                raise RulesError(
                    f"Seats are asked secretly in the phase {self.phase!r}, whose length would give them away. "
                    "Give the phase lasts= and then=."
                )
            writer.ask(asked, within)
        elif within is not None:
            raise RulesError(f"The phase {self.phase!r} lasts a fixed time, so leave out within=.")
        elif not secretly:
            writer.ask_also(asked)
        elif asked:
            knowing = self.members(secretly) if isinstance(secretly, str) else []
            writer.ask_also(asked, {seat: {seat, *knowing} for seat in asked})

    def knock_out(self, *seats: int) -> None:
        """Takes seats out of the game for good. Seats that go out in one call share a rank."""
        writer, state = self._writer, self._state
        leaving = sorted(set(writer.checked_seats("knock out", seats)).intersection(state.still_in()))
        if writer.edition.full_results:
            number = 1 + max(seat.get("out", 0) for seat in state.seats)
            for seat in leaving:
                if seat in state.active:
                    writer.acted({"type": "acted", "seat": seat})
                writer.change_seat("out", {**state.seats[seat], "out": number})

    def ask_referee(self) -> None:
        if self._game.phase(self.phase).referee is None:
            raise RulesError(f"The phase {self.phase!r} has no action for the referee. Give it referee=...")
        self._writer.ask_referee()

    def end(
        self,
        reason: Reason = "played",
        *,
        winners: Iterable[int] | None = None,
        ranks: Sequence[Any] | None = None,
        text: str | None = None,
    ) -> None:
        """Ends the game. Unless `winners` are named, the highest `ranks` win, or else the best score."""
        if reason not in get_args(Reason):
            raise BadResult(f"{reason!r} is not a reason to end. Leave it out, and name any winners with winners=.")
        scores = self._game.scores(self) if self._game.scores else None
        end_game(self._writer, self._game.contest(self), reason, scores, winners, ranks=ranks, text=text)

    def _state_event(self, stack: str, at: At, path: Path, value: Any) -> StateSet:
        [position] = choose(self._writer, stack, None, at)
        event: StateSet = {"type": "state", "stack": stack, "at": position, "path": path, "value": as_json(value)}
        self._note_who_sees(event)
        return event

    def _emit_mark(self, stack: str, position: int, name: str, value: Any, seats: list[int] | None) -> None:
        event: Marked = {"type": "mark", "stack": stack, "at": position, "name": name, "value": value}
        if seats is not None:
            event["audience"] = {"to": seats}
        self._note_who_sees(event)
        self._writer.emit(event)

    def _note_who_sees(self, event: StateSet | Marked) -> None:
        """Adds to an event about one card what the masker must know of that card."""
        pile = self._writer.pile(event["stack"])
        card = pile.slots[event["at"]]
        assert card is not None
        if card.side:
            event["side"] = card.side
        if shown_to := pile.shown_to(card):
            event.setdefault("audience", {})["shown_to"] = list(shown_to)


def writer_of(table: Table) -> EventWriter:
    """Returns what lies behind a table. A built-in game needs this to learn the edition under which it is played."""
    return table._writer  # noqa: SLF001 - a public member would be offered to every author
