"""`facedown backup` and `restore`. A backup is gzipped JSON, one object a line; docs/records.md describes it."""

import gzip
import os
import zlib
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from nats.js.errors import NotFoundError
from pydantic_core import from_json, to_json

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.journal import Journal
from facedown_server.bus.settings import Settings, StartupError
from facedown_server.cli import data_folder, embedded_nats
from facedown_server.cli.children import Child, stop
from facedown_server.cli.operator import connected, operator_url
from facedown_server.lobby.buckets import BUCKETS, open_bucket
from facedown_server.log.database import SQLITE_FILE, Database, database_url

FORMAT = 1


async def back_up(settings: Settings, path: Path) -> None:
    counts: Counter[str] = Counter()
    if path.exists():
        raise StartupError(f"{path} exists already. Name a new file.")
    unfinished = path.with_name(path.name + ".part")
    operator_url(settings)
    if settings.database_url is None and not (settings.data_dir / SQLITE_FILE).exists():
        raise StartupError(f"There is no database in {settings.data_dir}. Set FACEDOWN_DATABASE_URL as for the server.")
    try:
        with open(unfinished, "wb", opener=data_folder.owner_only) as raw, gzip.open(raw, "wb", 4) as file:
            file.write(to_json({"type": "facedown_backup", "format": FORMAT}) + b"\n")
            async with _stores(settings) as (bus, database):
                async for item in _everything(bus, database):
                    counts[item.get("bucket", item["type"])] += 1
                    file.write(to_json(item) + b"\n")
        os.replace(unfinished, path)
    except OSError as error:
        raise StartupError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        unfinished.unlink(missing_ok=True)
    print(f"Saved {_described(counts)} to {path}. It holds every secret of the live games.")


async def restore(settings: Settings, path: Path) -> None:
    # Read through once first, so that a damaged file changes nothing.
    archived = {item["summary"]["id"] for item in _items(path) if item["type"] == "finished"}
    counts: Counter[str] = Counter()
    async with _stores(settings) as (bus, database):
        journal = Journal(bus)
        await journal.create()
        buckets = {name: await open_bucket(bus, name) for name in BUCKETS}
        if await journal.games() or (await buckets["users"].status()).values or not await database.is_empty():
            raise StartupError("There are users or games here already. Restore into an empty data folder and database.")
        for item in _items(path):
            if item["type"] == "finished":
                await database.store(item["summary"], [line.encode() for line in item["records"]])
            elif item["type"] == "key":
                await buckets[item["bucket"]].put(item["key"], item["value"].encode())
            elif item["id"] not in archived:
                sequence = 0
                for line in item["records"]:
                    sequence = await journal.append(item["id"], from_json(line), sequence)
            else:
                continue
            counts[item.get("bucket", item["type"])] += 1
    print(f"Restored {_described(counts)}.")


async def _everything(bus: Bus, database: Database) -> AsyncIterator[dict[str, Any]]:
    """A game is in the database before it leaves the stream, and a user exists before their games: hence the order."""
    journal = Journal(bus)
    for game_id in await journal.games():
        last = await journal.last(game_id)
        stored = await journal.read(game_id, 0, last.sequence) if last else []
        if last and len(stored) == last.record["n"] + 1:
            yield {"type": "live", "id": game_id, "records": [each.data.decode() for each in stored]}
    async for summary in database.all_games():
        records = await database.records(summary["id"])
        yield {"type": "finished", "summary": summary, "records": [record.decode() for record in records]}
    for bucket in BUCKETS:
        sequence, prefix = 0, f"$KV.{bucket}."
        while True:
            try:
                message = await bus.js.get_msg(f"KV_{bucket}", sequence + 1, prefix + ">", next=True)
            except NotFoundError:
                break
            assert message.seq and message.subject
            sequence = message.seq
            if message.data:
                key = message.subject.removeprefix(prefix)
                yield {"type": "key", "bucket": bucket, "key": key, "value": message.data.decode()}


def _items(path: Path) -> Iterator[dict[str, Any]]:
    try:
        with gzip.open(path) as file:
            header = from_json(file.readline())
            if not isinstance(header, dict) or header.get("type") != "facedown_backup":
                raise ValueError("it does not start like one")
            if header.get("format") != FORMAT:
                raise StartupError(f"{path} was made by a newer Facedown. Upgrade, then restore it.")
            for number, item in enumerate(map(from_json, file), 2):
                if not _is_whole(item):
                    raise ValueError(f"line {number} is no game and no key")
                yield item
    except FileNotFoundError:
        raise StartupError(f"There is no file {path}.") from None
    except gzip.BadGzipFile:
        raise StartupError(f"{path} is not a whole Facedown backup: it is damaged, or not gzipped.") from None
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}.") from None
    except (EOFError, ValueError, zlib.error) as error:
        raise StartupError(f"{path} is not a whole Facedown backup: {error}.") from None


def _is_whole(item: object) -> bool:
    match item:
        case {"type": "live", "id": str(), "records": [_, *_]}:
            return True
        case {"type": "finished", "summary": {"id": str()}, "records": [_, *_]}:
            return True
        case {"type": "key", "bucket": str(bucket), "key": str(), "value": str()}:
            return bucket in BUCKETS
    return False


@asynccontextmanager
async def _stores(settings: Settings) -> AsyncIterator[tuple[Bus, Database]]:
    """Those of the running server. If none is running in the data folder, NATS is started for the while."""
    own: list[Child] = []
    if settings.nats_url is None and not data_folder.is_in_use(settings.data_dir):
        lock = data_folder.lock(settings.data_dir)
        own.append(Child("NATS", embedded_nats.prepare(settings, 0).command, {}, lock))
    database = Database(database_url(settings))
    try:
        await _require(database)
        async with connected(settings) as bus:
            yield bus, database
    finally:
        await database.engine.dispose()
        stop(own)


async def _require(database: Database) -> None:
    try:
        await database.check()
    except Refused as refusal:
        raise StartupError(f"The database cannot be used: {refusal.__cause__!r}") from None


def _described(counts: Counter[str]) -> str:
    nouns = {"users": "user", "live": "live game", "finished": "finished game"}
    users, live, finished = (f"{counts[key]:,} {noun}{'s' * (counts[key] != 1)}" for key, noun in nouns.items())
    return f"{users}, {live} and {finished}"
