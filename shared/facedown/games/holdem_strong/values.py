"""What checking, calling or raising is worth, in chips, beside folding."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from facedown.games.holdem_strong.betting import Betting
from facedown.games.holdem_strong.equity import Showdowns
from facedown.games.holdem_strong.holdings import Floats
from facedown.games.holdem_strong.ranges import Range

_BETTING_TO_COME = {0: 1.0, 3: 1.0, 4: 0.7, 5: 0.0}
"""How much the later streets matter, by the size of the board."""
_POSITION = 0.07
"""The share of its equity that a seat gains by acting last on the later streets, or loses by not doing so."""


class Value(NamedTuple):
    chips: float
    equity: float
    """The bot's equity if the hand goes on."""


class _Reply(NamedTuple):
    """What one rival does after the bot's action."""

    seat: int
    stays: float
    equity: Floats
    """The bot's equity in each runout, if the rival stays."""
    raises: float = 0
    equity_if_raised: float = 0


@dataclass(frozen=True)
class Prospects:
    """All that the bot believes about the present hand."""

    seat: int
    betting: Betting
    ranges: Mapping[int, Range]
    showdowns: Showdowns
    playability: float

    def value(self, chips: int) -> Value:
        """Returns the value of putting in these chips, over every set of rivals that may stay in."""
        after = self.betting.after(self.seat, chips)
        replies = [self._reply(after, rival) for rival in self.ranges]
        # Each row is one set of rivals. The first is empty.
        stay = np.arange(1 << len(replies))[:, None] >> np.arange(len(replies)) & 1
        stays = np.array([reply.stays for reply in replies])
        chances = np.where(stay, stays, 1 - stays).prod(axis=1)
        logs = np.log(np.array([reply.equity for reply in replies]) + 1e-9)

        own, before = after.paid[self.seat], np.array([after.paid[reply.seat] for reply in replies])
        called = before + [after.owed(reply.seat) for reply in replies]
        won, pots = np.zeros(len(stay)), np.zeros(len(stay))
        # A rival who is all in for less has no claim on the chips above its own.
        for low, high in pairwise([0, *sorted({own, *called[called < own].tolist()})]):
            added = called.clip(low, high) - before.clip(low, high)
            pot = after.pot_up_to(high) - after.pot_up_to(low) + stay @ added
            won += pot * np.exp((stay * (called >= high)) @ logs).mean(axis=1)
            pots += pot

        equities = np.exp(stay @ logs)
        left = np.array([after.chips[reply.seat] - after.owed(reply.seat) for reply in replies])
        behind = np.minimum(after.chips[self.seat], (stay * left).max(axis=1))
        won += np.minimum(pots, behind / 2) * self._later_gain(equities, stay.sum(axis=1))
        going_on = chances[1:] / chances[1:].sum()
        raised = sum(self._change_if_raised(after, reply, float(going_on @ pots[1:])) for reply in replies)
        return Value(float(chances @ won) + raised - chips, float(going_on @ equities[1:].mean(axis=1)))

    def _reply(self, after: Betting, rival: int) -> _Reply:
        held = self.ranges[rival]
        if not after.chips[rival] or (rival in after.acted and not after.owed(rival)):
            return _Reply(rival, 1, self.showdowns.against(held.weights))
        stays, raises = held.answers(after.spot(rival))
        equity, if_raised = self.showdowns.against(stays), float(self.showdowns.against(raises).mean())
        return _Reply(rival, min(1, float(stays.sum())), equity, float(raises.sum()), if_raised)

    def _later_gain(self, equities: Floats, rivals: Floats) -> Floats:
        """Returns the share of the pot that later betting adds, for each set of rivals.

        Cards that end up far ahead win more bets, and cards that end up middling are often bet out of their equity.
        """
        position = _POSITION if self.betting.live[-1] == self.seat else -_POSITION
        lead = equities ** (1 / np.maximum(1, rivals))[:, None] - 0.75
        gain: Floats = (equities * (lead + position + self.playability)).mean(axis=1)
        return gain * _BETTING_TO_COME[self.betting.board]

    def _change_if_raised(self, after: Betting, reply: _Reply, pot: float) -> float:
        """Returns what a rival's chance to raise adds or takes away: the bot must then pay more, or give up the pot."""
        more = min(0.75 * pot, after.chips[self.seat], after.chips[reply.seat] - after.owed(reply.seat))
        equity = reply.equity_if_raised
        return reply.raises * (max(0, equity * (pot + 2 * more) - more) - equity * pot)
