"""Mistakes in a game's declarations, found as soon as it is made."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from inspect import getattr_static
from typing import Any

from pydantic import PydanticUserError

from facedown.kit.core.declarations import AUDIENCES, Deck, RulesError, Stack, Variable
from facedown.kit.core.state import BOX
from facedown.kit.rules.actions import TABLE_ACTIONS, Action, Phase, action_type
from facedown.kit.rules.bot_turn import Bot
from facedown.kit.rules.channels import Channel
from facedown.kit.rules.groups import Group
from facedown.kit.rules.options import Options
from facedown.kit.table.announcements import ROLES, Disclosure
from facedown.protocol.options import RESERVED_OPTIONS
from facedown.protocol.views import Level

KIND = r"[a-z][a-z0-9_]{0,31}"
_FUNCTION = "a function: its name, without brackets"
_PLAIN_FIELDS: dict[str, tuple[Callable[[Any], object], str]] = {
    "title": (lambda title: isinstance(title, str) and title.strip(), "the game's name, as text"),
    "text": (lambda text: isinstance(text, str | None), "the rules, as text"),
    "version": (lambda version: type(version) is int, "a whole number"),
    "teams": (lambda teams: teams is None or _is_count(teams), "the number of sides, such as 2"),
    "max_steps": (lambda limit: callable(limit) or _is_count(limit), "a whole number, or a function of a view"),
    "setup": (callable, _FUNCTION),
    **dict.fromkeys(
        ("scores", "referee", "warm_up", "closed", "imagine", "sides", "fits", "bots_say", "chances"),
        (lambda function: function is None or callable(function), _FUNCTION),
    ),
    "bots": (lambda bots: isinstance(bots, Mapping) and all(map(callable, bots.values())), '{"easy": function}'),
    "disclosures": (lambda given: not isinstance(given, str | Disclosure), "a list: [Disclosure(...), ...]"),
    **dict.fromkeys(
        ("cooperative", "lowest_wins", "live_only", "search_beats_easy"),
        (lambda flag: isinstance(flag, bool), "True or False"),
    ),
}
"""For each field of `Game` that is not a list of declarations: a test of its value, and what to ask for instead."""


def check_field_types(fields: Mapping[str, Any]) -> None:
    """Checks the arguments of `Game(...)`, by name. The other checks rely on the types that this one has checked."""
    if not re.fullmatch(KIND, fields["kind"]):
        raise RulesError("A kind is 1 to 32 lower-case letters, digits and underscores, starting with a letter.")
    seats = fields["seats"]
    if not (isinstance(seats, Collection) and seats and all(map(_is_count, seats))):
        raise RulesError("Give the possible numbers of seats, such as seats=[2, 3, 4].")
    for name, (fits, wanted) in _PLAIN_FIELDS.items():
        if not fits(fields[name]):
            raise RulesError(f"Give {name}= {wanted}.")
    lists = {
        "decks": Deck,
        "stacks": Stack,
        "variables": Variable,
        "groups": Group,
        "channels": Channel,
        "phases": Phase,
    }
    for name, model in lists.items():
        given = fields[name]
        if not isinstance(given, Sequence) or not all(isinstance(each, model) for each in given):
            raise RulesError(f"Give {name}= a list: [{model.__name__}(...), ...].")


def check_bots_and_away(bots: Mapping[Level, Bot], away: str) -> None:
    if unknown := bots.keys() - {"random", "easy", "strong"}:
        raise RulesError(f"A bot cannot be called {unknown.pop()!r}. Use 'easy' or 'strong'.")
    if away not in ("forfeit", "stand_in", "wait"):
        raise RulesError(f"away={away!r} means nothing. Use 'forfeit', 'stand_in' or 'wait'.")


def check_options(options: object) -> None:
    if not (isinstance(options, type) and issubclass(options, Options)):
        raise RulesError("Give options= a subclass of Options: the class itself, without brackets.")
    if required := [name for name, option in options.model_fields.items() if option.is_required()]:
        raise RulesError(f"The option {required[0]!r} needs a default, so that one click can open a table.")
    if taken := RESERVED_OPTIONS & options.model_fields.keys():
        raise RulesError(f"Every game already has the option {min(taken)!r}. Rename yours.")


def check_names(placed: Sequence[Stack | Variable], decks: Sequence[Deck], phases: Sequence[Phase], seats: int) -> None:
    """Checks that no name is declared twice, also among the names for each seat, such as `hand.0`."""
    seated = [f"{each.name}.{seat}" for each in placed if each.per_seat for seat in range(seats)]
    for names, cure in (
        ([BOX, *(each.name for each in placed), *seated], "Stacks, variables and groups share one set of names."),
        ([deck.name for deck in decks], "Give each deck its own."),
        ([phase.name for phase in phases], "Give each phase its own."),
    ):
        if twice := [name for name in names if names.count(name) > 1]:
            raise RulesError(f"The name {twice[0]!r} is taken. {cure}")


def check_audiences(
    placed: Sequence[Stack | Variable], groups: Sequence[Group], disclosures: Sequence[str | Disclosure]
) -> None:
    """Checks that every group that a declaration names is declared."""
    names = [group.name for group in groups]
    for group in groups:
        if group.name in (*AUDIENCES, *ROLES):
            raise RulesError(f"A group cannot be called {group.name!r}, which names other viewers. Rename it.")
        if not callable(group.members):
            raise RulesError(f"Give the group {group.name!r} a function of the table that returns its seats.")
    for each in placed:
        if unknown := [name for name in each.rule().get("groups", ()) if name not in names]:
            words = "Use owner, others, observers, public or everyone, or a" if isinstance(each, Variable) else "Name a"
            raise RulesError(
                f"{type(each).__name__} {each.name!r} is seen by {unknown[0]!r}. {words} group from the game's groups."
            )
    for disclosure in (each for each in disclosures if isinstance(each, Disclosure)):
        if not disclosure.audiences or not set(disclosure.audiences) <= {*ROLES, *names}:
            raise RulesError(
                f"The disclosure {disclosure.name!r} is to {disclosure.to!r}. Use everyone, actor, target or a group."
            )
        try:
            disclosure.value_type.json_schema()
        except PydanticUserError:
            raise RulesError(f"Give the disclosure {disclosure.name!r} a type as tells=, such as list[int].") from None


def check_sides(teams: int | None, sides: object, cooperative: bool) -> None:
    if sum(map(bool, (teams, sides, cooperative))) > 1:
        raise RulesError("Give only one of teams=, sides= and cooperative=True.")


def check_length(phase: Phase) -> None:
    if (phase.lasts is None) != (phase.then is None) or not (phase.then is None or callable(phase.then)):
        raise RulesError(
            f"Give the phase {phase.name!r} both lasts=, its seconds, and then=, the function that follows."
        )
    if phase.lasts is not None and phase.referee:
        raise RulesError(f"The phase {phase.name!r} lasts a fixed time, so it cannot wait for a referee.")


def check_actions(phase: Phase) -> None:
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


def _is_count(value: object) -> bool:
    return type(value) is int and value > 0
