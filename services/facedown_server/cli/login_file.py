"""The file in which a standing bot, or `facedown mcp`, keeps its login."""

import fcntl
import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from facedown.protocol.requests import USER_ID
from facedown_server.bus.errors import StartupError
from facedown_server.cli.whole_files import OWNER_ONLY, write_whole


class InUse(StartupError):
    """Another process holds the lock."""


class Login(BaseModel):
    """`secret` is a key. It is a token only from the making of the account until the key has been added."""

    format: Literal[1] = 1
    server: str
    secret: Annotated[str, Field(pattern=rf"^(fd_[A-Za-z0-9_-]+|{USER_ID}\.[0-9a-f]{{64}})$")]

    @property
    def is_key(self) -> bool:
        return not self.secret.startswith("fd_")


def usual_path(url: str, name: str) -> Path:
    """The digest tells apart the servers and the names that come to the same letters."""
    state = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state")
    words = re.findall("[a-z0-9]+", f"{url.partition('://')[2][:60]} {name}".lower())
    digest = hashlib.sha256(f"{url}\n{name}".encode()).hexdigest()[:8]
    return state / "facedown/bots" / f"{'-'.join([*words, digest])}.json"


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keeps a second copy of the bot from starting. The lock is a file of its own, since the login's is replaced."""
    try:
        if path.is_dir():
            raise StartupError(f"{path} is a folder. Give --login a file's name.")
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(path.with_name(f"{path.name}.lock"), os.O_CREAT | os.O_RDWR, OWNER_ONLY)
    except OSError as error:
        raise StartupError(f"Cannot keep the login in {path}: {error.strerror}. Name a file with --login.") from None
    with open(descriptor, "rb") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InUse(
                f"This bot is running already, with the login in {path}. Stop that copy, or give this one another "
                "--name and login."
            ) from None
        yield


def read(path: Path) -> Login | None:
    try:
        return Login.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise StartupError(f"Cannot read the login in {path}: {error.strerror}.") from None
    except ValidationError:
        raise StartupError(
            f"{path} is damaged, or is not a bot's login. Put back a good copy, or move it away to start as a new bot."
        ) from None


def write(path: Path, login: Login) -> None:
    write_whole(path, login.model_dump_json() + "\n")
