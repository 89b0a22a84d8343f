"""`facedown check`: the battery, on every core."""

import shlex
from dataclasses import replace
from functools import partial

from facedown.kit import Game
from facedown.kit.battery import Report, check_one, combine, who_sees_what
from facedown_server.cli.author.cores import on_every_core
from facedown_server.cli.author.game_files import games_named


def run_battery(target: str, games: int, seed: int) -> bool:
    """`target` is a kind or a file."""
    return all(_check_game(target, game, games, seed) for game in games_named(target).values())


def _check_game(target: str, game: Game, games: int, seed: int) -> bool:
    print(f"Who sees what in {game.title}:\n\n{who_sees_what(game)}\n", flush=True)
    tables = [(seats, seed + n) for n in range(games) for seats in game.seats]
    with on_every_core(partial(_check_table, target, game.kind), tables) as reports:
        report = combine(reports)
    print(replace(report.failure, target=shlex.quote(target)) if report.failure else report)
    return report.failure is None


def _check_table(target: str, kind: str, table: tuple[int, int]) -> Report:
    return check_one(games_named(target)[kind], *table)
