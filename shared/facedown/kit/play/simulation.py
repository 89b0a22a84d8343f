"""A game's real rules with no table round them: no clocks, no absence, no records and no updates."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from operator import index
from random import Random
from sys import maxsize
from typing import Any, Self, cast

from facedown.kit.core.declarations import PLAIN_TYPES
from facedown.kit.core.editions import EDITIONS, NEWEST
from facedown.kit.core.layout import Layout
from facedown.kit.core.record import StoredEvent
from facedown.kit.core.state import State, free_seat
from facedown.kit.play import turns
from facedown.kit.play.game_writer import GameWriter
from facedown.kit.play.past import Past
from facedown.kit.play.seating import wrong_count
from facedown.kit.rules.actions import Action
from facedown.kit.rules.game import Game
from facedown.kit.rules.offers import Offers, offers
from facedown.kit.rules.options import OptionsWithNewLimits
from facedown.kit.table.view import View, seat_view
from facedown.kit.table.viewpoint import NOBODY
from facedown.protocol.errors import Refused
from facedown.protocol.events import Event
from facedown.protocol.moments import moment
from facedown.protocol.views import ActionJson, TimerKind, User

NOW = moment(1_800_000_000)
"""The time of day in a simulation, where none passes."""
_EDITION = EDITIONS[NEWEST]


def player(seat: int) -> User:
    return {"id": f"p{seat}", "name": f"Player {seat}"}


def seed_bytes(seed: int) -> bytes:
    """Returns the game's seed that a number stands for, which is the same as in a `Position`."""
    if index(seed) < 0:
        raise ValueError(f"The seed is {seed}. Give a whole number from 0 up.")
    return Random(index(seed)).randbytes(32)


class UntimedWriter(GameWriter):
    def set_timer(self, kind: TimerKind, seat: int | None, seconds: float | None) -> None:
        """Sets no timer, because no time passes."""


class _UnreadWriter(UntimedWriter):
    """Its events are thrown away, so it does not list their cards."""

    lists_cards = False


@dataclass(frozen=True, eq=False)
class Setting:
    """What all simulations of one kind of table share."""

    game: Game
    seats: int
    options: Any
    layout: Layout = field(repr=False)

    @classmethod
    def checked(cls, game: Game, seats: int, options: Mapping[str, Any]) -> Self:
        """Raises `Refused` for seats or options with which no table could be opened, or that need a table."""
        if unused := game.table_option_names & options.keys():
            raise Refused(f"The option “{min(unused)}” is for tables on a server.", "INVALID_REQUEST")
        chosen = game.read_options(options)
        if isinstance(chosen, OptionsWithNewLimits):
            chosen.check_for_new_table()
        if seats not in game.seats:
            raise wrong_count(game)
        return cls(game, int(seats), chosen, game.layout(chosen))

    @cached_property
    def full_table(self) -> State:
        """The state just before the game starts."""
        state = self.layout.empty_table(self.seats)
        state.seats = tuple({**free_seat(seat), "user": player(seat)} for seat in range(self.seats))
        return state


MakeWriter = Callable[..., UntimedWriter]


