"""Placements of the unseen stones, drawn by Metropolis sampling: stones hop about, and settle where they are likely.

A belief has a row for each kind of evidence and a column for each point of a field. All but `PREY_SIZE` are log odds.
"""

from math import exp, isqrt, log

import numpy as np
from numpy.typing import NDArray

from facedown.games.phantom_go.bots.memory import Memory
from facedown.games.phantom_go.bots.playouts import CORNERS, FREE, SIDES, WIDTH, Numbers, below, compiled, points_of
from facedown.games.phantom_go.rules.board import EMPTY, neighbours

Reals = NDArray[np.float64]

STONE, EYE, PERIL, PREY, PREY_SIZE, STRAY = range(6)
"""An enemy stone is here; this is an enemy eye; the own chain here is in atari; the enemy chain here is, if it has this
size; an enemy chain is, anywhere, whose size is the column's number."""
CONTENT, SEEN, QUEUE, LOOSE = range(4)
"""The rows of a world. `LOOSE` lists the points in doubt, and those that hold a stone come first."""

BY_LINE = (-1.3, -0.4, 0.3, 0.3, 0.2)
BESIDE_ALLY = 0.35
DIAGONAL_TO_ALLY = 0.2
KEPT_EYE = 1.2
REFUSED = 8.0
REFUSED_EYE = 6.5
UNANNOUNCED_ATARI = -5.0
IMPOSSIBLE = -30.0


def certain(memory: Memory) -> set[int]:
    """A point beside an own chain that is not in atari cannot have been suicide, so it was refused for its stone."""
    perilled = {point for atari in memory.own_ataris for point in atari.points}
    around, board = neighbours(len(memory.board)), memory.board
    return {
        point for point in memory.found if any(board[near] != EMPTY and near not in perilled for near in around[point])
    }


def belief_of(memory: Memory, stones: int) -> Reals:
    """`stones` is how many the enemy has."""
    board, area = memory.board, len(memory.board)
    size, around, column = isqrt(area), neighbours(area), points_of(area).tolist()
    belief = np.zeros((STRAY + 1, WIDTH * WIDTH))
    belief[PERIL] = belief[STRAY] = UNANNOUNCED_ATARI
    for point in range(area):
        y, x = divmod(point, size)
        odds = BY_LINE[min(x, y, size - 1 - x, size - 1 - y, len(BY_LINE) - 1)]
        if point in memory.found:
            odds, belief[EYE, column[point]] = odds + REFUSED, REFUSED_EYE
        elif all(board[near] == EMPTY for near in around[point]):
            belief[EYE, column[point]] = KEPT_EYE
        if point in memory.emptied and point not in memory.found:
            age = memory.emptied[point]
            odds += log(min(1, 2 * age / max(stones, 1))) if age else IMPOSSIBLE
        belief[STONE, column[point]] = odds
    for atari in memory.own_ataris:
        sure = len(atari.points) == atari.count
        belief[PERIL, [column[point] for point in atari.points]] = (6 if sure else 3) / (1 + atari.age / 4)
        if sure:
            border = {column[near] for point in atari.points for near in around[point]}
            belief[STONE, list(border)] += 2 / (1 + atari.age / 4)
    for atari in memory.enemy_ataris:
        touched = [column[point] for point in atari.points]
        belief[PREY, touched], belief[PREY_SIZE, touched] = 6 / (1 + atari.age / 2), atari.count
        if touched:
            belief[STONE, touched] += 2.5 / len(touched)
        else:
            belief[STRAY, atari.count] = 2 / (1 + atari.age)
    return belief


@compiled
def stir(world: Numbers, belief: Reals, enemy: int, stones: int, loose: int, hops: int, random: Numbers) -> None:
    """Offers `hops` moves to the first `stones` of the `loose` points."""
    for _ in range(hops if 0 < stones < loose else 0):
        old, new = below(random, stones), stones + below(random, loose - stones)
        source, target = world[LOOSE, old], world[LOOSE, new]
        gain = _flip(world, belief, source, enemy) + _flip(world, belief, target, enemy)
        if gain >= 0 or below(random, 1 << 30) < exp(gain) * (1 << 30):
            world[LOOSE, old], world[LOOSE, new] = target, source
        else:
            world[CONTENT, source], world[CONTENT, target] = enemy, FREE


@compiled
def _flip(world: Numbers, belief: Reals, point: int, enemy: int) -> float:
    """Puts an enemy stone on the point or takes it off, and returns how much likelier that makes the world."""
    before = _fit(world, belief, point, enemy)
    world[CONTENT, point] = enemy + FREE - world[CONTENT, point]
    return _fit(world, belief, point, enemy) - before


@compiled
def _fit(world: Numbers, belief: Reals, point: int, enemy: int) -> float:
    """The part of a world's log odds that depends on this point."""
    fit, stamp = 0.0, world[SEEN, 0]
    if world[CONTENT, point] == enemy:
        fit += belief[STONE, point]
        for index in range(4):
            fit += BESIDE_ALLY * (world[CONTENT, point + SIDES[index]] == enemy)
            fit += DIAGONAL_TO_ALLY * (world[CONTENT, point + CORNERS[index]] == enemy)
    for step in (0, -WIDTH, -1, 1, WIDTH):
        near = point + step
        if world[CONTENT, near] == FREE:
            closed = True
            for side in SIDES:
                closed &= world[CONTENT, near + side] != FREE
            fit += belief[EYE, near] * closed
        elif world[CONTENT, near] < FREE and world[SEEN, near] <= stamp:
            fit += _chain_fit(world, belief, near, enemy, stamp)
    return fit


@compiled
def _chain_fit(world: Numbers, belief: Reals, start: int, enemy: int, stamp: int) -> float:
    """Zero for a chain with two liberties. `SEEN` holds the number of the walk that last reached a stone, and its first
    column the number of the latest walk. Walks after `stamp` that stopped early did so because the chain was safe."""
    world[SEEN, 0] += 1
    walk, colour = world[SEEN, 0], world[CONTENT, start]
    world[QUEUE, 0], world[SEEN, start] = start, walk
    done, size, liberty = 0, 1, 0
    while done < size:
        for side in SIDES:
            near = world[QUEUE, done] + side
            if world[CONTENT, near] == FREE:
                if liberty and liberty != near:
                    return 0.0
                liberty = near
            elif world[CONTENT, near] == colour and world[SEEN, near] != walk:
                if world[SEEN, near] > stamp:
                    return 0.0
                world[QUEUE, size], world[SEEN, near] = near, walk
                size += 1
        done += 1
    if not liberty:
        return IMPOSSIBLE
    if colour != enemy:
        return float(belief[PERIL, start])
    fit: float = belief[STRAY, size]
    for index in range(size):
        stone = world[QUEUE, index]
        if belief[PREY_SIZE, stone]:
            fit = max(fit, belief[PREY, stone] if belief[PREY_SIZE, stone] == size else 0.0)
    return fit
