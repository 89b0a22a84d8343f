"""Any game as an OpenSpiel game, with explicit chance nodes. docs/training.md describes it."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from facedown.env.extras import needs_extra
from facedown.env.finding import GameName, find_setting
from facedown.env.pickling import packed_setting, unpacked_setting
from facedown.kit.play.game_writer import max_steps
from facedown.kit.play.simulation import Simulation
from facedown.kit.training.action_numbers import NotExpressible
from facedown.kit.training.chance_nodes import most_outcomes
from facedown.kit.training.game_tree import Node
from facedown.kit.training.numbered_game import NumberedGame, Reward

with needs_extra("openspiel"):
    import numpy as np
    import pyspiel

__all__ = ["load"]

_LARGEST_SCORE = 1e9
_LONGEST = 10**9
_PICKS_AN_ACTION = 64
"""No game declares how many picks its open moves take, or how many of its turns are secret, so this is generous."""


def load(
    game: GameName, seats: int | None = None, options: Mapping[str, Any] | None = None, reward: Reward = "win"
) -> "SpielGame":
    return SpielGame(NumberedGame.of(find_setting(game, seats, options), reward))


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, game: NumberedGame) -> None:
        super().__init__(_game_type(game), _game_info(game), {})
        self.action_names = list(game.numbers.names)
        self.observation_names = list(game.observation_names)
        self._game = game
        self._root = Node.root(game)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self, self._root)

    def max_chance_nodes_in_history(self) -> int:
        return _LONGEST

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params or not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            raise NotExpressible(
                "An observation is all that one seat sees. It cannot be split, and takes no parameters."
            )
        return _Observer(self._game, kind.perfect_recall)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled_game, (packed_setting(self._game.setting), self._game.reward)


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame, node: Node, *, is_guess: bool = False) -> None:
        super().__init__(game)
        self.node = node
        self._is_guess = is_guess

    def current_player(self) -> int:
        if self.node.outcomes:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if self.node.seat is None else self.node.seat

    def is_terminal(self) -> bool:
        return not self.node.outcomes and self.node.seat is None

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(number, outcome.probability) for number, outcome in self.node.outcomes.items()]

    def returns(self) -> list[float]:
        return self.node.rewards()

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        return SpielState(self.get_game(), self.node.resampled(player, Random(sampler())), is_guess=True)

    def _legal_actions(self, player: int) -> list[int]:
        return self.node.numbers

    def _apply_action(self, action: int) -> None:
        self.node = self.node.child(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player != pyspiel.PlayerId.CHANCE:
            return self.node.game.numbers.names[action]
        return f"{self.node.outcomes[action].name} ({action})" if action in self.node.outcomes else f"outcome {action}"

    def __str__(self) -> str:
        return " ".join(map(str, self.history()))

    def serialize(self) -> str:
        raise NotExpressible(
            "This game is not in OpenSpiel's registry, so its states cannot be serialized. Pickle them."
        )

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        if self._is_guess:
            raise NotExpressible("No history leads to a resampled state, so it cannot be pickled.")
        return _unpickled_state, (self.get_game(), self.history())


def _unpickled_game(setting: tuple[Any, ...], reward: Reward) -> SpielGame:
    return SpielGame(NumberedGame.of(unpacked_setting(setting), reward))


def _unpickled_state(game: SpielGame, history: list[int]) -> SpielState:
    state = game.new_initial_state()
    for action in history:
        state.apply_action(action)
    return state


class _Observer:
    def __init__(self, game: NumberedGame, has_perfect_recall: bool) -> None:
        self._has_perfect_recall = has_perfect_recall
        self.tensor = np.zeros(0 if has_perfect_recall else len(game.observation_names), np.float32)
        self.dict = {} if has_perfect_recall else {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        if self._has_perfect_recall:
            raise NotExpressible("An information state has no fixed size, so it is only a string. Use the observation.")
        entries = state.node.observe(player)
        self.tensor.fill(0)
        self.tensor[list(entries)] = list(entries.values())

    def string_from(self, state: SpielState, player: int) -> str:
        if self._has_perfect_recall:
            return state.node.information_state(player)
        names, entries = state.node.game.observation_names, state.node.observe(player)
        return ", ".join(f"{names[at]}: {entries[at]:g}" for at in sorted(entries) if entries[at])


def _game_type(game: NumberedGame) -> Any:
    rules, kinds = game.setting.game, pyspiel.GameType
    utility = kinds.Utility.IDENTICAL if rules.cooperative and game.reward == "win" else kinds.Utility.GENERAL_SUM
    if game.total_reward is not None:
        utility = kinds.Utility.CONSTANT_SUM if game.total_reward else kinds.Utility.ZERO_SUM
    return kinds(
        short_name=f"facedown_{rules.kind}",
        long_name=rules.title,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=utility,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=game.setting.seats,
        min_num_players=game.setting.seats,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
    )


def _game_info(game: NumberedGame) -> Any:
    setting, largest = game.setting, 1.0 if game.reward == "win" else _LARGEST_SCORE
    steps = max_steps(setting.game, Simulation.start(setting, b"").writer().table())
    return pyspiel.GameInfo(
        num_distinct_actions=len(game.numbers.names),
        max_chance_outcomes=most_outcomes(setting.layout),
        num_players=setting.seats,
        min_utility=-largest,
        max_utility=largest,
        utility_sum=game.total_reward,
        max_game_length=min(_LONGEST, steps * _PICKS_AN_ACTION),
    )
