"""What the other services ask of the engine."""

import secrets
import time
from collections import deque

from facedown.kit.play.match import Match
from facedown.protocol.errors import Refused, game_not_found
from facedown.protocol.messages import Kinds
from facedown.protocol.moments import moment
from facedown.protocol.views import Snapshot
from facedown_server.bus.answers import NO_ANSWER, Endpoint, NoAnswer
from facedown_server.bus.calls import Empty
from facedown_server.contracts import engine_calls
from facedown_server.contracts.game_list import Entry
from facedown_server.engine.live_game import LiveGame
from facedown_server.engine.live_games import Room
from facedown_server.runtime.settings import Settings
from facedown_server.stores.damage import Damaged


class Requests:
    def __init__(self, room: Room, settings: Settings) -> None:
        self._room = room
        self._last_leaves: deque[tuple[str, str, str | None]] = deque(maxlen=200)
        """A removed table leaves no log in which to find that its last command is being repeated."""
        self._kinds: Kinds = {
            "kinds": [game.description() for game in room.kinds.values()],
            "grace_seconds": settings.grace_seconds,
        }

    def endpoints(self) -> list[Endpoint]:
        return [
            engine_calls.KINDS.handled_by(self.kinds),
            engine_calls.OPEN.handled_by(self.open),
            engine_calls.COMMAND.handled_by(self.command),
            engine_calls.VIEW.handled_by(self.view),
            engine_calls.ABORT.handled_by(self.abort),
            engine_calls.ENTRY.handled_by(self.entry),
            engine_calls.ACTIVE.handled_by(self.active),
            engine_calls.VERSIONS.handled_by(self.versions),
            engine_calls.PRESENCE.handled_by(self.presence),
        ]

    async def kinds(self, request: object) -> Kinds:
        return self._kinds

    async def open(self, request: engine_calls.OpenRequest) -> Snapshot | None:
        kinds, user = self._room.kinds, request["user"]
        if request["kind"] not in kinds:
            message = f"There is no game “{request['kind']}” here. Choose from: {', '.join(kinds)}."
            raise Refused(message, "INVALID_REQUEST")
        now, seed = moment(time.time()), secrets.token_bytes(32)
        match = Match.new(kinds[request["kind"]], request["game"], seed, now, request["seats"], request["options"])
        if request.get("check_only"):
            return None
        steward = self._room.stewards.get(request["game"])
        game = steward.game if steward else self._room.new_game(match)
        command = {
            "type": "open",
            "user": user,
            "id": request["id"],
            "seat": request["seat"],
            "reserved": request["reserved"],
            "bots": request["bots"],
            "entropy": request["entropy"],
        }
        await game.submit(lambda: None if game.history.length else command)
        return _snapshot(game, user["id"])

    async def command(self, request: engine_calls.CommandRequest) -> Snapshot | engine_calls.Receipt | NoAnswer:
        user = request["command"]["user"]["id"]
        sent = (request["game"], user, request["command"]["id"])
        if request["command"]["type"] == "leave" and sent in self._last_leaves:
            return {"version": 0}
        game = (await self._room.find(request["game"])).game
        written = await game.submit(lambda: request["command"])
        if written and game.match.state.removed:
            self._last_leaves.append(sent)
        if request["brief"]:
            return NO_ANSWER if written else {"version": game.history.versions.get(game.history.viewer_of(user), 0)}
        return _snapshot(game, user)

    async def view(self, request: engine_calls.ViewRequest) -> Snapshot:
        user = request["user"]
        if user and "edge" in request:
            self._room.presence.report(request["edge"], request["game"], user, on=True)
        steward = await self._room.find(request["game"])
        await steward.game.refresh()
        steward.game.require_rules()
        await steward.settle_presence()
        if steward.game.match.state.removed:
            raise game_not_found()
        return _snapshot(steward.game, user)

    async def abort(self, request: engine_calls.GameRequest) -> Entry:
        game = (await self._room.find(request["game"])).game
        await game.submit(lambda: {"type": "abort"})
        return game.entry()

    async def entry(self, request: engine_calls.GameRequest) -> Entry:
        try:
            game = (await self._room.find(request["game"])).game
            await game.refresh()
        except Damaged:
            # The lobby asks whether a user's table is still waiting. A damaged one must not keep them from another.
            raise game_not_found() from None
        return game.entry()

    async def active(self, request: engine_calls.ViewRequest) -> engine_calls.Turn:
        game = (await self._room.find(request["game"])).game
        await game.refresh()
        shown = game.history.snapshot(game.history.viewer_of(request["user"]))
        return {"active": shown["active"], "timers": shown["timers"]}

    async def versions(self, games: list[str]) -> dict[str, dict[str, int]]:
        """A game that is left out is finished or not loaded yet, so its viewers should ask for a snapshot."""
        held = (self._room.stewards.get(game_id) for game_id in games)
        return {each.game.id: each.game.history.versions for each in held if each and not each.game.stale}

    async def presence(self, request: engine_calls.PresenceReport) -> Empty:
        for game_id, user, on in request["sockets"]:
            self._room.presence.report(request["edge"], game_id, user, on=on)
            if steward := self._room.stewards.get(game_id):
                steward.review()
        return {}


def _snapshot(game: LiveGame, user_id: str | None) -> Snapshot:
    return game.match.snapshot(game.history.viewer_of(user_id))
