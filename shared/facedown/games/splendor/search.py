"""Monte Carlo tree search, in which the network proposes the moves and judges the leaves.

A move that turns up a card leads to several nodes, one for each card that was tried, and to more of them the more often
the move is tried. A node holds no state: each descent plays its moves again, with the same luck.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from facedown.games.splendor import model as m
from facedown.games.splendor.model import Numbers, compiled
from facedown.games.splendor.network import MOST_SEATS, Activity, Network, judge_moves, judge_position, new_activity

Records = NDArray[np.void]

NODE = np.dtype(
    [
        ("sums", "f8", MOST_SEATS),
        ("visits", "i4"),
        ("first_edge", "i4"),
        ("edges", "i4"),
        ("parent", "i4"),
        ("parent_edge", "i4"),
        ("mover", "i4"),
        # The next outcome of the same move, or 0.
        ("sibling", "i4"),
        ("luck", "u4"),
    ],
    align=True,
)
EDGE = np.dtype([("move", "i8"), ("prior", "f4"), ("sum", "f4"), ("visits", "i4"), ("child", "i4")], align=True)
EDGES_PER_NODE = 16

DOUBT = 0.06
"""A move that has not been tried is taken to be this much worse than the average of those that have."""
LEAST_PRIOR = 0.002
"""Below the root, a move with a smaller prior is left out."""
VISITS_TO_WIDEN = 1.0
"""A move gets one more outcome when its visits reach this many times the square of its outcomes."""
MOST_OUTCOMES = 24

# Adding this to the model's random number moves its next draw by the golden ratio, so that outcomes seldom repeat.
_NEXT_OUTCOME = 0x9E3779B9 * pow(m.MULTIPLIER, -1, 2**32) % 2**32


class Tree(NamedTuple):
    """Node 0 is the root."""

    nodes: Records
    edges: Records
    used: Numbers
    """How many nodes, and how many edges."""
    root: Numbers
    world: Numbers
    moves: Numbers
    activity: Activity
    exploration: float
    """How much the search prefers moves that it has tried less often than their priors ask."""


def new_tree(most_nodes: int, exploration: float) -> Tree:
    """The memory is not touched until it is used."""
    nodes, edges = np.empty(most_nodes + 1, NODE), np.empty(EDGES_PER_NODE * most_nodes + 2 * m.MOST_MOVES, EDGE)
    used, root, world, moves = (np.zeros(size, np.int64) for size in (2, m.SIZE, m.SIZE, m.MOST_MOVES))
    return Tree(nodes, edges, used, root, world, moves, new_activity(), exploration)


def root_edges(tree: Tree) -> Records:
    return tree.edges[: tree.nodes[0]["edges"]]


def values_after(tree: Tree, edge: int) -> NDArray[np.float64]:
    """Returns what one of the root's moves has been found to be worth to each seat."""
    nodes = tree.nodes[1 : tree.used[0]]
    values: NDArray[np.float64] = nodes["sums"][nodes["parent_edge"] == edge].sum(axis=0) / tree.edges["visits"][edge]
    return values


@compiled
def plant(tree: Tree, network: Network, state: Numbers, seed: int) -> None:
    """Starts afresh from a state, with a guess for each card that was reserved unseen. The root has every move."""
    root = tree.root
    _copy(state, root)
    root[m.RANDOM] = seed
    for place in range(m.RESERVED, m.UNSEEN):
        if root[place] < 0:
            root[place] = m.draw(root, -root[place])
    tree.used[:] = 0
    node = _new_node(tree, tree.used[0], tree.used[1], root[m.RANDOM])
    _expand(tree, network, node, root)
    _back_up(tree, node, root)


@compiled
def grow(tree: Tree, network: Network, descents: int) -> bool:
    """Adds up to one node with each descent. Returns False once the tree is full."""
    world = tree.world
    for _ in range(descents):
        if tree.used[0] == len(tree.nodes) or tree.used[1] + m.MOST_MOVES > len(tree.edges):
            return False
        _copy(tree.root, world)
        node = np.int64(0).item()
        while tree.nodes[node].visits and world[m.PHASE] != m.OVER:
            # Most leaves are never seen again, so a node gets its moves at its second visit.
            if not tree.nodes[node].edges:
                _expand(tree, network, node, world)
            edge = _select(tree, node)
            node = _outcome(tree, node, edge, world)
            world[m.RANDOM] = tree.nodes[node].luck
            m.play(world, tree.edges[edge].move)
        if world[m.PHASE] != m.OVER:
            judge_position(network, world, tree.activity)
        _back_up(tree, node, world)
    return True


