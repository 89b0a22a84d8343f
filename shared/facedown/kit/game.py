"""A game: its declarations, its phases and their actions."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cache, cached_property
from inspect import getattr_static
from random import Random
from sys import maxsize
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, WrapValidator
from pydantic_core import to_json

from facedown.kit.declarations import Deck, RulesError, Stack, Variable
from facedown.kit.layout import Layout
from facedown.kit.state import BOX
from facedown.kit.view import View
from facedown.protocol.errors import Refused, explain
from facedown.protocol.events import Event
from facedown.protocol.options import TABLE_OPTIONS, TableOptions
from facedown.protocol.rules import ActionRule, Kind
from facedown.protocol.views import ActionJson, Level, Snapshot

if TYPE_CHECKING:
    from facedown.kit.table import Table

_Model = TypeVar("_Model", bound=BaseModel)

KIND = r"[a-z][a-z0-9_]{0,31}"
THINK_SECONDS = 0.2
REMEMBERED_EVENTS = 2000

TABLE_ACTIONS = ("resign", "pace", "claim")
"""The table handles these itself, in every game."""


class Action(BaseModel):
    """Something a seat may do. `PlayTurn` is sent as `{"type": "play_turn"}` plus its fields."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)

    listed: ClassVar[bool] = True
    """False: any seat may send it at any time in its phase, it is not in `legal`, and it does not end a turn."""

    @classmethod
    def offer(cls, view: View) -> Iterable[Self]:
        """Every action of this type that the seat may take now. Nothing else is accepted."""
        return [cls()]

    def check(self, view: View) -> None:
        """May raise `Refused`, to tell the player why this is not on offer."""

    def listed_as(self, view: View) -> "Action":
        """The offered action that this is a variant of, such as the same tokens in another order."""
        return self

    def resolve(self, table: "Table", seat: int) -> None:
        raise RulesError(f"{type(self).__name__} does nothing. Give it a method resolve(self, table, seat).")


def otherwise(message: str) -> WrapValidator:
    """What to tell a player whose value does not fit a field: `Annotated[PositiveInt, otherwise("Bid 1 or more.")]`."""

    def validate(value: Any, read: Callable[[Any], Any]) -> Any:
        try:
            return read(value)
        except ValidationError:
            raise ValueError(message) from None

    return WrapValidator(validate)


@cache
def action_type(action: type[Action]) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", action.__name__).lower()


def dump_action(action: Action) -> ActionJson:
    if not isinstance(action, Action):
        raise RulesError(f"{action!r} is not an action. An offer lists, and a bot returns, such as Play(card=...).")
    return {"type": action_type(type(action)), **action.model_dump(mode="json", exclude_none=True)}


def parse_action(model: type[Action], sent: ActionJson) -> Action:
    try:
        return model.model_validate_json(to_json({key: value for key, value in sent.items() if key != "type"}))
    except ValidationError as error:
        raise Refused(explain(error)) from None


class Options(BaseModel):
    """What may be chosen when a table is opened. Every field needs a default."""

    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, allow_inf_nan=False)


@dataclass(frozen=True)
class Phase:
    """`referee`: the action with which the referee answers `Table.ask_referee` here; its first offer is the fallback.

    `in_lobby`: the list of games names this phase. `waits`: with `away="wait"`, whether the game pauses here.
    """

    name: str
    actions: Sequence[type[Action]] = ()
    _: KW_ONLY
    referee: type[Action] | None = None
    in_lobby: bool = False
    waits: bool = True


@dataclass(frozen=True)
class Turn:
    """All that a bot is given."""

    view: View
    legal: Sequence[Action]
    random: Random
    history: Sequence[Event]
    """What the seat has been told, oldest first: at most the last `REMEMBERED_EVENTS`."""
    seconds: float
    """How long it may think."""
    playouts: int | None
    """If set, a search does this many and ignores the time, so that its move can be repeated."""
    time_is_up: Callable[[], bool]

    def batches(self, size: int = 1, most: int | None = None) -> Iterator[int]:
        """How many playouts to do next: `size` at a time, at least once, until the time is up or `most` are done."""
        left = self.playouts or most or maxsize
        while left:
            yield (batch := min(size, left))
            left -= batch
            if self.playouts is None and self.time_is_up():
                return


