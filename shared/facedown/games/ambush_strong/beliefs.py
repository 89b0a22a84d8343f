"""What each enemy piece may be.

Some of that is certain: a piece that has moved is no mine or flag, one that went far is a scout, and the pieces that
are lost or shown are not among the hidden ones. The rest only shifts the odds, because a player may bluff: where a
piece stands, and how it has behaved next to pieces that its owner knew.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from facedown.games.ambush import COLOURS, PIECES, STRENGTH, Square
from facedown.games.ambush_paths import NEIGHBOURS
from facedown.games.ambush_strong.history import PastMove
from facedown.games.ambush_strong.pieces import SURVIVOR, Enemies, Enemy, Odds, Own, OwnPieces
from facedown.kit import View

FLAG_IN_FRONT = 0.15
"""How likely the flag is on a square of the front row, compared with one of the back row."""
FLAG_BY_MINE = 3.0
"""How many times likelier the flag is beside a mine that has been shown."""
FLAG_LEFT_OPEN = 0.45
"""How much each square beside a piece that has been emptied counts against its being the flag."""
MINE_BY_FLAG = 9.0
"""How much likelier a mine is beside the flag: this is added to its weight of 1."""
BLUFF = 0.15
"""How likely a piece is to walk up to a known piece that would beat it, compared with one that would win."""
MERCY = 0.2
"""How likely a piece is to spare a known piece that it could have beaten."""
WALKING_SCOUT = 0.5
"""How likely a scout, or the spy, is to have walked far from home step by step, compared with other pieces."""
FITTING_ROUNDS = 12


@dataclass
class _Conduct:
    """The faces of the known pieces that one enemy piece has walked up to, and those that it could have attacked."""

    approached: set[str] = field(default_factory=set)
    spared: set[str] = field(default_factory=set)


def read_board(view: View, moves: Sequence[PastMove]) -> tuple[OwnPieces, Enemies]:
    own: OwnPieces = {}
    enemies: Enemies = {}
    for square, piece in view.pieces("board").items():
        marks = view.marks("board", square)
        hidden, moved = not piece.side and "went_far" not in marks, "moved" in marks
        if piece.deck == COLOURS[view.seat]:
            own[square] = Own(str(piece.face), hidden, moved)
        else:
            enemies[square] = Enemy({} if hidden else {piece.face or "scout": 1.0}, hidden, moved)
    known = [face for enemy in enemies.values() for face in enemy.odds]
    left = Counter(PIECES) - Counter(view.faces(f"lost.{1 - view.seat}")) - Counter(known)
    conduct = _conduct(view.seat, moves)
    weights = {
        square: {
            face: _by_conduct(face, conduct[square]) * _by_place(face, square, enemies, view.seat)
            for face in left
            if face in STRENGTH or not enemy.moved
        }
        for square, enemy in enemies.items()
        if enemy.hidden
    }
    _put_mines_by_the_flag(weights)
    for square, odds in _fitted(weights, left).items():
        enemies[square] = enemies[square]._replace(odds=odds)
    return own, enemies


def _conduct(seat: int, moves: Sequence[PastMove]) -> dict[Square, _Conduct]:
    """Returns the conduct of the enemy piece on each square.

    The history may have lost its beginning, so it need not say which squares are empty. What is noted for an empty
    square does no harm, because a piece that comes there brings its own conduct along.
    """
    conduct: dict[Square, _Conduct] = defaultdict(_Conduct)
    shown: dict[Square, str] = {}
    for mover, start, end, fight in moves:
        if fight:
            role = "attacker" if mover == seat else "defender"
            shown.pop(start if mover == seat else end, None)
            if fight["survivor"] == role:
                shown[end] = fight[role]
        elif mover == seat:
            if start in shown:
                shown[end] = shown.pop(start)
        else:
            for square, face in shown.items():
                for near in NEIGHBOURS[square]:
                    conduct[near].spared.add(face)
            conduct[end] = conduct.pop(start, _Conduct())
            conduct[end].approached.update(shown[near] for near in NEIGHBOURS[end] if near in shown)
    return conduct


def _by_conduct(face: str, conduct: _Conduct) -> float:
    if face not in STRENGTH:
        return 1.0
    weight = 1.0
    if any(other in STRENGTH and SURVIVOR[other][face] == "attacker" for other in conduct.approached):
        weight *= BLUFF
    if any(SURVIVOR[face][other] == "attacker" for other in conduct.spared):
        weight *= MERCY
    return weight


def _by_place(face: str, square: Square, enemies: Enemies, seat: int) -> float:
    row = square[1] if seat else 7 - square[1]
    if face in ("scout", "spy"):
        return WALKING_SCOUT if row > 2 else 1.0
    if face != "flag":
        return 1.0
    weight = FLAG_IN_FRONT if row else 1.0
    for near in NEIGHBOURS[square]:
        if near not in enemies or enemies[near].moved:
            weight *= FLAG_LEFT_OPEN
        elif "mine" in enemies[near].odds:
            weight *= FLAG_BY_MINE
    return weight


def _put_mines_by_the_flag(weights: dict[Square, dict[str, float]]) -> None:
    total = sum(faces.get("flag", 0) for faces in weights.values())
    for square, faces in weights.items():
        if "mine" in faces and total:
            flag_near = sum(weights[near].get("flag", 0) for near in NEIGHBOURS[square] if near in weights) / total
            faces["mine"] *= 1 + MINE_BY_FLAG * flag_near


def _fitted(weights: dict[Square, dict[str, float]], left: Counter[str]) -> dict[Square, Odds]:
    """Scales the weights in turn so that each face is there as often as it is left, and each piece's odds sum to 1."""
    still = [faces for faces in weights.values() if not faces.keys() <= STRENGTH.keys()]
    if len(still) == left["mine"] + left["flag"]:
        # Scaling would only ever come near to this certainty.
        for faces in still:
            for face in faces.keys() & STRENGTH.keys():
                del faces[face]
    scale = dict.fromkeys(left, 1.0)
    odds: dict[Square, Odds] = {}
    for _ in range(FITTING_ROUNDS):
        expected = dict.fromkeys(left, 0.0)
        for square, faces in weights.items():
            total = sum([weight * scale[face] for face, weight in faces.items()])
            odds[square] = {face: weight * scale[face] / total for face, weight in faces.items()}
            for face, chance in odds[square].items():
                expected[face] += chance
        scale = {face: scale[face] * left[face] / count for face, count in expected.items() if count}
    return odds
