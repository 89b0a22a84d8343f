"""A fast copy of the rules, which plays the rest of a deal in which every hand is known."""

from collections.abc import Sequence
from typing import NamedTuple

from facedown.games.hearts import ALL_POINTS, HAND_SIZE
from facedown.games.hearts_strong.cards import COSTLY, HEARTS, SUIT_OF, TWO_OF_CLUBS, cost, highest
from facedown.games.hearts_strong.habits import discard, follow, lead, lead_for_the_moon, spare

NOBODY = -1
ALARM = 19
"""Once a seat has taken so many points and the others none, the others try to take one."""


class Progress(NamedTuple):
    """What everybody can see of a deal."""

    leader: int
    trick: Sequence[int]
    """The cards of the present trick, in the order in which they were played."""
    taken: Sequence[int]
    hearts_broken: bool


def opening(hands: Sequence[int]) -> Progress:
    """Returns a deal in which the holder of the 2♣ is about to lead."""
    return Progress(next(seat for seat, hand in enumerate(hands) if hand & TWO_OF_CLUBS), (), (0, 0, 0, 0), False)


def play_out(hands: Sequence[int], progress: Progress, first: int = 0, shooter: int = NOBODY) -> list[int]:
    """Returns the points that each seat gets for the deal.

    The next card is `first`, if that is given. The `shooter` plays for the moon until another seat takes a point.
    """
    hands, taken, broken = list(hands), list(progress.taken), progress.hearts_broken
    seat, played, total = progress.leader, progress.trick, sum(taken)
    held, begun = sum(hands), len(played)
    is_first_trick = held.bit_count() + begun == 4 * HAND_SIZE
    while held and total < ALL_POINTS:
        if shooter != NOBODY and taken[shooter] < total:
            shooter = NOBODY
        feared = taken.index(total) if total >= ALARM and total in taken else NOBODY
        trick = suit = top = winner = 0
        for place in range(4):
            if place < begun:
                card = played[place]
            else:
                hand = hands[seat]
                if first:
                    card, first = first, 0
                elif not place:
                    choices = TWO_OF_CLUBS if is_first_trick else hand if broken else hand & ~HEARTS or hand
                    out = held ^ hand
                    card = lead_for_the_moon(choices, out) if seat == shooter else lead(choices, hand, out)
                elif choices := hand & suit:
                    if not choices & (choices - 1):
                        card = choices
                    elif seat == shooter:
                        card = highest(choices) if choices > top and not is_first_trick else choices & -choices
                    elif feared not in (NOBODY, seat):
                        card = highest(choices) if choices > top and trick & COSTLY else choices & -choices
                    else:
                        card = follow(choices, top, place == 3, is_first_trick or (place == 3 and not trick & COSTLY))
                else:
                    choices = hand & ~COSTLY or hand if is_first_trick else hand
                    keeps_high_cards = seat == shooter or winner == feared
                    card = spare(choices) if keeps_high_cards else discard(choices, hand, held ^ hand)
                hands[seat] = hand ^ card
                held ^= card
            if not place:
                suit, top, winner = SUIT_OF[card], card, seat
            elif card > top and card & suit:
                top, winner = card, seat
            trick |= card
            seat = (seat + 1) % 4
        if trick & COSTLY:
            taken[winner] += (points := cost(trick))
            total += points
            broken = broken or bool(trick & HEARTS)
        seat, begun, is_first_trick = winner, 0, False
    return [ALL_POINTS - each for each in taken] if ALL_POINTS in taken else taken
