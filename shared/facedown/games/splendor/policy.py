"""The quick player of a search's games. It picks the card that appeals most, and buys it or works towards it."""

import numpy as np
from numpy.typing import NDArray

from facedown.games.splendor import model as m
from facedown.games.splendor.actions import PILE_FOR_A_PAIR
from facedown.games.splendor.holdings import MOST_RESERVED, MOST_TOKENS
from facedown.games.splendor.model import Numbers, colours_in, compiled, less, total
from facedown.games.splendor.rounds import WINNING_POINTS

Weights = NDArray[np.float64]

GAIN, WINS, NEAR_NOBLE, FAR_NOBLE, DEMAND, OWNED, PRICE, LACKING, TURNS, BLOCKED, GOLD_SPENT = range(11)
READY, READY_AND_FULL, IN_RESERVE, TOO_DEAR, RESERVING, RESERVING_GAIN, RESERVING_AGAIN, USEFUL_TAKE = range(11, 19)
_EARLY, _LATE = np.transpose(
    [
        [1.12, 1.67],  # GAIN
        [2.69, 4.45],  # WINS
        [1.38, 1.33],  # NEAR_NOBLE
        [0.72, -0.37],  # FAR_NOBLE
        [1.43, 0.18],  # DEMAND
        [0.55, 0.12],  # OWNED
        [-0.90, -0.43],  # PRICE
        [0.30, -0.31],  # LACKING
        [-0.89, -1.25],  # TURNS
        [-1.21, -0.88],  # BLOCKED
        [-0.24, -0.39],  # GOLD_SPENT
        [-0.81, -0.05],  # READY
        [1.20, 0.97],  # READY_AND_FULL
        [0.04, -0.16],  # IN_RESERVE
        [-0.12, -1.26],  # TOO_DEAR
        [0.43, 0.41],  # RESERVING
        [0.16, 0.35],  # RESERVING_GAIN
        [-0.86, -0.51],  # RESERVING_AGAIN
        [-2.87, -1.62],  # USEFUL_TAKE
    ]
)
WEIGHTS = np.linspace(_EARLY, _LATE, WINNING_POINTS + 1)
"""What each fact counts for, in a row for each score of the leader. The two ends were evolved in self-play."""


@compiled
def suggest(state: Numbers, weights: Weights) -> int:
    """A legal move, chosen from what the mover can see."""
    if state[m.PHASE] == m.CHOOSING:
        nobles, noble = m.willing(state), 0
        while not nobles >> noble & 1:
            noble += 1
        return m.NOBLE + m.KINDS * noble
    seat, lead = state[m.MOVER], 0
    for each in range(state[m.SEATS]):
        lead = max(lead, state[m.POINTS + each])
    weight = weights[min(lead, WINNING_POINTS)]
    index, second, ready = _goals(state, weight)
    goal, held, bonuses = m.for_sale(state, index), state[m.HELD + seat], state[m.BONUSES + seat]
    owed, owed_next = less(m.COST[goal], bonuses), less(m.COST[second], bonuses)
    if state[m.PHASE] == m.DISCARDING:
        return m.DISCARD + m.KINDS * _spare(held, owed, owed_next)
    if ready and (ready == goal or state[m.LAST_ROUND]):
        return m.BUY + m.KINDS * ready
    lacking = less(owed, held)
    gems = _handful(state[m.BANK], lacking, less(owed_next, held), held + bonuses)
    useful, place = total(lacking) - total(less(lacking, gems)), m.free_place(state)
    if goal and index < m.SHOWN and place and (state[m.BANK] >= m.GOLD or not gems):
        urge = (
            weight[RESERVING]
            + weight[RESERVING_GAIN] * m.WORTH[goal]
            + weight[RESERVING_AGAIN] * ((place - m.RESERVED) % MOST_RESERVED)
            + weight[USEFUL_TAKE] * useful
        )
        if urge > 0 or not gems:
            return m.RESERVE + m.KINDS * goal
    if ready and not useful:
        return m.BUY + m.KINDS * ready
    if gems:
        return m.TAKE + m.KINDS * gems
    for index in range(m.SHOWN if place else 0):
        if state[m.MARKET + index]:
            return m.RESERVE + m.KINDS * int(state[m.MARKET + index])
    for tier in range(1, 4):
        if place and state[m.DECK + tier]:
            return m.RESERVE_UNSEEN + m.KINDS * tier
    return m.PASS


