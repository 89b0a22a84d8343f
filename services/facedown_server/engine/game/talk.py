"""The engine's part in talk: who may read and write now, and what a bot says. It takes no lock and writes nothing."""

import traceback
from functools import partial

import structlog

from facedown.kit.core.declarations import RulesError
from facedown.kit.core.talk_access import access_of, readers_of
from facedown.kit.play.talk import bot_words, seat_channels
from facedown.protocol.chat import Access
from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.contracts import lobby_calls
from facedown_server.engine.game.live_game import LiveGame
from facedown_server.engine.game.watchdog import WATCHDOG

log = structlog.get_logger()


def access(game: LiveGame, user_id: str | None) -> Access:
    try:
        with WATCHDOG:
            channels = seat_channels(game.match, partial(_report, game))
    except RulesError as error:
        _report(game, error)
        raise Refused("The game's rules for talk have failed. The server's log says where.") from None
    return access_of(game.history, user_id, channels)


def speak_for(game: LiveGame, seat: int, bus: Bus) -> None:
    """Sends off what the seat's bot has to say on this turn. Its move neither waits for that nor fails with it."""
    try:
        with WATCHDOG:
            words = bot_words(game.match, seat, partial(_report, game))
    except Exception as error:
        _report(game, error)
        return
    if words and (user := game.state.seats[seat]["user"]):
        request: lobby_calls.BotSayRequest = {
            "game": game.id,
            "user": user,
            # A turn can be played again, after a failure or by another engine.
            "id": f"~bot/{seat}/{game.history.asked[seat]}",
            "channel": words.channel.name,
            "text": words.text,
            "seat": seat,
            "readers": readers_of(game.history, words.channel),
            "opened_at": game.history.opening["created_at"],
            "about": [each["user"] for each in game.state.seats if each["user"] and each["user"]["name"] in words.text],
        }
        bus.spawn(lobby_calls.SAY_FOR_BOT.call(bus, request))


def _report(game: LiveGame, error: Exception) -> None:
    """Logs where it failed, but not the error's message, which may quote what a bot was about to say."""
    where = "".join(traceback.format_tb(error.__traceback__))
    log.error("the rules for talk failed", game=game.id, error=type(error).__name__, traceback=where)
