"""Each game's sample table. It takes a game's code and its bots, so a worker works it out, and only once."""

import asyncio
from collections.abc import Collection, Sequence
from pathlib import Path

import structlog
from anyio import BrokenWorkerProcess, CapacityLimiter, to_process

from facedown.protocol.errors import Refused
from facedown.protocol.messages import Sample
from facedown_server.ai import worker
from facedown_server.ai.worker_process import Fault
from facedown_server.contracts.ai_calls import SampleRequest

log = structlog.get_logger()


class Samples:
    def __init__(self, files: Sequence[Path], kinds: Collection[str]) -> None:
        self._files = tuple(files)
        self._kinds = kinds
        # Anybody may ask for samples, so all of them together get one worker.
        self._limiter = CapacityLimiter(1)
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
            return await to_process.run_sync(worker.sample, self._files, kind, cancellable=True, limiter=self._limiter)
        except Fault as fault:
            log.warning("a game's sample table failed", kind=kind, cause=str(fault))
        except BrokenWorkerProcess:
            log.warning("a game's sample table failed", kind=kind, cause="its process died, or it hung")
            # Unlike an error in a seeded game, this need not happen again.
            del self._made[kind]
        return None
