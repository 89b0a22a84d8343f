"""`facedown status`, `watch` and `end`: looking at, and stepping into, a running server."""

import shutil
from collections import Counter

from nats.aio.msg import Msg
from pydantic_core import from_json
from rich.console import Console
from rich.table import Table
from rich.text import Text

from facedown.protocol import subjects
from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import StartupError
from facedown_server.cli.launch.nats_keeper import ROOM_NEEDED
from facedown_server.cli.operate.connection import checked_game_id, connected, operator
from facedown_server.cli.reporting import report
from facedown_server.contracts import engine_calls, game_list, log_calls
from facedown_server.contracts.games import follow_engines, view_game
from facedown_server.contracts.health_calls import SERVICES
from facedown_server.lobby.admin_log import acts_in, store_act
from facedown_server.runtime.reports import troubles_of
from facedown_server.runtime.settings import Settings
from facedown_server.stores.damage import Damaged
from facedown_server.stores.documents import OptionalBucket
from facedown_server.stores.journal import STREAM, Journal
from facedown_server.stores.log_reader import LogReader
from facedown_server.stores.tables import Tables
from facedown_server.stores.withdrawal import withdraw


async def status(settings: Settings) -> bool:
    """Returns whether all is well."""
    async with connected(settings) as bus:
        replicas = Counter(from_json(reply.data)["name"] for reply in await bus.survey("$SRV.PING", 1))
        counts = {name: replicas[f"facedown-{name}"] for name in SERVICES}
        reports = {name: await troubles_of(bus, name, count) for name, count in counts.items() if count}
        entries = (await Tables.open(bus)).entries()
        games = Counter([each.entry["game"]["status"] async for each in entries if not each.entry["removed"]])
        log = (await bus.js.stream_info(STREAM)).state
        nothing: game_list.ListRequest = {"status": None, "kind": None, "user": None, "before": None, "limit": 1}
        try:
            await log_calls.GAMES.call(bus, nothing)
            database = True
        except Refused:
            database = False
        version = bus.nats.connected_server_version
    table = Table(show_header=False, box=None)
    table.add_row("NATS", f"{version.major}.{version.minor}.{version.patch}")
    for name, count in counts.items():
        unknown = " [yellow](but it does not say whether all is well)" if reports.get(name) is None else ""
        table.add_row(name, f"{count} running{unknown}" if count else "[red]not answering")
    table.add_row("database", "answering" if database else "[red]not answering")
    table.add_row("games", f"{games['waiting']} waiting, {games['playing']} playing, {games['finished']} to archive")
    table.add_row("log stream", f"{log.messages:,} records, {log.bytes / 1e6:,.1f} MB")
    # The disk of a NATS that is not ours may be anywhere.
    room = None if settings.nats_url else shutil.disk_usage(settings.data_dir).free
    is_full = room is not None and room < ROOM_NEEDED
    if room is not None:
        table.add_row("disk", "[red]full" if is_full else f"{room / 1e6:,.0f} MB free")
    console, found = Console(), sorted({trouble["text"] for each in reports.values() for trouble in each or ()})
    console.print(table)
    for text in found:
        console.print(Text(text, style="red"), soft_wrap=True)
    return database and all(counts.values()) and not (found or is_full)


async def watch(settings: Settings, game_id: str | None) -> None:
    """Prints only what is public, since the operator may be a player too."""

    def show(message: Msg) -> None:
        print(message.subject, message.data.decode(), flush=True)

    game_id = game_id and checked_game_id(game_id)
    async with connected(settings) as bus:
        await bus.listen(subjects.updates(game_id or "*", "public"), show)
        if game_id:
            print("snapshot", (await view_game(bus, {"game": game_id, "user": None})).json.decode(), flush=True)
        else:
            await bus.listen(subjects.LOBBY, show)
        await bus.until_closed()
        raise StartupError(f"NATS closed the connection: {bus.nats.last_error}")


async def end(settings: Settings, game_id: str) -> None:
    game_id = checked_game_id(game_id)
    async with connected(settings) as bus:
        if await _is_damaged(Journal(bus), game_id):
            await withdraw(bus, await Tables.open(bus), game_id)
            await _log_end(bus, game_id)
            print(f"Removed the damaged game {game_id}.")
            return
        await follow_engines(bus)
        try:
            entry = await engine_calls.ABORT.call(bus, {"game": game_id})
        except Refused as refusal:
            if refusal.code not in ("GAME_OVER", "GAME_NOT_FOUND"):
                raise
            # This refuses too, unless the archive has the game.
            await view_game(bus, {"game": game_id, "user": None})
            raise StartupError(f"Game {game_id} is already over.") from None
        await _log_end(bus, game_id)
    print(f"Removed table {game_id}." if entry["removed"] else f"Ended game {game_id} with no winner.")


async def _log_end(bus: Bus, game_id: str) -> None:
    """This does not go through a lobby, as other acts do, because a game must be able to end while none is running."""
    acts = acts_in(bus, OptionalBucket(bus, "club", "the admins' log"))
    try:
        await store_act(acts, operator(), "end_game", game_id=game_id)
    except Refused as refusal:
        report(f"This is not in the admins' log. {refusal.message}")


async def _is_damaged(journal: Journal, game_id: str) -> bool:
    try:
        await LogReader(journal, game_id).verified_copy()
    except Damaged:
        return True
    return False
