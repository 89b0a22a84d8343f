"""What a fight wins or loses, in points. At the start a general is worth about 11, and a scout about 1."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import exp

from facedown.games.ambush import PIECES, QUIET_MOVES, STRENGTH
from facedown.games.ambush_strong.pieces import SURVIVOR, Enemy, Own, OwnPieces

ENEMY_FLAG = 30.0
"""What it is worth to win the game. More would send the best pieces against every piece that may be a mine."""
OWN_FLAG = 50.0
UNBEATEN = 12.0
"""The worth of a piece that nothing can beat. Each enemy piece that can leaves `OUTRANKED` of that."""
OUTRANKED = 0.7
ANY_PIECE = 0.7
"""What even the weakest piece is worth."""
LAST_PIECE = 12.0
"""An army with no piece that moves has lost, so its last few are worth more."""
SPY_WITH_PREY = 2.5
"""Added to the spy's worth while the other general lives."""
SAPPER_WITH_WORK = 1.6
"""Shared among the sappers, for each of the other side's mines."""
MINE = 1.5
SECRET = 0.2
"""The share by which a piece is worth more while it is hidden."""
SECRET_MINE = 2.0
"""How many points more a mine is worth while it is hidden."""
TRADING = 0.35
"""How much cheaper the own pieces become with a lead, since even trades then bring the win nearer."""
IMPATIENCE = 8.0
"""What any attack is worth when the draw is at hand."""

Army = Counter[str]
"""How many pieces of each face a side has on the board."""


class Stakes:
    def __init__(self, own: OwnPieces, enemy_losses: Iterable[str], quiet_moves: int) -> None:
        ours, theirs = Counter(piece.face for piece in own.values()), Counter(PIECES) - Counter(enemy_losses)
        own_worth, enemy_worth = _worths(ours, theirs), _worths(theirs, ours)
        lead = _might(ours, own_worth) / max(_might(theirs, enemy_worth), ANY_PIECE)
        self._own_worth = {face: worth / lead**TRADING for face, worth in own_worth.items()} | {"flag": OWN_FLAG}
        self._enemy_worth = enemy_worth | {"flag": ENEMY_FLAG}
        self._own_movers, self._enemy_movers = _movers(ours), _movers(theirs)
        self._disguises = _disguises(own)
        self._gains: dict[tuple[Own, str, bool, bool], float] = {}
        self._boldness: dict[tuple[str, bool], float] = {}
        self.impatience: float = IMPATIENCE * min(lead, 1) * (quiet_moves / QUIET_MOVES) ** 2
        """What is added to any attack. A side that is behind minds a draw less."""

    def gain(self, piece: Own, face: str, hidden: bool, attacking: bool) -> float:
        """What the seat gains by a fight between its piece and an enemy with this face, which may have been hidden."""
        key = piece, face, hidden, attacking
        if key not in self._gains:
            self._gains[key] = self._gain(*key)
        return self._gains[key]

    def attack(self, piece: Own, enemy: Enemy) -> float:
        """What the seat gains on average by attacking this enemy."""
        return sum([chance * self.gain(piece, face, enemy.hidden, True) for face, chance in enemy.odds.items()])

    def ends_the_game(self, piece: Own, enemy: Enemy) -> bool:
        """Whether attacking this enemy is sure to win the game."""
        return all(self._is_last(face) and SURVIVOR[piece.face][face] != "defender" for face in enemy.odds)

    def boldness(self, face: str, target: Own) -> float:
        """The chance that an enemy with this face attacks a hidden piece, of which it knows only if it has moved."""
        if target.face == "flag":
            # A flag cannot step away, so an enemy that hesitates now will try it later.
            return 1.0
        key = face, target.moved
        if key not in self._boldness:
            hope = -sum(
                chance * self.gain(Own(other, True, target.moved), face, False, False)
                for other, chance in self._disguises[target.moved].items()
            )
            self._boldness[key] = 0.2 + 0.75 / (1 + exp(-hope))
        return self._boldness[key]

    def _is_last(self, face: str) -> bool:
        """Whether the enemy cannot play on without its piece of this face."""
        return face == "flag" or (face in STRENGTH and self._enemy_movers == 1)

    def _gain(self, piece: Own, face: str, hidden: bool, attacking: bool) -> float:
        left = SURVIVOR[piece.face][face] if attacking else SURVIVOR[face][piece.face]
        own_lost = left != ("attacker" if attacking else "defender")
        enemy_lost = left != ("defender" if attacking else "attacker")
        won = enemy_lost and self._is_last(face)
        lost = own_lost and (piece.face == "flag" or (piece.face in STRENGTH and self._own_movers == 1))
        # If the last two pieces that move take each other, the defender is the first to have no move.
        if won and (attacking or not lost):
            return ENEMY_FLAG
        if lost:
            return -OWN_FLAG if piece.face == "flag" else -ENEMY_FLAG
        theirs = _loss(face, self._enemy_worth[face], hidden, enemy_lost)
        return theirs - _loss(piece.face, self._own_worth[piece.face], piece.hidden, own_lost)


def _loss(face: str, worth: float, hidden: bool, taken: bool) -> float:
    return worth * taken + (SECRET_MINE if face == "mine" else SECRET * worth) * hidden


def _worths(army: Army, other: Army) -> dict[str, float]:
    worths = {"mine": MINE}
    for face, strength in STRENGTH.items():
        above = sum(other[each] for each in STRENGTH if STRENGTH[each] > strength) + other[face] / 2
        worths[face] = ANY_PIECE + UNBEATEN * OUTRANKED**above + LAST_PIECE / max(_movers(army), 1) ** 2
    worths["spy"] += SPY_WITH_PREY * other["general"]
    worths["sapper"] += SAPPER_WITH_WORK * other["mine"] / max(army["sapper"], 1)
    return worths


def _movers(army: Army) -> int:
    return sum(army[face] for face in STRENGTH)


def _might(army: Army, worths: Mapping[str, float]) -> float:
    return sum(army[face] * worths[face] for face in STRENGTH)


def _disguises(own: OwnPieces) -> dict[bool, dict[str, float]]:
    """Returns the odds that the enemy can give a hidden piece of the seat's, by whether that piece has moved."""
    hidden = [piece for piece in own.values() if piece.hidden]
    mobile = Counter(piece.face for piece in hidden if piece.face in STRENGTH)
    moving = {face: count / mobile.total() for face, count in mobile.items()}
    still = sum(not piece.moved for piece in hidden)
    fixed = Counter(piece.face for piece in hidden if piece.face not in STRENGTH)
    resting = {face: count / still for face, count in fixed.items()}
    spare = 1 - sum(resting.values())
    return {True: moving, False: resting | {face: chance * spare for face, chance in moving.items()}}
