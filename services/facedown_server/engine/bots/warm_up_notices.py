"""A strong bot tells the table that it plays as `easy` while its game's `warm_up` runs, and when that is over."""

import asyncio

import structlog

from facedown_server.contracts import bot_talk_calls, lobby_calls
from facedown_server.engine.game import talk
from facedown_server.engine.game.dependencies import Dependencies
from facedown_server.engine.game.live_game import LiveGame

log = structlog.get_logger()

WARMING_UP = "I am still warming up, so for now I play as an easy bot."
READY = "I have warmed up, and now play as a strong bot."


class WarmUpNotices:
    """The notices have fixed ids, so the lobby shows each once for a seat, whichever engine sends it how often.

    A secret turn changes nothing here, since a notice would tell of that turn.
    """

    def __init__(self, game: LiveGame, deps: Dependencies) -> None:
        self._game = game
        self._deps = deps
        self._warming: dict[int, asyncio.Task[None]] = {}
        """For each seat whose bot is not ready, the sending of its notice."""
        self._ready: set[int] = set()

    def is_warming(self, seat: int) -> bool:
        return seat in self._warming

    def may_be_owed(self, seat: int) -> bool:
        """If so, even a forced move goes to the AI service. Otherwise a notice would show that the bot had a choice."""
        return self._concerns(seat) and seat not in self._ready

    def note_warming(self, seat: int) -> None:
        if self._concerns(seat) and seat not in self._warming:
            log.info("a strong bot plays as easy until it has warmed up", game=self._game.id, seat=seat)
            self._ready.discard(seat)
            self._warming[seat] = self._deps.bus.spawn(self._say_warming(seat))

    def note_ready(self, seat: int) -> None:
        if self.may_be_owed(seat):
            self._ready.add(seat)
            self._deps.bus.spawn(self._say_ready(seat, self._warming.pop(seat, None)))

    def _concerns(self, seat: int) -> bool:
        state = self._game.state
        has_warm_up = self._game.match.game.warm_up is not None
        return has_warm_up and state.seats[seat]["bot"] == "strong" and seat not in state.asked_secretly

    async def _say_warming(self, seat: int) -> None:
        if self._deps.settings.chat and (notice := talk.notice_from(self._game, seat, "warming", WARMING_UP)):
            await lobby_calls.SAY_FOR_BOT.call(self._deps.bus, notice)

    async def _say_ready(self, seat: int, earlier: asyncio.Task[None] | None) -> None:
        """The lobby knows if the first notice was given. That may have been by another engine, or before a sleep."""
        if earlier:
            await asyncio.wait([earlier])
        if self._deps.settings.chat and (notice := talk.notice_from(self._game, seat, "ready", READY)):
            await bot_talk_calls.FOLLOW_UP.call(
                self._deps.bus, {"message": notice, "follows": talk.message_id(seat, "warming")}
            )
