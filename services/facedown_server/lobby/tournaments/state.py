"""What is stored about a tournament. It has users' ids and no names. Times that are numbers count from the epoch."""

from typing import Any, Literal

from typing_extensions import TypedDict

from facedown.protocol.tournaments import Presence, System, TournamentStatus
from facedown.protocol.views import TOURNAMENT_PREFIX, User

HOST_NAME = "The tournament"


class Table(TypedDict):
    """`points` is empty until the table is decided, and `sides` unless it was played.

    `absent` never sat down, and `dismissed` have been taken off it.

    `openings` counts how often the table is known to have been opened. It can vanish, as in a restore. Once a
    co-operative game is over, `merit` says how well it went: more is better.
    """

    game: str | None
    is_open: bool
    openings: int
    status: Literal["waiting", "playing", "played", "walkover", "bye", "void"]
    players: list[str]
    absent: list[str]
    dismissed: list[str]
    points: dict[str, float]
    winners: list[str]
    gave_up: list[str]
    sides: dict[str, int]
    merit: list[float] | None


class Tournament(TypedDict):
    """`players` is in the order of joining, and the first `starters` of them were there at the start.

    The `barred` have been removed, before the start or after it, and cannot join again.

    `due_at` is the end of the time to sit down, or in a break the start of the next round. `seen_at` is when the
    server was last known to be in reach before that. With `is_ended`, no further round is paired.
    `unused_games` are tables that will not be played, and are still to be closed.
    """

    id: str
    name: str
    kind: str
    system: System
    seats: int
    seat_counts: list[int]
    options: dict[str, Any]
    is_rated: bool
    is_cooperative: bool
    lowest_wins: bool
    move_seconds: float | None
    wait_seconds: float
    break_seconds: float
    organiser: str
    created_at: str
    changed_at: float
    status: TournamentStatus
    rounds: int | None
    players: dict[str, Presence]
    barred: list[str]
    starters: int
    pairings: list[list[Table]]
    is_in_break: bool
    due_at: float
    seen_at: float
    is_ended: bool
    unused_games: list[str]


def host_of(tournament: Tournament) -> User:
    return {"id": TOURNAMENT_PREFIX + tournament["id"], "name": HOST_NAME}


def present(tournament: Tournament) -> list[str]:
    return [user for user, presence in tournament["players"].items() if presence == "in"]


def undecided(tournament: Tournament) -> dict[int, Table]:
    """The tables of the present round that have no result yet, by their number in it."""
    tables = tournament["pairings"][-1] if tournament["pairings"] else []
    return {number: table for number, table in enumerate(tables) if table["status"] in ("waiting", "playing")}
