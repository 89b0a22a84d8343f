"""The law about talk. On a server, a function that breaks it would only leave somebody silent."""

from typing import NoReturn

from facedown.kit.battery.laws import Broken, Law
from facedown.kit.play.match import Match
from facedown.kit.play.talk import own_remark, seat_channels, stand_in_remark
from facedown.kit.rules.tracebacks import describe_error


def check_talk(match: Match) -> None:
    if match.game.channels:
        seat_channels(match, _channel_failed)
    for seat in match.state.active if match.game.bots_say else ():
        for who, remark in (("the bot", own_remark), ("a stand-in", stand_in_remark)):
            try:
                remark(match, seat)
            except Exception as error:
                raise Broken(Law.talk, f"bots_say failed for {who} in seat {seat}: {describe_error(error)}") from error


def _channel_failed(error: Exception) -> NoReturn:
    raise Broken(Law.talk, f"A channel's function failed: {describe_error(error)}") from error
