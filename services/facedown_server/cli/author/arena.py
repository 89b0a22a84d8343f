"""`facedown arena`: bots against each other, on every core."""

import json
import signal
from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any, cast, get_args

from pydantic_core import from_json

from facedown.kit import Action, Game, Refused, RulesError, Turn
from facedown.kit.bots.thinking import Budget, bot_for, warm_up
from facedown.kit.play.seating import wrong_count
from facedown.kit.rules.bot_turn import Bot
from facedown.kit.testing.arena import BotFault, Entrant, Finish, Standing, count_draws, play_out, standing
from facedown.protocol.views import Level
from facedown_server.bus.errors import StartupError
from facedown_server.cli.author.bot_files import load_bot
from facedown_server.cli.author.cores import on_every_core
from facedown_server.cli.author.game_files import games_named

_SPARE_SECONDS = 10
"""How far a bot may overrun its time before it counts as hung."""


def run_arena(target: str, names: Sequence[str], games: int, budget: Budget, options: str, as_json: bool) -> None:
    game = _game(target)
    try:
        chosen = _read_options(options)
        game.read_options(chosen)
        if unused := game.table_option_names & chosen.keys():
            raise Refused(f"The option “{min(unused)}” is for tables on a server. Here, --think sets the time.")
        if len(names) not in game.seats:
            raise Refused(f"{wrong_count(game).message} Name one bot for each seat.")
        _entrants(target, tuple(names))
        with on_every_core(partial(_play, target, tuple(names), chosen, budget), range(games)) as finishes:
            played = list(finishes)
    except (Refused, RulesError, BotFault) as error:
        raise StartupError(str(error)) from None
    standings = {name: standing(game, played, [n for n, each in enumerate(names) if each == name]) for name in names}
    print((_as_json if as_json else partial(_as_text, game))(games, count_draws(played), standings))


def _as_json(games: int, draws: int, standings: Mapping[str, Standing]) -> str:
    return json.dumps(
        {
            "games": games,
            "wins": {name: each.wins for name, each in standings.items()},
            "draws": draws,
            "losses": {name: each.losses for name, each in standings.items()},
            "scores": {name: each.mean_score for name, each in standings.items()},
        }
    )


def _as_text(game: Game, games: int, draws: int, standings: Mapping[str, Standing]) -> str:
    rule = "All win or lose together." if game.cooperative else "A draw is shared among those who tied."
    lines = [f"{game.title}: {games} games, {draws} drawn. {rule}{' Lower scores are better.' * game.lowest_wins}"]
    if game.teams or game.sides:
        lines[0] += " A bot has won if any of its seats has, and its share counts each seat."
    width = max(map(len, standings))
    for name, (wins, _, (share, low, high), mean_score) in standings.items():
        score = "" if mean_score is None else f"  mean score {mean_score:,.2f}"
        lines.append(f"{name:<{width}}  {wins:>5} won  {share:6.1%}  (95%: {low:.1%} to {high:.1%}){score}")
    return "\n".join(lines)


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


def _play(target: str, names: tuple[str, ...], options: dict[str, Any], budget: Budget, number: int) -> list[Finish]:
    if "strong" in names:
        _warm_up(_game(target))
    return play_out(_game(target), _entrants(target, names), number, options, budget)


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
