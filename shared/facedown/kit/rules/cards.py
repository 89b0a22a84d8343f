"""The 52 playing cards. A face is rank then suit: `2C`, `10D`, `AS`."""

from facedown.kit.core.declarations import Deck

_RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]

PLAYING_CARDS = Deck("cards", [name + letter for letter in "CDHS" for name in _RANKS])
_RANK_OF = {face: _RANKS.index(face[:-1]) + 2 for face in PLAYING_CARDS.faces}


def rank(face: str) -> int:
    """Returns a card's rank: 2 to 10, then jack 11, queen 12, king 13 and ace 14."""
    # A game's own cards may have these ranks in other suits.
    return _RANK_OF.get(face) or _RANKS.index(face[:-1]) + 2


def suit(face: str) -> str:
    """Returns a card's suit: `C`, `D`, `H` or `S`."""
    return face[-1]
