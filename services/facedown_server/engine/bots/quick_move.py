"""The move that the engine makes for a bot when there is no time to ask the AI service, or no answer from it."""

from collections.abc import Sequence
from random import Random

import structlog

from facedown.games.catalog import built_in_games
from facedown.kit.bots.thinking import bot_for, play_at_random, think
from facedown.kit.core.layout import seat_viewer
from facedown.kit.play.match import Match
from facedown.kit.rules.actions import Action, dump_action
from facedown.kit.rules.game import Game
from facedown.protocol.views import Level
from facedown_server.engine.game.watchdog import WATCHDOG

log = structlog.get_logger()


def without_search(level: Level) -> Level:
    return "easy" if level == "strong" else level


def may_run_in_engine(game: Game, level: Level) -> bool:
    """Only Facedown's own `easy` and `random` are known to be quick. Another's bot could hold up every table."""
    bot = bot_for(game, without_search(level))
    return bot is play_at_random or any(bot in each.bots.values() for each in built_in_games().values())


def pass_on_offer(offered: Sequence[Action]) -> Action | None:
    """A pass ends a turn that could otherwise take hundreds of refused tries, as in Phantom Go."""
    return next((action for action in offered if dump_action(action) == {"type": "pass"}), None)


def quick_move(match: Match, seat: int, level: Level) -> Action:
    """Returns the choice of `easy`, which is given the seat's snapshot and no history, or else any legal action."""
    if may_run_in_engine(match.game, level):
        try:
            with WATCHDOG:
                return think(match.game, match.history.snapshot(seat_viewer(seat)), without_search(level), Random())
        except Exception as error:
            log.warning("a bot failed", game=match.history.opening["id"], bot=level, cause=type(error).__name__)
    return Random().choice(match.offered(seat))
