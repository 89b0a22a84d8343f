"""Asking someone's own bot for its action, given what a server has sent."""

import time
from collections.abc import Mapping
from random import Random

from typing_extensions import TypedDict

from facedown.games.catalog import Catalog
from facedown.kit import Game
from facedown.kit.bots.thinking import CLOCK_SHARE, Budget, ask_bot, turn_from
from facedown.kit.rules.actions import dump_action
from facedown.kit.rules.bot_turn import Bot
from facedown.protocol.events import Event
from facedown.protocol.rules import Kind
from facedown.protocol.views import ActionJson, Snapshot
from facedown_server.bus.errors import StartupError

SPARE_SECONDS = 3


class Question(TypedDict):
    """All that a `Turn` is made from. It is JSON, so that it can be sent to another process."""

    view: Snapshot
    history: list[Event]
    actions: list[ActionJson]
    """The seat's own actions that the server has taken from this program, oldest first."""
    think: float


class BotFailed(Exception):
    """The bot gave no action. The message says why, with the bot's file and line if there are any."""


def answer(game: Game, bot: Bot, question: Question) -> ActionJson:
    budget = Budget(question["think"], None, time.monotonic)
    turn = turn_from(game, question["view"], Random(), question["history"], budget, question["actions"])
    try:
        return dump_action(ask_bot(bot, turn))
    except SystemExit:
        raise RuntimeError("it called exit()") from None


def time_limit(question: Question) -> float:
    """The seconds after which a bot counts as hanging."""
    seconds, clocks, seat = question["think"], question["view"]["clocks"], question["view"]["you"]["seat"]
    if clocks and seat is not None:
        seconds = min(seconds, clocks[seat] * CLOCK_SHARE)
    return seconds + SPARE_SECONDS


def overdue(question: Question) -> BotFailed:
    return BotFailed(f"TimeoutError: it had not answered after {time_limit(question):g} s")


def installed(catalog: Catalog, kind: str, kinds: Mapping[str, Kind]) -> Game:
    """Returns this machine's copy of the server's game. Where two games may share a kind, it must be the same one."""
    games = [games[kind] for games in (catalog.games, catalog.replaceable) if kind in games]
    if kind in catalog.replaceable and kind in kinds:
        games = [game for game in games if _outline(game.description()) == _outline(kinds[kind])]
    if not games:
        needed = f"the server's own {kind}" if kind in catalog.games else kind
        raise StartupError(
            f"The bot needs {needed} on this machine too. Install it, or name its file in FACEDOWN_GAMES."
        )
    return games[0]


def _outline(kind: Kind) -> object:
    """The parts of a description that tell two games apart, and that do not change with their wording."""
    return kind["title"], kind["seat_counts"], kind["decks"], set(kind["options"].get("properties", ()))
