"""The course of a tournament. These functions change the document that they are given, and do nothing else."""

from math import ceil, log2

from facedown.protocol.errors import Refused
from facedown.protocol.tournaments import MAX_PLAYERS, MAX_ROUNDS, Presence
from facedown.protocol.views import Snapshot
from facedown_server.lobby.tournaments.pairing import unmet_pairs
from facedown_server.lobby.tournaments.scoring import points_of
from facedown_server.lobby.tournaments.state import Table, Tournament, present, undecided


def join(tournament: Tournament, user: str) -> None:
    presence, most = tournament["players"].get(user), MAX_PLAYERS[tournament["system"]]
    if presence == "in":
        return
    if user in tournament["barred"]:
        raise Refused("You have been removed from this tournament.", "FORBIDDEN")
    if tournament["status"] == "finished" or tournament["is_ended"]:
        raise Refused("This tournament is over.", "GAME_OVER")
    if tournament["rounds"] == len(tournament["pairings"]):
        raise Refused("The last round has begun, so it is too late to join.", "GAME_STARTED")
    if presence is None and len(tournament["players"]) >= most:
        raise Refused(f"This tournament is full: it takes {most} players.", "TABLE_FULL")
    tournament["players"][user] = "in"


def take_out(tournament: Tournament, user: str, presence: Presence) -> None:
    if tournament["status"] == "finished" or tournament["players"].get(user, "removed") == "removed":
        return
    if presence == "removed":
        tournament["barred"].append(user)
    if tournament["status"] == "open":
        del tournament["players"][user]
    else:
        tournament["players"][user] = presence


def start(tournament: Tournament, now: float) -> None:
    if tournament["status"] != "open":
        return
    if (count := len(tournament["players"])) < 2:
        raise Refused("A tournament needs at least two players to start.", "WRONG_PLAYER_COUNT")
    if tournament["system"] == "swiss" and not tournament["rounds"]:
        tournament["rounds"] = max(ceil(log2(count)), min(3, count - 1))
    tournament["status"], tournament["starters"] = "playing", count
    _set_due(tournament, now, 0, is_in_break=True)


def end(tournament: Tournament) -> None:
    """The games that are under way are played out, and count."""
    tournament["is_ended"] = True
    if not undecided(tournament):
        tournament["status"] = "finished"


def is_last_round(tournament: Tournament) -> bool:
    if tournament["is_ended"] or len(tournament["pairings"]) >= (tournament["rounds"] or MAX_ROUNDS):
        return True
    is_round_robin = tournament["system"] == "round_robin" and tournament["status"] != "open"
    return is_round_robin and len(present(tournament)) > 1 and not unmet_pairs(tournament)


def begin_round(tournament: Tournament, tables: list[tuple[str, list[str]]], now: float) -> None:
    """`tables` has a new game's id, and the players, for each table."""
    here, seated = present(tournament), []
    for game_id, players in tables:
        table = Table(
            game=game_id,
            is_open=False,
            openings=0,
            status="waiting",
            players=players,
            absent=[],
            dismissed=[],
            points={},
            winners=[],
        )
        if len(players) == 1:
            # In a round robin everybody sits out equally often.
            table["game"], table["status"] = None, "bye"
            table["points"] = {players[0]: 1} if tournament["system"] == "swiss" else {}
        elif len(coming := [user for user in players if user in here]) < 2:
            walk_over(table, coming)
        seated.append(table)
    tournament["pairings"].append(seated)
    _set_due(tournament, now, tournament["wait_seconds"], is_in_break=False)


def end_round_if_decided(tournament: Tournament, now: float) -> None:
    if tournament["status"] != "playing" or undecided(tournament):
        return
    if is_last_round(tournament):
        tournament["status"] = "finished"
    elif not tournament["is_in_break"]:
        _set_due(tournament, now, tournament["break_seconds"], is_in_break=True)


def walk_over(table: Table, came: list[str]) -> None:
    table["game"], table["status"] = None, "walkover"
    table["absent"] = [user for user in table["players"] if user not in came]
    table["points"] = {user: float(user in came) for user in table["players"]}


def call_off(table: Table) -> None:
    table["status"], table["points"] = "void", dict.fromkeys(table["players"], 0)


def note_game(table: Table, game: Snapshot) -> None:
    """Takes in a game that has started, and its result if it has one."""
    seats = {
        seat["user"]["id"]: seat for seat in game["seats"] if seat["user"] and seat["user"]["id"] in table["players"]
    }
    table["status"], table["absent"] = "playing", [user for user in table["players"] if user not in seats]
    if (result := game["result"]) is None:
        return
    came = [user for user, seat in seats.items() if "no_show" not in seat]
    if any(result["ranks"]):
        table["status"] = "played"
        table["points"] = {
            user: points_of(result, seats[user]["seat"]) if user in seats else 0 for user in table["players"]
        }
        table["winners"] = [user for user, seat in seats.items() if result["outcomes"][seat["seat"]] == "won"]
    elif len(came) < min(2, len(seats)):
        # The others took their seats and went away before the start, and the game was called off for that.
        walk_over(table, came)
    else:
        call_off(table)


def replace_table(tournament: Tournament, number: int, table: Table) -> None:
    """Whoever has newly turned out to be absent is not waited for again, until they join again."""
    tables = tournament["pairings"][-1]
    for user in table["absent"]:
        if user not in (*tables[number]["absent"], *table["dismissed"]) and tournament["players"][user] == "in":
            tournament["players"][user] = "no_show"
    tables[number] = table


def _set_due(tournament: Tournament, now: float, seconds: float, *, is_in_break: bool) -> None:
    tournament["due_at"], tournament["is_in_break"] = now + seconds, is_in_break
    tournament["seen_at"] = tournament["changed_at"] = now
