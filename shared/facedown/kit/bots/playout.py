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
        now = self.now
        if now.only_waits:
            self.now = now.after_waiting()
            return
        seat = NOBODY if now.state.awaits_referee else self._random.choice(now.state.active)
        legal, open_moves = now.offers(seat)
        # Both are drawn whether needed or not, so that two playouts with one seed have their luck at the same steps.
        slip, pick = self._random.random() < noise, self._random.random()
        if seat == NOBODY or len(legal) == 1:
            self.take(legal[0], seat)
        elif bot is None or slip:
            self.take(legal[int(pick * len(legal))], seat)
        else:
            forms = [move.description for move in open_moves]
            self.take(bot(Turn(now.view(seat), list(legal), self._random, (), 0, 1, lambda: True, forms)), seat)
