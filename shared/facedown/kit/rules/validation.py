"""Mistakes in a game's declarations, found as soon as it is made."""

import re
from collections.abc import Collection, Mapping, Sequence
from inspect import getattr_static
from typing import TYPE_CHECKING

from pydantic_core import to_json

from facedown.kit.core.declarations import Deck, RulesError, Stack, Variable
from facedown.kit.core.state import BOX
from facedown.kit.rules.actions import TABLE_ACTIONS, Action, Phase, action_type
from facedown.kit.rules.options import Options
from facedown.protocol.options import TABLE_OPTIONS

if TYPE_CHECKING:
    from facedown.kit.rules.game import Game

KIND = r"[a-z][a-z0-9_]{0,31}"
_FUNCTION = "a function: its name, without brackets"


def check_declarations(game: "Game") -> None:
    if not re.fullmatch(KIND, game.kind):
        raise RulesError("A kind is 1 to 32 lower-case letters, digits and underscores, starting with a letter.")
    if not (isinstance(game.seats, Collection) and game.seats and all(map(_is_count, game.seats))):
        raise RulesError("Give the possible numbers of seats, such as seats=[2, 3, 4].")
    _check_plain_fields(game)
    for name, model in (("decks", Deck), ("stacks", Stack), ("variables", Variable), ("phases", Phase)):
        given = getattr(game, name)
        if not isinstance(given, Sequence) or not all(isinstance(each, model) for each in given):
            raise RulesError(f"Give {name}= a list: [{model.__name__}(...), ...].")
    _check_names(game)
    for phase in game.phases:
        _check_actions(phase)
    if strangers := game.bots.keys() - {"random", "easy", "strong"}:
        raise RulesError(f"A bot cannot be called {strangers.pop()!r}. Use 'easy' or 'strong'.")
    if game.away not in ("forfeit", "stand_in", "wait"):
        raise RulesError(f"away={game.away!r} means nothing. Use 'forfeit', 'stand_in' or 'wait'.")
    if not (isinstance(game.options, type) and issubclass(game.options, Options)):
        raise RulesError("Give options= a subclass of Options: the class itself, without brackets.")
    if required := [name for name, option in game.options.model_fields.items() if option.is_required()]:
        raise RulesError(f"The option {required[0]!r} needs a default, so that one click can open a table.")
    if taken := TABLE_OPTIONS & game.options.model_fields.keys():
        raise RulesError(f"Every game already has the option {min(taken)!r}. Rename yours.")
    game.layout(game.options())
    # The engine needs it for every game at once, so a schema that cannot be written must fail here.
    to_json(game.description())


def _check_names(game: "Game") -> None:
    placed: list[Stack | Variable] = [*game.stacks, *game.variables]
    seated = [f"{each.name}.{seat}" for each in placed if each.per_seat for seat in range(max(game.seats))]
    for names, cure in (
        ([BOX, *(each.name for each in placed), *seated], "Stacks and variables share one set of names."),
        ([deck.name for deck in game.decks], "Give each deck its own."),
        ([phase.name for phase in game.phases], "Give each phase its own."),
    ):
        if twice := [name for name in names if names.count(name) > 1]:
            raise RulesError(f"The name {twice[0]!r} is taken. {cure}")


def _check_plain_fields(game: "Game") -> None:
    functions = ("scores", "referee", "warm_up", "closed", "imagine")
    for name, fits, wanted in (
        ("title", isinstance(game.title, str) and game.title.strip(), "the game's name, as text"),
        ("text", isinstance(game.text, str | None), "the rules, as text"),
        ("version", type(game.version) is int, "a whole number"),
        ("teams", game.teams is None or _is_count(game.teams), "the number of sides, such as 2"),
        ("max_steps", callable(game.max_steps) or _is_count(game.max_steps), "a whole number, or a function of a view"),
        ("setup", callable(game.setup), _FUNCTION),
        *((name, getattr(game, name) is None or callable(getattr(game, name)), _FUNCTION) for name in functions),
        ("bots", isinstance(game.bots, Mapping) and all(map(callable, game.bots.values())), '{"easy": function}'),
        ("disclosures", not isinstance(game.disclosures, str), "a list of names"),
    ):
        if not fits:
            raise RulesError(f"Give {name}= {wanted}.")


def _is_count(value: object) -> bool:
    return type(value) is int and value > 0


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
