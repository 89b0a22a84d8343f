"""The standings of a game. The log service has the figures by id, and the lobby adds the present names."""

from facedown.protocol.ratings import Standings
from facedown_server.bus.connection import Bus
from facedown_server.contracts import log_calls
from facedown_server.lobby.people.directory import Directory


async def standings(bus: Bus, directory: Directory, request: log_calls.StandingsRequest) -> Standings:
    """Whoever is banned or deleted is left out."""
    rows, users = await log_calls.STANDINGS.call(bus, request), await directory.users()
    return {
        "standings": [
            {**row, "user": listed.user(row["user"])}
            for row in rows
            if (listed := users.get(row["user"])) and not listed.is_banned
        ]
    }
