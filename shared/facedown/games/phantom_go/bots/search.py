"""Random games in sampled worlds, with all-moves-as-first statistics for every point.

A point is judged only in the worlds where it can be played, since a refusal costs nothing. A game is compared with the
others in its world, so that a point gets no credit for merely being free in the lucky ones.
"""

from math import tanh
from random import Random
from typing import NamedTuple

import numpy as np

from facedown.games.phantom_go.bots.memory import Memory
from facedown.games.phantom_go.bots.playouts import (
    COLOUR,
    COUNT,
    FREE,
    HEAD,
    LARGEST_SACRIFICE,
    NOWHERE,
    VACANT,
    WIDTH,
    Numbers,
    below,
    choose,
    compiled,
    field_of,
    is_ringed,
    is_sensible,
    occupy,
    points_of,
    put,
    remove,
)
from facedown.games.phantom_go.bots.worlds import CONTENT, LOOSE, STONE, Reals, belief_of, certain, stir
from facedown.games.phantom_go.rules.board import EMPTY, STONES

GAMES_PER_WORLD = 8
SETTLING_HOPS = 25
HOPS_BETWEEN_WORLDS = 2
"""Both numbers of hops are for each point that is in doubt."""
NOTICES = 0.3
"""How often a player in a random game reacts to the last move, which a real one would not have seen."""
DOUBT = 8.0
"""Games of no gain that every point starts with, so that a few lucky ones do not decide."""

OPEN, OWNED, TRIED, GAIN, KEPT, EARLY, WEIGHT = range(7)
"""Sums for each point, over the games at whose start it could be played: 1; whether it ended up ours; how early we
played it, from 1 for the first move to 0 for never; that times the game's gain; that times whether it ended up ours.
The last two rows are `EARLY` for one game and for one world."""


class Prospect(NamedTuple):
    """What the games say about one point."""

    open: float
    """The chance that the point can be played."""
    gain: float
    """What playing the point adds to a game's worth, which runs from about -1 to 1."""
    owned: float
    """The chance that the point ends up ours."""
    kept: float
    """The chance that the point ends up ours if we play it."""


class Search:
    def __init__(self, memory: Memory, seat: int, stones: int, lead: float, random: Random) -> None:
        """`stones` is how many the enemy has, and `lead` what komi adds to the seat's margin."""
        self.games = self.wins = 0
        self._seat, self._lead = seat, lead
        self._points = points_of(len(memory.board))
        self._belief = belief_of(memory, stones)
        self._field = field_of(memory.board)
        sure = certain(memory)
        self._known = self._field[COLOUR].copy()
        self._known[self._points[sorted(sure)]] = 1 - seat
        self._loose = self._points[self._known[self._points] == FREE]
        self._unseen = min(max(stones - len(sure), 0), len(self._loose))
        self._generator = np.random.default_rng(random.getrandbits(64))
        self._random = np.array([random.getrandbits(32)], np.int64)
        self._sums = np.zeros((WEIGHT + 1, WIDTH * WIDTH))

    def run(self, games: int) -> None:
        """Each call starts from a new placement, since stones that have settled into a shape seldom leave it."""
        seat, loose, root, field = self._seat, len(self._loose), self._field.copy(), self._field.copy()
        odds = self._belief[STONE, self._loose] + self._generator.gumbel(size=loose)
        world = np.zeros((LOOSE + 1, WIDTH * WIDTH), np.int64)
        world[CONTENT], world[LOOSE, :loose] = self._known, self._loose[np.argsort(-odds)]
        world[CONTENT, world[LOOSE, : self._unseen]] = 1 - seat
        for done in range(0, games, GAMES_PER_WORLD):
            hops = loose * (HOPS_BETWEEN_WORLDS if done else SETTLING_HOPS)
            stir(world, self._belief, 1 - seat, self._unseen, loose, hops, self._random)
            root[:] = self._field
            _set_up(root, world, self._points, 1 - seat)
            self.wins += _try_out(root, field, self._points, seat, self._lead, self._random, self._sums)
            self.games += GAMES_PER_WORLD

    def prospects(self) -> dict[int, Prospect]:
        """By point of the board, for those that were a sensible move in some world."""
        return {
            point: Prospect(
                sums[OPEN] / self.games,
                sums[GAIN] / (sums[TRIED] + DOUBT),
                sums[OWNED] / sums[OPEN],
                sums[KEPT] / sums[TRIED] if sums[TRIED] else 0,
            )
            for point, sums in enumerate(self._sums[:, self._points].T.tolist())
            if sums[OPEN]
        }


