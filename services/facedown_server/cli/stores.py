"""Reaching NATS and the database for `backup` and `restore`, whether or not the server is running."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy.exc import DBAPIError

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.settings import SECRETS_DIR, Settings
from facedown_server.cli import data_folder, embedded_nats
from facedown_server.cli.children import Child, stop
from facedown_server.cli.operator import connected
from facedown_server.cli.passwords import password_in
from facedown_server.log.database import Database, database_url


@asynccontextmanager
async def opened(settings: Settings) -> AsyncIterator[tuple[Bus, Database]]:
    """Those of the running server. If none is running in the data folder, NATS is started for the while."""
    database = Database(database_url(settings))
    own: list[Child] = []
    try:
        if settings.nats_url is None and not data_folder.is_in_use(settings.data_dir):
            lock = data_folder.lock(settings.data_dir)
            own.append(Child("NATS", embedded_nats.prepare(settings, 0).command, {}, lock))
        async with connected(settings) as bus:
            yield bus, database
    finally:
        await database.engine.dispose()
        stop(own)


def subscriber_password(settings: Settings) -> str | None:
    """That of `facedown up` or of the compose files. An operator's own NATS has none that we know of."""
    if settings.nats_url is None:
        return password_in(embedded_nats.url_file(settings.data_dir, "subscriber"))
    return password_in(SECRETS_DIR / "subscriber.url")


def database_trouble(refusal: Refused) -> str:
    """The driver's own words, without the query that SQLAlchemy adds."""
    cause = refusal.__cause__
    return repr(cause.orig if isinstance(cause, DBAPIError) else cause)
