"""Finding games: those that installed packages name in the `facedown.games` entry point, and those in single files."""

import hashlib
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from types import ModuleType

from facedown.kit import Game, RulesError
from facedown.kit.rules.tracebacks import describe_error


@dataclass
class Catalog:
    games: dict[str, Game] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    """What went wrong, by the name of the entry point or the path of the file."""

    def add(self, source: str, load: Callable[[], list[Game]]) -> None:
        try:
            for game in load():
                if game.kind in self.games:
                    raise RulesError(f"The kind {game.kind!r} is taken by another game. Give this one its own kind=.")
                self.games[game.kind] = game
        except (Exception, SystemExit) as error:
            self.failures[source] = describe_error(error)


def load_catalog(files: Iterable[Path] = ()) -> Catalog:
    """A kind goes to the first that claims it: a built-in game, then an installed one, then a file."""
    catalog = Catalog()
    entries = entry_points(group="facedown.games")
    for entry in sorted(entries, key=lambda entry: not entry.module.startswith("facedown.")):
        catalog.add(f"{entry.name} ({entry.value})", partial(_from_entry_point, entry))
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


def _from_entry_point(entry: EntryPoint) -> list[Game]:
    game = entry.load()
    if not isinstance(game, Game):
        raise RulesError(f"It is a {type(game).__name__}, not a Game. An entry point reads 'module:game'.")
    return [game]


def run_file(path: Path) -> ModuleType:
    # Under a name of its own, so that a file called random.py shadows nothing.
    module = ModuleType(f"facedown_file_{hashlib.sha256(bytes(path)).hexdigest()[:12]}")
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