def warm_up() -> None:
    Search(Memory(STONES[0].ljust(25, EMPTY)), 0, 1, 0.0, Random(0)).run(1)


@compiled
def _set_up(root: Numbers, world: Numbers, points: Numbers, enemy: int) -> None:
    """Adds a world's enemy stones to a field. In the rare world that never settled, chains with no liberty come off."""
    root[VACANT, 0] = 0
    for point in points:
        if world[CONTENT, point] == enemy:
            put(root, point, enemy)
            if root[COUNT, root[HEAD, point]] == 0:
                remove(root, root[HEAD, point])
    root[VACANT, 0] = 0
    for point in points:
        if root[COLOUR, point] == FREE:
            root[VACANT, 0] += 1
            root[VACANT, root[VACANT, 0]] = point


@compiled
def _try_out(
    root: Numbers, field: Numbers, points: Numbers, seat: int, lead: float, random: Numbers, sums: Reals
) -> int:
    """Plays one world's games, adds them to the sums, and returns how many were won."""
    wins, total, free = 0, 0.0, root[VACANT, 0]
    # The points that we may play are moved to the front of the list.
    playable = 0
    for at in range(1, free + 1):
        point = root[VACANT, at]
        if is_sensible(root, point, seat, LARGEST_SACRIFICE):
            playable += 1
            root[VACANT, at], root[VACANT, playable] = root[VACANT, playable], point
            sums[WEIGHT, point] = 0
    for _ in range(GAMES_PER_WORLD):
        for row in range(VACANT + 1):
            for column in range(points[-1] + WIDTH + 2):
                field[row, column] = root[row, column]
        margin = _play(field, points, seat, random, sums) + lead
        worth = 0.5 * margin / len(points) + 0.5 * tanh(5 * margin / len(points))
        wins, total = wins + (margin > 0), total + worth
        for at in range(1, playable + 1):
            point = root[VACANT, at]
            early, ours = max(sums[EARLY, point], 0.0), _owns(field, point, seat)
            sums[OPEN, point] += 1
            sums[OWNED, point] += ours
            sums[WEIGHT, point] += early
            sums[GAIN, point] += early * worth
            sums[KEPT, point] += early * ours
    for at in range(1, playable + 1):
        point = root[VACANT, at]
        sums[TRIED, point] += sums[WEIGHT, point]
        sums[GAIN, point] -= sums[WEIGHT, point] * total / GAMES_PER_WORLD
    return wins


@compiled
def _play(field: Numbers, points: Numbers, seat: int, random: Numbers, sums: Reals) -> int:
    """One random game. Returns the seat's margin, and notes how early it played each point: -1 if the enemy did."""
    for point in points:
        sums[EARLY, point] = 0
    colour, last, ko, passes = seat, NOWHERE, NOWHERE, 0
    early, fading = 1.0, 1 - 2 / (field[VACANT, 0] + 4)
    for _ in range(3 * len(points)):
        last = choose(field, colour, last if below(random, 100) < 100 * NOTICES else NOWHERE, ko, random)
        if last == NOWHERE:
            passes, ko = passes + 1, NOWHERE
            if passes == 2:
                break
        else:
            occupy(field, last)
            passes, ko = 0, put(field, last, colour)
            if sums[EARLY, last] == 0:
                sums[EARLY, last] = early if colour == seat else -1
        colour, early = 1 - colour, early * fading
    margin = 0
    for point in points:
        margin += _owns(field, point, seat) - _owns(field, point, 1 - seat)
    return margin


@compiled
def _owns(field: Numbers, point: int, colour: int) -> int:
    return (
        1 if field[COLOUR, point] == colour or (field[COLOUR, point] == FREE and is_ringed(field, point, colour)) else 0
    )
