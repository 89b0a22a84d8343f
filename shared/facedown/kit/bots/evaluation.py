"""Scoring how well a seat stands at the end of a playout, in any game."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import lru_cache

from facedown.kit.bots.playout import Playout
from facedown.kit.rules.game import Game

PRACTICE_GAMES = 8
PRACTICE_STEPS = 600
"""The most actions in all the practice games together."""


def evaluate(playout: Playout, seat: int, point: float) -> float:
    """Returns about 1 for a win and -1 for a loss, plus `point` for each point of the seat's lead."""
    return outcome(playout, seat) + point * lead(playout, seat)


@lru_cache(maxsize=64)
def point_value(game: Game, seats: int, options: str) -> float:
    """Estimates what one point of lead is worth, from how leads went with winning in a few random games.

    The value is negative where the lowest score wins. If no game ends, or all play together, the game's declaration
    gives the sign.
    `options` is JSON, so that the answer can be cached.
    """
    if not game.scores:
        return 0
    ends: list[tuple[float, float]] = []
    left, widest = PRACTICE_STEPS, 1.0
    for seed in range(PRACTICE_GAMES):
        # Faulty rules are reported where they are really played, with the steps that led there.
        with suppress(Exception, SystemExit):
            playout = Playout.from_the_start(game, seats, game.options.model_validate_json(options), seed)
            while left and not playout.result:
                left -= 1
                playout.step()
            widest = max(widest, abs(lead(playout, 0)))
            if playout.result:
                ends += [(lead(playout, seat), outcome(playout, seat)) for seat in range(seats)]
    spread = sum(ahead * ahead for ahead, _ in ends)
    if spread and not game.cooperative:
        return sum(ahead * won for ahead, won in ends) / spread
    return (-1 if game.lowest_wins else 1) / widest


def outcome(playout: Playout, seat: int) -> float:
    """Returns about 1 for a win and -1 for a loss, and 0 while the game goes on."""
    if not playout.result:
        return 0
    if playout.game.cooperative:
        return 1 if playout.result["winners"] else -1
    sides = sides_of(playout)
    winning, even = {sides[winner] for winner in playout.result["winners"]}, 1 / max(2, len(set(sides)))
    # A game that nobody wins counts as better than a loss, and as worse than a win shared by all.
    share = (sides[seat] in winning) / len(winning) if winning else even / 2
    return 2 * (share - even)


def lead(playout: Playout, seat: int) -> float:
    """Returns the mean score of the seat's side, minus the mean score of its rivals."""
    scores = playout.current_scores()
    if scores is None:
        return 0
    sides = sides_of(playout)
    ours = [score for score, side in zip(scores, sides, strict=True) if side == sides[seat]]
    rivals = len(scores) - len(ours)
    return sum(ours) / len(ours) - (sum(scores) - sum(ours)) / max(1, rivals)


def sides_of(playout: Playout) -> Sequence[Hashable]:
    game = playout.game
    return game.sides(playout.table()) if game.sides else game.open_sides(len(playout.state.seats))
