"""The log of what admins and operators do. It holds ids and no names or talk, so nothing in it ever needs removing."""

import secrets
import time
from typing import NotRequired, Unpack

from typing_extensions import TypedDict

from facedown.protocol.club import ACTS_PER_PAGE, ActType, AdminAct, AdminActs
from facedown.protocol.moments import moment
from facedown_server.bus.connection import Bus
from facedown_server.contracts import club_calls
from facedown_server.lobby.admin_sight import AdminSight
from facedown_server.lobby.people.directory import Directory, Namer
from facedown_server.stores.documents import Documents, OptionalBucket


class Subject(TypedDict):
    """What an act was done to. An act on a message has the message's `channel`."""

    user: NotRequired[str]
    game_id: NotRequired[str]
    channel: NotRequired[str]
    tournament_id: NotRequired[str]


class Act(Subject, club_calls.Admin):
    at: str
    type: ActType


def acts_in(bus: Bus, bucket: OptionalBucket) -> Documents[Act]:
    return Documents(bus, bucket, "act")


async def store_act(acts: Documents[Act], admin: club_calls.Admin, act: ActType, **subject: Unpack[Subject]) -> None:
    key = f"{time.time_ns():020}-{secrets.token_hex(4)}"
    await acts.put(key, {"at": moment(time.time()), "type": act, **admin, **subject})


class AdminLog:
    def __init__(self, bus: Bus, acts: Documents[Act], directory: Directory) -> None:
        self._bus = bus
        self._acts = acts
        self._directory = directory

    async def add(self, admin: club_calls.Admin, act: ActType, **subject: Unpack[Subject]) -> None:
        """Call it once an act is known to be allowed, and before doing it, so that none is ever done unlogged."""
        await store_act(self._acts, admin, act, **subject)

    async def page(self, request: club_calls.LogRequest) -> AdminActs:
        namer, sight = await self._directory.namer(), AdminSight(self._bus, request["admin"])
        end = request["skip"] + ACTS_PER_PAGE
        shown: list[AdminAct] = []
        for _, act in sorted((await self._acts.all()).items(), reverse=True):
            if await _may_be_told(sight, act):
                shown.append(_shown(act, namer))
                if len(shown) > end:
                    break
        return {"acts": shown[request["skip"] : end], "next": str(end) if len(shown) > end else None}

    async def about(self, user_id: str) -> list[AdminAct]:
        """What was done to the user, and by the user as an admin, leaving out what the public may not be told yet."""
        namer, sight = await self._directory.namer(), AdminSight(self._bus, {"by": None})
        return [
            _shown(act, namer)
            for _, act in sorted((await self._acts.all()).items())
            if user_id in (act.get("user"), act["by"]) and await _may_be_told(sight, act)
        ]


async def _may_be_told(sight: AdminSight, act: Act) -> bool:
    """That somebody has written in a channel can be a secret of a live game."""
    return "channel" not in act or await sight.may_be_told(act["game_id"], act["channel"])


def _shown(act: Act, namer: Namer) -> AdminAct:
    shown: AdminAct = {"at": act["at"], "type": act["type"], "by": namer(act["by"]) if act["by"] else None}
    if "user" in act:
        shown["user"] = namer(act["user"])
    for key in ("operator", "game_id", "tournament_id"):
        if key in act:
            shown[key] = act[key]
    return shown
