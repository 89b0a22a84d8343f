"""Copies of a history at intervals, so that a page of a long game is not folded from the game's first record."""

from bisect import bisect_left
from copy import copy

from facedown.kit.core.history import History

RECORDS_APART = 128


class Bookmarks:
    def __init__(self) -> None:
        self._marks: list[History] = []

    def note(self, history: History) -> None:
        """Call it after each record that the history takes in."""
        if history.length % RECORDS_APART == 0:
            self._marks.append(_copy_for_reading(history))

    def before(self, viewer: str, version: int) -> History | None:
        """The latest one at which the viewer had not reached that version. The caller may add records to it."""
        count = bisect_left(self._marks, version, key=lambda mark: mark.versions.get(viewer, 0))
        return _copy_for_reading(self._marks[count - 1]) if count else None


def _copy_for_reading(history: History) -> History:
    """The command ids are left out: they grow with the game, and no snapshot or update needs them."""
    twin = copy(history)
    twin.command_ids = {}
    # `add` replaces the state, but changes the other collections in place.
    vars(twin).update({name: copy(value) for name, value in vars(twin).items() if isinstance(value, dict | list | set)})
    return twin
