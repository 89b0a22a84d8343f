"""Game files that are named on the command line."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from facedown_server.bus.errors import StartupError
from facedown_server.runtime.settings import read_settings

if TYPE_CHECKING:
    from facedown.kit import Game


def is_file_name(target: str) -> bool:
    return "." in target or os.sep in target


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


@cache
def games_named(target: str) -> dict[str, "Game"]:
    """Finds the games that a kind, or the path of a file, stands for. A kind means what it would on a server here."""
    from facedown.games.catalog import load_catalog, load_file

    if is_file_name(target):
        catalog = load_file(existing(target))
        for error in catalog.failures.values():
            raise StartupError(f"{target} failed to load. {error}")
        return catalog.games
    catalog = load_catalog(read_settings().game_files)
    if target not in catalog.games:
        failed = "".join(f" {source} failed to load. {error}" for source, error in catalog.failures.items())
        installed = ", ".join(sorted(catalog.games))
        raise StartupError(f"There is no game {target!r}. Name a .py file, or one of: {installed}.{failed}")
    return {target: catalog.games[target]}
