"""The list of games, and finding in it what waits for one user."""

from collections.abc import AsyncIterator

from facedown.client.addresses import game_path
from facedown.client.connection import Connection
from facedown.protocol.errors import Refused
from facedown.protocol.views import Summary, reserved_seat


async def games(connection: Connection, **filters: object) -> AsyncIterator[Summary]:
    query = {name: value for name, value in filters.items() if value}
    cursor: str | None = ""
    while cursor is not None:
        page = await connection.request("GET", "/games", params={**query, "cursor": cursor})
        if page.get("partial"):
            raise Refused("The server's archive is not answering, so finished games cannot be listed.", "UNAVAILABLE")
        cursor = page["next"]
        for game in page["games"]:
            yield game


async def own_id(connection: Connection) -> str:
    user_id: str = (await connection.request("GET", "/sessions/current"))["user"]["id"]
    return user_id


async def invitations(connection: Connection, user_id: str) -> list[Summary]:
    waiting = games(connection, mine=True, status="waiting")
    return [game async for game in waiting if reserved_seat(game["seats"], user_id)]


async def turns(connection: Connection, user_id: str) -> list[Summary]:
    found: list[tuple[str | None, Summary]] = []
    async for game in games(connection, mine=True, status="playing"):
        # The list has neither for a game whose engine did not answer. A snapshot is asked for until one does.
        if not (game["active"] or game["timers"]):
            snapshot = await connection.request("GET", game_path(game["id"]))
            game["active"], game["timers"] = snapshot["active"], snapshot["timers"]
        for seat in game["seats"]:
            if seat["user"] and seat["user"]["id"] == user_id and not seat["bot"] and seat["seat"] in game["active"]:
                found.append((_deadline(game, seat["seat"]), game))
    found.sort(key=lambda each: (each[0] is None, each[0] or "", each[1]["created_at"]))
    return [game for _, game in found]


def _deadline(game: Summary, seat: int) -> str | None:
    own = (timer for timer in game["timers"] if timer["kind"] != "claim" and timer["seat"] in (seat, None))
    return min((timer["ends_at"] for timer in own), default=None)
