import asyncio

import pytest

from facedown_server.log.database import Database, database_url
from facedown_server.log.record_cache import RecordCache
from facedown_server.runtime.settings import Settings
from facedown_server.stores.journal import Journal
from tests.support.players import ok, started
from tests.support.stack import until


class CountingDatabase(Database):
    reads = 0

    def during_read(self):
        pass

    async def records(self, game_id):
        self.reads += 1
        records = await super().records(game_id)
        self.during_read()
        return records


@pytest.fixture
def game(server):
    game, ada, _ = started(server)
    ok(ada.act(game, "resign"))
    until(lambda: server.stored_entry(game) is None)
    return game


@pytest.fixture
async def parts(server):
    database = CountingDatabase(database_url(Settings(data_dir=server.data)))
    async with server.bus() as bus:
        yield RecordCache(Journal(bus), database), database
    await database.engine.dispose()


async def test_requests_that_come_together_read_a_game_once(game, parts):
    cache, database = parts
    rules = await cache.rules(game)
    await asyncio.gather(*(cache.get(game) for _ in range(5)))
    assert (database.reads, await cache.rules(game)) == (1, rules)


async def test_a_game_that_is_renamed_while_it_is_read_is_not_kept(game, parts):
    cache, database = parts
    database.during_read = lambda: database.reads == 1 and cache.forget(game)
    for _ in range(3):
        await cache.get(game)
    assert database.reads == 2
