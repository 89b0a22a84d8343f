"""Copies of a history at intervals, so that a page of a long game is not folded from the game's first record."""

from bisect import bisect_left
from copy import copy

from facedown.kit.core.history import History

RECORDS_APART = 128


class HistoryIndex:
    def __init__(self) -> None:
        self._copies: list[History] = []

    def note(self, history: History) -> None:
        """Call this after each record that is added to the history. Every `RECORDS_APART` records, it keeps a copy."""
        if history.length % RECORDS_APART == 0:
            self._copies.append(_copy_for_reading(history))

    def before(self, viewer: str, version: int) -> History | None:
        """Returns the latest copy from before the viewer reached that version. The caller may add records to it."""
        count = bisect_left(self._copies, version, key=lambda saved: saved.versions.get(viewer, 0))
        return _copy_for_reading(self._copies[count - 1]) if count else None


def _copy_for_reading(history: History) -> History:
    """Copies a history without its command ids, which grow with the game and which no snapshot or update needs."""
    duplicate = copy(history)
    duplicate.command_ids = {}
    # `add` replaces the state, but changes the other collections in place.
    changing = {name: value for name, value in vars(duplicate).items() if isinstance(value, dict | list | set)}
    vars(duplicate).update({name: copy(value) for name, value in changing.items()})
    return duplicate
