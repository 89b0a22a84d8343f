"""A tournament as clients see it."""

from collections.abc import Mapping

from facedown.protocol import tournaments
from facedown.protocol.moments import moment
from facedown_server.lobby.people.directory import Namer
from facedown_server.lobby.tables.listing import Row
from facedown_server.lobby.tournaments.rounds import is_last_round, takes_players
from facedown_server.lobby.tournaments.scoring import scores
from facedown_server.lobby.tournaments.state import Table, Tournament, present, undecided


def summary(tournament: Tournament, user_id: str | None, namer: Namer) -> tournaments.TournamentSummary:
    return {
        "id": tournament["id"],
        "name": tournament["name"],
        "kind": tournament["kind"],
        "system": tournament["system"],
        "seats": tournament["seats"],
        "status": tournament["status"],
        "organiser": namer(tournament["organiser"]),
        "created_at": tournament["created_at"],
        "round": len(tournament["pairings"]),
        "rounds": _rounds(tournament),
        "players": len(tournament["players"]),
        "move_seconds": tournament["move_seconds"],
        "you": "removed" if user_id in tournament["barred"] else tournament["players"].get(user_id or ""),
    }


def whole(tournament: Tournament, user_id: str | None, namer: Namer, live: Mapping[str, Row]) -> tournaments.Tournament:
    is_waiting = any(table["status"] == "waiting" for table in undecided(tournament).values())
    is_round_due = tournament["status"] == "playing" and tournament["is_in_break"] and len(present(tournament)) > 1
    return {
        **summary(tournament, user_id, namer),
        "options": tournament["options"],
        "cooperative": tournament["is_cooperative"],
        "wait_seconds": tournament["wait_seconds"],
        "sit_by": moment(tournament["due_at"]) if is_waiting else None,
        "next_round_at": moment(tournament["due_at"]) if is_round_due else None,
        "is_last_round": is_last_round(tournament),
        "takes_players": takes_players(tournament),
        "pairings": [{"tables": [_table(table, namer, live) for table in tables]} for tables in tournament["pairings"]],
        "standings": [
            {
                "place": each.place,
                "user": namer(each.user),
                "presence": tournament["players"][each.user],
                "points": each.points,
                "tie_break": each.tie_break,
                "games": each.games,
                "won": each.won,
                "by_round": [points and round(points, 6) for points in each.by_round],
            }
            for each in scores(tournament)
        ],
    }


def _rounds(tournament: Tournament) -> int | None:
    played, starters = len(tournament["pairings"]), tournament["starters"]
    if tournament["status"] != "open" and is_last_round(tournament):
        return played
    is_one_circle = tournament["system"] == "round_robin" and tournament["seats"] == 2
    circle = starters - 1 + starters % 2
    if is_one_circle and len(tournament["players"]) == starters and played < circle:
        return min(circle, tournament["rounds"] or circle)
    return tournament["rounds"]


def _table(table: Table, namer: Namer, live: Mapping[str, Row]) -> tournaments.TournamentTable:
    absent = table["absent"]
    if table["status"] == "waiting":
        row = live.get(table["game"] or "")
        absent = [user for user in table["players"] if not (row and user in row.seated)]
    points = dict.fromkeys(table["absent"], 0.0) | {user: round(each, 6) for user, each in table["points"].items()}
    return {
        "game_id": table["game"] if table["is_open"] else None,
        "status": table["status"],
        "seats": [
            {"user": namer(user), "points": points.get(user), "absent": user in absent} for user in table["players"]
        ],
    }
