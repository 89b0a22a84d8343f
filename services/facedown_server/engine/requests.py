"""What the other services ask of the engine."""

import secrets
import time
from collections import deque

from facedown.kit.play.leaving import has_part
from facedown.kit.play.match import Match
from facedown.protocol.chat import Access
from facedown.protocol.errors import Refused, game_not_found
from facedown.protocol.messages import Kinds
from facedown.protocol.moments import moment
from facedown.protocol.rules import Rules
from facedown.protocol.views import Snapshot
from facedown_server.bus.answers import NO_ANSWER, Endpoint, NoAnswer
from facedown_server.bus.calls import Empty
from facedown_server.contracts import engine_calls
from facedown_server.contracts.game_list import Entry
from facedown_server.engine.commands import Dismiss, Open
from facedown_server.engine.game import attendance, talk
from facedown_server.engine.game.listing import entry_of
from facedown_server.engine.game.live_game import LiveGame
from facedown_server.engine.live_games import LiveGames
from facedown_server.engine.offered import offered_games
from facedown_server.runtime.settings import Settings
from facedown_server.stores.damage import Damaged

_WATCHED_SECONDS = 12
"""An edge asks about a quiet socket's game more often than this, so a slow game stays in memory while it is watched."""


class Requests:
    def __init__(self, games: LiveGames, settings: Settings) -> None:
        self._games = games
        self._last_leaves: deque[tuple[str, str, str | None]] = deque(maxlen=200)
        """The commands that have lately removed a table. Such a table has no log in which a repeat could be found."""
        self._offered = offered_games(games.catalog, settings.offered_kinds)
        self._kinds: Kinds = {
            "kinds": [game.description() for game in self._offered.values()],
            "grace_seconds": settings.grace_seconds,
        }

    def endpoints(self) -> list[Endpoint]:
        return [
            engine_calls.KINDS.handled_by(self.kinds),
            engine_calls.PICTURE.handled_by(self.picture),
            engine_calls.OPEN.handled_by(self.open),
            engine_calls.COMMAND.handled_by(self.command),
            engine_calls.VIEW.handled_by(self.view),
            engine_calls.RULES.handled_by(self.rules),
            engine_calls.ABORT.handled_by(self.abort),
            engine_calls.DISMISS.handled_by(self.dismiss),
            engine_calls.ENTRY.handled_by(self.entry),
            engine_calls.ACTIVE.handled_by(self.active),
            engine_calls.ACCESS.handled_by(self.access),
            engine_calls.VERSIONS.handled_by(self.versions),
            engine_calls.PRESENCE.handled_by(self.presence),
        ]

    async def kinds(self, request: Empty) -> Kinds:
        return self._kinds

    async def picture(self, request: engine_calls.PictureRequest) -> engine_calls.Picture:
        game = self._games.catalog.games.get(request["kind"])
        if game is None or (picture := game.pictures.get(request["name"])) is None:
            raise Refused("No game here has such a picture.", "NOT_FOUND")
        return {"svg": picture.svg, "digest": picture.digest}

    async def open(self, request: engine_calls.OpenRequest) -> Snapshot | None:
        kinds, user = self._offered, request["user"]
        if request["kind"] not in kinds:
            message = f"There is no game “{request['kind']}” here. Choose from: {', '.join(kinds)}."
            raise Refused(message, "INVALID_REQUEST")
        now, seed = moment(time.time()), secrets.token_bytes(32)
        match = Match.new(kinds[request["kind"]], request["game"], seed, now, request["seats"], request["options"])
        if request.get("check_only"):
            return None
        if self._games.catalog.is_replaced(request["kind"]):
            match.history.opening["replaces_built_in"] = True
        game = self._games.get(request["game"]) or self._games.new_game(match)
        command: Open = {
            "type": "open",
            "user": user,
            "id": request["id"],
            "seat": request["seat"],
            "reserved": request["reserved"],
            "bots": request["bots"],
            "entropy": request["entropy"],
        }
        if invited := request.get("invited"):
            command["invited"] = invited
        await game.submit(lambda: None if game.history.length else command)
        return _snapshot(game, user["id"])

    async def command(self, request: engine_calls.CommandRequest) -> Snapshot | engine_calls.Receipt | NoAnswer:
        user = request["command"]["user"]["id"]
        sent = (request["game"], user, request["command"]["id"])
        if request["command"]["type"] == "leave" and sent in self._last_leaves:
            return {"version": 0}
        game = await self._games.find(request["game"])
        written = await game.submit(lambda: request["command"])
        if written and game.state.removed:
            self._last_leaves.append(sent)
        if request["brief"]:
            return NO_ANSWER if written else {"version": game.history.versions.get(game.history.viewer_of(user), 0)}
        return _snapshot(game, user)

    async def view(self, request: engine_calls.ViewRequest) -> Snapshot:
        user = request["user"]
        if user and "edge" in request:
            self._games.deps.presence.report(request["edge"], request["game"], user, on=True)
        game = await self._games.find(request["game"])
        if "edge" in request:
            self._games.keep_awake(game.id, _WATCHED_SECONDS)
        await game.refresh()
        game.require_rules()
        await attendance.write_changes(game, self._games.deps)
        if game.state.removed:
            raise game_not_found()
        return _snapshot(game, user)

    async def rules(self, request: engine_calls.GameRequest) -> Rules:
        return (await self._games.find(request["game"])).history.opening["rules"]

    async def abort(self, request: engine_calls.GameRequest) -> Entry:
        game = await self._games.find(request["game"])
        await game.submit(lambda: {"type": "abort"})
        return entry_of(game.match)

    async def dismiss(self, request: engine_calls.DismissRequest) -> None:
        game = await self._games.find(request["game"])
        command: Dismiss = {"type": "dismiss", "target": request["user"], "reason": request["reason"]}
        await game.submit(lambda: command if has_part(game.history, request["user"]) else None)

    async def entry(self, request: engine_calls.GameRequest) -> Entry:
        try:
            game = await self._games.find(request["game"])
            await game.refresh()
        except Damaged:
            # The lobby asks whether a user's table is still waiting. A damaged table must not block a new one.
            raise game_not_found() from None
        return entry_of(game.match)

    async def active(self, request: engine_calls.ViewRequest) -> engine_calls.Turn:
        game = await self._games.find(request["game"])
        await game.refresh()
        shown = game.history.snapshot(game.history.viewer_of(request["user"]))
        return {"active": shown["active"], "timers": shown["timers"]}

    async def access(self, request: engine_calls.ViewRequest) -> Access:
        game = await self._games.find(request["game"])
        # Not `refresh`, which may write a record that everybody sees. Talk in a private channel must set off none.
        if game.log_copy.is_stale:
            await game.repair()
        game.require_rules()
        if game.state.removed:
            raise game_not_found()
        return talk.access(game, request["user"])

    async def versions(self, games: list[str]) -> dict[str, dict[str, int]]:
        """A game that is left out is finished or not loaded yet, so its viewers should ask for a snapshot."""
        for game_id in games:
            self._games.keep_awake(game_id, _WATCHED_SECONDS)
        held = map(self._games.get, games)
        return {game.id: game.history.versions for game in held if game and not game.log_copy.is_stale}

    async def presence(self, request: engine_calls.PresenceReport) -> Empty:
        for game_id, user, on in request["sockets"]:
            self._games.deps.presence.report(request["edge"], game_id, user, on=on)
            self._games.review(game_id)
        return {}


def _snapshot(game: LiveGame, user_id: str | None) -> Snapshot:
    return game.match.snapshot(game.history.viewer_of(user_id))
