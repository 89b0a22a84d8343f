"""What an admin may know of a game's talk: while the game is live, just what they could read as an ordinary user."""

from typing import NamedTuple

from facedown.protocol.chat import Readers
from facedown.protocol.errors import Refused
from facedown.protocol.options import is_unlisted
from facedown_server.bus.connection import Bus
from facedown_server.contracts import club_calls, engine_calls

_ANYONE: Readers = {"users": [], "others": "anyone", "barred": []}


class _LiveGame(NamedTuple):
    channels: dict[str, Readers]
    is_hidden: bool
    """The game is unlisted and the admin has no place in it, so even its id is a secret."""


class AdminSight:
    """It is for one request. An operator counts as the public, since they may be a player too."""

    def __init__(self, bus: Bus, admin: club_calls.Admin) -> None:
        self._bus = bus
        self._user_id = admin["by"]
        self._games: dict[str, _LiveGame | None] = {}

    async def readers(self, game_id: str, channel: str) -> Readers | None:
        """Who may be told of a change in the channel, or None if the admin may not read it."""
        game = await self._live_game(game_id)
        return game.channels.get(channel) if game else _ANYONE

    async def may_be_told(self, game_id: str, channel: str) -> bool:
        game = await self._live_game(game_id)
        return game is None or (channel in game.channels and not game.is_hidden)

    async def _live_game(self, game_id: str) -> _LiveGame | None:
        if game_id not in self._games:
            self._games[game_id] = await self._ask_engine({"game": game_id, "user": self._user_id})
        return self._games[game_id]

    async def _ask_engine(self, request: engine_calls.ViewRequest) -> _LiveGame | None:
        try:
            view = await engine_calls.VIEW.call(self._bus, request)
            access = await engine_calls.ACCESS.call(self._bus, request)
        except Refused as refusal:
            if refusal.code == "UNAVAILABLE":
                raise
            # Any other refusal is of a game that is damaged or has lost its rules, and may yet go on.
            return None if refusal.code == "GAME_NOT_FOUND" else _LiveGame({}, is_hidden=True)
        channels = {each["shown"]["name"]: each["readers"] for each in access["channels"]}
        is_hidden = is_unlisted(view["options"]) and view["you"]["role"] == "public"
        return None if view["result"] else _LiveGame(channels, is_hidden)
