"""`facedown backup`. Whatever is damaged is named, and does not stop the saving of the rest."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from pathlib import Path

import nats.errors
from nats.aio.msg import Msg
from nats.js.api import AckPolicy
from nats.js.errors import NotFoundError
from pydantic_core import from_json
from rich.progress import Progress

from facedown.protocol.errors import Refused
from facedown.protocol.subjects import RESULTS_STREAM
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import StartupError
from facedown_server.cli.launch import snapshots
from facedown_server.cli.operate import backup_file, store_access
from facedown_server.cli.operate.backup_file import Contents, Item, damaged_item, is_whole
from facedown_server.cli.operate.backup_names import with_new_names
from facedown_server.cli.operate.connection import operator_url
from facedown_server.cli.reporting import report
from facedown_server.contracts.buckets import BUCKETS
from facedown_server.log import transfer
from facedown_server.log.database import Database
from facedown_server.runtime.settings import Settings
from facedown_server.stores import chat, restoring, tables, uptime
from facedown_server.stores.damage import Damaged
from facedown_server.stores.journal import STREAM, Journal, subject_of
from facedown_server.stores.log_reader import LogReader
from facedown_server.stores.renames import Rename, Renames
from facedown_server.stores.streams import StoredMessage, scan

_GAMES_A_QUERY = 100
_KEYS_A_REQUEST = 1000
_PATIENCE = 10


def back_up(settings: Settings, path: Path) -> bool:
    """Returns False if something could not be read, and so is not in the file."""
    if path.is_dir():
        raise StartupError(f"{path} is a folder. Name a new file, or add --keep N to keep dated backups in it.")
    if path.exists():
        raise StartupError(f"{path} exists already. Name a new file.")
    operator_url(settings)
    store_access.require_database(settings)
    contents = asyncio.run(_save(settings, path))
    for what in contents.damaged:
        report(f"{what} is damaged. It is set aside in the backup, and will not be restored.")
    for what in contents.missing:
        report(f"The backup lacks {what}.")
    print(f"Saved {contents} to {path}. It holds every secret of the live games.")
    return not contents.missing


async def _save(settings: Settings, path: Path) -> Contents:
    contents = Contents()
    with backup_file.progress_bars() as progress, backup_file.writing(path) as write:
        async with store_access.opened(settings, only_to_read=True) as (bus, database):
            await restoring.require_finished(bus)
            renames = await _renames(bus)
            # Play goes on meanwhile. A result is sent after its game has ended, a game is in the database before it
            # leaves the stream, and a user exists before their games: hence the order.
            for part in (
                _subscribers(bus, settings),
                _live_games(bus, progress),
                _uptime(bus),
                _finished_games(database, progress),
                _talk(bus, progress),
                _keys(bus, progress),
            ):
                async for item in part:
                    contents.add(item)
                    write(with_new_names(item, renames))
    return contents


async def _subscribers(bus: Bus, settings: Settings) -> AsyncIterator[Item]:
    if password := store_access.subscriber_password(settings):
        yield {"type": "subscriber", "password": password}
    try:
        yield backup_file.results_item(await snapshots.take(bus, RESULTS_STREAM))
    except NotFoundError:
        return
    except (Refused, nats.errors.Error) as error:
        yield {"type": "missing", "what": f"the results and the subscribers' consumers: {error}"}


async def _live_games(bus: Bus, progress: Progress) -> AsyncIterator[Item]:
    journal = Journal(bus)
    for game_id in progress.track(await journal.games(), description="Live games"):
        try:
            if records := await LogReader(journal, game_id).verified_copy():
                yield {"type": "live", "id": game_id, "records": [record.decode() for record in records]}
        except Damaged:
            yield damaged_item(f"Game {game_id}", (each.data for each in await scan(bus, STREAM, subject_of(game_id))))


async def _uptime(bus: Bus) -> AsyncIterator[Item]:
    """A store that was restored and never started may not have the bucket."""
    try:
        await bus.js.stream_info(tables.STREAM)
    except NotFoundError:
        return
    if seconds := await uptime.read(bus):
        yield {"type": "uptime", "seconds": seconds}


async def _finished_games(database: Database, progress: Progress) -> AsyncIterator[Item]:
    saved = 0
    try:
        ids = await transfer.game_ids(database)
        bar = progress.add_task("Finished games", total=len(ids))
        for start in range(0, len(ids), _GAMES_A_QUERY):
            for item in await _read_finished(database, ids[start : start + _GAMES_A_QUERY]):
                saved += 1
                yield item
            progress.update(bar, completed=saved)
    except Refused as refusal:
        which = "the rest of the finished games" if saved else "the finished games"
        yield {
            "type": "missing",
            "what": f"{which}, as the database cannot be read: {store_access.database_trouble(refusal)}",
        }


async def _read_finished(database: Database, ids: Sequence[str]) -> list[Item]:
    """If they cannot be read together they are read singly, so that a bad page of the database costs only its games."""
    try:
        return [_finished_item(game) for game in await transfer.read(database, ids)]
    except Refused as refusal:
        await database.check()
        if len(ids) == 1:
            return [
                {"type": "missing", "what": f"the finished game {ids[0]}: {store_access.database_trouble(refusal)}"}
            ]
    return [item for game_id in ids for item in await _read_finished(database, [game_id])]


def _finished_item(game: transfer.Archived) -> Item:
    with suppress(ValueError):
        records = game.records.split("\n") if game.records else []
        if is_whole(item := {"type": "finished", "summary": from_json(game.summary), "records": records}):
            return item
    return damaged_item(f"The finished game {game.id}", (game.summary.encode(), (game.records or "").encode()))


async def _talk(bus: Bus, progress: Progress) -> AsyncIterator[Item]:
    try:
        await bus.js.stream_info(chat.STREAM)
        stored = await scan(bus, chat.STREAM, chat.ALL_SUBJECTS)
    except NotFoundError:
        return
    except (Refused, nats.errors.Error) as error:
        yield {"type": "missing", "what": f"the talk: {error}"}
        return
    for each in progress.track(stored, description="Talk"):
        yield _chat_item(each)


def _chat_item(stored: StoredMessage) -> Item:
    with suppress(ValueError):
        if is_whole(item := {"type": "chat", "subject": stored.subject, "message": from_json(stored.data)}):
            return item
    return damaged_item(f"Message {stored.sequence} of the talk", [stored.data])


async def _renames(bus: Bus) -> Renames:
    renames: dict[str, Rename] = {}
    with suppress(NotFoundError):
        async for batch in _batches(bus, "KV_renames"):
            for message in batch:
                with suppress(ValueError):
                    renames[message.subject.rpartition(".")[2]] = from_json(message.data)
    return renames


async def _keys(bus: Bus, progress: Progress) -> AsyncIterator[Item]:
    sizes: dict[str, int] = {}
    for bucket in BUCKETS:
        with suppress(NotFoundError):
            sizes[bucket] = (await bus.js.stream_info(f"KV_{bucket}")).state.messages
    bar = progress.add_task("Users and logins", total=sum(sizes.values()))
    for bucket in sizes:
        latest: dict[str, bytes] = {}
        async for batch in _batches(bus, f"KV_{bucket}"):
            latest |= {message.subject.removeprefix(f"$KV.{bucket}."): message.data for message in batch}
            progress.advance(bar, len(batch))
        for key, value in latest.items():
            # An empty value is the marker of a deletion.
            if value:
                yield _key_item(bucket, key, value)


def _key_item(bucket: str, key: str, value: bytes) -> Item:
    with suppress(UnicodeDecodeError):
        if is_whole(item := {"type": "key", "bucket": bucket, "key": key, "value": value.decode()}):
            return item
    return damaged_item(f"The key {key!r} of {bucket}", [value])


async def _batches(bus: Bus, stream: str) -> AsyncIterator[list[Msg]]:
    """Reads a bucket through a consumer, because the lobby's buckets do not allow the direct reads of `scan`."""
    info = await bus.js.add_consumer(stream, ack_policy=AckPolicy.NONE, mem_storage=True, inactive_threshold=60)
    subscription, received = await bus.js.pull_subscribe_bind(info.name, stream), 0
    while info.num_pending:
        batch = []
        # What was pending may have been deleted since.
        with suppress(TimeoutError):
            batch = await subscription.fetch(min(info.num_pending, _KEYS_A_REQUEST), _PATIENCE)
        received += len(batch)
        yield batch
        info = await subscription.consumer_info()
    if info.delivered and info.delivered.consumer_seq != received:
        raise StartupError("Some keys were lost on their way from NATS. Try again.")
    await bus.js.delete_consumer(stream, info.name)
