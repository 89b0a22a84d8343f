"""Goofspiel's strong bot. It solves each round as a small game of its own, and draws its bid from the solution.

An opponent is expected to follow a habit as far as their open bids suggest one, and otherwise to bid as well as can be.
Importing NumPy is slow, so the game imports this only when the bot is asked.
"""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from facedown.games.goofspiel import value
from facedown.kit import Action, Turn, View

Numbers = NDArray[np.int64]
Reals = NDArray[np.float64]

VALUES = np.arange(1, 14)
BATCH = 50
ENOUGH = 100
ENDGAME = 3
"""With so few cards left, the score matters more than the points to be had."""

OFFSET, SKIPS_UP_TO, WRAPS, SPREAD = np.array(list(product(range(-3, 5), (0, 3, 6), (0, 1), (0.5, 1.4, 3)))).T
"""A habit aims at the prize plus an offset, more or less closely. It throws its lowest card at the prizes that it
skips and, if it wraps, whenever its aim is above the king."""
LIKELIHOOD = 0.6 ** abs(OFFSET - 0.5) * np.where(SKIPS_UP_TO, 0.3, 1)
PRIOR = np.array([*(0.25 * LIKELIHOOD / LIKELIHOOD.sum()), 0.3, 0.45])
"""How likely each way of bidding is before any bid: the habits, then at random (`AIMLESS`), then well (`CUNNING`)."""
AIMLESS, CUNNING = -2, -1
SLIP = 0.05
"""How often a player with a habit bids any card at all."""
WARINESS = 0.1
"""The chance that an opponent drops even a plain habit, which may have been shown only to mislead."""
PROOF = 0.2, 0.6
"""It treats its opponents as random once its belief that they are passes a mark drawn from this range."""
LUCK = 0.5
"""How uncertain a projected score is, in proportion to the prizes still to come."""
SOFTNESS = 0.02
"""Bids this close to the best, as a share of what is at stake, are played too. An exact answer to a guess at the
opponents would be easy to foresee, and with three seats would often be to stay out of every early round."""


def strong(turn: Turn) -> Action:
    if len(turn.legal) == 1:
        return turn.legal[0]
    view = turn.view
    beliefs = {seat: belief_about(view, seat) for seat in view.seats if seat != view.seat}
    aimless = min(belief[AIMLESS] for belief in beliefs.values())
    if len(turn.legal) > ENDGAME and aimless > turn.random.uniform(*PROOF):
        # Against random bids nothing scores more than the nth lowest card for the nth lowest prize.
        place = int((_prizes_to_come(view) < value(view.top("prize"))).sum())
        return turn.legal[min(place, len(turn.legal) - 1)]
    hands = [_unspent(view, seat) for seat in view.seats]
    # In rising order, like the bids on offer.
    hands[view.seat] = np.sort(_values(view, f"hand.{view.seat}"))
    habits = [
        expected_bids(view, seat, beliefs[seat]) if seat in beliefs else np.zeros(len(hands[seat]))
        for seat in view.seats
    ]
    mix = _solve(turn, _chances(view, hands), habits)[view.seat]
    return turn.random.choices(turn.legal, mix.tolist())[0]


def belief_about(view: View, seat: int) -> Reals:
    """How likely each way of bidding is for this seat: `PRIOR`, revised by the bids that it has shown."""
    belief, hand = PRIOR, VALUES
    for prize, bids in past_rounds(view):
        belief = belief * _styles(prize, hand)[:, hand.searchsorted(bids[seat])]
        hand = hand[hand != bids[seat]]
    revised: Reals = belief / belief.sum()
    return revised


def expected_bids(view: View, seat: int, belief: Reals) -> Reals:
    """For each card of the seat, the chance that a habit plays it now. The rest of 1 is the chance of a good bid."""
    styles = _styles(value(view.top("prize")), _unspent(view, seat))
    expected: Reals = (1 - WARINESS) * belief[:CUNNING] @ styles[:CUNNING]
    return expected


