"""Boards as text, with the coordinates that actions use."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any

from facedown.kit.words.wording import HIDDEN, Wording
from facedown.protocol.rules import BoardRule
from facedown.protocol.views import Card, StackView

_SMALLEST = 3
"""A narrower list of lists is more likely to be a list of points."""
_MOST_SYMBOLS = 6
"""Rows with more different characters than this may be words that somebody typed."""


def board_lines(words: Wording, name: str, board: BoardRule, stack: StackView) -> list[str]:
    width, legend = board["width"], {".": "empty"}
    cells = {y * width + x: "#" for x, y in board["blocked"]}
    if cells:
        legend["#"] = "blocked"
    cells |= {card["at"]: _piece(words, card, legend) for card in stack["cards"]}
    # Announcements name squares as in chess, and actions as [x, y], so the edges have both.
    rows = [["", *(f"x={x}({ascii_lowercase[x]})" if width <= 26 else f"x={x}" for x in range(width))]]
    for y in reversed(range(board["height"])):
        rows.append([f"y={y}({y + 1})", *(cells.get(y * width + x, ".") for x in range(width))])
    key = "; ".join(f"{symbol} {meaning}" for symbol, meaning in legend.items())
    return [f"{name}, where a square is [x,y], and [0,0] is also called a1:", *_aligned(rows), f"  Key: {key}"]


def is_grid(value: Any) -> bool:
    if not (isinstance(value, list) and len(value) >= _SMALLEST and all(isinstance(r, str | list) for r in value)):
        return False
    if len(value[0]) < _SMALLEST or any(len(row) != len(value[0]) or type(row) is not type(value[0]) for row in value):
        return False
    if isinstance(value[0], list):
        return not any(isinstance(cell, list | dict) for row in value for cell in row)
    symbols = set("".join(value))
    return len(symbols) <= _MOST_SYMBOLS and all(each.isprintable() and each not in ' "' for each in symbols)


def grid_lines(words: Wording, name: str, grid: Sequence[Any]) -> list[str]:
    cells = [
        list(row) if isinstance(row, str) else ["." if cell in (None, "") else words.value(cell) for cell in row]
        for row in grid
    ]
    width = len(cells[0])
    if len({cell for row in cells for cell in row}) == 1:
        return [f"{name}: {width} by {len(cells)}, with {cells[0][0]} everywhere"]
    rows = [["", *map(str, range(width))], *([str(y), *row] for y, row in enumerate(cells))]
    return [f"{name}, with x (the column) across and y (the row) down:", *_aligned(rows)]


def _piece(words: Wording, card: Card, legend: dict[str, str]) -> str:
    face = card["face"]
    cell = HIDDEN if face is None else face
    if face is None:
        legend[HIDDEN] = "hidden from you"
    if deck := card.get("deck"):
        initials = [each["name"][0].upper() for each in words.rules["decks"]]
        prefix = deck[0].upper() if len(set(initials)) == len(initials) else deck
        legend[f"{prefix}:"] = deck
        cell = f"{prefix}:{cell}"
    if card.get("side") == "up":
        legend["*"] = "face up, so all know it"
        cell += "*"
    if state := card.get("state"):
        cell += f"({words.value(state)})"
    for mark, value in card.get("marks", {}).items():
        look = words.look.get("marks", {}).get(mark, {})
        if value is True and "symbol" in look:
            legend[look["symbol"]] = look.get("label", mark)
            cell += look["symbol"]
        else:
            cell += f"({words.value({mark: value})})"
    return cell


def _aligned(rows: list[list[str]]) -> list[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  " + " ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
