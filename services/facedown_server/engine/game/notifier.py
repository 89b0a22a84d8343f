"""Sending one game's notices: to its people's own sockets at once, and through the lobby by Web Push.

No move waits for either. The lobby stores each push once, so after a takeover the engine can simply repeat them.
"""

import asyncio
from contextlib import suppress

from facedown.kit.core.history import History
from facedown.kit.core.record import Record
from facedown.kit.core.state import State
from facedown.protocol.errors import Refused
from facedown.protocol.notices import UserMessage
from facedown.protocol.views import Outcome
from facedown_server.contracts import lobby_calls, notices
from facedown_server.engine.game.dependencies import Dependencies
from facedown_server.engine.game.news import News, news_after, news_of_turn, with_changed_list

_PAUSES = (1, 2, 4, 8, 15, 30, 60, 0)
"""The seconds after each try to reach a lobby."""


class Notifier:
    """The methods that `note` only collect what `send` then sends."""

    def __init__(self, game_id: str, deps: Dependencies) -> None:
        self._game_id = game_id
        self._deps = deps
        self._messages: list[tuple[str, UserMessage]] = []
        self._pushes: list[lobby_calls.PushNotice] = []
        self._calls = 0

    @property
    def is_busy(self) -> bool:
        return self._calls > 0

    def note(self, history: History, record: Record, before: State) -> None:
        for user in with_changed_list(history, record, before):
            self._messages.append((user, {"type": "changed", "game_id": self._game_id}))
        for news in news_after(history, record, before):
            self._note_message(news)
            # Whoever has a live game open is playing it, and would get a push every few seconds.
            if (
                news.type != "your_turn"
                or history.is_slow
                or not self._deps.presence.has_socket(self._game_id, news.user)
            ):
                self._note_push(history, news, record)
        command = record["command"]
        if command["type"] == "depart" and (seat := command["seat"]) in history.state.active and seat is not None:
            for news in news_of_turn(history, seat, "your_turn"):
                self._note_push(history, news, None)

    def note_recovered(self, history: History, last: Record) -> None:
        """Repeats the pushes of a record whose engine may have died before it had handed them over."""
        before = history.state.copy()
        before.started &= not any(event["type"] == "status" for event in last["events"])
        before.active = ()
        for news in news_after(history, last, before):
            if news.type != "your_turn" or history.is_slow:
                self._note_push(history, news, last)

    def note_deadline(self, history: History, seat: int) -> None:
        for news in news_of_turn(history, seat, "deadline_near"):
            self._note_message(news)
            self._note_push(history, news, None)

    def send(self, history: History) -> None:
        bus = self._deps.bus
        for user, message in self._messages:
            notices.TO_USER.announce(bus, message, notices.to_user(user))
        self._messages.clear()
        if self._pushes:
            request: lobby_calls.PushRequest = {
                "game": self._game_id,
                "title": history.opening["rules"]["title"],
                "move_seconds": history.opening.get("move_seconds"),
                "notices": self._pushes,
            }
            self._pushes, self._calls = [], self._calls + 1
            bus.spawn(self._hand_over(request))

    def _note_message(self, news: News) -> None:
        self._messages.append((news.user, {"type": news.type, "game_id": self._game_id}))

    def _note_push(self, history: History, news: News, cause: Record | None) -> None:
        """Nobody is pushed what they have just done themselves. One who has only sat down may not expect a turn."""
        sender = cause["command"]["user"] if cause else None
        is_first_turn = news.type == "your_turn" and cause is not None and cause["command"]["type"] != "act"
        if is_first_turn or not (sender and sender["id"] == news.user):
            # Whose action came before a turn may be a secret.
            by = sender["name"] if sender and not history.state.started else None
            outcome = _outcome(history.state, news.user)
            self._pushes.append({"type": news.type, "user": news.user, "key": news.key, "by": by, "outcome": outcome})

    async def _hand_over(self, request: lobby_calls.PushRequest) -> None:
        try:
            for pause in _PAUSES:
                with suppress(Refused):
                    return await lobby_calls.PUSH.call(self._deps.bus, request)
                await asyncio.sleep(pause)
        finally:
            self._calls -= 1


def _outcome(state: State, user_id: str) -> Outcome | None:
    if state.result and "outcomes" in state.result and (seat := state.seat_of(user_id)) is not None:
        return state.result["outcomes"][seat]
    return None
