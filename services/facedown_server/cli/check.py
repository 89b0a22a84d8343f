"""`facedown check`: the battery, on every core."""

import os
import shlex
import signal
from dataclasses import replace
from functools import cache, partial
from multiprocessing import Pool

from rich.console import Console
from rich.progress import track

from facedown.games.catalog import load_catalog, load_file
from facedown.kit import Game
from facedown.kit.battery import Report, check_one, combine, who_sees_what
from facedown_server.bus.settings import StartupError
from facedown_server.cli.game_files import existing


def run_battery(target: str, games: int, seed: int) -> bool:
    """`target` is a kind or a file."""
    return all(_check_game(target, game, games, seed) for game in _games(target).values())


def _check_game(target: str, game: Game, games: int, seed: int) -> bool:
    print(f"Who sees what in {game.title}:\n\n{who_sees_what(game)}\n", flush=True)
    tables = [(seats, seed + n) for n in range(games) for seats in game.seats]
    console = Console(stderr=True)
    # The workers leave Ctrl-C to this process, which ends them on its way out.
    with Pool(min(len(tables), os.cpu_count() or 1), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        reports = pool.imap(partial(_check_table, target, game.kind), tables)
        progress = track(
            reports, "Playing", len(tables), console=console, transient=True, disable=not console.is_terminal
        )
        report = combine(progress)
    print(replace(report.failure, target=shlex.quote(target)) if report.failure else report)
    return report.failure is None


def _check_table(target: str, kind: str, table: tuple[int, int]) -> Report:
    return check_one(_games(target)[kind], *table)


@cache
def _games(target: str) -> dict[str, Game]:
    if "." in target or os.sep in target:
        catalog = load_file(existing(target))
        for error in catalog.failures.values():
            raise StartupError(f"{target} failed to load. {error}")
        return catalog.games
    catalog = load_catalog()
    if target not in catalog.games:
        failed = "".join(f" {source} failed to load. {error}" for source, error in catalog.failures.items())
        raise StartupError(f"There is no game {target!r}. Installed: {', '.join(sorted(catalog.games))}.{failed}")
    return {target: catalog.games[target]}
