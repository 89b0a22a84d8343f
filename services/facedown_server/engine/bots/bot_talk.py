"""Bots that hear the talk: fetching what their seats may read, and giving people and other bots time to speak."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import structlog

from facedown.kit.core.layout import seat_viewer
from facedown.kit.core.masker import mask_active
from facedown.kit.core.record import timer_name
from facedown.kit.core.talk_timeline import TalkTimeline
from facedown.kit.play.talk import hears_talk
from facedown.protocol.errors import Refused
from facedown_server.contracts import bot_talk_calls
from facedown_server.contracts.ai_calls import HeardJson
from facedown_server.engine.game import talk
from facedown_server.engine.game.dependencies import Dependencies
from facedown_server.engine.game.live_game import LiveGame
from facedown_server.engine.timing import timers
from facedown_server.stores.log_reader import LogReader

log = structlog.get_logger()

LISTENING_PAUSES = 30
"""A bot that hears waits this many of its usual pauses for people who are asked along with it: 15 s by default."""


class BotTalk:
    """Serves all the bots of one game."""

    def __init__(self, game: LiveGame, deps: Dependencies) -> None:
        self._game = game
        self._deps = deps
        self._floor = asyncio.Lock()
        self._listens_until: dict[int, tuple[int, float]] = {}
        """For each seat: the turn, as `History.asked` counts it, and when its bot stops waiting for people."""
        self._timeline = TalkTimeline()
        self._sequence = 0

    def hears(self, seat: int) -> bool:
        return self._deps.settings.chat and hears_talk(self._game.match.game, self._game.state.seats[seat])

    def waits_for_people(self, seat: int, most: float) -> bool:
        """Puts the bot's move off if people have yet to act, as it would otherwise move before they could type.

        Every record brings the bot's timer forward again, so it moves soon after the last of those people.
        """
        game, state = self._game, self._game.state
        if game.history.is_slow:
            # Everybody counts as connected there, and the game would sleep and then begin the wait again.
            return False
        known = [state.seats[each] for each in mask_active(state, game.history.layout, seat_viewer(seat))]
        if not (self.hears(seat) and any(each["connected"] and not each["bot"] for each in known)):
            return False
        turn, now = game.history.asked[seat], game.countdowns.now()
        if seat not in self._listens_until or self._listens_until[seat][0] != turn:
            seconds = LISTENING_PAUSES * timers.usual_bot_delay(state, self._deps.settings)
            self._listens_until[seat] = turn, now + min(seconds, most)
        if (left := self._listens_until[seat][1] - now) > 0:
            game.countdowns.postpone(timer_name(timers.BOT, seat), left)
        return left > 0

    @asynccontextmanager
    async def floor(self, seat: int, most: float) -> AsyncIterator[None]:
        """Lets the bots of an open turn go one at a time, so that each hears the last. None waits over `most`."""
        async with AsyncExitStack() as held:
            if self.hears(seat) and seat not in self._game.state.asked_secretly:
                with suppress(TimeoutError):
                    async with asyncio.timeout(most):
                        await held.enter_async_context(self._floor)
            yield

    async def heard_by(self, seat: int, most: float) -> list[HeardJson]:
        """Is fetched anew for each move, so a removed message is gone. If that takes over `most`, nothing is heard."""
        try:
            async with asyncio.timeout(most):
                await self._read_log()
                request: bot_talk_calls.HearRequest = {
                    "game": self._game.id,
                    "channels": talk.channels_read_by(self._game, seat),
                    "players": [each["user"] and each["user"]["id"] for each in self._game.state.seats],
                    "since": self._timeline.started_at,
                }
                lines = await bot_talk_calls.HEAR.call(self._deps.bus, request)
        except (Refused, TimeoutError):
            if seat not in self._game.state.asked_secretly:
                log.warning("a bot moves without hearing the talk", game=self._game.id, seat=seat)
            return []
        return [
            (line["seat"], line["text"], line["channel"], self._timeline.moves_before(line["at"])) for line in lines
        ]

    async def _read_log(self) -> None:
        after, until = self._sequence, self._game.log_copy.sequence
        if until <= after:
            return
        records = await LogReader(self._deps.journal, self._game.id).records(after, until)
        if self._sequence != after:
            # Another seat's bot has read on meanwhile, but perhaps not as far.
            await self._read_log()
            return
        self._sequence = until
        self._timeline.extend(records)
