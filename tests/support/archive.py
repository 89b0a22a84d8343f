"""Looking into a database that has been migrated."""

from collections import Counter

from sqlmodel import select

from facedown_server.log import transfer
from facedown_server.log.outcomes import counts
from facedown_server.log.schema import MentionRow, TallyRow
from facedown_server.stores.renames import mentioned_in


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
