"""A search of the next few moves, which finds forks, traps and pieces that are protected.

A fight with a hidden piece counts by the chance of each face. Either side may leave things as they are, so the only
moves searched are attacks, threats, and answers to threats. All values are the seat's gain in points.
"""

from collections.abc import Callable, Iterator
from math import inf

from facedown.games.ambush import STRENGTH, Square
from facedown.games.ambush_paths import NEIGHBOURS, distance
from facedown.games.ambush_strong.pieces import SURVIVOR, Enemies, Enemy, Move, Own, OwnPieces, first_in_each_line
from facedown.games.ambush_strong.stakes import Stakes

LATER = 0.9
"""How much of a gain is left for each move that it lies ahead."""
THREAT = 0.5
"""The least that an attack must win to be worth threatening or answering."""
TO_THREATEN, TO_ANSWER = 3, 2
"""How many moves must be left to search for a threat, or an answer to one, to show what it is worth."""
SHOWN = {face: Enemy({face: 1.0}, hidden=False, moved=face in STRENGTH) for face in (*STRENGTH, "mine")}


class OutOfTime(Exception):
    """The search has used up its budget."""


class Lookahead:
    """`depth` is how many moves are left to search. At 0, a piece that has just fought may still be attacked."""

    def __init__(self, stakes: Stakes, flag: Square) -> None:
        self._stakes, self._flag = stakes, flag
        self.positions = 0
        self.must_stop: Callable[[], bool] = lambda: False

    def after(self, move: Move, own: OwnPieces, enemies: Enemies, depth: int, floor: float) -> float:
        """Returns the value of the seat's move. A value that is not above `floor` may be too high."""
        start, end = move
        if end in enemies:
            return self._own_attack(start, end, own, enemies, depth)
        piece, own = own[start], own.copy()
        del own[start]
        own[end] = Own(piece.face, piece.hidden and distance(start, end) == 1, moved=True)
        return LATER * self._enemy_turn(own, enemies, depth - 1, floor / LATER)

    def _own_turn(self, own: OwnPieces, enemies: Enemies, depth: int, floor: float, ceiling: float) -> float:
        """The enemy has a way to hold the seat to `ceiling`, so the search stops once it has found as much."""
        self.positions += 1
        contacts = _contacts(own, enemies)
        best = LATER * self._enemy_turn(own, enemies, depth - 1, floor / LATER) if depth > 1 else 0.0
        for move in self._own_moves(own, enemies, contacts, depth):
            if best >= ceiling:
                break
            best = max(best, self.after(move, own, enemies, depth, max(floor, best)))
        return best

    def _enemy_turn(self, own: OwnPieces, enemies: Enemies, depth: int, floor: float) -> float:
        if depth <= 0:
            return 0.0
        self.positions += 1
        if depth > 1 and self.must_stop():
            raise OutOfTime
        contacts = _contacts(own, enemies)
        best = 0.0
        if depth > 1:
            best = LATER * self._own_turn(own, enemies, depth - 1, floor / LATER, inf)
            for start, end in self._enemy_steps(own, enemies, contacts, depth):
                if best <= floor:
                    return best
                stepped = enemies.copy()
                stepped[end] = stepped.pop(start)
                best = min(best, LATER * self._own_turn(own, stepped, depth - 1, floor / LATER, best / LATER))
        for end, start in contacts + self._scouts_at_flag(own, enemies):
            if best <= floor:
                break
            best = self._enemy_attack(start, end, own, enemies, depth, best)
        return best

    def _own_moves(self, own: OwnPieces, enemies: Enemies, contacts: list[Move], depth: int) -> Iterator[Move]:
        for start, end in contacts:
            if own[start].face in STRENGTH and (depth > 1 or self._stakes.attack(own[start], enemies[end]) > 0):
                yield start, end
        if depth < TO_ANSWER:
            return
        threatened = {square for square, enemy in contacts if self._menace(enemies[enemy], own[square]) > THREAT}
        steps = set(self._own_threats(own, enemies)) if depth >= TO_THREATEN else set()
        for square in threatened:
            for free in NEIGHBOURS[square]:
                if free not in own and free not in enemies:
                    # The piece may flee to this square, or another may come to it and protect the piece.
                    steps.update((near, free) for near in NEIGHBOURS[free] if near in own)
        for _, scout in self._scouts_at_flag(own, enemies):
            for start in own:
                steps.update(
                    (start, end)
                    for end in NEIGHBOURS[start]
                    if distance(scout, end) + distance(end, self._flag) == distance(scout, self._flag)
                    and end not in (scout, self._flag)
                )
        yield from (step for step in sorted(steps) if own[step[0]].face in STRENGTH)

    def _own_threats(self, own: OwnPieces, enemies: Enemies) -> Iterator[Move]:
        for start, end, target in _approaches(own, enemies):
            if own[start].face in STRENGTH and self._stakes.attack(own[start], enemies[target]) > THREAT:
                yield start, end

    def _enemy_steps(self, own: OwnPieces, enemies: Enemies, contacts: list[Move], depth: int) -> Iterator[Move]:
        """A piece that has never moved is taken to stay where it is."""
        steps = {
            (start, end)
            for square, start in contacts
            if own[square].face in STRENGTH and self._stakes.attack(own[square], enemies[start]) > THREAT
            for end in NEIGHBOURS[start]
            if end not in own and end not in enemies
        }
        if depth >= TO_THREATEN:
            for start, end, target in _approaches(enemies, own):
                if self._menace(enemies[start], own[target]) > THREAT:
                    steps.add((start, end))
        for start, end in sorted(steps):
            if enemies[start].moved or not (enemies[start].hidden or "mine" in enemies[start].odds):
                yield start, end

    def _menace(self, enemy: Enemy, piece: Own) -> float:
        """What the seat can expect to lose if the enemy attacks whenever its face would win."""
        menace = 0.0
        for face, chance in enemy.odds.items():
            if face in STRENGTH and (gain := self._stakes.gain(piece, face, enemy.hidden, False)) < 0:
                menace -= chance * gain
        return menace

    def _scouts_at_flag(self, own: OwnPieces, enemies: Enemies) -> list[Move]:
        return [
            (self._flag, square)
            for square in first_in_each_line(self._flag, own, enemies)
            if square in enemies and "scout" in enemies[square].odds and distance(square, self._flag) > 1
        ]

    def _own_attack(self, start: Square, end: Square, own: OwnPieces, enemies: Enemies, depth: int) -> float:
        piece, enemy = own[start], enemies[end]
        value, wins = self._stakes.attack(piece, enemy), 0.0
        own, enemies = own.copy(), enemies.copy()
        del own[start], enemies[end]
        for face, chance in enemy.odds.items():
            left = SURVIVOR[piece.face][face]
            if left == "attacker":
                wins += chance * (face != "flag")
            elif depth > 1:
                after = enemies | {end: SHOWN[face]} if left else enemies
                value += chance * LATER * self._enemy_turn(own, after, depth - 1, -inf)
        if wins:
            own[end] = Own(piece.face, hidden=False, moved=True)
            if depth > 1:
                value += wins * LATER * self._enemy_turn(own, enemies, depth - 1, -inf)
            else:
                menaces = [self._menace(enemies[near], own[end]) for near in NEIGHBOURS[end] if near in enemies]
                value -= wins * LATER * max(menaces, default=0.0)
        return value

    def _enemy_attack(
        self, start: Square, end: Square, own: OwnPieces, enemies: Enemies, depth: int, otherwise: float
    ) -> float:
        """Returns the value if the enemy may make this attack, or else a move whose value is `otherwise`.

        The enemy knows its own face. It attacks a known piece if that pays, and a hidden one as often as it dares.
        """
        piece, enemy = own[end], enemies[start]
        enemies, bereft = enemies.copy(), own.copy()
        del enemies[start], bereft[end]
        change, repelled = 0.0, None
        for face, chance in enemy.odds.items():
            if face not in STRENGTH or (face != "scout" and distance(start, end) > 1):
                continue
            value, left = self._stakes.gain(piece, face, enemy.hidden, False), SURVIVOR[face][piece.face]
            if left == "defender":
                if not piece.hidden:
                    continue
                if repelled is None:
                    repelled = self._after_fight(own | {end: piece._replace(hidden=False)}, enemies, end, depth)
                value += repelled
            elif piece.face != "flag":
                value += self._after_fight(bereft, enemies | {end: SHOWN[face]} if left else enemies, end, depth)
            if piece.hidden:
                change += chance * self._stakes.boldness(face, piece) * (value - otherwise)
            else:
                change += chance * min(0.0, value - otherwise)
        return otherwise + min(0.0, change)

    def _after_fight(self, own: OwnPieces, enemies: Enemies, square: Square, depth: int) -> float:
        """Returns the value of what follows the enemy's attack on this square."""
        if depth > 1:
            return LATER * self._own_turn(own, enemies, depth - 1, -inf, inf)
        best = 0.0
        if square in enemies:
            for near in NEIGHBOURS[square]:
                if near in own and own[near].face in STRENGTH:
                    best = max(best, self._stakes.attack(own[near], enemies[square]))
        return LATER * best


def _contacts(own: OwnPieces, enemies: Enemies) -> list[Move]:
    """Returns the square of each own piece that touches an enemy, with that enemy's."""
    return [(square, near) for square in own for near in NEIGHBOURS[square] if near in enemies]


def _approaches(movers: OwnPieces | Enemies, targets: OwnPieces | Enemies) -> Iterator[tuple[Square, Square, Square]]:
    """Yields the start and the end of each step that brings a mover next to a target, and that target's square."""
    for target in targets:
        for end in NEIGHBOURS[target]:
            if end not in movers and end not in targets:
                for start in NEIGHBOURS[end]:
                    if start in movers:
                        yield start, end, target
