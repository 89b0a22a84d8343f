"""Finding the game, the seats and the options that a caller names, and naming them again for a pickle."""

import os
import sys
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from pydantic_core import PydanticSerializationError, from_json, to_json

from facedown.games.catalog import FILE_MODULE_PREFIX, Catalog, load_catalog, load_file
from facedown.kit.core.declarations import RulesError
from facedown.kit.play.simulation import Setting
from facedown.kit.rules.game import Game

GameName = str | os.PathLike[str] | Game
"""An installed game's kind, the path of a game's file, or the game itself."""
Address = tuple[str, str | Path, str]
"""Where another process finds a game: how to load it, the module or file, and the name that the game has there."""


def find_setting(game: GameName, seats: int | None, options: Mapping[str, Any] | None) -> Setting:
    if isinstance(seats, Mapping | list | str):
        raise TypeError(f"The seats are {seats!r:.60}. Give their number, and any options as options={{...}}.")
    if isinstance(options, str):
        raise TypeError(f"The options are the string {options!r:.60}. Give a dict.")
    try:
        return _setting(find_game(game), seats, to_json(dict(options or {})))
    except PydanticSerializationError:
        raise ValueError(f"The options are {options!r}. Give plain numbers, strings, lists and dicts.") from None


@lru_cache(maxsize=256, typed=True)
def _setting(game: Game, seats: int | None, options: bytes) -> Setting:
    return Setting.checked(game, min(game.seats) if seats is None else seats, from_json(options))


def find_game(name: GameName) -> Game:
    if isinstance(name, Game):
        return name
    if isinstance(name, str) and "." not in name and os.sep not in name:
        if name not in (games := _installed().games):
            failed = "".join(f" {source} failed to load. {error}" for source, error in _installed().failures.items())
            raise ValueError(
                f"There is no game {name!r}. Name a .py file, or one of: {', '.join(sorted(games))}.{failed}"
            )
        return games[name]
    game, *others = _in_file(name).values()
    if others:
        raise ValueError(f"{name} holds several games. Import the one that you want, and pass that.")
    return game


_installed = cache(load_catalog)


def _in_file(name: str | os.PathLike[str]) -> dict[str, Game]:
    path = Path(name).expanduser().absolute()
    if not path.is_file():
        raise FileNotFoundError(f"There is no game file {name}.")
    catalog = _loaded(path, path.stat().st_mtime_ns)
    for error in catalog.failures.values():
        raise RulesError(f"{name} failed to load. {error}")
    return catalog.games


@lru_cache(maxsize=64)
def _loaded(path: Path, changed_at: int) -> Catalog:
    """Runs a file once, and again after it has been edited."""
    return load_file(path)


@lru_cache(maxsize=64)
def address_of(game: Game) -> Address:
    """A game holds functions that cannot be pickled, so a pickle names it, as it would a class."""
    modules = [each for each in list(sys.modules.values()) if isinstance(each, ModuleType)]
    # Another process may run another program, so the program's own names come last.
    for module in sorted(modules, key=lambda module: module.__name__ == "__main__"):
        for name, value in list(vars(module).items()):
            if value is game:
                if module.__name__.startswith(FILE_MODULE_PREFIX):
                    return "file", Path(str(module.__file__)), game.kind
                return "module", module.__name__, name
    raise TypeError(f"{game.title} cannot be pickled, since it has no name. Assign it at the top level of a module.")


def game_at(address: Address) -> Game:
    way, place, name = address
    return _in_file(place)[name] if way == "file" else cast(Game, getattr(import_module(str(place)), name))
