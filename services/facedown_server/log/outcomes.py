"""How a game ended for each of its players."""

from collections.abc import Sequence

from facedown.protocol.views import Outcome, Result, Summary


def seat_outcomes(result: Result, seats: int) -> Sequence[Outcome | None]:
    """Each seat's outcome, or None for each if the game counts for nothing."""
    if "outcomes" in result:
        return result["outcomes"]
    # A game of edition 1 or 2 names only its winners.
    winners = result["winners"]
    best: Outcome = "drawn" if len(winners) == seats > 1 else "won"
    return [None if not winners else best if seat in winners else "lost" for seat in range(seats)]


def outcomes(game: Summary) -> dict[str, Outcome]:
    """Each player's outcome, by user id. A game that is still running, or that counts for nothing, has none."""
    if game["result"] is None:
        return {}
    ended = zip(game["seats"], seat_outcomes(game["result"], len(game["seats"])), strict=True)
    return {seat["user"]["id"]: outcome for seat, outcome in ended if seat["user"] and outcome}
