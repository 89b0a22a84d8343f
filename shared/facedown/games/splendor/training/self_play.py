"""The search plays against itself, and each position becomes a lesson for the network.

Every seat sees the cards that the others reserved unseen. That saves guessing them, and good players seldom do it.
"""

import numba
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from facedown.games.splendor import model as m
from facedown.games.splendor.components import TIERS
from facedown.games.splendor.model import Numbers
from facedown.games.splendor.network import MOST_SEATS, Network
from facedown.games.splendor.rounds import SHOWN_PER_TIER, TOKENS_PER_COLOUR
from facedown.games.splendor.search import Records, Tree, grow, plant

Values = NDArray[np.float64]

LESSON = np.dtype(
    [
        # The unseen cards come last in a state, and the network is not told of them.
        ("state", "i8", m.UNSEEN),
        # By seat number.
        ("values", "f4", MOST_SEATS),
        # In the order of `model.offer`.
        ("policy", "f4", m.MOST_MOVES),
    ],
    align=True,
)

EVEN_SHARE = 0.15
"""How much of the root's prior is spread evenly, so that a move that the network overlooks can be found."""
TEMPERATURE = 0.1
"""In a lesson, a move whose log odds of winning are this much lower gets 1/e of the share, if the priors are equal."""
BLUNDERS = 0.02
"""How often a move is played at random, so that the network also learns what bad moves lead to."""
HINDSIGHT = 0.75
"""The lambda of temporal-difference learning: how far a position is judged by what followed, not by its search."""


def opening(seats: int, random: Generator) -> Numbers:
    state = np.zeros(m.SIZE, np.int64)
    state[m.SEATS], state[m.ROUND], state[m.RANDOM] = seats, 1, random.integers(2**32)
    state[m.BANK] = TOKENS_PER_COLOUR[seats] * m.EACH_COLOUR + 5 * m.GOLD
    state[m.WAITING] = np.sum(1 << random.permutation(len(m.WISH))[: seats + 1])
    for tier in TIERS:
        shown, unseen = np.split(random.permutation(np.flatnonzero(tier == m.TIER)), [SHOWN_PER_TIER])
        state[m.MARKET + SHOWN_PER_TIER * (tier - 1) :][:SHOWN_PER_TIER] = shown
        state[m.UNSEEN + m.LARGEST_TIER * (tier - 1) :][: len(unseen)] = unseen
        state[m.DECK + tier] = state[m.UNSEEN_COUNT + tier] = len(unseen)
    return state


def play_game(tree: Tree, network: Network, seats: int, descents: int, random: Generator) -> Records:
    """Returns a lesson for each move."""
    state = opening(seats, random)
    lessons = np.zeros(3 * seats * m.MOST_ROUNDS, LESSON)
    played = np.zeros((len(lessons), MOST_SEATS))
    count = _play(tree, network, state, descents, random, lessons, played)
    values, later = lessons["values"], np.array([m.reward(state, seat) * (seat < seats) for seat in range(MOST_SEATS)])
    then = m.rounds_played(state)
    for step in reversed(range(count)):
        now = m.rounds_played(lessons["state"][step])
        # The best move's value, corrected by how the game surprised the move that was played.
        later = values[step] = values[step] + HINDSIGHT * (later * m.HASTE ** (then - now) - played[step])
        then = now
    values.clip(0, 1, out=values)
    return lessons[:count]


@numba.njit
def _play(
    tree: Tree, network: Network, state: Numbers, descents: int, random: Generator, lessons: Records, played: Values
) -> int:
    count = 0
    while state[m.PHASE] != m.OVER:
        plant(tree, network, state, random.integers(0, 2**32))
        moves = tree.nodes[0].edges
        priors, scores, best = tree.activity.priors[:moves].copy(), np.zeros(moves), 0
        for at in range(moves):
            tree.edges[at].prior = (1 - EVEN_SHARE) * priors[at] + EVEN_SHARE / moves
        grow(tree, network, moves + descents * min(moves - 1, 4) // 4)
        for at in range(moves):
            edge = tree.edges[at]
            odds = (edge.sum + 0.02 * edge.visits) / (1.02 * edge.visits - edge.sum)
            scores[at] = np.log(priors[at] + 1e-6) / 2 + np.log(odds) / TEMPERATURE
            best = at if edge.visits > tree.edges[best].visits else best
        policy = np.exp(scores - scores.max())
        policy /= policy.sum()
        chosen = min(moves - 1, np.searchsorted(np.cumsum(policy), random.random()))
        if random.random() < BLUNDERS:
            chosen = random.integers(0, moves)
        lesson = lessons[count]
        lesson.state[:], lesson.policy[:moves] = state[: m.UNSEEN], policy
        lesson["values"][:], played[count] = _values_after(tree, best), _values_after(tree, chosen)
        m.play(state, tree.edges[chosen].move)
        count += 1
    return count


@numba.njit
def _values_after(tree: Tree, edge: int) -> Values:
    sums, child = np.zeros(MOST_SEATS), tree.edges[edge].child
    while child:
        sums += tree.nodes[child].sums
        child = tree.nodes[child].sibling
    return sums / int(tree.edges[edge].visits)
