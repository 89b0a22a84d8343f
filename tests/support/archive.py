"""Looking into a database that has been migrated."""

from collections import Counter

import asyncpg
from sqlmodel import select

from facedown_server.log import transfer
from facedown_server.log.database import Database, database_url
from facedown_server.log.outcomes import counts
from facedown_server.log.schema import MentionRow, TallyRow
from facedown_server.runtime.settings import Settings
from facedown_server.stores.renames import mentioned_in
from tests.support.comparing import holds
from tests.support.postgres import postgres


async def check_derived_rows(database):
    """The tallies and the mentions must be what archiving each game today would have written."""
    games = await database.summaries(await transfer.game_ids(database))
    async with database.session() as session:
        tallies, mentions = [(await session.exec(select(table))).all() for table in (TallyRow, MentionRow)]
    stored = {(row.user_id, row.scope, row.kind, row.outcome): row.games for row in tallies}
    assert stored and stored == Counter(each for game in games for each in counts(game))
    named = {game["id"]: mentioned_in(b"".join(await database.records(game["id"]))) for game in games}
    assert {(row.game_id, row.user_id) for row in mentions} == {(game, user) for game in named for user in named[game]}
    assert all(named.values())


async def check_postgres(dump, backup):
    """Loads a dump of Postgres. Once it is migrated, it must hold the finished games among a backup's items."""
    finished = {item["summary"]["id"]: item for item in backup if item["type"] == "finished"}
    with postgres() as url:
        connection = await asyncpg.connect(url)
        await connection.execute(dump)
        await connection.close()
        database = Database(database_url(Settings(database_url=url)))
        games = {game["id"]: game for game in await database.summaries(await transfer.game_ids(database))}
        assert games.keys() == finished.keys()
        for game_id, then in finished.items():
            assert holds(games[game_id], then["summary"])
            assert [record.decode() for record in await database.records(game_id)] == then["records"]
        await check_derived_rows(database)
        await database.engine.dispose()
