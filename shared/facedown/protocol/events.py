"""The events that all games share. Stored events have the same shapes, with nothing left out."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from facedown.protocol.views import Card, Result, Seat, Side, TableView, TimerKind, User

Path = list[str | int]
SeatChange = Literal[
    "joined",
    "left",
    "away",
    "back",
    "stand_in",
    "resigned",
    "timeout",
    "forfeit",
    "reserved",
    "declined",
    "out",
    "removed",
    "moved",
]


class Spot(TypedDict, total=False):
    """One end of a step: a card with `at`, or only `under` for a card that the viewer cannot follow there.

    `under` is how many followed cards lie beneath it in that stack. An end that is left out means `under: 0`.
    Only a whole record has `shown_under`, which names a seat once for each card beneath that was shown to it.
    """

    at: int
    id: str
    face: str | None
    deck: str
    side: Side
    state: dict[str, Any]
    shown_to: list[int]
    marks: dict[str, Any]
    marks_to: dict[str, list[int]]
    under: int
    shown_under: list[int]


class Step(TypedDict, total=False):
    """One card is taken out at `source` and then put in at `target`. Its id may change on the way."""

    source: Spot
    target: Spot


class Audience(TypedDict, total=False):
    """What the masker must know to decide who is told of an event. No viewer of a live game is sent it.

    `to`: only these seats are told. `groups`: the members of each group. `shown_to`: the seats that were shown the
    card. `asked`: for each seat that is active in secret, the seats that know of it.
    """

    to: list[int]
    groups: dict[str, list[int]]
    shown_to: list[int]
    asked: dict[str, list[int]]


class Addressed(TypedDict):
    audience: NotRequired[Audience]


class Disclosable(Addressed):
    disclosure: NotRequired[str]


class Moved(Disclosable):
    """Cards have moved, one step after another. A stack that the viewer knows nothing of is null."""

    type: Literal["move"]
    source: str | None
    target: str | None
    cards: list[Step]


class Turned(Disclosable):
    """Cards are turned over or shown where they lie. It applies like a move within one stack."""

    type: Literal["turn"]
    stack: str
    cards: list[Step]


class Shuffled(Disclosable):
    """A stack was shuffled. Its count stays, and `cards` replaces all the cards that the viewer followed in it."""

    type: Literal["shuffle"]
    stack: str
    cards: list[Card]


class VariableSet(Disclosable):
    """A variable was set. `path` starts with its name. An index one past the end of a list appends."""

    type: Literal["set"]
    path: Path
    value: Any


class StateSet(Disclosable):
    """Sets a key path in the `state` of the card at `at`. `rolled`: the seed chose the value from `sides`."""

    type: Literal["state"]
    stack: str
    at: int
    path: Path
    value: Any
    side: NotRequired[Side]
    rolled: NotRequired[bool]
    sides: NotRequired[int | list[Any]]


class Marked(Disclosable):
    """Sets one of the `marks` of the card at `at`. A null `value` removes the mark."""

    type: Literal["mark"]
    stack: str
    at: int
    name: str
    value: Any
    side: NotRequired[Side]


class SightChanged(Disclosable):
    """The viewer has joined or left a group.

    The stacks and variables in `table` replace those of the same name, and the ones in `hidden` go out of sight.
    """

    type: Literal["sight"]
    table: TableView
    hidden: list[str]


class Announced(Disclosable):
    """A notice that changes nothing. `text`, if given, is a sentence with `{key}` for values in `data`.

    With `to`, it is private. If it is for a `group`, or `reveals` a declared secret in `data["value"]`, then `to`
    names only the viewer's own seat.
    """

    type: Literal["announce"]
    name: str
    data: dict[str, Any]
    text: NotRequired[str]
    to: NotRequired[list[int]]
    group: NotRequired[str]
    reveals: NotRequired[bool]


class PhaseChanged(Disclosable):
    type: Literal["phase"]
    phase: str


class Asked(Disclosable):
    """These seats, and no others that the viewer may know of, are now active.

    `referee`: the game waits for the referee instead. `time_up`: a phase that lasts a fixed time has run it.
    """

    type: Literal["ask"]
    seats: list[int]
    referee: NotRequired[bool]
    time_up: NotRequired[bool]


class Acted(Addressed):
    """The seat (null: the referee) has decided and is no longer active.

    `late`: its time ran out, and the table acted for it. `by_bot`: a bot acted for the person whose seat it is.
    """

    type: Literal["acted"]
    seat: int | None
    late: NotRequired[bool]
    by_bot: NotRequired[bool]


class Ended(Disclosable):
    """The game is finished: nobody is active and no timer runs."""

    type: Literal["end"]
    result: Result


class StatusChanged(TypedDict):
    """The game's status has changed. If it is now `waiting`, nobody is active."""

    type: Literal["status"]
    status: Literal["waiting", "playing"]


class SeatChanged(TypedDict):
    """A seat has changed. `seat` replaces the one that has the same number."""

    type: Literal["seat"]
    change: SeatChange
    seat: Seat


class ObserverChanged(TypedDict):
    type: Literal["observer"]
    change: Literal["joined", "left"]
    user: User


class SeatsClosed(TypedDict):
    """An early start: `seats` and `table` replace the old ones."""

    type: Literal["close_seats"]
    seats: list[Seat]
    table: TableView


class TimerSet(TypedDict):
    """Replaces the timer of this kind and seat, which then comes last. A null `ends_at` removes it.

    For a clock, running or not, `seconds` also becomes the seat's entry in `clocks`.
    """

    type: Literal["timer"]
    kind: TimerKind
    seat: int | None
    seconds: float
    ends_at: str | None


class Paced(TypedDict):
    """A seat has chosen how fast the bots play. Only that seat is told, and nothing in its view changes."""

    type: Literal["pace"]
    seat: int
    speed: int


Event = (
    Moved
    | Turned
    | Shuffled
    | VariableSet
    | StateSet
    | Marked
    | SightChanged
    | Announced
    | PhaseChanged
    | Asked
    | Acted
    | Ended
    | StatusChanged
    | SeatChanged
    | ObserverChanged
    | SeatsClosed
    | TimerSet
    | Paced
)
