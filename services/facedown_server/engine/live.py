"""One game in memory, and its write path: decide, store, and only then show."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import structlog
from pydantic_core import from_json, to_json

from facedown.kit.admission import is_repeat
from facedown.kit.declarations import RulesError
from facedown.kit.history import History
from facedown.kit.layout import viewer_seat
from facedown.kit.match import Match
from facedown.kit.record import Command, Record, timer_name
from facedown.protocol import subjects
from facedown.protocol.errors import Refused, game_not_found
from facedown.protocol.messages import Update
from facedown.protocol.moments import moment
from facedown_server.bus import calls
from facedown_server.bus.connection import Bus, unavailable
from facedown_server.bus.journal import Conflict, Journal
from facedown_server.bus.settings import Settings
from facedown_server.bus.tables import Entry, Tables
from facedown_server.engine import timers

log = structlog.get_logger()

Intent = Callable[[], dict[str, Any] | None]
"""Gives a command, less its time, for the game as it is once its turn comes; or None if it no longer applies."""

_SEATING_EVENTS = ("seat", "observer", "close_seats")


@dataclass(frozen=True)
class Surroundings:
    bus: Bus
    journal: Journal
    tables: Tables
    settings: Settings
    changed: Callable[["LiveGame"], None]


class LiveGame:
    """A cache of the game's log. Whenever that is in doubt it is marked `stale`, and read again before use."""

    def __init__(self, match: Match, around: Surroundings, sequence: int = 0, last: Record | None = None) -> None:
        self.id = match.history.opening["id"]
        self.match = match
        self.due: dict[str, float] = {}
        """When each timer ends, on the monotonic clock."""
        self.stale = False
        self.is_gone = False
        self._around = around
        self._sequence = sequence
        self._last = last
        self._owes_time = False
        self._owes_update = False
        self._listed: Entry | None = None
        self._lock = asyncio.Lock()
        if last:
            self._take_over()

    @property
    def history(self) -> History:
        return self.match.history

    @property
    def is_over(self) -> bool:
        return self.match.state.status == "finished" or self.match.state.removed

    @property
    def needs_repair(self) -> bool:
        return self.stale or self._owes_time or self._owes_update or self._listed is None

    def entry(self) -> Entry:
        state = self.match.state
        lonely = not (state.started or state.removed or self.history.joined)
        return {"game": self.match.summary(), "removed": state.removed, "lonely": lonely}

    def rewind(self) -> None:
        """Our outage is not charged to the players: timers start again from the last record."""
        if self._last:
            now = time.monotonic()
            self.due = {name: now + seconds for name, seconds in self._last["timers"].items()}
            self._owes_time = bool(self.match.state.timers)

    async def submit(self, intent: Intent) -> bool:
        """Returns whether a record was written. Raises `Refused`; `UNAVAILABLE` means that one may yet be."""
        async with self._lock:
            try:
                for _ in range(4):
                    try:
                        await self._repair()
                        return await self._write(intent)
                    except Conflict:
                        continue
                raise unavailable()
            finally:
                await self._list()
                self._around.changed(self)

    async def refresh(self) -> None:
        if self.needs_repair:
            await self.submit(lambda: None)

    async def _write(self, intent: Intent) -> bool:
        fields = intent()
        if fields is None:
            return False
        command: Command = {"user": None, **fields, "at": moment(time.time())}  # type: ignore[typeddict-item]
        if is_repeat(self.history, command):
            return False
        try:
            decision = self.match.decide(command)
        except RulesError as error:
            log.exception("the rules failed", game=self.id)
            raise Refused("The game's rules failed on that, so nothing changed. The server's log says why.") from error
        now = time.monotonic()
        left = {name: round(max(0, due - now), 3) for name, due in self.due.items()}
        record = decision.record
        record["timers"] = timers.running_after(decision, left, self._around.settings)
        # Until the acknowledgement is in, the write may or may not have landed.
        self.stale = True
        try:
            self._sequence = await self._around.journal.append(self.id, record, self._sequence)
        except Refused:
            if not any(stored["command"] == record["command"] for stored in await self._catch_up()):
                self.stale = True
                raise
            await self._repair()
            return True
        self.stale, self._last = False, record
        self.due = {name: now + seconds for name, seconds in record["timers"].items()}
        await self._publish(record, self.match.commit(decision))
        return True

    async def _repair(self) -> None:
        if self.stale:
            await self._catch_up()
        if self._owes_update and self._last:
            # Whoever wrote the last record may have died before showing it. Viewers drop what they already have.
            self._owes_update = False
            viewers = self.history.viewers()
            updates = {v: self.history.update(self._last, v) for v in viewers if v in self._last["versions"]}
            for viewer, update in updates.items():
                update["legal"] = self.match.legal(viewer)
            told = {viewer: update for viewer, update in updates.items() if update["events"] or "action_id" in update}
            await self._publish(self._last, told)
        if self._owes_time:
            await self._write(self._resumption)
            self._owes_time = False

    def _resumption(self) -> dict[str, Any] | None:
        assert self._last is not None
        names = [timer_name(*key) for key in self.match.state.timers]
        return {"type": "resume", "remaining": {name: self._last["timers"][name] for name in names}} if names else None

    async def _catch_up(self) -> list[Record]:
        journal = self._around.journal
        last = await journal.last(self.id)
        records: list[Record] = []
        if last and last.sequence != self._sequence:
            records = [from_json(each.data) for each in await journal.read(self.id, self._sequence, last.sequence)]
        if self._sequence and (last is None or (last.sequence != self._sequence and not records)):
            # Another engine finished it, and it has been archived.
            self.is_gone = True
            raise game_not_found()
        if last and records:
            if records[0]["n"] == 0:
                self.match = Match(self.match.game, History(records[0]["opening"]))
            for record in records:
                self.history.add(record)
            self._sequence, self._last = last.sequence, records[-1]
            self._take_over()
        self.stale = False
        return records

    def _take_over(self) -> None:
        self._owes_update, self._listed = True, None
        self.rewind()

    async def _publish(self, record: Record, updates: dict[str, Update]) -> None:
        state, headers = self.match.state, {}
        if any(event["type"] in _SEATING_EVENTS for event in record["events"]):
            people = [*state.observers, *(seat["user"] for seat in state.seats if seat["user"])]
            roles = {user["id"]: self.history.viewer_of(user["id"]) for user in people}
            headers[calls.ROLES_HEADER] = to_json(roles).decode()
        for viewer, update in updates.items():
            own = {calls.VERSION_HEADER: str(update["version"]), **headers}
            if (seat := viewer_seat(viewer)) is not None:
                user = state.seats[seat]["user"] if seat < len(state.seats) else None
                own[calls.OCCUPANT_HEADER] = user["id"] if user else "-"
            await self._around.bus.publish(subjects.updates(self.id, viewer), update, own)

    async def _list(self) -> None:
        """Brings the `tables` bucket, and whoever follows the lobby, up to date. A failure is repaired later."""
        if not self._sequence or self.stale or (entry := self.entry()) == self._listed:
            return
        tables, known, self._listed = self._around.tables, self._listed, None
        try:
            known = known or await tables.get(self.id)
            if entry != known:
                await tables.put(entry)
                change: subjects.Change = "removed" if entry["removed"] else "changed" if known else "created"
                message = {"type": f"game_{change}", "game": entry["game"]}
                await self._around.bus.publish(subjects.lobby(change), message)
        except Exception as error:
            log.warning("could not list a game", game=self.id, error=repr(error))
        else:
            self._listed = entry
