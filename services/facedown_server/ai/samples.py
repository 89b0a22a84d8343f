"""Each game's sample table. It takes a game's code and its bots, so a worker works it out, and only once."""

import asyncio
from collections.abc import Collection

import structlog

from facedown.protocol.errors import Refused
from facedown.protocol.messages import Sample
from facedown_server.ai.workers import bot_jobs
from facedown_server.ai.workers.job_limits import Fault
from facedown_server.ai.workers.process import WorkerDied
from facedown_server.ai.workers.workers import Workers
from facedown_server.contracts.ai_calls import SampleRequest

log = structlog.get_logger()


class Samples:
    def __init__(self, workers: Workers, kinds: Collection[str]) -> None:
        self._workers = workers
        self._kinds = kinds
        # Anybody may ask for samples, so all of them together get one worker.
        self._one_at_a_time = asyncio.Lock()
        self._made: dict[str, asyncio.Task[Sample | None]] = {}

    async def answer(self, request: SampleRequest) -> Sample:
        kind = request["kind"]
        if kind not in self._kinds:
            raise Refused(f"There is no game “{kind[:40]}” here.", "NOT_FOUND")
        if kind not in self._made:
            self._made[kind] = asyncio.create_task(self._make(kind))
        if sample := await asyncio.shield(self._made[kind]):
            return sample
        # The code is not UNAVAILABLE, because clients retry that.
        raise Refused("This game has no sample table, because its code failed. The server's log says why.", "NOT_FOUND")

    async def _make(self, kind: str) -> Sample | None:
        try:
            async with self._one_at_a_time:
                return await self._workers.run(bot_jobs.sample, kind)
        except Fault as fault:
            log.warning("a game's sample table failed", kind=kind, cause=str(fault))
        except (WorkerDied, OSError) as error:
            log.warning("a game's sample table failed", kind=kind, cause=str(error) or "its process died, or it hung")
            # Unlike an error in a seeded game, this need not happen again.
            del self._made[kind]
        return None
