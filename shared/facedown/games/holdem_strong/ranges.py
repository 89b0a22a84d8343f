"""What a rival may hold. A player is taken to raise its best holdings and some bluffs, and to fold its worst."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from facedown.games.holdem_strong.betting import Move, Spot
from facedown.games.holdem_strong.equity import STARTING_HAND, preflop_equities
from facedown.games.holdem_strong.habits import Habits, usual_shares
from facedown.games.holdem_strong.holdings import HIGH, IS_SUITED, LOW, Floats, Ints, outs, strengths, without

PLAYABILITY = 0.05 * IS_SUITED + 0.03 * np.isin(HIGH - LOW, (1, 2)) + 0.04 * (HIGH == LOW) - 0.03
"""How much more of its equity a holding wins than others do, because it makes hands that can stand a bet."""
_BLUFFS = {0: 0.12, 3: 0.38, 4: 0.33, 5: 0.28}
"""The share of a sound player's raises that are bluffs, by the size of the board."""
_OUT_WORTH = {3: 0.07, 4: 0.045}
"""How far each out takes a holding towards the best, by the size of the board."""


class Ranking(NamedTuple):
    """The holdings in the order in which players like them on one board."""

    places: Ints
    """Is 0 for the best. Equal holdings share a place."""
    share_better: Floats
    """The share of all holdings that are better."""


class Answers(NamedTuple):
    """The part of a range that stays in, and the part of that which raises."""

    stays: Floats
    raises: Floats


@cache
def _preflop_ranking() -> Ranking:
    equities = preflop_equities()[:, STARTING_HAND]
    against_all = equities.mean(axis=1)[STARTING_HAND]
    against_good = equities[:, against_all > np.quantile(against_all, 0.7)].mean(axis=1)[STARTING_HAND]
    return _ranked((against_all + 2 * against_good) * (1 + PLAYABILITY / 2), np.ones(len(STARTING_HAND)))


@lru_cache(maxsize=64)
def ranking_on(board: tuple[int, ...]) -> Ranking:
    if not board:
        return _preflop_ranking()
    cards = np.array(board)
    possible = without(cards).astype(float)
    made = _ranked(strengths(cards[None])[0], possible)
    if len(board) == 5:
        return made
    return _ranked(-made.share_better * (1 - np.minimum(0.85, outs(cards) * _OUT_WORTH[len(board)])), possible)


def _ranked(ratings: Floats | Ints, possible: Floats) -> Ranking:
    _, places = np.unique(-ratings, return_inverse=True)
    return Ranking(places, _share_better(places, possible))


def _share_better(places: Ints, weights: Floats) -> Floats:
    by_place = np.bincount(places, weights)
    shares: Floats = (by_place.cumsum() - by_place / 2) / by_place.sum()
    return shares[places]


def _among_best(share_better: Floats, share: float) -> Floats:
    """Returns how likely a player is to count each holding among its best `share`. Nobody draws a sharp line."""
    inside, outside = share * (1 - share_better), (1 - share) * share_better
    inside, outside = inside * inside * inside + 1e-18, outside * outside * outside
    return np.asarray(inside / (inside + outside))


class Range:
    """One rival's likely holdings, narrowed by each of its moves in this hand."""

    def __init__(self, habits: Habits, moves: Sequence[Move], hole: Sequence[int], board: Sequence[int]) -> None:
        self.habits, self._board = habits, tuple(board)
        self.weights: Floats = without(np.array([*hole, *board])).astype(float)
        self.weights /= self.weights.sum()
        for move in moves:
            stays, raises = self.answers(move.spot, move.size)
            likely = raises if move.name == "raise" else stays - raises
            # People do odd things, so no move rules a holding out.
            self.weights = 0.98 * likely / likely.sum() + 0.02 * self.weights

    def answers(self, spot: Spot, size: float = 1) -> Answers:
        """Returns what the rival does in a spot. Only raises of at least this size count as raises."""
        ranking, shares = ranking_on(self._board[: spot.board]), self.habits.shares(spot)
        # A player who has shown strength has few poor holdings left, and folds fewer than its usual share.
        standing = 0.6 * _share_better(ranking.places, self.weights) + 0.4 * ranking.share_better
        stays = _among_best(standing, shares.stays) if spot.price else 1.0
        raising = shares.stays * shares.raises * self.habits.share_as_large(size)
        # A player who raises less often than is usual has mostly left out the bluffs. So has one who bets many pots.
        bluffs = _BLUFFS[spot.board] * min(1, shares.raises / usual_shares(spot).raises) / max(1, size) ** 0.5
        slow_play = (0.35 if spot.board else 0.15) * (1 - shares.raises)
        for_value = (1 - slow_play) * _among_best(standing, raising * (1 - bluffs))
        # After the flop, middling holdings would rather see a showdown, so the bluffs come from the poor ones.
        bluffing = (1 - for_value) * (standing * standing if spot.board else 1)
        as_bluff = np.minimum(1 - for_value, bluffing * raising * bluffs / (bluffing @ self.weights))
        raises = for_value + as_bluff
        return Answers(self.weights * np.maximum(stays, raises), self.weights * raises)
