"""Finding games: those that installed packages name in the `facedown.games` entry point, and those in single files."""

import hashlib
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType
from typing import Any

from facedown.kit import Game, RulesError
from facedown.kit.rules.tracebacks import describe_error

REPLACEABLE = {"holdem": 3, "werewolf": 3, "fireworks": 3, "hearts": 3, "ambush": 3}
"""The built-in kinds that came after the first release, each with the edition that brought it.

An author may have used such a name already, so an added game takes the built-in one's place.
"""
FILE_MODULE_PREFIX = "facedown_file_"


@dataclass
class Catalog:
    games: dict[str, Game] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    """What went wrong, by the name of the entry point or the path of the file."""
    replaceable: dict[str, Game] = field(default_factory=dict)
    """The built-in games that give way to an added one, whether or not they have had to."""

    def add(self, source: str, load: Callable[[], list[Game]]) -> None:
        try:
            for game in load():
                if game.kind in self.games and not self.is_replaceable(game.kind):
                    raise RulesError(f"The kind {game.kind!r} is taken by another game. Give this one its own kind=.")
                self.games[game.kind] = game
        except (Exception, SystemExit) as error:
            self.failures[source] = describe_error(error)

    def is_replaceable(self, kind: str) -> bool:
        """Whether a built-in game has this kind now, and would give way."""
        return kind in self.replaceable and self.games[kind] is self.replaceable[kind]

    def is_replaced(self, kind: str) -> bool:
        """Whether an added game has a kind that is also a built-in game's."""
        return kind in REPLACEABLE and kind in self.games and not self.is_replaceable(kind)

    def game_for(self, opening: Mapping[str, Any]) -> Game | None:
        """Returns the game with which a stored table was opened, and never another that has the same kind."""
        kind = opening["kind"]
        if kind in REPLACEABLE:
            was_replaced = opening.get("replaces_built_in", False) or opening.get("edition", 1) < REPLACEABLE[kind]
            if was_replaced != self.is_replaced(kind):
                return None
        return self.games.get(kind)


def load_catalog(files: Iterable[Path] = ()) -> Catalog:
    """A kind goes to the first that claims it: a built-in game, then an installed one, then a file.

    Only the built-in games that are `REPLACEABLE` give way.
    """
    catalog = Catalog()
    entries = entry_points(group="facedown.games")
    for entry in sorted(entries, key=lambda entry: not _is_built_in(entry)):
        catalog.add(f"{entry.name} ({entry.value})", partial(_from_entry_point, entry))
        if _is_built_in(entry) and entry.name in REPLACEABLE and entry.name in catalog.games:
            catalog.replaceable[entry.name] = catalog.games[entry.name]
    for path in dict.fromkeys(path.resolve() for path in files):
        catalog.add(str(path), partial(_from_file, path))
    return catalog


def load_file(path: Path) -> Catalog:
    """One file's games, whether or not they are installed too."""
    catalog = Catalog()
    catalog.add(str(path), partial(_from_file, path.resolve()))
    return catalog


def installed_games() -> dict[str, Game]:
    return load_catalog().games


@cache
def built_in_games() -> dict[str, Game]:
    """Returns the games that come with Facedown, and runs no added game's code."""
    return {entry.name: entry.load() for entry in entry_points(group="facedown.games") if _is_built_in(entry)}


def _is_built_in(entry: EntryPoint) -> bool:
    return entry.module.startswith("facedown.")


def _from_entry_point(entry: EntryPoint) -> list[Game]:
    game = entry.load()
    if not isinstance(game, Game):
        raise RulesError(f"It is a {type(game).__name__}, not a Game. An entry point reads 'module:game'.")
    return [game]


def run_file(path: Path) -> ModuleType:
    # Under a name of its own, so that a file called random.py shadows nothing.
    module = ModuleType(f"{FILE_MODULE_PREFIX}{hashlib.sha256(bytes(path)).hexdigest()[:12]}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except ModuleNotFoundError as error:
        if error.name and any((path.parent / (error.name + end)).exists() for end in (".py", "/__init__.py")):
            error.msg += ". To import what lies beside this file, put its folder on PYTHONPATH."
        raise
    return module


def _from_file(path: Path) -> list[Game]:
    module = run_file(path)
    others = (each for each in list(sys.modules.values()) if isinstance(each, ModuleType) and each is not module)
    imported = {game for other in others for game in _games_in(other)}
    games = {game.kind: game for game in _games_in(module) if game not in imported}
    if not games:
        raise RulesError("There is no game in it. Assign one at the top level: my_game = Game(...).")
    return list(games.values())


def _games_in(module: ModuleType) -> list[Game]:
    # Not isinstance, which would wake other packages' lazy proxies.
    return [value for value in list(vars(module).values()) if issubclass(type(value), Game)]
