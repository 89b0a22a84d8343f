"""Keeps one game's entry in the `tables` bucket up to date, and tells whoever follows the lobby of each change."""

import structlog

from facedown.kit.core.state import State
from facedown.kit.play.match import Match
from facedown.protocol import subjects
from facedown_server.contracts.game_list import Entry, announce_change
from facedown_server.engine.game.dependencies import Dependencies
from facedown_server.stores.tables import Sleep, StoredEntry

log = structlog.get_logger()


def entry_of(match: Match) -> Entry:
    state = match.state
    has_guests = match.history.joined or any("invited_by" in seat for seat in state.seats)
    lonely = not (state.started or state.removed or has_guests)
    return {"game": match.summary(), "removed": state.removed, "lonely": lonely}


class Listing:
    def __init__(self, deps: Dependencies) -> None:
        self.is_current = False
        """Whether the last update succeeded, and no other engine can have written the entry since."""
        self._deps = deps
        self._stored: StoredEntry | None = None
        self._listed_fields: tuple[object, ...] = ()

    def shows(self, state: State) -> bool:
        """Whether the entry needs no update. That holds after most moves, and is much cheaper than building one."""
        return self.is_current and self._listed_fields == _listed_fields(state)

    def mark_stale(self) -> None:
        self.is_current, self._stored = False, None

    def adopt(self, stored: StoredEntry, state: State) -> None:
        """Takes an entry that is known to be up to date."""
        self.is_current, self._stored, self._listed_fields = True, stored, _listed_fields(state)

    async def note_sleep(self, length: int, sleep: Sleep) -> None:
        """The entry must be current. If this raises, it no longer is."""
        stored = self._stored
        assert stored is not None
        if stored.sleep_at(length) != sleep:
            self.mark_stale()
            self._stored = await self._deps.tables.put(stored.entry, length, stored, sleep)
            self.is_current = True

    async def update(self, match: Match) -> None:
        """A failure leaves `is_current` False, so that the game's next repair tries again."""
        self._listed_fields = _listed_fields(match.state)
        entry, length, stored = entry_of(match), match.history.length, self._stored
        if stored and stored.entry == entry:
            return
        self.mark_stale()
        game_id, tables = entry["game"]["id"], self._deps.tables
        try:
            stored = stored or await tables.get(game_id)
            if stored is None or (stored.entry != entry and not await self._is_newer(stored, length)):
                self._stored = await tables.put(entry, length, replacing=stored)
                if stored is None and length > 1 and await self._deps.journal.last(game_id) is None:
                    # The game was archived while this engine was loading it.
                    await tables.delete(game_id)
                else:
                    change: subjects.Change = "removed" if entry["removed"] else "changed" if stored else "created"
                    announce_change(self._deps.bus, change, entry["game"])
            else:
                self._stored = stored
        except Exception as error:
            log.warning("could not list a game", game=game_id, error=repr(error))
            self._stored = None
        else:
            self.is_current = True

    async def _is_newer(self, stored: StoredEntry, length: int) -> bool:
        """Whether an engine that knew more than `length` records wrote the entry, which must then not be overwritten.

        An entry that is ahead of the log itself tells of records that a power cut took, and does not count.
        """
        if stored.length <= length:
            return False
        last = await self._deps.journal.last(stored.entry["game"]["id"])
        return last is None or stored.length <= last.log_length


def _listed_fields(state: State) -> tuple[object, ...]:
    return state.status, state.phase, state.seats, state.observers, state.removed
