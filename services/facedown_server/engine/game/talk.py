"""The engine's part in talk: who may read and write now, and what a bot says. It takes no lock and writes nothing."""

import traceback
from functools import partial

import structlog

from facedown.kit.core.declarations import RulesError
from facedown.kit.core.talk_access import SeatChannel, access_of, channels_outside_play, readers_of
from facedown.kit.play.talk import bot_words, chosen_words, seat_channels
from facedown.kit.rules.channels import Remark
from facedown.protocol.chat import Access
from facedown.protocol.errors import Refused
from facedown.protocol.views import ActionJson
from facedown_server.contracts.ai_calls import REMARK
from facedown_server.contracts.lobby_calls import BotSayRequest
from facedown_server.engine.game.live_game import LiveGame
from facedown_server.engine.game.watchdog import WATCHDOG

log = structlog.get_logger()


def access(game: LiveGame, user_id: str | None) -> Access:
    return access_of(game.history, user_id, _channels(game))


def channels_read_by(game: LiveGame, seat: int) -> list[str]:
    return [channel.name for channel in _channels(game) if seat in channel.readers]


def words_of(game: LiveGame, seat: int, answer: ActionJson) -> BotSayRequest | None:
    """What the seat's bot has to say on this turn: the remark in its answer, or else that of the game's `bots_say`."""
    if not game.match.game.bots_say:
        return None
    try:
        with WATCHDOG:
            if REMARK in answer:
                remark = answer[REMARK] and Remark(**answer[REMARK])
                words = chosen_words(game.match, seat, remark, partial(_report, game))
            else:
                words = bot_words(game.match, seat, partial(_report, game))
    except Exception as error:
        _report(game, error)
        return None
    # A turn can be played again, after a failure or by another engine.
    if not (words and (request := _request(game, seat, str(game.history.asked[seat]), words.channel, words.text))):
        return None
    users = [each["user"] for each in game.state.seats if each["user"]]
    return {**request, "about": [user for user in users if user["name"] in words.text]}


def notice_from(game: LiveGame, seat: int, name: str, text: str) -> BotSayRequest | None:
    """A line at `table` about the bot itself. The game's rules are not asked, as who may write can be a secret."""
    return _request(game, seat, name, channels_outside_play(game.history)[0], text)


def message_id(seat: int, name: str) -> str:
    return f"~bot/{seat}/{name}"


def _request(game: LiveGame, seat: int, name: str, channel: SeatChannel, text: str) -> BotSayRequest | None:
    if not (user := game.state.seats[seat]["user"]):
        return None
    return {
        "game": game.id,
        "user": user,
        "id": message_id(seat, name),
        "channel": channel.name,
        "text": text,
        "seat": seat,
        "readers": readers_of(game.history, channel),
        "opened_at": game.history.opening["created_at"],
    }


def _channels(game: LiveGame) -> list[SeatChannel]:
    try:
        with WATCHDOG:
            return seat_channels(game.match, partial(_report, game))
    except RulesError as error:
        _report(game, error)
        raise Refused("The game's rules for talk have failed. The server's log says where.") from None


def _report(game: LiveGame, error: Exception) -> None:
    """Logs where it failed, but not the error's message, which may quote what a bot was about to say."""
    where = "".join(traceback.format_tb(error.__traceback__))
    log.error("the rules for talk failed", game=game.id, error=type(error).__name__, traceback=where)
