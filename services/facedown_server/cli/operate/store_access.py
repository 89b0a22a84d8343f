"""Reaching NATS and the database for `backup` and `restore`, whether or not the server is running."""

import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import StartupError
from facedown_server.cli.launch import data_folder, embedded_nats
from facedown_server.cli.launch.children import nats_child, stop
from facedown_server.cli.launch.passwords import password_in
from facedown_server.cli.operate.connection import connected
from facedown_server.log.database import SQLITE_FILE, Database, database_url
from facedown_server.runtime.settings import SECRETS_DIR, Settings


@asynccontextmanager
async def opened(settings: Settings, *, only_to_read: bool = False) -> AsyncIterator[tuple[Bus, Database]]:
    """Connects to the running server's NATS and database. If no server is running, NATS is started for the while."""
    database = Database(database_url(settings))
    with ExitStack() as stack:
        try:
            if settings.nats_url is None and not data_folder.is_in_use(settings.data_dir):
                lock = data_folder.lock(settings.data_dir)
                if only_to_read:
                    settings = settings.model_copy(update={"data_dir": _copy_of_nats(settings.data_dir, stack)})
                    lock = data_folder.lock(settings.data_dir)
                stack.callback(stop, [nats_child(embedded_nats.prepare(settings, 0).command, {}, lock)])
            async with connected(settings) as bus:
                yield bus, database
        finally:
            await database.engine.dispose()


def require_database(settings: Settings) -> None:
    if settings.database_url is None and not (settings.data_dir / SQLITE_FILE).exists():
        raise StartupError(f"There is no database in {settings.data_dir}. Set FACEDOWN_DATABASE_URL as for the server.")


def _copy_of_nats(folder: Path, stack: ExitStack) -> Path:
    """NATS writes even to be read. A backup must not upgrade the folder, nor need room on its disk."""
    try:
        copy = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="facedown-")))
        shutil.copytree(folder / "nats", copy / "nats")
    except OSError as error:
        cure = "Set TMPDIR to a folder with room for it."
        raise StartupError(f"Cannot copy {folder / 'nats'} to read it: {error}. {cure}") from None
    return copy


def subscriber_password(settings: Settings) -> str | None:
    """Finds the password that `facedown up` or the compose files made. An operator's own NATS has none of ours."""
    if settings.nats_url is None:
        return password_in(embedded_nats.url_file(settings.data_dir, "subscriber"))
    return password_in(SECRETS_DIR / "subscriber.url")


def database_trouble(refusal: Refused) -> str:
    """The driver's own words, without the query that SQLAlchemy adds."""
    cause = refusal.__cause__
    return repr(cause.orig if isinstance(cause, DBAPIError) else cause)
