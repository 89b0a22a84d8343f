"""Opening tables, and the rules that span them."""

import hashlib
import time
from contextlib import suppress
from typing import Any

from nats.js.errors import KeyWrongLastSequenceError
from nats.js.kv import KeyValue
from pydantic_core import from_json

from facedown.protocol.errors import Refused
from facedown.protocol.views import Snapshot
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable
from facedown_server.bus.exchanges import TIMEOUT
from facedown_server.contracts import engine_calls, lobby_calls
from facedown_server.contracts.games import open_game, view_game
from facedown_server.lobby.buckets import open_bucket
from facedown_server.lobby.tables.claims import claim_on, make_claim, new_id
from facedown_server.lobby.tables.invitations import Invitations

_FRESH_SECONDS = 60


class Opening:
    """Both buckets hold claims: by command, and by the user who has a lonely table."""

    def __init__(self, bus: Bus, commands: KeyValue, lonely: KeyValue, invitations: Invitations) -> None:
        self._bus = bus
        self._invitations = invitations
        self._commands = commands
        self._lonely = lonely

    @classmethod
    async def open(cls, bus: Bus, invitations: Invitations) -> "Opening":
        return cls(bus, await open_bucket(bus, "openings"), await open_bucket(bus, "lonely"), invitations)

    async def open_table(self, opening: lobby_calls.OpenTableRequest) -> Snapshot:
        table: engine_calls.NewTable = opening
        user, invite = table["user"]["id"], opening.pop("invite", [])
        request: engine_calls.OpenRequest = {**table, "game": new_id(table["options"]), "check_only": False}
        key = request["id"] and hashlib.sha256(f"{user}/{request['id']}".encode()).hexdigest()
        if key and (earlier := await make_claim(self._commands, key, request["game"])):
            claim = from_json(earlier.value or b"")
            request["game"] = claim["game"]
            view: engine_calls.ViewRequest = {"game": claim["game"], "user": user}
            try:
                # A prompt retry must not depend on the database. The log's duplicate window keeps it from reopening.
                if not claim["opened"] and time.time() - claim["at"] < _FRESH_SECONDS:
                    return await engine_calls.VIEW.call(self._bus, view)
                return (await view_game(self._bus, view)).parse()
            except Refused as refusal:
                if claim["opened"] or refusal.code != "GAME_NOT_FOUND":
                    raise
        if invite:
            request["invited"] = await self._invitations.guests(table["user"], invite)
        is_lonely = not (request["bots"] or invite)
        if is_lonely:
            await self._claim_lonely_table(request)
        try:
            snapshot = await open_game(self._bus, request)
        except Refused as refusal:
            if is_lonely and refusal.code != "UNAVAILABLE":
                await self._lonely.delete(user)
            raise
        if is_lonely:
            await self._lonely.put(user, claim_on(request["game"], opened=True))
        if key:
            await self._commands.put(key, claim_on(request["game"], opened=True))
        return snapshot

    async def _claim_lonely_table(self, request: engine_calls.OpenRequest) -> None:
        user, game_id = request["user"]["id"], request["game"]
        for _ in range(5):
            earlier = await make_claim(self._lonely, user, game_id)
            if earlier is None or (claim := from_json(earlier.value or b""))["game"] == game_id:
                return
            if await self._still_holds(claim):
                await engine_calls.OPEN.call(self._bus, {**request, "check_only": True})
                message = "You already have a table that is waiting for players. Go back to it, or close it first."
                raise Refused(message, "TABLE_LIMIT", claim["game"])
            with suppress(KeyWrongLastSequenceError):
                await self._lonely.update(user, claim_on(game_id, opened=False), earlier.revision)
                return
        raise unavailable()

    async def _still_holds(self, claim: dict[str, Any]) -> bool:
        try:
            entry = await engine_calls.ENTRY.call(self._bus, {"game": claim["game"]})
        except Refused as refusal:
            if refusal.code != "GAME_NOT_FOUND":
                raise
            # The request that made the claim may still be on its way to the engine.
            return not claim["opened"] and time.time() - claim["at"] < TIMEOUT
        return entry["lonely"]
