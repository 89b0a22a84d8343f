"""Saving a checkpoint of one game now and then, so that loading the game folds few records."""

from facedown_server.engine.game.dependencies import Dependencies
from facedown_server.engine.game.log_copy import LogCopy

CHECKPOINT_EVERY = 64


class Checkpointer:
    """`ids_saved` counts the command ids that the game's checkpoints hold. The next one adds only the newer ids."""

    def __init__(self, copy: LogCopy, deps: Dependencies, ids_saved: int) -> None:
        self._copy = copy
        self._deps = deps
        self._ids_saved = ids_saved

    def save_if_due(self) -> None:
        """Saves in the background, so that no move waits for a checkpoint."""
        if self._copy.match.history.length % CHECKPOINT_EVERY == 0 and not self._copy.is_over:
            self._deps.bus.spawn(self._save())

    async def _save(self) -> None:
        history = self._copy.match.history
        ids = len(history.command_ids)
        await self._deps.checkpoints.save(history, self._copy.sequence, self._ids_saved)
        self._ids_saved = ids
