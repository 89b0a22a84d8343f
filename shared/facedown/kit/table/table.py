"""The table as a game's rules see it: everything can be read, and every change is an event."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol, cast, get_args

from facedown.kit.core.declarations import BadResult, RulesError, as_json
from facedown.kit.table.event_writer import EventWriter
from facedown.kit.table.moves import Move, Which, choose, step_between
from facedown.kit.table.results import end_game
from facedown.kit.table.view import View
from facedown.protocol.events import Announced, Path, StateSet
from facedown.protocol.views import Reason, Side


class _Phase(Protocol):
    @property
    def referee(self) -> object | None: ...


class _Game(Protocol):
    """The parts of a `Game` that a table consults. `Game` is declared in terms of `Table`, so it cannot be imported."""

    @property
    def disclosures(self) -> Sequence[str]: ...

    @property
    def scores(self) -> Callable[["Table"], Sequence[float] | None] | None: ...

    def phase(self, name: str | None) -> _Phase: ...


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

    def move(self, stack: str, which: Which = 1, *, at: int | None = None) -> Move:
        """Picks up cards: a number from the top, a face, several faces, a whole deck, or the card `at` a position.

        Nothing happens until `.to(...)` or `.under(...)`.
        """
        return Move(self._writer, stack, which, at)

    def move_all(self, stack: str) -> Move:
        return self.move(stack, self.count(stack))

    def turn(self, stack: str, side: Side | None, which: Which = 1, *, at: int | None = None) -> None:
        """Turns cards over where they lie. The cards are chosen as in `move`.

        With None for `side`, they are turned back to how their stack lies.
        """
        if side not in ("up", "down", "peek", None):
            raise RulesError(f"A card cannot be turned {side!r}. Use 'up', 'down', 'peek' or None.")
        pile = self._writer.pile(stack)
        slots = list(pile.slots)
        steps = []
        for position in choose(pile, stack, which, at):
            card = slots[position]
            assert card is not None
            renewed = side in ("down", None) and self._writer.layout.hides_order(stack)
            turned = card._replace(side=side, id=next(self._writer.new_ids) if renewed else card.id)
            steps.append(step_between(slots, position, slots, position, turned, pile.fixed, pile.fixed))
        if steps:
            self._writer.emit({"type": "turn", "stack": stack, "cards": steps})

    def turn_all(self, stack: str, side: Side | None) -> None:
        self.turn(stack, side, self.count(stack))

    def shuffle(self, stack: str) -> None:
        """Shuffles a stack. Afterwards every card has a new id, and lies as its stack does."""
        writer = self._writer
        # The cards are sorted first. Otherwise a server, which knows the seed, could arrange them in secret beforehand.
        cards = writer.next_draw().shuffled(writer.layout.in_deck_order(filter(None, writer.pile(stack).slots)))
        shown = [card._replace(id=next(writer.new_ids), side=None).shown_at(at) for at, card in enumerate(cards)]
        writer.emit({"type": "shuffle", "stack": stack, "cards": shown})

    def set(self, variable: str | Sequence[str | int], value: Any) -> None:
        """Sets a variable, or a part of one: `set(("board", y, x), "B")`."""
        path: Path = [variable] if isinstance(variable, str) else list(variable)
        if str(path[0]) not in self._state.vars:
            raise self._writer.unknown_name("variable", str(path[0]))
        try:
            self._writer.emit({"type": "set", "path": path, "value": as_json(value)})
        except LookupError:
            raise RulesError(f"There is nothing at {path!r} to set. Set its list or dict first.") from None

    def set_state(self, stack: str, at: int, key: str | Sequence[str | int], value: Any) -> None:
        """Sets part of a component's state, which is seen by whoever sees its face."""
        path: Path = [key] if isinstance(key, str) else list(key)
        try:
            self._writer.emit(self._state_event(stack, at, path, value))
        except LookupError:
            raise RulesError(f"That card's state has nothing at {path!r}. Set its list or dict first.") from None

    def roll(self, stack: str, sides: int | Sequence[Any] = 6, *, at: int | None = None) -> None:
        """Sets `state["value"]` of every component in the stack, or of one, to 1..`sides` or to one of `sides`."""
        values = range(1, sides + 1) if isinstance(sides, int) else sides
        if not values:
            raise RulesError(f"A die cannot have {sides!r} sides. Give their number, or a list of what they show.")
        told = sides if isinstance(sides, int) else as_json(list(sides))
        for position in choose(self._writer.pile(stack), stack, self.count(stack), at):
            value = values[self._writer.next_draw().below(len(values))]
            self._writer.emit({**self._state_event(stack, position, ["value"], value), "rolled": True, "sides": told})

    def announce(self, name: str, text: str | None = None, /, *, to: Iterable[int] | None = None, **data: Any) -> None:
        """Tells everyone, or only the seats in `to`, of something. In `text`, `{key}` stands for a value in `data`."""
        if text is not None and (unknown := [key for key in re.findall(r"\{(\w+)\}", text) if key not in data]):
            raise RulesError(f"The announcement {name!r} has no value for {{{unknown[0]}}}. Pass {unknown[0]}=... too.")
        event: Announced = {"type": "announce", "name": name, "data": data}
        for key, value in data.items():
            data[key] = as_json(value)
        if text is not None:
            event["text"] = text
        if to is not None:
            event["to"] = self._writer.checked_seats("tell", to)
        self._writer.emit(event)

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
        self._game.phase(phase)
        if phase != self._state.phase:
            self._writer.emit({"type": "phase", "phase": phase})

    def ask(self, *seats: int, within: float | None = None) -> None:
        """Makes these seats active. A seat that takes over `within` seconds plays its first offered action."""
        if within is not None and not within >= 0:
            raise RulesError(f"A seat cannot be given {within!r} seconds. For no deadline, leave out within=.")
        if len(seats) == 1 and isinstance(cast(object, seats[0]), (list, tuple, range, set)):
            raise RulesError(f"The seats to ask are given as {seats[0]!r}. Name each: ask(0, 1), or ask(*seats).")
        self._writer.ask(self._writer.checked_seats("ask", seats), within)

    def ask_referee(self) -> None:
        if self._game.phase(self.phase).referee is None:
            raise RulesError(f"The phase {self.phase!r} has no action for the referee. Give it referee=...")
        self._writer.ask_referee()

    def end(
        self, reason: Reason = "played", *, winners: Iterable[int] | None = None, ranks: Sequence[Any] | None = None
    ) -> None:
        """Ends the game. Unless `winners` are named, the seats with the highest `ranks`, or else scores, win."""
        if reason not in get_args(Reason):
            raise BadResult(f"{reason!r} is not a reason to end. Leave it out, and name any winners with winners=.")
        scores = self._game.scores(self) if self._game.scores else None
        end_game(self._writer, reason, scores, winners, ranks=ranks)

    def _state_event(self, stack: str, at: int, path: Path, value: Any) -> StateSet:
        pile = self._writer.pile(stack)
        [position] = choose(pile, stack, None, at)
        event: StateSet = {"type": "state", "stack": stack, "at": position, "path": path, "value": as_json(value)}
        if (card := pile.slots[position]) and card.side:
            event["side"] = card.side
        return event


def writer_of(table: Table) -> EventWriter:
    """Returns what lies behind a table. A built-in game needs this to learn the edition under which it is played."""
    return table._writer  # noqa: SLF001 - a public member would be offered to every author
