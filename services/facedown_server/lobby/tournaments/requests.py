"""What people ask of tournaments."""

import hashlib
import time
from collections.abc import Callable
from copy import deepcopy

from facedown.protocol import tournaments
from facedown.protocol.club import ActType
from facedown.protocol.errors import Refused
from facedown.protocol.moments import moment
from facedown.protocol.rules import Kind
from facedown_server.bus.connection import Bus
from facedown_server.contracts import club_calls, engine_calls, tournament_calls
from facedown_server.lobby.accounts.store import Accounts
from facedown_server.lobby.admin_log import AdminLog, Subject
from facedown_server.lobby.people.directory import Directory
from facedown_server.lobby.tables.claims import new_id
from facedown_server.lobby.tables.listing import Listing
from facedown_server.lobby.tournaments import rounds, shown
from facedown_server.lobby.tournaments.state import HOST_NAME, Tournament
from facedown_server.stores.documents import Documents

_MOST_UNFINISHED = 5
_LIVE_WAIT_SECONDS = 300
_REFUSED_OPTIONS = ("unlisted", "observers", "host_only")
_ADMIN_ACTS: dict[str, ActType] = {
    "start": "start_tournament",
    "end": "end_tournament",
    "rename": "rename_tournament",
    "remove": "remove_from_tournament",
    "enter": "enter_in_tournament",
}


class Tournaments:
    def __init__(
        self,
        bus: Bus,
        stored: Documents[Tournament],
        accounts: Accounts,
        directory: Directory,
        listing: Listing,
        admin_log: AdminLog,
    ) -> None:
        self._bus = bus
        self._stored = stored
        self._accounts = accounts
        self._directory = directory
        self._listing = listing
        self._admin_log = admin_log

    async def open(self, request: tournament_calls.OpenRequest) -> tournaments.Tournament:
        user_id = request["user"]
        # A repeat of the request finds the tournament that the first one has made.
        tournament_id = hashlib.sha256(f"{user_id}/{request['id']}".encode()).hexdigest()[:12]
        if not await self._stored.get(tournament_id):
            await self._require_may_organise(user_id)
            new = _new_tournament(tournament_id, request, await self._checked_kind(request))
            await self._stored.edit(tournament_id, lambda earlier: earlier or new)
        return await self.view({"tournament": tournament_id, "user": user_id})

    async def view(self, request: tournament_calls.ViewRequest) -> tournaments.Tournament:
        return await self._shown(_required(await self._stored.get(request["tournament"])), request["user"])

    async def page(self, request: tournament_calls.ListRequest) -> tournaments.Tournaments:
        user_id, namer, start = request["user"], await self._directory.namer(), request["skip"]
        found = [
            each
            for each in (await self._stored.all()).values()
            if (each["pairings"] or each["status"] != "finished") and (not request["mine"] or _has_part(each, user_id))
        ]
        found.sort(key=lambda each: (each["status"] != "finished", each["created_at"], each["id"]), reverse=True)
        end = start + tournaments.TOURNAMENTS_PER_PAGE
        page = [shown.summary(each, user_id, namer) for each in found[start:end]]
        return {"tournaments": page, "next": str(end) if len(found) > end else None}

    async def change(self, request: tournament_calls.ChangeRequest) -> tournaments.Tournament:
        user_id = request["user"]
        changes: dict[tournament_calls.Change, Callable[[Tournament], None]] = {
            "join": lambda each: rounds.join(each, user_id),
            "leave": lambda each: rounds.take_out(each, user_id, "left"),
            "start": lambda each: rounds.start(each, time.time()),
            "end": rounds.end,
            "rename": lambda each: each.update({"name": request["name"]}),
            "remove": lambda each: rounds.take_out(each, request["target"], "removed"),
            "enter": lambda each: rounds.enter(each, request["target"]),
        }
        if request["change"] == "enter":
            await self._require_willing_bot(request)
        if request["change"] in _ADMIN_ACTS:
            await self._require_say(request, changes[request["change"]])
        return await self._shown(await self._edit(request["tournament"], changes[request["change"]]), user_id)

    async def take_out(self, user_id: str) -> None:
        """For a user who is banned or deleted. What they have organised goes on, and an admin can run it."""
        for each in list((await self._stored.all()).values()):
            if each["status"] != "finished" and user_id in each["players"]:
                await self._edit(each["id"], lambda stored: rounds.take_out(stored, user_id, "left"))

    async def all_of(self, user_id: str) -> list[tournaments.Tournament]:
        own = [each for each in (await self._stored.all()).values() if _has_part(each, user_id)]
        return [await self._shown(each, user_id) for each in own]

    async def _require_may_organise(self, user_id: str) -> None:
        if (await self._accounts.require(user_id)).muted:
            raise Refused("An admin has muted you, so you cannot set up a tournament.", "FORBIDDEN")
        own = [each for each in (await self._stored.all()).values() if each["organiser"] == user_id]
        if sum(each["status"] != "finished" for each in own) >= _MOST_UNFINISHED:
            raise Refused(f"You are running {_MOST_UNFINISHED} tournaments already. End one first.", "TABLE_LIMIT")

    async def _require_willing_bot(self, request: tournament_calls.ChangeRequest) -> None:
        tournament = _required(await self._stored.get(request["tournament"]))
        account = await self._accounts.require(request["target"])
        name = account.user["name"]
        if "bot" not in account.user:
            raise Refused(f"{name} is not a bot. People join by the tournament's link.", "FORBIDDEN")
        if account.banned or request["user"] in account.blocked:
            raise Refused(f"{name} is not taking your invitations.", "FORBIDDEN")
        if tournament["kind"] not in account.plays:
            raise Refused(f"{name} does not play this game.", "FORBIDDEN")

    async def _checked_kind(self, request: tournament_calls.OpenRequest) -> Kind:
        """Has the engine check a table of this game and these options."""
        if refused := [name for name in _REFUSED_OPTIONS if request["options"].get(name)]:
            raise Refused(f"A tournament's tables cannot have the option “{refused[0]}”.", "INVALID_REQUEST")
        table: engine_calls.OpenRequest = {
            "game": new_id({}),
            "check_only": True,
            "user": {"id": request["user"], "name": HOST_NAME},
            "id": None,
            "kind": request["kind"],
            "seats": request["seats"],
            "seat": None,
            "reserved": [],
            "bots": [],
            "options": request["options"],
            "entropy": "",
        }
        await engine_calls.OPEN.call(self._bus, table)
        kinds = (await engine_calls.KINDS.call(self._bus, {}))["kinds"]
        return next(kind for kind in kinds if kind["kind"] == request["kind"])

    async def _require_say(self, request: tournament_calls.ChangeRequest, change: Callable[[Tournament], None]) -> None:
        """An admin may act for the organiser, and that is logged if it changes anything."""
        before, user_id = _required(await self._stored.get(request["tournament"])), request["user"]
        admin = request.get("admin", club_calls.Admin(by=user_id))
        if "admin" not in request:
            account = await self._accounts.require(user_id)
            if account.muted and request["change"] == "rename":
                raise Refused("An admin has muted you, so you cannot name a tournament.", "FORBIDDEN")
            if before["organiser"] == user_id:
                return
            if not account.admin:
                raise Refused("Only the tournament's organiser, or an admin, can do that.", "FORBIDDEN")
        after = deepcopy(before)
        change(after)
        if after != before:
            subject: Subject = {"tournament_id": before["id"]}
            if "target" in request:
                subject["user"] = request["target"]
            await self._admin_log.add(admin, _ADMIN_ACTS[request["change"]], **subject)

    async def _edit(self, tournament_id: str, change: Callable[[Tournament], None]) -> Tournament:
        def changed(tournament: Tournament) -> None:
            change(tournament)
            tournament["changed_at"] = time.time()

        return _required(await self._stored.alter(tournament_id, changed))

    async def _shown(self, tournament: Tournament, user_id: str | None) -> tournaments.Tournament:
        return shown.whole(tournament, user_id, await self._directory.namer(), await self._listing.rows.by_id())


