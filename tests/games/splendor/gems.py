"""Splendor positions and actions in a few letters."""

from collections import Counter

from facedown.games.splendor import splendor
from facedown.games.splendor.components import CARDS
from facedown.kit.testing import Position

GEMS = {"w": "white", "u": "blue", "g": "green", "r": "red", "k": "black", "*": "gold"}
ROW = "1-01 1-02 1-03 1-04"  # Costs: rrk, uuu, ugrk, uukk.
DEAR = "3-02 3-06 3-10"
FOURTEEN = "3-04 3-08 3-10"
FIFTEEN = "3-12 3-16 3-20"
NO_NOBLES = {"nobles": ""}
ONLY_ROW = {"market.2": "", "market.3": ""}


def gems(letters):
    return [GEMS[letter] for letter in letters]


def bonuses(letters):
    """Cards worth no points, none of them from ROW."""
    plain = [face for face, card in CARDS.items() if not card.points and face not in ROW]
    return [
        face
        for colour, n in Counter(gems(letters)).items()
        for face in [f for f in plain if CARDS[f].bonus == colour][:n]
    ]


def position(stacks=None, *, hand="", bank=None, **options):
    """Seat 0 holds `hand`, and unless `bank` is given the bank holds the rest."""
    supply = Counter(gems("wugrk" * 4 + "*****")) - Counter(gems(hand))
    tokens = {"tokens.0": gems(hand), "bank": list(supply.elements()) if bank is None else gems(bank)}
    return Position(splendor, {"market.1": ROW, **tokens, **(stacks or {})}, **options)


def take(letters):
    return {"type": "take", "gems": gems(letters)}


def discard(letters):
    return {"type": "discard", "gems": gems(letters)}


def buy(card, **more):
    return {"type": "buy", "card": card, **more}


def reserve(**which):
    return {"type": "reserve", **which}


PASS = {"type": "pass"}


def legal(game, kind=None):
    return [action for action in game.snapshot(game.table.active[0])["legal"] if kind in (None, action["type"])]
