"""Reading a game that is not in memory, from its newest checkpoint if that fits the log and else from the start."""

from typing import NamedTuple

from facedown.kit.core.history import History
from facedown.protocol.errors import game_not_found
from facedown_server.engine.game.checkpointer import CHECKPOINT_EVERY
from facedown_server.engine.game.dependencies import Dependencies
from facedown_server.stores.journal import LastRecord
from facedown_server.stores.log_reader import LogReader
from facedown_server.stores.records import is_final
from facedown_server.stores.tables import StoredEntry


class Loaded(NamedTuple):
    history: History
    last: LastRecord
    checkpointed_ids: int
    """How many of the history's command ids are in its checkpoints."""
    asleep: StoredEntry | None
    """The entry of a slow game that was put to sleep as it is now. Its last engine has then left nothing undone."""


async def load(deps: Dependencies, game_id: str, *, even_finished: bool) -> Loaded:
    last = await deps.journal.last(game_id)
    if last is None or (is_final(last.record) and not even_finished):
        raise game_not_found()
    history, checkpointed_ids = await _read(deps, game_id, last)
    listed = await deps.tables.get(game_id) if history.is_slow else None
    return Loaded(history, last, checkpointed_ids, listed if listed and listed.sleep_at(history.length) else None)


async def _read(deps: Dependencies, game_id: str, last: LastRecord) -> tuple[History, int]:
    reader = LogReader(deps.journal, game_id)
    checkpoint = await deps.checkpoints.load(game_id) if last.log_length >= CHECKPOINT_EVERY else None
    if checkpoint and checkpoint.sequence <= last.sequence:
        checkpointed_ids = len(checkpoint.history.command_ids)
        if await reader.continue_checkpoint(checkpoint.history, checkpoint.sequence, last):
            return checkpoint.history, checkpointed_ids
    records = await reader.records(0, last.sequence)
    if not records:
        raise game_not_found()
    return reader.fold(records), 0
