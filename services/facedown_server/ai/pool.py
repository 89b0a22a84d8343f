"""Sharing the worker processes among tables, so that none waits long for another's bot."""

import asyncio
from collections import defaultdict
from contextlib import AsyncExitStack

import structlog
from prometheus_client import Counter, Histogram

from facedown.kit.rules.bot_turn import THINK_SECONDS
from facedown.protocol.errors import Refused
from facedown.protocol.views import ActionJson, Level
from facedown_server.ai.spare_cores import SpareCores
from facedown_server.ai.workers import bot_jobs
from facedown_server.ai.workers.job_limits import Fault
from facedown_server.ai.workers.process import WorkerDied
from facedown_server.ai.workers.workers import Workers
from facedown_server.bus.errors import unavailable
from facedown_server.contracts.ai_calls import ThinkRequest, warming_up
from facedown_server.runtime.machine import usable_cores

log = structlog.get_logger()

LEAST_SECONDS = 0.02
_MARGIN = 1.0
"""A bot is ended this long before the engine would give up on it, so that the engine hears why."""

# Secret turns are left out: on a quiet server, a counter would give them away.
BUDGETS = Histogram("facedown_think_seconds", "Strong bots' moves, by the time given", buckets=(0.025, 0.05, 0.1, 0.15))
FAULTS = Counter("facedown_bot_faults", "Bots and referees that raised, hung or chose what is not on offer")


def thinking_time(searching: int, cores: int) -> float:
    """When more than two bots a core are searching or waiting, they share the time that two would take."""
    return max(LEAST_SECONDS, THINK_SECONDS * min(1, 2 * cores / searching))


class Pool:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._cores = usable_cores()
        # One level of one game can fill its own lane, and one game every worker but one.
        self._games: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(self._cores + 1))
        self._lanes: dict[tuple[str, Level | None], asyncio.Semaphore] = defaultdict(
            lambda: asyncio.Semaphore(self._cores)
        )
        self._at_once = asyncio.Semaphore(self._cores + 2)
        self._searching = 0
        self.spare_cores = SpareCores(self._cores)

    async def answer(self, request: ThinkRequest) -> ActionJson:
        kind, limit = request["snapshot"]["kind"], request["seconds"] - _MARGIN
        if request["level"] in ("strong", None):
            await self._until_prepared(kind, request.get("warm_up_wait", limit - _MARGIN), limit)
        searches = request["level"] == "strong"
        self._searching += searches
        try:
            with self.spare_cores.live_bot():
                return await self._in_its_lane(request, limit)
        except (Fault, WorkerDied) as error:
            if not request.get("secret"):
                FAULTS.inc()
            cause = str(error) or f"its process died, or it had not answered after {limit:g} s"
            log.warning("a bot failed", game=request["snapshot"]["id"], kind=kind, bot=request["level"], cause=cause)
            raise Refused("The bot failed.") from None
        finally:
            self._searching -= searches

    async def _until_prepared(self, kind: str, seconds: float, limit: float) -> None:
        # After a quiet spell, the code only has to be read from disk again. That is worth all the time there is.
        wait = max(seconds, limit) if seconds and self._workers.was_prepared(kind) else seconds
        if not self._workers.is_prepared(kind):
            done, _ = await asyncio.wait([self._workers.prepare(kind)], timeout=wait)
            if not (done and done.pop().result()):
                raise unavailable() if done else warming_up()

    async def _in_its_lane(self, request: ThinkRequest, limit: float) -> ActionJson:
        kind = request["snapshot"]["kind"]
        async with AsyncExitStack() as held:
            try:
                # The engine will have given up by then, so a backlog cannot grow.
                async with asyncio.timeout(limit):
                    await held.enter_async_context(self._lanes[kind, request["level"]])
                    await held.enter_async_context(self._games[kind])
            except TimeoutError:
                raise unavailable() from None
            seconds = thinking_time(max(1, self._searching), self._cores)
            if request["level"] == "strong" and not request.get("secret"):
                BUDGETS.observe(seconds)
            async with self._at_once:
                needs = kind if request["level"] in ("strong", None) else None
                return await self._workers.run(bot_jobs.answer, request, seconds, limit, prepared_for=needs)
