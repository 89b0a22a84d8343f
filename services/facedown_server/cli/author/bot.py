"""`facedown bot`: someone's own bot takes a seat on a server, for one game."""

import asyncio
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path

from facedown.client import Client, Refused
from facedown.client.addresses import id_in, server_address
from facedown.games.catalog import Catalog, load_catalog
from facedown.kit import Game
from facedown.kit.rules.bot_turn import Bot
from facedown.protocol.requests import MAX_NAME
from facedown.protocol.rules import Kind
from facedown.protocol.views import ActionJson, Snapshot
from facedown_server.bus.errors import StartupError
from facedown_server.cli.author.bot_files import load_bot
from facedown_server.cli.author.bot_seat import BotSeat, ending, is_asked_or_done
from facedown_server.cli.author.bot_turns import SPARE_SECONDS, Question, answer, installed, overdue, time_limit
from facedown_server.runtime.settings import Settings

_PATIENCE = 60


async def run_bot(
    url: str, target: str, file: Path, name: str | None, think: float, invite: str | None, settings: Settings
) -> None:
    """`target` is a game's id or address, or a kind of which to open a table."""
    bot, catalog = load_bot(file), load_catalog(settings.game_files)
    try:
        url = server_address(url)
    except ValueError as error:
        raise StartupError(str(error)) from None
    if "/tournament/" in target:
        raise StartupError("A tournament has several games, so a bot needs --stay to play in one.")
    try:
        async with Client(url, patience=3) as impatient:
            await impatient.log_in(name or file.stem[:MAX_NAME], invite=invite)
            kinds = {kind["kind"]: kind for kind in await impatient.kinds()}
        async with Client(url, impatient.token) as client:
            game, seated = await _sit(client, target, kinds, catalog)
        print(f"Playing seat {seated['you']['seat']} at {url}/game/{seated['id']}", flush=True)
        # A bot that gives up cannot come back as the same user, and a slow game may well outlast a long outage.
        async with Client(url, impatient.token, patience=max(_PATIENCE, seated.get("move_seconds", 0))) as client:
            final = await _play(client, seated["id"], game, bot, think)
    except Refused as refusal:
        raise StartupError(refusal.message) from None
    if final["result"] is None:
        raise StartupError("The host has removed the bot from the table.")
    print(ending(final))


async def _sit(client: Client, target: str, kinds: Mapping[str, Kind], catalog: Catalog) -> tuple[Game, Snapshot]:
    if target in kinds:
        return installed(catalog, target, kinds), await client.open(target)
    try:
        table = await client.snapshot(id_in(target))
    except Refused as refusal:
        if refusal.code not in ("GAME_NOT_FOUND", "NOT_FOUND"):
            raise
        raise StartupError(f"There is no game {target!r}. Give a game's id, or one of: {', '.join(kinds)}.") from None
    return installed(catalog, table["kind"], kinds), await client.join(table["id"])


async def _play(client: Client, game_id: str, game: Game, bot: Bot, think: float) -> Snapshot:
    seat = BotSeat(client, think)
    try:
        async with client.follow(game_id, seat.history.hear) as following:
            while (await following.wait_for(is_asked_or_done))["legal"]:
                await seat.take_turn(following, partial(_in_time, game, bot))
    except asyncio.CancelledError:
        # After Ctrl-C, nobody should sit down with a bot that is gone.
        with suppress(Refused, TimeoutError):
            async with asyncio.timeout(SPARE_SECONDS):
                await client.leave(game_id, before_start=True)
        raise
    return following.view


async def _in_time(game: Game, bot: Bot, question: Question) -> ActionJson:
    """Runs the bot in a thread, so that the socket keeps answering pings.

    The thread is a daemon, since one that hangs cannot be ended.
    """
    outcome: Future[ActionJson] = Future()

    def work() -> None:
        try:
            outcome.set_result(answer(game, bot, question))
        except BaseException as error:
            outcome.set_exception(error if isinstance(error, Exception) else RuntimeError(f"it raised {error!r}"))

    outcome.set_running_or_notify_cancel()
    threading.Thread(target=work, daemon=True).start()
    try:
        return await asyncio.wait_for(asyncio.wrap_future(outcome), time_limit(question))
    except TimeoutError:
        raise overdue(question) from None
