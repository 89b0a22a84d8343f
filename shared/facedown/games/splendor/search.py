"""Monte Carlo tree search, with the decks and others' unseen reserves drawn afresh for every playout.

A node stands for a line of moves, whatever cards they turned up. So below the root a move names only cards that can
be seen now, and one more move, `AS_SUGGESTED`, leaves the choice to the quick player, who sees the new ones too.
The tree is a hash table with a row for each node, found by its parent's row and its move.
"""

from collections.abc import Iterable, Sequence
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from facedown.games.splendor import model as m
from facedown.games.splendor.model import Numbers, compiled
from facedown.games.splendor.policy import WEIGHTS, Weights, suggest

Sums = NDArray[np.float64]

PARENT, MOVE, VISITS = range(3)
ROOT = 1
AS_SUGGESTED = -1

EXPLORATION = 1.0
PRIOR_SUGGESTED, PRIOR_BUY, PRIOR_OTHER = 0.4, 0.15, 0.05
VISITS_TO_BRANCH = 8
MARGIN_SHARE = 0.25
"""How much of a reward is for the lead in points, so that a game that is won or lost is still played well."""
HASTE = 0.01
"""What each further round takes off a win."""


def best_move(state: Numbers, legal: Sequence[int], batches: Iterable[int], most: int, seed: int) -> int:
    """The index of the move tried most often. The batches add up to no more than `most` playouts."""
    suggested = suggest(state, WEIGHTS)
    choices = np.array(sorted(legal, key=lambda move: move != suggested), np.int64)
    # A playout adds at most one node, so the table stays half empty.
    rows = 4 << most.bit_length() - 1
    tree, sums = np.zeros((rows, 3), np.int64), np.zeros((rows, state[m.SEATS]))
    tree[ROOT, PARENT] = -1
    known = np.zeros(len(m.FACES), np.int64)
    known[state[m.MARKET : m.UNSEEN].clip(0)] = 1
    world, moves = state.copy(), np.zeros(m.MOST_MOVES, np.int64)
    world[m.RANDOM] = seed
    for playouts in batches:
        _grow(tree, sums, state, choices, known, world, moves, WEIGHTS, playouts)
    children = [_row(tree, ROOT, move) for move in legal]
    return max(range(len(legal)), key=lambda at: (tree[children[at], VISITS], sums[children[at], state[m.MOVER]]))


@compiled
def _grow(
    tree: Numbers,
    sums: Sums,
    state: Numbers,
    choices: Numbers,
    known: Numbers,
    world: Numbers,
    moves: Numbers,
    weights: Weights,
    playouts: int,
) -> None:
    for _ in range(playouts):
        imagine(state, world)
        # Numba would compile the callees a second time for a bare constant.
        node, branching = np.int64(ROOT).item(), True
        while world[m.PHASE] != m.OVER:
            move = AS_SUGGESTED
            if branching:
                options = choices[:] if node == ROOT else moves[: _options(world, known, moves)]
                move = _select(tree, sums, node, options, world[m.MOVER])
                parent, node = node, _row(tree, node, move)
                tree[node, PARENT], tree[node, MOVE] = parent, move
                branching = tree[node, VISITS] >= VISITS_TO_BRANCH
            m.play(world, suggest(world, weights) if move == AS_SUGGESTED else move)
        for seat in range(world[m.SEATS]):
            earned, above = reward(world, seat, world[m.ROUND] - state[m.ROUND]), node
            while above > 0:
                sums[above, seat] += earned
                tree[above, VISITS] += seat == 0
                above = tree[above, PARENT]


@compiled
def imagine(state: Numbers, world: Numbers) -> None:
    """Makes `world` a copy of the state, with a guess for each card that was reserved unseen."""
    for place in range(m.SIZE):
        if place != m.RANDOM:
            world[place] = state[place]
    for place in range(m.RESERVED, m.UNSEEN):
        if world[place] < 0:
            world[place] = m.draw(world, -world[place])


@compiled
def _options(world: Numbers, known: Numbers, moves: Numbers) -> int:
    moves[0], count = AS_SUGGESTED, 1
    if world[m.PHASE] == m.ACTING:
        for at in range(1, 1 + m.offer(world, moves[1:])):
            if moves[at] % m.KINDS < m.RESERVE or known[moves[at] // m.KINDS]:
                moves[count], count = moves[at], count + 1
    return count


@compiled
def _select(tree: Numbers, sums: Sums, node: int, options: Numbers, seat: int) -> int:
    """By the PUCT rule. The first option is the quick player's; an untried one is taken to be average."""
    visits = tree[node, VISITS]
    average, curiosity = sums[node, seat] / max(1, visits), EXPLORATION * sqrt(visits + 1)
    best, best_promise = 0, -np.inf
    for at in range(len(options)):
        move = options[at]
        child = _row(tree, node, move)
        prior = PRIOR_SUGGESTED if at == 0 else PRIOR_BUY if move % m.KINDS == m.BUY else PRIOR_OTHER
        promise = (sums[child, seat] + average + curiosity * prior) / (1 + tree[child, VISITS])
        if promise > best_promise:
            best, best_promise = move, promise
    return best


@compiled
def _row(tree: Numbers, parent: int, move: int) -> int:
    """The child's row, or the empty one where it would go. Row 0 is not used, as that parent means empty."""
    row = ((move + parent * 0x2545F491) * 0x5851F42D4C957F2D >> 40) & len(tree) - 1
    while row == 0 or (tree[row, PARENT] and (tree[row, PARENT] != parent or tree[row, MOVE] != move)):
        row = row + 1 & len(tree) - 1
    return row


@compiled
def reward(world: Numbers, seat: int, rounds: int) -> float:
    lead = np.inf
    for other in range(world[m.SEATS]):
        if other != seat:
            fewer_cards = world[m.BOUGHT + other] - world[m.BOUGHT + seat]
            lead = min(lead, world[m.POINTS + seat] - world[m.POINTS + other] + fewer_cards / 100)
    win = 1.0 if lead > 0 else 0.5 if lead == 0 else 0.0
    return (1 - MARGIN_SHARE) * win / (1 + HASTE * rounds) + MARGIN_SHARE * (0.5 + lead / 30)
