"""A game: all that its author declares, and how that is described to clients."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, Literal

from pydantic_core import to_json

from facedown.kit.core.declarations import Deck, RulesError, Stack, Variable
from facedown.kit.core.layout import Layout
from facedown.kit.look.declaration import Look, as_data, has_functions
from facedown.kit.look.pictures import Picture, picture_paths, read_pictures
from facedown.kit.look.references import check_references
from facedown.kit.look.shapes import check_shape
from facedown.kit.rules import validation
from facedown.kit.rules.actions import Action, Phase, action_type
from facedown.kit.rules.bot_turn import Bot, Turn
from facedown.kit.rules.channels import Channel, Remark, check_channels
from facedown.kit.rules.groups import Group
from facedown.kit.rules.options import Options, parse_options
from facedown.kit.table.announcements import Disclosure
from facedown.kit.table.results import Contest
from facedown.kit.table.table import Table
from facedown.kit.table.view import View
from facedown.protocol import look as wire
from facedown.protocol.errors import Refused
from facedown.protocol.events import Event
from facedown.protocol.options import TABLE_OPTIONS, TableOptions
from facedown.protocol.rules import ActionRule, BestBot, Kind, Rules
from facedown.protocol.views import Level, Snapshot


@dataclass(frozen=True)
class Export:
    """A file format for a game. `views` maps the name of each file to its seat, or to None for the whole game's file.

    `write` is given a snapshot, all the events and that seat. The snapshot and events hold what the caller may see.
    """

    media_type: str
    views: Mapping[str, int | None]
    write: Callable[[Snapshot, Sequence[Event], int | None], str]


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    kind: str
    title: str
    text: str | None = None
    """The text of the rules page."""
    version: int = 1
    """Raise the version when the same actions would give other events."""
    seats: Sequence[int]
    teams: int | None = None
    """Seats form this many sides, by seat number modulo `teams`."""
    sides: Callable[[Table], Sequence[Hashable]] | None = None
    """A function that names each seat's side, where sides are dealt or uneven. It may read secrets."""
    cooperative: bool = False
    lowest_wins: bool = False
    options: type[Options] = Options
    decks: Sequence[Deck] = ()
    stacks: Sequence[Stack] = ()
    variables: Sequence[Variable] = ()
    groups: Sequence[Group] = ()
    channels: Sequence[Channel] = ()
    setup: Callable[[Table], None]
    phases: Sequence[Phase]
    scores: Callable[[Table], Sequence[float] | None] | None = None
    max_steps: int | Callable[[View], int]
    """After this many listed actions the game ends with `move_limit`."""
    away: Literal["forfeit", "stand_in", "wait"] = "stand_in"
    live_only: bool = False
    """The game refuses the option `move_seconds`, so it cannot be played over days."""
    bots: Mapping[Level, Bot] = field(default_factory=dict)
    search_beats_easy: bool = False
    """For a game with no `strong` bot of its own: the generic search has been measured to play better than `easy`."""
    chances: Callable[[Turn], float] | None = None
    """A function that estimates, from 0 to 1, the chance that the turn's seat wins. A review charts it."""
    bots_say: Callable[[View], Remark | None] | None = None
    """A function of a seat's view that gives what its bot says before a move, if anything."""
    referee: Bot | None = None
    warm_up: Callable[[], None] | None = None
    """Slow preparation for the strong bot or the referee. A process runs it once, before they first think."""
    exports: Mapping[str, Export] = field(default_factory=dict)
    """The file formats by extension, which is also part of the route: `GET /games/{id}/sgf?view=`."""
    disclosures: Sequence[str | Disclosure] = ()
    closed: Callable[[Any], bool] | None = None
    """A function of the options that says whether the public is told only of seats, status and phase."""
    imagine: Callable[[View, Random], Mapping[str, Any]] | None = None
    """A function that guesses values for the variables that are hidden from a view, consistent with that view."""
    fits: Callable[[Table, View], Iterable[bool]] | None = None
    """A function of a guessed table and a view. It yields, for each thing that the viewer knows, whether it holds."""
    look: Look = field(default_factory=Look)
    """How the generic table draws and words the game. It changes no event."""

    def __post_init__(self) -> None:
        try:
            validation.check_field_types(vars(self))
            placed: list[Stack | Variable] = [*self.stacks, *self._all_variables()]
            validation.check_names(placed, self.decks, self.phases, max(self.seats))
            validation.check_audiences(placed, self.groups, self.disclosures)
            check_channels(self.channels, self.groups)
            validation.check_sides(self.teams, self.sides, self.cooperative)
            for phase in self.phases:
                validation.check_actions(phase)
                validation.check_length(phase)
            validation.check_bots_and_away(self.bots, self.away)
            validation.check_options(self.options)
            check_shape(self.look, Look)
            check_references(self.layout(self.options()).rules, [phase.name for phase in self.phases])
            # The engine sends the descriptions of all games at once, so one that cannot be encoded must fail here.
            to_json(self.description())
        except RulesError as error:
            raise RulesError(f"{self.kind}: {error}") from None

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

    @cached_property
    def pictures(self) -> dict[str, Picture]:
        return read_pictures(self.look.get("pictures", {}))

    @cached_property
    def has_guide(self) -> bool:
        return has_functions(self.look)

    @cached_property
    def _look_data(self) -> wire.Look:
        return as_data(self.look, picture_paths(self.kind, self.pictures))

    def phase(self, name: str | None) -> Phase:
        for phase in self.phases:
            if phase.name == name:
                return phase
        if name is None:
            raise RulesError("The game is in no phase. Call table.enter(...) in setup.")
        raise RulesError(f"There is no phase {name!r}. Add it to the game's phases.")

    def is_fixed_time(self, phase: str | None) -> bool:
        return phase in self._fixed_time_phases

    @cached_property
    def _fixed_time_phases(self) -> frozenset[str]:
        return frozenset(phase.name for phase in self.phases if phase.lasts is not None)

    def open_sides(self, seats: int) -> list[int]:
        """Returns each seat's side as far as that is no secret. Where `sides` are dealt, each seat stands alone."""
        return [0 if self.cooperative else seat % (self.teams or seats) for seat in range(seats)]

    def contest(self, table: Table) -> Contest:
        def sides() -> Sequence[Hashable]:
            return self.sides(table) if self.sides else self.open_sides(len(table.seats))

        return Contest(sides, bool(self.sides), self.cooperative, self.lowest_wins)

    @cached_property
    def table_option_names(self) -> frozenset[str]:
        """The options that every table has, except any whose name the game uses for an option of its own."""
        return TABLE_OPTIONS.difference(self.options.model_fields)

    def read_options(self, sent: Mapping[str, Any]) -> Options:
        """Parses the game's own options, leaving out those that every table has. Raises `Refused`."""
        return parse_options(self.options, {name: sent[name] for name in sent if name not in self.table_option_names})

    def read_table_options(self, sent: Mapping[str, Any]) -> TableOptions:
        table = parse_options(TableOptions, {name: sent[name] for name in sent if name in self.table_option_names})
        if table.move_seconds and self.live_only:
            raise Refused(f"{self.title} can only be played live, so it takes no “move_seconds”.", "INVALID_REQUEST")
        if table.rated and not self._has_rivals:
            raise Refused(f"In {self.title} nobody plays against anybody, so it cannot be rated.", "INVALID_REQUEST")
        if table.rated and self.read_options(sent).model_dump().get("observers") is True:
            raise Refused("Observers see secrets, so a rated table cannot have any.", "INVALID_REQUEST")
        return table

    @property
    def _has_rivals(self) -> bool:
        return not self.cooperative and max(self.seats) > 1

    @property
    def best_bot(self) -> BestBot:
        """What the level `strong` is known to be worth here."""
        if "strong" in self.bots:
            return "easy" if self.bots["strong"] is self.bots.get("easy") else "strong"
        if self.search_beats_easy:
            return "strong"
        # The search expects no partner to read its signals, and would break the habits on which `easy` partners rely.
        return "search" if self._has_choices and not (self.cooperative and max(self.seats) > 1) else "easy"

    @property
    def _has_choices(self) -> bool:
        by_phase = ([action for action in phase.actions if action.listed] for phase in self.phases)
        return any(len(listed) > 1 or any(action.model_fields for action in listed) for listed in by_phase)

    def complete_options(self, sent: Mapping[str, Any]) -> dict[str, Any]:
        """Returns the options to store: all of the game's own, and the table's options that are in use."""
        table = self.read_table_options(sent)
        return self.read_options(sent).model_dump(mode="json") | table.in_use()

    def layout(self, options: Options) -> Layout:
        rules: Rules = {
            "version": self.version,
            "title": self.title,
            "text": (self.text or "").strip(),
            "decks": [deck.rule() for deck in self.decks],
            "stacks": [stack.rule() for stack in self.stacks],
            "variables": [each.rule() for each in self._all_variables()],
            "actions": self._action_rules,
            "closed": bool(self.closed and self.closed(options)),
        }
        if self.groups:
            rules["groups"] = [group.name for group in self.groups]
        if self._look_data:
            rules["look"] = self._look_data
        if self.channels:
            rules["channels"] = [channel.rule() for channel in self.channels]
        self._add_goal(rules)
        return Layout.of(rules)

    def description(self) -> Kind:
        kind: Kind = {
            "kind": self.kind,
            "title": self.title,
            "text": (self.text or "").strip(),
            "seat_counts": sorted(self.seats),
            "options": self.options.model_json_schema(),
            "bots": ["random", "easy", "strong"],
            "best_bot": self.best_bot,
            "decks": [deck.rule() for deck in self.decks],
            "teams": self.teams,
            "away": self.away,
        }
        if self.sides:
            kind["dealt_sides"] = True
        if self.live_only or "move_seconds" not in self.table_option_names:
            kind["live_only"] = True
        if not self._has_rivals or "rated" not in self.table_option_names:
            kind["unrated"] = True
        if self.exports:
            kind["exports"] = list(self.exports)
        if "tile" in self.pictures:
            kind["picture"] = self._look_data["pictures"]["tile"]
        self._add_goal(kind)
        return kind

    def _all_variables(self) -> list[Variable]:
        return [*self.variables, *(group.variable() for group in self.groups)]

    def _add_goal(self, described: Rules | Kind) -> None:
        if self.cooperative:
            described["cooperative"] = True
        if self.lowest_wins:
            described["lowest_wins"] = True
