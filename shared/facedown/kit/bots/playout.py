"""Playing on in the imagination, fast: no masking, no records, and no check that an action is allowed."""

from random import Random
from typing import Any, Self

from facedown.kit.core.layout import Layout
from facedown.kit.core.state import State
from facedown.kit.play.turns import _resolve, _view, offered
from facedown.kit.rules.actions import Action
from facedown.kit.rules.game import Game
from facedown.kit.rules.table import Table
from facedown.kit.rules.thinking import Bot, Turn
from facedown.kit.rules.view import NOBODY
from facedown.protocol.views import Result, TimerKind


class Rehearsal(Table):
    """A table that lasts for many actions. `_events` holds those of the last one."""

    def __init__(self, game: Game, state: State, layout: Layout, options: Any, seed: int) -> None:
        self._random = Random(seed)
        super().__init__(game, state, layout, options, self._random.randbytes(8), 0, "")
        self._state.timers = {}

    @classmethod
    def from_the_start(cls, game: Game, seats: int, options: Any, seed: int) -> Self:
        layout = game.layout(options)
        table = cls(game, layout.empty_table(seats), layout, options, seed)
        table._emit({"type": "status", "status": "playing"})
        game.setup(table)
        return table

    @property
    def result(self) -> Result | None:
        return self._state.result

    def current_scores(self) -> list[float] | None:
        counted = self._game.scores(self) if self._game.scores else None
        return None if counted is None else list(counted)

    def take(self, action: Action, seat: int) -> None:
        self._events.clear()
        self._emit({"type": "acted", "seat": None if seat == NOBODY else seat})
        _resolve(self, action, seat)

    def step(self, bot: Bot | None = None, noise: float = 0) -> None:
        """The next seat plays as the bot would from its own view or, with no bot or the chance `noise`, at random.

        A referee may think for seconds, so its fallback answers.
        """
        seat = NOBODY if self._state.awaits_referee else self._random.choice(self.active)
        view = _view(self, seat)
        legal = offered(self._game, view)
        # Drawn whether needed or not, so that two rehearsals with one seed have their luck at the same steps.
        slip, pick = self._random.random() < noise, self._random.random()
        if seat == NOBODY or len(legal) == 1:
            self.take(legal[0], seat)
        elif bot is None or slip:
            self.take(legal[int(pick * len(legal))], seat)
        else:
            self.take(bot(Turn(view, legal, self._random, (), 0, 1, lambda: True)), seat)

    def _set_timer(self, kind: TimerKind, seat: int | None, seconds: float | None) -> None:
        """No time passes here."""
