"""The list of games: the live ones from the `tables` bucket, merged with the archive's."""

import asyncio
import heapq
from contextlib import suppress

from facedown.protocol.errors import Refused
from facedown.protocol.messages import GameList
from facedown.protocol.options import is_unlisted
from facedown.protocol.views import Summary
from facedown_server.bus.connection import Bus
from facedown_server.contracts import engine_calls, game_list, log_calls
from facedown_server.stores.tables import Tables

_ARCHIVE_PATIENCE = 2.0


class Listing:
    def __init__(self, bus: Bus, tables: Tables) -> None:
        self._bus = bus
        self._tables = tables

    async def games(self, request: game_list.ListRequest) -> GameList:
        limit, page = request["limit"], GameList(games=[], next=None)
        # A game is in the archive before it leaves the bucket, so in this order none falls between the two.
        live = (entry["game"] for entry in await self._tables.entries() if not entry["removed"])
        found = {game["id"]: game for game in live if _matches(game, request)}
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

    async def _with_turn(self, game: Summary, user: str) -> Summary:
        turn: engine_calls.Turn = {"active": [], "timers": []}
        if game["status"] != "finished":
            with suppress(Refused):
                turn = await engine_calls.ACTIVE.call(self._bus, {"game": game["id"], "user": user})
        return {**game, **turn}


def _place(game: Summary) -> tuple[str, str]:
    return game["created_at"], game["id"]


def _matches(game: Summary, request: game_list.ListRequest) -> bool:
    user, before = request["user"], request["before"]
    return (
        request["status"] in (None, game["status"])
        and request["kind"] in (None, game["kind"])
        and (before is None or _place(game) < tuple(before))
        and (_has_seat(game, user) if user else not is_unlisted(game["options"]))
    )


def _has_seat(game: Summary, user: str) -> bool:
    """A seat that is kept for the user counts while it can still be taken, so an offer of a rematch is listed."""
    people = [seat["user"] for seat in game["seats"]]
    if game["status"] == "waiting":
        people += [seat.get("reserved") for seat in game["seats"]]
    return any(person and person["id"] == user for person in people)
