"""Go itself. A board is one string, row after row from the top, and a point is an index into it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from hashlib import blake2b
from math import isqrt
from typing import NamedTuple

EMPTY = "."
STONES = "XO"
"""The letter for the stones of seat 0, and of seat 1."""
COLOURS = ("Black", "White")

Pair = tuple[int, int]
"""A point as players name it: x from the left, y from the top."""


class Region(NamedTuple):
    """Connected points that hold the same thing, and the points around them."""

    points: set[int]
    border: set[int]


class Placed(NamedTuple):
    """`atari`: for each seat, how many of its stones the move put in atari."""

    board: str
    captured: set[int]
    atari: list[int]


@cache
def neighbours(area: int) -> tuple[tuple[int, ...], ...]:
    return _around(area, ((0, -1), (-1, 0), (1, 0), (0, 1)))


@cache
def diagonals(area: int) -> tuple[tuple[int, ...], ...]:
    return _around(area, ((-1, -1), (1, -1), (-1, 1), (1, 1)))


def rows(board: str) -> list[str]:
    size = isqrt(len(board))
    return [board[start : start + size] for start in range(0, len(board), size)]


def pairs(points: Iterable[int], size: int) -> list[Pair]:
    """Returns the points as sorted coordinates, so that their order gives nothing away."""
    return sorted((point % size, point // size) for point in points)


def painted(board: str, points: Iterable[int], content: str) -> str:
    cells = list(board)
    for point in points:
        cells[point] = content
    return "".join(cells)


def fingerprint(board: str) -> str:
    return blake2b(board.encode(), digest_size=8).hexdigest()


def region(board: str, start: int) -> Region:
    around, found, frontier = neighbours(len(board)), Region({start}, set()), [start]
    while frontier:
        for point in around[frontier.pop()]:
            if board[point] != board[start]:
                found.border.add(point)
            elif point not in found.points:
                found.points.add(point)
                frontier.append(point)
    return found


def regions(board: str, contents: str) -> Iterator[Region]:
    seen: set[int] = set()
    for point, content in enumerate(board):
        if content in contents and point not in seen:
            found = region(board, point)
            seen |= found.points
            yield found


def liberties(board: str, chain: Region) -> set[int]:
    return {point for point in chain.border if board[point] == EMPTY}


def place(board: str, point: int, seat: int) -> Placed | None:
    """None for an occupied point or a suicide. Repetition is the caller's to check."""
    if board[point] != EMPTY:
        return None
    board = painted(board, [point], STONES[seat])
    captured: set[int] = set()
    threatened: set[int] = set()
    for neighbour in neighbours(len(board))[point]:
        if board[neighbour] == STONES[1 - seat]:
            chain = region(board, neighbour)
            left = len(liberties(board, chain))
            if left == 0:
                captured |= chain.points
            elif left == 1:
                threatened |= chain.points
    board = painted(board, captured, EMPTY)
    own = region(board, point)
    left = len(liberties(board, own))
    if left == 0:
        return None
    atari = {seat: len(own.points) if left == 1 else 0, 1 - seat: len(threatened)}
    return Placed(board, captured, [atari[0], atari[1]])


def whole_chains(board: str, stones: Iterable[Sequence[int]]) -> set[int]:
    size = isqrt(len(board))
    points: set[int] = set()
    for x, y in stones:
        if y * size + x not in points:
            points |= region(board, y * size + x).points
    return points


def areas(board: str, dead: Iterable[int]) -> str:
    """Whose each point is once the dead are removed: a colour's stones, and the empty points that it alone reaches."""
    owners = board = painted(board, dead, EMPTY)
    for space in regions(board, EMPTY):
        colours = {board[point] for point in space.border}
        if len(colours) == 1:
            owners = painted(owners, space.points, colours.pop())
    return owners


def _around(area: int, steps: Sequence[Pair]) -> tuple[tuple[int, ...], ...]:
    size = isqrt(area)
    return tuple(
        tuple((y + dy) * size + x + dx for dx, dy in steps if 0 <= x + dx < size and 0 <= y + dy < size)
        for y in range(size)
        for x in range(size)
    )
