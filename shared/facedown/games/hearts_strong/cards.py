"""Sets of cards as the bits of a number, which makes a playout fast in plain Python.

Each suit has 13 bits, from its two up to its ace. So of two cards of one suit, the higher is the greater number.
"""

from collections.abc import Iterable

from facedown.games.hearts import HAND_SIZE, ORDER, SUITS

BIT = {face: 1 << at for at, face in enumerate(ORDER)}
FACE = {bit: face for face, bit in BIT.items()}
ALL_CARDS = sum(FACE)
SUIT_CARDS = {letter: ((1 << HAND_SIZE) - 1) * BIT[f"2{letter}"] for letter in SUITS}
SUIT_OF = {bit: SUIT_CARDS[face[-1]] for face, bit in BIT.items()}
"""For each card, all the cards of its suit."""
HEIGHT = {bit: at % HAND_SIZE for at, bit in enumerate(FACE)}
"""For each card, 0 for a two and so on up to 12 for an ace."""

HEARTS, SPADES = SUIT_CARDS["H"], SUIT_CARDS["S"]
TWO_OF_CLUBS, QUEEN = BIT["2C"], BIT["QS"]
QUEEN_CATCHERS = BIT["KS"] | BIT["AS"]
LOW_SPADES = SPADES & (QUEEN - 1)
COSTLY = HEARTS | QUEEN


def bits(faces: Iterable[str]) -> int:
    return sum(BIT[face] for face in faces)


def each_card(cards: int) -> list[int]:
    return [card for card in FACE if card & cards]


def highest(cards: int) -> int:
    return 1 << (cards.bit_length() - 1)


def lowest(cards: int) -> int:
    return cards & -cards


def cost(cards: int) -> int:
    return (cards & HEARTS).bit_count() + (13 if cards & QUEEN else 0)
