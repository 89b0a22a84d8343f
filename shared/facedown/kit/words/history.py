"""What has happened, as one line for each move."""

from collections.abc import Iterator, Sequence
from typing import Any

from facedown.kit.core.layout import OBSERVER, PUBLIC, Layout, seat_viewer
from facedown.kit.core.masker import mask_state
from facedown.kit.core.reducer import apply
from facedown.kit.core.state import State
from facedown.kit.words.sentences import sentences
from facedown.kit.words.wording import Wording
from facedown.protocol.events import Event

_CHARACTERS_A_MOVE = 150
"""On average. Without this bound, a game in which people type could fill a model's context."""
_LONGEST_LINE = 12
"""In sentences."""
_ON_THE_TABLE = ("move", "turn", "shuffle", "set", "state", "mark", "sight", "phase", "close_seats")


def history_lines(words: Wording, events: Sequence[Event], since: int, most: int) -> list[str]:
    """Tells the last `most` moves among `events[since:]`."""
    starts = list(_starts(events, since))
    # Some moves get no line, so more are worded than are kept.
    worded = starts[-2 * most :] if most else []
    if not worded:
        return []
    state, known = _table_before(words, events, worded[0])
    lines = []
    for start, end in zip(worded, [*worded[1:], len(events)], strict=True):
        move, told = events[start:end], []
        for at, event in enumerate(move):
            told += sentences(words, state, move, at)
            if event["type"] == "phase" or (known and event["type"] in _ON_THE_TABLE):
                apply(state, event)
        if told:
            lines.append(" ".join(told if len(told) <= _LONGEST_LINE else [*told[:2], "…", *told[3 - _LONGEST_LINE :]]))
    kept = lines[-most:]
    while len(kept) > 1 and sum(map(len, kept)) > most * _CHARACTERS_A_MOVE:
        del kept[0]
    return kept if len(kept) == len(lines) and worded == starts else ["(Earlier moves are left out.)", *kept]


def _starts(events: Sequence[Event], since: int) -> Iterator[int]:
    for at in range(since, len(events)):
        event = events[at]
        if at == since or event["type"] in ("acted", "status") or "time_up" in event:
            yield at


def _table_before(words: Wording, events: Sequence[Event], position: int) -> tuple[State, bool]:
    """Returns the viewer's table before an event, from which templates are filled, and whether it is known.

    It is not known if the events do not lead from an empty table to the snapshot. A blank table then keeps a line
    from telling of the past with the values of the present.
    """
    layout, now = Layout.of(words.rules), words.snapshot["table"]
    watcher = OBSERVER if words.snapshot["you"]["role"] == "observer" else PUBLIC
    viewer = watcher if words.you is None else seat_viewer(words.you)
    state = mask_state(layout.empty_table(words.seats), layout, viewer)
    try:
        _fold(state, events[:position])
        before = state.copy()
        _fold(state, events[position:])
        if _outline(state.table()) == _outline(now):
            return before, True
    except (LookupError, AssertionError):
        pass
    return State.read({**words.snapshot, "phase": None, "table": {"stacks": {}, "vars": {}}}), False


def _fold(state: State, events: Sequence[Event]) -> None:
    for event in events:
        if event["type"] in _ON_THE_TABLE:
            apply(state, event)


def _outline(table: Any) -> object:
    return table["vars"], {name: stack["count"] for name, stack in table["stacks"].items()}
