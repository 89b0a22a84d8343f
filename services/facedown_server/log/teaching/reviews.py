"""A finished game's review, a page at a time."""

import time
from typing import cast

from msgspec.json import decode

from facedown.kit.core.history import History
from facedown.protocol.errors import Refused
from facedown.protocol.teaching import Review, ReviewedMove
from facedown_server.bus.connection import Bus
from facedown_server.contracts import teacher_calls
from facedown_server.contracts.log_calls import ReviewRequest
from facedown_server.log.record_cache import CachedGame, RecordCache
from facedown_server.log.teaching.advice import AdviceStore
from facedown_server.log.teaching.hints import hint_given
from facedown_server.log.teaching.positions import own_moves, position_at, position_name
from facedown_server.log.teaching.shared_jobs import SharedJobs
from facedown_server.log.teaching.table_talk import talk_at

MOVES_PER_PAGE = 200
_PAGE_SECONDS = 1.0
"""A page takes on no further move after this long, so that results come as they are ready, and nobody hogs the bot."""


class Reviews:
    def __init__(self, bus: Bus, cache: RecordCache, store: AdviceStore) -> None:
        self._bus = bus
        self._cache = cache
        self._store = store
        self._jobs = SharedJobs(bus, is_held=_has_failed)

    async def answer(self, request: ReviewRequest) -> Review:
        game = await self._cache.get(request["game"])
        seat = _seat_to_review(game.history, request)
        moments, start = own_moves(game, seat), request["cursor"]
        if start > len(moments):
            raise Refused("That cursor did not come from this review. Pass on `next` as it is.", "INVALID_REQUEST")
        judged: list[ReviewedMove | None] = []
        ends_at = time.monotonic() + _PAGE_SECONDS
        for moment in moments[start : start + MOVES_PER_PAGE]:
            try:
                judged.append(await self._judged(game, seat, moment))
            except Refused:
                if not judged:
                    raise
                break
            if time.monotonic() >= ends_at:
                break
        done, total = start + len(judged), len(moments)
        return {"seat": seat, "moves": [*filter(None, judged)], "next": done if done < total else None, "total": total}

    async def _judged(self, game: CachedGame, seat: int, moment: int) -> ReviewedMove | None:
        name = position_name(game, seat, moment)
        return await self._jobs.answer(name, lambda: self._find_or_judge(game, seat, moment, name))

    async def _find_or_judge(self, game: CachedGame, seat: int, moment: int, name: str) -> ReviewedMove | None:
        if stored := await self._store.find(f"move-{name}"):
            return cast(ReviewedMove | None, decode(stored))
        played = game.records[moment]["command"]["action"]
        hint = await hint_given(self._store, name)
        hinted = hint["action"] if hint else None
        decision = teacher_calls.Decision(**position_at(game, seat, moment), played=played, hinted=hinted)
        decision["talk"] = await talk_at(self._bus, game, moment)
        move = await teacher_calls.JUDGE.call(self._bus, decision)
        # A failure need not happen again, so it is not stored.
        return move if _has_failed(move) else await self._store.keep(f"move-{name}", move)


def _has_failed(move: ReviewedMove | None) -> bool:
    return move is not None and "failed" in move


def _seat_to_review(history: History, request: ReviewRequest) -> int:
    state = history.state
    if state.status != "finished":
        raise Refused("A game can be reviewed only once it is over.", "FORBIDDEN")
    seat = request["seat"]
    if seat is None and request["user"]:
        seat = state.seat_of(request["user"])
    if seat is None or seat >= len(state.seats):
        raise Refused(f"Say which “seat” to review, from 0 to {len(state.seats) - 1}.", "INVALID_REQUEST")
    return seat
