"""What a move is worth beyond the look-ahead: nearing a good fight, guarding the flag, and not going in circles."""

from collections import Counter
from collections.abc import Sequence

from facedown.games.ambush import STRENGTH, Square
from facedown.games.ambush_paths import NEIGHBOURS, distance, steps_from
from facedown.games.ambush_strong.guarding import Guarding
from facedown.games.ambush_strong.history import PastMove
from facedown.games.ambush_strong.pieces import SURVIVOR, Enemies, Move, Own, OwnPieces
from facedown.games.ambush_strong.stakes import Stakes

FADING = 0.85
"""How much of a fight's gain is left for each step that it takes to get there."""
ELUSIVE = 0.45
"""How much of a fight's gain is left if the enemy has moved before, and so may run away."""
FIRST_MOVE = 0.03
"""What it costs to show that a piece is no mine or flag."""
GOING_FAR = 0.3
"""What it costs to show that a piece is a scout."""
RETURNING = 0.15
"""What it costs to make a move again, for each time that it has been made since the last fight."""
OPENING = 14.0
"""What it is worth to win the square next to the enemy's flag."""


class Plans:
    def __init__(
        self, own: OwnPieces, enemies: Enemies, flag: Square, stakes: Stakes, recent: Sequence[PastMove]
    ) -> None:
        """`recent` has the seat's own moves since the last fight."""
        self._own, self._enemies, self._stakes = own, enemies, stakes
        self._repeats = Counter((move.start, move.end) for move in recent)
        obstacles = enemies.keys() | {square for square, piece in own.items() if piece.face not in STRENGTH}
        self._steps = {square: steps_from(square, obstacles) for square in enemies}
        self._targets: dict[Own, list[tuple[float, dict[Square, int]]]] = {}
        self._guarding = Guarding(own, enemies, flag)

    def value(self, move: Move) -> float:
        start, end = move
        piece, others = self._own[start], self._own.copy()
        del others[start]
        value = -FIRST_MOVE * (piece.hidden and not piece.moved)
        if end in self._enemies:
            # An attack is a plan's last step. Without that step's pull, stepping nearer could seem the better move.
            value += (1 - FADING) * max(0.0, self._prospect(piece, end))
            return value + self._progress(piece, end) - self._danger_after_attack(piece, end, others)
        value -= GOING_FAR * (piece.hidden and distance(start, end) > 1) + RETURNING * self._repeats[move]
        # A scout's run counts as a single step, because it can always make that run later.
        pull = self._pull(piece, end)
        value += min(pull - self._pull(piece, start), (1 - FADING) * pull)
        return value - self._guarding.danger(others | {end: piece})

    def _pull(self, piece: Own, square: Square) -> float:
        """What the best fight that the piece can reach from this square is worth now."""
        if piece not in self._targets:
            gains = {target: self._prospect(piece, target) for target in self._enemies}
            self._targets[piece] = [(gain, self._steps[target]) for target, gain in gains.items() if gain > 0]
        pulls = [gain * FADING ** steps[square] for gain, steps in self._targets[piece] if square in steps]
        return max(pulls, default=0.0)

    def _prospect(self, piece: Own, target: Square) -> float:
        enemy = self._enemies[target]
        return self._stakes.attack(piece, enemy) * (ELUSIVE if enemy.moved else 1) + self._progress(piece, target)

    def _progress(self, piece: Own, target: Square) -> float:
        """What an attack is worth besides the pieces at stake: it puts off the draw, and may open a way to the flag."""
        flag_near = sum(self._enemies[near].odds.get("flag", 0) for near in NEIGHBOURS[target] if near in self._enemies)
        opening = OPENING * flag_near * self._outcomes(piece, target)["attacker"] if flag_near else 0.0
        return self._stakes.impatience + opening

    def _danger_after_attack(self, piece: Own, target: Square, others: OwnPieces) -> float:
        chances, danger = self._outcomes(piece, target), self._guarding.danger
        return (
            (chances["attacker"] - self._enemies[target].odds.get("flag", 0)) * danger(others | {target: piece}, target)
            + chances[None] * danger(others, target)
            + chances["defender"] * danger(others)
        )

    def _outcomes(self, piece: Own, target: Square) -> dict[str | None, float]:
        """Returns the chance of each survivor if the piece attacks this square."""
        chances = {"attacker": 0.0, "defender": 0.0, None: 0.0}
        for face, chance in self._enemies[target].odds.items():
            chances[SURVIVOR[piece.face][face]] += chance
        return chances
