"""Answering the calls for hints and reviews, behind the bots of live games."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import structlog

from facedown.games.catalog import Catalog
from facedown.kit import Game
from facedown.protocol.errors import Refused
from facedown.protocol.teaching import GuidedAction, ReviewedMove
from facedown_server.ai.pool import FAULTS
from facedown_server.ai.spare_cores import SpareCores
from facedown_server.ai.workers import teacher_jobs
from facedown_server.ai.workers.job_limits import Fault
from facedown_server.ai.workers.process import WorkerDied
from facedown_server.ai.workers.workers import Workers
from facedown_server.contracts.teacher_calls import WAIT_SECONDS, Decision, OpenedWith, Position

log = structlog.get_logger()

Request = TypeVar("Request", bound=Position)
Answer = TypeVar("Answer")


class Teacher:
    """A refusal that waiting cannot mend is never `UNAVAILABLE`, because clients retry that."""

    def __init__(self, workers: Workers, catalog: Catalog, spare_cores: SpareCores) -> None:
        self._workers = workers
        self._catalog = catalog
        self._spare_cores = spare_cores

    async def advise(self, position: Position) -> GuidedAction:
        self._game_for(position["game"])
        try:
            return await self._in_spare_time(teacher_jobs.advise, position, urgent=True)
        except Fault:
            raise Refused("The bot has no hint here, because its code failed.", "NOT_FOUND") from None

    async def judge(self, decision: Decision) -> ReviewedMove | None:
        opened = decision["game"]
        if self._game_for(opened).version != opened["version"]:
            raise Refused(f"{opened['title']} has changed since this game, so it cannot be reviewed.", "NOT_FOUND")
        try:
            return await self._in_spare_time(teacher_jobs.judge, decision, urgent=False)
        except Fault:
            # A hint's failure is not counted like this one, since that could tell of a secret turn.
            FAULTS.inc()
            # One position on which the bot fails must not hold up the rest of the review.
            version = decision["snapshot"]["version"]
            return {"version": version, "played": {"action": decision["played"]}, "failed": True}

    def _game_for(self, opened: OpenedWith) -> Game:
        if (game := self._catalog.game_for(opened)) is None:
            raise Refused(f"{opened['title']} is not installed on this server now, so no bot knows it.", "NOT_FOUND")
        if game.best_bot == "easy":
            raise Refused(f"{opened['title']} has no bot that is worth learning from.", "NOT_FOUND")
        return game

    async def _in_spare_time(
        self, job: Callable[[tuple[Path, ...], Request], Answer], request: Request, *, urgent: bool
    ) -> Answer:
        kind, deadline = request["game"]["kind"], asyncio.get_running_loop().time() + WAIT_SECONDS
        done, _ = await asyncio.wait([self._workers.prepare(kind)], timeout=WAIT_SECONDS)
        if not done:
            raise Refused("The bot is still getting ready.", "UNAVAILABLE")
        if not done.pop().result():
            raise Refused("The bot could not get ready. The server's log says why.", "NOT_FOUND")
        try:
            async with self._spare_cores.borrow(deadline, urgent=urgent):
                return await self._workers.run(job, request, prepared_for=kind)
        except TimeoutError:
            raise Refused("The bots are busy with other games.", "UNAVAILABLE") from None
        except (Fault, WorkerDied) as error:
            cause = str(error) or "its process died, or it hung"
            log.warning("a hint or a review failed", game=request["snapshot"]["id"], kind=kind, cause=cause)
            raise Fault(cause) from None
