"""The search plays against itself, and each position becomes a lesson for the network.

Every seat sees the cards that the others reserved unseen. That saves guessing them, and good players seldom do it.
"""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from facedown.games.splendor import model as m
from facedown.games.splendor.components import TIERS
from facedown.games.splendor.model import Numbers
from facedown.games.splendor.network import MOST_SEATS, Network
from facedown.games.splendor.rounds import MOST_ROUNDS, SHOWN_PER_TIER, TOKENS_PER_COLOUR
from facedown.games.splendor.search import Records, Tree, grow, plant, root_edges, values_after

Shares = NDArray[np.float64]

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
    lessons, expected = np.zeros(3 * seats * MOST_ROUNDS, LESSON), []
    for lesson in lessons:
        edges, policy = _search(tree, network, state, descents, int(random.integers(2**32)))
        chosen = min(len(edges) - 1, int(np.searchsorted(np.cumsum(policy), random.random())))
        if random.random() < BLUNDERS:
            chosen = int(random.integers(len(edges)))
        lesson["state"], lesson["values"] = state[: m.UNSEEN], values_after(tree, int(edges["visits"].argmax()))
        lesson["policy"][: len(edges)] = policy
        expected.append((m.rounds_played(state), values_after(tree, chosen)))
        m.play(state, int(edges["move"][chosen]))
        if state[m.PHASE] == m.OVER:
            break
    then = m.rounds_played(state)
    later = np.array([m.reward(state, seat) if seat < seats else 0 for seat in range(MOST_SEATS)])
    for step, (now, values) in reversed(list(enumerate(expected))):
        # The best move's values are corrected by how far the game surprised the move that was played.
        later = lessons["values"][step] + HINDSIGHT * (later * m.HASTE ** (then - now) - values)
        lessons["values"][step], then = later.clip(0, 1), now
    return lessons[: len(expected)]


def _search(tree: Tree, network: Network, state: Numbers, descents: int, seed: int) -> tuple[Records, Shares]:
    """Returns the root's edges, and the share that the policy should give to each."""
    plant(tree, network, state, seed)
    edges = root_edges(tree)
    priors = edges["prior"].astype(np.float64)
    edges["prior"] = (1 - EVEN_SHARE) * priors + EVEN_SHARE / len(edges)
    # A choice among fewer than five moves needs less thought.
    grow(tree, network, len(edges) + descents * min(len(edges) - 1, 4) // 4)
    value = edges["sum"] / edges["visits"]
    scores = np.log(priors + 1e-6) / 2 + np.log((value + 0.02) / (1.02 - value)) / TEMPERATURE
    policy = np.exp(scores - scores.max())
    return edges, policy / policy.sum()
