"""What a player can tell about the enemy's stones from refusals, captures and the referee's "atari"."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from facedown.games.phantom_go.rules.board import EMPTY, STONES, neighbours, painted, region, regions
from facedown.games.phantom_go.rules.grids import HINT, MARKER, read
from facedown.kit import Turn


@dataclass
class Atari:
    """`points` are the own stones that it may have been about, or the free points that touched the enemy chain."""

    points: set[int]
    count: int
    age: int = 0
    """How many stones the enemy has played since."""


@dataclass
class Memory:
    board: str
    """The board with only the seat's own stones."""
    found: set[int] = field(default_factory=set)
    """Enemy stones, though some may be points that were suicide."""
    shut: set[int] = field(default_factory=set)
    """Points refused since the last atari on the enemy or capture. Only one of those can have opened them."""
    emptied: dict[int, int] = field(default_factory=dict)
    """Points that a capture cleared, and how many stones the enemy has played since."""
    lost: set[int] = field(default_factory=set)
    """Where own stones have been captured."""
    own_ataris: list[Atari] = field(default_factory=list)
    enemy_ataris: list[Atari] = field(default_factory=list)
    """An atari that the enemy walked into has no points, as it could be anywhere."""


@dataclass
class _Move:
    """The seat's own try, or the enemy's stone, whose point is None."""

    point: int | None
    refused: bool = False
    captured: set[int] = field(default_factory=set)
    atari: dict[int, int] = field(default_factory=dict)


def recall(turn: Turn) -> Memory:
    view, moves = turn.view, list(_moves(turn))
    board = now = read(view, f"board.{view.seat}").replace(MARKER, EMPTY)
    # The history may have lost its beginning, so the board where it starts is worked out backwards.
    for move in reversed(moves):
        if move.point is None:
            board = painted(board, move.captured, STONES[view.seat])
        elif not move.refused:
            board = painted(board, [move.point], EMPTY)
    memory, forbidden = Memory(board), set[int]()
    for move in moves:
        if move.point is None:
            _after_enemy_stone(memory, move, view.seat)
            forbidden -= _around(board, move.captured)
        elif not move.refused:
            _after_own_stone(memory, move, move.point, view.seat)
        elif memory.emptied.get(move.point) == 0:
            forbidden.add(move.point)
        else:
            forbidden.discard(move.point)
            memory.shut.add(move.point)
        if move.captured or 1 - view.seat in move.atari:
            memory.shut.clear()
        memory.emptied |= dict.fromkeys(move.captured, 0)
    memory.board = now
    memory.found = {point for point, content in enumerate(read(view, f"hints.{view.seat}")) if content == HINT}
    memory.found -= forbidden | {point for point, age in memory.emptied.items() if age == 0}
    return memory


def _moves(turn: Turn) -> Iterator[_Move]:
    seat, size = turn.view.seat, turn.view.options.size
    move = point = None
    for event in turn.history:
        if event["type"] == "set":
            name, value = event["path"][0], event["value"]
            if name in (f"last_move.{seat}", f"refused.{seat}") and value and isinstance(value[0], int):
                point = value[1] * size + value[0]
        elif event["type"] == "announce":
            name, data = event["name"], event["data"]
            if name in ("played", "illegal"):
                if move:
                    yield move
                if data["seat"] == seat:
                    move = None if point is None else _Move(point, refused=name == "illegal")
                else:
                    move = _Move(None) if name == "played" else None
            elif move and name == "captured":
                move.captured = {y * size + x for x, y in data["points"]}
            elif move and name == "atari":
                move.atari[data["seat"]] = data["count"]
    if move:
        yield move


def _after_enemy_stone(memory: Memory, move: _Move, seat: int) -> None:
    memory.emptied = {point: age + 1 for point, age in memory.emptied.items()}
    for atari in memory.own_ataris + memory.enemy_ataris:
        atari.age += 1
    if move.captured:
        memory.board = painted(memory.board, move.captured, EMPTY)
        memory.lost |= move.captured
        memory.own_ataris = [atari for atari in memory.own_ataris if not atari.points & move.captured]
    if count := move.atari.get(seat):
        chains = [chain for chain, _ in regions(memory.board, STONES) if len(chain) <= count]
        exact = [chain for chain in chains if len(chain) == count]
        memory.own_ataris.append(Atari(set[int]().union(*exact or chains), count))
    if count := move.atari.get(1 - seat):
        memory.enemy_ataris.append(Atari(set(), count))


def _after_own_stone(memory: Memory, move: _Move, point: int, seat: int) -> None:
    board = memory.board = painted(memory.board, [point], STONES[seat])
    relieved = _around(board, move.captured | {point})
    for atari in memory.own_ataris:
        for stone in relieved & atari.points:
            atari.points -= region(board, stone).points
    if move.captured:
        memory.enemy_ataris = [
            atari
            for atari in memory.enemy_ataris
            if not atari.points & move.captured and (atari.points or atari.count != len(move.captured))
        ]
    if count := move.atari.get(seat):
        memory.own_ataris.append(Atari(region(board, point).points, count))
    if count := move.atari.get(1 - seat):
        touched = {near for near in _around(board, [point]) if board[near] == EMPTY}
        memory.enemy_ataris.append(Atari(touched - move.captured, count))


def _around(board: str, points: Iterable[int]) -> set[int]:
    return {near for point in points for near in neighbours(len(board))[point]}
