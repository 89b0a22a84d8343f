"""One game in memory, and its write path: decide, store, and only then show.

Every change to a game goes through `LiveGame.submit`, which locks the game and calls `LiveGame._write`.
"""

import asyncio
import time
from collections.abc import Callable

import structlog
from prometheus_client import Counter, Histogram

from facedown.kit.core.command_checks import is_repeat
from facedown.kit.core.declarations import RulesError
from facedown.kit.core.history import History
from facedown.kit.core.record import Command
from facedown.kit.core.state import State
from facedown.kit.play.match import Decision, Match
from facedown.kit.play.sizes import require_fit
from facedown.protocol.errors import Refused
from facedown_server.bus.errors import NotOurs, unavailable
from facedown_server.engine.commands import MakeDraft, complete
from facedown_server.engine.game import missing_rules
from facedown_server.engine.game.broadcast import broadcast
from facedown_server.engine.game.checkpointer import Checkpointer
from facedown_server.engine.game.dependencies import Dependencies
from facedown_server.engine.game.listing import Listing
from facedown_server.engine.game.loading import Loaded
from facedown_server.engine.game.log_copy import LogCopy
from facedown_server.engine.game.notifier import Notifier
from facedown_server.engine.game.recovery import Recovery
from facedown_server.engine.game.reminders import Reminders
from facedown_server.engine.game.watchdog import WATCHDOG
from facedown_server.engine.timing.countdowns import Countdowns
from facedown_server.engine.timing.slow_countdowns import SlowCountdowns
from facedown_server.engine.timing.stopwatch import STOPWATCH, Reading
from facedown_server.stores.journal import Conflict
from facedown_server.stores.tables import Sleep

log = structlog.get_logger()

_TRIES = 4

Prepared = tuple[Decision, dict[str, float], bytes]
"""A decision, the seconds that each timer has left after it, and its record as it is to be stored."""

# Private and secret actions are left out: on a quiet server, a counter would give them away.
MOVES = Histogram(
    "facedown_move_seconds", "Moves, by how long storing took", buckets=(0.001, 0.005, 0.025, 0.1, 0.5, 2)
)
CONFLICTS = Counter("facedown_write_conflicts", "Writes refused because the log had moved on")
FAILURES = Counter("facedown_write_failures", "Writes that NATS did not acknowledge")
RULES_ERRORS = Counter("facedown_rules_errors", "Commands on which a game's code raised")


