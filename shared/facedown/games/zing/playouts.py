"""Fast deals, compiled by Numba. Importing this is slow, so only the code that thinks does it.

A world is a row of cards: each hand is a run of it, and the hands still to be dealt follow in the order of their seats'
turns. A card that is played moves to just behind its hand, so an earlier state still finds the hand as it then was.
A state is a row of the facts named below. A card is 4 * its rank + its points, since suits matter for nothing else.
"""

from math import exp, sqrt, tanh

import numpy as np
from numpy.typing import NDArray

from facedown.games.compiling import compiler
from facedown.games.zing.rules import JACK

Numbers = NDArray[np.int64]
Reals = NDArray[np.float64]

SEATS, MOVER, TOP, SIZE, STAKE, TAKER, LEAD, SURPLUS, STOCK, ROUNDS, HIDDEN = range(11)
"""`TOP`, `SIZE` and `STAKE` are the pile's rank, cards and points. `LEAD` and `SURPLUS` are side 0's points and cards
less side 1's, and `TAKER` is 1 if side 0 captured last, or -1. `ROUNDS` more hands each are dealt from `STOCK` on.
`HIDDEN` counts the cards in the hands and the stock."""
START, HELD, SHOWN, FACTS = 11, 15, 19, 34
"""`START` and `HELD` have an entry for each seat. `SHOWN` has one for each rank: how many have been on the pile."""

CARD_WORTH = 0.2
TEMPO = 1.0
"""A capture makes the other side lead to an empty pile, at the risk of a Zing."""
JACK_WORTH = 3.0
GIFT = 0.3
"""The share of a card's points that leaving it on the pile gives away, beyond the risk of the next play."""
WHIM = 0.5
"""In points: how far a player's idea of a card's worth strays from `_worth`."""
SLIP = 0.03
"""How often a player picks any card at all. It keeps a bluff or an oversight from ruling out the truth."""
SETTLING = 8
"""Rounds of guessing before the first playout, which would otherwise ignore the clues."""
HORIZON = 1
"""How many more hands a playout deals. Later ones add more noise than knowledge."""


_compiled = compiler()


@_compiled
def compare(state: Numbers, world: Numbers, unknown: Numbers, clues: Numbers, playouts: int, seed: int) -> Reals:
    """For each card in the mover's hand, its side's lead after playing it, summed over the same worlds.

    `unknown` lists the places in `world` whose cards may be exchanged, those in hands first. `clues` are the states in
    which other seats chose the cards that lie behind their hands.
    """
    np.random.seed(seed)
    mover = state[MOVER]
    leads, whims = np.zeros(state[HELD + mover]), np.zeros(len(world))
    trial, cards = state.copy(), world.copy()
    in_hands = 0
    for place in unknown:
        in_hands += place < state[STOCK]
    for _ in range(SETTLING):
        _guess_hands(world, unknown, in_hands, clues)
    for _ in range(playouts):
        _guess_hands(world, unknown, in_hands, clues)
        for at in range(in_hands, len(unknown)):
            _swap(world, unknown[at], unknown[at + _below(len(unknown) - at)])
        for place in range(len(world)):
            whims[place] = 2 * WHIM * np.random.random()
        for index in range(len(leads)):
            _copy(state, trial)
            _copy(world, cards)
            play(trial, cards, state[START + mover] + index)
            leads[index] += _sign(mover) * _play_out(trial, cards, whims)
    return leads


@_compiled
def _guess_hands(world: Numbers, unknown: Numbers, in_hands: int, clues: Numbers) -> None:
    """Metropolis steps, so that hands come up as often as they would have led to the choices that were made."""
    fit = _fit(world, clues)
    for at in range(in_hands):
        one, other = unknown[at], unknown[_below(len(unknown))]
        _swap(world, one, other)
        changed = _fit(world, clues)
        if changed >= fit * np.random.random():
            fit = changed
        else:
            _swap(world, one, other)


@_compiled
def _fit(world: Numbers, clues: Numbers) -> float:
    fit = 1.0
    for number in range(len(clues)):
        state = clues[number]
        start, held = state[START + state[MOVER]], state[HELD + state[MOVER]]
        total = appeal = 0.0
        for place in range(start, start + held):
            appeal = exp(_worth(state, world, place) / WHIM)
            total += appeal
        fit *= (1 - SLIP) * appeal / total + SLIP / held
    return fit


