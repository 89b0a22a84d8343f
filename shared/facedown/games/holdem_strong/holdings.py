"""The strength of every holding at once. A set of ranks is a mask of 13 bits, with the two as its lowest."""

from collections.abc import Iterable
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from facedown.kit import rank, suit

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]

HOLDINGS = np.array(list(combinations(range(52), 2)))
"""The two cards of each holding. A card's number is four times its rank, counted from the two, plus its suit."""
LOW, HIGH = HOLDINGS.T // 4
IS_SUITED = HOLDINGS[:, 0] % 4 == HOLDINGS[:, 1] % 4
_INDEXES = {(low, high): index for index, (low, high) in enumerate(HOLDINGS.tolist())}
_HOLDS = (np.arange(52)[:, None, None] == HOLDINGS).any(axis=2)

_MASKS = np.arange(1 << 13, dtype=np.int32)
_BITS = (_MASKS[:, None] >> np.arange(13)) & 1
_COUNT = _BITS.sum(axis=1)
_PLACE_FROM_TOP = _BITS[:, ::-1].cumsum(axis=1)[:, ::-1]
_TOP = {count: ((_BITS * (count >= _PLACE_FROM_TOP)) @ (1 << np.arange(13))).astype(np.int32) for count in (1, 2, 3, 5)}
_ROWS = [0b1_0000_0000_1111, *(0b11111 << low for low in range(9))]
_STRAIGHT = np.max([(_MASKS & row == row) * (height + 1) for height, row in enumerate(_ROWS)], axis=0).astype(np.int32)
_FILLING_RANKS = np.sum([_STRAIGHT[_MASKS | 1 << each] > 0 for each in range(13)], axis=0) * (_STRAIGHT == 0)


def _strength(kind: int, main: Ints, kickers: Ints | int = 0) -> Ints:
    """Returns a number that orders hands, or 0 where `main` is empty. `kind` is a position in the rules' `HANDS`."""
    return np.where(main > 0, kind << 26 | main << 13 | kickers, 0)


def _by_suit(cards: Ints) -> Ints:
    """Returns the ranks that each row of cards has in each of the four suits."""
    masks = ((1 << cards // 4)[:, :, None] * (cards[:, :, None] % 4 == np.arange(4))).sum(axis=1)
    return np.asarray(masks, dtype=np.int32).T


_UNPAIRED = np.maximum(_strength(0, _TOP[5]), _strength(4, _STRAIGHT))
_FLUSH = np.maximum(_strength(5, _TOP[5] * (_COUNT >= 5)), _strength(8, _STRAIGHT))
_HELD_BY_SUIT = _by_suit(HOLDINGS)
_HELD_RANKS = (1 << LOW | 1 << HIGH).astype(np.int32)
# Flushes aside, only ranks matter, and the holdings have just 91 different pairs of those.
_HELD_ONCE, _RANK_PAIR = np.unique(_HELD_RANKS, return_inverse=True)
_HELD_TWICE = _HELD_ONCE * (_COUNT[_HELD_ONCE] == 1)


def numbers(faces: Iterable[str]) -> list[int]:
    return [4 * (rank(face) - 2) + "CDHS".index(suit(face)) for face in faces]


def holding_of(cards: Iterable[int]) -> int:
    low, high = sorted(cards)
    return _INDEXES[low, high]


def without(cards: Ints) -> NDArray[np.bool_]:
    """Returns which holdings have none of these cards. For rows of cards, returns a row for each."""
    return np.asarray(~_HOLDS[cards].any(axis=-2))


def strengths(boards: Ints) -> Ints:
    """Returns each holding's strength on each board. It means nothing for a holding with a card of that board."""
    suits = _by_suit(boards)
    clubs, diamonds, hearts, spades = suits[:, :, None]
    in_one = clubs | diamonds | hearts | spades
    in_two = clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades)
    in_three = clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)
    ranks = in_one | _HELD_ONCE
    pairs = in_two | in_one & _HELD_ONCE | _HELD_TWICE
    threes = in_three | in_two & _HELD_ONCE | in_one & _HELD_TWICE
    fours = clubs & diamonds & hearts & spades | in_three & _HELD_ONCE | in_two & _HELD_TWICE
    two_pair, three = _TOP[2][pairs] * (_COUNT[pairs] > 1), _TOP[1][threes]
    by_ranks = np.maximum.reduce(
        [
            _UNPAIRED[ranks],
            _strength(1, pairs, _TOP[3][ranks & ~pairs]),
            _strength(2, two_pair, _TOP[1][ranks & ~two_pair]),
            _strength(3, three, _TOP[2][ranks & ~three]),
            _strength(6, three * (two_pair > 0), _TOP[1][pairs & ~three]),
            _strength(7, fours, _TOP[1][ranks & ~fours]),
        ]
    )
    best: Ints = by_ranks.astype(np.int32).take(_RANK_PAIR, axis=1)
    for flush_suit, rows in enumerate(_COUNT[suits] >= 3):
        if rows.any():
            best[rows] = np.maximum(best[rows], _FLUSH.take(suits[flush_suit, rows, None] | _HELD_BY_SUIT[flush_suit]))
    return best


def outs(board: Ints) -> Ints:
    """Returns about how many cards would complete a flush or a straight for each holding, but not for everybody."""
    suits = _by_suit(board[None])
    shared = np.bitwise_or.reduce(suits[:, 0])
    draws_to_flush = ((_COUNT[suits | _HELD_BY_SUIT] == 4) & (_HELD_BY_SUIT > 0)).any(axis=0)
    filling = np.maximum(0, _FILLING_RANKS[shared | _HELD_RANKS] - _FILLING_RANKS[shared])
    return np.asarray(np.where(draws_to_flush, 9 + 3 * filling, 4 * filling))
