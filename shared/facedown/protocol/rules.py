"""A game's declarations as data. They are public, and stored with every game so that its history needs no code."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from facedown.protocol.views import Level

Sight = Literal["nothing", "count", "order", "faces"]


class Visibility(TypedDict):
    """With `per_seat` there is one a seat, named `<name>.<seat>` and owned by that seat."""

    name: str
    per_seat: bool
    owner: Sight
    others: Sight
    observers: Sight
    public: Sight


class StackRule(Visibility):
    places: NotRequired[int]


class VariableRule(Visibility):
    """A variable is seen (`faces`) or not (`nothing`)."""

    initial: Any


class DeckRule(TypedDict):
    """`faces` has one entry a component. `values` holds what is printed on a face, where its name does not say."""

    name: str
    faces: list[str]
    values: dict[str, dict[str, Any]]


class Rules(TypedDict):
    """`closed`: the public is told only of seats, status and phase."""

    version: int
    title: str
    decks: list[DeckRule]
    stacks: list[StackRule]
    variables: list[VariableRule]
    closed: bool


class Kind(TypedDict):
    """`options` is a JSON Schema. `text` is the rules page, in paragraphs."""

    kind: str
    title: str
    text: str
    seat_counts: list[int]
    options: dict[str, Any]
    bots: list[Level]
    decks: list[DeckRule]
