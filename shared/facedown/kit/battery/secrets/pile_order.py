"""The law `order`: cards that several seats put down in secret do not come out in the order in which they went in.

A step that shows such cards is taken again with the same cards played by other seats. If only the order of what a
seat is sent changes, that order tells who played which. If more ever changes, such as who scores, the rules go by who
played which, and mean to tell it. So the verdict waits for the end of the game.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

from pydantic_core import to_json

from facedown.kit.battery.laws import Broken, Law
from facedown.kit.battery.secrets.comparison import first_difference
from facedown.kit.core.declarations import RulesError
from facedown.kit.core.history import acting_viewer
from facedown.kit.core.layout import Layout, seat_viewer, viewer_seat
from facedown.kit.core.masker import EXPOSED, shows_face
from facedown.kit.core.record import StoredEvent
from facedown.kit.core.state import Card, Pile
from facedown.kit.play.game_writer import GameWriter
from facedown.kit.play.match import Decision, Match
from facedown.kit.play.regrouping import names_changed_by
from facedown.protocol.errors import Refused
from facedown.protocol.events import Spot

_ANY_SEAT = seat_viewer(0)
"""Every seat sees the same of a stack that has no owner."""


class _Played(NamedTuple):
    """A card that a seat put unseen into a common pile, and that has not been shuffled since."""

    seat: int
    stack: str
    first_id: str
    """Its id when this step began, or when it was played in this step."""


class PileOrder:
    def __init__(self, match: Match, layout: Layout) -> None:
        self._match, self._layout = match, layout
        self._played: dict[str, _Played] = {}
        self._mixed: set[str] = set()
        """The stacks that may hold shuffled cards. A card that a seat takes from any other is that seat's choice."""
        self._rules_go_by_order = False
        self.suspect: tuple[int, Broken] | None = None
        """The number of the first record that breaks the law, and how, unless the rules have gone by the order."""

    def check_step(self, decision: Decision) -> None:
        """Call this once for every decision that will be committed."""
        self._played = {card: played._replace(first_id=card) for card, played in self._played.items()}
        told: dict[int, set[_Played]] = defaultdict(set)
        for event in decision.record["events"]:
            for seat, played in self._follow(event, decision):
                if "disclosure" not in event:
                    told[seat].add(played)
        for seat, cards in told.items():
            others = sorted(played for played in cards if played.seat != seat)
            if len({played.seat for played in others}) > 1 and not self._rules_go_by_order:
                self._compare(
                    decision,
                    [each.first_id for each in sorted(cards)],
                    [each.first_id for each in others],
                    seat_viewer(seat),
                )

    def _follow(self, event: StoredEvent, decision: Decision) -> Iterator[tuple[int, _Played]]:
        """Follows the played cards. Yields each that the event shows a seat, or may tell it of, with that seat."""
        seats = range(len(decision.state.seats))
        if "reveals" in event:
            yield from product(seats, self._played.values())
        elif event["type"] == "shuffle":
            self._mixed.add(event["stack"])
            self._played = {card: played for card, played in self._played.items() if played.stack != event["stack"]}
        elif event["type"] == "move" or event["type"] == "turn":
            source, target = names_changed_by(event)[0], names_changed_by(event)[-1]
            for step in event["cards"]:
                card, played = step["target"], self._played.pop(step["source"]["id"], None)
                if played:
                    yield from ((seat, played) for seat in seats if self._is_shown_on_the_table(card, target, seat))
                elif (player := self._chooser(step["source"], source, decision)) is not None:
                    played = _Played(player, target, card["id"])
                if played and self._lies_unseen_in_a_common_pile(card, target):
                    self._played[card["id"]] = played._replace(stack=target)
            if source in self._mixed:
                self._mixed.add(target)

    def _chooser(self, card: Spot, source: str, decision: Decision) -> int | None:
        """Returns the seat that alone knows this card as it is picked up: from its hand, or from a hidden supply."""
        layout, side = self._layout, card.get("side")
        if (owner := layout.owner(source)) is not None:
            return owner if side not in EXPOSED and shows_face(layout.sight(source, seat_viewer(owner)), side) else None
        is_supply = source not in self._mixed and not shows_face(layout.sight(source, _ANY_SEAT), side)
        return viewer_seat(acting_viewer(decision.record) or "") if is_supply else None

    def _lies_unseen_in_a_common_pile(self, card: Spot, stack: str) -> bool:
        layout = self._layout
        if layout.owner(stack) is not None or layout.is_for_groups(stack):
            return False
        sight = layout.sight(stack, _ANY_SEAT)
        return sight != "order" and not shows_face(sight, card.get("side"))

    def _is_shown_on_the_table(self, card: Spot, stack: str, seat: int) -> bool:
        # Whoever must take the pile into their hand sees its order at a real table too.
        sight = self._layout.sight(stack, seat_viewer(seat))
        return self._layout.owner(stack) is None and shows_face(
            sight, card.get("side"), seat in card.get("shown_to", ())
        )

    def _compare(self, decision: Decision, cards: list[str], others: list[str], viewer: str) -> None:
        """`others` are those of the cards that the viewer did not play."""
        effects = _effects(decision, self._layout)
        for shift in range(1, len(cards)):
            outcome = self._exchanged(decision, cards, shift)
            if outcome is None or _effects(outcome, self._layout) != effects:
                self._rules_go_by_order, self.suspect = True, None
                return
        outcome = None if self.suspect else self._exchanged(decision, others, 1)
        if outcome and (found := first_difference(decision, outcome, self._layout, viewer)):
            detail = (
                f"{viewer} is sent\n{found}\nif the same cards had been played by other seats. Shuffle the pile before "
                "it is shown or, if all may know who played which, declare it with everyone='order'."
            )
            self.suspect = decision.record["n"], Broken(Law.order, detail)

    def _exchanged(self, decision: Decision, cards: list[str], shift: int) -> Decision | None:
        faces_from = dict(zip(cards, [*cards[shift:], *cards[:shift]], strict=True))
        try:
            return _Exchanged(self._match, faces_from).decide(decision.record["command"])
        except (Refused, RulesError):
            return None


