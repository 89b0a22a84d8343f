"""A rematch is an ordinary table, with a seat reserved for each player. They accept by joining it."""

from contextlib import suppress
from typing import Any

from nats.js.errors import KeyNotFoundError, KeyWrongLastSequenceError
from nats.js.kv import KeyValue
from pydantic_core import from_json

from facedown.protocol.errors import Code, Refused
from facedown.protocol.messages import CurrentRematch, Rematch
from facedown.protocol.views import Snapshot, User, is_built_in_bot
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable
from facedown_server.contracts import engine_calls, lobby_calls, notices
from facedown_server.contracts.games import open_game, view_game
from facedown_server.lobby.buckets import open_bucket
from facedown_server.lobby.tables.claims import claim_on, make_claim, new_id
from facedown_server.lobby.tables.invitations import Invitations
from facedown_server.stores.documents import Documents
from facedown_server.stores.renames import Rename, renamed


class Rematches:
    def __init__(self, bus: Bus, claims: KeyValue, invitations: Invitations, renames: Documents[Rename]) -> None:
        self._bus = bus
        self._renames = renames
        self._invitations = invitations
        self._claims = claims

    @classmethod
    async def open(cls, bus: Bus, invitations: Invitations, renames: Documents[Rename]) -> "Rematches":
        return cls(bus, await open_bucket(bus, "openings"), invitations, renames)

    async def offer(self, request: lobby_calls.RematchRequest) -> Snapshot:
        """Whoever asks, and however often, a game has one rematch; a new one only if that table was removed."""
        user, key = request["user"], _key(request["game"])
        old = (await view_game(self._bus, {"game": request["game"], "user": user["id"]})).parse()
        if old["you"]["seat"] is None:
            raise Refused("Only those who played this game can ask for a rematch.", "FORBIDDEN")
        if not old["result"]:
            code: Code = "GAME_STARTED" if old["phase"] else "GAME_NOT_STARTED"
            raise Refused("A rematch can be offered once this game is over.", code)
        for _ in range(5):
            game_id = new_id(old["options"])
            if not (earlier := await make_claim(self._claims, key, game_id)):
                return await self._open(old, game_id, user)
            claim = from_json(earlier.value or b"")
            if table := await self._table(claim["game"], user["id"]):
                return table if claim["opened"] else await self._announce(old, table, user)
            if not claim["opened"]:
                return await self._open(old, claim["game"], user)
            with suppress(KeyWrongLastSequenceError):
                await self._claims.update(key, claim_on(game_id, opened=False), earlier.revision)
                return await self._open(old, game_id, user)
        raise unavailable()

    async def current(self, request: engine_calls.GameRequest) -> CurrentRematch:
        with suppress(KeyNotFoundError):
            claim = from_json((await self._claims.get(_key(request["game"]))).value or b"")
            if claim["opened"] and (table := await self._table(claim["game"], None)) and not _is_declined(table):
                by = renamed(claim["by"], await self._renames.all(), table["created_at"])
                return {"rematch": _described(table, by)}
        return {"rematch": None}

    async def _table(self, game_id: str, user_id: str | None) -> Snapshot | None:
        try:
            return (await view_game(self._bus, {"game": game_id, "user": user_id})).parse()
        except Refused as refusal:
            if refusal.code != "GAME_NOT_FOUND":
                raise
            return None

    async def _open(self, old: Snapshot, game_id: str, user: User) -> Snapshot:
        await self._invitations.require_welcome(user, (seat["user"] for seat in old["seats"] if seat["user"]))
        # A game keeps an old name until it is archived.
        seats = renamed([old["seats"][-1], *old["seats"][:-1]], await self._renames.all(), old["created_at"])
        levels = [seat["bot"] if is_built_in_bot(seat) else None for seat in seats]
        call: engine_calls.OpenRequest = {
            "game": game_id,
            "user": user,
            "id": None,
            "kind": old["kind"],
            "seats": len(seats),
            "seat": None,
            "reserved": [
                (number, seat["user"]) for number, seat in enumerate(seats) if seat["user"] and not levels[number]
            ],
            "bots": [level for level in levels if level],
            # A tournament may have seated a bot at a rated table, which nobody else can.
            "options": _without_rated(old["options"]) if "tournament" in old and any(levels) else old["options"],
            "entropy": "",
        }
        return await self._announce(old, await open_game(self._bus, call), user)

    async def _announce(self, old: Snapshot, table: Snapshot, user: User) -> Snapshot:
        await self._claims.put(_key(old["id"]), claim_on(table["id"], opened=True, by=user))
        notices.REMATCH.announce(self._bus, {"game": old["id"], "rematch": _described(table, user)})
        return table


def _without_rated(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name != "rated"}


def _key(game_id: str) -> str:
    return f"rematch.{game_id}"


def _is_declined(table: Snapshot) -> bool:
    """Whether somebody gave up their seat at the rematch, and all the others have answered."""
    return (
        table["status"] == "waiting"
        and table["phase"] is None
        and not any("reserved" in seat for seat in table["seats"])
    )


def _described(table: Snapshot, by: User) -> Rematch:
    return {"type": "rematch", "game_id": table["id"], "by": by, "status": table["status"]}
