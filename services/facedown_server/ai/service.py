"""Thinks for bots, referees, hints and reviews. It keeps nothing between requests, so any replica can answer."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from facedown.games.catalog import load_catalog
from facedown.protocol.messages import LobbyMessage
from facedown_server.ai.pool import Pool
from facedown_server.ai.samples import Samples
from facedown_server.ai.teacher import Teacher
from facedown_server.ai.workers.process import WorkerProcess
from facedown_server.ai.workers.workers import Workers
from facedown_server.bus.answers import Endpoint
from facedown_server.bus.connection import Bus
from facedown_server.contracts import ai_calls, teacher_calls
from facedown_server.contracts.game_list import on_any_change
from facedown_server.runtime.settings import Settings


@asynccontextmanager
async def service(bus: Bus, settings: Settings) -> AsyncIterator[list[Endpoint]]:
    # The first worker is a copy of this process, so it is made before any added game's code has run here.
    launcher = WorkerProcess.first()
    # The engine reports any that fail to load.
    catalog = load_catalog(settings.game_files)
    games = catalog.games
    refereed = {kind for kind, game in games.items() if game.referee}
    # A phase of fixed length does not wait for a worker to start.
    hurried = {kind for kind, game in games.items() if any(phase.lasts for phase in game.phases)}
    workers = Workers(launcher, settings.game_files, games)
    pool, samples = Pool(workers), Samples(workers, set(games))
    teacher = Teacher(workers, catalog, pool.spare_cores)
    bus.every(5, workers.end_idle)

    def look_ahead(change: LobbyMessage) -> None:
        kind, levels = change["game"]["kind"], {seat["bot"] for seat in change["game"]["seats"] if seat["bot"]}
        # A referee can wait for its code to be read from disk, but not for the compiler.
        needs_compiling = kind in refereed and not workers.was_prepared(kind)
        if change["game"]["status"] != "finished" and (
            needs_compiling or "strong" in levels or (levels and kind in hurried)
        ):
            workers.prepare(kind)

    await on_any_change(bus, look_ahead)
    yield [
        ai_calls.THINK.handled_by(pool.answer),
        ai_calls.SAMPLE.handled_by(samples.answer),
        teacher_calls.ADVISE.handled_by(teacher.advise),
        teacher_calls.JUDGE.handled_by(teacher.judge),
    ]