class _Exchanged(Match):
    """The true match, but as soon as all of some cards have been put down, they exchange their faces."""

    def __init__(self, true: Match, cards: dict[str, str]) -> None:
        vars(self).update(vars(true))
        self._cards = cards

    def new_writer(self, now: str) -> GameWriter:
        writer = self.writer_of_type(_ExchangingWriter, now)
        writer.cards = self._cards
        writer.exchange()
        return writer


class _ExchangingWriter(GameWriter):
    cards: dict[str, str]
    """For each card, by id, the card whose face it takes."""

    def emit(self, event: StoredEvent, piles: dict[str, Pile] | None = None) -> None:
        super().emit(event, piles)
        self.exchange()

    def exchange(self) -> None:
        stacks = self.state.stacks
        found = {card.id: card for pile in stacks.values() for card in pile.slots if card and card.id in self.cards}
        if self.cards and len(found) == len(self.cards):
            new: dict[str, Card] = {
                old: found[then]._replace(id=old, side=found[old].side) for old, then in self.cards.items()
            }
            for name, pile in stacks.items():
                stacks[name] = pile._replace(slots=tuple(card and new.get(card.id, card) for card in pile.slots))
            self.cards = {}


def _effects(decision: Decision, layout: Layout) -> Any:
    """Returns what a step does that could single out a seat. Names and order of the common cards are left out."""
    state = decision.state
    owned = {
        name: sorted(str(card.face) for card in pile.slots if card)
        for name, pile in state.stacks.items()
        if layout.owner(name) is not None
    }
    variables = {
        name: value if layout.owner(name) is not None else _numbers(value) for name, value in state.vars.items()
    }
    announced = [event["data"] for event in decision.record["events"] if event["type"] == "announce"]
    return owned, variables, _numbers(announced), state.phase, state.active, state.result


def _numbers(value: Any) -> Any:
    """Returns a value without its strings, and with its lists sorted."""
    if isinstance(value, dict):
        return {key: _numbers(part) for key, part in value.items()}
    if isinstance(value, list):
        return sorted(map(_numbers, value), key=to_json)
    return None if isinstance(value, str) else value
