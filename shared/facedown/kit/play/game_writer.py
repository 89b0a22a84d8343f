"""What the table's own rules, the playouts and the battery work on. A game's code only gets a `Table` of it."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

from facedown.kit.core.declarations import NobodyCanAct
from facedown.kit.core.editions import Edition
from facedown.kit.core.layout import Layout
from facedown.kit.core.record import StoredEvent
from facedown.kit.core.state import State
from facedown.kit.play.regrouping import names_changed_by, regroup
from facedown.kit.play.remembered_offers import RememberedOffers
from facedown.kit.rules.actions import Action
from facedown.kit.rules.game import Game
from facedown.kit.table.event_writer import EventWriter
from facedown.kit.table.results import end_game
from facedown.kit.table.table import Table
from facedown.kit.table.view import View, seat_view
from facedown.kit.table.viewpoint import NOBODY
from facedown.protocol.events import Addressed
from facedown.protocol.views import Concession, Reason, TimerKind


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
        self.move_seconds: float | None = None
        """In a slow game, the time for each decision, which takes the place of the game's own deadlines."""
        self.remembered_offers: RememberedOffers | None = None
        """What was on offer in the state from which this writer started, if that is known."""
        self._is_regrouping = False

    def table(self) -> Table:
        # The table is not kept: the two would refer to each other, and only the garbage collector could free them.
        return Table(self, self.game)

    def view(self, seat: int) -> View:
        return seat_view(self.state, self.layout, seat, self.options)

    def start(self) -> None:
        """Starts the game, and runs its `setup`."""
        self.emit({"type": "status", "status": "playing"})
        self.game.setup(self.table())
        self.regroup()

    def resolve(self, action: Action, seat: int) -> None:
        """Carries out an action without checking it, and ends the game if it has then reached `max_steps`."""
        self.seat = seat
        table = self.table()
        action.resolve(table, seat)
        self._finish_step(table)

    def ask(self, seats: Iterable[int], within: float | None) -> None:
        if self.move_seconds and within and self.game.phase(self.state.phase).actions:
            within = self.move_seconds
        super().ask(seats, within)

    def set_timer(self, kind: TimerKind, seat: int | None, seconds: float | None) -> None:
        if self.move_seconds and kind == "round" and not self.game.is_fixed_time(self.state.phase):
            seconds = None
        super().set_timer(kind, seat, seconds)

    def end_fixed_time(self) -> None:
        """Ends a phase that has run its time. The seats that have not acted do nothing."""
        phase = self.game.phase(self.state.phase)
        assert phase.then is not None
        self.set_timer("round", None, None)
        self.emit({"type": "ask", "seats": [], "time_up": True})
        self.seat, table = NOBODY, self.table()
        mark = len(self.events)
        phase.then(table)
        has_begun_again = any(event["type"] == "ask" and "audience" not in event for event in self.events[mark:])
        if not self.state.result and not has_begun_again:
            raise NobodyCanAct(
                f"Nothing follows the phase {phase.name!r}. In its then=, enter a phase and ask, or end."
            )
        self._finish_step(table)

    def _finish_step(self, table: Table) -> None:
        if self.state.status != "finished":
            if self.layout.groups:
                self.regroup()
            if self.state.steps >= max_steps(self.game, table):
                self.end("move_limit", [] if self.game.cooperative else None)

    def true_members(self) -> dict[str, list[int]]:
        """Asks the game who belongs to each group now."""
        table = self.table()
        return {
            group.name: sorted(set(self.checked_seats(f"put in {group.name!r}", group.members(table))))
            for group in self.game.groups
        }

    def regroup(self) -> None:
        if self.layout.groups and self.state.status != "finished" and not self._is_regrouping:
            self._is_regrouping = True
            try:
                regroup(self, self.true_members())
            finally:
                self._is_regrouping = False

    def members(self, group: str) -> list[int]:
        self.regroup()
        return super().members(group)

    def address_to_groups(self, event: StoredEvent) -> None:
        if not self._is_regrouping and any(map(self.layout.is_for_groups, names_changed_by(event))):
            self.regroup()
            cast(Addressed, event).setdefault("audience", {})["groups"] = self.layout.members(self.state)

    def scores(self) -> Sequence[float] | None:
        return self.game.scores(self.table()) if self.game.scores else None

    def end(
        self,
        reason: Reason,
        winners: Iterable[int] | None,
        conceding: Sequence[Concession] = (),
        text: str | None = None,
    ) -> None:
        """Ends the game. With None for `winners`, the seats with the best score win."""
        end_game(self, self.game.contest(self.table()), reason, self.scores(), winners, conceding=conceding, text=text)

    def pauses_for_absence(self) -> bool:
        """Whether the game, in its present phase, pauses for a missing player."""
        return self.state.started and self.game.away == "wait" and self.waits_in(self.state.phase)

    def waits_in(self, phase: str | None) -> bool:
        return self.game.phase(phase).waits and not self.game.is_fixed_time(phase)


def max_steps(game: Game, table: Table) -> int:
    """Returns the number of actions after which the game is cut off, which the game may work out from the table."""
    return game.max_steps(table) if callable(game.max_steps) else game.max_steps
