"""`make bench ARGS=standings`: what standings and a profile cost as the archive grows, among the same 200 players."""

import asyncio
import sys
import time
from random import Random
from statistics import median

from facedown_server.log import transfer
from facedown_server.log.database import Database, database_url
from facedown_server.log.ratings.rater import Rater
from facedown_server.runtime.settings import Settings
from tests.bench.inside import server
from tests.support.players import Player, ok
from tests.support.postgres import LocalPostgres
from tests.support.rated_games import ended_at, simulated_game

PLAYERS = 200
SEASON = 1000
TIMES = 41


def measure(small, large):
    """By database and request, the median milliseconds with each number of games. The two servers take turns."""
    with LocalPostgres() as postgres:
        urls = {"SQLite": (None, None), "Postgres": (postgres.url, postgres.create("large", ""))}
        return {name: _on_database(dict(zip((small, large), pair, strict=True))) for name, pair in urls.items()}


def _on_database(urls):
    settings = [{"FACEDOWN_DATABASE_URL": url} if url else None for url in urls.values()]
    with server(settings[0]) as one, server(settings[1]) as other:
        requests = [_filled(each, url, size) for each, (size, url) in zip((one, other), urls.items(), strict=True)]
        found = {}
        for name in requests[0]:
            times = [[_ms(each[name], n) for each in requests] for n in range(3 if "half" in name else TIMES)]
            found[name] = [median(each) for each in zip(*times, strict=True)]
        return found


def _filled(running, url, size):
    players = [Player(running, f"Player {number}") for number in range(PLAYERS)]
    ids = [each.id for each in players]
    running.stop()
    asyncio.run(_archive(Settings(database_url=url, data_dir=running.data), ids, size))
    running.start()

    def standings(**cut):
        assert len(ok(players[0].get("/standings", kind="war", **cut))["standings"]) > PLAYERS * 0.9

    def profile(_):
        assert ok(players[0].get(f"/users/{players[1].id}"))["ratings"]

    return {
        "standings": lambda _: standings(),
        "a profile": profile,
        "a season of 1,000 games, asked for the first time": lambda n: standings(since=ended_at(size - SEASON - n)),
        "a season of half the archive, asked for the first time": lambda n: standings(since=ended_at(size // 2 - n)),
        "that season again": lambda _: standings(since=ended_at(size // 2)),
    }


async def _archive(settings, ids, size):
    database, random = Database(database_url(settings)), Random(1)
    for start in range(0, size, 1000):
        games = [simulated_game(number, random, PLAYERS, [0, 1]) for number in range(start, start + 1000)]
        for seat in (seat for game in games for seat in game["seats"]):
            seat["user"]["id"] = ids[int(seat["user"]["id"][1:], 16)]
        async with transfer.transaction(database) as session:
            await transfer.write(session, [(game, [b"{}"]) for game in games])
            await session.commit()
    begun = time.perf_counter()
    await Rater(database).catch_up()
    print(f"  Rated {size:,} games on {database.engine.name} in {time.perf_counter() - begun:.0f} s", file=sys.stderr)
    await database.engine.dispose()


def _ms(request, number):
    begun = time.perf_counter()
    request(number)
    return 1000 * (time.perf_counter() - begun)
