"""Fast random games, compiled by Numba. Importing this is slow, so only the code that thinks does it, when it must.

A field has a row for each fact and a column for each point of the board and of a rim around it. A chain's facts are
kept at its head. A liberty is counted once for every stone that touches it, along with the sum of those points and of
their squares: they are all one point, and the chain is in atari, exactly when count * squares == sum ** 2.
"""

from math import isqrt

import numpy as np
from numpy.typing import NDArray

from facedown.games.compiling import compiler
from facedown.games.phantom_go.rules.board import STONES

Numbers = NDArray[np.int64]

BLACK, WHITE, FREE, RIM = range(4)
COLOUR, HEAD, NEXT, SIZE, COUNT, SUM, SQUARES, VACANT = range(8)
"""`NEXT` links a chain's stones in a ring. `VACANT` is a list of the free points, with its length first."""
WIDTH = 21
SIDES = (-WIDTH, -1, 1, WIDTH)
CORNERS = (-WIDTH - 1, -WIDTH + 1, WIDTH - 1, WIDTH + 1)
AROUND = SIDES + CORNERS
NOWHERE = 0

LARGEST_SACRIFICE = 3
"""Small chains may walk into atari, which is how eyes are spoiled. Larger ones may not, which keeps a seki alive."""
ANSWER_ATARI = 0.9
ANSWER_NEARBY = 0.5


compiled = compiler(error_model="numpy")


def points_of(area: int) -> Numbers:
    """A field's column for each point of a board."""
    size = isqrt(area)
    return np.array([(y + 1) * WIDTH + x + 1 for y in range(size) for x in range(size)], np.int64)


def field_of(board: str) -> Numbers:
    field, points = np.zeros((VACANT + 1, WIDTH * WIDTH), np.int64), points_of(len(board))
    field[COLOUR] = RIM
    field[COLOUR, points] = FREE
    for point, content in zip(points, board, strict=True):
        if content in STONES:
            put(field, point, STONES.index(content))
    vacant = points[field[COLOUR, points] == FREE]
    field[VACANT, : len(vacant) + 1] = [len(vacant), *vacant]
    return field


def owned(board: str, playouts: int, seed: int) -> list[list[int]]:
    """For each seat and point, in how many playouts the point ended up as that seat's. They take turns to start."""
    field, points = field_of(board), points_of(len(board))
    tally = np.zeros((2, WIDTH * WIDTH), np.int64)
    random = np.array([seed % 2**32], np.int64)
    for number in range(playouts):
        play_out(field.copy(), number % 2, 3 * len(board), random, tally)
    counts: list[list[int]] = tally[:, points].tolist()
    return counts


@compiled
def play_out(field: Numbers, colour: int, moves: int, random: Numbers, tally: Numbers) -> None:
    """Plays until both pass, and adds one to the tally of each point's owner."""
    last = ko = NOWHERE
    passes = 0
    while passes < 2 and moves > 0:
        last = choose(field, colour, last, ko, random)
        if last == NOWHERE:
            passes, ko = passes + 1, NOWHERE
        else:
            occupy(field, last)
            passes, ko = 0, put(field, last, colour)
        colour, moves = 1 - colour, moves - 1
    for point in range(WIDTH * WIDTH):
        for colour in range(2):
            if field[COLOUR, point] == colour or (field[COLOUR, point] == FREE and is_ringed(field, point, colour)):
                tally[colour, point] += 1


@compiled
def put(field: Numbers, point: int, colour: int) -> int:
    """Plays a legal move. Returns the point that a ko then forbids, if any."""
    in_enemy_eye = is_ringed(field, point, 1 - colour)
    field[COLOUR, point] = colour
    field[HEAD, point] = field[NEXT, point] = point
    field[SIZE, point] = 1
    field[COUNT, point] = field[SUM, point] = field[SQUARES, point] = 0
    for side in SIDES:
        if field[COLOUR, point + side] == FREE:
            _add_liberty(field, point, point + side, 1)
        elif field[COLOUR, point + side] != RIM:
            _add_liberty(field, field[HEAD, point + side], point, -1)
    taken, ko = 0, NOWHERE
    for side in SIDES:
        other = field[HEAD, point + side]
        if field[COLOUR, point + side] == colour and other != field[HEAD, point]:
            _join(field, other, field[HEAD, point])
        elif field[COLOUR, point + side] == 1 - colour and field[COUNT, other] == 0:
            taken, ko = taken + field[SIZE, other], other
            remove(field, other)
    return ko if taken == 1 and in_enemy_eye else NOWHERE


