"""Searching for as long as a turn allows, and reading the best move and the chances from the trees."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from facedown.games.splendor import model as m
from facedown.games.splendor.conversion import state_of
from facedown.games.splendor.network import trained_network
from facedown.games.splendor.search import grow, new_tree, plant, root_edges, values_after
from facedown.kit import Turn

EXPLORATION = 0.35
BATCH = 100
MOST_DESCENTS = 60_000
"""This bounds the memory, at 27 MB. It is more than twice what 0.2 s allow."""
GUESSES = 4
"""If others hold cards that they reserved unseen, the search grows this many trees, each with its own guess."""
USUAL_CONSOLATION = 0.7 * m.CONSOLATION


class Verdict(NamedTuple):
    move: int
    chances: list[float]
    """Each seat's chance to win after that move."""


def judge(turn: Turn) -> Verdict:
    state, most = state_of(turn.view), turn.playouts or MOST_DESCENTS
    guesses = GUESSES if state[m.RESERVED : m.UNSEEN].min() < 0 else 1
    return search(state, turn.batches(BATCH, most), most, [turn.random.getrandbits(32) for _ in range(guesses)])


def search(state: m.Numbers, batches: Iterable[int], most: int, seeds: Sequence[int]) -> Verdict:
    """Grows a tree for each seed. The batches of descents add up to no more than `most`."""
    network, trees = (
        trained_network(),
        [new_tree(most // len(seeds) + BATCH + m.MOST_MOVES, EXPLORATION) for _ in seeds],
    )
    for tree, seed in zip(trees, seeds, strict=True):
        plant(tree, network, state, seed)
        grow(tree, network, len(root_edges(tree)))
    for number, descents in enumerate(batches):
        if not grow(trees[number % len(trees)], network, descents):
            break
    # The mover's own moves do not depend on the guess.
    edges = np.array([root_edges(tree) for tree in trees])
    visits, sums = edges["visits"].sum(axis=0), edges["sum"].sum(axis=0)
    best = max(range(len(visits)), key=lambda edge: (visits[edge], sums[edge]))
    values = np.mean([values_after(tree, best) for tree in trees], axis=0)[: state[m.SEATS]]
    shares = np.maximum(values - USUAL_CONSOLATION, 1e-3)
    return Verdict(int(edges["move"][0, best]), (shares / shares.sum()).tolist())
