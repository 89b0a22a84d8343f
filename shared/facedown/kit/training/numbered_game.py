"""A game as the adapters present it: one seat at a time picks a number, and is rewarded at the end."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Literal, Self, cast, get_args

from facedown.kit.play.simulation import Setting, Simulation
from facedown.kit.rules.actions import Action
from facedown.kit.training.action_numbers import ActionNumbers, Choices, NotExpressible, next_picks
from facedown.kit.training.drafts import Draft
from facedown.kit.training.observation import Observer
from facedown.kit.training.random_games import random_moments
from facedown.kit.training.value_shapes import Entries
from facedown.protocol.errors import Refused
from facedown.protocol.views import Outcome, Result

Reward = Literal["win", "score"]
_WORTH: dict[Outcome | None, float] = {"won": 1.0, "lost": -1.0, "drawn": 0.0, None: 0.0}
_ENOUGH_RESULTS = 20


class NumberedGame:
    def __init__(self, setting: Setting, reward: Reward) -> None:
        game = setting.game
        if reward not in get_args(Reward):
            raise ValueError(f"There is no reward {reward!r}. Use 'win' or 'score'.")
        if reward == "score" and not game.scores:
            raise NotExpressible(f"{game.title} has no scores, so it takes only reward='win'.")
        self.setting, self.reward = setting, reward
        moments = random_moments(setting)
        self.numbers = ActionNumbers(setting, moments)
        phases = [phase.name for phase in game.phases]
        self._observer = Observer(setting.layout, phases, [moment.state for moment in moments])
        picks = list(filter(self.numbers.is_pick, range(len(self.numbers.names))))
        self._picked = {number: at for at, number in enumerate(picks, len(self._observer.names))}
        self.observation_names = [*self._observer.names, *(f"picked {self.numbers.names[each]}" for each in picks)]
        self.total_reward = self._usual_total([moment.state.result for moment in moments if moment.state.result])
        """What the seats' rewards always add up to, if that is known."""

    @classmethod
    @lru_cache(maxsize=16)
    def of(cls, setting: Setting, reward: Reward) -> Self:
        return cls(setting, reward)

    def rewards(self, result: Result) -> list[float]:
        if self.reward == "win":
            return [_WORTH[outcome] for outcome in result["outcomes"]]
        sign = -1.0 if self.setting.game.lowest_wins else 1.0
        return [sign * score for score in result["scores"] or [0] * self.setting.seats]

    def observe(self, point: "ChoicePoint", seat: int) -> Entries:
        entries = self._observer.observe(point.simulation.state, seat)
        for at in map(self._picked.__getitem__, point.picks_of(seat)):
            entries[at] = entries.get(at, 0) + 1
        return entries

    def _usual_total(self, results: list[Result]) -> float | None:
        game, seats = self.setting.game, self.setting.seats
        if self.reward == "win":
            sides = game.open_sides(seats)
            return 0.0 if not game.sides and set(sides) == {0, 1} and 2 * sum(sides) == seats else None
        totals = {sum(self.rewards(result)) for result in results}
        # With more seats, a rare end can change the total, as shooting the moon does in Hearts.
        is_constant = len(results) >= _ENOUGH_RESULTS and len(totals) == 1 and (seats == 2 or totals == {0})
        return totals.pop() if is_constant else None


class ChoicePoint:
    """A simulation, and how far its first active seat has got with filling in an open move."""

    def __init__(
        self, numbers: ActionNumbers, simulation: Simulation, picked: tuple[int, ...] = (), drafts: Sequence[Draft] = ()
    ) -> None:
        self.numbers, self.simulation, self.picked, self.drafts = numbers, simulation, picked, drafts
        self.seat = simulation.state.active[0] if simulation.state.active else None

    def picks_of(self, seat: int) -> tuple[int, ...]:
        return self.picked if seat == self.seat else ()

    @cached_property
    def choices(self) -> Choices:
        if self.seat is None:
            return {}
        return next_picks(self.drafts) if self.drafts else self.numbers.choices(self.simulation.offers(self.seat))

    def after(self, number: int) -> "Action | ChoicePoint":
        """Returns the action that this number completes, or else the point at which the seat picks again."""
        if (chosen := self.choices.get(number)) is None:
            names = self.numbers.names
            meaning = f" ({names[number]})" if 0 <= number < len(names) else ""
            raise Refused(f"The action {number}{meaning} cannot be chosen now. Choose one of {sorted(self.choices)}.")
        if isinstance(chosen, list):
            return ChoicePoint(self.numbers, self.simulation, (*self.picked, number), chosen)
        return chosen

    def after_picks(self, picks: Iterable[int]) -> "ChoicePoint":
        """Returns the point after some picks that complete no action."""
        point = self
        for number in picks:
            point = cast(ChoicePoint, point.after(number))
        return point
