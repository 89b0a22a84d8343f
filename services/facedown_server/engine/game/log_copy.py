"""The engine's copy of one game's log, and whether that copy can be trusted."""

from facedown.kit.core.history import History
from facedown.kit.core.record import Record
from facedown.kit.play.match import Decision, Match
from facedown.kit.play.remembered_offers import RememberedOffers
from facedown.protocol.errors import game_not_found
from facedown.protocol.messages import Update
from facedown_server.stores.journal import Journal
from facedown_server.stores.log_reader import LogReader


class LogCopy:
    """The log in JetStream is the truth, and `match` is a cache of it."""

    def __init__(self, journal: Journal, match: Match, sequence: int) -> None:
        self.game_id = match.history.opening["id"]
        self.match = match
        self.sequence = sequence
        """The number in the stream of the last record that `match` has taken in; 0 before the first is stored."""
        self.is_stale = False
        """Whether the log may have changed unseen, and must be read again before the copy is used."""
        self.is_released = False
        """Whether the game has gone to another engine or to the archive, so that this copy must not write to it."""
        self.offers: RememberedOffers | None = None
        """What is on offer now, if this engine decided the last record itself."""
        self._journal = journal

    @property
    def is_over(self) -> bool:
        state = self.match.history.state
        return state.status == "finished" or state.removed

    def mark_stale(self) -> None:
        self.is_stale = True

    def release(self) -> None:
        self.is_released = True

    def commit(self, decision: Decision, sequence: int) -> dict[str, Update]:
        """Takes in a decision whose record has been stored at `sequence`. Returns each viewer's update."""
        self.sequence, self.offers = sequence, decision.offers_to_remember()
        return self.match.commit(decision)

    async def is_behind(self) -> bool:
        """Asks NATS whether the log has a record that this copy lacks, or has gone altogether."""
        last = await self._journal.last(self.game_id)
        return last.sequence > self.sequence if last else self.sequence > 0

    async def catch_up(self) -> list[Record]:
        """Reads the records that this copy lacks, takes them in and returns them."""
        reader = LogReader(self._journal, self.game_id)
        last = await self._journal.last(self.game_id)
        records = await reader.records(self.sequence, last.sequence) if last else []
        if self.sequence and (last is None or (last.sequence != self.sequence and not records)):
            # The game has been archived, or NATS has lost records that this copy has taken in.
            self.release()
            raise game_not_found()
        if last and records:
            self.offers = None
            if records[0]["n"] == 0:
                # An earlier try has opened the table already, with a seed of its own.
                self.match = Match(self.match.game, History(records[0]["opening"]))
            reader.fold(records, self.match.history)
            self.sequence = last.sequence
        self.is_stale = False
        return records
