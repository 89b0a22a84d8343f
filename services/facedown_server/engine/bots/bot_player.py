"""Getting a bot's or the referee's action from the AI service, and making a move in time whatever goes wrong there."""

import asyncio
import time
from functools import partial

import structlog

from facedown.kit.core.layout import REFEREE, seat_viewer
from facedown.kit.rules.actions import Action, dump_action
from facedown.kit.rules.bot_turn import THINK_SECONDS
from facedown.kit.rules.offers import offers
from facedown.protocol.errors import Refused
from facedown.protocol.views import ActionJson, Level
from facedown_server.bus.errors import unavailable
from facedown_server.contracts import ai_calls, lobby_calls
from facedown_server.engine.bots.bot_history import BotHistory
from facedown_server.engine.bots.bot_talk import BotTalk
from facedown_server.engine.bots.quick_move import may_run_in_engine, pass_on_offer, quick_move, without_search
from facedown_server.engine.bots.warm_up_notices import WarmUpNotices
from facedown_server.engine.commands import BotMove
from facedown_server.engine.game import talk
from facedown_server.engine.game.dependencies import Dependencies
from facedown_server.engine.game.live_game import LiveGame
from facedown_server.engine.timing.bot_time import Allowance, allowance, has_overspent_turn
from facedown_server.stores.log_reader import LogReader

log = structlog.get_logger()

TRIES = 2
BOT_DEADLINE = 3.0
REFEREE_DEADLINE = 10.0
_PAUSE = 0.5
_SLOW_WARM_UP = 120.0
_NO_ANSWER = "no usable answer from the AI service; playing without it"


