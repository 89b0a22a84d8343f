"""The rules again, on one array of integers and compiled by Numba, so that a search can try many moves.

A tally of tokens or bonuses is one integer with a byte for each of `TOKENS`. A move is `kind + KINDS * what`.
A card is its number in `FACES`; 0 is an empty place, and minus its tier is a card that was reserved unseen.
A deck has no order: a card is picked from those of its tier that are unseen when it is drawn.
"""

from itertools import combinations, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from facedown.games.compiling import compiler
from facedown.games.splendor.actions import PILE_FOR_A_PAIR
from facedown.games.splendor.components import CARDS, COLOURS, NOBLES, TOKENS, Tally
from facedown.games.splendor.holdings import MOST_RESERVED, MOST_TOKENS
from facedown.games.splendor.rounds import MOST_ROUNDS, SHOWN_PER_TIER, WINNING_POINTS

Numbers = NDArray[np.int64]

SEATS, MOVER, PHASE, ROUND, LAST_ROUND, PASSED, WAITING, BANK, RANDOM = range(9)
"""`PASSED` has a bit for each seat whose last turn was a bare pass, and `WAITING` one for each noble on the table."""
HELD, BONUSES, POINTS, BOUGHT = range(9, 25, 4)
"""Add a seat's number to one of these to get the index of that seat's value."""
DECK, UNSEEN_COUNT = 24, 27
"""Add a tier's number to one of these to get the index of that tier's value."""
MARKET, RESERVED, UNSEEN, SIZE = 31, 43, 55, 175
SHOWN, LARGEST_TIER = 12, 40

ACTING, DISCARDING, CHOOSING, OVER = range(4)
PASS, TAKE, DISCARD, NOBLE, RESERVE_UNSEEN, RESERVE, BUY = range(7)
KINDS = 8
MOST_MOVES = 64

GOLD = 1 << 40
EACH_COLOUR = 0x0101010101
EACH_TOKEN = EACH_COLOUR + GOLD


def packed(tally: Tally) -> int:
    return sum(count << 8 * TOKENS.index(token) for token, count in tally.items())


FACES = ["", *CARDS]
COST = np.array([0, *(packed(card.cost) for card in CARDS.values())])
COLOUR = np.array([0, *(COLOURS.index(card.bonus) for card in CARDS.values())])
WORTH = np.array([0, *(card.points for card in CARDS.values())])
TIER = np.array([0, *(card.tier for card in CARDS.values())])
WISH = np.array([packed(noble.cost) for noble in NOBLES.values()])
NOBLE_POINTS = 3
HANDFULS = np.array([sum(1 << 8 * c for c in some) for size in (3, 2, 1) for some in combinations(range(5), size)])
RETURNS = np.array(
    [sum(1 << 8 * t for t in some) for size in (1, 2, 3) for some in combinations_with_replacement(range(6), size)]
)
MULTIPLIER = 1664525
HASTE = 0.993
"""What is left of a result that comes a round later, so that a won game is finished."""
CONSOLATION = 0.1
"""The most that a loser gets for its points, so that a lost game is still played well. A win is worth 1."""

# Nothing here allocates, so references to arrays need not be counted at every call.
compiled = compiler(_nrt=False, no_cfunc_wrapper=True, fastmath=True, error_model="numpy")


@compiled
def total(tally: int) -> int:
    return tally * EACH_TOKEN >> 40 & 0xFF


@compiled
def less(tally: int, other: int) -> int:
    """Subtracts byte by byte, stopping at nought."""
    difference = (tally | 0x80 * EACH_TOKEN) - other
    enough = difference & 0x80 * EACH_TOKEN
    return difference & enough - (enough >> 7)


@compiled
def colours_in(tally: int) -> int:
    """Returns a tally with one of each colour of which `tally` has any."""
    return tally + 0x7F * EACH_COLOUR >> 7 & EACH_COLOUR


@compiled
def for_sale(state: Numbers, seat: int, index: int) -> int:
    """The market's places, and then those of the seat's reserve."""
    card: int = state[MARKET + index + (MOST_RESERVED * seat if index >= SHOWN else 0)]
    return card


@compiled
def free_place(state: Numbers) -> int:
    """Where the mover's next reserved card goes, or 0 if there is no room."""
    first = RESERVED + MOST_RESERVED * state[MOVER]
    for place in range(first, first + MOST_RESERVED):
        if state[place] == 0:
            return place
    return 0


@compiled
def willing(state: Numbers) -> int:
    """A bit for each noble who would visit the mover."""
    nobles = 0
    for noble in range(len(WISH)):
        nobles |= (less(WISH[noble], state[BONUSES + state[MOVER]]) == 0) << noble
    return nobles & int(state[WAITING])


@compiled
def offer(state: Numbers, moves: Numbers) -> int:
    """Lists the legal moves, and returns their number."""
    held, count = state[HELD + state[MOVER]], 0
    if state[PHASE] == DISCARDING:
        for gems in RETURNS:
            if total(gems) == total(held) - MOST_TOKENS and less(gems, held) == 0:
                moves[count], count = DISCARD + KINDS * gems, count + 1
    elif state[PHASE] == CHOOSING:
        for noble in range(len(WISH)):
            if willing(state) >> noble & 1:
                moves[count], count = NOBLE + KINDS * noble, count + 1
    else:
        moves[0] = PASS
        count = max(1, _offer_turn(state, moves))
    return count


