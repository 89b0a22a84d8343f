"""How much of its time a bot may spend on one move, so that neither its clock nor a deadline runs out."""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from facedown.kit.bots.thinking import CLOCK_SHARE
from facedown.kit.core.record import timer_name
from facedown.kit.core.state import State

RESERVE_SECONDS = 5.0
"""A bot neither pauses nor searches on this much of its clock, as even a move that is made at once takes time."""
_RESERVE_A_STEP = 0.005
_LAST_SECONDS = 1.0
"""On this much of its clock, a bot does not wait for the AI service at all."""
_WAITING_SHARE = 0.1
_LEAST_THINKING = 0.005
_TURN_SHARE = 0.02


class Allowance(NamedTuple):
    """The most seconds for each part of a move. With no clock and no deadline, they are infinite."""

    pause: float
    thinking: float
    waiting: float
    """For the AI service's answer, however many tries that takes."""

    @property
    def is_hurried(self) -> bool:
        return self.thinking < _LEAST_THINKING


def allowance(state: State, seat: int, left: Mapping[str, float]) -> Allowance:
    """`left` has the seconds left on each timer. `State.clocks` stands still during a turn of several actions."""
    clock, deadline = left.get(timer_name("clock", seat), inf), max(0, left.get("round", inf))
    # The longer a game has lasted, the longer it is likely to go on.
    share = max(0, clock - RESERVE_SECONDS - _RESERVE_A_STEP * state.steps) / (1 / CLOCK_SHARE + state.steps)
    return Allowance(
        # Secret turns are often short, and their bots do not act one after another.
        pause=min(share, deadline / (4 if seat in state.asked_secretly else 2)),
        thinking=min(share, deadline / 4),
        waiting=min(max(0, clock - _LAST_SECONDS) * _WAITING_SHARE, deadline / 2),
    )


def has_overspent_turn(state: State, seat: int, left: Mapping[str, float]) -> bool:
    """Whether the seat has used more than a turn's share of its clock since that clock last started."""
    clock = left.get(timer_name("clock", seat))
    return clock is not None and clock < state.clocks[seat] * (1 - _TURN_SHARE)
