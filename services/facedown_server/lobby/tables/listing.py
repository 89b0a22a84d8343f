"""The list of games: the live ones from the `tables` bucket, merged with the archive's."""

import asyncio
import heapq
from contextlib import suppress
from operator import itemgetter
from sys import intern
from typing import NamedTuple, cast

from facedown.protocol.errors import Refused
from facedown.protocol.messages import GAMES_PER_PAGE, GameList
from facedown.protocol.options import is_unlisted
from facedown.protocol.views import Status, Summary
from facedown_server.bus.connection import Bus
from facedown_server.contracts import engine_calls, game_list, log_calls
from facedown_server.lobby.shared_reads import SharedReads
from facedown_server.stores.table_mirror import TableMirror
from facedown_server.stores.tables import Tables

_ARCHIVE_PATIENCE = 2.0


class Row(NamedTuple):
    """What the list is searched and sorted by. Of a slow game nothing more is kept, as there may be very many."""

    created_at: str
    id: str
    status: Status
    kind: str
    is_unlisted: bool
    seated: tuple[str, ...]
    reserved: tuple[str, ...]
    others: tuple[str, ...]
    """The host and the observers."""
    game: Summary | None


class Listing:
    def __init__(self, bus: Bus, tables: Tables) -> None:
        self._bus = bus
        self._tables = tables
        self.rows = TableMirror(bus, tables, self._keep)
        self._reads = SharedReads(self.rows.by_id)
        self._ids_by_user: dict[str, list[str]] = {}
        """The games in which each user has a seat or a reservation, among those in which they once had one."""
        self._indexed = 0

    async def refresh(self) -> None:
        """Reads the changes, and makes the index anew once most of it is out of date."""
        rows = await self.rows.by_id()
        if self._indexed > 2 * len(rows):
            self._ids_by_user, self._indexed = {}, 0
            for row in rows.values():
                self._index(row)

    async def games(self, request: game_list.ListRequest) -> GameList:
        limit, page = request["limit"], GameList(games=[], next=None)
        # A game is in the archive before it leaves the bucket, so in this order none falls between the two.
        found = {game["id"]: game for game in await self._live(request, limit + 1)}
        if request["status"] in (None, "finished"):
            try:
                archived = await log_calls.GAMES.call(self._bus, {**request, "limit": limit + 1}, _ARCHIVE_PATIENCE)
                found.update((game["id"], game) for game in archived)
            except Refused:
                page["partial"] = True
        newest = heapq.nlargest(limit + 1, found.values(), key=_place)
        page["games"] = newest[:limit]
        if len(newest) > limit:
            page["next"] = game_list.write_cursor(_place(newest[limit - 1]))
        if user := request["user"]:
            page["games"] = await asyncio.gather(*(self._with_turn(game, user) for game in page["games"]))
        return page

    async def unfinished_games_of(self, user: str) -> list[Summary] | None:
        """The user's waiting games and then those in play, as `games` gives them. None if they exceed a page."""
        rows = [row for row in await self._rows_of(user) if row.status != "finished"]
        if len(rows) > GAMES_PER_PAGE:
            return None
        games = [game for game in await self._summaries(rows) if game["status"] != "finished"]
        games.sort(key=lambda game: (game["status"] == "waiting", _place(game)), reverse=True)
        return await asyncio.gather(*(self._with_turn(game, user) for game in games))

    async def waiting_for(self, user: str) -> list[Summary]:
        """The tables at which a seat is reserved for the user."""
        return await self._summaries([row for row in await self.rows.values() if user in row.reserved])

    async def live_games_of(self, user: str) -> list[str]:
        """The ids of the unfinished games in which the user has any part."""
        rows = (row for row in await self.rows.values() if row.status != "finished")
        return [row.id for row in rows if user in (*row.seated, *row.reserved, *row.others)]

    async def _live(self, request: game_list.ListRequest, count: int) -> list[Summary]:
        """The newest games in the bucket that match."""
        candidates = await self._rows_of(request["user"]) if request["user"] else (await self._reads.read()).values()
        rows = [row for row in candidates if _matches(row, request)]
        rows.sort(key=itemgetter(0, 1))
        games: list[Summary] = []
        while rows and (lacking := count - len(games)):
            read, rows = await self._summaries(rows[-lacking:]), rows[:-lacking]
            games += (game for game in read if request["status"] in (None, game["status"]))
        return games

    async def _rows_of(self, user: str) -> list[Row]:
        by_id = await self._reads.read()
        rows = map(by_id.get, set(self._ids_by_user.get(user, ())))
        return [row for row in rows if row and (user in row.seated or user in row.reserved)]

    def _keep(self, entry: game_list.Entry) -> Row | None:
        if row := _row_of(entry):
            self._index(row)
        return row

    def _index(self, row: Row) -> None:
        self._indexed += 1
        for user in (*row.seated, *row.reserved):
            self._ids_by_user.setdefault(user, []).append(row.id)

    async def _summaries(self, rows: list[Row]) -> list[Summary]:
        """Leaves out a slow game that has just left the bucket."""
        stored = await asyncio.gather(*(self._tables.get(row.id) for row in rows if row.game is None))
        slow = [each.entry["game"] for each in stored if each and not each.entry["removed"]]
        return [*(row.game for row in rows if row.game), *slow]

    async def _with_turn(self, game: Summary, user: str) -> Summary:
        turn: engine_calls.Turn = {"active": [], "timers": []}
        if game["status"] != "finished":
            with suppress(Refused):
                turn = await engine_calls.ACTIVE.call(self._bus, {"game": game["id"], "user": user})
        return {**game, **turn}


def _place(game: Summary) -> tuple[str, str]:
    return game["created_at"], game["id"]


def _row_of(entry: game_list.Entry) -> Row | None:
    """A seat that is kept for a user counts while it can still be taken, so an offer of a rematch is listed."""
    if entry["removed"]:
        return None
    game = entry["game"]
    open_seats = game["seats"] if game["status"] == "waiting" else []
    return Row(
        game["created_at"],
        game["id"],
        cast(Status, intern(game["status"])),
        intern(game["kind"]),
        is_unlisted(game["options"]),
        tuple(intern(seat["user"]["id"]) for seat in game["seats"] if seat["user"]),
        tuple(intern(seat["reserved"]["id"]) for seat in open_seats if "reserved" in seat),
        tuple(intern(user["id"]) for user in (game.get("host"), *game["observers"]) if user),
        None if "move_seconds" in game else game,
    )


def _matches(row: Row, request: game_list.ListRequest) -> bool:
    """If the request has a `user`, the row must be one of theirs."""
    before = request["before"]
    return (
        (bool(request["user"]) or not row.is_unlisted)
        and ("player" not in request or request["player"] in row.seated)
        and request["status"] in (None, row.status)
        and request["kind"] in (None, row.kind)
        and (before is None or (row.created_at, row.id) < tuple(before))
    )
