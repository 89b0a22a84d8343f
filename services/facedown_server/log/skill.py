"""What one game does to its players' ratings. The model is openskill's Plackett-Luce."""

from collections.abc import Mapping, Sequence
from math import hypot
from typing import NamedTuple

from openskill.models import PlackettLuce

from facedown.protocol.views import BOT_PREFIX, Summary

_MODEL = PlackettLuce(tau=0)
_DRIFT = PlackettLuce().tau
"""The doubt that is added before each game. The model would add it to a share of a side, and not to a player."""


class Rating(NamedTuple):
    """A player's strength is believed to be `mu`, give or take `sigma`."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0
    won: int = 0

    @property
    def shown(self) -> int:
        """A cautious figure, so that one lucky game does not top the standings. A newcomer has 1000."""
        return round(1000 + 20 * (self.mu - 3 * self.sigma))


class Placing(NamedTuple):
    """How one player did. Partners have the same `side`, and 1 is the best `rank`."""

    user_id: str
    side: int
    rank: int
    has_won: bool


def placings(game: Summary) -> list[Placing]:
    """Empty unless the game counts for ratings. Whoever gave up is a side alone, and does not pull a partner down."""
    result = game["result"]
    if not (game.get("rated") and result and "sides" in result):
        return []
    gave_up = {each["seat"] for each in result.get("conceded", ())}
    found = [
        Placing(user["id"], -1 - number if number in gave_up else result["sides"][number], rank, outcome == "won")
        for number, (rank, outcome) in enumerate(zip(result["ranks"], result["outcomes"], strict=True))
        if rank and (user := game["seats"][number]["user"]) and not user["id"].startswith(BOT_PREFIX)
    ]
    return found if len({each.side for each in found}) > 1 else []


def after_game(before: Mapping[str, Rating], game: Sequence[Placing]) -> dict[str, Rating]:
    """A side is as strong as the mean of its players. By their sum, two wolves could never be expected to win."""
    by_side: dict[int, list[Placing]] = {}
    for placing in sorted(game):
        by_side.setdefault(placing.side, []).append(placing)
    sides = list(by_side.values())
    old = {placing.user_id: before.get(placing.user_id, Rating()) for placing in game}
    shares = [
        [_MODEL.rating(old[p.user_id].mu / len(side), hypot(old[p.user_id].sigma, _DRIFT) / len(side)) for p in side]
        for side in sides
    ]
    rated = _MODEL.rate(shares, ranks=[float(min(placing.rank for placing in side)) for side in sides])
    after = {}
    for side, new_shares in zip(sides, rated, strict=True):
        for placing, share in zip(side, new_shares, strict=True):
            _, sigma, games, won = old[placing.user_id]
            # If doubt could grow, an easy win could lower the figure that is shown.
            sigma = min(sigma, share.sigma * len(side))
            after[placing.user_id] = Rating(share.mu * len(side), sigma, games + 1, won + placing.has_won)
    return after