@_compiled
def _play_out(state: Numbers, world: Numbers, whims: Reals) -> float:
    last_round = state[ROUNDS] - HORIZON - 1
    while state[HELD + state[MOVER]] and (state[ROUNDS] > last_round or not state[ROUNDS]):
        start = state[START + state[MOVER]]
        choice, best = start, -np.inf
        for place in range(start, start + state[HELD + state[MOVER]]):
            worth = _worth(state, world, place) + whims[place]
            if worth > best:
                choice, best = place, worth
        play(state, world, choice)
    return lead(state)


@_compiled
def _worth(state: Numbers, world: Numbers, place: int) -> float:
    """A rule of thumb for the mover. It counts cards, and looks at no hand but the mover's own."""
    rank, points = world[place] >> 2, world[place] & 3
    start, held = state[START + state[MOVER]], state[HELD + state[MOVER]]
    stake: float = state[STAKE] + points + CARD_WORTH * (state[SIZE] + 1)
    spent = JACK_WORTH if rank == JACK else 0.0
    if _captures(state, rank):
        return stake + _zing(state, rank) + TEMPO - spent
    matches, jacks = 4 - state[SHOWN + rank], 4 - state[SHOWN + JACK]
    for other in range(start, start + held):
        matches -= world[other] >> 2 == rank
        jacks -= world[other] >> 2 == JACK
    chance = (state[HELD + _next(state)] or 4) / max(4, state[HIDDEN] - held)
    risk: float = chance * (matches * (stake + TEMPO + (0 if state[SIZE] else 10)) + jacks * stake / 2)
    return float(-risk - spent - GIFT * points)


@_compiled
def play(state: Numbers, world: Numbers, place: int) -> None:
    """The mover plays the card at this place, and new hands are dealt if that was the last."""
    mover, rank, points = state[MOVER], world[place] >> 2, world[place] & 3
    state[HELD + mover] -= 1
    _swap(world, place, state[START + mover] + state[HELD + mover])
    state[SHOWN + rank] += 1
    state[HIDDEN] -= 1
    if _captures(state, rank):
        state[TAKER] = _sign(mover)
        state[LEAD] += _sign(mover) * (state[STAKE] + points + _zing(state, rank))
        state[SURPLUS] += _sign(mover) * (state[SIZE] + 1)
        state[TOP] = state[SIZE] = state[STAKE] = 0
    else:
        state[TOP] = rank
        state[SIZE] += 1
        state[STAKE] += points
    state[MOVER] = _next(state)
    if state[ROUNDS] and not state[HELD + state[MOVER]]:
        state[ROUNDS] -= 1
        for step in range(state[SEATS]):
            seat = (state[MOVER] + step) % state[SEATS]
            state[START + seat], state[HELD + seat] = state[STOCK], 4
            state[STOCK] += 4


@_compiled
def lead(state: Numbers) -> float:
    """Side 0's points less side 1's: exact once the deal is over, and until then with a guess at the majority."""
    if state[HELD + state[MOVER]]:
        return float(state[LEAD] + 3 * tanh(state[SURPLUS] / (2.5 * sqrt(state[HIDDEN] + state[SIZE]))))
    surplus = state[SURPLUS] + state[TAKER] * state[SIZE]
    return float(state[LEAD] + state[TAKER] * state[STAKE] + 3 * max(-1, min(1, surplus)))


@_compiled
def _captures(state: Numbers, rank: int) -> bool:
    return bool(rank == state[TOP] or (rank == JACK and state[SIZE] > 0))


@_compiled
def _zing(state: Numbers, rank: int) -> int:
    return (20 if rank == JACK else 10) if state[SIZE] == 1 and rank == state[TOP] else 0


@_compiled
def _next(state: Numbers) -> int:
    return int(state[MOVER] + 1) if state[MOVER] + 1 < state[SEATS] else 0


@_compiled
def _sign(seat: int) -> int:
    return 1 - 2 * (seat & 1)


@_compiled
def _swap(world: Numbers, one: int, other: int) -> None:
    world[one], world[other] = world[other], world[one]


@_compiled
def _copy(source: Numbers, target: Numbers) -> None:
    # Assigning to a slice takes Numba seconds to compile.
    for at in range(len(source)):
        target[at] = source[at]


@_compiled
def _below(limit: int) -> int:
    return int(np.random.random() * limit)
