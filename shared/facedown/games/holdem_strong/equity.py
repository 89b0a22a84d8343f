"""Equity: the share of the pot that one holding wins from another if all the cards are dealt."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from facedown.games.holdem_strong.holdings import HIGH, IS_SUITED, LOW, Floats, holding_of, strengths, without
from facedown.kit import Turn

STARTING_HAND = np.where(IS_SUITED, 13 * HIGH + LOW, 13 * LOW + HIGH)
"""Which of the 169 starting hands, such as ace-king suited, each holding is."""
MOST_RUNOUTS = 115
"""A runout is the rest of the board. This many give a flop's equity to about 1%."""
_PREFLOP_BOARDS = 4000
_LUCK = (np.arange(24)[:, None] + 0.5) / 24


class Showdowns(NamedTuple):
    """How the bot's cards fare, with a row for each runout and a column for each holding of a rival."""

    won: Floats
    possible: Floats
    """Is 0 where the holding has a card that is elsewhere, and otherwise 1."""

    def against(self, weights: Floats) -> Floats:
        """Returns the equity against a range in each runout."""
        weights = weights.astype(np.float32) + 1e-9
        return (self.won @ weights) / (self.possible @ weights)


@cache
def preflop_equities() -> Floats:
    """Returns each starting hand's equity against each other, estimated on the same boards in every process."""
    random = Random(0)
    suitings = [np.flatnonzero(hand == STARTING_HAND) for hand in range(169)]
    wins, meetings = np.zeros((169, 169)), np.zeros((169, 169))
    for _ in range(_PREFLOP_BOARDS // 100):
        boards = np.array([random.sample(range(52), 5) for _ in range(100)])
        holdings = [random.choice(each) for each in suitings]
        strength, fits = strengths(boards)[:, holdings], without(boards)[:, holdings]
        own, rival = np.where(fits, strength, 0), np.where(fits, strength, strength.max())
        wins += (own[:, :, None] > rival[:, None, :]).sum(axis=0, dtype=np.uint8)
        meetings += fits.T.astype(float) @ fits.astype(float)
    return 0.5 + (wins - wins.T) / (2 * meetings)


def showdowns(turn: Turn, hole: Sequence[int], board: Sequence[int]) -> Showdowns:
    own, is_unseen = holding_of(hole), without(np.array([*hole, *board]))
    if not board:
        # Rows of better and worse luck stand in for runouts. Their mean is the equity, and they keep the fact that
        # cards which beat one rival tend to beat the others too.
        equity = preflop_equities()[STARTING_HAND[own]]
        won = (_LUCK ** (1 / equity - 1))[:, STARTING_HAND]
        possible = np.broadcast_to(is_unseen, won.shape)
    else:
        boards = np.array([[*board, *runout] for runout in _runouts(turn, [*hole, *board])])
        strength, possible = strengths(boards), without(boards[:, len(board) :]) & is_unseen
        won = (np.sign(strength[:, [own]] - strength).astype(np.float32) + 1) / 2
    return Showdowns((won * possible).astype(np.float32, copy=False), possible.astype(np.float32))


def _runouts(turn: Turn, seen: list[int]) -> list[list[int]]:
    deck = [card for card in range(52) if card not in seen]
    if len(seen) > 5:
        return [[card] for card in deck] if len(seen) == 6 else [[]]
    runouts: list[list[int]] = []
    # Dealing through the whole deck brings each card equally often, which is more exact than drawing at random.
    for count in turn.batches(len(deck) // 2, MOST_RUNOUTS):
        turn.random.shuffle(deck)
        runouts += [deck[2 * at : 2 * at + 2] for at in range(count)]
        if len(runouts) >= MOST_RUNOUTS:
            break
    return runouts
