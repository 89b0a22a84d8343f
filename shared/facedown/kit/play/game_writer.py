"""What the table's own rules, the playouts and the battery work on. A game's code only gets a `Table` of it."""

from collections.abc import Iterable, Sequence
from typing import Any

from facedown.kit.core.editions import Edition
from facedown.kit.core.layout import Layout
from facedown.kit.core.state import State
from facedown.kit.rules.actions import Action
from facedown.kit.rules.game import Game
from facedown.kit.table.event_writer import EventWriter
from facedown.kit.table.results import end_game
from facedown.kit.table.table import Table
from facedown.kit.table.view import View, seat_view
from facedown.protocol.views import Concession, Reason


class GameWriter(EventWriter):
    """An `EventWriter` that knows the game, and so can call the game's code. Only it makes a `Table`."""

    def __init__(
        self,
        game: Game,
        state: State,
        layout: Layout,
        options: Any,
        seed: bytes,
        record_number: int,
        now: str,
        edition: Edition,
    ) -> None:
        super().__init__(state, layout, options, seed, record_number, now, edition)
        self.game = game

    def table(self) -> Table:
        # The table is not kept: the two would refer to each other, and only the garbage collector could free them.
        return Table(self, self.game)

    def view(self, seat: int) -> View:
        return seat_view(self.state, self.layout, seat, self.options)

    def start(self) -> None:
        """Starts the game, and runs its `setup`."""
        self.emit({"type": "status", "status": "playing"})
        self.game.setup(self.table())

    def resolve(self, action: Action, seat: int) -> None:
        """Carries out an action without checking it, and ends the game if it has then reached `max_steps`."""
        self.seat = seat
        table = self.table()
        action.resolve(table, seat)
        if self.state.status != "finished" and self.state.steps >= max_steps(self.game, table):
            self.end("move_limit", None)

    def scores(self) -> Sequence[float] | None:
        return self.game.scores(self.table()) if self.game.scores else None

    def end(self, reason: Reason, winners: Iterable[int] | None, conceding: Sequence[Concession] = ()) -> None:
        """Ends the game. With None for `winners`, the seats with the highest score win."""
        end_game(self, reason, self.scores(), winners, conceding=conceding)

    def pauses_for_absence(self) -> bool:
        """Whether the game, in its present phase, pauses for a missing player."""
        return self.state.started and self.game.away == "wait" and self.game.phase(self.state.phase).waits


def max_steps(game: Game, table: Table) -> int:
    """Returns the number of actions after which the game is cut off, which the game may work out from the table."""
    return game.max_steps(table) if callable(game.max_steps) else game.max_steps