@compiled
def _copy(source: Numbers, target: Numbers) -> None:
    for place in range(m.SIZE):
        target[place] = source[place]


@compiled
def _new_node(tree: Tree, parent: int, parent_edge: int, luck: int) -> int:
    number: int = tree.used[0]
    tree.used[0] += 1
    node = tree.nodes[number]
    node.sums[:] = 0
    node.visits = node.edges = node.sibling = 0
    node.parent, node.parent_edge, node.luck = parent, parent_edge, luck & 0xFFFFFFFF
    return number


@compiled
def _expand(tree: Tree, network: Network, number: int, world: Numbers) -> None:
    node, moves = tree.nodes[number], tree.moves[: m.offer(world, tree.moves)]
    judge_position(network, world, tree.activity)
    judge_moves(network, world, moves, tree.activity)
    node.first_edge, node.mover = tree.used[1], world[m.MOVER]
    for at in range(len(moves)):
        if number == 0 or tree.activity.priors[at] >= LEAST_PRIOR:
            edge = tree.edges[node.first_edge + node.edges]
            edge.move, edge.prior = moves[at], tree.activity.priors[at]
            edge.sum = edge.visits = edge.child = 0
            node.edges += 1
    tree.used[1] += node.edges


@compiled
def _select(tree: Tree, number: int) -> int:
    """Chooses an edge by the PUCT rule. At the root, every move is tried once first."""
    node = tree.nodes[number]
    untried = 9.0 if number == 0 else node.sums[node.mover] / node.visits - DOUBT
    curiosity, best, best_promise = tree.exploration * sqrt(node.visits), 0, -9.0
    for at in range(node.first_edge, node.first_edge + node.edges):
        edge = tree.edges[at]
        promise = (edge.sum / edge.visits if edge.visits else untried) + curiosity * edge.prior / (1 + edge.visits)
        if promise > best_promise:
            best, best_promise = at, promise
    return best


@compiled
def _outcome(tree: Tree, parent: int, number: int, world: Numbers) -> int:
    """Returns the node that the move leads to this time: a new one, or else the one with the fewest visits."""
    edge = tree.edges[number]
    rarest = child = int(edge.child)
    outcomes = 0
    while child:
        if tree.nodes[child].visits < tree.nodes[rarest].visits:
            rarest = child
        child, outcomes = tree.nodes[child].sibling, outcomes + 1
    if outcomes and not (
        edge.visits >= VISITS_TO_WIDEN * outcomes**2 and outcomes < MOST_OUTCOMES and _draws(world, edge.move)
    ):
        return rarest
    # All the moves of a node meet the same luck, which makes them easier to compare.
    luck = (int(tree.nodes[0].luck) + parent) * 0x5851F42D4C957F2D >> 24
    child = _new_node(tree, parent, number, luck + outcomes * _NEXT_OUTCOME)
    tree.nodes[child].sibling, edge.child = edge.child, child
    return child


@compiled
def _draws(world: Numbers, move: int) -> bool:
    kind = move % m.KINDS
    if kind == m.BUY:
        for index in range(m.SHOWN):
            if world[m.MARKET + index] == move // m.KINDS:
                return True
    return kind in (m.RESERVE, m.RESERVE_UNSEEN)


@compiled
def _back_up(tree: Tree, leaf: int, world: Numbers) -> None:
    """Adds the leaf's result, or else the network's last judgement, to the leaf and to all above it."""
    seats, over = world[m.SEATS], world[m.PHASE] == m.OVER
    discount = m.HASTE ** (m.rounds_played(world) - m.rounds_played(tree.root))
    for seat in range(seats):
        value = m.reward(world, seat) if over else tree.activity.values[(seat - world[m.MOVER]) % seats]
        value, number = discount * value, leaf
        while True:
            node = tree.nodes[number]
            node.sums[seat] += value
            node.visits += seat == 0
            if number == 0:
                break
            number = node.parent
            if tree.nodes[number].mover == seat:
                tree.edges[node.parent_edge].sum += value
                tree.edges[node.parent_edge].visits += 1
