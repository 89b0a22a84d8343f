"""`facedown bot`: someone's own bot takes a seat on a server."""

import asyncio
import sys
import threading
import time
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from random import Random

from facedown.client import Client, Following, Refused
from facedown.client.addresses import id_in, server_address
from facedown.games.catalog import Catalog, load_catalog
from facedown.kit import Action, Game, Turn
from facedown.kit.bots.thinking import Budget, ask_bot, turn_from
from facedown.kit.rules.actions import dump_action
from facedown.kit.rules.bot_turn import Bot
from facedown.kit.rules.tracebacks import describe_error
from facedown.protocol.events import Event
from facedown.protocol.messages import GameMessage
from facedown.protocol.rules import Kind
from facedown.protocol.views import Snapshot
from facedown_server.bus.errors import StartupError
from facedown_server.cli.author.bot_files import load_bot
from facedown_server.log.outcomes import seat_outcomes
from facedown_server.runtime.settings import Settings

_OVERTAKEN = ("STALE_VERSION", "NOT_YOUR_TURN", "GAME_OVER", "GAME_NOT_STARTED")
_SPARE_SECONDS = 3
_PATIENCE = 60
_ENDINGS = {"won": "Won", "drawn": "Drew", "lost": "Lost", None: "Nobody won"}


class _Memory:
    """The seat's events. They come over the socket, and from the server's history after any gap."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._stream = ""
        self._updates: dict[int, list[Event]] = {}

    def hear(self, message: GameMessage) -> None:
        if message["type"] == "update":
            self._updates[message["version"]] = message["events"]
        elif message["type"] == "snapshot" and message["stream"] != self._stream:
            self._stream, self._updates = message["stream"], {}

    async def until(self, view: Snapshot) -> list[Event]:
        versions = range(1, view["version"] + 1)
        if gap := next((version for version in versions if version not in self._updates), None):
            async for update in self._client.updates(view["id"], gap - 1):
                self.hear(update)
        return [event for version in versions for event in self._updates.get(version, ())]


async def run_bot(
    url: str, target: str, file: Path, name: str | None, think: float, invite: str | None, settings: Settings
) -> None:
    """`target` is a game's id or address, or a kind of which to open a table."""
    bot, catalog = load_bot(file), load_catalog(settings.game_files)
    try:
        url = server_address(url)
    except ValueError as error:
        raise StartupError(str(error)) from None
    try:
        async with Client(url, patience=3) as impatient:
            await impatient.log_in(name or file.stem[:32], invite=invite)
            kinds = {kind["kind"]: kind for kind in await impatient.kinds()}
        async with Client(url, impatient.token) as client:
            game, seated = await _sit(client, target, kinds, catalog)
        print(f"Playing seat {seated['you']['seat']} at {url}/game/{seated['id']}", flush=True)
        # A bot that gives up cannot come back as the same user, and a slow game may well outlast a long outage.
        async with Client(url, impatient.token, patience=max(_PATIENCE, seated.get("move_seconds", 0))) as client:
            final = await _play(client, seated["id"], game, bot, think)
    except Refused as refusal:
        raise StartupError(refusal.message) from None
    result, seat = final["result"], final["you"]["seat"]
    if result is None:
        raise StartupError("The host has removed the bot from the table.")
    outcome = None if seat is None else seat_outcomes(result, len(final["seats"]))[seat]
    print(f"{_ENDINGS[outcome]} ({result['reason']}).")


async def _sit(client: Client, target: str, kinds: Mapping[str, Kind], catalog: Catalog) -> tuple[Game, Snapshot]:
    if target in kinds:
        return _installed(catalog, target, kinds), await client.open(target)
    try:
        table = await client.snapshot(id_in(target))
    except Refused as refusal:
        if refusal.code not in ("GAME_NOT_FOUND", "NOT_FOUND"):
            raise
        raise StartupError(f"There is no game {target!r}. Give a game's id, or one of: {', '.join(kinds)}.") from None
    return _installed(catalog, table["kind"], kinds), await client.join(table["id"])


async def _play(client: Client, game_id: str, game: Game, bot: Bot, think: float) -> Snapshot:
    memory = _Memory(client)
    try:
        async with client.follow(game_id, memory.hear) as following:
            while (await following.wait_for(_is_asked_or_done))["legal"]:
                await _take_turn(game, bot, following, memory, think)
    except asyncio.CancelledError:
        # After Ctrl-C, nobody should sit down with a bot that is gone.
        with suppress(Refused, TimeoutError):
            async with asyncio.timeout(_SPARE_SECONDS):
                await client.leave(game_id, before_start=True)
        raise
    return following.view


def _is_asked_or_done(view: Snapshot) -> bool:
    return bool(view["legal"] or view["result"] or (view["phase"] is None and view["you"]["seat"] is None))


def _installed(catalog: Catalog, kind: str, kinds: Mapping[str, Kind]) -> Game:
    """Returns this machine's copy of the server's game. Where two games may share a kind, it must be the same one."""
    games = [games[kind] for games in (catalog.games, catalog.replaceable) if kind in games]
    if kind in catalog.replaceable and kind in kinds:
        games = [game for game in games if _outline(game.description()) == _outline(kinds[kind])]
    if not games:
        needed = f"the server's own {kind}" if kind in catalog.games else kind
        raise StartupError(
            f"The bot needs {needed} on this machine too. Install it, or name its file in FACEDOWN_GAMES."
        )
    return games[0]


def _outline(kind: Kind) -> object:
    """The parts of a description that tell two games apart, and that do not change with their wording."""
    return kind["title"], kind["seat_counts"], kind["decks"], set(kind["options"].get("properties", ()))


async def _take_turn(game: Game, bot: Bot, following: Following, memory: _Memory, think: float) -> None:
    """A mistake of the bot's is shown and a random action played, so that the others at the table need not wait."""
    view, random = following.view, Random()
    turn = turn_from(game, view, random, await memory.until(view), Budget(think, None, time.monotonic))
    try:
        await _act(following, dump_action(await _in_time(bot, turn)), view["version"])
    except Exception as error:
        if isinstance(error, Refused) and error.code in ("UNAVAILABLE", "UNAUTHENTICATED", "GAME_NOT_FOUND"):
            raise
        print(f"facedown: the bot failed, so it plays at random. {describe_error(error)}", file=sys.stderr)
        await _act(following, random.choice(view["legal"]), view["version"])


async def _in_time(bot: Bot, turn: Turn) -> Action:
    """Runs the bot in a thread, so that the socket keeps answering pings.

    The thread is a daemon, since one that hangs cannot be ended.
    """
    outcome: Future[Action] = Future()

    def work() -> None:
        try:
            outcome.set_result(ask_bot(bot, turn))
        except BaseException as error:
            outcome.set_exception(error if isinstance(error, Exception) else RuntimeError("it called exit()"))

    outcome.set_running_or_notify_cancel()
    threading.Thread(target=work, daemon=True).start()
    limit = turn.seconds + _SPARE_SECONDS
    try:
        return await asyncio.wait_for(asyncio.wrap_future(outcome), limit)
    except TimeoutError:
        raise TimeoutError(f"it had not answered after {limit:g} s") from None


async def _act(following: Following, action: dict[str, object], version: int) -> None:
    try:
        await following.act(action, version)
    except Refused as refusal:
        if refusal.code not in _OVERTAKEN:
            raise
        await following.wait_for(lambda view: view["version"] != version)
