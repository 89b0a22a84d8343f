"""Points and standings."""

from collections.abc import Sequence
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
    """The share of the seat's rivals that it has beaten, with a tie as half. `compare_tables` scores co-operation."""
    ranks, sides = [rank or 0 for rank in result["ranks"]], result["sides"]
    rivals = [rank for rank, side in zip(ranks, sides, strict=True) if side != sides[seat]]
    if any(each["seat"] == seat for each in result.get("conceded", ())):
        return 0
    return _share_beaten([-ranks[seat]], [[-rank] for rank in rivals])


def merit_of(result: Result, tournament: Tournament) -> list[float]:
    score = (result["scores"] or [0])[0]
    return [float(bool(result["winners"])), -score if tournament["lowest_wins"] else score]


def compare_tables(tables: list[Table]) -> None:
    """In a co-operative game, a table's rivals are the round's other tables. Whoever has given up keeps their 0."""
    played = [(table, table["merit"]) for table in tables if table["merit"]]
    for table, own in played:
        share = _share_beaten(own, [merit for other, merit in played if other is not table])
        table["points"] |= {
            user: share for user in table["players"] if user not in (*table["absent"], *table["gave_up"])
        }


def unplayed_points(tournament: Tournament) -> float:
    """For a bye or a walkover. In a co-operative game it was a partner who was missing, and not a rival."""
    return 0.5 if tournament["is_cooperative"] else 1


def _share_beaten(own: Sequence[float], rivals: Sequence[Sequence[float]]) -> float:
    return fmean(1 if list(own) > list(each) else 0.5 if own == each else 0 for each in rivals) if rivals else 0.5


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
        played = [tables[user] for tables in rounds if user in tables and user in tables[user]["sides"]]
        rivals = ([each for each, side in table["sides"].items() if side != table["sides"][user]] for table in played)
        tie_break = round(sum(fmean(points[each] for each in group) for group in rivals if group), 6)
        won = sum(user in table["winners"] for table in played)
        unplaced.append(Score(user, 0, points[user], tie_break, len(played), won, by_round[user]))
    merits = [(each.points, each.tie_break, each.won) for each in unplaced]
    placed = [
        each._replace(place=1 + sum(other > own for other in merits))
        for each, own in zip(unplaced, merits, strict=True)
    ]
    return sorted(placed, key=lambda each: each.place)
