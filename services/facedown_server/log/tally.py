"""A user's wins, draws and losses."""

from facedown.protocol.messages import KindTally, Tally
from facedown_server.contracts import log_calls
from facedown_server.log.database import Database
from facedown_server.log.outcomes import outcomes
from facedown_server.stores.tables import Tables


async def tally(tables: Tables, database: Database, request: log_calls.TallyRequest) -> Tally:
    # A game is in the database before it leaves the bucket, so in this order each is counted, and only once.
    recent = {
        entry["game"]["id"]: (entry["game"]["kind"], outcome, 1)
        for entry in await tables.entries()
        if not entry["removed"] and (outcome := outcomes(entry["game"]).get(request["user"]))
    }
    kinds: dict[str, KindTally] = {}
    for kind, outcome, count in sorted([*recent.values(), *await database.outcomes(request["user"], but=recent)]):
        kinds.setdefault(kind, KindTally(kind=kind, won=0, drawn=0, lost=0))[outcome] += count
    return {"kinds": list(kinds.values())}
