"""Getting a bot's or the referee's action from the AI service, and making a move whatever goes wrong there."""

import asyncio
import random

import structlog

from facedown.kit.core.layout import REFEREE, seat_viewer
from facedown.kit.rules.actions import dump_action
from facedown.kit.rules.offers import offers
from facedown.protocol.errors import Refused
from facedown.protocol.views import ActionJson, Level
from facedown_server.contracts import ai_calls
from facedown_server.engine.bots.bot_history import BotHistory
from facedown_server.engine.commands import BotMove
from facedown_server.engine.game import talk
from facedown_server.engine.game.dependencies import Dependencies
from facedown_server.engine.game.live_game import LiveGame
from facedown_server.stores.log_reader import LogReader

log = structlog.get_logger()

TRIES = 2
BOT_DEADLINE = 3.0
REFEREE_DEADLINE = 10.0
_PAUSE = 0.5


class BotPlayer:
    """Plays for all the bots of one game, and for its referee, whose `seat` is None."""

    def __init__(self, game: LiveGame, deps: Dependencies) -> None:
        self._game = game
        self._deps = deps
        self._histories: dict[str, BotHistory] = {}

    async def play(self, seat: int | None) -> None:
        """Makes one move. If a `strong` bot fails, `easy` is asked, and after that any legal action will do."""
        game = self._game
        asked = None if seat is None else game.history.asked[seat]

        def still_due() -> bool:
            state = game.state
            if seat is None:
                return state.awaits_referee
            return seat in state.active and state.seats[seat]["bot"] is not None and game.history.asked[seat] == asked

        async def submit(action: ActionJson) -> None:
            move: BotMove = {"type": "act", "seat": seat, "action": action}
            await game.submit(lambda: move if still_due() else None)

        if not still_due():
            return
        if seat is not None and game.match.game.bots_say and self._deps.settings.chat:
            talk.speak_for(game, seat, self._deps.bus)
        level = None if seat is None else game.state.seats[seat]["bot"]
        offered, open_moves = offers(game.match.game, game.match.view(seat))
        # An open move may have only one sample, and still leave the bot a choice.
        if level and len(offered) == 1 and not open_moves:
            await submit(dump_action(offered[0]))
            return
        for _ in range(TRIES):
            try:
                await submit(await self._ask(seat, level))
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

    async def _ask(self, seat: int | None, level: Level | None) -> ActionJson:
        viewer, seconds = (REFEREE, REFEREE_DEADLINE) if seat is None else (seat_viewer(seat), BOT_DEADLINE)
        request: ai_calls.ThinkRequest = {
            "snapshot": self._game.history.snapshot(viewer),
            "history": "[]" if seat is None else await self._history_of(viewer).until(self._game.log_copy.sequence),
            "level": level,
            "seconds": seconds,
            "secret": seat in self._game.state.asked_secretly,
        }
        return await ai_calls.THINK.call(self._deps.bus, request, seconds)

    def _history_of(self, viewer: str) -> BotHistory:
        if viewer not in self._histories:
            reader = LogReader(self._deps.journal, self._game.id)
            self._histories[viewer] = BotHistory(reader, self._game.history.layout, viewer)
        return self._histories[viewer]
