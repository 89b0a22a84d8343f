"""Builds the log service's parts and wires them to NATS."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import nats.errors

from facedown.protocol.errors import Refused
from facedown_server.bus.answers import Endpoint
from facedown_server.bus.connection import Bus
from facedown_server.contracts import log_calls, notices
from facedown_server.log.archiver import Archiver
from facedown_server.log.database import Database, database_url
from facedown_server.log.ratings.standings import Standings
from facedown_server.log.record_cache import RecordCache
from facedown_server.log.renaming import Renaming
from facedown_server.log.requests import Requests
from facedown_server.log.tally import Tallies
from facedown_server.log.teaching.advice import AdviceStore
from facedown_server.log.teaching.hints import Hints
from facedown_server.log.teaching.reviews import Reviews
from facedown_server.runtime.settings import Settings
from facedown_server.stores.journal import Journal
from facedown_server.stores.renames import open_renames
from facedown_server.stores.tables import Tables


@asynccontextmanager
async def service(bus: Bus, settings: Settings) -> AsyncIterator[list[Endpoint]]:
    journal, database = Journal(bus), Database(database_url(settings))
    tables = await Tables.open(bus)
    renames = await open_renames(bus, is_written=False)
    archiver = Archiver(bus, tables, database, renames, has_webhook=settings.webhook_url is not None)
    await archiver.start()
    cache = RecordCache(journal, database)
    await notices.WITHDRAWN.listen(bus, lambda withdrawn: cache.forget(withdrawn["game"]))
    bus.checks.append(archiver.troubles)
    try:
        # The database may be down, and games are played all the same.
        with suppress(Refused, nats.errors.Error):
            await database.require_unicode()
            await archiver.revived.drop()
        bus.spawn(database.check())
        bus.every(0.5, archiver.sweep)
        bus.every(0.5, archiver.revived.drop_if_due)
        bus.every(60, archiver.revived.drop)
        if settings.webhook_url:
            bus.every(0.25, archiver.tell_chat_room)
        bus.every(0.25, archiver.rater.catch_up_if_due)
        standings, renaming = Standings(database), Renaming(bus, database, renames, archiver.backlog)
        advice = AdviceStore(bus)
        yield [
            *Requests(cache, Tallies(archiver.backlog, database, standings), database, settings).endpoints(),
            log_calls.HINT.handled_by(Hints(bus, cache, advice).answer),
            log_calls.REVIEW.handled_by(Reviews(bus, cache, advice).answer),
            log_calls.STANDINGS.handled_by(standings.of_kind),
            log_calls.RENAME_IN_GAMES.handled_by(renaming.in_games),
            log_calls.RENAME_IN_RESULTS.handled_by(renaming.in_results),
        ]
    finally:
        await database.engine.dispose()
