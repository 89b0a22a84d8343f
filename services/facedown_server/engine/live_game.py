"""One game in memory, and its write path: decide, store, and only then show."""

import asyncio
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import structlog
from prometheus_client import Counter, Histogram
from pydantic_core import from_json

from facedown.kit.core.command_checks import is_repeat
from facedown.kit.core.declarations import RulesError
from facedown.kit.core.history import History
from facedown.kit.core.record import Command, Record
from facedown.kit.play.match import Decision, Match
from facedown.kit.play.sizes import require_fit
from facedown.protocol.errors import Refused, game_not_found
from facedown.protocol.moments import moment
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import NotOurs, unavailable
from facedown_server.contracts.game_list import Entry
from facedown_server.engine import orphans
from facedown_server.engine.bot_history import Recollection
from facedown_server.engine.broadcast import broadcast
from facedown_server.engine.countdowns import Countdowns
from facedown_server.engine.listing import Listing
from facedown_server.engine.presence import Presence
from facedown_server.engine.stopwatch import STOPWATCH
from facedown_server.engine.watchdog import WATCHDOG
from facedown_server.runtime.settings import Settings
from facedown_server.stores.checkpoints import Checkpoints
from facedown_server.stores.journal import Conflict, Journal
from facedown_server.stores.tables import Tables

log = structlog.get_logger()

CHECKPOINT_EVERY = 64

# Private actions are left out: on a quiet server, a counter would give them away.
MOVES = Histogram(
    "facedown_move_seconds", "Moves, by how long storing took", buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2)
)
CONFLICTS = Counter("facedown_write_conflicts", "Writes refused because the log had moved on")
FAILURES = Counter("facedown_write_failures", "Writes that NATS did not acknowledge")
RULES_ERRORS = Counter("facedown_rules_errors", "Commands on which a game's code raised")

Intent = Callable[[], Mapping[str, Any] | None]
"""Gives a command, less its time, for the game as it is once its turn comes; or None if it no longer applies."""


@dataclass(frozen=True)
class Surroundings:
    bus: Bus
    journal: Journal
    checkpoints: Checkpoints
    tables: Tables
    presence: Presence
    settings: Settings
    changed: Callable[["LiveGame"], None]


