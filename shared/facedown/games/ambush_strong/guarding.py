"""The danger to the flag: who would win the race to each square beside it, an enemy or a piece that stops it."""

from math import inf
from typing import NamedTuple

from facedown.games.ambush import STRENGTH, Square
from facedown.games.ambush_paths import NEIGHBOURS, steps_from
from facedown.games.ambush_strong.pieces import SURVIVOR, Enemies, Odds, OwnPieces

ALARM = 20.0
"""The points at stake when an enemy that nothing can stop stands next to a flag that it is sure of."""
FADING = 0.82
"""How much of that is left for each step that the enemy still has to go."""
LATE = 0.55
"""How much of a guard's use is left for each step that it would be late. The enemy may lose time on its way."""
DECOYS = 0.3
"""The danger falls as this power of the number of pieces that may be the flag, for all that the enemy knows."""
FARTHEST = 9
"""An enemy that is so many steps from the flag's sides is ignored."""
STOPS = {guard: [face for face in STRENGTH if SURVIVOR[guard][face] != "defender"] for guard in STRENGTH}


class _Gate(NamedTuple):
    """A square beside the flag, the steps to it, and the faces with which each enemy near it could pass."""

    steps: dict[Square, int]
    intruders: dict[Square, Odds]


class Guarding:
    def __init__(self, own: OwnPieces, enemies: Enemies, flag: Square) -> None:
        fixed = {square for square, piece in own.items() if piece.face not in STRENGTH}
        self._stake: float = ALARM / max(1, sum(piece.hidden and not piece.moved for piece in own.values())) ** DECOYS
        self._gates = []
        for gate in NEIGHBOURS[flag]:
            steps, passing = steps_from(gate, fixed), ["sapper"] if gate in fixed else STRENGTH
            intruders: dict[Square, Odds] = {
                square: {face: chance for face, chance in enemy.odds.items() if face in passing}
                for square, enemy in enemies.items()
                if enemy.moved and steps.get(square, FARTHEST) < FARTHEST
            }
            if any(intruders.values()):
                self._gates.append(_Gate(steps, intruders))

    def danger(self, own: OwnPieces, without: Square | None = None) -> float:
        """Returns the points at stake with the own pieces standing so, and with the enemy on `without` taken."""
        worst: dict[Square, float] = {}
        for steps, intruders in self._gates:
            nearest = dict.fromkeys(STRENGTH, inf)
            for square, piece in own.items():
                if piece.face in STRENGTH and square in steps:
                    away = steps[square]
                    for face in STOPS[piece.face]:
                        if away < nearest[face]:
                            nearest[face] = away
            for square, odds in intruders.items():
                if square != without:
                    # A guard that is next to the gate is in time even for an enemy that stands in it.
                    time = max(1, steps[square])
                    through = sum(
                        [odds[face] * (1 - LATE ** (nearest[face] - time)) for face in odds if nearest[face] > time]
                    )
                    worst[square] = max(worst.get(square, 0), through * FADING ** steps[square])
        return self._stake * sum(worst.values())
