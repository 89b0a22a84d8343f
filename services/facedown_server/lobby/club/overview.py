"""What a page needs to know again when its user's socket has been away."""

from facedown_server.contracts import club_calls, lobby_calls
from facedown_server.lobby.club.own_data import OwnData
from facedown_server.lobby.tables.listing import Listing


async def overview(own_data: OwnData, listing: Listing, request: lobby_calls.Login) -> club_calls.OwnOverview:
    me = await own_data.me(request)
    games = await listing.unfinished_games_of(me["user"]["id"])
    return {"me": me} if games is None else {"me": me, "games": games}
