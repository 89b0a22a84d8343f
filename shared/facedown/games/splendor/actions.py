"""What a player may do: take, reserve, buy or pass, and then perhaps discard and choose a noble."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations
from typing import Annotated, Self

from pydantic import Field, NonNegativeInt

from facedown.games.splendor.components import CARDS, COLOURS, TIERS, TOKENS, Tally, Token
from facedown.games.splendor.holdings import (
    MOST_RESERVED,
    MOST_TOKENS,
    bank,
    bonuses,
    excess,
    for_sale,
    market,
    shortfall,
    tokens,
    usual_payment,
    willing_nobles,
)
from facedown.games.splendor.rounds import after_action, end_turn, report, visit
from facedown.kit import Action, Refused, Table, View, otherwise

PILE_FOR_A_PAIR = 4

Gems = Annotated[list[Token], otherwise("Name each token by its colour: white, blue, green, red, black or gold.")]
Payment = Annotated[
    dict[Token, NonNegativeInt],
    otherwise("Pay with whole tokens, none or more of each: white, blue, green, red, black or gold."),
]
CardName = Annotated[str, otherwise("Name the card by its tier and number, such as “2-07”.")]


class Take(Action):
    gems: Gems

    @classmethod
    def offer(cls, view: View) -> Iterable[Self]:
        supply = bank(view)
        left = [colour for colour in COLOURS if supply[colour]]
        for size in [3] if len(left) >= 3 else [2, 1]:
            yield from (cls(gems=list(gems)) for gems in combinations(left, size))
        yield from (cls(gems=[colour, colour]) for colour in left if supply[colour] >= PILE_FOR_A_PAIR)

    def check(self, view: View) -> None:
        supply, count, kinds = bank(view), len(self.gems), len(set(self.gems))
        if "gold" in self.gems:
            raise Refused("Gold cannot be taken. It comes with reserving a card.")
        if gone := [colour for colour in self.gems if not supply[colour]]:
            raise Refused(f"The bank has no {gone[0]} tokens left.")
        if (count, kinds) == (2, 1):
            if supply[self.gems[0]] < PILE_FOR_A_PAIR:
                raise Refused(f"You can take two {self.gems[0]} only while the bank holds at least four of them.")
        elif count != kinds or not 1 <= count <= 3 or count < 3 <= len(supply.keys() - {"gold"}):
            raise Refused("Take three different colours, or two of one colour.")

    def listed_as(self, view: View) -> Action:
        return Take(gems=_in_order(self.gems))

    def resolve(self, table: Table, seat: int) -> None:
        gems = _in_order(self.gems)
        report(table, seat, "took", "{seat} took {gems}", gems=gems)
        table.move("bank", gems).to(f"tokens.{seat}")
        after_action(table, seat)


class Reserve(Action):
    card: CardName | None = None
    tier: Annotated[int, Field(ge=1, le=3), otherwise("The tiers are 1, 2 and 3.")] | None = None

    @classmethod
    def offer(cls, view: View) -> Iterable[Self]:
        if view.count(f"reserved.{view.seat}") < MOST_RESERVED:
            yield from (cls(card=face) for face in market(view))
            yield from (cls(tier=tier) for tier in TIERS if view.count(f"deck.{tier}"))

    def check(self, view: View) -> None:
        if (self.card is None) == (self.tier is None):
            raise Refused("Reserve either a shown card or the top card of one tier’s deck.")
        if view.count(f"reserved.{view.seat}") >= MOST_RESERVED:
            raise Refused("You already hold three reserved cards. Buy one of them before you reserve another.")
        if self.card is not None and self.card not in market(view):
            raise Refused("That card is not in the market.")
        if self.tier and not view.count(f"deck.{self.tier}"):
            raise Refused(f"The tier {self.tier} deck is empty.")

    def resolve(self, table: Table, seat: int) -> None:
        gold = min(1, bank(table)["gold"])
        if self.card:
            report(table, seat, "reserved", "{seat} reserved {card}", gold=gold, **_printed_on(self.card))
            _take_from_market(table, self.card, f"reserved.{seat}")
        else:
            report(table, seat, "reserved", "{seat} reserved a tier {tier} card unseen", gold=gold, tier=self.tier)
            table.move(f"deck.{self.tier}").to(f"reserved.{seat}")
        table.move("bank", ["gold"] * gold).to(f"tokens.{seat}")
        after_action(table, seat)


class Buy(Action):
    card: CardName
    pay: Payment | None = None

    @classmethod
    def offer(cls, view: View) -> Iterable[Self]:
        means = bonuses(view, view.seat) + tokens(view, view.seat)
        return (cls(card=face) for face in for_sale(view) if shortfall(CARDS[face].cost, means) <= means["gold"])

    def check(self, view: View) -> None:
        if self.card not in for_sale(view):
            raise Refused("You can buy only a card in the market or one that you have reserved.")
        owed, held = CARDS[self.card].cost - bonuses(view, view.seat), tokens(view, view.seat)
        if shortfall(owed, held) > held["gold"]:
            gold = f", and have only {held['gold']} gold" if held["gold"] else ""
            raise Refused(f"You cannot afford that card: you lack {_spelled(owed - held)}{gold}.")
        if self.pay is None:
            return
        paid = Counter(self.pay)
        if missing := paid - held:
            raise Refused(f"You do not hold those tokens: you are {_spelled(missing)} short.")
        if paid.total() != owed.total() or shortfall(owed, paid) != paid["gold"]:
            if not owed:
                raise Refused("Your bonuses cover that card, so you pay nothing.")
            raise Refused(f"That card costs you {_spelled(owed)}. Pay exactly that; a gold stands for any one token.")

    def listed_as(self, view: View) -> Action:
        return Buy(card=self.card)

    def resolve(self, table: Table, seat: int) -> None:
        owed = CARDS[self.card].cost - bonuses(table, seat)
        payment = usual_payment(owed, tokens(table, seat)) if self.pay is None else Counter(self.pay)
        paid = _in_order(payment.elements())
        report(table, seat, "bought", "{seat} bought {card}", paid=paid, **_printed_on(self.card))
        table.move(f"tokens.{seat}", paid).to("bank")
        if self.card in table.faces(f"reserved.{seat}"):
            table.move(f"reserved.{seat}", self.card).face_up().to(f"bought.{seat}")
        else:
            _take_from_market(table, self.card, f"bought.{seat}")
        after_action(table, seat)


class Pass(Action):
    @classmethod
    def offer(cls, view: View) -> Iterable[Self]:
        return [] if any(True for other in (Take, Reserve, Buy) for _ in other.offer(view)) else [cls()]

    def check(self, view: View) -> None:
        if not self.offer(view):
            raise Refused("You may pass only when you cannot take, reserve or buy.")

    def resolve(self, table: Table, seat: int) -> None:
        report(table, seat, "passed", "{seat} had to pass")
        after_action(table, seat)


class Discard(Action):
    gems: Gems

    @classmethod
    def offer(cls, view: View) -> Iterable[Self]:
        held = _in_order(tokens(view, view.seat).elements())
        return (cls(gems=list(gems)) for gems in dict.fromkeys(combinations(held, excess(view, view.seat))))

    def check(self, view: View) -> None:
        if len(self.gems) != (over := excess(view, view.seat)):
            raise Refused(f"Return exactly {over} of your tokens, so that you keep {MOST_TOKENS}.")
        if missing := Counter(self.gems) - tokens(view, view.seat):
            raise Refused(f"You do not hold those tokens: you are {_spelled(missing)} short.")

    def listed_as(self, view: View) -> Action:
        return Discard(gems=_in_order(self.gems))

    def resolve(self, table: Table, seat: int) -> None:
        gems = _in_order(self.gems)
        report(table, seat, "returned", "{seat} returned {gems}", gems=gems)
        table.move(f"tokens.{seat}", gems).to("bank")
        after_action(table, seat)


class Noble(Action):
    noble: Annotated[str, otherwise("Name the noble by number, such as “N03”.")]

    @classmethod
    def offer(cls, view: View) -> Iterable[Self]:
        return (cls(noble=face) for face in willing_nobles(view, view.seat))

    def check(self, view: View) -> None:
        if self.noble not in willing_nobles(view, view.seat):
            raise Refused("Choose a noble on the table whose wishes your bonuses meet.")

    def resolve(self, table: Table, seat: int) -> None:
        visit(table, seat, self.noble)
        end_turn(table, seat)


def _take_from_market(table: Table, face: str, target: str) -> None:
    """The card stays in everyone's sight, and the deck's top card takes its place."""
    row, deck = f"market.{CARDS[face].tier}", f"deck.{CARDS[face].tier}"
    place = [card and card.face for card in table.cards(row)].index(face)
    table.move(row, at=place).face_up().to(target)
    if table.count(deck):
        table.move(deck).to(row, at=place)


def _printed_on(face: str) -> dict[str, str | int]:
    return {"card": face, "tier": CARDS[face].tier, "bonus": CARDS[face].bonus, "points": CARDS[face].points}


def _in_order(gems: Iterable[Token]) -> list[Token]:
    return sorted(gems, key=TOKENS.index)


def _spelled(tally: Tally) -> str:
    *first, last = [f"{tally[token]} {token}" for token in _in_order(tally)]
    return f"{', '.join(first)} and {last}" if first else last