class LiveGame:
    """`on_change` is called at the end of every `submit`. A game that was not `loaded` has no record yet."""

    def __init__(
        self,
        match: Match,
        deps: Dependencies,
        on_change: Callable[["LiveGame"], None],
        loaded: Loaded | None = None,
        unplayable_reason: str | None = None,
    ) -> None:
        self.log_copy = LogCopy(deps.journal, match, loaded.last.sequence if loaded else 0)
        self.id = self.log_copy.game_id
        self.countdowns = (
            SlowCountdowns(self.id, deps.presence, deps.settings, deps.uptime)
            if match.history.is_slow
            else Countdowns(self.id, deps.presence, deps.settings)
        )
        self.notifier = Notifier(self.id, deps)
        self.unplayable_reason = unplayable_reason
        """What to tell the players, if the game's rules are gone or no longer fit it."""
        self._deps = deps
        self._on_change = on_change
        self._listing = Listing(deps)
        self._recovery = Recovery(self.log_copy, self.countdowns, self._listing, self.notifier, deps)
        self._checkpointer = Checkpointer(self.log_copy, deps, loaded.checkpointed_ids if loaded else 0)
        self._lock = asyncio.Lock()
        self.reminders = Reminders(self.log_copy, self.countdowns, self.notifier)
        if loaded and loaded.asleep and loaded.asleep.sleep:
            self.countdowns.load(loaded.last.record)
            self._listing.adopt(loaded.asleep, self.state)
            self.reminders.mark_sent(loaded.asleep.sleep["reminded"])
            if "halted" in loaded.asleep.sleep and not unplayable_reason:
                self.countdowns.start_from_now(loaded.last.record["timers"])
        elif loaded:
            self._recovery.take_over(loaded.last.record)

    @property
    def match(self) -> Match:
        return self.log_copy.match

    @property
    def history(self) -> History:
        return self.log_copy.match.history

    @property
    def state(self) -> State:
        return self.log_copy.match.history.state

    @property
    def is_in_fixed_time(self) -> bool:
        """Whether the phase lasts a fixed time. Only such a phase can have secret turns."""
        return self.match.game.is_fixed_time(self.state.phase)

    async def submit(self, make_draft: MakeDraft, *, resume_can_wait: bool = False) -> bool:
        """Brings the game up to date and writes one command. Returns whether the command made a record.

        Raises `Refused`. If the code is `UNAVAILABLE`, the record may yet turn out to be stored.
        With `resume_can_wait`, time that is owed is not given back while no player can reach the server. Nor is it
        in a phase of fixed length, where each secret action would set off a `resume` record that everybody sees.
        """
        async with self._lock:
            copy = self.log_copy
            if not self._deps.presence.reachable:
                self.countdowns.restart()
            try:
                for _ in range(_TRIES):
                    try:
                        if self._recovery.is_needed:
                            await self._recovery.run()
                        if self.countdowns.wait_has_ended:
                            self.countdowns.restart()
                        if self.countdowns.owe_time(self.state):
                            can_wait = resume_can_wait or self.is_in_fixed_time
                            if not can_wait or self.needs_repair:
                                await self._give_time_back()
                        return await self._write(make_draft)
                    except Conflict:
                        CONFLICTS.inc()
                raise unavailable()
            finally:
                if copy.sequence and not (copy.is_stale or copy.is_released or self._listing.shows(self.state)):
                    await self._listing.update(copy.match)
                # Only now, so that whoever is told of a table finds it in the list.
                self.notifier.send(self.history)
                self._on_change(self)

    async def _write(self, make_draft: MakeDraft) -> bool:
        copy = self.log_copy
        if copy.is_released:
            raise NotOurs
        if (draft := make_draft()) is None:
            return False
        reading = STOPWATCH.read()
        command, history = complete(draft, reading.time_of_day), copy.match.history
        if is_repeat(history, command):
            return False

        # 1. Decide. The rules work on a copy of the state, so nothing has changed yet.
        decision, running, encoded = await self._decide(command, reading)
        began, record, before = time.monotonic(), decision.record, history.state

        # 2. Store, on condition that the log still ends where our copy does.
        try:
            sequence = await self._deps.journal.append(self.id, encoded, copy.sequence)
        except Conflict:
            copy.mark_stale()
            raise
        except Refused:
            FAILURES.inc()
            if await self._recovery.after_failed_write(record):
                return True
            raise

        # 3. Show. The move is stored, so whoever sees it will find it again even if this process dies.
        self.countdowns.commit(record, running, reading, before)
        updates = copy.commit(decision, sequence)
        broadcast(self._deps.bus, history, record, updates)
        self.notifier.note(history, record, before)

        if decision.state.steps != before.steps:
            MOVES.observe(time.monotonic() - began)
        self._checkpointer.save_if_due()
        return True

    async def _decide(self, command: Command, reading: Reading) -> Prepared:
        if self.unplayable_reason and not missing_rules.needs_no_rules(command):
            self.require_rules()
        match = self.log_copy.match
        try:
            return self._prepare(match, command, reading)
        except RulesError as error:
            if not (command["type"] == "act" and self.is_in_fixed_time):
                RULES_ERRORS.inc()
            log.exception("the rules failed", game=self.id)
            if missing_rules.needs_no_rules(command):
                return self._prepare(missing_rules.without_rules(match.history), command, reading)
            raise Refused("The game's rules failed on that, so nothing changed. The server's log says why.") from error
        except Refused:
            # A refusal appends nothing, so no conflict would reveal that it was made on a position that is out of date.
            if self.log_copy.sequence and await self.log_copy.is_behind():
                self.log_copy.mark_stale()
                raise Conflict from None
            raise

    def _prepare(self, match: Match, command: Command, reading: Reading) -> Prepared:
        with WATCHDOG:
            decision = match.decide(command, self.log_copy.offers)
        if decision.look_error:
            log.error("a game's look failed", game=self.id, exc_info=decision.look_error)
        running, decision.record["timers"] = self.countdowns.after(decision, reading)
        return decision, running, require_fit(match.game.kind, decision)

    async def _give_time_back(self) -> None:
        if self.unplayable_reason:
            self.countdowns.cancel_time_owed()
        else:
            await self._write(lambda: self.countdowns.resume_command(self.state))

    def require_rules(self) -> None:
        # The code is not UNAVAILABLE, because clients retry that without telling the player.
        if self.unplayable_reason and not self.log_copy.is_over:
            raise Refused(self.unplayable_reason, "NOT_FOUND")

    @property
    def needs_repair(self) -> bool:
        """Whether `repair` has work to do.

        Time that is owed waits while no player can reach the server, but no longer than that. Otherwise a private
        action could be what sets off the `resume` record, which every seat sees.
        """
        return self._recovery.is_needed or (self.countdowns.owe_time(self.state) and self._deps.presence.reachable)

    async def repair(self) -> None:
        """Brings the game up to date in the background, when nobody has asked for it."""
        await self.submit(_no_command, resume_can_wait=True)

    async def refresh(self) -> None:
        """Brings the game up to date because it is about to be shown, so any time that is owed is given back now."""
        self.restart_timers_if_wait_ended()
        if self._recovery.is_needed or self.countdowns.owe_time(self.state):
            await self.submit(_no_command)

    async def audit(self) -> None:
        """Looks for a record that a former owner has added, or that a write stored after it had timed out."""
        if await self.log_copy.is_behind():
            self.log_copy.mark_stale()
            await self.repair()

    @property
    def is_settled(self) -> bool:
        """Whether nothing is under way or left to do, so that the game could be dropped from memory."""
        return not (self._lock.locked() or self.needs_repair or self.notifier.is_busy)

    async def note_sleep(self, until: float) -> None:
        """Notes in the game's entry that no engine needs to load it before that uptime. It must be settled."""
        sleep: Sleep = {"until": until, "reminded": self.reminders.sent()}
        if self.unplayable_reason:
            sleep = {"until": until, "reminded": [], "halted": True}
        async with self._lock:
            await self._listing.note_sleep(self.history.length, sleep)

    def after_outage(self) -> None:
        self._recovery.after_outage()

    def restart_timers_if_wait_ended(self) -> None:
        """While the game needs recovery this is left to `submit`, which first reads the log's last record."""
        if self.countdowns.wait_has_ended and not self._recovery.is_needed:
            self.countdowns.restart()


def _no_command() -> None:
    return None
