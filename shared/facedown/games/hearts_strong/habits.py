"""The rules of thumb by which every seat plays in a playout.

Each is given a seat's `hand` and the cards that the others still hold between them (`out`), so none of them peeks.
"""

from facedown.games.hearts_bot import ENOUGH_GUARDS
from facedown.games.hearts_strong.cards import (
    COSTLY,
    HEARTS,
    HEIGHT,
    LOW_SPADES,
    QUEEN,
    QUEEN_CATCHERS,
    SPADES,
    SUIT_CARDS,
    SUIT_OF,
    each_card,
    highest,
    lowest,
)

_SUITS = tuple(SUIT_CARDS.values())


def lead(choices: int, hand: int, out: int) -> int:
    """Leads the low card that is most likely to lose the trick."""
    best, least = 0, 1000.0
    for suit in _SUITS:
        if own := choices & suit:
            card, theirs = own & -own, out & suit
            under = (theirs & (card - 1)).bit_count()
            risk = 2 * under + own.bit_count() / 2 + (15 if theirs < card else 6 / theirs.bit_count())
            if suit == SPADES and (hand | out) & QUEEN:
                # Low spades drive out the queen, which suits a seat that cannot be caught with her.
                risk += 40 if card >= QUEEN else 6 if own >= QUEEN else -6
            if risk < least:
                best, least = card, risk
    return best


def follow(choices: int, top: int, is_last: bool, is_safe: bool) -> int:
    """Stays under the `top` card, unless taking the trick `is_safe`, which is the time to spend a high card."""
    under = choices & (top - 1)
    if under & QUEEN:
        return QUEEN
    choices = choices & ~QUEEN or choices
    if is_safe or (is_last and not under):
        return highest(choices)
    return highest(under) if under else choices & -choices


def discard(choices: int, hand: int, out: int) -> int:
    if choices & QUEEN:
        return QUEEN
    if out & QUEEN and choices & QUEEN_CATCHERS:
        return highest(choices & QUEEN_CATCHERS)
    best, most = 0, -1000.0
    for suit in _SUITS:
        if own := choices & suit:
            card, theirs = highest(own), out & suit
            risk = HEIGHT[card] - own.bit_count() / 2 + (3 if suit == HEARTS else 0)
            if not theirs or (suit == SPADES and (hand | out) & QUEEN):
                risk -= 8
            if risk > most:
                best, most = card, risk
    return best


def spare(choices: int) -> int:
    """Returns the card that is least use for taking tricks, and if possible one that costs nothing."""
    choices = choices & ~COSTLY or choices
    return min((lowest(choices & suit) for suit in _SUITS if choices & suit), key=HEIGHT.__getitem__)


def lead_for_the_moon(choices: int, out: int) -> int:
    """Leads the card that the fewest can beat, and keeps the hearts for last."""
    tops = (highest(choices & suit) for suit in _SUITS if choices & suit)
    return min(tops, key=lambda card: ((out & SUIT_OF[card] & -card).bit_count(), card))


def by_danger(hand: int) -> list[int]:
    """Returns the cards of a hand, starting with the one that it would most like to pass."""
    is_guarded = (hand & LOW_SPADES).bit_count() >= ENOUGH_GUARDS

    def danger(card: int) -> float:
        if card & SPADES:
            return HEIGHT[card] / 4 if card < QUEEN else 7 if is_guarded else 30 if card == QUEEN else 20
        return HEIGHT[card] - (hand & SUIT_OF[card]).bit_count() + (3 if card & HEARTS else 1)

    return sorted(each_card(hand), key=danger, reverse=True)