@compiled
def choose(field: Numbers, colour: int, last: int, ko: int, random: Numbers) -> int:
    if last != NOWHERE and below(random, 100) < 100 * ANSWER_ATARI:
        point = _last_liberty(field, field[HEAD, last])
        if point != ko and is_sensible(field, point, colour, LARGEST_SACRIFICE):
            return point
        for side in SIDES:
            if field[COLOUR, last + side] == colour:
                point = _last_liberty(field, field[HEAD, last + side])
                if point != ko and is_sensible(field, point, colour, 0):
                    return point
    if last != NOWHERE and below(random, 100) < 100 * ANSWER_NEARBY:
        start = below(random, 8)
        for step in range(8):
            point = last + AROUND[(start + step) % 8]
            if point != ko and is_sensible(field, point, colour, 0):
                return point
    untried = field[VACANT, 0]
    while untried > 0:
        at = 1 + below(random, untried)
        point = int(field[VACANT, at])
        if point != ko and is_sensible(field, point, colour, LARGEST_SACRIFICE):
            return point
        field[VACANT, at], field[VACANT, untried] = field[VACANT, untried], point
        untried -= 1
    return NOWHERE


@compiled
def is_sensible(field: Numbers, point: int, colour: int, sacrifice: int) -> bool:
    """Whether a move is legal, fills no eye of its own, and leaves at most `sacrifice` of its stones in atari."""
    if field[COLOUR, point] != FREE or _is_eye(field, point, colour):
        return False
    size, count, total, squares = 1, 0, 0, 0
    for index in range(4):
        near = point + SIDES[index]
        head = field[HEAD, near]
        if field[COLOUR, near] == FREE:
            count, total, squares = count + 1, total + near, squares + near * near
        elif field[COLOUR, near] == 1 - colour and _last_liberty(field, head) != NOWHERE:
            return True
        elif field[COLOUR, near] == colour:
            count, total, squares = count - 1, total - point, squares - point * point
            counted = False
            for earlier in range(index):
                counted |= field[HEAD, point + SIDES[earlier]] == head
            if not counted:
                size, count = size + field[SIZE, head], count + field[COUNT, head]
                total, squares = total + field[SUM, head], squares + field[SQUARES, head]
    return count > 0 and (size <= sacrifice or count * squares != total * total)


@compiled
def _is_eye(field: Numbers, point: int, colour: int) -> bool:
    if not is_ringed(field, point, colour):
        return False
    enemies = on_edge = 0
    for corner in CORNERS:
        enemies += field[COLOUR, point + corner] == 1 - colour
        on_edge |= field[COLOUR, point + corner] == RIM
    return enemies + on_edge < 2


@compiled
def is_ringed(field: Numbers, point: int, colour: int) -> bool:
    ringed = True
    for side in SIDES:
        ringed &= field[COLOUR, point + side] == colour or field[COLOUR, point + side] == RIM
    return ringed


@compiled
def _last_liberty(field: Numbers, head: int) -> int:
    count, total = field[COUNT, head], field[SUM, head]
    return total // count if count * field[SQUARES, head] == total * total else NOWHERE


@compiled
def _add_liberty(field: Numbers, head: int, point: int, times: int) -> None:
    field[COUNT, head] += times
    field[SUM, head] += times * point
    field[SQUARES, head] += times * point * point


@compiled
def _join(field: Numbers, head: int, other: int) -> None:
    if field[SIZE, head] < field[SIZE, other]:
        head, other = other, head
    stone = other
    for _ in range(field[SIZE, other]):
        field[HEAD, stone], stone = head, field[NEXT, stone]
    field[NEXT, head], field[NEXT, other] = field[NEXT, other], field[NEXT, head]
    for fact in range(SIZE, SQUARES + 1):
        field[fact, head] += field[fact, other]


@compiled
def remove(field: Numbers, head: int) -> None:
    stone, captor = head, 1 - field[COLOUR, head]
    for _ in range(field[SIZE, head]):
        field[COLOUR, stone], field[HEAD, stone] = FREE, NOWHERE
        field[VACANT, 0] += 1
        field[VACANT, field[VACANT, 0]] = stone
        for side in SIDES:
            if field[COLOUR, stone + side] == captor:
                _add_liberty(field, field[HEAD, stone + side], stone, 1)
        stone = field[NEXT, stone]


@compiled
def occupy(field: Numbers, point: int) -> None:
    at = field[VACANT, 0]
    while field[VACANT, at] != point:
        at -= 1
    field[VACANT, at] = field[VACANT, field[VACANT, 0]]
    field[VACANT, 0] -= 1


@compiled
def below(random: Numbers, limit: int) -> int:
    """A 32-bit linear congruential generator, read from its high bits."""
    state: int = (random[0] * 1664525 + 1013904223) & 0xFFFFFFFF
    random[0] = state
    return state * limit >> 32