class LiveGame:
    """A cache of the game's log. Whenever that is in doubt it is marked `stale`, and read again before use."""

    def __init__(self, match: Match, around: Surroundings, sequence: int = 0, last: Record | None = None) -> None:
        self.id = match.history.opening["id"]
        self.match = match
        self.countdowns = Countdowns(self.id, around.presence, around.settings)
        self.stale = False
        self.released = False
        """Another engine has it now, or the archive."""
        self.fault: str | None = None
        """Why it cannot be played on, if its rules are gone."""
        self.checkpointed_ids = 0
        self._around = around
        self._sequence = sequence
        self._had_outage = False
        self._unshown: Record | None = None
        self._listing = Listing(around.bus, around.tables, around.journal)
        self._recollections: dict[str, Recollection] = {}
        self._listed_for: object = None
        self._lock = asyncio.Lock()
        if last:
            self._take_over(last)

    @property
    def history(self) -> History:
        return self.match.history

    async def recall(self, viewer: str) -> str:
        """What the viewer had been told when this was called."""
        if viewer not in self._recollections:
            self._recollections[viewer] = Recollection(self._around.journal, self.id, self.history.layout, viewer)
        return await self._recollections[viewer].until(self._sequence)

    @property
    def is_over(self) -> bool:
        return self.match.state.status == "finished" or self.match.state.removed

    @property
    def needs_repair(self) -> bool:
        """Time that is owed waits while nobody can reach us. Any longer, and a private action could set it off."""
        return self._is_in_doubt or (self._owes_time and self._around.presence.reachable)

    @property
    def _is_in_doubt(self) -> bool:
        return self.stale or self._unshown is not None or not self._listing.is_current

    @property
    def _owes_time(self) -> bool:
        return self.countdowns.owe_time(self.match.state)

    def entry(self) -> Entry:
        state = self.match.state
        lonely = not (state.started or state.removed or self.history.joined)
        return {"game": self.match.summary(), "removed": state.removed, "lonely": lonely}

    def require_rules(self) -> None:
        # Not UNAVAILABLE, which clients retry without a word.
        if self.fault and not self.is_over:
            raise Refused(self.fault, "NOT_FOUND")

    def rewind(self) -> None:
        """After an outage: timers start again from the last record, and sockets that are missing are waited for."""
        self._around.presence.expect_back(self.id, () if self.is_over else self.match.state.attached)
        self.countdowns.rewind()

    async def submit(self, intent: Intent | None) -> bool:
        """Returns whether a record was written. Raises `Refused`; `UNAVAILABLE` means that one may yet be.

        With no intent, it only repairs.
        """
        async with self._lock:
            if not self._around.presence.reachable:
                self.countdowns.rewind()
            try:
                for _ in range(4):
                    try:
                        if self._is_in_doubt:
                            await self._repair()
                        if self._owes_time and (intent or self.needs_repair):
                            await self._give_time_back()
                        return await self._write(intent) if intent else False
                    except Conflict:
                        CONFLICTS.inc()
                raise unavailable()
            finally:
                if self._sequence and not (self.stale or self.released or self._is_listed_as_it_is()):
                    await self._listing.update(self.entry(), self.history.length)
                self._around.changed(self)

    def _is_listed_as_it_is(self) -> bool:
        """True after most moves, and much cheaper than building the entry."""
        state, before = self.match.state, self._listed_for
        self._listed_for = state.status, state.phase, state.seats, state.observers, state.removed
        return self._listing.is_current and self._listed_for == before

    async def refresh(self) -> None:
        """Makes the game fit to be shown."""
        if self._is_in_doubt or self._owes_time:
            await self.submit(lambda: None)

    async def audit(self) -> None:
        """Finds a record that a former owner, or a write that had timed out, slipped in behind our back."""
        if await self._is_behind():
            self.stale = True
            await self.submit(None)

    async def _is_behind(self) -> bool:
        last = await self._around.journal.last(self.id)
        return last.sequence > self._sequence if last else self._sequence > 0

    async def _write(self, intent: Intent) -> bool:
        if self.released:
            raise NotOurs
        fields = intent()
        if fields is None:
            return False
        reading = STOPWATCH.read()
        command: Command = {"user": None, **fields, "at": moment(reading.time_of_day)}  # type: ignore[typeddict-item]
        if is_repeat(self.history, command):
            return False
        decision = await self._decide(command)
        began, record, steps = time.monotonic(), decision.record, self.match.state.steps
        running, record["timers"] = self.countdowns.after(decision, reading)
        try:
            self._sequence = await self._around.journal.append(self.id, record, self._sequence)
        except Conflict:
            self.stale = True
            raise
        except Refused:
            # The write may have landed all the same.
            FAILURES.inc()
            self.stale = self._had_outage = True
            if not any(stored["command"] == record["command"] for stored in await self._catch_up()):
                self.stale = True
                raise
            await self._repair()
            return True
        self.countdowns.commit(record, running, reading, self.match.state)
        broadcast(self._around.bus, self.history, record, self.match.commit(decision))
        if decision.state.steps != steps:
            MOVES.observe(time.monotonic() - began)
        if self.history.length % CHECKPOINT_EVERY == 0 and not self.is_over:
            self._around.bus.spawn(self._checkpoint())
        return True

    async def _decide(self, command: Command) -> Decision:
        if not orphans.calls_off(command):
            self.require_rules()
        try:
            with WATCHDOG:
                decision = self.match.decide(command)
            require_fit(self.match.game.kind, decision)
        except RulesError as error:
            RULES_ERRORS.inc()
            log.exception("the rules failed", game=self.id)
            if orphans.calls_off(command):
                return orphans.without_rules(self.history).decide(command)
            raise Refused("The game's rules failed on that, so nothing changed. The server's log says why.") from error
        except Refused:
            # No append will tell us if we refused it for a position that is out of date.
            if self._sequence and await self._is_behind():
                self.stale = True
                raise Conflict from None
            raise
        return decision

    async def _checkpoint(self) -> None:
        ids = len(self.history.command_ids)
        await self._around.checkpoints.save(self.history, self._sequence, self.checkpointed_ids)
        self.checkpointed_ids = ids

    async def _repair(self) -> None:
        if self.stale:
            await self._catch_up()
        if self._had_outage:
            self._had_outage = False
            self.countdowns.rewind()
        if last := self._unshown:
            # Whoever wrote the last record may have died before showing it. Viewers drop what they already have.
            self._unshown = None
            broadcast(self._around.bus, self.history, last, self.match.last_updates(last))

    async def _give_time_back(self) -> None:
        if self.fault:
            self.countdowns.write_off()
        else:
            await self._write(lambda: self.countdowns.resumption(self.match.state))

    async def _catch_up(self) -> list[Record]:
        journal = self._around.journal
        last = await journal.last(self.id)
        records: list[Record] = []
        if last and last.sequence != self._sequence:
            with journal.set_aside.if_unreadable(self.id):
                records = [from_json(each.data) for each in await journal.read(self.id, self._sequence, last.sequence)]
        if self._sequence and (last is None or (last.sequence != self._sequence and not records)):
            # Another engine finished it, and it has been archived.
            self.released = True
            raise game_not_found()
        if last and records:
            if records[0]["n"] == 0:
                self.match = Match(self.match.game, History(records[0]["opening"]))
            with journal.set_aside.if_unreadable(self.id):
                for record in records:
                    self.history.add(record)
            self._sequence = last.sequence
            self._take_over(records[-1])
        self.stale = False
        return records

    def _take_over(self, last: Record) -> None:
        self._unshown, self.countdowns.stored = last, last["timers"]
        self._listing.doubt()
        self.rewind()
