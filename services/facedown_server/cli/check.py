"""`facedown check`: the battery, on every core."""

import os
import signal
from functools import cache, partial
from multiprocessing import Pool

from rich.console import Console
from rich.progress import track

from facedown.games.catalog import installed_games
from facedown.kit import Game
from facedown.kit.battery import Report, check_one, combine, who_sees_what
from facedown_server.bus.settings import StartupError


def run_battery(kind: str, games: int, seed: int) -> bool:
    game = _game(kind)
    print(f"Who sees what in {game.title}:\n\n{who_sees_what(game)}\n", flush=True)
    tables = [(seats, seed + n) for n in range(games) for seats in game.seats]
    console = Console(stderr=True)
    # The workers leave Ctrl-C to this process, which ends them on its way out.
    with Pool(min(len(tables), os.cpu_count() or 1), signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        reports = pool.imap(partial(_check_table, kind), tables)
        progress = track(
            reports, "Playing", len(tables), console=console, transient=True, disable=not console.is_terminal
        )
        report = combine(progress)
    print(report)
    return report.failure is None


def _check_table(kind: str, table: tuple[int, int]) -> Report:
    return check_one(_game(kind), *table)


@cache
def _game(kind: str) -> Game:
    games = installed_games()
    if kind not in games:
        raise StartupError(f"There is no game {kind!r}. Installed: {', '.join(sorted(games))}.")
    return games[kind]
