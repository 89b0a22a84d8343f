"""The course of a tournament. These functions change the document that they are given, and do nothing else."""

from copy import deepcopy
from math import ceil, log2

from facedown.protocol.errors import Refused
from facedown.protocol.tournaments import MAX_PLAYERS, MAX_ROUNDS, Presence
from facedown.protocol.views import BOT_PREFIX, Snapshot
from facedown_server.lobby.tournaments.pairing import unmet_pairs
from facedown_server.lobby.tournaments.scoring import compare_tables, merit_of, points_of, unplayed_points
from facedown_server.lobby.tournaments.state import Table, Tournament, present, undecided


def join(tournament: Tournament, user: str) -> None:
    presence, most = tournament["players"].get(user), MAX_PLAYERS[tournament["system"]]
    if presence == "in":
        return
    if user in tournament["barred"]:
        raise Refused("You have been removed from this tournament.", "FORBIDDEN")
    if tournament["status"] == "finished" or tournament["is_ended"]:
        raise Refused("This tournament is over.", "GAME_OVER")
    if not takes_players(tournament):
        raise Refused("The last round has begun, so it is too late to join.", "GAME_STARTED")
    if presence is None and len(tournament["players"]) >= most:
        raise Refused(f"This tournament is full: it takes {most} players.", "TABLE_FULL")
    tournament["players"][user] = "in"


def enter(tournament: Tournament, bot: str) -> None:
    """Whoever can enter a bot could also remove it, and so may take that back."""
    tournament["barred"] = [each for each in tournament["barred"] if each != bot]
    join(tournament, bot)


def takes_players(tournament: Tournament) -> bool:
    """A round robin in which all have met gets more rounds if somebody joins before it is over."""
    has_rounds_left = len(tournament["pairings"]) < (tournament["rounds"] or MAX_ROUNDS)
    return has_rounds_left and tournament["status"] != "finished" and not tournament["is_ended"]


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
    if not takes_players(tournament):
        return True
    if tournament["system"] != "round_robin" or tournament["status"] == "open":
        return False
    # With fewer than two left it waits for the others to come back, unless they too have met everybody.
    return not unmet_pairs(
        tournament, list(tournament["players"]) if len(present(tournament)) < 2 else present(tournament)
    )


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
            gave_up=[],
            sides={},
            merit=None,
        )
        if len(players) == 1:
            # In a round robin everybody sits out equally often.
            table["game"], table["status"] = None, "bye"
            table["points"] = {players[0]: unplayed_points(tournament)} if tournament["system"] == "swiss" else {}
        elif len(coming := [user for user in players if user in here]) < 2:
            walk_over(tournament, table, coming)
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


def walk_over(tournament: Tournament, table: Table, came: list[str]) -> None:
    table["game"], table["status"] = None, "walkover"
    table["absent"] = [user for user in table["players"] if user not in came]
    table["points"] = {user: unplayed_points(tournament) if user in came else 0 for user in table["players"]}


def call_off(table: Table) -> None:
    table["status"], table["points"] = "void", dict.fromkeys(table["players"], 0)


def note_game(tournament: Tournament, table: Table, game: Snapshot) -> None:
    """Takes in a game that has started, and its result if it has one."""
    seats = {
        user["id"]: seat["seat"] for seat in game["seats"] if (user := seat["user"]) and user["id"] in table["players"]
    }
    table["status"], table["absent"] = "playing", [user for user in table["players"] if user not in seats]
    if (result := game["result"]) is None:
        return
    if any(result["ranks"]):
        conceded = [each["seat"] for each in result.get("conceded", ())]
        table["status"] = "played"
        table["points"] = {user: points_of(result, seats[user]) if user in seats else 0 for user in table["players"]}
        table["winners"] = [user for user, seat in seats.items() if result["outcomes"][seat] == "won"]
        table["gave_up"] = [user for user, seat in seats.items() if seat in conceded]
        table["sides"] = {user: result["sides"][seat] for user, seat in seats.items()}
        table["merit"] = merit_of(result, tournament) if tournament["is_cooperative"] else None
    elif never_met(game):
        walk_over(tournament, table, [user for user, seat in seats.items() if "no_show" not in game["seats"][seat]])
    else:
        call_off(table)


def never_met(game: Snapshot) -> bool:
    """Whether the game was called off because those who had sat down first were away when the last one came."""
    people = [seat for seat in game["seats"] if seat["user"] and not seat["user"]["id"].startswith(BOT_PREFIX)]
    is_called_off = game["result"] is not None and not any(game["result"]["ranks"])
    return is_called_off and sum("no_show" not in seat for seat in people) < min(2, len(people))


def replace_table(tournament: Tournament, number: int, table: Table) -> None:
    """Whoever has newly turned out to be absent is not waited for again, until they join again."""
    tables = tournament["pairings"][-1]
    for user in table["absent"]:
        if user not in (*tables[number]["absent"], *table["dismissed"]) and tournament["players"][user] == "in":
            tournament["players"][user] = "no_show"
    if table["game"] is None and tables[number]["is_open"] and (unused := tables[number]["game"]):
        tournament["unused_games"].append(unused)
    tables[number] = deepcopy(table)
    compare_tables(tables)


def _set_due(tournament: Tournament, now: float, seconds: float, *, is_in_break: bool) -> None:
    tournament["due_at"], tournament["is_in_break"] = now + seconds, is_in_break
    tournament["seen_at"] = tournament["changed_at"] = now
