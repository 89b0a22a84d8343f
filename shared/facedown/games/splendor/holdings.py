"""What a player has, and what that is good for. All of it can be read from that player's view."""

from collections import Counter
from typing import cast

from facedown.games.splendor.components import CARDS, NOBLES, TIERS, Tally
from facedown.kit import View

MOST_TOKENS = 10
MOST_RESERVED = 3


def bank(view: View) -> Tally:
    return cast(Tally, Counter(view.faces("bank")))


def tokens(view: View, seat: int) -> Tally:
    return cast(Tally, Counter(view.faces(f"tokens.{seat}")))


def excess(view: View, seat: int) -> int:
    return max(0, view.count(f"tokens.{seat}") - MOST_TOKENS)


def bonuses(view: View, seat: int) -> Tally:
    return Counter(CARDS[face].bonus for face in view.faces(f"bought.{seat}"))


def points(view: View, seat: int) -> int:
    from_cards = sum(CARDS[face].points for face in view.faces(f"bought.{seat}"))
    return from_cards + sum(NOBLES[face].points for face in view.faces(f"visitors.{seat}"))


def market(view: View) -> list[str]:
    return [face for tier in TIERS for face in view.faces(f"market.{tier}")]


def for_sale(view: View) -> list[str]:
    return market(view) + view.faces(f"reserved.{view.seat}")


def shortfall(cost: Tally, means: Tally) -> int:
    """How much of a cost these bonuses and tokens leave uncovered, before any gold."""
    return sum(count - have for colour, count in cost.items() if count > (have := means.get(colour, 0)))


def usual_payment(owed: Tally, held: Tally) -> Tally:
    """Colours first, and gold for the shortfall."""
    return (owed & held) + Counter({"gold": shortfall(owed, held)})


def willing_nobles(view: View, seat: int) -> list[str]:
    have = bonuses(view, seat)
    return [face for face in view.faces("nobles") if not shortfall(NOBLES[face].cost, have)]
