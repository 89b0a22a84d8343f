"""Points and standings."""

from statistics import fmean
from typing import NamedTuple

from facedown.protocol.views import Result
from facedown_server.lobby.tournaments.state import Table, Tournament


class Score(NamedTuple):
    user: str
    place: int
    points: float
    tie_break: float
    games: int
    won: int
    by_round: list[float | None]


def points_of(result: Result, seat: int) -> float:
    """The share of the seat's rivals that it has beaten, with a tie as half. Without rivals, a win is a point."""
    ranks, sides = [rank or 0 for rank in result["ranks"]], result["sides"]
    rivals = [rank for rank, side in zip(ranks, sides, strict=True) if side != sides[seat]]
    if any(each["seat"] == seat for each in result.get("conceded", ())):
        return 0
    if not rivals:
        return float(result["outcomes"][seat] == "won")
    return fmean(1 if ranks[seat] < rank else 0.5 if ranks[seat] == rank else 0 for rank in rivals)


def scores(tournament: Tournament) -> list[Score]:
    """Best first, and equals in the order of joining."""
    rounds = [{user: table for table in tables for user in table["players"]} for tables in tournament["pairings"]]
    by_round = {
        user: [tables[user]["points"].get(user) if user in tables else None for tables in rounds]
        for user in tournament["players"]
    }
    # Thirds must add up to a whole point.
    points = {user: round(sum(filter(None, each)), 6) for user, each in by_round.items()}
    unplaced = []
    for user in tournament["players"]:
        played = [tables[user] for tables in rounds if user in tables and _has_played(tables[user], user)]
        rivals = ([each for each in table["players"] if each != user and _has_played(table, each)] for table in played)
        tie_break = round(sum(fmean(points[each] for each in group) for group in rivals if group), 6)
        won = sum(user in table["winners"] for table in played)
        unplaced.append(Score(user, 0, points[user], tie_break, len(played), won, by_round[user]))
    merits = [(each.points, each.tie_break, each.won) for each in unplaced]
    placed = [
        each._replace(place=1 + sum(other > own for other in merits))
        for each, own in zip(unplaced, merits, strict=True)
    ]
    return sorted(placed, key=lambda each: each.place)


def _has_played(table: Table, user: str) -> bool:
    return table["status"] == "played" and user not in table["absent"]
