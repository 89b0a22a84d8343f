"""`facedown check`: the battery, on every core."""

import shlex
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path

from facedown.games.catalog import REPLACEABLE
from facedown.kit import Game
from facedown.kit.battery import Report, check_one, combine, who_sees_what
from facedown_server.cli.author.cores import on_every_core
from facedown_server.cli.author.game_files import existing, games_named, is_file_name


def run_battery(target: str, games: int, seed: int) -> bool:
    """`target` is a kind or a file."""
    return all(_check_game(target, game, games, seed) for game in games_named(target).values())


def _check_game(target: str, game: Game, games: int, seed: int) -> bool:
    print(f"Who sees what in {game.title}:\n\n{who_sees_what(game)}\n", flush=True)
    tables = [(seats, seed + n) for n in range(games) for seats in game.seats]
    with on_every_core(partial(_check_table, target, game.kind), tables) as reports:
        report = combine(reports)
    print(replace(report.failure, target=shlex.quote(target)) if report.failure else report)
    if is_file_name(target) and _is_taken(game.kind, existing(target)):
        print(
            f"facedown: an installed game has the kind {game.kind!r} too, and a server runs that one in place of this "
            "file. Give this one another kind=, or install it in the other's place.",
            file=sys.stderr,
        )
    return report.failure is None


def _is_taken(kind: str, file: Path) -> bool:
    for entry in entry_points(group="facedown.games", name=kind):
        if kind in REPLACEABLE and entry.module.startswith("facedown."):
            continue
        # A game that fails to load takes no kind. One that was installed with `pip install -e` is this very file.
        with suppress(Exception, SystemExit):
            if not file.samefile(str(import_module(entry.module).__file__)):
                return True
    return False


def _check_table(target: str, kind: str, table: tuple[int, int]) -> Report:
    return check_one(games_named(target)[kind], *table)
