"""Tournaments: setting one up, and what is shown of it."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field
from typing_extensions import TypedDict

from facedown.protocol.errors import Refused
from facedown.protocol.options import MAX_MOVE_SECONDS
from facedown.protocol.requests import GameRequest, Request, SeatNumber, UserId, checked_name
from facedown.protocol.views import User

MAX_TITLE = 60
MAX_ROUNDS = 40
MAX_PLAYERS = {"swiss": 100, "round_robin": 32}
MAX_LIVE_WAIT_SECONDS = 1200
TOURNAMENTS_PER_PAGE = 50

Title = Annotated[str, AfterValidator(lambda typed: checked_name(typed, MAX_TITLE))]
System = Literal["swiss", "round_robin"]
TournamentStatus = Literal["open", "playing", "finished"]
Presence = Literal["in", "no_show", "left", "removed"]
"""Only a player who is `in` is seated in the next round. All but one who was `removed` can join again."""


class OpenTournament(GameRequest):
    """`seats` is the size of a full table, and by default the game's smallest. `options` are those of each table.

    Without `rounds`, a round robin goes on until all have met, and a Swiss tournament has enough to find a winner.
    `wait_seconds` is the time that players have to take their seats: by default 5 minutes, or `move_seconds`.
    `break_seconds` is the pause between rounds. With `play`, the organiser is the first player.
    """

    name: Title
    kind: Annotated[str, Field(max_length=64)]
    system: System = "swiss"
    seats: SeatNumber | None = None
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] | None = None
    options: dict[str, Any] = Field(default={})
    wait_seconds: Annotated[float, Field(ge=1, le=MAX_MOVE_SECONDS)] | None = None
    break_seconds: Annotated[float, Field(ge=0, le=MAX_MOVE_SECONDS)] = 15
    play: bool = True


class RenameTournament(Request):
    name: Title


class EnterBot(Request):
    user: UserId


class RemovePlayer(Request):
    user: UserId


class TournamentSummary(TypedDict):
    """`round` is the present one, from 1, and 0 before the start. `rounds` is null while that number is not known.

    `you` is the caller's part in it as a player. `move_seconds` marks a slow tournament.
    """

    id: str
    name: str
    kind: str
    system: System
    seats: int
    status: TournamentStatus
    organiser: User
    created_at: str
    round: int
    rounds: int | None
    players: int
    move_seconds: float | None
    you: Presence | None


class Tournaments(TypedDict):
    """Those that are not finished come first, and then the newest."""

    tournaments: list[TournamentSummary]
    next: str | None


class TournamentSeat(TypedDict):
    """`points` is from 0 to 1, and null while the player may still score. `absent`: they have not taken the seat."""

    user: User
    points: float | None
    absent: bool


class TournamentTable(TypedDict):
    """`waiting` for players to sit down; `played` to its end; a `walkover` for lack of rivals; `void` if called off.

    A `bye` has one player. `game_id` is null where there is no game to open, or not yet.
    """

    game_id: str | None
    status: Literal["waiting", "playing", "played", "walkover", "bye", "void"]
    seats: list[TournamentSeat]


class TournamentRound(TypedDict):
    tables: list[TournamentTable]


class TournamentStanding(TypedDict):
    """Players are placed by `points`, then `tie_break` (their rivals' points), then `won`. Equals share a `place`.

    `games` counts the games that were played. `by_round` has the points of each round, or null where there are none.
    """

    place: int
    user: User
    presence: Presence
    points: float
    tie_break: float
    games: int
    won: int
    by_round: list[float | None]


class Tournament(TournamentSummary):
    """`sit_by` is when those who have not sat down lose the round. `next_round_at` is set during a break.

    `is_last_round`: no round will follow the present one, unless somebody joins, as they can while it `takes_players`.
    A tournament that is `playing` with neither a table in play nor a `next_round_at` has fewer than two players who
    are `in`, and waits for more.
    """

    options: dict[str, Any]
    cooperative: bool
    wait_seconds: float
    sit_by: str | None
    next_round_at: str | None
    is_last_round: bool
    takes_players: bool
    pairings: list[TournamentRound]
    standings: list[TournamentStanding]


def tournament_not_found() -> Refused:
    return Refused("There is no such tournament.", "NOT_FOUND")
