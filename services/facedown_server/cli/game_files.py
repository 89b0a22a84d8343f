"""Game files that are named on the command line."""

import os
from collections.abc import Iterable
from pathlib import Path

from facedown_server.bus.settings import StartupError


def existing(name: str | Path) -> Path:
    path = Path(name).expanduser()
    if path.is_dir():
        raise StartupError(f"{name} is a folder. Name the game's .py file.")
    if not path.is_file():
        raise StartupError(f"There is no game file {name}.")
    return path


def as_setting(names: Iterable[Path]) -> str:
    paths = [str(existing(name).resolve()) for name in names]
    for path in paths:
        if os.pathsep in path:
            raise StartupError(f"A game file's path cannot contain {os.pathsep!r}, as {path} does.")
    return os.pathsep.join(paths)
