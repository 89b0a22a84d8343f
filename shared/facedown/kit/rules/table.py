"""The table as the rules see it: everything can be read, and every change is an event."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, cast, get_args

from facedown.kit.core.chance import Draw, fresh_ids, mix
from facedown.kit.core.declarations import BadResult, Deck, RulesError, as_json
from facedown.kit.core.editions import EDITIONS, NEWEST, Edition
from facedown.kit.core.layout import ALL, Layout
from facedown.kit.core.record import StoredEvent
from facedown.kit.core.reducer import apply
from facedown.kit.core.state import Pile, State
from facedown.kit.rules.game import Game
from facedown.kit.rules.moves import Move, choose, step_between
from facedown.kit.rules.view import NOBODY, View
from facedown.protocol.events import Announced, Path, StateSet
from facedown.protocol.moments import later, seconds_between
from facedown.protocol.views import Concession, Reason, Result, Side, TimerKind

MAX_EVENTS = 5000

Which = int | str | Iterable[str] | Deck | None


class Table(View):
    """Collects the events of one command, on a copy of the state."""

    def __init__(
        self,
        game: Game,
        state: State,
        layout: Layout,
        options: Any,
        seed: bytes,
        n: int,
        at: str,
        edition: Edition = EDITIONS[NEWEST],
    ) -> None:
        super().__init__(state.copy(), layout, ALL, NOBODY, options)
        self.late = False
        """True while an action is resolved that a deadline took for its seat."""
        self._game = game
        self._edition = edition
        self._seed = seed
        self._at = at
        self._ids = fresh_ids(seed, n)
        self._events: list[StoredEvent] = []
        self._disclosure: str | None = None
        self._unfinished: list[Move] = []

    def move(self, stack: str, which: Which = 1, *, at: int | None = None) -> Move:
        """Picks up cards: a number from the top, a face, several faces, a whole deck, or the card `at` a position.

        Nothing happens until `.to(...)` or `.under(...)`.
        """
        move = Move(self, stack, choose(self._pile(stack), stack, which, at))
        self._unfinished.append(move)
        return move

    def move_all(self, stack: str) -> Move:
        return self.move(stack, self.count(stack))

    def turn(self, stack: str, side: Side | None, which: Which = 1, *, at: int | None = None) -> None:
        """Turns cards over where they lie; with None, back to how their stack lies. They are chosen as in `move`."""
        if side not in ("up", "down", "peek", None):
            raise RulesError(f"A card cannot be turned {side!r}. Use 'up', 'down', 'peek' or None.")
        pile = self._pile(stack)
        slots = list(pile.slots)
        steps = []
        for position in choose(pile, stack, which, at):
            card = slots[position]
            assert card is not None
            renewed = side in ("down", None) and self._layout.hides_order(stack)
            turned = card._replace(side=side, id=next(self._ids) if renewed else card.id)
            steps.append(step_between(slots, position, slots, position, turned, pile.fixed, pile.fixed))
        if steps:
            self._emit({"type": "turn", "stack": stack, "cards": steps})

    def turn_all(self, stack: str, side: Side | None) -> None:
        self.turn(stack, side, self.count(stack))

    def shuffle(self, stack: str) -> None:
        """Afterwards every card has a new id and lies as its stack does."""
        # Sorted first, or a server that knows the key could stack the deck beforehand, out of everybody's sight.
        cards = self._draw().shuffled(self._layout.in_deck_order(filter(None, self._pile(stack).slots)))
        shown = [card._replace(id=next(self._ids), side=None).shown_at(at) for at, card in enumerate(cards)]
        self._emit({"type": "shuffle", "stack": stack, "cards": shown})

    def set(self, variable: str | Sequence[str | int], value: Any) -> None:
        """Sets a variable, or a part of one: `set(("board", y, x), "B")`."""
        path: Path = [variable] if isinstance(variable, str) else list(variable)
        if not self.sees(str(path[0])):
            raise self._unknown("variable", str(path[0]))
        try:
            self._emit({"type": "set", "path": path, "value": as_json(value)})
        except LookupError:
            raise RulesError(f"There is nothing at {path!r} to set. Set its list or dict first.") from None

    def set_state(self, stack: str, at: int, key: str | Sequence[str | int], value: Any) -> None:
        """Sets part of a component's state, which is seen by whoever sees its face."""
        path: Path = [key] if isinstance(key, str) else list(key)
        try:
            self._emit(self._state_event(stack, at, path, value))
        except LookupError:
            raise RulesError(f"That card's state has nothing at {path!r}. Set its list or dict first.") from None

    def roll(self, stack: str, sides: int | Sequence[Any] = 6, *, at: int | None = None) -> None:
        """Sets `state["value"]` of every component in the stack, or of one, to 1..`sides` or to one of `sides`."""
        values = range(1, sides + 1) if isinstance(sides, int) else sides
        if not values:
            raise RulesError(f"A die cannot have {sides!r} sides. Give their number, or a list of what they show.")
        told = sides if isinstance(sides, int) else as_json(list(sides))
        for position in choose(self._pile(stack), stack, self.count(stack), at):
            value = values[self._draw().below(len(values))]
            self._emit({**self._state_event(stack, position, ["value"], value), "rolled": True, "sides": told})

    def announce(self, name: str, text: str | None = None, /, *, to: Iterable[int] | None = None, **data: Any) -> None:
        """Tells everyone, or only the seats in `to`. In `text`, `{key}` stands for a value in `data`."""
        if text is not None and (unknown := [key for key in re.findall(r"\{(\w+)\}", text) if key not in data]):
            raise RulesError(f"The announcement {name!r} has no value for {{{unknown[0]}}}. Pass {unknown[0]}=... too.")
        event: Announced = {"type": "announce", "name": name, "data": data}
        for key, value in data.items():
            data[key] = as_json(value)
        if text is not None:
            event["text"] = text
        if to is not None:
            event["to"] = self._seats("tell", to)
        self._emit(event)

    @contextmanager
    def disclosing(self, name: str) -> Iterator[None]:
        """Marks what happens inside as a declared way for a secret to come out."""
        if name not in self._game.disclosures:
            raise RulesError(f"The disclosure {name!r} is not declared. Add it to the game's disclosures.")
        outer, self._disclosure = self._disclosure, name
        try:
            yield
        finally:
            self._disclosure = outer

    def enter(self, phase: str) -> None:
        self._game.phase(phase)
        if phase != self._state.phase:
            self._emit({"type": "phase", "phase": phase})

    def ask(self, *seats: int, within: float | None = None) -> None:
        """Makes these seats active. One that takes longer than `within` seconds plays its first offered action."""
        if within is not None and not within >= 0:
            raise RulesError(f"A seat cannot be given {within!r} seconds. For no deadline, leave out within=.")
        if len(seats) == 1 and isinstance(cast(object, seats[0]), (list, tuple, range, set)):
            raise RulesError(f"The seats to ask are given as {seats[0]!r}. Name each: ask(0, 1), or ask(*seats).")
        self._emit({"type": "ask", "seats": sorted(set(self._seats("ask", seats)))})
        self._set_timer("round", None, within)

    def ask_referee(self) -> None:
        if self._game.phase(self.phase).referee is None:
            raise RulesError(f"The phase {self.phase!r} has no action for the referee. Give it referee=...")
        self._emit({"type": "ask", "seats": [], "referee": True})
        self._set_timer("round", None, None)

    def end(
        self, reason: Reason = "played", *, winners: Iterable[int] | None = None, ranks: Sequence[Any] | None = None
    ) -> None:
        """Unless `winners` are named, the seats with the highest of `ranks` (by default, of the scores) win."""
        self._end(reason, winners, ranks)

    def _end(
        self,
        reason: Reason,
        winners: Iterable[int] | None,
        ranks: Sequence[Any] | None = None,
        *,
        conceding: Sequence[Concession] = (),
    ) -> None:
        if reason not in get_args(Reason):
            raise BadResult(f"{reason!r} is not a reason to end. Leave it out, and name any winners with winners=.")
        counted = self._game.scores(self) if self._game.scores else None
        if isinstance(counted, dict | set):
            raise BadResult(f"The scores are {counted!r}. Give a list, in the order of the seats.")
        scores = None if counted is None else as_json(list(counted))
        if scores is not None and [type(score) in (int, float) for score in scores] != [True for _ in self.seats]:
            raise BadResult(f"The scores are {scores!r}. Give one number for each of the {len(self.seats)} seats.")
        if winners is None:
            order = ranks or scores or [0 for _ in self.seats]
            contenders = self._state.contenders()
            best = max(order[seat] for seat in contenders)
            winners = [seat for seat in contenders if order[seat] == best]
        chosen = sorted({seat for seat in self._seats("win", winners) if "resigned" not in self._state.seats[seat]})
        for seat in self.seats:
            if ("clock", seat) in self._state.timers:
                self._set_clock(seat, self._time_left(seat), runs=False)
        result: Result = {"winners": chosen, "reason": reason, "scores": scores}
        conceded, is_plain = [*self._state.conceded, *conceding], len(self.seats) == 2 and len(chosen) == 1
        if self._edition.fair_absence and conceded and not is_plain:
            result["conceded"] = conceded
        self._emit({"type": "end", "result": result})

    def _pauses(self) -> bool:
        """Whether the game pauses, here and now, for a missing player."""
        return self._state.started and self._game.away == "wait" and self._game.phase(self.phase).waits

    def _end_pause(self, within: float | None) -> None:
        self._emit({"type": "status", "status": "playing"})
        if self._state.paused:
            self.ask(*self._state.paused, within=within)
        else:
            self.ask_referee()

    def _seats(self, verb: str, seats: Iterable[int]) -> list[int]:
        if not isinstance(seats, Iterable):
            raise RulesError(f"The seats to {verb} are given as {seats!r}. Give a list, such as [seat].")
        named = list(seats)
        for seat in named:
            if type(seat) is not int or seat not in self.seats:
                raise RulesError(
                    f"There is no seat {seat!r} to {verb}. Each is a number from 0; table.after(seat) wraps."
                )
        return named

    def _check_nothing_is_left_over(self) -> None:
        if self._unfinished:
            source = self._unfinished[0]._source
            raise RulesError(f"Cards from {source!r} were never put down. End a move with .to(...).")
        for name, (value, copy) in self._lent.items():
            if self._state.vars.get(name) is value and copy != value:
                raise RulesError(f"The variable {name!r} was changed in place. Store it with table.set({name!r}, ...).")

    def _pile(self, stack: str) -> Pile:
        try:
            return self._state.stacks[stack]
        except KeyError:
            raise self._unknown("stack", stack) from None

    def _emit(self, event: StoredEvent) -> None:
        if self._state.status == "finished":
            raise RulesError("Something happened after the end. Return straight after table.end(...).")
        if len(self._events) >= MAX_EVENTS:
            raise RulesError(
                f"One action led to more than {MAX_EVENTS} events. Look for a loop that never asks a seat or ends."
            )
        if self._disclosure:
            cast(dict[str, Any], event)["disclosure"] = self._disclosure
        apply(self._state, event)
        self._events.append(event)

    def _set_timer(self, kind: TimerKind, seat: int | None, seconds: float | None) -> None:
        if seconds is not None:
            ends_at = later(self._at, seconds)
            self._emit({"type": "timer", "kind": kind, "seat": seat, "seconds": seconds, "ends_at": ends_at})
        elif (kind, seat) in self._state.timers:
            self._emit({"type": "timer", "kind": kind, "seat": seat, "seconds": 0, "ends_at": None})

    def _set_clock(self, seat: int, seconds: float, *, runs: bool) -> None:
        seconds = round(seconds, 3)
        ends_at = later(self._at, seconds) if runs else None
        self._emit({"type": "timer", "kind": "clock", "seat": seat, "seconds": seconds, "ends_at": ends_at})

    def _time_left(self, seat: int) -> float:
        return self._seconds_left("clock", seat) if ("clock", seat) in self._state.timers else self._state.clocks[seat]

    def _seconds_left(self, kind: TimerKind, seat: int | None) -> float:
        timer = self._state.timers[kind, seat]
        return min(timer["seconds"], max(0, seconds_between(self._at, timer["ends_at"])))

    def _draw(self) -> Draw:
        return Draw(mix(self._seed, self._state.entropy), self._state.draws)

    def _state_event(self, stack: str, at: int, path: Path, value: Any) -> StateSet:
        pile = self._pile(stack)
        [position] = choose(pile, stack, None, at)
        event: StateSet = {"type": "state", "stack": stack, "at": position, "path": path, "value": as_json(value)}
        if (card := pile.slots[position]) and card.side:
            event["side"] = card.side
        return event
