"""The measurements of `make bench` that need more than a player's socket."""

import asyncio
import contextlib
import io
import secrets
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright
from pydantic_core import to_json
from sqlalchemy import insert

from facedown.client import Client
from facedown.games.catalog import Catalog
from facedown.protocol.moments import moment
from facedown_server.engine.live_games import LiveGames
from facedown_server.log.database import Database, database_url
from facedown_server.log.schema import GameRow
from facedown_server.runtime.settings import Settings
from facedown_server.stores.tables import Tables
from tests.bench.cpu import cpu_seconds
from tests.bench.endless_war import endless
from tests.browser.conftest import launch
from tests.browser.visitors import Visitors, start_game
from tests.support.players import Player, ok, started
from tests.support.postgres import LocalPostgres
from tests.support.stack import Server, until

TIMES = 41
WITH_ENDLESS_WAR = ["--game", str(Path(__file__).with_name("endless_war.py"))]


@contextlib.contextmanager
def server(env=None, args=()):
    # A Server prints its log on leaving.
    with (
        tempfile.TemporaryDirectory() as folder,
        contextlib.redirect_stdout(io.StringIO()),
        Server(folder, env, args) as running,
    ):
        yield running


def start_seconds():
    begun = time.perf_counter()
    with server():
        return time.perf_counter() - begun


async def _played(url, moves):
    async with Client(url) as ada, Client(url) as bo:
        for client in (ada, bo):
            await client.log_in("Player")
        game = (await ada.open(endless.kind))["id"]
        view = await bo.join(game)
        for _ in range(moves):
            view = await (ada, bo)[view["active"][0]].act(game, {"type": "play_turn"})
        return game


def loading_ms(*lengths):
    """What an engine does when it takes a game over: from its id to being ready for a command."""

    async def measure(running):
        games = [await _played(running.url, moves) for moves in lengths]
        times = {game: [] for game in games}
        async with running.bus() as bus:
            tables = await Tables.open(bus)
            for game in games * TIMES:
                live_games = LiveGames(bus, Settings(), tables, Catalog({endless.kind: endless}), lambda game: True)
                begun = time.perf_counter()
                await (await live_games.find(game)).refresh()
                times[game].append(1000 * (time.perf_counter() - begun))
                live_games.release(game)
        return [median(each) for each in times.values()]

    with server(args=WITH_ENDLESS_WAR) as running:
        return asyncio.run(measure(running))


def paging_cpu_ms(rounds, *lengths):
    """The CPU of all the server's processes for reading a game's whole history, page by page."""

    def measure(running, game):
        pids, after = running.children().values(), 0
        before = cpu_seconds(pids)
        while after is not None:
            after = ok(Player(running).get(f"/games/{game}/updates", after=after))["next"]
        return 1000 * (cpu_seconds(pids) - before)

    with server(args=WITH_ENDLESS_WAR) as running:
        games = [asyncio.run(_played(running.url, moves)) for moves in lengths]
        times = [[measure(running, game) for game in games] for _ in range(rounds)]
        return [median(each) for each in zip(*times, strict=True)]


def listing_ms(*sizes):
    """The slowest of four pages (the first, by kind, by status, and one in the middle), for each database and size."""
    with LocalPostgres() as postgres:
        return {"SQLite": _listing_ms(None, sizes), "Postgres": _listing_ms(postgres.url, sizes)}


def _listing_ms(url, sizes):
    with server({"FACEDOWN_DATABASE_URL": url} if url else None) as running:
        game, ada, _ = started(running)
        ok(ada.act(game, "resign"))
        [summary] = until(lambda: ok(ada.get("/games", status="finished"))["games"])
        settings, found = Settings(database_url=url, data_dir=running.data), []
        for have, size in zip((0, *sizes), sizes, strict=False):
            asyncio.run(_archive(settings, summary, range(have, size)))
            queries = [{}, {"kind": "zing"}, {"status": "finished"}, {"cursor": f"{_created(size // 2)}_a"}]
            found.append(max(_page_ms(ada, query) for query in queries))
        return found


def _created(number):
    return moment(1_700_000_000 + number)


async def _archive(settings, summary, numbers):
    database, rows = Database(database_url(settings)), []
    for number in numbers:
        row = {"id": secrets.token_hex(6), "kind": "war" if number % 5 else "zing", "created_at": _created(number)}
        rows.append({**row, "unlisted": False, "summary": to_json(summary | row).decode()})
    await database.check()
    async with database.engine.begin() as connection:
        await connection.execute(insert(GameRow), rows)
    await database.engine.dispose()


def _page_ms(player, query):
    times = []
    for _ in range(TIMES):
        begun = time.perf_counter()
        assert len(ok(player.get("/games", **query))["games"]) == 100
        times.append(1000 * (time.perf_counter() - begun))
    return median(times)


def script_kb():
    """As Chromium receives it, from a first visit to the lobby until a game against a bot is on the table."""
    sizes = {}
    with server() as running, sync_playwright() as playwright:
        visitors = Visitors(launch(playwright))
        for kind in ok(Player(running).get("/kinds"))["kinds"]:
            page = visitors.in_lobby(running, "Ada")
            start_game(page, kind["title"])
            page.get_by_role("region", name="Table", exact=True).wait_for()
            page.wait_for_load_state("networkidle")
            loaded = page.evaluate("performance.getEntriesByType('resource').map((e) => [e.name, e.encodedBodySize])")
            sizes[kind["title"]] = sum(size for name, size in loaded if name.endswith(".js")) / 1000
    return ", ".join(f"{title} {size:.1f} KB" for title, size in sizes.items())
