"""A game's declarations as data. They are public, and stored with every game so that its history needs no code."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from facedown.protocol.look import Look
from facedown.protocol.views import Level

Sight = Literal["nothing", "count", "order", "faces"]
Arrangement = Literal["pile", "fan", "row", "grid"]
BestBot = Literal["easy", "search", "strong"]


class Visibility(TypedDict):
    """Who sees how much of a stack or variable. With `per_seat`, each seat owns one, named `<name>.<seat>`.

    `groups` has what the members of a group see, if that is more than they would see otherwise.
    """

    name: str
    per_seat: bool
    owner: Sight
    others: Sight
    observers: Sight
    public: Sight
    groups: NotRequired[dict[str, Sight]]


class BoardRule(TypedDict):
    """The square `[x, y]` is the place `y * width + x`, and `[0, 0]` is drawn at the bottom left.

    `rotation` has, by seat, the degrees by which the board is turned clockwise for that seat.
    """

    width: int
    height: int
    blocked: list[list[int]]
    rotation: dict[str, int]


class StackRule(Visibility):
    """A stack's declaration. `label`, `layout` and `columns` are hints for drawing the stack."""

    places: NotRequired[int]
    label: NotRequired[str]
    layout: NotRequired[Arrangement]
    columns: NotRequired[int]
    board: NotRequired[BoardRule]


class VariableRule(Visibility):
    """A variable is seen (`faces`) or not (`nothing`)."""

    initial: Any
    label: NotRequired[str]


class DeckRule(TypedDict):
    """`faces` has one entry a component. `values` holds what is printed on a face, where its name does not say."""

    name: str
    faces: list[str]
    values: dict[str, dict[str, Any]]


class ActionRule(TypedDict):
    """An action, with a JSON Schema of its fields. One that is not `listed` may be sent at any time in its `phases`."""

    type: str
    listed: bool
    phases: list[str]
    schema: dict[str, Any]


class ChannelRule(TypedDict):
    """A channel of talk that the game declares."""

    name: str
    label: str


class Rules(TypedDict):
    """`text` is the rules page. `closed`: the public is told only of seats, status and phase.

    Each of `groups` is also a variable for each seat, which says whether that seat belongs.
    """

    version: int
    title: str
    text: str
    decks: list[DeckRule]
    stacks: list[StackRule]
    variables: list[VariableRule]
    actions: list[ActionRule]
    closed: bool
    groups: NotRequired[list[str]]
    channels: NotRequired[list[ChannelRule]]
    look: NotRequired[Look]
    cooperative: NotRequired[bool]
    lowest_wins: NotRequired[bool]


class Kind(TypedDict):
    """`options` is a JSON Schema. `text` is the rules page, in paragraphs.

    Seats form `teams` sides, by seat number modulo `teams`. `away` is what follows when a seat's grace time ends.
    With `dealt_sides`, the rules decide who is on which side, and a bot plays on for whoever resigns.
    `picture` is the path, below `/api/v1`, of an SVG picture for the game's tile. A game that is `live_only` cannot be
    played over days, and one that is `unrated` cannot be rated. `exports` are the extensions of its downloads.

    `bots` are the levels that a table accepts, and `best_bot` says what `strong` is worth in this game. It is `strong`
    if that level is known to beat `easy`, `search` for a generic search that nobody has measured, and `easy` where
    the level has nothing to add.
    """

    kind: str
    title: str
    text: str
    seat_counts: list[int]
    options: dict[str, Any]
    bots: list[Level]
    best_bot: NotRequired[BestBot]
    decks: list[DeckRule]
    teams: int | None
    away: Literal["forfeit", "stand_in", "wait"]
    dealt_sides: NotRequired[bool]
    picture: NotRequired[str]
    live_only: NotRequired[bool]
    unrated: NotRequired[bool]
    exports: NotRequired[list[str]]
    cooperative: NotRequired[bool]
    lowest_wins: NotRequired[bool]