Bot = Callable[[Turn], Action]


@dataclass(frozen=True)
class Export:
    """A file format for a game. `views` names whose file can be asked for: a seat's or, for None, the whole game's.

    `write` gets the snapshot and every event of a viewer who may see that, and the seat.
    """

    media_type: str
    views: Mapping[str, int | None]
    write: Callable[[Snapshot, Sequence[Event], int | None], str]


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    kind: str
    title: str
    text: str | None = None
    """The rules page."""
    version: int = 1
    """Raise it when the same actions would give other events."""
    seats: Sequence[int]
    teams: int | None = None
    """Seats form this many sides, by seat number modulo `teams`."""
    options: type[Options] = Options
    decks: Sequence[Deck] = ()
    stacks: Sequence[Stack] = ()
    variables: Sequence[Variable] = ()
    setup: Callable[["Table"], None]
    phases: Sequence[Phase]
    scores: Callable[["Table"], Sequence[float] | None] | None = None
    max_steps: int | Callable[[View], int]
    """After this many listed actions the game ends with `move_limit`."""
    away: Literal["forfeit", "stand_in", "wait"] = "stand_in"
    bots: Mapping[Level, Bot] = field(default_factory=dict)
    referee: Bot | None = None
    warm_up: Callable[[], None] | None = None
    """Slow preparation for the strong bot or the referee. A process runs it once, before they first think."""
    exports: Mapping[str, Export] = field(default_factory=dict)
    """By file extension, which is also the route: `GET /games/{id}/sgf?view=`."""
    disclosures: Sequence[str] = ()
    closed: Callable[[Any], bool] | None = None
    """Given the options: whether the public is told only of seats, status and phase."""
    imagine: Callable[[View, Random], Mapping[str, Any]] | None = None
    """Values for the variables that are hidden from a view, such that the whole state fits it."""

    def __post_init__(self) -> None:
        try:
            self._check_declarations()
        except RulesError as error:
            raise RulesError(f"{self.kind}: {error}") from None

    def _check_declarations(self) -> None:
        if not re.fullmatch(KIND, self.kind):
            raise RulesError("A kind is 1 to 32 lower-case letters, digits and underscores, starting with a letter.")
        if isinstance(self.seats, int) or not self.seats or min(self.seats) < 1:
            raise RulesError("Give the possible numbers of seats, such as seats=[2, 3, 4].")
        for name, model in (("decks", Deck), ("stacks", Stack), ("variables", Variable), ("phases", Phase)):
            given = getattr(self, name)
            if not isinstance(given, Sequence) or not all(isinstance(each, model) for each in given):
                raise RulesError(f"Give {name}= a list: [{model.__name__}(...), ...].")
        self._check_names()
        for phase in self.phases:
            _check_actions(phase)
        if strangers := self.bots.keys() - {"random", "easy", "strong"}:
            raise RulesError(f"A bot cannot be called {strangers.pop()!r}. Use 'easy' or 'strong'.")
        if self.away not in ("forfeit", "stand_in", "wait"):
            raise RulesError(f"away={self.away!r} means nothing. Use 'forfeit', 'stand_in' or 'wait'.")
        if not (isinstance(self.options, type) and issubclass(self.options, Options)):
            raise RulesError("Give options= a subclass of Options: the class itself, without brackets.")
        if required := [name for name, option in self.options.model_fields.items() if option.is_required()]:
            raise RulesError(f"The option {required[0]!r} needs a default, so that one click can open a table.")
        if taken := TABLE_OPTIONS & self.options.model_fields.keys():
            raise RulesError(f"Every game already has the option {min(taken)!r}. Rename yours.")
        self.layout(self.options())
        # The engine needs it for every game at once, so a schema that cannot be written must fail here.
        to_json(self.description())

    def _check_names(self) -> None:
        placed: list[Stack | Variable] = [*self.stacks, *self.variables]
        seated = [f"{each.name}.{seat}" for each in placed if each.per_seat for seat in range(max(self.seats))]
        for names, cure in (
            ([BOX, *(each.name for each in placed), *seated], "Stacks and variables share one set of names."),
            ([deck.name for deck in self.decks], "Give each deck its own."),
            ([phase.name for phase in self.phases], "Give each phase its own."),
        ):
            if twice := [name for name in names if names.count(name) > 1]:
                raise RulesError(f"The name {twice[0]!r} is taken. {cure}")

    @cached_property
    def actions(self) -> dict[str, type[Action]]:
        return {action_type(action): action for phase in self.phases for action in phase.actions}

    @cached_property
    def _action_rules(self) -> list[ActionRule]:
        return [
            {
                "type": name,
                "listed": action.listed,
                "phases": [phase.name for phase in self.phases if name in map(action_type, phase.actions)],
                "schema": action.model_json_schema(),
            }
            for name, action in self.actions.items()
        ]

    def phase(self, name: str | None) -> Phase:
        for phase in self.phases:
            if phase.name == name:
                return phase
        if name is None:
            raise RulesError("The game is in no phase. Call table.enter(...) in setup.")
        raise RulesError(f"There is no phase {name!r}. Add it to the game's phases.")

    def read_options(self, sent: Mapping[str, Any]) -> Options:
        """The game's own."""
        return _read_options(self.options, {name: sent[name] for name in sent if name not in TABLE_OPTIONS})

    def complete_options(self, sent: Mapping[str, Any]) -> dict[str, Any]:
        """The game's own with their defaults, and those of any table that are in use."""
        table = _read_options(TableOptions, {name: sent[name] for name in sent if name in TABLE_OPTIONS})
        return self.read_options(sent).model_dump(mode="json") | table.in_use()

    def layout(self, options: Options) -> Layout:
        return Layout.of(
            {
                "version": self.version,
                "title": self.title,
                "text": (self.text or "").strip(),
                "decks": [deck.rule() for deck in self.decks],
                "stacks": [stack.rule() for stack in self.stacks],
                "variables": [variable.rule() for variable in self.variables],
                "actions": self._action_rules,
                "closed": bool(self.closed and self.closed(options)),
            }
        )

    def description(self) -> Kind:
        return {
            "kind": self.kind,
            "title": self.title,
            "text": (self.text or "").strip(),
            "seat_counts": sorted(self.seats),
            "options": self.options.model_json_schema(),
            "bots": ["random", "easy", "strong"],
            "decks": [deck.rule() for deck in self.decks],
        }


def _read_options(model: type[_Model], sent: Mapping[str, Any]) -> _Model:
    try:
        return model.model_validate_json(to_json(sent))
    except ValidationError as error:
        raise Refused(f"In the options: {explain(error)}", "INVALID_REQUEST") from None


def _check_actions(phase: Phase) -> None:
    actions = phase.actions
    if not isinstance(actions, Sequence) or not all(isinstance(a, type) and issubclass(a, Action) for a in actions):
        raise RulesError(f"Give the phase {phase.name!r} a list of Action classes, such as [Play, Pass].")
    for action in actions:
        if action_type(action) in TABLE_ACTIONS:
            raise RulesError(f"Every game already has the action {action_type(action)!r}. Rename its class.")
        if "type" in action.model_fields:
            raise RulesError(f"{action.__name__} has a field 'type', which its class's name fills. Rename the field.")
        offer = getattr_static(action, "offer")
        has_fields = any(each.is_required() for each in action.model_fields.values())
        if not isinstance(offer, classmethod | staticmethod) or (
            action.listed and has_fields and offer is getattr_static(Action, "offer")
        ):
            raise RulesError(f"{action.__name__} must list what is legal. Give it a @classmethod offer(cls, view).")
