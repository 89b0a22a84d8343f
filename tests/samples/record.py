"""Saves what a server stores, as a sample that every later version must open: `python -m tests.samples.record NAME`.

Record a new one whenever a stored format changes, and keep the old ones.
"""

import asyncio
import gzip
import json
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from facedown.client import Client
from facedown.games.catalog import installed_games
from facedown_server.log.database import SQLITE_FILE
from facedown_server.stores.streams import scan
from facedown_server.stores.tables import Tables
from tests.support.postgres import LocalPostgres
from tests.support.stack import FACEDOWN, Server, clean_environment

MOVES = 6
OPTIONS = {"phantom_go": {"size": 5}, "goofspiel": {"bid_seconds": 3600}}


async def played(players, kind, random, **options):
    game = (await players[0].open(kind, seats=2, options=OPTIONS.get(kind, {}) | options))["id"]
    await players[1].join(game)
    for _ in range(MOVES):
        mover = players[(await players[0].snapshot(game))["active"][0]]
        await mover.act(game, random.choice((await mover.snapshot(game))["legal"]))
    return game


async def fill(server):
    """One live and one finished game of each kind, and what a player was shown of them."""
    async with Client(server.url) as ada, Client(server.url) as bo, server.bus() as bus:
        user, random, tables = await ada.log_in("Ada é"), Random(0), await Tables.open(bus)
        await bo.log_in("Bo")
        sample = {"user": user, "tokens": [ada.token, bo.token], "live": [], "finished": [], "records": []}
        sample["key"] = await ada.add_key()
        for kind in installed_games():
            sample["live"].append(await ada.snapshot(await played([ada, bo], kind, random)))
            game = await played([ada, bo], kind, random, clock={"initial": 600, "increment": 5}, unlisted=kind == "war")
            sample["finished"].append(await ada.act(game, {"type": "resign"}))
            sample["records"].append(await ada.record(game))
            while await tables.get(game):
                await asyncio.sleep(0.1)
        return sample


async def save_tables(server, folder):
    """The one bucket that a backup leaves out, and that an upgrade in place still reads."""
    async with server.bus() as bus:
        stored = await scan(bus, "KV_tables", "$KV.tables.>")
    entries = {each.subject: each.data.decode() for each in stored if each.data}
    (folder / "tables.json.gz").write_bytes(gzip.compress(json.dumps(entries).encode()))


def save_postgres(folder):
    with tempfile.TemporaryDirectory() as scratch, LocalPostgres() as postgres:
        restore = [FACEDOWN, "restore", folder / "backup.gz", "--data-dir", scratch]
        subprocess.run(restore, env=clean_environment({"FACEDOWN_DATABASE_URL": postgres.url}), check=True)
        (folder / "postgres.sql.gz").write_bytes(gzip.compress(postgres.dump().encode()))


if __name__ == "__main__":
    folder = Path(__file__).with_name(sys.argv[1])
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch, Server(scratch) as running:
        (folder / "shown.json.gz").write_bytes(gzip.compress(json.dumps(asyncio.run(fill(running))).encode()))
        asyncio.run(save_tables(running, folder))
        backup = [FACEDOWN, "backup", folder / "backup.gz", "--data-dir", running.data]
        subprocess.run(backup, env=clean_environment(), check=True)
        with closing(sqlite3.connect(running.data / SQLITE_FILE)) as database:
            (folder / "database.sql.gz").write_bytes(gzip.compress("\n".join(database.iterdump()).encode()))
    save_postgres(folder)
