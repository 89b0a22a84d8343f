"""The easy bot of Hearts, and what the generic search may assume of the hands that it cannot see.

The bot passes its dangerous cards, stays under the trick, and never tries to shoot the moon.
"""

from collections.abc import Iterator

from facedown.games.hearts import HAND_SIZE, Pass, Play, highest, points, trick
from facedown.kit import Action, Table, Turn, View, rank, suit

QUEEN_CATCHERS = ("KS", "AS")
ENOUGH_GUARDS = 4
"""With so many low spades, a hand can follow spades until the others have run out."""


def easy(turn: Turn) -> Action:
    view = turn.view
    hand = view.faces(f"hand.{view.seat}")
    if view.phase == "pass":
        passed = sorted(hand, key=lambda card: _danger(card, hand, view))[-3:]
        return Pass(cards=[card for card in hand if card in passed])
    choices, played = [action.card for action in turn.legal if isinstance(action, Play)], trick(view)
    if not played:
        return Play(card=min(choices, key=lambda card: _risk_of_leading(card, hand, view)))
    if suit(choices[0]) == suit(played[0]):
        return Play(card=_follow(choices, played, is_first_trick=len(hand) == HAND_SIZE))
    return Play(card="QS" if "QS" in choices else max(choices, key=lambda card: _danger(card, hand, view)))


def _danger(card: str, hand: list[str], view: View) -> float:
    """Rates how much the seat would like to be rid of a card. A short suit is worth emptying, to discard on it."""
    same_suit = [each for each in hand if suit(each) == suit(card)]
    if suit(card) == "S" and not _queen_is_taken(view):
        guards = sum(rank(each) < rank("QS") for each in same_suit)
        if rank(card) < rank("QS") or guards >= ENOUGH_GUARDS:
            return rank(card) / 4
        return 30 if card == "QS" else 20
    return rank(card) - len(same_suit) / 2 + (3 if suit(card) == "H" else 0)


def _risk_of_leading(card: str, hand: list[str], view: View) -> float:
    risk = rank(card) + sum(suit(each) == suit(card) for each in hand) / 2
    risk += 3 * sum(suit(card) in view[f"voids.{seat}"] for seat in view.seats if seat != view.seat)
    if suit(card) != "S" or _queen_is_taken(view):
        return risk
    if rank(card) >= rank("QS"):
        return risk + (40 if card == "QS" else 20)
    # Low spades drive out the queen, which suits a seat that cannot be caught with her.
    return risk + (6 if {"QS", *QUEEN_CATCHERS}.intersection(hand) else -6)


def _follow(choices: list[str], played: list[str], *, is_first_trick: bool) -> str:
    under = [card for card in choices if rank(card) < rank(highest(played))]
    if "QS" in under:
        return "QS"
    choices = [card for card in choices if card != "QS"] or choices
    is_last = len(played) == 3
    # A trick that can cost nothing is the time to spend a high card.
    if is_first_trick or (is_last and not points(played)):
        return max(choices, key=rank)
    if under:
        return max(under, key=rank)
    return max(choices, key=rank) if is_last else min(choices, key=rank)


def _queen_is_taken(view: View) -> bool:
    """Goes by the points alone, which is wrong only when one seat has taken all 13 hearts."""
    return any(view[f"taken.{seat}"] >= 13 for seat in view.seats)


def fits(guess: Table, view: View) -> Iterator[bool]:
    """A seat holds no card of a suit that it has failed to follow, and whoever must open the deal holds the 2♣."""
    for seat in view.seats:
        if voids := view[f"voids.{seat}"]:
            yield from (suit(card) not in voids for card in guess.faces(f"hand.{seat}"))
    if view.phase == "play" and view.count(opener := f"hand.{view['leader']}") == HAND_SIZE:
        yield "2C" in guess.faces(opener)
