"""A working copy of a stack, on which the steps of an event are worked out before the event is emitted."""

from collections.abc import Collection

from facedown.kit.core.masker import EXPOSED
from facedown.kit.core.state import NO_NOTES, Card, Notes, Pile
from facedown.protocol.events import Spot


class Scratch:
    """`is_counted` says whether some viewer can only count the stack, and so must be told what lies `under` a card."""

    __slots__ = ("_blocked", "_fixed", "_has_turned_cards", "_is_counted", "_notes", "slots")

    def __init__(self, pile: Pile, is_counted: bool, blocked: Collection[int] = ()) -> None:
        self.slots = list(pile.slots)
        self._fixed = pile.fixed
        self._notes = pile.notes
        self._is_counted = is_counted
        self._blocked = blocked
        self._has_turned_cards = pile.has_turned_cards()

    def take(self, at: int) -> Spot:
        spot = self._spot(at)
        if self._fixed:
            self.slots[at] = None
        else:
            del self.slots[at]
        return spot

    def put(self, landing: int | None, card: Card, notes: Notes) -> Spot:
        """With None for `landing`, puts the card on top or in the first free place. Raises IndexError if it cannot."""
        slots = self.slots
        if self._fixed:
            wanted = range(len(slots)) if landing is None else [landing] if landing >= 0 else []
            landing = [at for at in wanted if not slots[at] and at not in self._blocked][0]  # noqa: RUF015 - it raises
            slots[landing] = card
        else:
            landing = len(slots) if landing is None else range(len(slots) + 1)[landing]
            slots.insert(landing, card)
        if card.side:
            self._has_turned_cards = True
        if self._notes or notes is not NO_NOTES:
            self._notes = {**self._notes, card.id: notes}
        return self._spot(landing)

    def _spot(self, at: int) -> Spot:
        slots, card = self.slots, self.slots[at]
        assert card is not None
        shown = card.shown_at(at)
        if self._notes:
            self._notes.get(card.id, NO_NOTES).added_to(shown)
        spot: Spot = shown  # type: ignore[assignment]
        if not at or card.side in EXPOSED:
            return spot
        if self._has_turned_cards:
            under = len([1 for each in slots[:at] if each and each.side in EXPOSED])
            if under:
                spot["under"] = under
        if self._notes and self._is_counted:
            notes = self._notes
            beneath = [notes[c.id] for c in slots[:at] if c and c.id in notes and c.side not in EXPOSED]
            if seats := [seat for each in beneath for seat in each.shown_to]:
                spot["shown_under"] = seats
        return spot
