"""What a viewer is shown of a game. These are plain dicts at run time: they are built for every move."""

from collections.abc import Iterable
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

Status = Literal["waiting", "playing", "finished"]
Level = Literal["random", "easy", "strong"]
Side = Literal["up", "down", "peek"]
TimerKind = Literal["grace", "round", "claim", "clock"]
Reason = Literal["played", "insufficient_cards", "move_limit", "resigned", "forfeit", "timeout", "expired", "aborted"]
ConcessionReason = Literal["resigned", "forfeit", "timeout"]
Outcome = Literal["won", "drawn", "lost"]
ActionJson = dict[str, Any]

BOT_PREFIX = "bot-"
"""How a bot's user id starts. A person's seat keeps their id while a bot plays it."""
TOURNAMENT_PREFIX = "tournament-"
"""A tournament opens and hosts its tables, as a user whose id is this and then the tournament's."""


class User(TypedDict):
    """`bot`: the account is a program's, such as a standing bot's. The rules treat it as they treat a person."""

    id: str
    name: str
    bot: NotRequired[bool]


class Seat(TypedDict):
    """`stand_in`: a bot plays until `user` returns. `resigned`: a bot plays for good, and the seat cannot win.

    `reserved`: the seat is empty, and of all people only this user may take it. `no_show`: away ever since the start.
    `invited_by`: who has reserved it, if this is an invitation and no rematch.
    `out`: the rules have knocked the seat out. It is 1 for the seats that went first, 2 for the next, and so on.
    """

    seat: int
    user: User | None
    bot: Level | None
    connected: bool
    stand_in: NotRequired[bool]
    resigned: NotRequired[bool]
    reserved: NotRequired[User]
    invited_by: NotRequired[User]
    no_show: NotRequired[bool]
    out: NotRequired[int]


def is_built_in_bot(seat: Seat) -> bool:
    """Whether the seat is the bot's own, and not a person's for whom it plays."""
    return seat["user"] is not None and seat["user"]["id"].startswith(BOT_PREFIX)


class Card(TypedDict):
    """A component that the viewer may follow. `at` counts from the bottom.

    `side` is set when it lies differently from its stack; `deck` when the game has several.
    `face` is null, and `state` absent, where they are hidden. `shown_to` has the viewer's own seat if the card was
    shown to it. `marks` has the marks that the viewer may see. Only a whole record has `marks_to`: the seats that see
    each private mark.
    """

    at: int
    id: str
    face: str | None
    deck: NotRequired[str]
    side: NotRequired[Side]
    state: NotRequired[dict[str, Any]]
    shown_to: NotRequired[list[int]]
    marks: NotRequired[dict[str, Any]]
    marks_to: NotRequired[dict[str, list[int]]]


class StackView(TypedDict):
    """With `places`, a card's `at` is its place, and taking one leaves a gap."""

    count: int
    cards: list[Card]
    places: NotRequired[int]


class TableView(TypedDict):
    stacks: dict[str, StackView]
    vars: dict[str, Any]


class Timer(TypedDict):
    """A countdown that ends at `ends_at` by the server's clock, `seconds` after it was set."""

    kind: TimerKind
    seat: int | None
    seconds: float
    ends_at: str


class Concession(TypedDict):
    seat: int
    reason: ConcessionReason


class Result(TypedDict):
    """`conceded` lists the seats that gave up, stayed away or ran out of time, unless one of two lost by that.

    `outcomes` and `ranks` are by seat, with 1 as the best rank, and hold nulls if the game counts for nothing. `text`
    says why the game ended. Those three and `ended_at` are missing from games that were opened before edition 3.
    A rated game and a tournament's game have `sides`: by seat, a number that is the same for partners.
    """

    winners: list[int]
    reason: Reason
    scores: list[int | float] | None
    conceded: NotRequired[list[Concession]]
    outcomes: NotRequired[list[Outcome | None]]
    ranks: NotRequired[list[int | None]]
    text: NotRequired[str]
    ended_at: NotRequired[str]
    sides: NotRequired[list[int]]


class FormField(TypedDict):
    """What one field of an open move may hold.

    A `number` is whole, from `min` to `max` in steps of `step`. A `text` has `min` to `max` characters. A `choice` and
    a `seat` are one of `choices`. The other kinds are a list of `min` to `max` of `choices`, each at most as often as
    it is listed there; `cards` are faces in `stack`, and only in an `arrangement` does the order count.
    """

    kind: Literal["number", "text", "choice", "seat", "seats", "cards", "arrangement"]
    min: NotRequired[int]
    max: NotRequired[int]
    step: NotRequired[int]
    choices: NotRequired[list[Any]]
    stack: NotRequired[str]


class Form(TypedDict):
    """An open move: an action with too many variants to list. `legal` has a few samples of it."""

    type: str
    fields: dict[str, FormField]


class Guide(TypedDict, total=False):
    """What a game tells the seat that it asks, where that takes its rules to work out.

    `prompt` says what to do. `labels` and `touches` go with `legal`, entry by entry: the words for that action, and the
    cards that it points at, each as its stack and position. So do `suggestions`, which name the samples of an open
    number, such as "All in". `barred` says why a type of action is not on offer.
    """

    prompt: str
    labels: list[str | None]
    suggestions: list[str | None]
    touches: list[list[tuple[str, int]] | None]
    barred: dict[str, str]


class You(TypedDict):
    role: Literal["player", "observer", "public"]
    seat: int | None


class TableTerms(TypedDict, total=False):
    """`move_seconds` marks a slow game, `host` a table with `host_only`, and `rated` one that counts for ratings.

    `tournament` is the id of the tournament that the table belongs to, which is also its `host`.

    Go by these, and not by `options`: there a game may have options of its own under the same names.
    """

    move_seconds: float
    host: User
    rated: bool
    tournament: str


class Snapshot(TableTerms):
    """`clocks` has each seat's seconds as of its last `timer` event. One that runs is also in `timers`."""

    type: Literal["snapshot"]
    id: str
    kind: str
    options: dict[str, Any]
    commitment: str
    created_at: str
    updated_at: str
    timers: list[Timer]
    clocks: list[float]
    status: Status
    stream: str
    version: int
    you: You
    seats: list[Seat]
    observers: list[User]
    phase: str | None
    active: list[int]
    legal: list[ActionJson]
    forms: NotRequired[list[Form]]
    guide: NotRequired[Guide]
    table: TableView
    result: Result | None


class Summary(TableTerms):
    """A game in the list. `active` and `timers` are there only in the caller's own games."""

    id: str
    kind: str
    status: Status
    phase: str | None
    seats: list[Seat]
    observers: list[User]
    options: dict[str, Any]
    created_at: str
    result: Result | None
    active: NotRequired[list[int]]
    timers: NotRequired[list[Timer]]


def taken_seat(seats: Iterable[Seat], user_id: str) -> int | None:
    return next((seat["seat"] for seat in seats if seat["user"] and seat["user"]["id"] == user_id), None)


def reserved_seat(seats: Iterable[Seat], user_id: str) -> Seat | None:
    return next((seat for seat in seats if "reserved" in seat and seat["reserved"]["id"] == user_id), None)
