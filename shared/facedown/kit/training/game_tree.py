"""A numbered game as a tree, in which chance is a player too."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from random import Random
from typing import Self

from facedown.kit.bots.simulated import at_next_choice
from facedown.kit.play.simulation import Simulation
from facedown.kit.training.chance_nodes import Dealt, Outcome, Step, attempt
from facedown.kit.training.information import information_state
from facedown.kit.training.numbered_game import ChoicePoint, NumberedGame
from facedown.kit.training.resampling import resampled
from facedown.kit.training.value_shapes import Entries
from facedown.protocol.errors import Refused

REMEMBERED_NODES = 20_000
"""A solver walks the same tree again and again, so the nodes that were last used are kept."""
SHORT_GAME = 20
"""The tree of a game with more actions than this is too large for that."""


class Node:
    """A node never changes. At a chance node, `point` is still the one from which the unfinished step began."""

    def __init__(self, game: NumberedGame, point: ChoicePoint, undecided: frozenset[str] = frozenset()) -> None:
        self.game = game
        self.outcomes: dict[int, Outcome] = {}
        self._point, self._undecided = point, undecided
        self._information: dict[int, str] = {}

    @staticmethod
    def root(game: NumberedGame) -> "Node":
        setting = game.setting
        before = Node(game, ChoicePoint(game.numbers, Simulation(setting, setting.full_table, b"")))
        return before.after_step(lambda writer: at_next_choice(Simulation.start(setting, b"", writer), writer))

    @property
    def seat(self) -> int | None:
        return None if self.outcomes else self._point.seat

    @cached_property
    def numbers(self) -> list[int]:
        return sorted(self.outcomes or self._point.choices)

    def child(self, number: int) -> "Node":
        return _remembered_child(self, number) if self.game.longest_practice <= SHORT_GAME else self.new_child(number)

    def new_child(self, number: int) -> "Node":
        point, seat = self._point, self._point.seat
        chosen = point.after(number)
        if isinstance(chosen, ChoicePoint):
            return Node(self.game, chosen, self._undecided)
        assert seat is not None
        return self.after_step(lambda writer: at_next_choice(point.simulation.after(chosen, seat, writer), writer))

    def after_step(self, step: Step, chosen: Sequence[int] = ()) -> "Node":
        found = attempt(step, self._undecided, chosen)
        if isinstance(found, Dealt):
            return Node(self.game, ChoicePoint(self.game.numbers, found.simulation), found.undecided)
        node = _ChanceNode(self.game, self._point, self._undecided)
        node.outcomes, node.step, node.chosen = found, step, chosen
        return node

    def rewards(self) -> list[float]:
        result = self._point.simulation.state.result
        return self.game.rewards(result) if result else [0.0] * self.game.setting.seats

    def observe(self, seat: int) -> Entries:
        return self.game.observe(self._point, seat)

    def information_state(self, seat: int) -> str:
        if seat not in self._information:
            picks = (f"\npicked {self.game.numbers.names[number]}" for number in self._point.picks_of(seat))
            self._information[seat] = information_state(self._point.simulation, seat) + "".join(picks)
        return self._information[seat]

    def resampled(self, seat: int, random: Random) -> "Node":
        point = ChoicePoint(self.game.numbers, resampled(self._point.simulation, seat, random))
        return Node(self.game, point.after_picks(self._point.picks_of(seat)))

    def __deepcopy__(self, memo: object) -> Self:
        return self


class _ChanceNode(Node):
    step: Step
    chosen: Sequence[int]

    def new_child(self, number: int) -> Node:
        if number not in self.outcomes:
            raise Refused(f"Chance has no outcome {number} here. Choose one of {self.numbers}.")
        return self.after_step(self.step, (*self.chosen, number))


@lru_cache(maxsize=REMEMBERED_NODES)
def _remembered_child(node: Node, number: int) -> Node:
    return node.new_child(number)
