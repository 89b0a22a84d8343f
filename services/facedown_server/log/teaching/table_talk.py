"""What had been said at the table by a moment of a game."""

import asyncio

from facedown.kit.core.talk_timeline import TalkTimeline
from facedown.protocol.chat import TABLE
from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.contracts import bot_talk_calls
from facedown_server.contracts.ai_calls import HeardJson
from facedown_server.log.record_cache import CachedGame

_MOST_SECONDS = 1.0


async def talk_at(bus: Bus, game: CachedGame, moment: int) -> list[HeardJson]:
    """Private channels are left out, since anyone may read a review. If talk is off or in trouble, nothing is heard."""
    timeline = TalkTimeline(game.records[:moment])
    request: bot_talk_calls.HearRequest = {
        "game": game.history.opening["id"],
        "channels": [TABLE],
        "players": [each["user"] and each["user"]["id"] for each in game.history.state.seats],
        "since": timeline.started_at,
    }
    try:
        async with asyncio.timeout(_MOST_SECONDS):
            lines = await bot_talk_calls.HEAR.call(bus, request)
    except (Refused, TimeoutError):
        return []
    if moment < len(game.records):
        lines = [line for line in lines if line["at"] < game.records[moment]["command"]["at"]]
    return [(line["seat"], line["text"], line["channel"], timeline.moves_before(line["at"])) for line in lines]
