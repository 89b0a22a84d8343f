"""What a seat knows of the other hands, and guesses of them that agree with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from facedown.games.hearts import HAND_SIZE, trick
from facedown.games.hearts_strong.cards import (
    ALL_CARDS,
    BIT,
    COSTLY,
    HEARTS,
    QUEEN,
    QUEEN_CATCHERS,
    SPADES,
    SUIT_CARDS,
    SUIT_OF,
    TWO_OF_CLUBS,
    bits,
    each_card,
)
from facedown.kit import Turn, View

TRUST = 0.9
"""How often a guess keeps the queen from a seat that had a good chance to throw her, and did not."""
MOST_TRIES = 30


@dataclass(frozen=True)
class Memory:
    known: Sequence[int]
    """For each seat, the cards that it is known to hold."""
    room: Sequence[int]
    """For each seat, how many other cards it holds."""
    unseen: int
    """The cards that those may be. If the history was cut short, some of them have been played."""
    barred: Sequence[int]
    """For each seat, the cards of the suits that it has failed to follow."""
    kept_no_queen: frozenset[int]

    def guess(self, random: Random) -> list[int]:
        """Returns a hand for each seat."""
        barred = self.barred
        if self.kept_no_queen and random.random() < TRUST:
            barred = [cards | QUEEN if seat in self.kept_no_queen else cards for seat, cards in enumerate(barred)]
        for attempt in range(MOST_TRIES):
            if hands := self._dealt(barred if attempt < MOST_TRIES // 3 else self.barred, random):
                return hands
        # Too little may be remembered to find hands that fit the voids.
        return self._dealt((0, 0, 0, 0), random) or []

    def _dealt(self, barred: Sequence[int], random: Random) -> list[int] | None:
        hands, room, cards = list(self.known), list(self.room), each_card(self.unseen)
        if len(cards) > sum(room):
            # The points that are still to come are known, so it is other cards that must have been played.
            cards = sorted(cards, key=lambda card: (not card & COSTLY, random.random()))[: sum(room)]
        random.shuffle(cards)
        places = [seat for seat, count in enumerate(room) for _ in range(count)]
        if any(barred):
            # The cards that the fewest seats may hold are dealt while those seats still have room.
            one, two, three, four = barred
            cards.sort(key=lambda card: -((card & one) + (card & two) + (card & three) + (card & four)) // card)
        random.shuffle(places)
        for card in cards:
            fitting = [at for at, seat in enumerate(places) if not card & barred[seat]] if any(barred) else [-1]
            if not fitting:
                return None
            hands[places.pop(random.choice(fitting))] |= card
        return hands


def recall(turn: Turn) -> Memory:
    view = turn.view
    known = [0, 0, 0, 0]
    known[view.seat] = bits(view.faces(f"hand.{view.seat}"))
    if view.phase == "pass":
        room = [0 if seat == view.seat else HAND_SIZE for seat in view.seats]
        return Memory(known, room, ALL_CARDS ^ known[view.seat], (0, 0, 0, 0), frozenset())
    passed, plays = _this_deal(turn)
    on_table = bits(trick(view))
    gone = on_table | sum(card for _, card in plays)
    if view["last_trick"] and view.count(f"hand.{view.seat}") < HAND_SIZE:
        gone |= bits(view["last_trick"]["cards"])
    known[(view.seat + (view["pass_distance"] or 0)) % 4] |= passed & ~gone
    unseen = ALL_CARDS & ~gone & ~sum(known)
    room = [view.count(f"hand.{seat}") - known[seat].bit_count() for seat in view.seats]
    if unseen.bit_count() > sum(room):
        unseen &= ~_forgotten_points(view, unseen, on_table | sum(known), turn.random)
    barred = [sum(SUIT_CARDS[letter] for letter in view[f"voids.{seat}"]) for seat in view.seats]
    # The history may begin in the middle of a trick.
    whole_tricks = plays[(len(plays) - on_table.bit_count()) % 4 :]
    return Memory(known, room, unseen, barred, _kept_no_queen(whole_tricks))


def _this_deal(turn: Turn) -> tuple[int, list[tuple[int, int]]]:
    """Returns the cards that the seat passed, and each play so far as its seat and its card."""
    passed, plays = 0, []
    for event in reversed(turn.history):
        if event["type"] == "shuffle":
            break
        if event["type"] == "move":
            stack, _, owner = str(event["target"]).partition(".")
            if stack == "trick" or (stack == "passed" and int(owner) == turn.view.seat):
                cards = sum(BIT[str(step["target"]["face"])] for step in event["cards"])
                if stack == "trick":
                    plays.append((int(owner), cards))
                else:
                    passed = cards
    return passed, plays[::-1]


def _forgotten_points(view: View, unseen: int, in_sight: int, random: Random) -> int:
    """Returns unseen hearts, and perhaps the queen, that account for the points which the seats have taken."""
    taken = [view[f"taken.{seat}"] for seat in view.seats]
    queen_is_taken = max(taken) >= 13 and not in_sight & QUEEN
    hearts_left = 13 - (sum(taken) - 13 * queen_is_taken) - (in_sight & HEARTS).bit_count()
    hearts = each_card(unseen & HEARTS)
    random.shuffle(hearts)
    return sum(hearts[max(0, hearts_left) :]) | QUEEN * queen_is_taken


def _kept_no_queen(plays: Sequence[tuple[int, int]]) -> frozenset[int]:
    """Returns the seats that could have thrown the queen on another seat's trick, and played something else."""
    seats = set()
    for start in range(0, len(plays), 4):
        led = so_far = plays[start][1]
        for seat, card in plays[start + 1 : start + 4] if led != TWO_OF_CLUBS else ():
            if not card & SUIT_OF[led] or (led & SPADES and so_far & QUEEN_CATCHERS):
                seats.add(seat)
            so_far |= card
    return frozenset(seats)
