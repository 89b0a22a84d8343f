"""All that is stored about one user, as one JSON object. Years of games are large, so it comes in pieces."""

from collections.abc import AsyncIterator

from msgspec.json import encode

from facedown.protocol.errors import Refused
from facedown.protocol.messages import GAMES_PER_PAGE, GameList
from facedown.protocol.views import Summary
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import unavailable
from facedown_server.contracts import club_calls, lobby_calls, log_calls
from facedown_server.contracts.game_list import ListRequest, read_cursor
from facedown_server.contracts.games import view_game


async def export_user(bus: Bus, request: club_calls.UserRequest) -> AsyncIterator[bytes]:
    """Whatever can be refused at the start is refused here, before the first piece has been sent."""
    account = await club_calls.EXPORT.call_encoded(bus, request)
    first = await _page(bus, request["user"], "")

    async def pieces() -> AsyncIterator[bytes]:
        yield account.json.removesuffix(b"}") + b',"games":['
        page, separator = first, b""
        while True:
            for game in page["games"]:
                yield separator + await _game(bus, game, request)
                separator = b","
            if page["next"] is None:
                break
            page = await _page(bus, request["user"], page["next"])
        yield b"]}\n"

    return pieces()


async def _page(bus: Bus, user_id: str, cursor: str) -> GameList:
    request = ListRequest(status=None, kind=None, user=user_id, before=read_cursor(cursor), limit=GAMES_PER_PAGE)
    page = await lobby_calls.GAMES.call(bus, request, log_calls.TIMEOUT)
    if page.get("partial"):
        raise unavailable()
    return page


async def _game(bus: Bus, game: Summary, request: club_calls.UserRequest) -> bytes:
    """An operator may be a player too, and so gets only the public's view of a live game."""
    # Whether a seat is asked can be a secret.
    summary = encode({key: value for key, value in game.items() if key not in ("active", "timers")})
    try:
        if game["result"]:
            name, body = b"record", (await log_calls.RECORD.call_encoded(bus, {"game": game["id"]})).json
        else:
            viewer = None if "admin" in request else request["user"]
            name, body = b"view", (await view_game(bus, {"game": game["id"], "user": viewer})).json
    except Refused as refusal:
        if refusal.code == "UNAVAILABLE":
            raise
        name, body = b"problem", encode(refusal.problem())
    return b'{"summary":%b,"%b":%b}' % (summary, name, body)
