"""`facedown restore`: all of a backup, or nothing.

The database is written in one transaction. NATS has none, so it carries a mark from the first write to the last. No
service starts while the mark is there, which is why all that is found under it can be thrown away.
"""

import asyncio
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TypeVar

import nats.errors
from msgspec.json import decode, encode
from nats.js.errors import NotFoundError
from rich.progress import Progress

from facedown.protocol.errors import Refused
from facedown.protocol.subjects import RESULTS_STREAM
from facedown.protocol.views import Summary
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import StartupError
from facedown_server.cli.launch import data_folder, embedded_nats, nats_upgrade, snapshots
from facedown_server.cli.launch.passwords import set_password
from facedown_server.cli.operate import backup_file, store_access
from facedown_server.cli.operate.backup_file import Contents, Item
from facedown_server.cli.reporting import report
from facedown_server.contracts.buckets import BUCKETS
from facedown_server.lobby.buckets import open_bucket
from facedown_server.log import transfer
from facedown_server.log.database import Database
from facedown_server.runtime.settings import Settings
from facedown_server.stores import chat, checkpoints, restoring, tables, uptime
from facedown_server.stores.journal import STREAM, Journal, subject_of

T = TypeVar("T")

_WRITERS = ("lobby", "engine", "log")
_AT_ONCE = 200
_PATIENCE = 15


def restore(settings: Settings, path: Path) -> None:
    contents = Contents()
    with backup_file.progress_bars() as progress:
        # Read through once first, so that a damaged file changes nothing.
        for item in backup_file.reading(path, progress, "Checking"):
            contents.add(item)
        asyncio.run(_restore(settings, path, contents, progress))
    for what in contents.damaged:
        report(f"{what} was damaged when the backup was taken, and is left out.")
    for what in contents.missing:
        report(f"The backup lacks {what}.")
    print(f"Restored {contents}.")


async def _restore(settings: Settings, path: Path, contents: Contents, progress: Progress) -> None:
    if settings.nats_url is None and data_folder.is_in_use(settings.data_dir):
        raise StartupError(
            f"A server is running in {settings.data_dir}. Restore into an empty data folder, then start."
        )
    if settings.nats_url is None and nats_upgrade.is_old(settings.data_dir / "nats"):
        # Looking inside would upgrade it.
        raise StartupError(f"An older Facedown has used {settings.data_dir}. Restore into an empty data folder.")
    async with store_access.opened(settings) as (bus, database):
        archive_is_there = await _require_room(bus, database, contents)
        await _mark(bus)
        committing = False
        try:
            await _clear(bus, contents)
            await Journal(bus).create()
            if contents.has_talk:
                await chat.ChatStore(bus).create()
            for name in BUCKETS:
                await open_bucket(bus, name)
            async with transfer.transaction(database) as session:
                for items in _batches(backup_file.reading(path, progress, "Restoring")):
                    await _write_to_nats(bus, items, contents)
                    if not archive_is_there:
                        await transfer.write(session, [_game_in(item) for item in items if item["type"] == "finished"])
                committing = True
                await session.commit()
            _keep_subscribers_password(settings, contents.subscriber_password)
            await restoring.end(bus)
        except BaseException as error:
            undone = not committing and await _undo(bus, contents)
            report("Nothing was restored." if undone else "The restore is unfinished. Run it again.")
            if isinstance(error, Refused) and error.__cause__:
                raise StartupError(f"The backup cannot be stored: {store_access.database_trouble(error)}") from None
            raise
        if contents.uptime:
            # Ending the restore has deleted the bucket that holds it.
            await tables.Tables.open(bus)
            await uptime.write(bus, contents.uptime)