def past_rounds(view: View) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Each prize and the bids for it. The bids tell which stack it went to, so the table holds the whole story."""
    prizes = {stack: _values(view, stack) for stack in _prize_stacks(view)}
    for bids in zip(*(_values(view, f"spent.{seat}") for seat in view.seats), strict=False):
        if taken := prizes["unclaimed" if bids.count(max(bids)) > 1 else f"won.{bids.index(max(bids))}"]:
            yield taken.pop(0), bids


def _styles(prize: int, hand: Numbers) -> Reals:
    """How likely each card is, in a row for each entry of `PRIOR`."""
    aims = np.where((prize <= SKIPS_UP_TO) | ((prize + OFFSET > 13) & (WRAPS == 1)), 1, prize + OFFSET)
    misses = abs(hand - aims[:, None])
    habits = np.exp(-(((misses - misses.min(axis=1, keepdims=True)) / SPREAD[:, None]) ** 2))
    # Good bids are widely spread, and seldom far above the prize.
    cunning = np.exp(np.minimum(hand - prize - 1, 0) / 5 - np.maximum(hand - prize - 2, 0))
    weights = np.vstack([habits, np.ones(len(hand)), cunning])
    styles: Reals = (1 - SLIP) * weights / weights.sum(axis=1, keepdims=True) + SLIP / len(hand)
    return styles


def _chances(view: View, hands: Sequence[Numbers]) -> Reals:
    """Each seat's chance to win the game after each combination of bids: an axis for whose chance, then one a seat."""
    bids = np.stack(np.meshgrid(*hands, indexing="ij"), axis=-1)
    highest = bids == bids.max(axis=-1, keepdims=True)
    won = value(view.top("prize")) * highest * (highest.sum(axis=-1, keepdims=True) == 1)
    kept = np.array([np.isin(VALUES, hand) for hand in hands]) & (bids[..., None] != VALUES)
    prizes = _prizes_to_come(view)
    scores = np.array([view[f"points.{seat}"] for seat in view.seats]) + won + _prospects(kept, prizes)
    # The last round holds no choice, and so no luck.
    luck = 0.1 + LUCK * np.sqrt((prizes**2).sum() * (1 - 1 / len(prizes)))
    odds: Reals = np.exp((scores - scores.max(axis=-1, keepdims=True)) / luck)
    odds /= odds.sum(axis=-1, keepdims=True)
    return np.moveaxis(odds, -1, 0)


def _prospects(kept: NDArray[np.bool_], prizes: Numbers) -> Reals:
    """What hands will score, give or take a constant. The last two axes of `kept` are the seat and the card.

    A round is like an auction in which losers pay too. There, good bids against n rivals are below x with probability
    (x / prize) ** (1 / n). Pooling that over the prizes gives a price for each place in the ranking of all cards held.
    """
    seats = kept.shape[-2]
    copies = kept.sum(axis=-2)
    ranked = copies.cumsum(axis=-1)
    count = int(ranked.max())
    prices = np.linspace(0, prizes.max(), 200)
    below = (np.minimum(1, prices[:, None] / prizes) ** (1 / (seats - 1))).mean(axis=1)
    totals = np.append(0, np.interp((np.arange(count) + 0.5) / count, below, prices).cumsum())
    worth = (totals[ranked] - totals[ranked - copies]) / np.maximum(copies, 1)
    # What one seat loses, its rivals share.
    prospects: Reals = (kept * worth[..., None, :]).sum(axis=-1) * seats / (seats - 1)
    return prospects


def _solve(turn: Turn, chances: Reals, habits: Sequence[Reals]) -> list[Reals]:
    """Fictitious play: each seat shifts the part of its play that is not habit towards the bids that pay best."""
    seats = range(len(habits))
    payoffs = [np.ascontiguousarray(np.moveaxis(chances[seat], seat, 0)) for seat in seats]
    payoffs = [payoff / (SOFTNESS * np.ptp(payoff) + 1e-12) for payoff in payoffs]
    cunning = [1 - habit.sum() for habit in habits]
    mixes = [np.full(len(habit), 1 / len(habit)) for habit in habits]
    step = 0
    for steps in turn.batches(BATCH, ENOUGH):
        for _ in range(steps):
            step += 1
            played = [habits[seat] + cunning[seat] * mixes[seat] for seat in seats]
            for seat in seats:
                gains = payoffs[seat]
                for other in reversed(seats):
                    if other != seat:
                        gains = gains @ played[other]
                appeal = np.exp(gains - gains.max())
                mixes[seat] += (appeal / appeal.sum() - mixes[seat]) * (2 / (step + 1))
    return mixes


def _unspent(view: View, seat: int) -> Numbers:
    return np.setdiff1d(VALUES, _values(view, f"spent.{seat}"))


def _prizes_to_come(view: View) -> Numbers:
    return np.setdiff1d(VALUES, [each for stack in ("prize", *_prize_stacks(view)) for each in _values(view, stack)])


def _prize_stacks(view: View) -> list[str]:
    return ["unclaimed", *(f"won.{seat}" for seat in view.seats)]


def _values(view: View, stack: str) -> list[int]:
    return [value(card) for card in view.faces(stack)]
