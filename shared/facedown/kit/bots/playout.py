"""Playing a game on in a bot's imagination, fast: with no records, no updates and no check that an action is legal."""

from random import Random
from typing import Any, Self

from facedown.kit.core.editions import EDITIONS, NEWEST
from facedown.kit.core.layout import Layout
from facedown.kit.core.state import State
from facedown.kit.play.game_writer import GameWriter
from facedown.kit.rules.actions import Action
from facedown.kit.rules.bot_turn import Bot, Turn
from facedown.kit.rules.game import Game
from facedown.kit.rules.offers import offers
from facedown.kit.table.viewpoint import NOBODY
from facedown.protocol.views import Result, TimerKind


class Playout(GameWriter):
    """A `GameWriter` that lasts for many actions and is never stored. `events` holds only the last action's events."""

    def __init__(self, game: Game, state: State, layout: Layout, options: Any, seed: int) -> None:
        self._random = Random(seed)
        super().__init__(game, state, layout, options, self._random.randbytes(8), 0, "", EDITIONS[NEWEST])
        self.state.timers = {}

    @classmethod
    def from_the_start(cls, game: Game, seats: int, options: Any, seed: int) -> Self:
        layout = game.layout(options)
        playout = cls(game, layout.empty_table(seats), layout, options, seed)
        playout.start()
        return playout

    @property
    def result(self) -> Result | None:
        return self.state.result

    def current_scores(self) -> list[float] | None:
        """Returns the game's scores as a list of its own, which later actions cannot change."""
        counted = self.scores()
        return None if counted is None else list(counted)

    def take(self, action: Action, seat: int) -> None:
        self.events.clear()
        self.acted({"type": "acted", "seat": None if seat == NOBODY else seat})
        self.resolve(action, seat)

    def step(self, bot: Bot | None = None, noise: float = 0) -> None:
        """Lets an active seat play as `bot` would. With no bot, or with probability `noise`, the seat plays at random.

        A referee may think for seconds, so the referee's first offered action is taken instead. A phase of fixed
        length ends when nobody is left to act in it.
        """
        if not self.state.active and self.game.is_fixed_time(self.state.phase):
            self.events.clear()
            self.end_fixed_time()
            return
        seat = NOBODY if self.state.awaits_referee else self._random.choice(self.state.active)
        view = self.view(seat)
        legal, open_moves = offers(self.game, view)
        # Both are drawn whether needed or not, so that two playouts with one seed have their luck at the same steps.
        slip, pick = self._random.random() < noise, self._random.random()
        if seat == NOBODY or len(legal) == 1:
            self.take(legal[0], seat)
        elif bot is None or slip:
            self.take(legal[int(pick * len(legal))], seat)
        else:
            forms = [move.description for move in open_moves]
            self.take(bot(Turn(view, legal, self._random, (), 0, 1, lambda: True, forms)), seat)

    def set_timer(self, kind: TimerKind, seat: int | None, seconds: float | None) -> None:
        """Sets no timer, because no time passes in a playout."""
