"""A user's wins, draws and losses: in all, and against one other user."""

from collections import Counter
from collections.abc import Collection
from typing import cast

from sqlmodel import col, select

from facedown.protocol.messages import KindTally, Tally
from facedown.protocol.views import Outcome
from facedown_server.contracts import log_calls
from facedown_server.contracts.game_list import Entry
from facedown_server.log.database import Database
from facedown_server.log.outcomes import SCOPES, Count, counts, outcomes
from facedown_server.log.ratings.standings import Standings
from facedown_server.log.schema import TallyRow
from facedown_server.stores.table_mirror import TableMirror


class Tallies:
    def __init__(self, backlog: TableMirror[Entry], database: Database, standings: Standings) -> None:
        self._backlog = backlog
        self._database = database
        self._standings = standings

    async def own(self, request: log_calls.TallyRequest) -> Tally:
        return _tally(await self._counted(request["user"], SCOPES))

    async def for_profile(self, request: log_calls.ProfileRequest) -> log_calls.Tallies:
        user, caller = request["user"], request["caller"]
        return {
            "tally": _tally(await self._counted(user, SCOPES if caller == user else ("people", "bots"))),
            "against": _tally(await self._counted(caller, [user]) if caller and caller != user else Counter()),
            "ratings": await self._standings.of_user(user),
        }

    async def _counted(self, user: str, scopes: Collection[str]) -> Counter[Count]:
        """A game is in the database before it leaves the bucket. So if the bucket is read first, none is missed."""
        over = (entry["game"] for entry in await self._backlog.values() if not entry["removed"])
        recent = {game["id"]: game for game in over if user in outcomes(game)}
        query = select(TallyRow).where(TallyRow.user_id == user, col(TallyRow.scope).in_(scopes))
        while True:
            async with self._database.session() as session:
                rows = (await session.exec(query)).all()
            # A game that is in the archive now may have been stored just after that query, or before it.
            if not (archived := await self._database.summaries(list(recent))):
                break
            for game in archived:
                del recent[game["id"]]
        found = Counter({Count(user, row.scope, row.kind, cast(Outcome, row.outcome)): row.games for row in rows})
        found.update(each for game in recent.values() for each in counts(game))
        return Counter({each: n for each, n in found.items() if each.user_id == user and each.scope in scopes})


def _tally(found: Counter[Count]) -> Tally:
    tally: Tally = {"kinds": _by_kind(found)}
    if against_bots := Counter({each: n for each, n in found.items() if each.scope.startswith("bots")}):
        tally["against_bots"] = _by_kind(against_bots)
    return tally


def _by_kind(found: Counter[Count]) -> list[KindTally]:
    kinds: dict[str, KindTally] = {}
    for each, games in found.items():
        kinds.setdefault(each.kind, KindTally(kind=each.kind, won=0, drawn=0, lost=0))[each.outcome] += games
    return [kinds[kind] for kind in sorted(kinds)]
