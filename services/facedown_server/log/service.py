"""Builds the log service's parts and wires them to NATS."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import nats.errors

from facedown.protocol.errors import Refused
from facedown_server.bus.answers import Endpoint
from facedown_server.bus.connection import Bus
from facedown_server.contracts import notices
from facedown_server.log.archiver import Archiver
from facedown_server.log.database import Database, database_url
from facedown_server.log.record_cache import RecordCache
from facedown_server.log.requests import Requests
from facedown_server.log.tally import Tallies
from facedown_server.runtime.settings import Settings
from facedown_server.stores.journal import Journal
from facedown_server.stores.tables import Tables


@asynccontextmanager
async def service(bus: Bus, settings: Settings) -> AsyncIterator[list[Endpoint]]:
    journal, database = Journal(bus), Database(database_url(settings))
    tables = await Tables.open(bus)
    archiver = Archiver(bus, tables, database)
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
        yield Requests(cache, Tallies(archiver.backlog, database), database, settings).endpoints()
    finally:
        await database.engine.dispose()
