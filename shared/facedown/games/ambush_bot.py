"""Ambush's easy bot. It walks each piece towards the fight that pays it best, and looks one enemy move ahead.

Of a hidden enemy it knows what a careful player does: which pieces are unaccounted for, that one which has moved is no
mine or flag, and that one which went far is a scout.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from random import Random

from facedown.games.ambush import (
    COLOURS,
    LINES,
    PIECES,
    QUIET_MOVES,
    STRENGTH,
    Deploy,
    March,
    Square,
    marches,
    survivor,
)
from facedown.games.ambush_paths import NEIGHBOURS, distance, steps_from
from facedown.kit import Action, Turn, View

WORTH: dict[str, float] = {
    "general": 12,
    "colonel": 8,
    "captain": 5,
    "sergeant": 3,
    "sapper": 3,
    "scout": 1.5,
    "spy": 2,
    "mine": 2,
    "flag": 40,
}
FADING = 0.8
"""How much of a fight's gain is left for each step that it takes to get there."""
CURIOSITY = 1.0
"""What it is worth to learn what a hidden piece is."""
IMPATIENCE = 12
"""What any fight is worth when the draw is at hand. Two careful armies would otherwise never meet."""
ALARM = 3
"""An enemy within so many steps of the flag is worth more to stop."""
WHIM = 0.1

Odds = Mapping[str, float]
"""The chance of each face."""


def easy(turn: Turn) -> Action:
    if turn.view.phase == "deploying":
        return Deploy(pieces=arrangement(turn.view.seat, turn.random))
    field = _Field(turn.view)
    start, end = max(field.moves, key=lambda move: field.value(*move) + WHIM * turn.random.random())
    return March(from_=start, to=end)


def arrangement(seat: int, random: Random) -> list[str]:
    """Puts the flag in the back row behind mines and a sturdy guard, with the spy and the sappers out of the way."""
    flag = random.randrange(8)
    beside = [x for x in (flag - 1, flag + 1) if 0 <= x < 8]
    # Places 0 to 7 are the back row. The place before the flag comes first, since a scout could strike there at once.
    guards = [flag + 8, *random.sample(beside, len(beside))]
    placed = {flag: "flag"} | dict(zip(guards, ["mine", "mine", "sergeant"], strict=False))
    rest = list((Counter(PIECES) - Counter(placed.values())).elements())
    rest.sort(key=lambda piece: random.random() - 0.5 * (piece in ("spy", "sapper")))
    back, front = ([at for at in row if at not in placed] for row in (range(8), range(8, 16)))
    placed |= zip([*random.sample(back, len(back)), *random.sample(front, len(front))], rest, strict=True)
    pieces = [placed[at] for at in range(16)]
    return pieces[8:] + pieces[:8] if seat else pieces


def enemy_odds(view: View) -> dict[Square, Odds]:
    """Returns what each enemy piece may be."""
    enemy = 1 - view.seat
    pieces = {square: piece for square, piece in view.pieces("board").items() if piece.deck == COLOURS[enemy]}
    marks = {square: view.marks("board", square) for square in pieces}
    known = {square: piece.face or ("scout" if "went_far" in marks[square] else "") for square, piece in pieces.items()}
    left = Counter(PIECES) - Counter(view.faces(f"lost.{enemy}")) - Counter(known.values())
    mobile = {face: count for face, count in left.items() if face in STRENGTH}
    still = sum(not known[square] and not marks[square] for square in pieces)
    moving = {face: count / sum(mobile.values()) for face, count in mobile.items()}
    resting = {face: count / still for face, count in left.items() if face not in STRENGTH and still}
    spare = 1 - sum(resting.values())
    resting |= {face: chance * spare for face, chance in moving.items() if spare > 1e-9}
    return {square: {face: 1} if face else moving if marks[square] else resting for square, face in known.items()}


class _Field:
    """The board as one seat judges it."""

    def __init__(self, view: View) -> None:
        pieces = view.pieces("board")
        self.moves = list(marches(pieces, view.seat))
        self._enemies = enemy_odds(view)
        self._own = {square: str(piece.face) for square, piece in pieces.items() if square not in self._enemies}
        self._shown = {square for square, piece in pieces.items() if piece.side}
        self._flag = next(square for square, face in self._own.items() if face == "flag")
        self._impatience: float = IMPATIENCE * (view["quiet_moves"] / QUIET_MOVES) ** 2
        self._steps = {square: steps_from(square, pieces) for square in self._enemies}
        self._gains = {
            face: {at: self._gain(face, at) for at in self._enemies} for face in STRENGTH.keys() & self._own.values()
        }

    def value(self, start: Square, end: Square) -> float:
        face = self._own[start]
        safety = self._danger(start, start) - self._flag_danger(start, end)
        if end in self._enemies:
            return safety + self._gains[face][end]
        before, after = self._pull(face, start), self._pull(face, end)
        # Counting the whole of a step's pull keeps one piece going, instead of creeping forward with all of them.
        progress = after if after > before else after - before - WHIM
        return safety - self._danger(start, end) + progress

    def _gain(self, face: str, square: Square) -> float:
        """What attacking this square is worth on average."""
        odds = self._enemies[square]
        gain = self._impatience + CURIOSITY * (len(odds) > 1)
        urgency = max(0, ALARM + 1 - distance(square, self._flag))
        for other, chance in odds.items():
            gain += chance * _trade(face, other)
            gain += chance * 2 * urgency * (other in STRENGTH and survivor(face, other) != "defender")
        return gain

    def _pull(self, face: str, square: Square) -> float:
        """What the best fight that can be reached from this square is worth now."""
        best = 0.0
        for enemy, gain in self._gains[face].items():
            if square in self._steps[enemy]:
                best = max(best, gain * FADING ** self._steps[enemy][square])
        return best

    def _danger(self, start: Square, square: Square) -> float:
        """What the piece from `start` can expect to lose on this square. An enemy is shyer of a piece it cannot see."""
        face, worst = self._own[start], 0.0
        for odds in filter(None, map(self._enemies.get, NEIGHBOURS[square])):
            worst = max(worst, sum(odds[other] * max(0, _trade(other, face)) for other in odds if other in STRENGTH))
        return max(0, worst * (0.9 if start in self._shown else 0.5) - self._impatience)

    def _flag_danger(self, start: Square, end: Square) -> float:
        """What is at stake if, after this move, an enemy could take the flag with its next one."""
        chance = 0.0
        for line in LINES[self._flag]:
            for step, square in enumerate(line):
                if square == end or (square in self._own and square != start):
                    break
                if square in self._enemies:
                    odds = self._enemies[square]
                    chance += odds.get("scout", 0) if step else sum(odds.get(face, 0) for face in STRENGTH)
                    break
        return WORTH["flag"] * chance / 2


@cache
def _trade(attacker: str, defender: str) -> float:
    """What the attacker's side gains by this fight."""
    left = survivor(attacker, defender)
    return WORTH[defender] * (left != "defender") - WORTH[attacker] * (left != "attacker")