class BotPlayer:
    """Plays for all the bots of one game, and for its referee, whose `seat` is None."""

    def __init__(self, game: LiveGame, deps: Dependencies) -> None:
        self._game = game
        self._deps = deps
        self._histories: dict[str, BotHistory] = {}
        self._talk = BotTalk(game, deps)
        self._notices = WarmUpNotices(game, deps)
        self._last_move: tuple[int, int] | None = None
        """The seat of the bot that moved last, and the game's count of steps after that move."""

    async def play(self, seat: int | None) -> None:
        """Makes one move, unless the bot first waits for people to speak."""
        if seat is None:
            await self._play_referee()
            return
        asked = self._game.history.asked[seat]
        if self._is_due(seat, asked) and not self._talk.waits_for_people(seat, self._allowance(seat).pause):
            async with self._talk.floor(seat, min(BOT_DEADLINE, self._allowance(seat).thinking)):
                await self._play_bot(seat, asked)

    async def _play_bot(self, seat: int, asked: int) -> None:
        """If a `strong` bot fails or has no time to search, `easy` is asked. After that, the engine makes the move."""
        game, level = self._game, self._game.state.seats[seat]["bot"]
        if not (level and self._is_due(seat, asked)):
            return
        submit, allowed = partial(self._submit, seat, asked), self._allowance(seat)
        if (action := self._move_without_asking(seat, level, allowed)) is not None:
            await submit(dump_action(action))
            return
        level = without_search(level) if allowed.is_hurried else level
        gives_up_at = time.monotonic() + allowed.waiting
        for tries_left in reversed(range(TRIES)):
            try:
                await submit(await self._ask_until_warm(seat, asked, level, gives_up_at))
                return
            except Refused as refusal:
                failure = refusal
            if ai_calls.is_warming_up(failure):
                self._notices.note_warming(seat)
                # The compiler needs the memory that a worker for `easy` would take.
                if game.match.game.warm_up and may_run_in_engine(game.match.game, level) and self._is_due(seat, asked):
                    await submit(dump_action(quick_move(game.match, seat, level)))
                    return
            elif failure.code == "UNAVAILABLE" and tries_left:
                await asyncio.sleep(min(_PAUSE, allowed.pause, gives_up_at - time.monotonic()))
            elif level != "strong":
                break
            if not self._is_due(seat, asked):
                return
            level = without_search(level)
        if self._is_due(seat, asked):
            log.warning(_NO_ANSWER, game=game.id, seat=seat, cause=failure.code)
            await submit(dump_action(quick_move(game.match, seat, level)))

    def _move_without_asking(self, seat: int, level: Level, allowed: Allowance) -> Action | None:
        """Returns a move that is forced, or that there is no time to ask the AI service for."""
        match = self._game.match
        offered, open_moves = offers(match.game, match.view(seat))
        # An open move may have only one sample, and still leave the bot a choice.
        if len(offered) == 1 and not (open_moves or self._notices.may_be_owed(seat) or self._talk.hears(seat)):
            return offered[0]
        if not allowed.is_hurried:
            return None
        tries_again = self._last_move == (seat, match.state.steps)
        if tries_again and has_overspent_turn(match.state, seat, self._left()) and (way_out := pass_on_offer(offered)):
            return way_out
        return quick_move(match, seat, level) if may_run_in_engine(match.game, level) or not allowed.waiting else None

    async def _play_referee(self) -> None:
        """No seat's clock runs meanwhile. If the referee fails, its first offer is played."""
        game = self._game

        async def submit(action: ActionJson) -> None:
            move: BotMove = {"type": "act", "seat": None, "action": action}
            await game.submit(lambda: move if game.state.awaits_referee else None)

        for _ in range(TRIES):
            if not game.state.awaits_referee:
                return
            snapshot, seconds = game.history.snapshot(REFEREE), REFEREE_DEADLINE
            request: ai_calls.ThinkRequest = {"snapshot": snapshot, "history": "[]", "level": None, "seconds": seconds}
            try:
                await submit(await ai_calls.THINK.call(self._deps.bus, request, seconds))
                return
            except Refused as refusal:
                failure = refusal.code
            if failure != "UNAVAILABLE":
                break
            await asyncio.sleep(_PAUSE)
        if game.state.awaits_referee:
            log.warning(_NO_ANSWER, game=game.id, seat=None, cause=failure)
            await submit(dump_action(game.match.offered(None)[0]))

    async def _ask_until_warm(self, seat: int, asked: int, level: Level, gives_up_at: float) -> ActionJson:
        """Idle workers end, so in a slow game every move may find the bot cold. There it is worth waiting for."""
        waits_until = min(gives_up_at, time.monotonic() + (_SLOW_WARM_UP if self._game.history.is_slow else 0))
        while True:
            try:
                return await self._ask_bot(seat, level, min(BOT_DEADLINE, gives_up_at - time.monotonic()))
            except Refused as refusal:
                if not (
                    ai_calls.is_warming_up(refusal) and time.monotonic() < waits_until and self._is_due(seat, asked)
                ):
                    raise
            await asyncio.sleep(_PAUSE)

    async def _ask_bot(self, seat: int, level: Level, seconds: float) -> ActionJson:
        """Raises `UNAVAILABLE` after `seconds`, which include reading the seat's history and the talk."""
        if seconds <= 0:
            raise unavailable()
        try:
            async with asyncio.timeout(seconds):
                request = await self._request(seat, level, seconds)
                answer = await ai_calls.THINK.call(self._deps.bus, request, BOT_DEADLINE)
        except TimeoutError:
            raise unavailable() from None
        if level == "strong":
            self._notices.note_ready(seat)
        return answer

    async def _request(self, seat: int, level: Level, seconds: float) -> ai_calls.ThinkRequest:
        game, viewer = self._game, seat_viewer(seat)
        heard = await self._talk.heard_by(seat, seconds / 3) if level == "strong" and self._talk.hears(seat) else None
        request: ai_calls.ThinkRequest = {
            "snapshot": game.history.snapshot(viewer),
            "history": await self._history_of(viewer).until(game.log_copy.sequence),
            "level": level,
            "seconds": BOT_DEADLINE,
            "secret": seat in game.state.asked_secretly,
            "thinking": min(THINK_SECONDS, self._allowance(seat).thinking),
            "warm_up_wait": 0 if self._notices.is_warming(seat) else seconds / 3,
        }
        if heard is not None:
            request["talk"] = heard
        return request

    async def _submit(self, seat: int, asked: int, answer: ActionJson) -> None:
        """Lets the bot speak, and makes its move. The move does not fail with the words."""
        game, bus = self._game, self._deps.bus
        if self._deps.settings.chat and self._is_due(seat, asked) and (words := talk.words_of(game, seat, answer)):
            saying = bus.spawn(lobby_calls.SAY_FOR_BOT.call(bus, words))
            if self._talk.hears(seat):
                # The next bot should find the words stored.
                await asyncio.wait([saying], timeout=min(_PAUSE, self._allowance(seat).pause))
        action = {key: value for key, value in answer.items() if key != ai_calls.REMARK}
        move: BotMove = {"type": "act", "seat": seat, "action": action}
        if await game.submit(lambda: move if self._is_due(seat, asked) else None):
            self._last_move = seat, game.state.steps

    def _is_due(self, seat: int, asked: int) -> bool:
        state = self._game.state
        return seat in state.active and state.seats[seat]["bot"] is not None and self._game.history.asked[seat] == asked

    def _allowance(self, seat: int) -> Allowance:
        return allowance(self._game.state, seat, self._left())

    def _left(self) -> dict[str, float]:
        now = self._game.countdowns.now()
        return {name: due - now for name, due in self._game.countdowns.due.items()}

    def _history_of(self, viewer: str) -> BotHistory:
        if viewer not in self._histories:
            reader = LogReader(self._deps.journal, self._game.id)
            self._histories[viewer] = BotHistory(reader, self._game.history.layout, viewer)
        return self._histories[viewer]
