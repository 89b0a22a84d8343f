"""How a game wants to be drawn and worded on the generic table. None of it changes the rules, or what anyone may see.

A *template* is text with `{name}` in it, which the browser fills from what its viewer sees. A name is looked up in the
values at hand (an announcement's data, an action's fields), then among the variables, and then among the stacks, which
give their faces. Where a seat is in question, `{bet}` is that seat's `bet.N`. `{bid.face}` reads inside a value.
`{button:seat}` writes a player's name, `{face:die}` pips, and `{about:value}` the title of an entry in `values`.

A *colour* is `#rrggbb`, or a name such as `red`. A *symbol* is a character or two, such as `★`. `help` is a sentence
for the rules page, which explains a picture of the table with it.
"""

from typing import Literal, NotRequired

from typing_extensions import TypedDict


class FaceLook(TypedDict, total=False):
    """What is printed on a face, or stands for a value. `corner` is the few characters that show when cards overlap.

    `picture` names one of the game's pictures. By default it is the one named like the face, if there is one.
    """

    title: str
    text: str
    corner: str
    colour: str
    symbol: str
    picture: str


class DeckLook(TypedDict, total=False):
    """`colour` is that of the backs, and of pieces on a board. `noun` is what one component is called."""

    shape: Literal["card", "die", "token", "tile", "disc"]
    colour: str
    noun: str
    faces: dict[str, FaceLook]


class StackLook(TypedDict, total=False):
    """Where a stack lies: in the `middle`, small at the `side`, `held` at its seat, in `front` of its seat, as its
    seat's `emblem` once the face is known, as a `count` only, or `nowhere`.

    `deck` is the deck that it holds. `sort` lists faces in the order in which they are drawn. `slots` outlines that
    many cards. `spent` draws its components as out of play. `empty` is printed on its place. `line` is a template for
    the log when cards arrive, with `{seat}` and `{cards}`; an empty one logs nothing.
    """

    place: Literal["middle", "side", "held", "front", "emblem", "count", "nowhere"]
    deck: str
    sort: list[str]
    slots: int
    spent: bool
    empty: FaceLook
    line: str
    help: str


class VariableLook(TypedDict, total=False):
    """How a variable is drawn. Except as a `number` or as `tokens`, one that is null, false, 0 or empty is not drawn.

    - `number`: a figure with its label.
    - `chips`: a heap with its amount, in front of its seat or in the middle. A list gives a heap for each amount.
    - `tokens`: that many symbols, out of `most`.
    - `badge`: a tag on its seat's plate, or in the middle.
    - `seat_badge`: a tag on the plate of the seat whose number it holds, 0 included.
    - `pointer`: its seat points at the seat whose number it holds, 0 included. A string is shown as a badge.
    - `note`: small print in the middle. `headline`: large print there.
    - `last_move`: the squares under its keys `from` and `to` are marked on the board.

    `text` is a template, with `{value}` and `{phase}`, that takes the place of the label or the value. While a badge
    that `dims` is on a plate, that plate is faded. `labels` names the heaps of a list; the last one goes on with a
    number.
    """

    draw: Literal["number", "chips", "tokens", "badge", "seat_badge", "pointer", "note", "headline", "last_move"]
    text: str
    symbol: str
    colour: str
    most: int
    labels: list[str]
    dims: bool
    help: str


class MarkLook(TypedDict, total=False):
    """A mark is a `tag` with its symbol, or a `glow` round the card. One that holds keys of `values` can be drawn as
    what is `known` of a hidden card, or as what is `ruled_out`. `label` says it in words.
    """

    draw: Literal["tag", "glow", "known", "ruled_out", "nothing"]
    label: str
    symbol: str
    help: str


class FieldLook(TypedDict, total=False):
    """What a player touches to fill a field: a `card` by its face, a `position` in a stack, a `square` or a `seat`.
    With `option`, its values are buttons, worded by `values`.

    `stack` says where; a seat's own is meant if each has one. `none` is the label for null. An arrangement is made on
    the board `stack`, where `squares` has, for each seat, the squares that it fills in order. `label` asks for the
    field.
    """

    picks: Literal["card", "position", "square", "seat", "option"]
    stack: str
    none: str
    squares: list[list[tuple[int, int]]]
    label: str


class ActionLook(TypedDict, total=False):
    """`label` is a template for its button. With `confirm`, touching the table only prepares the action."""

    label: str
    tone: Literal["main", "plain", "danger"]
    confirm: bool
    fields: dict[str, FieldLook]


class PhaseLook(TypedDict, total=False):
    """Templates for the status line: `prompt` for a seat that is asked, `waiting` (with `{active}`) for the rest.

    `line` is a template for the log, for a move in this phase that has no other words. An empty one logs nothing.
    """

    prompt: str
    waiting: str
    line: str
    mood: Literal["night", "day"]


class RecapLook(TypedDict):
    """The last round, which players can look at while the next is played.

    `cards` and `seats` are names as in a template: of the shared faces, and of each seat's faces or dice. `seats` names
    a list by seat, or a variable that each seat has. The announcements in `lines` sum the round up, and stay in sight.
    """

    lines: list[str]
    title: NotRequired[str]
    cards: NotRequired[str]
    seats: NotRequired[str]


class ChartLook(TypedDict):
    """The result's chart adds up the variables and the stacks' sizes in `sum`, for each seat.

    With `together`, all seats share one line. With `group`, its members share one and the rest another, called `names`.
    """

    title: str
    sum: list[str]
    together: NotRequired[bool]
    group: NotRequired[str]
    names: NotRequired[tuple[str, str]]


class SeatLook(TypedDict):
    """A seat's colour, where it plays the pieces of one."""

    colour: str


class TalkLook(TypedDict, total=False):
    """`phrases` can be said with one tap. Where talk `leads`, it has the room that the log has in other games."""

    phrases: list[str]
    leads: bool


class Look(TypedDict, total=False):
    """Each mapping goes by the names of the game's declarations.

    `values` words and colours the plain values of marks and fields. `lines` has a template for an announcement, in
    place of its own text; an empty one logs nothing. The announcements in `captures` make a sound. `out` is the word
    for a seat that is out, and `score_unit` what a score counts. `pictures` has the path of each SVG picture, below
    `/api/v1`; the one named `tile` is for the lobby. With `ends_in_replay`, a finished game shows the last step of
    its replay, with every secret, in place of the table.
    """

    decks: dict[str, DeckLook]
    stacks: dict[str, StackLook]
    variables: dict[str, VariableLook]
    marks: dict[str, MarkLook]
    values: dict[str, FaceLook]
    actions: dict[str, ActionLook]
    phases: dict[str, PhaseLook]
    lines: dict[str, str]
    captures: list[str]
    recap: RecapLook
    chart: ChartLook
    talk: TalkLook
    seats: list[SeatLook]
    out: str
    score_unit: str
    ends_in_replay: bool
    pictures: dict[str, str]
