"""`facedown rebuild-ratings`."""

from facedown.protocol.errors import Refused
from facedown_server.bus.errors import StartupError
from facedown_server.cli.operate import store_access
from facedown_server.log import transfer
from facedown_server.log.database import Database, database_url
from facedown_server.log.ratings.rater import Rater, forget_ratings
from facedown_server.runtime.logs import silence_log
from facedown_server.runtime.settings import Settings


async def rebuild(settings: Settings) -> None:
    store_access.require_database(settings)
    silence_log()
    database = Database(database_url(settings))
    try:
        async with transfer.transaction(database) as session:
            games = await forget_ratings(session)
            await session.commit()
        await Rater(database).catch_up()
    except Refused as refusal:
        raise StartupError(f"The database cannot be used: {store_access.database_trouble(refusal)}") from None
    finally:
        await database.engine.dispose()
    print(f"Rebuilt the ratings from {games:,} rated game{'s' * (games != 1)}.")
