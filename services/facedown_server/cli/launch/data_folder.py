"""The folder in which `facedown up` keeps everything."""

import fcntl
import os
from pathlib import Path

from facedown_server.bus.errors import StartupError


class InUse(StartupError):
    pass


def lock(folder: Path) -> int:
    """Creates the folder and returns a descriptor. The lock holds for as long as any process has that open."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor = os.open(folder / "lock", os.O_CREAT | os.O_RDWR, 0o600)
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise InUse(
            f"The data folder {folder} is in use by another Facedown. Stop that, or choose another with --data-dir."
        ) from None
    except OSError as error:
        raise StartupError(f"Cannot use {folder} as the data folder: {error.strerror}.") from None
    return descriptor


def is_in_use(folder: Path) -> bool:
    try:
        os.close(lock(folder))
    except InUse:
        return True
    return False
