"""Phantom Go in a line or two: boards are drawn as rows with spaces between them."""

import gzip
import json

from facedown.games.phantom_go import phantom_go
from facedown.games.phantom_go.rules.board import fingerprint
from facedown.kit.testing import Position
from tests.support.paths import ROOT

PASS = {"type": "pass"}
EDITION_1 = json.loads(gzip.decompress((ROOT / "tests/samples/phantom-go-edition-1.json.gz").read_bytes()))
"""Timed games as the first release stored them, by name: each has its `log`, and its exported `record` if it is over.

They reach the board `.X.O. XX.OX .X.O. OX.O. .X.O.`, on which the referee proposes A2 and E4 as dead.
"""


def place(x, y):
    return {"type": "place", "x": x, "y": y}


def mark(x, y, on=True):
    return {"type": "mark", "x": x, "y": y, "on": on}


def confirm(*dead):
    return {"type": "confirm", "dead": list(dead)}


def mark_chains(**changes):
    return {"type": "mark_chains", **changes}


def drawn(board, active=0, earlier="", komi=7.5):
    """`earlier` is a position that the game has been through."""
    stones = [board.count(stone) for stone in "XO"]
    variables = {
        "true_board": board.split(),
        "board.0": board.replace("O", ".").split(),
        "board.1": board.replace("X", ".").split(),
        "positions": [fingerprint(each.replace(" ", "")) for each in (earlier, board)],
        "stones": stones,
        "unaccounted.0": stones[1],
        "unaccounted.1": stones[0],
    }
    options = {"size": len(board.split()), "komi": komi, "observers": True}
    return Position(phantom_go, options=options, variables=variables, active=active)


def play(position, *moves):
    """Points, or None for a pass."""
    for move in moves:
        position.act(place(*move) if move else PASS)


def counting(board, proposal=None, komi=7.5):
    """With no proposal given, the referee makes it."""
    position = drawn(board, komi=komi)
    play(position, None, None)
    if proposal is None:
        position.step()
    else:
        position.send("act", None, seat=None, action={"type": "propose", "dead": proposal})
    return position


def heard(position, seat):
    return [(event["name"], event["data"]) for event in position.events(seat) if event["type"] == "announce"]
