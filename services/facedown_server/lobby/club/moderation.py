"""Reported talk, removing a message, and ending a game."""

import time

from typing_extensions import TypedDict

from facedown.protocol import club
from facedown.protocol.chat import ChatMessage, ChatRemoved, Readers
from facedown.protocol.errors import Refused
from facedown.protocol.moments import moment
from facedown_server.bus.connection import Bus
from facedown_server.contracts import club_calls, engine_calls, notices
from facedown_server.contracts.games import talk_access, view_game
from facedown_server.lobby.admin_log import AdminLog
from facedown_server.lobby.admin_sight import AdminSight
from facedown_server.lobby.people.directory import Directory
from facedown_server.lobby.talk import Talk
from facedown_server.stores.documents import Documents

_REPORTS_SHOWN = 200


class Report(TypedDict):
    """It has no copy of the message, so the words go when the message is removed or expires."""

    game: str
    message: str
    channel: str
    by: list[str]
    at: str


class Moderation:
    def __init__(
        self, bus: Bus, reports: Documents[Report], talk: Talk, directory: Directory, admin_log: AdminLog
    ) -> None:
        self._bus = bus
        self._reports = reports
        self._talk = talk
        self._directory = directory
        self._admin_log = admin_log

    async def report(self, request: club_calls.ReportRequest) -> None:
        game_id, user_id = request["game"], request["user"]
        access = await talk_access(self._bus, {"game": game_id, "user": user_id})
        message = await self._talk.message(game_id, request["message"])
        if message is None or all(each["shown"]["name"] != message["channel"] for each in access["channels"]):
            raise _no_such_message()
        if message["user"]["id"] == user_id:
            raise Refused("You cannot report your own message.", "INVALID_REQUEST")
        first = Report(game=game_id, message=message["id"], channel=message["channel"], by=[], at=moment(time.time()))

        def add(stored: Report | None) -> Report:
            report = stored or first
            return {**report, "by": list(dict.fromkeys([*report["by"], user_id]))}

        await self._reports.edit(_key(game_id, message["id"]), add)

    async def reports(self, admin: club_calls.Admin) -> club.Reports:
        namer, sight = await self._directory.namer(), AdminSight(self._bus, admin)
        shown: list[club.Report] = []
        for key, report in sorted((await self._reports.all()).items(), key=lambda each: each[1]["at"]):
            if len(shown) < _REPORTS_SHOWN and await sight.may_be_told(report["game"], report["channel"]):
                if message := await self._talk.message(report["game"], report["message"]):
                    by = list(map(namer, report["by"]))
                    shown.append({"game_id": report["game"], "message": message, "reported_by": by, "at": report["at"]})
                else:
                    await self._reports.put(key, None)
        return {"reports": shown}

    async def reported_by(self, user_id: str) -> list[Report]:
        """That a user reads a channel can be a secret, so this leaves out what the public may not be told yet."""
        sight = AdminSight(self._bus, {"by": None})
        own = [report for report in (await self._reports.all()).values() if user_id in report["by"]]
        return [{**each, "by": [user_id]} for each in own if await sight.may_be_told(each["game"], each["channel"])]

    async def remove_message(self, request: club_calls.MessageRequest) -> None:
        game_id, (message, readers) = request["game"], await self._readable(request)
        await self._log(request, "remove_message", message)
        await self._talk.store.remove(game_id, message["id"])
        removed = ChatRemoved(type="chat_removed", id=message["id"])
        notices.SAID.announce(self._bus, {"message": removed, "readers": readers}, notices.said_in(game_id))
        await self._reports.put(_key(game_id, message["id"]), None)

    async def dismiss_report(self, request: club_calls.MessageRequest) -> None:
        message, _ = await self._readable(request)
        if await self._reports.get(key := _key(request["game"], message["id"])):
            await self._log(request, "dismiss_report", message)
            await self._reports.put(key, None)

    async def end_game(self, request: club_calls.EndGameRequest) -> club_calls.GameEnded:
        game: engine_calls.GameRequest = {"game": request["game"]}
        try:
            entry = await engine_calls.ENTRY.call(self._bus, game)
        except Refused as refusal:
            if refusal.code != "GAME_NOT_FOUND":
                raise
            # This refuses too, unless the archive has the game.
            await view_game(self._bus, {"game": request["game"], "user": None})
            entry = None
        if entry is None or entry["game"]["result"]:
            raise Refused(f"Game {request['game']} is already over.", "GAME_OVER")
        await self._admin_log.add(request["admin"], "end_game", game_id=request["game"])
        return {"removed": (await engine_calls.ABORT.call(self._bus, game))["removed"]}

    async def _readable(self, request: club_calls.MessageRequest) -> tuple[ChatMessage, Readers]:
        message, sight = (
            await self._talk.message(request["game"], request["message"]),
            AdminSight(self._bus, request["admin"]),
        )
        if message is None or (readers := await sight.readers(request["game"], message["channel"])) is None:
            raise _no_such_message()
        return message, readers

    async def _log(self, request: club_calls.MessageRequest, act: club.ActType, message: ChatMessage) -> None:
        author, channel = message["user"]["id"], message["channel"]
        await self._admin_log.add(request["admin"], act, user=author, game_id=request["game"], channel=channel)


def _key(game_id: str, message_id: str) -> str:
    return f"{game_id}-{message_id}"


def _no_such_message() -> Refused:
    return Refused("There is no such message. It may have been removed.", "NOT_FOUND")
