"""How well a seat stands in a rehearsal, in any game."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from facedown.kit.bots.playout import Rehearsal
from facedown.kit.rules.game import Game

PRACTICE_GAMES = 8
PRACTICE_STEPS = 600
"""In all the games together."""


def standing(table: Rehearsal, seat: int, point: float) -> float:
    """About 1 for a win and -1 for a loss, plus `point` for each point of the seat's lead."""
    return _verdict(table, seat) + point * _lead(table, seat)


@lru_cache(maxsize=64)
def worth_of_a_point(game: Game, seats: int, options: str) -> float:
    """How a lead went with winning in a few random games: negative where the lowest score wins. `options` is JSON.

    If none of them ends, high scores are taken to be good.
    """
    if not game.scores:
        return 0
    ends: list[tuple[float, float]] = []
    left, widest = PRACTICE_STEPS, 1.0
    for seed in range(PRACTICE_GAMES):
        # Faulty rules are reported where they are really played, with the steps that led there.
        with suppress(Exception, SystemExit):
            table = Rehearsal.from_the_start(game, seats, game.options.model_validate_json(options), seed)
            while left and not table.result:
                left -= 1
                table.step()
            widest = max(widest, abs(_lead(table, 0)))
            if table.result:
                ends += [(_lead(table, seat), _verdict(table, seat)) for seat in table.seats]
    spread = sum(lead * lead for lead, _ in ends)
    return sum(lead * verdict for lead, verdict in ends) / spread if spread else 1 / widest


def _sides(table: Rehearsal) -> Sequence[int]:
    return [seat % (table._game.teams or len(table.seats)) for seat in table.seats]


def _verdict(table: Rehearsal, seat: int) -> float:
    if not table.result:
        return 0
    sides = _sides(table)
    winning, even = {sides[winner] for winner in table.result["winners"]}, 1 / max(2, len(set(sides)))
    # That nobody wins is better than that a rival does, and worse than that all do.
    share = (sides[seat] in winning) / len(winning) if winning else even / 2
    return 2 * (share - even)


def _lead(table: Rehearsal, seat: int) -> float:
    """Its side's mean score over its rivals'."""
    scores = table.current_scores()
    if scores is None:
        return 0
    sides = _sides(table)
    ours = [score for score, side in zip(scores, sides, strict=True) if side == sides[seat]]
    rivals = len(scores) - len(ours)
    return sum(ours) / len(ours) - (sum(scores) - sum(ours)) / max(1, rivals)
