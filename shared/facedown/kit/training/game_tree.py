"""A numbered game as a tree, in which chance is a player too."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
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

SMALL_TREE = 30_000
"""A solver walks the same tree again and again, so one with up to about so many leaves is kept in memory."""
_WALKS, _LONGEST_WALK = 20, 200


class Node:
    """A node never changes. At a chance node, `point` is still the one from which the unfinished step began."""

    def __init__(self, game: NumberedGame, point: ChoicePoint, undecided: frozenset[str] = frozenset()) -> None:
        self.game = game
        self.outcomes: dict[int, Outcome] = {}
        self.children: dict[int, Node] | None = None
        self._point, self._undecided = point, undecided
        self._information: dict[int, str] = {}

    @staticmethod
    def root(game: NumberedGame) -> "Node":
        setting = game.setting
        before = Node(game, ChoicePoint(game.numbers, Simulation(setting, setting.full_table, b"")))
        root = before.after_step(lambda writer: at_next_choice(Simulation.start(setting, b"", writer), writer))
        if _estimated_leaves(root) <= SMALL_TREE:
            root.children = {}
        return root

    @property
    def seat(self) -> int | None:
        return None if self.outcomes else self._point.seat

    @cached_property
    def numbers(self) -> list[int]:
        return sorted(self.outcomes or self._point.choices)

    def child(self, number: int) -> "Node":
        if self.children is None:
            return self.new_child(number)
        if number not in self.children:
            self.children[number] = self.new_child(number)
            self.children[number].children = {}
        return self.children[number]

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
        guess = resampled(self._point.simulation, seat, random)
        if seat == self.seat:
            # The guess may have asked other seats in secret, but the lower ones have had their turn.
            guess.state.active = tuple(each for each in guess.state.active if each >= seat)
            guess.state.asked_secretly = {s: who for s, who in guess.state.asked_secretly.items() if s >= seat}
        point = ChoicePoint(self.game.numbers, guess)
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


def _estimated_leaves(root: Node) -> float:
    """Knuth's estimate: the mean, over some random walks, of the product of the numbers of choices on the way."""
    random, total = Random(0), 0
    for _ in range(_WALKS):
        node, leaves, depth = root, 1, 0
        while node.numbers:
            leaves, depth = leaves * len(node.numbers), depth + 1
            if total + leaves > _WALKS * SMALL_TREE or depth > _LONGEST_WALK:
                return inf
            node = node.child(random.choice(node.numbers))
        total += leaves
    return total / _WALKS
