"""Summing up the arena's games. All intervals are those in which the true figure lies with 95% confidence."""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from facedown.kit.rules.game import Game
from facedown.kit.testing.arena import Finish

FEWEST_DEALS = 5
"""A mean score has no interval until so many deals have been played."""
_Z = 1.96

Played = Sequence[Sequence[Finish]]
"""For each game in order, each entrant's finish."""


class Rate(NamedTuple):
    """A share of the games, and its Wilson interval."""

    share: float
    low: float
    high: float


class OnSide(NamedTuple):
    """The games in which a bot had a seat on one side."""

    games: int
    wins: int
    share: Rate


class Standing(NamedTuple):
    """One bot's games. It has won a game if any of its seats has, and lost it if all of them have."""

    wins: int
    losses: int
    share: Rate
    mean_score: float | None
    score_interval: tuple[float, float] | None
    sides: dict[str, OnSide]


def standing(game: Game, played: Played, indexes: Sequence[int]) -> Standing:
    """Sums up the games of the bot that was entered at these indexes."""
    outcomes = [[finishes[index].outcome for index in indexes] for finishes in played]
    by_deal: dict[int, list[float]] = defaultdict(list)
    for number, finishes in enumerate(played):
        by_deal[number // len(finishes)] += [score for index in indexes if (score := finishes[index].score) is not None]
    deals = [scores for scores in by_deal.values() if scores]
    mean = fmean(score for scores in deals for score in scores) if deals else None
    return Standing(
        wins=sum("won" in own for own in outcomes),
        losses=sum(set(own) == {"lost"} for own in outcomes),
        share=rate(sum(_points(game, finishes, indexes) for finishes in played), len(played)),
        mean_score=mean,
        score_interval=None if mean is None else interval(mean, list(map(fmean, deals))),
        sides={} if game.cooperative else _by_side(played, indexes),
    )


def count_draws(played: Played) -> int:
    """Counts the games that were drawn or that count for nothing. A co-operative game that is lost is no draw."""
    return sum(any(finish.outcome in ("drawn", None) for finish in finishes) for finishes in played)


def rate(points: float, games: int) -> Rate:
    share, z = points / games, _Z
    middle = (share + z * z / (2 * games)) / (1 + z * z / games)
    spread = z * sqrt(share * (1 - share) / games + z * z / (4 * games * games)) / (1 + z * z / games)
    return Rate(share, max(0, middle - spread), min(1, middle + spread))


def interval(mean: float, deals: Sequence[float]) -> tuple[float, float] | None:
    """Returns Student's interval. The games of one deal are not independent, so each deal counts as one sample."""
    if len(deals) < FEWEST_DEALS:
        return None
    z, freedom = _Z, len(deals) - 1
    # Fisher's expansion of the t quantile. With five samples, it is 0.3% too small.
    terms = z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384
    spread = sum(term / freedom**power for power, term in enumerate(terms)) * stdev(deals) / sqrt(len(deals))
    return mean - spread, mean + spread


def _points(game: Game, finishes: Sequence[Finish], indexes: Sequence[int]) -> float:
    own = [finishes[index].outcome for index in indexes]
    if "drawn" in own:
        return own.count("drawn") / sum(finish.outcome == "drawn" for finish in finishes)
    if game.teams or game.sides:
        # A bot that sits on every side would otherwise win every game.
        return own.count("won") / len(own)
    return float("won" in own)


def _by_side(played: Played, indexes: Sequence[int]) -> dict[str, OnSide]:
    points: dict[str, list[float]] = defaultdict(list)
    for finishes in played:
        tied = {finish.side for finish in finishes if finish.outcome == "drawn"}
        won = {finish.side for finish in finishes if finish.outcome == "won"}
        for side in {finishes[index].side for index in indexes}:
            points[side].append(1 if side in won else 1 / max(2, len(tied)) if side in tied else 0)
    return {side: OnSide(len(own), own.count(1), rate(sum(own), len(own))) for side, own in sorted(points.items())}
