"""How often a player stays in and raises: what is usual in a spot, adjusted by what this player has been seen to do."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from facedown.games.holdem_strong.betting import Move, Spot

PRIOR_MOVES = 5
"""After this many moves in one kind of spot, a player's own record counts as much as what is usual."""
_HUGE_RAISE = 10
"""Raises beyond this size say no more. Otherwise the bot would fold all but aces to a very deep all-in bet."""


class Shares(NamedTuple):
    """The share of its range with which a player does not fold, and the share of those with which it raises."""

    stays: float
    raises: float


def opening_share(spot: Spot) -> float:
    """Returns the share of all holdings with which a sound player makes the first raise before the flop."""
    return 0.8 if spot.dealt == 2 else min(0.5, 0.88 / max(1, spot.behind))


def usual_shares(spot: Spot) -> Shares:
    if not spot.price:
        return Shares(1, (0.38 if spot.board else 0.3) / spot.rivals**0.5)
    if spot.board:
        # Against one rival, this is near the least that keeps a bet with any two cards from making a profit.
        return Shares(1 / (1 + 0.85 * spot.price * spot.rivals**0.6), 0.15)
    if not spot.raises:
        return Shares(min(0.87, 1.3 * opening_share(spot)), 0.7)
    stays = 1 / (1 + 0.4 * spot.price)
    if spot.has_acted:
        return Shares(stays * 0.85, 0.2)
    return Shares(stays * (2 / spot.dealt) ** 0.5 / (1 + spot.behind) ** 0.6 / spot.raises**2, 0.2)


@dataclass
class _Tally:
    chances: int = 0
    taken: int = 0
    expected: float = 0

    def add(self, is_taken: bool, usual: float) -> None:
        self.chances += 1
        self.taken += is_taken
        self.expected += usual

    def adjusted(self, usual: float) -> float:
        """Shifts the odds of a usual share by as much as the player has differed from the usual so far."""
        if not self.chances:
            return usual
        mean = self.expected / self.chances
        seen = (self.taken + PRIOR_MOVES * mean) / (self.chances + PRIOR_MOVES)
        weight = usual * seen * (1 - mean)
        return weight / (weight + (1 - usual) * (1 - seen) * mean)


class Habits:
    """One player's record. Spots are of one kind if they agree in the street, and in facing a raise."""

    def __init__(self, moves: Iterable[Move]) -> None:
        self._stays: dict[tuple[int, bool], _Tally] = defaultdict(_Tally)
        self._raises: dict[tuple[int, bool], _Tally] = defaultdict(_Tally)
        self._sizes: list[float] = []
        for move in moves:
            usual, kind = usual_shares(move.spot), _kind(move.spot)
            if move.spot.price:
                self._stays[kind].add(move.name != "fold", usual.stays)
            if move.name != "fold":
                self._raises[kind].add(move.name == "raise", usual.raises)
            if move.name == "raise":
                self._sizes.append(move.size)

    def shares(self, spot: Spot) -> Shares:
        usual, kind = usual_shares(spot), _kind(spot)
        return Shares(self._stays[kind].adjusted(usual.stays), self._raises[kind].adjusted(usual.raises))

    def share_as_large(self, size: float) -> float:
        """Returns the share of the player's raises that are about this large, or larger."""
        if size <= 1:
            return 1
        # The raise in question is in the record already, and is no evidence about itself.
        as_large = max(0, sum(each >= 0.7 * size for each in self._sizes) - 1)
        return (as_large + 2 / min(size, _HUGE_RAISE)) / (max(0, len(self._sizes) - 1) + 2)


def _kind(spot: Spot) -> tuple[int, bool]:
    """The turn and the river count as one street, because few hands get there."""
    return min(spot.board, 4), spot.raises > 0