@compiled
def _offer_turn(state: Numbers, moves: Numbers) -> int:
    seat, left, count = state[MOVER], colours_in(state[BANK]), 0
    for gems in HANDFULS:
        if gems & left == gems and (total(gems) == 3 or total(left) < 3):
            moves[count], count = TAKE + KINDS * gems, count + 1
    for shift in range(0, 40, 8):
        if state[BANK] >> shift & 0xFF >= PILE_FOR_A_PAIR:
            moves[count], count = TAKE + KINDS * (2 << shift), count + 1
    room, means = free_place(state), state[HELD + seat] + state[BONUSES + seat]
    for index in range(SHOWN + MOST_RESERVED):
        card = for_sale(state, seat, index)
        if card and total(less(COST[card], means)) <= means // GOLD:
            moves[count], count = BUY + KINDS * card, count + 1
        if card and room and index < SHOWN:
            moves[count], count = RESERVE + KINDS * card, count + 1
    for tier in range(1, 4):
        if room and state[DECK + tier]:
            moves[count], count = RESERVE_UNSEEN + KINDS * tier, count + 1
    return count


@compiled
def draw(state: Numbers, tier: int) -> int:
    """Takes one of the tier's unseen cards at random, by a 32-bit linear congruential generator."""
    state[RANDOM] = (state[RANDOM] * MULTIPLIER + 1013904223) & 0xFFFFFFFF
    first, count = UNSEEN + LARGEST_TIER * (tier - 1), state[UNSEEN_COUNT + tier]
    place = first + (state[RANDOM] * count >> 32)
    card: int = state[place]
    state[place], state[UNSEEN_COUNT + tier] = state[first + count - 1], count - 1
    return card


@compiled
def play(state: Numbers, move: int) -> None:
    """Plays a legal move, and all that follows by itself."""
    seat, kind, what = state[MOVER], move % KINDS, move // KINDS
    state[PASSED] = state[PASSED] & ~(1 << seat) | (kind == PASS) << seat
    gained = 0
    if kind == TAKE:
        gained = what
    elif kind == DISCARD:
        gained = -what
    elif kind == BUY:
        owed = less(COST[what], state[BONUSES + seat])
        short = less(owed, state[HELD + seat])
        gained = short - owed - GOLD * total(short)
        state[BONUSES + seat] += 1 << 8 * COLOUR[what]
        state[POINTS + seat] += WORTH[what]
        state[BOUGHT + seat] += 1
        _remove(state, what)
    elif kind == RESERVE:
        _remove(state, what)
        state[free_place(state)], gained = what, GOLD * (state[BANK] >= GOLD)
    elif kind == RESERVE_UNSEEN:
        state[DECK + what] -= 1
        state[free_place(state)], gained = draw(state, what), GOLD * (state[BANK] >= GOLD)
    state[HELD + seat] += gained
    state[BANK] -= gained
    nobles = 1 << what if kind == NOBLE else willing(state)
    if total(state[HELD + seat]) > MOST_TOKENS:
        state[PHASE] = DISCARDING
    elif nobles & nobles - 1:
        state[PHASE] = CHOOSING
    else:
        _end_turn(state, nobles)


@compiled
def _remove(state: Numbers, card: int) -> None:
    tier = TIER[card]
    place = MARKET + SHOWN_PER_TIER * (tier - 1)
    while state[place] != card:
        place += 1
    state[place] = 0
    if place < RESERVED and state[DECK + tier]:
        state[DECK + tier] -= 1
        state[place] = draw(state, tier)


@compiled
def _end_turn(state: Numbers, visitor: int) -> None:
    seat = state[MOVER]
    if visitor:
        state[WAITING] -= visitor
        state[POINTS + seat] += NOBLE_POINTS
        state[PASSED] &= ~(1 << seat)
    state[LAST_ROUND] |= state[POINTS + seat] >= WINNING_POINTS
    closes = seat + 1 == state[SEATS]
    if state[PASSED] + 1 == 1 << state[SEATS] or (closes and (state[LAST_ROUND] or state[ROUND] == MOST_ROUNDS)):
        state[PHASE] = OVER
    else:
        state[PHASE], state[MOVER] = ACTING, 0 if closes else seat + 1
        state[ROUND] += closes


@compiled
def reward(state: Numbers, seat: int) -> float:
    """What a finished game is worth to a seat. Seats that tie share the win."""
    sharing = 0
    for other in range(state[SEATS]):
        behind = 100 * (state[POINTS + other] - state[POINTS + seat]) + state[BOUGHT + seat] - state[BOUGHT + other]
        if behind > 0:
            return float(CONSOLATION * min(1, state[POINTS + seat] / WINNING_POINTS))
        sharing += behind == 0
    return 1 / sharing


@compiled
def rounds_played(state: Numbers) -> float:
    return float(state[ROUND] + state[MOVER] / state[SEATS])
