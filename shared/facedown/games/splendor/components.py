"""What is in the box: 90 cards in three tiers, 10 nobles and 40 tokens."""

import csv
from collections import Counter
from importlib.resources import files
from typing import Literal, NamedTuple, cast

from facedown.kit import Deck

Token = Literal["white", "blue", "green", "red", "black", "gold"]
Tally = Counter[Token]

COLOURS: tuple[Token, ...] = ("white", "blue", "green", "red", "black")
TOKENS: tuple[Token, ...] = (*COLOURS, "gold")
TIERS = (1, 2, 3)


class Development(NamedTuple):
    tier: int
    bonus: Token
    points: int
    cost: Tally


class Patron(NamedTuple):
    """A noble's tile. Its `cost` is met by bonuses alone, and nothing is paid."""

    points: int
    cost: Tally


def _rows(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(files(__package__).joinpath(name).read_text().splitlines()))


def _cost(row: dict[str, str]) -> Tally:
    return +Counter({colour: int(row[colour]) for colour in COLOURS})


CARDS = {
    row["id"]: Development(int(row["tier"]), cast(Token, row["bonus"]), int(row["points"]), _cost(row))
    for row in _rows("cards.csv")
}
NOBLES = {row["id"]: Patron(int(row["points"]), _cost(row)) for row in _rows("nobles.csv")}


def _deck(name: str, printed: dict[str, Development] | dict[str, Patron]) -> Deck:
    return Deck(
        name, list(printed), {face: {**each._asdict(), "cost": dict(each.cost)} for face, each in printed.items()}
    )


TIER_DECKS = {tier: _deck(f"tier{tier}", {f: card for f, card in CARDS.items() if card.tier == tier}) for tier in TIERS}
NOBLE_DECK = _deck("nobles", NOBLES)
TOKEN_DECK = Deck("tokens", [*COLOURS * 7, *["gold"] * 5])
