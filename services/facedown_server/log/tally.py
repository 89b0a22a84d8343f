"""A user's wins, draws and losses: in all, and against one other user."""

from collections.abc import Iterable

from facedown.protocol.messages import KindTally, Tally
from facedown.protocol.options import is_unlisted
from facedown.protocol.views import Outcome, Summary
from facedown_server.contracts import log_calls
from facedown_server.contracts.game_list import Entry
from facedown_server.log.database import Database
from facedown_server.log.outcomes import outcomes
from facedown_server.stores.table_mirror import TableMirror


class Tallies:
    def __init__(self, backlog: TableMirror[Entry], database: Database) -> None:
        self._backlog = backlog
        self._database = database

    async def own(self, request: log_calls.TallyRequest) -> Tally:
        return await self._of(request["user"], with_unlisted=True)

    async def for_profile(self, request: log_calls.ProfileRequest) -> log_calls.Tallies:
        user, caller = request["user"], request["caller"]
        return {
            "tally": await self._of(user, with_unlisted=caller == user),
            "against": await self._against(caller, user) if caller and caller != user else {"kinds": []},
        }

    async def _of(self, user: str, *, with_unlisted: bool) -> Tally:
        games = await self._unarchived(user)
        shown = (game for game in games.values() if with_unlisted or not is_unlisted(game["options"]))
        recent = [(game["kind"], outcomes(game)[user], 1) for game in shown]
        return _added_up([*recent, *await self._database.outcomes(user, games, with_unlisted=with_unlisted)])

    async def _against(self, user: str, rival: str) -> Tally:
        """A game that both won, or both lost, says nothing of who is the better."""
        games = await self._unarchived(user)
        recent = [(game["kind"], outcomes(game)[user], outcomes(game).get(rival), 1) for game in games.values()]
        pairs = [*recent, *await self._database.outcomes_beside(user, rival, games)]
        return _added_up((kind, own, n) for kind, own, other, n in pairs if other and (own != other or own == "drawn"))

    async def _unarchived(self, user: str) -> dict[str, Summary]:
        """A game is in the database before it leaves the bucket. So if these are read first, each is counted once."""
        games = (entry["game"] for entry in await self._backlog.values() if not entry["removed"])
        return {game["id"]: game for game in games if user in outcomes(game)}


def _added_up(counts: Iterable[tuple[str, Outcome, int]]) -> Tally:
    kinds: dict[str, KindTally] = {}
    for kind, outcome, count in sorted(counts):
        kinds.setdefault(kind, KindTally(kind=kind, won=0, drawn=0, lost=0))[outcome] += count
    return {"kinds": list(kinds.values())}