def _required(tournament: Tournament | None) -> Tournament:
    if tournament is None:
        raise tournaments.tournament_not_found()
    return tournament


def _has_part(tournament: Tournament, user_id: str | None) -> bool:
    return user_id == tournament["organiser"] or user_id in tournament["players"]


def _new_tournament(tournament_id: str, request: tournament_calls.OpenRequest, kind: Kind) -> Tournament:
    seats = request["seats"] or min((count for count in kind["seat_counts"] if count > 1), default=1)
    if seats < 2:
        raise Refused("A tournament needs tables of at least two.", "WRONG_PLAYER_COUNT")
    # A game may have options of its own under these names.
    move_seconds = None if kind.get("live_only") else request["options"].get("move_seconds")
    is_rated = not kind.get("unrated") and request["options"].get("rated") is True
    wait_seconds = request["wait_seconds"] or move_seconds or _LIVE_WAIT_SECONDS
    if not move_seconds and wait_seconds > (most := tournaments.MAX_LIVE_WAIT_SECONDS):
        raise Refused(f"In a live tournament, “wait_seconds” can be at most {most}.", "INVALID_REQUEST")
    return {
        "id": tournament_id,
        "name": request["name"],
        "kind": request["kind"],
        "system": request["system"],
        "seats": seats,
        "seat_counts": kind["seat_counts"],
        "options": request["options"],
        "is_rated": is_rated,
        "is_cooperative": kind.get("cooperative", False),
        "lowest_wins": kind.get("lowest_wins", False),
        "move_seconds": move_seconds,
        "wait_seconds": wait_seconds,
        "break_seconds": request["break_seconds"],
        "organiser": request["user"],
        "created_at": moment(time.time()),
        "changed_at": time.time(),
        "status": "open",
        "rounds": request["rounds"],
        "players": {request["user"]: "in"} if request["play"] else {},
        "barred": [],
        "starters": 0,
        "pairings": [],
        "is_in_break": False,
        "due_at": 0,
        "seen_at": 0,
        "is_ended": False,
        "unused_games": [],
    }
