"""Any game as a PettingZoo environment. docs/training.md describes it."""

import secrets
from collections.abc import Mapping
from hashlib import sha256
from operator import index
from typing import Any

from facedown.env.extras import needs_extra
from facedown.env.finding import GameName, find_setting
from facedown.env.pickling import packed, packed_setting, unpacked, unpacked_setting
from facedown.kit.bots.simulated import at_next_choice
from facedown.kit.play.simulation import Simulation, seed_bytes
from facedown.kit.training.describing import describe_seat
from facedown.kit.training.numbered_game import ChoicePoint, NumberedGame, Reward

with needs_extra("pettingzoo"):
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv

__all__ = ["make"]

_LARGEST = 1e30


def make(
    game: GameName,
    seats: int | None = None,
    options: Mapping[str, Any] | None = None,
    reward: Reward = "win",
    render_mode: str | None = None,
) -> "GameEnv":
    if render_mode not in (None, "ansi"):
        raise ValueError(f"There is no render_mode {render_mode!r}. Use 'ansi', or leave it out.")
    return GameEnv(NumberedGame.of(find_setting(game, seats, options), reward), render_mode)


class GameEnv(AECEnv):  # type: ignore[misc]
    def __init__(self, game: NumberedGame, render_mode: str | None) -> None:
        super().__init__()
        self.metadata = {
            "name": f"facedown_{game.setting.game.kind}",
            "render_modes": ["ansi"],
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.action_names = list(game.numbers.names)
        self.observation_names = list(game.observation_names)
        self.possible_agents = [f"player_{seat}" for seat in range(game.setting.seats)]
        self.action_spaces = {agent: spaces.Discrete(len(self.action_names)) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self.possible_agents}
        self._game = game
        self._seed = secrets.token_bytes(32)
        self._point: ChoicePoint | None = None

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[Any]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed gives the same deal as in an `Env`, and decides the games that follow it too."""
        self._seed = sha256(self._seed).digest() if seed is None else seed_bytes(seed)
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = dict.fromkeys(self.agents, 0.0), dict.fromkeys(self.agents, 0.0)
        self.terminations, self.truncations = dict.fromkeys(self.agents, False), dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._skip_agent_selection = None
        self._go_to(Simulation.start(self._game.setting, self._seed))

    def step(self, action: int | None) -> None:
        point = self._present_point()
        if point.seat is None:
            self._was_dead_step(action)
        elif isinstance(chosen := point.after(index(action)), ChoicePoint):  # type: ignore[arg-type]
            self._point = chosen
        else:
            self._go_to(point.simulation.after(chosen, point.seat))

    def observe(self, agent: str) -> dict[str, Any]:
        point, seat = self._present_point(), self.possible_agents.index(agent)
        entries = self._game.observe(point, seat)
        observation, mask = np.zeros(len(self.observation_names), np.float32), np.zeros(len(self.action_names), np.int8)
        observation[np.fromiter(entries, np.intp, len(entries))] = np.fromiter(
            entries.values(), np.float32, len(entries)
        )
        for number in point.choices if seat == point.seat else ():
            mask[number] = 1
        return {"observation": observation, "action_mask": mask}

    def render(self) -> str:
        """Returns what the selected agent sees, in words."""
        return describe_seat(self._present_point().simulation, self.possible_agents.index(self.agent_selection))

    def close(self) -> None:
        """There is nothing to release."""

    def __getstate__(self) -> dict[str, Any]:
        game, point = self._game, self._point
        return vars(self) | {
            "_game": (packed_setting(game.setting), game.reward),
            "_point": point and (packed(point.simulation), point.picked),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__ = dict(state)
        setting, reward = state["_game"]
        self._game = NumberedGame.of(unpacked_setting(setting), reward)
        if state["_point"]:
            simulation, picked = state["_point"]
            self._point = ChoicePoint(self._game.numbers, unpacked(simulation)).after_picks(picked)

    def _present_point(self) -> ChoicePoint:
        if self._point is None:
            raise RuntimeError("No game has begun. Call reset() first.")
        return self._point

    def _go_to(self, simulation: Simulation) -> None:
        self._point = point = ChoicePoint(self._game.numbers, at_next_choice(simulation))
        if point.seat is not None:
            self.agent_selection = self.possible_agents[point.seat]
        elif result := point.simulation.state.result:
            self.rewards = dict(zip(self.agents, self._game.rewards(result), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    def _new_observation_space(self) -> spaces.Dict:
        observation = spaces.Box(-_LARGEST, _LARGEST, (len(self.observation_names),), np.float32)
        return spaces.Dict(observation=observation, action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8))
