"""The set-up. Every choice is drawn at random, so that earlier games tell an opponent little about this one."""

from collections import Counter
from random import Random

from facedown.games.ambush import PIECES, Square

BACK, FRONT = 0, 1
HOME = [(x, row) for row in (BACK, FRONT) for x in range(8)]
"""A seat's own squares, each as its column and `BACK` or `FRONT`."""
LAKE_COLUMNS = (2, 5)
LIKES_THE_FRONT = {"general": 1.5, "colonel": 4, "captain": 1, "sergeant": 1, "scout": 3, "sapper": 0.2, "spy": 0.2}
"""How many times likelier each piece is to choose a square of the front row than one of the back row."""
MINE_BEFORE_FLAG = 0.9
MINE_BESIDE_FLAG = 0.8
"""How often each of the two mines guards the flag."""


def arrangement(seat: int, random: Random) -> list[str]:
    placed = _flag_and_mines(random)
    rest = Counter(PIECES) - Counter(placed.values())
    # The pieces whose squares matter most choose first.
    for face in ("general", "colonel", "spy", "captain", "scout", "sapper", "sergeant"):
        for _ in range(rest[face]):
            free = [square for square in HOME if square not in placed]
            placed[random.choices(free, [_liking(face, square, placed) for square in free])[0]] = face
    return [placed[x, row] for row in ((FRONT, BACK) if seat else (BACK, FRONT)) for x in range(8)]


def _flag_and_mines(random: Random) -> dict[Square, str]:
    """A mine that does not guard the flag is a decoy in the front row, where strong pieces run into it."""
    while True:
        # A lake shields its column from scouts, and a corner has only two sides to guard.
        [x] = random.choices(range(8), [4, 1, 2, 1, 1, 2, 1, 4])
        beside = [(column, BACK) for column in (x - 1, x + 1) if 0 <= column < 8]
        decoys = random.sample([(column, FRONT) for column in range(8) if column != x], 2)
        placed = {
            (x, BACK): "flag",
            (x, FRONT) if random.random() < MINE_BEFORE_FLAG else decoys[0]: "mine",
            random.choice(beside) if random.random() < MINE_BESIDE_FLAG else decoys[1]: "mine",
        }
        if not _walls_in_a_piece(placed):
            return placed


def _walls_in_a_piece(placed: dict[Square, str]) -> bool:
    """Whether a piece of the back row could reach the front row neither to its left nor to its right."""
    row = "".join("#" if (x, BACK) in placed else "-" if (x, FRONT) in placed else "^" for x in range(8))
    return any(stretch and "^" not in stretch for stretch in row.split("#"))


def _liking(face: str, square: Square, placed: dict[Square, str]) -> float:
    x, row = square
    away = {other: abs(x - column) + abs(row - its_row) for (column, its_row), other in placed.items()}
    liking = LIKES_THE_FRONT[face] if row == FRONT else 1.0
    if face == "colonel" and away["general"] < 3:
        # Each wing needs a leader.
        liking *= 0.1
    if face == "spy" and away["colonel"] == 1:
        # A general that takes the colonel is then lost to the spy.
        liking *= 8
    if face == "scout" and x in LAKE_COLUMNS:
        liking *= 0.3
    if away["flag"] == 1:
        liking *= {"captain": 4, "sergeant": 2, "scout": 0.2, "spy": 0.2}.get(face, 1)
    return liking
