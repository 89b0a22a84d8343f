"""What a seat may do now: the actions that its game lists, and the open moves with their samples."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice, product
from math import prod
from random import Random
from typing import Any, NamedTuple

from facedown.kit.core.declarations import RulesError
from facedown.kit.look.guide import guide_for
from facedown.kit.rules.actions import Action, action_type, dump_action, parse_action, sent_names
from facedown.kit.rules.forms import Form
from facedown.kit.rules.game import Game
from facedown.kit.table.view import View
from facedown.kit.table.viewpoint import NOBODY
from facedown.protocol import views
from facedown.protocol.errors import Refused

MAX_SAMPLES = 200
"""The most samples that `legal` holds of all the forms of one action class."""


class OpenMove:
    """A `Form`, joined to the action class that offered it and to the view in which it did."""

    def __init__(self, model: type[Action], form: Form, view: View) -> None:
        names = sent_names(model)
        if unknown := form.fields.keys() - names.keys():
            raise RulesError(f"{model.__name__} has no field {min(unknown)!r} for its Form. Check the spelling.")
        self.model, self.view = model, view
        self._sampled: dict[str, Action] = {}
        self.listed_samples: list[Action] = []
        """The samples that are among the actions on offer."""
        self.fields = {names[name]: field for name, field in form.fields.items()}
        described = {name: each for name, field in self.fields.items() if (each := field.describe(view))}
        self.is_possible = len(described) == len(self.fields)
        self.description: views.Form = {"type": action_type(model), "fields": described}

    def samples(self) -> Iterator[Action]:
        """Yields combinations of the fields' samples, leaving out those that the action's `check` refuses."""
        values = [field.samples(self.view) for field in self.fields.values()]
        if prod(map(len, values)) <= MAX_SAMPLES:
            rows: Iterator[Sequence[Any]] = product(*values)
        else:
            # Every field varies, which it would not in the first rows of the product.
            pick = Random(0).random
            mixed = ([each[int(pick() * len(each))] for each in values] for _ in range(MAX_SAMPLES - 1))
            rows = chain([[each[0] for each in values]], mixed)
        seen = self._sampled = {}
        for row in map(tuple, rows):
            if (key := repr(row)) not in seen and (action := self._checked(dict(zip(self.fields, row, strict=True)))):
                seen[key] = action
                yield action

    def draw(self, random: Random) -> Action | None:
        """Fills in the form at random. Returns None if the action's own limits refuse the result."""
        return self.filled({name: field.draw(self.view, random) for name, field in self.fields.items()})

    def filled(self, values: Mapping[str, Any]) -> Action | None:
        """Returns the action with these values, in their clean spelling, or None if it is refused."""
        if sample := self._sampled.get(repr(tuple(values.values()))):
            return sample
        with suppress(Refused):
            clean = {name: field.read(values[name], name, self.view) for name, field in self.fields.items()}
            return self._checked(clean, Refused)
        return None

    def read(self, action: Action) -> Action:
        """Returns the action with its fields in their clean spelling. Raises `Refused` if it does not fit the form."""
        sent = dump_action(action)
        read = parse_action(
            self.model, {name: f.read(sent.get(name), name, self.view) for name, f in self.fields.items()}
        )
        for name, value in sent.items():
            if name not in self.fields and dump_action(read).get(name) != value:
                raise Refused(f"“{name}” is not something you can set now.")
        return read

    def misfits(self, action: Action) -> int:
        """Counts the fields that do not fit, and counts those that tell one form from another many times over."""
        sent, count = dump_action(action), 0
        for name, field in self.fields.items():
            try:
                field.read(sent.get(name), name, self.view)
            except Refused:
                count += len(self.fields) if self.description["fields"][name]["kind"] == "choice" else 1
        return count

    def _checked(self, values: dict[str, Any], fault: type[Exception] = RulesError) -> Action | None:
        try:
            action = parse_action(self.model, values)
        except Refused as refusal:
            raise fault(f"{self.model.__name__} cannot hold {values}, which its Form allows: {refusal}") from None
        try:
            action.check(self.view)
        except Refused:
            return None
        return action


class Offers(NamedTuple):
    actions: list[Action]
    """The listed actions, and the samples of the open moves, in the order in which they were offered."""
    open_moves: list[OpenMove]


def offers(game: Game, view: View) -> Offers:
    """Returns what the view's seat, or the referee, could do if it were asked."""
    phase, found = game.phase(view.phase), Offers([], [])
    for model in ([phase.referee] if phase.referee else []) if view.seat == NOBODY else phase.actions:
        if model.listed or view.seat == NOBODY:
            room = MAX_SAMPLES
            for each in model.offer(view):
                if type(each) is not Form:
                    found.actions.append(each)  # type: ignore[arg-type]
                elif (move := OpenMove(model, each, view)).is_possible:
                    found.open_moves.append(move)
                    move.listed_samples = list(islice(move.samples(), room))
                    found.actions.extend(move.listed_samples)
                    room -= len(move.listed_samples)
    return found


def offered(game: Game, view: View) -> list[Action]:
    return offers(game, view).actions


def guide(game: Game, view: View, actions: Sequence[Action]) -> views.Guide:
    """Returns what the game's look says beside the actions that are on offer. Raises what its functions raise."""
    typed = [(action_type(type(action)), action) for action in actions]
    types = {name for name, _ in typed}
    listed = (action_type(model) for model in game.phase(view.phase).actions if model.listed)
    return guide_for(game.look, view, typed, (name for name in listed if name not in types))


def accepted(action: Action, view: View) -> Action:
    """Returns a listed action as the rules will get it. Raises `Refused` unless it is offered or fits a form."""
    model = type(action)
    on_offer = list(model.offer(view))
    forms = [OpenMove(model, each, view) for each in on_offer if type(each) is Form]
    if (moves := [move for move in forms if move.is_possible]) and action not in on_offer:
        action = min(moves, key=lambda move: move.misfits(action)).read(action)
        action.check(view)
        return action
    action.check(view)
    if action.listed_as(view) not in on_offer:
        raise Refused("The rules do not allow that now.")
    return action
