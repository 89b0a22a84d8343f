"""Taking a game out of NATS without ending it: one that is damaged, or one whose true end is in the archive."""

from facedown.protocol.views import Summary
from facedown_server.bus.connection import Bus
from facedown_server.contracts import notices
from facedown_server.contracts.game_list import announce_change
from facedown_server.stores.checkpoints import Checkpoints
from facedown_server.stores.journal import Journal
from facedown_server.stores.tables import Tables


async def withdraw(bus: Bus, tables: Tables, game_id: str, archived: Summary | None = None) -> None:
    """Everyone who holds a copy is told. The entry goes after the log, or an engine could write it again."""
    listed = await tables.get(game_id)
    await Checkpoints(bus).purge(game_id)
    await Journal(bus).purge(game_id)
    notices.WITHDRAWN.announce(bus, {"game": game_id})
    await tables.delete(game_id)
    if game := archived or (listed and listed.entry["game"]):
        announce_change(bus, "changed" if archived else "removed", game)
