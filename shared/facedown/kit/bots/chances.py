"""Estimating how a game will end for a seat, from what that seat knows."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from math import exp, sqrt
from random import Random
from statistics import fmean, pvariance

from facedown.kit.bots.evaluation import point_value, sides_of
from facedown.kit.bots.playout import Playout, Round
from facedown.kit.bots.sampling import sample_state
from facedown.kit.core.declarations import RulesError
from facedown.kit.rules.bot_turn import Turn
from facedown.kit.rules.game import Game
from facedown.kit.table.view import View, viewpoint_of
from facedown.protocol.teaching import Estimate

FEWEST_PLAYOUTS = 3
MOST_PLAYOUTS = 400
HORIZON = 80
"""A playout stops after so many actions if there are scores to judge it by."""
LONGEST = 400
"""Every playout stops after so many actions."""


def foretells_score(game: Game) -> bool:
    """Whether `estimate` gives the team's final score. A co-operative game is seldom won outright by `easy`."""
    return game.cooperative and game.scores is not None and game.chances is None


def practise(game: Game, view: View) -> None:
    """Plays the practice games from which guesses are made, so that they take none of the first turn's time."""
    with suppress(Exception, SystemExit):
        sample_state(game, view, Random(0))
        _point(game, view)


def estimate(game: Game, turn: Turn) -> Estimate | None:
    """Returns the seat's chance to win, or the final score, or None if too few playouts got far enough to tell.

    Without the game's own `chances`, the secrets are guessed, and every seat plays on as `easy` would.
    """
    if game.chances:
        chance = float(game.chances(turn))
        if not 0 <= chance <= 1:
            raise RulesError(f"Its chances= gave {chance!r}. Return a number from 0 to 1.")
        return {"value": round(chance, 3)}
    ends: list[float] = []
    for _ in turn.batches(1, MOST_PLAYOUTS):
        # A guess may be impossible, so one in which the rules raise is dropped.
        with suppress(Exception, SystemExit):
            if (end := _play_on(game, turn)) is not None:
                ends.append(end)
    if len(ends) < FEWEST_PLAYOUTS:
        return None
    if foretells_score(game):
        return {"value": round(fmean(ends), 1), "margin": round(2 * sqrt(pvariance(ends) / (len(ends) - 1)), 1)}
    # As in Laplace's rule, two made-up games keep a handful of playouts from passing for certainty.
    even = 0.5 if game.sides else 1 / max(2, len(set(game.open_sides(len(turn.view.seats)))))
    mean = (sum(ends) + 2 * even) / (len(ends) + 2)
    return {"value": round(mean, 3), "margin": round(2 * sqrt(pvariance([*ends, 0, 1]) / (len(ends) + 2)), 3)}


def _play_on(game: Game, turn: Turn) -> float | None:
    view = turn.view
    state = sample_state(game, view, turn.random)
    playout = Playout(game, state, viewpoint_of(view).layout, view.options, turn.random.getrandbits(64))
    this_round, goes_by_scores = Round(playout), playout.current_scores() is not None and not game.cooperative
    for _ in range(HORIZON if goes_by_scores else LONGEST):
        if turn.playouts is None and turn.time_is_up():
            return None
        playout.step(game.bots.get("easy"))
        if playout.result or (goes_by_scores and this_round.is_over()):
            break
    if result := playout.result:
        if foretells_score(game):
            return result["scores"][view.seat] if result["scores"] else None
        sides = sides_of(playout)
        winning = {sides[seat] for seat in result["winners"]}
        return (sides[view.seat] in winning) / max(1, len(winning))
    scores = playout.current_scores() if goes_by_scores else None
    return None if scores is None else _chance_by_scores(scores, sides_of(playout), view.seat, _point(game, view))


def _chance_by_scores(scores: Sequence[float], sides: Sequence[Hashable], seat: int, point: float) -> float:
    """Shares the win out by a softmax of the sides' mean scores. `point` sets its slope where all sides are level."""
    means = {side: fmean(s for s, own in zip(scores, sides, strict=True) if own == side) for side in sides}
    even = 1 / max(2, len(means))
    # A point's value is on a scale from -1 to 1, which is twice as wide as that of chances.
    slope = point / 2 / (even * (1 - even))
    best = max(slope * mean for mean in means.values())
    weights = {side: exp(slope * mean - best) for side, mean in means.items()}
    return weights[sides[seat]] / sum(weights.values())


def _point(game: Game, view: View) -> float:
    return point_value(game, len(view.seats), view.options.model_dump_json())
