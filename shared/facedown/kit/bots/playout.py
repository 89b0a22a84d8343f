"""Playing a game on in a bot's imagination, with no check that an action is legal."""

from random import Random
from typing import Any, Self

from facedown.kit.core.layout import Layout
from facedown.kit.core.record import StoredEvent
from facedown.kit.core.state import State
from facedown.kit.play.simulation import Setting, Simulation
from facedown.kit.rules.actions import Action
from facedown.kit.rules.bot_turn import Bot, Turn
from facedown.kit.rules.game import Game
from facedown.kit.table.table import Table
from facedown.kit.table.viewpoint import NOBODY
from facedown.protocol.views import Result

LONGEST = 200
"""A search or a practice game judges a round after so many actions, even if it is not over."""
NOISE = 0.05
"""How often a seat in a search or a practice game plays at random, instead of as `easy` would."""


class Playout:
    """A simulation that bots, or chance, play on. `now` is the moment that it has reached."""

    def __init__(self, game: Game, state: State, layout: Layout, options: Any, seed: int) -> None:
        self.game = game
        self._random = Random(seed)
        state = state.copy()
        state.timers = {}
        self.now = Simulation(Setting(game, len(state.seats), options, layout), state, self._random.randbytes(8))

    @classmethod
    def from_the_start(cls, game: Game, seats: int, options: Any, seed: int) -> Self:
        layout = game.layout(options)
        playout = cls(game, layout.empty_table(seats), layout, options, seed)
        playout.now = Simulation.start(playout.now.setting, playout.now.seed)
        return playout

    @property
    def state(self) -> State:
        return self.now.state

    @property
    def result(self) -> Result | None:
        return self.now.state.result

    @property
    def events(self) -> list[StoredEvent]:
        """The events of the last step."""
        return self.now.last_events()

    def table(self) -> Table:
        return self.now.writer().table()

    def current_scores(self) -> list[float] | None:
        """Returns the game's scores as a list of its own, which later actions cannot change."""
        counted = self.now.writer().scores()
        return None if counted is None else list(counted)

    def take(self, action: Action, seat: int) -> None:
        self.now = self.now.after(action, seat)

    def step(self, bot: Bot | None = None, noise: float = 0) -> None:
        """Lets an active seat play as `bot` would. With no bot, or with probability `noise`, the seat plays at random.

        A referee may think for seconds, so the referee's first offered action is taken instead. A phase of fixed
        length ends when nobody is left to act in it.
        """
        if (seat := self.next_seat()) is None:
            self.wait()
        else:
            self.take(self.choice(seat, bot, noise), seat)

    def next_seat(self) -> int | None:
        """Draws one of the active seats. Returns `NOBODY` for the referee, and None if only time can pass."""
        if self.now.only_waits:
            return None
        return NOBODY if self.now.state.awaits_referee else self._random.choice(self.now.state.active)

    def wait(self) -> None:
        self.now = self.now.after_waiting()

    def choice(self, seat: int, bot: Bot | None, noise: float) -> Action:
        """Returns the action that `step` would take for the seat."""
        legal, open_moves = self.now.offers(seat)
        # Both are drawn whether needed or not, so that two playouts with one seed have their luck at the same steps.
        slip, pick = self._random.random() < noise, self._random.random()
        if seat == NOBODY or len(legal) == 1:
            return legal[0]
        if bot is None or slip:
            return legal[int(pick * len(legal))]
        forms = [move.description for move in open_moves]
        return bot(Turn(self.now.view(seat), list(legal), self._random, (), 0, 1, lambda: True, forms))

    def stop_keeping_events(self) -> None:
        """Once `events` has been read, every step keeps its events, which costs a fifth of its time."""
        now = self.now
        self.now = Simulation(now.setting, now.state, now.seed, now.number)


class Round:
    """The stretch of a playout until it has been scored and dealt again. What follows that is mostly luck."""

    def __init__(self, playout: Playout) -> None:
        self._playout, self._scores, self._draws = playout, playout.current_scores(), playout.state.draws

    def is_over(self) -> bool:
        state = self._playout.state
        if state.result or state.draws == self._draws:
            return bool(state.result)
        self._draws, scores = state.draws, self._playout.current_scores()
        return scores is not None and scores != self._scores
