"""How an operator's command reaches a running server, who it acts as, and which game it means."""

import getpass
import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import nats.errors

from facedown.client.addresses import id_in
from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import StartupError
from facedown_server.cli.launch import data_folder
from facedown_server.cli.launch.embedded_nats import url_file
from facedown_server.contracts import club_calls, game_ids
from facedown_server.runtime.logs import silence_log
from facedown_server.runtime.settings import Settings


def operator_url(settings: Settings) -> str:
    kept = url_file(settings.data_dir, "operator")
    if not (settings.nats_url or kept.exists()):
        raise StartupError(f"No server has run in {settings.data_dir}. Give its --data-dir, or set FACEDOWN_NATS_URL.")
    return settings.nats_url or kept.read_text()


def operator() -> club_calls.Admin:
    """Whoever is at the command line, for the admins' log. In a container, a user may have a number and no name."""
    with suppress(KeyError, OSError):
        return {"by": None, "operator": os.environ.get("SUDO_USER") or getpass.getuser()}
    return {"by": None, "operator": str(os.getuid())}


@asynccontextmanager
async def connected(settings: Settings) -> AsyncIterator[Bus]:
    bus, url = Bus("operator"), operator_url(settings)
    if settings.nats_url is None and not data_folder.is_in_use(settings.data_dir):
        raise StartupError(f"No server is running in {settings.data_dir}. Start it with `facedown up`.")
    silence_log()
    await bus.connect(url, patience=5)
    try:
        yield bus
    except Refused as refusal:
        raise StartupError(refusal.message) from None
    except nats.errors.Error as error:
        raise StartupError(f"NATS answers, but JetStream does not: {error}") from None
    finally:
        await bus.close()


def checked_game_id(given: str) -> str:
    if not re.fullmatch(game_ids.GAME_ID, game_id := id_in(given)):
        raise StartupError(f"{given!r} is neither a game's id nor its address.")
    return game_id
