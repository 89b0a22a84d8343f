"""A game at one moment. The true state and each viewer's copy have the same shape; a copy has blanks."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, fields
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple, Self

from facedown.protocol import views
from facedown.protocol.events import Spot
from facedown.protocol.views import (
    Concession,
    Result,
    Seat,
    Side,
    Snapshot,
    StackView,
    Status,
    TableView,
    Timer,
    TimerKind,
    User,
)

BOX = "box"
"""The stack in which every component starts. Nobody sees into it."""
_new = tuple.__new__
"""Makes a named tuple in half the time that calling its class takes, which counts for every card of a deal."""


class Card(NamedTuple):
    """A component as it lies now. `face` and `state` are None where they are hidden."""

    id: str
    face: str | None
    deck: str | None = None
    side: Side | None = None
    state: dict[str, Any] | None = None

    @classmethod
    def read(cls, card: views.Card | Spot) -> Self:
        return cls(card["id"], card["face"], card.get("deck"), card.get("side"), card.get("state"))

    def shown_at(self, at: int) -> views.Card:
        card: views.Card = {"at": at, "id": self.id, "face": self.face}
        if self.deck:
            card["deck"] = self.deck
        if self.side:
            card["side"] = self.side
        if self.state is not None:
            card["state"] = self.state
        return card


new_card: Callable[[tuple[Any, ...]], Card] = partial(_new, Card)
"""Makes a card from a tuple of all its fields."""


def renewed(cards: Iterable[Card], ids: Iterator[str]) -> list[Card]:
    """Returns the cards with new ids, lying as their stack does."""
    return [_new(Card, (new_id, c[1], c[2], None, c[4])) for c, new_id in zip(cards, ids)]  # noqa: B905 - ids never end


class Notes(NamedTuple):
    """Who was shown a card, and what is marked on it. Most cards have no notes."""

    shown_to: tuple[int, ...] = ()
    marks: dict[str, Any] = {}  # noqa: RUF012 - it is replaced, and never changed
    marks_to: dict[str, list[int]] = {}  # noqa: RUF012
    """For each private mark, the seats that see it."""

    @classmethod
    def read(cls, card: views.Card | Spot) -> Self:
        return cls(tuple(card.get("shown_to", ())), card.get("marks", {}), card.get("marks_to", {}))

    def added_to(self, card: views.Card) -> views.Card:
        if self.shown_to:
            card["shown_to"] = list(self.shown_to)
        if self.marks:
            card["marks"] = self.marks
        if self.marks_to:
            card["marks_to"] = self.marks_to
        return card


NO_NOTES = Notes()


class Pile(NamedTuple):
    """A stack's contents, bottom to top.

    In a stack with `fixed` places, None is an empty place. In any other, None is a card that the viewer cannot follow.
    """

    slots: tuple[Card | None, ...] = ()
    fixed: bool = False
    notes: dict[str, Notes] = {}  # noqa: RUF012 - it is replaced, and never changed
    """The notes of the cards that have any, by id."""

    @classmethod
    def read(cls, stack: StackView) -> Self:
        slots: list[Card | None] = [None] * stack.get("places", stack["count"])
        notes = {}
        for card in stack["cards"]:
            slots[card["at"]] = Card.read(card)
            if has_notes(card):
                notes[card["id"]] = Notes.read(card)
        return cls(tuple(slots), "places" in stack, notes)

    @property
    def size(self) -> int:
        return len(self.slots) - self.slots.count(None) if self.fixed else len(self.slots)

    def has_turned_cards(self) -> bool:
        """Whether any card lies differently from the stack. In most stacks none does, which makes much work simpler."""
        for card in self.slots:  # noqa: SIM110 - `any` takes three times as long on a small stack
            if card and card.side:
                return True
        return False

    def shown_to(self, card: Card) -> tuple[int, ...]:
        return self.notes.get(card.id, NO_NOTES).shown_to

    def stored(self) -> StackView:
        """Returns the stack with all of its notes, as an event stores it."""
        stack: StackView = {"count": self.size, "cards": [c.shown_at(at) for at, c in enumerate(self.slots) if c]}
        if self.notes:
            stack["cards"] = [self.notes.get(card["id"], NO_NOTES).added_to(card) for card in stack["cards"]]
        if self.fixed:
            stack["places"] = len(self.slots)
        return stack

    def shown(self) -> StackView:
        """Returns the stack as a snapshot has it."""
        stack = self.stored()
        if self.notes:
            for card in stack["cards"]:
                card.pop("marks_to", None)
        return stack


def plain_pile(slots: tuple[Card | None, ...]) -> Pile:
    """Returns `Pile(slots)`."""
    return _new(Pile, (slots, False, _EMPTY_PILE.notes))


_EMPTY_PILE = Pile()


def has_notes(card: views.Card | Spot) -> bool:
    return "shown_to" in card or "marks" in card


@dataclass(slots=True)
class State:
    """Only events change a state. Its values are replaced instead of being changed, so copies are cheap."""

    seats: tuple[Seat, ...]
    stacks: dict[str, Pile]
    vars: dict[str, Any]
    status: Status = "waiting"
    phase: str | None = None
    active: tuple[int, ...] = ()
    observers: tuple[User, ...] = ()
    timers: dict[tuple[TimerKind, int | None], Timer] = field(default_factory=dict)
    clocks: tuple[float, ...] = ()
    result: Result | None = None

    # The fields below are in no viewer's copy.
    started: bool = False
    removed: bool = False
    awaits_referee: bool = False
    asked_secretly: dict[int, tuple[int, ...]] = field(default_factory=dict)
    """For each seat that is active in secret, the seats that know of it."""
    paused: tuple[int, ...] = ()
    """The seats that were active when the game went back to waiting; none if the referee was asked."""
    stayed: frozenset[str] = frozenset()
    """The users who were seated when the game paused. Only they can claim the game."""
    within: float | None = None
    """The seconds that the last `ask` allowed. Its timer may since have been started again with fewer."""
    grace: float = 0
    """The grace time in seconds, as the last `depart` command gave it."""
    held: dict[str, float] = field(default_factory=dict)
    """For each countdown that is on hold, by its name: the seconds with which it will start again."""
    conceded: tuple[Concession, ...] = ()
    steps: int = 0
    """The actions so far, and the phases that have run their time. Secret actions are not counted."""
    draws: int = 0
    """How many shuffles and rolls there have been, which is also the number of the next one."""
    offered_entropy: dict[str, str] = field(default_factory=dict)
    entropy: tuple[str, ...] = ()
    """The text that each seat adds to the seed. It is fixed when the game starts."""
    attached: frozenset[str] = frozenset()
    """The seated users who have a socket open."""
    seen: dict[str, int | None] = field(default_factory=dict)
    """For each user, the seat whose secrets they have seen; None for an observer, who has seen all."""
    pace: dict[int, int] = field(default_factory=dict)

    @classmethod
    def read(cls, snapshot: Snapshot) -> Self:
        return cls(
            seats=tuple(snapshot["seats"]),
            stacks={name: Pile.read(stack) for name, stack in snapshot["table"]["stacks"].items()},
            vars=dict(snapshot["table"]["vars"]),
            status=snapshot["status"],
            phase=snapshot["phase"],
            active=tuple(snapshot["active"]),
            observers=tuple(snapshot["observers"]),
            timers={(timer["kind"], timer["seat"]): timer for timer in snapshot["timers"]},
            clocks=tuple(snapshot["clocks"]),
            result=snapshot["result"],
        )

    def copy(self) -> Self:
        duplicate = type(self)(*_every_field(self))
        duplicate.stacks, duplicate.vars = self.stacks.copy(), self.vars.copy()
        return duplicate

    def table(self) -> TableView:
        return {"stacks": {name: pile.shown() for name, pile in self.stacks.items()}, "vars": dict(self.vars)}

    def contenders(self) -> list[int]:
        """Returns the seats that can still win, if only with their side."""
        return [seat["seat"] for seat in self.seats if "resigned" not in seat]

    def still_in(self) -> list[int]:
        """Returns the seats that the rules have not knocked out."""
        return [seat["seat"] for seat in self.seats if "out" not in seat]

    def no_shows(self) -> list[int]:
        """Returns the seats that have been away ever since the start, and for which no bot plays yet."""
        return [seat["seat"] for seat in self.seats if "no_show" in seat and "out" not in seat]

    def missing(self) -> list[int]:
        """Returns the seats that are still in, and are empty or away with no grace time running."""
        in_grace = [seat for kind, seat in self.timers if kind == "grace"]
        seats = (seat for seat in self.seats if "out" not in seat)
        return [s["seat"] for s in seats if not s["user"] or not (s["connected"] or s["seat"] in in_grace)]

    def seat_of(self, user_id: str | None) -> int | None:
        for seat in self.seats:
            if seat["user"] and seat["user"]["id"] == user_id:
                return seat["seat"]
        return None

    def is_observer(self, user_id: str | None) -> bool:
        return any(observer["id"] == user_id for observer in self.observers)

    def place_of(self, user_id: str) -> int | None:
        """Returns the seat that the user has, or that is reserved for them."""
        return next((seat["seat"] for seat in self.seats if (user := holder(seat)) and user["id"] == user_id), None)


_every_field = attrgetter(*(each.name for each in fields(State)))


def free_seat(number: int) -> Seat:
    return {"seat": number, "user": None, "bot": None, "connected": True}


def holder(seat: Seat) -> User | None:
    """Returns whoever has the seat, or has it reserved."""
    return seat["user"] or seat.get("reserved")


def is_person(seat: Seat) -> bool:
    """Whether the seat belongs to a person, even if a bot stands in for now."""
    return seat["user"] is not None and (seat["bot"] is None or "stand_in" in seat)


def is_playing(seat: Seat) -> bool:
    """Whether the seat belongs to a person who has neither resigned nor been knocked out."""
    return is_person(seat) and "out" not in seat
