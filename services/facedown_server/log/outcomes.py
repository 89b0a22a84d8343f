"""How a game ended for each of its players."""

from typing import Literal

from facedown.protocol.views import Summary

Outcome = Literal["won", "drawn", "lost"]


def outcomes(game: Summary) -> dict[str, Outcome]:
    """Each player's outcome, by user id. A game that is still running, or that nobody won, has no outcomes."""
    winners, seats = game["result"]["winners"] if game["result"] else [], game["seats"]
    best: Outcome = "drawn" if len(winners) == len(seats) > 1 else "won"
    return {
        seat["user"]["id"]: best if seat["seat"] in winners else "lost" for seat in seats if seat["user"] and winners
    }
