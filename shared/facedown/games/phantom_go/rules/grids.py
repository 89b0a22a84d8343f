"""Boards on the table. They are kept as rows, so that a move sends only the rows that it changes."""

from collections.abc import Iterable

from facedown.games.phantom_go.rules.board import painted, rows
from facedown.kit import Refused, Table, View

MARKER = "?"
HINT = "!"


def read(view: View, variable: str) -> str:
    return "".join(view[variable])


def write(table: Table, variable: str, board: str) -> None:
    for y, (old, new) in enumerate(zip(table[variable], rows(board), strict=True)):
        if old != new:
            table.set((variable, y), new)


def paint(table: Table, variable: str, points: Iterable[int], content: str) -> None:
    write(table, variable, painted(read(table, variable), points, content))


def point_at(view: View, x: int, y: int) -> int:
    size: int = view.options.size
    if not (0 <= x < size and 0 <= y < size):
        raise Refused(f"That point is off the board: x and y run from 0 to {size - 1}.")
    return y * size + x
