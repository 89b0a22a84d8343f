"""Starting a standing bot, keeping it in touch with its server, and stopping it."""

import asyncio
import signal
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from facedown.client import Client, Refused
from facedown.client.addresses import server_address
from facedown.client.retrying import PASSING
from facedown.games.catalog import Catalog, load_catalog
from facedown.protocol.requests import MAX_NAME, checked_name
from facedown.protocol.views import User
from facedown_server.bus.errors import StartupError
from facedown_server.cli import login_file
from facedown_server.cli.author.bot_turns import BotFailed
from facedown_server.cli.author.standing.listener import Listener
from facedown_server.cli.author.standing.outages import AWAY, outlasting
from facedown_server.cli.author.standing.table import Dependencies
from facedown_server.cli.author.standing.tables import Limits, Tables
from facedown_server.cli.author.standing.targets import Targets, read_targets
from facedown_server.cli.author.standing.workers import Workers
from facedown_server.cli.login_file import Login
from facedown_server.cli.reporting import report
from facedown_server.runtime.settings import Settings


class Flags(NamedTuple):
    url: str
    targets: str
    """Kinds, tables and tournaments, separated by commas."""
    file: Path
    name: str | None
    think: float
    invite: str | None
    login: Path | None
    limits: Limits


async def run_standing_bot(flags: Flags, settings: Settings) -> None:
    """Returns after Ctrl-C or SIGTERM."""
    try:
        url, name = server_address(flags.url), checked_name(flags.name or flags.file.stem[:MAX_NAME])
    except ValueError as error:
        raise StartupError(str(error)) from None
    path = flags.login.expanduser().resolve() if flags.login else login_file.usual_path(url, name)
    with login_file.locked(path):
        running = asyncio.create_task(_run(flags._replace(url=url), name, path, load_catalog(settings.game_files)))
        for number in (signal.SIGINT, signal.SIGTERM):
            # A second signal must not cut the tidying up short, which takes a few seconds at most.
            asyncio.get_running_loop().add_signal_handler(number, lambda: running.cancelling() or running.cancel())
        with suppress(asyncio.CancelledError):
            await running


async def _run(flags: Flags, name: str, path: Path, catalog: Catalog) -> None:
    login, workers = login_file.read(path), Workers(flags.file)
    try:
        async with workers.lent() as worker:
            await worker.load()
        async with Client(flags.url, patience=1) as client:
            arrive = partial(_arrive, client, flags, name, path, catalog)
            # Without a login, an answer that is not Facedown's is more likely a wrong address than an outage.
            user, targets = await outlasting(arrive, AWAY if login else PASSING)
        if flags.name and user["name"] != name:
            report(f"this login's name is {user['name']}. --name names only a new bot.")
        print(f"The login is kept in {path}", flush=True)
        async with Client(flags.url, client.token, key=client.key) as client:
            shared = Dependencies(client, flags.url, targets.offered, workers, flags.think)
            await _play(shared, user, targets, flags.limits)
    except BotFailed as error:
        raise StartupError(str(error)) from None
    except Refused as refusal:
        raise StartupError(_explained(refusal, flags.url, path)) from None
    finally:
        await workers.close()


async def _arrive(client: Client, flags: Flags, name: str, path: Path, catalog: Catalog) -> tuple[User, Targets]:
    """Each step is stored or can be repeated, so an outage in the middle costs no second account or invitation."""
    if not (login := login_file.read(path)):
        # A typing mistake should leave no account behind. A members-only site shows nothing yet.
        try:
            await read_targets(client, flags.targets, catalog)
        except Refused as refusal:
            if refusal.code != "UNAUTHENTICATED":
                raise
        await client.log_in(name, invite=flags.invite, bot=True)
        login_file.write(path, login := Login(server=flags.url, secret=client.token or ""))
    if login.is_key:
        client.key = login.secret
    elif login.server == flags.url:
        client.token = login.secret
        login_file.write(path, Login(server=flags.url, secret=await client.add_key()))
    else:
        raise StartupError(f"The login in {path} is for {login.server}.")
    user, targets = await client.user(), await read_targets(client, flags.targets, catalog)
    await client.set_plays(targets.kinds)
    return user, targets


async def _play(shared: Dependencies, user: User, targets: Targets, limits: Limits) -> None:
    tables = Tables(shared, user["id"], targets.kinds, limits)
    greeting = f"{user['name']} is online at {shared.url}/user/{user['id']}, and plays {', '.join(targets.kinds)}."
    try:
        await Listener(shared.client, shared.url, tables, targets, greeting).run()
    finally:
        await tables.close()


def _explained(refusal: Refused, url: str, path: Path) -> str:
    if refusal.code == "NOT_FOUND":
        return f"There is no Facedown server at {url}. {refusal.message}"
    login = login_file.read(path)
    if login and login.server != url and refusal.code in ("UNAUTHENTICATED", "FORBIDDEN"):
        return f"The login in {path} was made at {login.server}. {refusal.message}"
    if login and refusal.code == "UNAUTHENTICATED":
        return (
            f"The server no longer knows the login in {path}: the account was deleted, or this device was logged out. "
            "Delete that file to start as a new bot."
        )
    return refusal.message
