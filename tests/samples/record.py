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
from contextlib import AsyncExitStack, closing
from pathlib import Path
from random import Random

from facedown.client import Client
from facedown.games.catalog import installed_games
from facedown.kit.bots.thinking import think
from facedown.kit.rules.actions import dump_action
from facedown_server.log.database import SQLITE_FILE
from facedown_server.stores.streams import scan
from facedown_server.stores.tables import Tables
from tests.support.postgres import LocalPostgres
from tests.support.stack import FACEDOWN, Server, clean_environment

MOVES = 6
NAMES = ("Ada é", "Bo", "Cy", "Di", "Ed")
OPTIONS = {"phantom_go": {"size": 5}, "goofspiel": {"bid_seconds": 3600}, "werewolf": {"night_seconds": 300}}


async def played(players, game, random, **options):
    """Opens a table of the least size, and makes a few moves. A night is left after one secret action."""
    players = players[: min(game.seats)]
    table = (await players[0].open(game.kind, seats=len(players), options=OPTIONS.get(game.kind, {}) | options))["id"]
    for player in players[1:]:
        await player.join(table)
    for _ in range(1 if game.kind == "werewolf" else MOVES):
        for player in players:
            if (view := await player.snapshot(table))["legal"]:
                await player.act(table, dump_action(think(game, view, "easy", random)))
                break
    return table


async def given_up(players, table):
    """The players resign, Ada first, until the game is over or only bots are left to end it."""
    for player in players[: len((await players[0].snapshot(table))["seats"])]:
        view = await player.snapshot(table)
        if not view["result"] and "out" not in view["seats"][view["you"]["seat"]]:
            await player.act(table, {"type": "resign"})
    while not (view := await players[0].snapshot(table))["result"]:
        await asyncio.sleep(0.1)
    return view


async def fill(server):
    """One live and one finished game of each kind, and what a player was shown of them."""
    async with AsyncExitStack() as stack, server.bus() as bus:
        players = [await stack.enter_async_context(Client(server.url)) for _ in NAMES]
        ada, random, tables = players[0], Random(0), await Tables.open(bus)
        user, *_ = [await player.log_in(name) for player, name in zip(players, NAMES, strict=True)]
        sample = {"user": user, "tokens": [each.token for each in players], "live": [], "finished": [], "records": []}
        sample["key"] = await ada.add_key()
        for kind, game in installed_games().items():
            options = {"clock": {"initial": 600, "increment": 5}, "unlisted": kind == "war"}
            table = await played(
                players, game, random, **options, **({"night_seconds": 5} if kind == "werewolf" else {})
            )
            sample["finished"].append(await given_up(players, table))
            sample["records"].append(await ada.record(table))
            while await tables.get(table):
                await asyncio.sleep(0.1)
        for game in installed_games().values():
            sample["live"].append(await ada.snapshot(await played(players, game, random)))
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
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, Server(scratch) as running:
        (folder / "shown.json.gz").write_bytes(gzip.compress(json.dumps(asyncio.run(fill(running))).encode()))
        asyncio.run(save_tables(running, folder))
        (folder / "backup.gz").unlink(missing_ok=True)
        backup = [FACEDOWN, "backup", folder / "backup.gz", "--data-dir", running.data]
        subprocess.run(backup, env=clean_environment(), check=True)
        with closing(sqlite3.connect(running.data / SQLITE_FILE)) as database:
            (folder / "database.sql.gz").write_bytes(gzip.compress("\n".join(database.iterdump()).encode()))
    save_postgres(folder)
