"""Filling in an open move one pick at a time: a pick is a field's value, or one item of a list."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from facedown.kit.rules.actions import Action
from facedown.kit.rules.form_fields import Number, OpenField, Several, Text
from facedown.kit.rules.offers import OpenMove
from facedown.kit.table.view import View

MOST_TRIES = 500
"""How many ways to finish a draft are put to the action's `check`, before the draft counts as a dead end."""


def named_values(field: Number | Text, view: View) -> dict[str, Any]:
    """Returns a few values of a field that has too many to number, under names that mean the same at every turn."""
    if isinstance(field, Text):
        return {f"suggestion {n}": text for n, text in enumerate(field.samples(view), 1)}
    values = field.values
    between = {f"suggestion {n}": each for n, each in enumerate(field.suggest, 1)}
    between = between or {f"{n}/4 of the way": values[(len(values) - 1) * n // 4] for n in (1, 2, 3)}
    names = {values[-1]: "most"} | {values[0]: "least"}
    for name, value in between.items():
        if type(value) is int and value in values:
            names.setdefault(value, name)
    return {name: value for value, name in names.items()}


def choices_of(field: OpenField, view: View) -> list[Any]:
    """Returns all that can be picked for a field that is neither a number nor text."""
    return field.choices(view) if isinstance(field, Several) else field.samples(view)


class Picks(NamedTuple):
    """What can be picked for one field. A list has `limits` to its length, and is ended early by the number `done`."""

    name: str
    options: list[tuple[int, Any]]
    """Each value with its number. An item that can be picked twice is listed twice."""
    limits: tuple[int, int] | None = None
    done: int = -1


class Draft(NamedTuple):
    move: OpenMove
    fields: list[Picks]
    values: tuple[Any, ...] = ()
    items: tuple[tuple[int, Any], ...] = ()
    """What has been picked so far for the next field, if that is a list."""

    @property
    def is_full(self) -> bool:
        return len(self.values) == len(self.fields)

    def action(self) -> Action | None:
        """Returns the action of a full draft, or None if the rules refuse it."""
        return self.move.filled({field.name: value for field, value in zip(self.fields, self.values, strict=True)})

    def following(self) -> Iterator[tuple[int, "Draft"]]:
        """Yields each number that can be picked, with the draft that it leads to."""
        field = self.fields[len(self.values)]
        if field.limits is None:
            yield from ((number, self._with(value)) for number, value in field.options)
            return
        (least, most), left = field.limits, list(field.options)
        for item in self.items:
            left.remove(item)
        for item in dict(left).items() if most else ():
            items = (*self.items, item)
            yield (
                item[0],
                self._with([value for _, value in items]) if len(items) == most else self._replace(items=items),
            )
        if len(self.items) >= least:
            yield field.done, self._with([value for _, value in self.items])

    def clashes_with(self, other: "Draft") -> bool:
        """Whether the same picks would mean one thing here, and another in a second form of the same action."""
        differs = len(self.fields) != len(other.fields)
        for ours, theirs in zip(self.fields, other.fields, strict=False):
            values = dict(theirs.options)
            shared = [value != values[number] for number, value in ours.options if number in values]
            if not shared:
                return False
            differs |= any(shared) or ours.limits != theirs.limits
        return differs

    def can_be_finished(self) -> bool:
        return any(draft.action() for draft in islice(self.full_drafts(), MOST_TRIES))

    def full_drafts(self) -> Iterator["Draft"]:
        if self.is_full:
            yield self
        else:
            for _, draft in self.following():
                yield from draft.full_drafts()

    def _with(self, value: Any) -> "Draft":
        return Draft(self.move, self.fields, (*self.values, value))
