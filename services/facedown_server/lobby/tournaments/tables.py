"""One table of a round: opening it, starting it without those who have not come, and reading its result.

Every command here may be sent twice, or by two lobbies at once, with no more effect than once.
"""

from copy import deepcopy

from facedown.protocol.errors import Refused
from facedown.protocol.views import BOT_PREFIX, Level, Snapshot
from facedown_server.bus.connection import Bus
from facedown_server.contracts import engine_calls
from facedown_server.contracts.engine_calls import UserCommand
from facedown_server.contracts.games import dismiss_user, open_game, send_command, view_game
from facedown_server.lobby.people.directory import Namer
from facedown_server.lobby.tables.claims import new_id
from facedown_server.lobby.tables.listing import Row
from facedown_server.lobby.tournaments import rounds
from facedown_server.lobby.tournaments.pairing import seats_for
from facedown_server.lobby.tournaments.state import Table, Tournament, host_of, present

_BOT: Level = "easy"
_MOST_OPENINGS = 3
_SECOND_CHANCE_SECONDS = 20


class TableKeeper:
    """`table` is a copy, which `tend` brings up to date. The caller stores it."""

    def __init__(self, bus: Bus, tournament: Tournament, table: Table) -> None:
        self.table = deepcopy(table)
        self.seconds_needed = 0.0
        """If the table is to be opened again, the least time that its players must have to sit down."""
        self._bus = bus
        self._tournament = tournament
        self._host = host_of(tournament)
        self._game_id = table["game"] or ""

    async def tend(self, row: Row | None, namer: Namer, *, is_late: bool) -> None:
        """`row` is the game's entry in the list. The game itself is not woken while that shows nothing new."""
        if not self.table["is_open"]:
            await self._open(namer)
            return
        await self._dismiss_those_gone()
        if row and not self._needs_a_look(row, is_late):
            return
        try:
            game = await self._view()
        except Refused as refusal:
            if refusal.code != "GAME_NOT_FOUND":
                raise
            self._replace_lost_game()
            return
        if rounds.never_met(game) and not (is_late or self._tournament["is_ended"]):
            # Whoever came first, and then put their phone away, still has until the time is up.
            self._open_again(_SECOND_CHANCE_SECONDS)
        elif _has_started(game):
            rounds.note_game(self._tournament, self.table, game)
        elif self._tournament["is_ended"]:
            rounds.call_off(self.table)
            self.table["game"] = None
        else:
            await self._stop_waiting(game, is_late)

    async def _open(self, namer: Namer) -> None:
        tournament, here = self._tournament, present(self._tournament)
        players = [user for user in self.table["players"] if user in here]
        self.table["dismissed"] = [user for user in self.table["players"] if user not in here]
        self.table["absent"] = list(self.table["dismissed"])
        if len(players) < 2:
            rounds.walk_over(tournament, self.table, players)
            return
        seats = seats_for(len(players), tournament["seat_counts"])
        is_unrated = tournament["is_rated"] and seats > len(players)
        request: engine_calls.OpenRequest = {
            "game": self._game_id,
            "user": self._host,
            "id": None,
            "kind": tournament["kind"],
            "seats": seats,
            "seat": None,
            "reserved": [],
            "invited": list(map(namer, players)),
            "bots": [_BOT] * (seats - len(players)),
            "options": tournament["options"] | ({"rated": False} if is_unrated else {}),
            "entropy": "",
        }
        try:
            await open_game(self._bus, request)
        except Refused as refusal:
            if refusal.code == "UNAVAILABLE":
                raise
            # The game is no longer on offer, or has changed.
            rounds.call_off(self.table)
        else:
            self.table["is_open"] = True
            self.table["openings"] += 1

    async def _dismiss_those_gone(self) -> None:
        for user in self.table["players"]:
            presence = self._tournament["players"][user]
            if presence in ("left", "removed") and user not in self.table["dismissed"]:
                request = engine_calls.DismissRequest(
                    game=self._game_id, user=user, reason="resigned" if presence == "left" else "forfeit"
                )
                await dismiss_user(self._bus, request)
                self.table["dismissed"].append(user)

    def _needs_a_look(self, row: Row, is_late: bool) -> bool:
        if self.table["status"] == "playing":
            return row.status == "finished"
        people = [user for user in (*row.seated, *row.reserved) if not user.startswith(BOT_PREFIX)]
        has_lost_one = len(people) < len(self.table["players"]) - len(self.table["absent"])
        return is_late or self._tournament["is_ended"] or has_lost_one or not row.reserved

    def _replace_lost_game(self) -> None:
        if self.table["openings"] < _MOST_OPENINGS and not self._tournament["is_ended"]:
            self._open_again(self._tournament["wait_seconds"])
        else:
            rounds.call_off(self.table)
            self.table["is_open"] = False

    def _open_again(self, seconds: float) -> None:
        self.table["game"], self.table["is_open"], self.table["status"] = new_id({}), False, "waiting"
        self.seconds_needed = min(seconds, self._tournament["wait_seconds"])

    async def _stop_waiting(self, game: Snapshot, is_late: bool) -> None:
        if is_late:
            for user in _awaited(game):
                game = await self._send(UserCommand(type="remove", user=self._host, id=None, target=user))
        people = [*_seated(game), *_awaited(game)]
        self.table["absent"] = [user for user in self.table["players"] if user not in people]
        if len(people) < 2:
            rounds.walk_over(self._tournament, self.table, people)
        elif not _awaited(game):
            taken = sum(bool(seat["user"]) for seat in game["seats"])
            for number in range(taken, seats_for(taken, self._tournament["seat_counts"])):
                game = await self._send(UserCommand(type="add_bot", user=self._host, id=f"bot{number}", bots=[_BOT]))
            if not _has_started(game):
                game = await self._send(UserCommand(type="start", user=self._host, id=None))
            rounds.note_game(self._tournament, self.table, game)

    async def _view(self) -> Snapshot:
        return (await view_game(self._bus, {"game": self._game_id, "user": None})).parse()

    async def _send(self, command: UserCommand) -> Snapshot:
        return (await send_command(self._bus, self._game_id, command)).parse()


async def close_table(bus: Bus, tournament: Tournament, game_id: str) -> None:
    """Call it once the table's fate is stored. If the game went first, it would look lost, and be opened again."""
    try:
        await send_command(
            bus, game_id, UserCommand(type="leave", user=host_of(tournament), id=None, before_start=True)
        )
    except Refused as refusal:
        if refusal.code == "UNAVAILABLE":
            raise


def _has_started(game: Snapshot) -> bool:
    """A game that is paused is `waiting` too, but it has a phase."""
    return game["status"] != "waiting" or game["phase"] is not None


def _seated(game: Snapshot) -> list[str]:
    return [seat["user"]["id"] for seat in game["seats"] if seat["user"] and not seat["bot"]]


def _awaited(game: Snapshot) -> list[str]:
    return [seat["reserved"]["id"] for seat in game["seats"] if "reserved" in seat]
