"""Getting a bot's or the referee's action from the AI service, whatever goes wrong there."""

import asyncio
import random
from typing import Any

import structlog

from facedown.kit.core.layout import REFEREE, seat_viewer
from facedown.kit.rules.actions import dump_action
from facedown.protocol.errors import Refused
from facedown.protocol.views import ActionJson, Level
from facedown_server.bus.connection import Bus
from facedown_server.contracts import ai_calls
from facedown_server.engine.live_game import LiveGame

log = structlog.get_logger()

TRIES = 2
BOT_DEADLINE = 3.0
REFEREE_DEADLINE = 10.0
_PAUSE = 0.5


async def play(bus: Bus, game: LiveGame, seat: int | None) -> None:
    """For a seat, or for the referee. If `strong` fails, `easy` is asked; after that any legal action will do."""
    asked = None if seat is None else game.history.asked[seat]

    def still_due() -> bool:
        state = game.match.state
        if seat is None:
            return state.awaits_referee
        return seat in state.active and state.seats[seat]["bot"] is not None and game.history.asked[seat] == asked

    async def submit(action: ActionJson) -> None:
        command: dict[str, Any] = {"type": "act", "seat": seat, "action": action}
        await game.submit(lambda: command if still_due() else None)

    if not still_due():
        return
    level = None if seat is None else game.match.state.seats[seat]["bot"]
    offered = game.match.offered(seat)
    if level and len(offered) == 1:
        await submit(dump_action(offered[0]))
        return
    for _ in range(TRIES):
        try:
            await submit(await _ask(bus, game, seat, level))
            return
        except Refused as refusal:
            failure = refusal.code
        if failure == "UNAVAILABLE":
            await asyncio.sleep(_PAUSE)
        elif level != "strong":
            break
        if not still_due():
            return
        level = "easy" if level == "strong" else level
    log.warning("no usable answer from the AI service; playing without it", game=game.id, seat=seat, cause=failure)
    await submit(dump_action(offered[0] if seat is None else random.choice(offered)))


async def _ask(bus: Bus, game: LiveGame, seat: int | None, level: Level | None) -> ActionJson:
    viewer, seconds = (REFEREE, REFEREE_DEADLINE) if seat is None else (seat_viewer(seat), BOT_DEADLINE)
    request: ai_calls.ThinkRequest = {
        "snapshot": game.history.snapshot(viewer),
        "history": "[]" if seat is None else await game.recall(viewer),
        "level": level,
        "seconds": seconds,
    }
    return await ai_calls.THINK.call(bus, request, seconds)
