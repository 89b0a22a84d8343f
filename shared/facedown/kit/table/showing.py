"""Showing cards to some seats, and hiding them again when those seats can no longer follow them."""

from collections.abc import Collection, Iterable

from facedown.kit.core.declarations import RulesError
from facedown.kit.core.layout import seat_viewer
from facedown.kit.core.masker import FOLLOWED
from facedown.kit.core.state import NO_NOTES, Notes
from facedown.kit.table.event_writer import EventWriter
from facedown.kit.table.scratch import Scratch
from facedown.protocol.events import Step
from facedown.protocol.rules import Sight


def show(writer: EventWriter, stack: str, positions: Iterable[int], seats: Collection[int]) -> None:
    """Each seat gets an event of its own, so that it does not learn who else was shown the cards."""
    positions = sorted(positions)
    for seat in seats:
        if _sight(writer, stack, seat) == "nothing":
            raise RulesError(
                f"Seat {seat} sees nothing of {stack!r}, so it cannot be shown a card there. "
                "Let it see the stack's count, or tell it with table.reveal(...)."
            )
        _change(writer, stack, positions, seat, is_shown=True)


def hide(writer: EventWriter, stack: str, positions: Collection[int]) -> None:
    """Hides cards from all the seats to which they were shown."""
    pile = writer.pile(stack)
    for seat in sorted({seat for at in positions if (card := pile.slots[at]) for seat in pile.shown_to(card)}):
        _change(writer, stack, positions, seat, is_shown=False)


def lose_track(writer: EventWriter, stack: str) -> None:
    """Hides what was shown to the seats that only count this stack. Call it before a change that they cannot follow."""
    pile = writer.pile(stack)
    for seat in sorted({seat for notes in pile.notes.values() for seat in notes.shown_to}):
        if _sight(writer, stack, seat) not in FOLLOWED:
            _change(writer, stack, range(len(pile.slots)), seat, is_shown=False)


def notes_after_moving(writer: EventWriter, notes: Notes, target: str) -> Notes:
    """Returns a card's notes once it lies in `target`, where some of the seats that saw it may not follow it."""
    return notes._replace(shown_to=tuple(seat for seat in notes.shown_to if _sight(writer, target, seat) in FOLLOWED))


def _sight(writer: EventWriter, stack: str, seat: int) -> Sight:
    layout = writer.layout
    groups = [group for group in layout.groups if layout.is_for_groups(stack) and seat in writer.members(group)]
    return layout.sight(stack, seat_viewer(seat), groups)


def _change(writer: EventWriter, stack: str, positions: Iterable[int], seat: int, *, is_shown: bool) -> None:
    pile = writer.pile(stack)
    scratch = Scratch(pile, writer.layout.hides_order(stack))
    steps: list[Step] = []
    for at in positions:
        if (card := pile.slots[at]) and (seat in pile.shown_to(card)) != is_shown:
            notes = pile.notes.get(card.id, NO_NOTES)
            notes = notes._replace(shown_to=tuple(sorted({seat}.symmetric_difference(notes.shown_to))))
            steps.append({"source": scratch.take(at), "target": scratch.put(at, card, notes)})
    if steps:
        writer.emit({"type": "turn", "stack": stack, "cards": steps, "audience": {"to": [seat]}})