class Simulation:
    """A game at one moment. It never changes: each step returns a new one, so a copy costs nothing.

    `number` is that of the record which a real table would write next. With the same seed, the two make the same ids.

    Most simulations are never asked what happened in them, and keeping their events would cost a fifth of their time.
    So the first such question plays the steps again, and only from then on are events kept. With `make_writer`, a step
    may not be repeatable, so its events are always kept.
    """

    __slots__ = ("_keeps_events", "_offers", "number", "past", "seed", "setting", "state")

    def __init__(self, setting: Setting, state: State, seed: bytes, number: int = 0, past: Past | None = None) -> None:
        self.setting = setting
        self.state = state
        self.seed = seed
        self.number = number
        self.past = past or Past(None, (), [], state)
        self._keeps_events = False
        self._offers: dict[int, Offers] = {}

    @staticmethod
    def start(setting: Setting, seed: bytes, make_writer: MakeWriter | None = None) -> "Simulation":
        return Simulation(setting, setting.full_table, seed, setting.seats - 1).after_waiting(make_writer)

    @property
    def only_waits(self) -> bool:
        """Whether nobody is left to act in a phase that lasts a fixed time."""
        state = self.state
        return not (state.active or state.result) and self.setting.game.is_fixed_time(state.phase)

    def view(self, seat: int) -> View:
        return seat_view(self.state, self.setting.layout, seat, self.setting.options)

    def offers(self, seat: int) -> Offers:
        """Returns what an active seat may do, or for `NOBODY` the referee. The lists must not be changed."""
        if seat not in self._offers:
            found = offers(self.setting.game, self.view(seat))
            if not found.actions:
                raise turns.nothing_on_offer(seat, self.state.phase)
            self._offers[seat] = found
        return self._offers[seat]

    def last_events(self) -> list[StoredEvent]:
        self._recover_events()
        return self.past.events or []

    def events_of(self, viewer: str, most: int = maxsize) -> list[Event]:
        """Returns the last `most` events that the viewer was told, oldest first."""
        self._recover_events()
        return self.past.events_of(viewer, self.setting.layout, most)

    def after(self, action: Action, seat: int, make_writer: MakeWriter | None = None) -> "Simulation":
        """Takes an action without checking it."""
        writer = self.writer(make_writer)
        if action.listed or seat == NOBODY:
            writer.acted({"type": "acted", "seat": None if seat == NOBODY else seat})
        # The action stays on offer in this simulation and is remembered in the next, and rules may use up its lists.
        is_fixed = PLAIN_TYPES.issuperset(map(type, vars(action).values()))
        writer.resolve(action if is_fixed else action.model_copy(deep=True), seat)
        return self._following(writer, ((seat, action),))

    def after_checking(self, sent: ActionJson, seat: int) -> "Simulation":
        """Takes any of the game's own actions as a table would. Raises `Refused`."""
        return self.after(turns.checked_action(self.writer(), seat, sent), seat)

    def after_waiting(self, make_writer: MakeWriter | None = None) -> "Simulation":
        """Starts the game, or lets the time of a phase that `lasts` run out."""
        writer = self.writer(make_writer)
        if self.state.started:
            writer.end_fixed_time()
        else:
            writer.start()
        return self._following(writer)

    def writer(self, make_writer: MakeWriter | None = None) -> UntimedWriter:
        """Returns a writer on a copy of the state."""
        setting, make = self.setting, make_writer or (UntimedWriter if self._keeps_events else _UnreadWriter)
        return make(setting.game, self.state, setting.layout, setting.options, self.seed, self.number, NOW, _EDITION)

    def _following(self, writer: UntimedWriter, done: tuple[tuple[int, Action], ...] = ()) -> "Simulation":
        state, keeps_events = writer.state, type(writer) is not _UnreadWriter
        writer.check_nothing_is_left_over()
        turns.require_somebody_to_act(self.setting.game, state)
        past = Past(self.past, done, writer.events, state) if keeps_events else Past(self.past, done)
        following = Simulation(self.setting, state, self.seed, self.number + 1, past)
        following._keeps_events = keeps_events
        return following

    def _recover_events(self) -> None:
        self._keeps_events = True
        if steps := list(takewhile(lambda step: step.events is None, self.past.newest_first())):
            known = steps[-1].before
            assert known is not None and known.state is not None
            again = Simulation(self.setting, known.state, self.seed, self.number - len(steps))
            for step in reversed(steps):
                for seat, action in step.done:
                    again = again.after(cast(Action, action), seat, UntimedWriter)
                if not step.done:
                    again = again.after_waiting(UntimedWriter)
                step.events, step.state = again.past.events, again.state
