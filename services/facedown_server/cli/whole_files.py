"""Writing a file so that a crash or a power cut leaves the old content or the new, and never a part."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from facedown_server.bus.errors import StartupError

OWNER_ONLY = 0o600
READABLE_BY_ALL = 0o644


@contextmanager
def replacing(path: Path, mode: int = OWNER_ONLY) -> Iterator[BinaryIO]:
    """What is written takes the place of `path` when the block ends, unless it raises."""
    # A name of its own, or of two writers the first to end would publish what the other has written so far.
    unfinished = path.with_name(f"{path.name}.{secrets.token_hex(4)}.part")
    try:
        with open(unfinished, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
        sync(path.parent)
    except OSError as error:
        raise StartupError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            unfinished.unlink()


def write_whole(path: Path, text: str, mode: int = OWNER_ONLY) -> None:
    """A file that has this text already is left alone, so a restart needs no room on the disk for it."""
    with suppress(OSError):
        if path.read_bytes() == text.encode():
            return
    with replacing(path, mode) as file:
        file.write(text.encode())


def sync(path: Path) -> None:
    """Puts a file's content, or a folder's list of names, on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
