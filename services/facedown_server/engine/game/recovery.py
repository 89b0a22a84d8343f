"""Putting one game right after a takeover, a write by another engine, or a write that NATS did not acknowledge."""

from facedown.kit.core.layout import PUBLIC
from facedown.kit.core.record import Record
from facedown_server.engine.game.broadcast import broadcast
from facedown_server.engine.game.dependencies import Dependencies
from facedown_server.engine.game.listing import Listing
from facedown_server.engine.game.log_copy import LogCopy
from facedown_server.engine.game.notifier import Notifier
from facedown_server.engine.timing.countdowns import Countdowns


class Recovery:
    def __init__(
        self, copy: LogCopy, countdowns: Countdowns, listing: Listing, notifier: Notifier, deps: Dependencies
    ) -> None:
        self._copy = copy
        self._countdowns = countdowns
        self._listing = listing
        self._notifier = notifier
        self._deps = deps
        self._had_outage = False
        self._unshown: Record | None = None
        """The last record, if it was read from the log. Whoever wrote it may have died before showing it."""

    @property
    def is_needed(self) -> bool:
        return self._copy.is_stale or self._unshown is not None or not self._listing.is_current

    def take_over(self, last: Record) -> None:
        """Goes on from a record that was read from the log, of which nothing is known but that it is stored."""
        self._unshown = last
        self._countdowns.load(last)
        self._listing.mark_stale()
        self.after_outage()

    def after_outage(self) -> None:
        """Starts the timers again from the last record, and waits for the players whose sockets are missing."""
        copy = self._copy
        self._deps.presence.expect_back(copy.game_id, () if copy.is_over else copy.match.state.attached)
        self._countdowns.restart()

    async def run(self) -> None:
        """Brings the copy, the timers and the viewers up to the log. The caller must hold the game's lock."""
        if self._copy.is_stale:
            await self._catch_up()
        if self._had_outage:
            self._had_outage = False
            self._countdowns.restart()
        if last := self._unshown:
            # This may repeat an update, which is harmless: viewers drop a version that they already have.
            self._unshown, match = None, self._copy.match
            updates = match.last_updates(last)
            if match.game.is_fixed_time(match.state.phase):
                # A subscriber gets repeats, and could tell from a missing one that a secret action came last.
                # A watcher who has missed the update finds the gap when the timers start again.
                updates.pop(PUBLIC, None)
            broadcast(self._deps.bus, match.history, last, updates)
            self._notifier.note_recovered(match.history, last)

    async def after_failed_write(self, record: Record) -> bool:
        """Returns whether the record was stored all the same. If it was, it has now been shown too."""
        self._copy.mark_stale()
        self._had_outage = True
        if not any(stored["command"] == record["command"] for stored in await self._catch_up()):
            # The write may still be on its way.
            self._copy.mark_stale()
            return False
        await self.run()
        return True

    async def _catch_up(self) -> list[Record]:
        if records := await self._copy.catch_up():
            self.take_over(records[-1])
        return records
