"""Taking a game out of NATS without ending it: one that is damaged, or one whose true end is in the archive."""

from facedown.protocol import subjects
from facedown.protocol.options import is_unlisted
from facedown.protocol.views import Summary
from facedown_server.bus import calls
from facedown_server.bus.connection import Bus
from facedown_server.stores.checkpoints import Checkpoints
from facedown_server.stores.journal import Journal
from facedown_server.stores.tables import Tables


async def withdraw(bus: Bus, tables: Tables, game_id: str, archived: Summary | None = None) -> None:
    """Everyone who holds a copy is told. The entry goes after the log, or an engine could write it again."""
    listed = await tables.get(game_id)
    await Checkpoints(bus).purge(game_id)
    await Journal(bus).purge(game_id)
    bus.publish(calls.WITHDRAWN, {"game": game_id})
    await tables.delete(game_id)
    if game := archived or (listed and listed.entry["game"]):
        change: subjects.Change = "changed" if archived else "removed"
        subject = calls.UNLISTED if is_unlisted(game["options"]) else subjects.lobby(change)
        bus.publish(subject, {"type": f"game_{change}", "game": game})
