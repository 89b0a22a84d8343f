"""`facedown arena`: bots against each other, on every core."""

import signal
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast, get_args

from pydantic_core import from_json, to_json

from facedown.kit import Action, Game, Refused, RulesError, Turn
from facedown.kit.bots.thinking import Budget, bot_for, warm_up
from facedown.kit.play.seating import wrong_count
from facedown.kit.play.simulation import Setting
from facedown.kit.rules.bot_turn import Bot
from facedown.kit.testing.arena import BotFault, Entrant, Finish, finishes, in_their_seats, play_out
from facedown.kit.testing.arena_figures import count_draws, standing
from facedown.kit.testing.recording import record_of
from facedown.protocol.moments import moment
from facedown.protocol.views import Level
from facedown_server.bus.errors import StartupError
from facedown_server.cli.author import arena_report
from facedown_server.cli.author.bot_files import load_bot
from facedown_server.cli.author.cores import on_every_core
from facedown_server.cli.author.game_files import games_named

Outcome = TypeVar("Outcome")

_SPARE_SECONDS = 10
"""How far a bot may overrun its time before it counts as hung."""


def run_arena(
    target: str, names: Sequence[str], games: int, budget: Budget, options: str, as_json: bool, records: Path | None
) -> None:
    game = _printing(as_json, _game, target)
    try:
        chosen = _read_options(options)
        game.read_options(chosen)
        if unused := game.table_option_names & chosen.keys():
            raise Refused(f"The option “{min(unused)}” is for tables on a server. Here, --think sets the time.")
        if len(names) not in game.seats:
            raise Refused(f"{wrong_count(game).message} Name one bot for each seat.")
        _printing(as_json, _entrants, target, tuple(names))
        folder = records and _empty_folder(records)
        play = partial(_printing, as_json, _play, target, tuple(names), chosen, budget, folder)
        with on_every_core(play, range(games)) as results:
            played = list(results)
    except (Refused, RulesError, BotFault) as error:
        raise StartupError(str(error)) from None
    except OSError as error:
        raise StartupError(f"{error.filename or records} cannot be written: {error.strerror}.") from None
    standings = {name: standing(game, played, [n for n, each in enumerate(names) if each == name]) for name in names}
    report = arena_report.as_json if as_json else partial(arena_report.as_text, game)
    print(report(games, count_draws(played), standings))


def _printing(to_stderr: bool, work: Callable[..., Outcome], *arguments: object) -> Outcome:
    """Runs an author's code. With --json, what that code prints must not get into the JSON."""
    with redirect_stdout(sys.stderr if to_stderr else sys.stdout):
        return work(*arguments)


def _empty_folder(name: Path) -> Path:
    folder = name.expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.glob("arena-*.json")):
        raise StartupError(f"{name} has the records of another run. Name a new folder, so that none is overwritten.")
    return folder


def _read_options(text: str) -> dict[str, Any]:
    try:
        options = from_json(text)
    except ValueError:
        options = None
    if not isinstance(options, dict):
        raise Refused("""--options takes a JSON object, such as '{"size": 9}'.""")
    return options


def _game(target: str) -> Game:
    game, *others = games_named(target).values()
    if others:
        raise StartupError(f"{target} holds several games. Give the arena a file with one.")
    return game


@cache
def _entrants(target: str, names: tuple[str, ...]) -> list[Entrant]:
    entrants = []
    for name in names:
        is_file = name.lower().endswith(".py")
        if name not in get_args(Level) and not is_file:
            raise StartupError(f"There is no bot {name!r}. Name random, easy, strong or a .py file.")
        bot = load_bot(name) if is_file else bot_for(_game(target), cast(Level, name))
        entrants.append(Entrant(name, partial(_against_the_clock, bot)))
    return entrants


_warm_up = cache(warm_up)


def _play(
    target: str, names: tuple[str, ...], options: dict[str, Any], budget: Budget, records: Path | None, number: int
) -> list[Finish]:
    game, entrants = _game(target), _entrants(target, names)
    if "strong" in names:
        _warm_up(game)
    ended = play_out(Setting.checked(game, len(names), options), entrants, number, budget)
    if records:
        game_id, seated = f"arena-{number + 1:06}", [Path(each.name).name for each in in_their_seats(entrants, number)]
        (records / f"{game_id}.json").write_bytes(to_json(record_of(ended, game_id, seated, moment(time.time()))))
    return finishes(ended, number)


def _against_the_clock(bot: Bot, turn: Turn) -> Action:
    limit = turn.seconds + _SPARE_SECONDS

    def interrupt(*_: object) -> None:
        raise TimeoutError(f"it had not answered after {limit:g} s")

    signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, limit)
    try:
        return bot(turn)
    except SystemExit:
        raise RuntimeError("it called exit()") from None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
