"""A fixed number for everything that a seat can choose in a game. docs/training.md has the scheme."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from math import prod
from typing import Any

from facedown.kit.play.simulation import Setting, Simulation
from facedown.kit.rules.actions import Action, action_type, dump_action
from facedown.kit.rules.form_fields import Number, OpenField, Several, Text
from facedown.kit.rules.offers import Offers, OpenMove
from facedown.kit.training.drafts import Draft, Picks, choices_of, named_values
from facedown.kit.training.field_values import MOST_VALUES, FieldValues, key_of

FEWEST_SPARES = 8
SMALL_RANGE = 100
"""An open number is numbered value by value if, in practice, it stayed within so many values."""

Choices = dict[int, Action | list[Draft]]
"""For each number that can be picked: its action, or the open moves that the pick leaves partly filled in."""
_Fields = dict[str, list[tuple[OpenField, OpenMove]]]


class NotExpressible(ValueError):
    """A game does something that an adapter has no way to say."""


class ActionNumbers:
    """`names[n]` says what the number n means. For a whole action, that is its JSON."""

    def __init__(self, setting: Setting, practice: Sequence[Simulation]) -> None:
        self._kind = setting.game.kind
        self._numbers: dict[str, int] = {}
        faces = list(dict.fromkeys(str(card.face) for card in setting.layout.components))
        turns = [moment.offers(seat) for moment in practice for seat in moment.state.active]
        listed, forms = _listed_by_model(turns), _fields_by_model(turns)
        needs_spares = False
        for model in dict.fromkeys(model for phase in setting.game.phases for model in phase.actions if model.listed):
            schema = model.model_json_schema(by_alias=bool(model.model_config.get("serialize_by_alias")))
            values = FieldValues(schema, faces)
            if model in listed or model not in forms:
                needs_spares |= not self._add(_whole_actions(model, schema, values, listed.get(model, [])))
            for name, seen in forms.get(model, {}).items():
                self._add(f"{action_type(model)}.{name}: {pick}" for pick in _picks(name, seen, values))
            needs_spares |= values.has_guessed or model in forms
        most = max((len(self._numbered(offers, {})) for offers in turns), default=0) if needs_spares else 0
        first = len(self._numbers)
        self._add(f"other action {n + 1}" for n in range(max(FEWEST_SPARES, 2 * most) * needs_spares))
        self._spares = range(first, len(self._numbers))
        self.names = list(self._numbers)

    def is_pick(self, number: int) -> bool:
        """Whether the number stands for a part of an open move."""
        return not self.names[number].startswith("{") and number not in self._spares

    def choices(self, offers: Offers) -> Choices:
        """Returns what a seat can pick first. Raises `NotExpressible` if an action is left without a number."""
        choices: Choices = {}
        unnumbered = self._numbered(offers, choices)
        if len(unnumbered) > len(self._spares):
            sent = dump_action(unnumbered[-1])
            raise NotExpressible(
                f"{self._kind}: The action {sent} has no number, since no practice game offered its like. "
                f"Declare what the fields of {sent['type']!r} can hold, with Literal[...] or Field(ge=..., le=...)."
            )
        choices.update(zip(self._spares, unnumbered, strict=False))
        return choices

    def _numbered(self, offers: Offers, choices: Choices) -> list[Action]:
        """Adds to `choices` all that has a number of its own, and returns the other actions."""
        drafts: list[Draft] = []
        for move in offers.open_moves:
            if (draft := self._draft(move)) and not any(map(draft.clashes_with, drafts)):
                drafts.append(draft)
        choices.update(next_picks(drafts))
        covered = {id(sample) for draft in drafts for sample in draft.move.listed_samples}
        unnumbered = []
        for action in offers.actions:
            if id(action) not in covered:
                if (number := self._numbers.get(name_of(dump_action(action)))) is None:
                    unnumbered.append(action)
                else:
                    choices[number] = action
        return unnumbered

    def _draft(self, move: OpenMove) -> Draft | None:
        """Returns None if the move cannot be filled in by numbers. Its samples then count as listed actions."""
        fields = []
        for name, field in move.fields.items():
            prefix, numbers = f"{action_type(move.model)}.{name}: ", self._numbers
            if isinstance(field, Number | Text):
                named = named_values(field, move.view)
                if isinstance(field, Number) and f"{prefix}{field.least}" in numbers:
                    named = {str(value): value for value in field.values[:SMALL_RANGE]} | named
                # A value goes by its first name that has a number.
                known = {
                    value: numbers[prefix + key] for key, value in reversed(named.items()) if prefix + key in numbers
                }
                fields.append(Picks(name, [(number, value) for value, number in known.items()]))
                continue
            options = [(numbers.get(prefix + key_of(each).decode(), -1), each) for each in choices_of(field, move.view)]
            if any(number < 0 for number, _ in options):
                return None
            limits = field.limits(move.view) if isinstance(field, Several) else None
            done = numbers.get(prefix + "done", -1)
            if limits and done < 0 and not 0 < limits[0] == limits[1]:
                return None
            fields.append(Picks(name, options, limits, done))
        draft = Draft(move, fields)
        return draft if fields and draft.can_be_finished() else None

    def _add(self, names: Iterable[str]) -> int:
        before = len(self._numbers)
        for name in names:
            self._numbers.setdefault(name, len(self._numbers))
        return len(self._numbers) - before


def next_picks(drafts: Iterable[Draft]) -> Choices:
    """Returns the picks after which at least one of the drafts can still become an action that the rules accept."""
    actions: Choices = {}
    unfinished: dict[int, list[Draft]] = defaultdict(list)
    for number, draft in chain.from_iterable(map(Draft.following, drafts)):
        if not draft.is_full:
            if draft.can_be_finished():
                unfinished[number].append(draft)
        elif action := draft.action():
            actions[number] = action
    return {**unfinished, **actions}


def name_of(sent: dict[str, Any]) -> str:
    """Returns an action as JSON, with its type first."""
    if len(sent) == 1:
        return f'{{"type":"{sent["type"]}"}}'
    fields = key_of({name: value for name, value in sent.items() if name != "type"}).decode()
    return f'{{"type":"{sent["type"]}",{fields[1:]}'


def _listed_by_model(turns: Iterable[Offers]) -> dict[type[Action], list[dict[str, Any]]]:
    by_id: dict[int, Action] = {}
    for actions, open_moves in turns:
        samples = {id(sample) for move in open_moves if move.fields for sample in move.listed_samples}
        by_id.update((id(action), action) for action in actions if id(action) not in samples)
    found: dict[type[Action], dict[bytes, dict[str, Any]]] = defaultdict(dict)
    for action in by_id.values():
        sent = dump_action(action)
        found[type(action)][key_of(sent)] = sent
    return {model: list(sent.values()) for model, sent in found.items()}


def _fields_by_model(turns: Iterable[Offers]) -> dict[type[Action], _Fields]:
    found: dict[type[Action], _Fields] = {}
    for move in (move for offers in turns for move in offers.open_moves):
        for name, field in move.fields.items():
            found.setdefault(move.model, defaultdict(list))[name].append((field, move))
    return found


def _whole_actions(
    model: type[Action], schema: dict[str, Any], values: FieldValues, seen: list[dict[str, Any]]
) -> Iterator[str]:
    columns = {name: values.of_field(name, [sent.get(name) for sent in seen]) for name in schema["properties"]}
    if prod(map(len, columns.values())) <= MOST_VALUES:
        for row in product(*columns.values()):
            fields = zip(columns, row, strict=True)
            sent = {name: value for name, value in fields if value is not None or name in schema.get("required", ())}
            yield name_of({"type": action_type(model), **sent})


def _picks(name: str, seen: list[tuple[OpenField, OpenMove]], values: FieldValues) -> Iterator[str]:
    """Yields the name of each pick for one field of an open move."""
    if ranges := [field.values for field, _ in seen if isinstance(field, Number)]:
        whole = range(min(each[0] for each in ranges), max(each[-1] for each in ranges) + 1)
        if whole.stop - whole.start <= SMALL_RANGE:
            yield from map(str, whole)
            seen = [(field, move) for field, move in seen if not isinstance(field, Number)]
        yield from ("least", "most")
    yield from sorted({key for f, move in seen if isinstance(f, Number | Text) for key in named_values(f, move.view)})
    lists = [(field, move) for field, move in seen if isinstance(field, Several)]
    singles = [(field, move) for field, move in seen if not isinstance(field, Several | Number | Text)]
    for fields, of in ((singles, values.of_field), (lists, values.of_items)):
        if choices := [each for field, move in fields for each in choices_of(field, move.view)]:
            yield from (key_of(value).decode() for value in of(name, choices))
    if any(not 0 < field.least == field.most for field, _ in lists):
        yield "done"