@compiled
def _goals(state: Numbers, weight: Weights) -> tuple[int, int, int]:
    """Where the most appealing card is for sale; the next best card; and the best that can be bought now."""
    seat = state[m.MOVER]
    held, bonuses = state[m.HELD + seat], state[m.BONUSES + seat]
    gold, brings, near, far, demand = held // m.GOLD, 0, 0, 0, 0
    for noble in range(len(m.WISH)):
        if state[m.WAITING] >> noble & 1:
            wish = less(m.WISH[noble], bonuses)
            brings |= wish * (total(wish) == 1)
            near += colours_in(wish) * max(0, 6 - total(wish))
            far += colours_in(wish)
    for index in range(4, m.SHOWN + MOST_RESERVED):
        demand += less(m.COST[m.for_sale(state, index)], bonuses + 2 * m.EACH_COLOUR)
    where = best = second = ready = 0
    best_appeal = second_appeal = ready_appeal = -np.inf
    for index in range(m.SHOWN + MOST_RESERVED):
        card = m.for_sale(state, index)
        if not card:
            continue
        owed, shift = less(m.COST[card], bonuses), 8 * m.COLOUR[card]
        short = less(owed, held)
        lacking = max(0, total(short) - gold)
        deepest = max(short & 0xFF, short >> 8 & 0xFF, short >> 16 & 0xFF, short >> 24 & 0xFF, short >> 32)
        gain = m.WORTH[card] + m.NOBLE_POINTS * (brings >> shift & 1)
        appeal = (
            weight[GAIN] * gain
            + weight[WINS] * (state[m.POINTS + seat] + gain >= WINNING_POINTS)
            + weight[NEAR_NOBLE] * (near >> shift & 0xFF) * 0.25
            + weight[FAR_NOBLE] * (far >> shift & 0xFF)
            + weight[DEMAND] * (demand >> shift & 0xFF) * 0.125
            + weight[OWNED] * (bonuses >> shift & 0xFF)
            + weight[PRICE] * total(owed)
            + weight[LACKING] * lacking
            + weight[TURNS] * max((lacking + 2) // 3, deepest - gold)
            + weight[BLOCKED] * max(0, total(less(short, state[m.BANK])) - gold)
            + weight[GOLD_SPENT] * min(gold, total(short))
            + weight[READY] * (lacking == 0)
            + weight[READY_AND_FULL] * (lacking == 0) * max(0, total(held) + 3 - MOST_TOKENS)
            + weight[IN_RESERVE] * (index >= m.SHOWN)
            + weight[TOO_DEAR] * max(0, total(owed) + 2 - MOST_TOKENS)
        )
        if appeal > best_appeal:
            second, second_appeal = best, best_appeal
            best, best_appeal, where = card, appeal, index
        elif appeal > second_appeal:
            second, second_appeal = card, appeal
        urgency = appeal + 1000 * gain * state[m.LAST_ROUND]
        if lacking == 0 and urgency > ready_appeal:
            ready, ready_appeal = card, urgency
    return where, second, ready


@compiled
def _handful(bank: int, lacking: int, lacking_next: int, means: int) -> int:
    """The take that does most for one card, then for the next, and then for the colours that one has least of."""
    left, gems = colours_in(bank), 0
    for _ in range(min(3, total(left))):
        best, best_need = 0, -1
        for shift in range(0, 40, 8):
            count = lacking >> shift & 0xFF
            if count >= 2 and total(colours_in(lacking)) == 1 and bank >> shift & 0xFF >= PILE_FOR_A_PAIR:
                return 2 << shift
            need = 512 * count + 64 * (lacking_next >> shift & 0xFF) + 63 - (means >> shift & 0xFF)
            if (left - gems) >> shift & 1 and need > best_need:
                best, best_need = 1 << shift, need
        gems += best
    return gems


@compiled
def _spare(held: int, owed: int, owed_next: int) -> int:
    """The tokens over the limit that two cards need least. Gold goes last."""
    kept = held
    while total(kept) > MOST_TOKENS:
        best, best_surplus = m.GOLD, -1
        for shift in range(0, 40, 8):
            over, over_both = less(kept, owed) >> shift & 0xFF, less(kept, owed + owed_next) >> shift & 0xFF
            if kept >> shift & 0xFF and 16 * over_both + over > best_surplus:
                best, best_surplus = 1 << shift, 16 * over_both + over
        kept -= best
    return held - kept
