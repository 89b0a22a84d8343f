"""Turning the engine's notices into a push for each device that takes them."""

import hashlib
import time

from facedown.protocol.notices import PushMessage
from facedown_server.bus.connection import Bus
from facedown_server.contracts.lobby_calls import PushNotice, PushRequest
from facedown_server.lobby.push import wording
from facedown_server.lobby.push.outbox import Outbox
from facedown_server.lobby.push.subscriptions import Subscriptions

_LIVE_SECONDS = 1800
_SLOW_SECONDS = 14 * 86400
"""For how long a push of a live game, and one of a slow game, is still worth showing on a phone that was off."""


class Pushes:
    def __init__(self, bus: Bus, subscriptions: Subscriptions) -> None:
        self.outbox = Outbox(bus, subscriptions.deliver)
        self._bus = bus
        self._subscriptions = subscriptions

    async def store(self, request: PushRequest) -> None:
        now, has_added = time.time(), False
        for notice in request["notices"]:
            for device in await self._subscriptions.devices_of(notice["user"]):
                has_added = True
                await self.outbox.add(
                    {
                        "user": notice["user"],
                        "device": device,
                        "message": _message(request, notice),
                        "stale_at": now + _useful_seconds(request, notice),
                        "tries": 0,
                        "next_try_at": now,
                    }
                )
        if has_added:
            self._bus.spawn(self.outbox.send_due())


def _message(request: PushRequest, notice: PushNotice) -> PushMessage:
    identity = f"{request['game']}/{notice['user']}/{notice['type']}/{notice['key']}"
    return {
        "id": hashlib.sha256(identity.encode()).hexdigest()[:24],
        "type": notice["type"],
        "game_id": request["game"],
        "title": wording.title(request, notice),
        "body": wording.body(request, notice),
    }


def _useful_seconds(request: PushRequest, notice: PushNotice) -> float:
    if not (move_seconds := request["move_seconds"]):
        return _LIVE_SECONDS
    return max(move_seconds, _LIVE_SECONDS) if notice["type"] in ("your_turn", "deadline_near") else _SLOW_SECONDS
