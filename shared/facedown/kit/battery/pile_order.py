"""The law `order`: cards that several seats put down in secret do not come out in the order in which they went in.

A step that shows such cards is taken again with the same cards played by other seats. If only the order of what a
seat is sent changes, that order tells who played which. If more ever changes, such as who scores, the rules go by who
played which, and mean to tell it. So the verdict waits for the end of the game.
"""

from typing import Any

from pydantic_core import to_json

from facedown.kit.battery.comparison import first_difference
from facedown.kit.battery.laws import Broken, Law
from facedown.kit.core.declarations import RulesError
from facedown.kit.core.layout import Layout, seat_viewer
from facedown.kit.core.masker import EXPOSED, FOLLOWED, shows_face
from facedown.kit.core.record import StoredEvent
from facedown.kit.core.state import Card
from facedown.kit.play.game_writer import GameWriter
from facedown.kit.play.match import Decision, Match
from facedown.protocol.errors import Refused
from facedown.protocol.events import Step


class PileOrder:
    def __init__(self, match: Match, layout: Layout) -> None:
        self._match, self._layout = match, layout
        self._played_by: dict[str, tuple[int, str]] = {}
        """By id, each card that was put unseen into a common pile and not shuffled since: its player, and its stack."""
        self._rules_go_by_order = False
        self.suspect: tuple[int, Broken] | None = None
        """The number of the first record that breaks the law, and how, unless the rules have gone by the order."""

    def check_step(self, decision: Decision) -> None:
        """Call this once for every decision that will be committed."""
        for seat, played_by in self._follow(decision).items():
            others = {card: player for card, player in played_by.items() if player != seat}
            if len(set(others.values())) > 1 and not self._rules_go_by_order:
                self._compare(decision, list(played_by), list(others), seat_viewer(seat))

    def _follow(self, decision: Decision) -> dict[int, dict[str, int]]:
        """Returns, for each seat, those cards that this step shows it or may tell it of, with who played each."""
        layout, seats = self._layout, range(len(decision.state.seats))
        first_ids = {card: card for card in self._played_by}
        shown: dict[int, dict[str, int]] = {seat: {} for seat in seats}
        for event in decision.record["events"]:
            if event["type"] == "move" or event["type"] == "turn":
                source = str(event["source"] if event["type"] == "move" else event["stack"])
                target = str(event["target"] if event["type"] == "move" else event["stack"])
                for step in event["cards"]:
                    old, new = step["source"]["id"], step["target"]["id"]
                    player = self._played_by.pop(old)[0] if old in self._played_by else None
                    if player is not None:
                        for seat in (seat for seat in seats if self._shows(step, target, seat)):
                            shown[seat][first_ids[old]] = player
                    elif self._is_known_to_its_owner_alone(step, source):
                        player = layout.owner(source)
                    if player is not None and self._is_out_of_sight(step, target):
                        self._played_by[new], first_ids[new] = (player, target), first_ids.get(old, new)
            elif "reveals" in event:
                for seat in seats:
                    shown[seat] |= {first_ids[card]: each[0] for card, each in self._played_by.items()}
            elif event["type"] == "shuffle":
                self._played_by = {c: each for c, each in self._played_by.items() if each[1] != event["stack"]}
        return shown

    def _is_known_to_its_owner_alone(self, step: Step, source: str) -> bool:
        owner = self._layout.owner(source)
        if owner is None or step["source"].get("side") in EXPOSED:
            return False
        return shows_face(self._layout.sight(source, seat_viewer(owner)), step["source"].get("side"))

    def _is_out_of_sight(self, step: Step, stack: str) -> bool:
        """Whether the card now lies in a common pile in which the seats can follow neither its face nor its back."""
        is_common = self._layout.owner(stack) is None and not self._layout.is_for_groups(stack)
        is_followed = self._layout.sight(stack, seat_viewer(0)) in FOLLOWED or step["target"].get("side") in EXPOSED
        return is_common and not is_followed

    def _shows(self, step: Step, target: str, seat: int) -> bool:
        # Whoever must pick up the pile sees its order at a real table too.
        spot, sight = step["target"], self._layout.sight(target, seat_viewer(seat))
        is_seen = shows_face(sight, spot.get("side"), seat in spot.get("shown_to", ()))
        return is_seen and self._layout.owner(target) is None

    def _compare(self, decision: Decision, cards: list[str], others: list[str], viewer: str) -> None:
        """`others` are those of the cards that the viewer did not play."""
        effects = _unordered(_effects(decision))
        for shift in range(1, len(cards)):
            outcome = self._exchanged(decision, cards, shift)
            if outcome is None or _unordered(_effects(outcome)) != effects:
                self._rules_go_by_order, self.suspect = True, None
                return
        outcome = None if self.suspect else self._exchanged(decision, others, 1)
        if outcome and (found := first_difference(decision, outcome, self._layout, viewer)):
            detail = (
                f"{viewer} is sent\n{found}\nwhen the same cards were played by other seats. Shuffle the pile before "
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
        history = self.history
        writer = _ExchangingWriter(
            self.game, self.state, history.layout, self.options, self._seed, history.length, now, self.edition
        )
        writer.cards = self._cards
        writer.exchange()
        return writer


class _ExchangingWriter(GameWriter):
    cards: dict[str, str]
    """For each card, by id, the card whose face it takes."""

    def emit(self, event: StoredEvent) -> None:
        super().emit(event)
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


def _effects(decision: Decision) -> list[Any]:
    state = decision.state
    faces = {name: [card.face for card in pile.slots if card] for name, pile in state.stacks.items()}
    announced = [event for event in decision.record["events"] if event["type"] == "announce"]
    return [faces, state.vars, announced, to_json([state.phase, state.active, state.result]).decode()]


def _unordered(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _unordered(part) for key, part in value.items()}
    return sorted(map(_unordered, value), key=to_json) if isinstance(value, list) else value
