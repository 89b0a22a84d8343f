"""Moving every tournament on. Any lobby may do any step, and keeps nothing in memory that a restart could lose."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

import structlog

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.lobby.people.directory import Directory
from facedown_server.lobby.tables.claims import new_id
from facedown_server.lobby.tables.listing import Listing
from facedown_server.lobby.tournaments import rounds
from facedown_server.lobby.tournaments.pairing import pair_round
from facedown_server.lobby.tournaments.state import Table, Tournament, present, undecided
from facedown_server.lobby.tournaments.tables import TableKeeper, close_table
from facedown_server.stores.documents import Documents

log = structlog.get_logger()

_ABANDONED_SECONDS = 30 * 86400
_UNPLAYED_KEPT_SECONDS = 86400
_NOTES_A_WAIT = 50
"""How often in the time to sit down it is noted that the server is in reach. An outage is known to within that step."""


class Director:
    def __init__(self, bus: Bus, tournaments: Documents[Tournament], listing: Listing, directory: Directory) -> None:
        self._bus = bus
        self._tournaments = tournaments
        self._listing = listing
        self._directory = directory

    async def step_all(self) -> None:
        everything = list((await self._tournaments.all()).values())
        for tournament in everything:
            await self._clear_away_if_old(tournament)
        if playing := [each for each in everything if each["status"] == "playing" or each["unused_games"]]:
            # While nobody can reach a table, nobody is late for one.
            await asyncio.gather(*(self._bus.ask_nats(f"$SRV.PING.facedown-{name}", {}) for name in ("edge", "engine")))
            now = time.time()
            await asyncio.gather(*(self._step_alone(each, now) for each in playing))

    async def _step_alone(self, tournament: Tournament, now: float) -> None:
        """One tournament's trouble holds up no other."""
        try:
            await self._step(tournament, now)
        except Refused:
            pass
        except Exception:
            log.exception("a tournament cannot go on", tournament=tournament["id"])

    async def _step(self, tournament: Tournament, now: float) -> None:
        with suppress(Refused):
            await self._close_unused_games(tournament)
        if _is_counting_down(tournament) and now - tournament["seen_at"] > _note_seconds(tournament):
            tournament = await self._edit(tournament, lambda stored: _note_in_reach(stored, now))
        is_due = now >= tournament["due_at"]
        if tables := undecided(tournament):
            await asyncio.gather(*(self._tend(tournament, number, table, is_due) for number, table in tables.items()))
        elif not tournament["is_in_break"] or rounds.is_last_round(tournament):
            await self._edit(tournament, lambda stored: rounds.end_round_if_decided(stored, now))
        elif is_due and tournament["status"] == "playing" and len(present(tournament)) > 1:
            await self._begin_round(tournament)

    async def _begin_round(self, tournament: Tournament) -> None:
        tables = [(new_id({}), players) for players in await asyncio.to_thread(pair_round, tournament)]

        def begin(stored: Tournament) -> None:
            # If anybody has come or gone meanwhile, the next step pairs them afresh.
            if all(stored[key] == tournament[key] for key in ("pairings", "players", "status", "is_ended")):
                rounds.begin_round(stored, tables, time.time())

        begun = await self._edit(tournament, begin)
        for number, table in undecided(begun).items():
            await self._tend(begun, number, table, is_late=False)

    async def _tend(self, tournament: Tournament, number: int, table: Table, is_late: bool) -> None:
        keeper, round_number = TableKeeper(self._bus, tournament, table), len(tournament["pairings"])

        def store(stored: Tournament) -> None:
            # Another lobby may have got further with this table.
            if len(stored["pairings"]) == round_number and stored["pairings"][-1][number] == table:
                rounds.replace_table(stored, number, keeper.table)
                if keeper.seconds_needed:
                    stored["seen_at"] = time.time()
                    stored["due_at"] = max(stored["due_at"], time.time() + keeper.seconds_needed)
                if keeper.table["status"] == "void" and not keeper.table["openings"]:
                    stored["is_ended"] = True
                rounds.end_round_if_decided(stored, time.time())

        # A player may sit down between a look at the table and a command to it. The next step looks again.
        with suppress(Refused):
            row = (await self._listing.rows.by_id()).get(table["game"] or "")
            await keeper.tend(row, await self._directory.namer(), is_late=is_late)
            if keeper.table != table:
                await self._close_unused_games(await self._edit(tournament, store))

    async def _close_unused_games(self, tournament: Tournament) -> None:
        closed = list(tournament["unused_games"])

        def forget(stored: Tournament) -> None:
            stored["unused_games"] = [each for each in stored["unused_games"] if each not in closed]

        if closed:
            await asyncio.gather(*(close_table(self._bus, tournament, game_id) for game_id in closed))
            await self._edit(tournament, forget)

    async def _clear_away_if_old(self, tournament: Tournament) -> None:
        idle = time.time() - tournament["changed_at"]
        if tournament["status"] == "finished":
            if not tournament["pairings"] and idle > _UNPLAYED_KEPT_SECONDS:
                await self._tournaments.put(tournament["id"], None)
        elif idle > _ABANDONED_SECONDS and not undecided(tournament):
            await self._edit(tournament, rounds.end)

    async def _edit(self, tournament: Tournament, change: Callable[[Tournament], None]) -> Tournament:
        return await self._tournaments.alter(tournament["id"], change) or tournament


def _is_counting_down(tournament: Tournament) -> bool:
    is_waiting = any(table["status"] == "waiting" for table in undecided(tournament).values())
    return is_waiting and tournament["seen_at"] < tournament["due_at"]


def _note_seconds(tournament: Tournament) -> float:
    return max(1, tournament["wait_seconds"] / _NOTES_A_WAIT)


def _note_in_reach(tournament: Tournament, now: float) -> None:
    """A gap between two notes is an outage, and the players get that time back."""
    gap, usual = now - tournament["seen_at"], _note_seconds(tournament)
    if gap > 2 * usual + 1:
        tournament["due_at"] += gap
    tournament["seen_at"] = max(now, tournament["seen_at"])