async def _require_room(bus: Bus, database: Database, contents: Contents) -> bool:
    """Returns whether the database has the backup's games already, from a restore that was stopped at its very end."""
    try:
        await database.require_unicode()
        archived = set(await transfer.game_ids(database))
    except Refused as refusal:
        raise StartupError(f"The database cannot be used: {store_access.database_trouble(refusal)}") from None
    # This also waits for a cluster that has only just started.
    await Journal(bus).create()
    if await restoring.is_unfinished(bus):
        occupied = bool(archived) and archived != contents.finished
    else:
        users = await open_bucket(bus, "users")
        occupied = bool(archived or await Journal(bus).games() or (await users.status()).values)
    if occupied:
        raise StartupError("There are users or games here already. Restore into an empty data folder and database.")
    for name in _WRITERS:
        if await bus.survey(f"$SRV.PING.facedown-{name}", 1):
            raise StartupError(f"The {name} service is running. Stop the services, but not NATS or the database.")
    return bool(archived)


async def _mark(bus: Bus) -> None:
    if not await restoring.is_unfinished(bus):
        await tables.Tables.open(bus)
        await restoring.begin(bus)


async def _clear(bus: Bus, contents: Contents) -> None:
    optional = [RESULTS_STREAM] * contents.has_results + [chat.STREAM] * contents.has_talk
    for stream in (STREAM, checkpoints.STREAM, *(f"KV_{name}" for name in BUCKETS), *optional):
        with suppress(NotFoundError):
            await bus.js.delete_stream(stream)


async def _undo(bus: Bus, contents: Contents) -> bool:
    try:
        await _clear(bus, contents)
        await restoring.end(bus)
    except nats.errors.Error:
        return False
    return True


async def _write_to_nats(bus: Bus, items: list[Item], contents: Contents) -> None:
    messages: list[tuple[str, bytes, dict[str, str] | None]] = []
    for item in items:
        if item["type"] == "key":
            messages.append((f"$KV.{item['bucket']}.{item['key']}", item["value"].encode(), None))
        elif item["type"] == "live" and item["id"] not in contents.finished:
            messages += [(subject_of(item["id"]), record.encode(), None) for record in item["records"]]
        elif item["type"] == "chat" and (seconds := chat.seconds_left(item["message"])) > 0:
            messages.append((item["subject"], encode(item["message"]), {"Nats-TTL": str(seconds)}))
        elif item["type"] == "results":
            await _load_results(bus, item)
    for batch in _batches(messages):
        # They leave in this order on one connection, so NATS stores them in it.
        sending = (bus.exchange(subject, data, headers=headers, timeout=_PATIENCE) for subject, data, headers in batch)
        try:
            replies = await asyncio.gather(*sending)
        except Refused:
            raise StartupError(f"NATS cannot store the backup: {await _why_unanswered(bus)}.") from None
        for [reply] in replies:
            if error := decode(reply.data).get("error"):
                raise StartupError(f"NATS cannot store the backup: {error['description']}.")


async def _why_unanswered(bus: Bus) -> str:
    """A stream whose disk is full stays silent."""
    bus.storage.writes_to(STREAM, chat.STREAM, *(f"KV_{name}" for name in BUCKETS))
    await bus.storage.troubles()
    return next(iter(bus.storage.stuck.values()), "it does not answer")


async def _load_results(bus: Bus, item: Item) -> None:
    """The results are in NATS's own format, which an older NATS may not read. The restore goes on without them."""
    replicas = (await bus.js.stream_info(STREAM)).config.num_replicas or 1
    try:
        await snapshots.load(bus, backup_file.snapshot_in(item), replicas)
    except nats.errors.Error as error:
        report(f"NATS does not take the saved results, so restart the subscribers afterwards: {error}")


def _game_in(item: Item) -> tuple[Summary, list[bytes]]:
    return item["summary"], [line.encode() for line in item["records"]]


def _keep_subscribers_password(settings: Settings, password: str | None) -> None:
    if password is None or store_access.subscriber_password(settings) in (None, password):
        return
    if settings.nats_url is None:
        set_password(embedded_nats.passwords_file(settings.data_dir), "subscriber", password)
    else:
        report("The subscriber has another password here than in the backup. Hand out the new subscriber.url.")


def _batches(things: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(things)
    while batch := list(islice(rest, _AT_ONCE)):
        yield batch
