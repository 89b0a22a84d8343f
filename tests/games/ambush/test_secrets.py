import re
from random import Random

import pytest
from pydantic_core import to_json

from facedown.games.ambush import PIECES, ambush
from facedown.kit.testing import Position
from tests.games.ambush.field import board, deployed, field, march


def army(random, **fixed):
    """A random arrangement with some pieces in given places: `general=9`."""
    pieces = random.sample(PIECES, 16)
    for piece, at in fixed.items():
        found = pieces.index(piece)
        pieces[at], pieces[found] = piece, pieces[at]
    return pieces


def numbered_ids(stream):
    """Ids are random, so all that they can tell is which of them are the same."""
    numbers = {}
    return re.sub(rb'"id":"\w{12}"', lambda id: b"%d" % numbers.setdefault(id[0], len(numbers)), to_json(stream))


def test_everyone_sees_whose_a_piece_is_and_only_its_owner_what_it_is():
    position = deployed(PIECES, PIECES)
    assert list(board(position, None).values()) == ["red"] * 16 + ["BLUE"] * 16
    assert list(board(position, 0).values()) == PIECES + ["BLUE"] * 16
    assert list(board(position, 1).values()) == ["red"] * 16 + [piece.upper() for piece in PIECES]


@pytest.mark.parametrize("viewer", [1, None])
def test_others_are_sent_the_same_whatever_the_pieces_that_never_fought(viewer):
    random, streams = Random(2), set()
    for _ in range(8):
        position, stream = Position(ambush), []
        red, blue = army(random, general=9, scout=15), army(Random(0), colonel=1, spy=7)
        for step in [red, blue, "b2b3", "b7b6", "h2h4", "h7h6", "b3b4", "b6b5", "b4b5"]:
            if isinstance(step, str):
                march(position, step)
            else:
                position.act({"type": "deploy", "pieces": step})
            stream += [position.events(viewer), position.snapshot(viewer)]
        streams.add(numbered_ids(stream))
    assert len(streams) == 1


def test_the_id_of_a_piece_is_not_the_same_from_game_to_game():
    ids = set()
    for seed in range(3):
        position = Position(ambush, seed=seed)
        position.act({"type": "deploy", "pieces": PIECES}, 0)
        ids |= {card["id"] for card in position.snapshot(1)["table"]["stacks"]["board"]["cards"]}
    assert len(ids) == 48


def test_the_table_says_whether_a_seat_can_move_only_when_that_is_not_plain():
    position, told = field("flag h1, spy a1, FLAG h8, SPY a8"), []
    for move in ("a1a2", "a8a7", "a2a3"):
        march(position, move)
        told.append([event["data"] for event in position.events(None) if event.get("name") == "stuck"])
    assert told == [[{"seat": 1, "value": False}], [], []]


def test_whether_the_rules_speak_of_being_stuck_does_not_tell_how_many_pieces_are_mines():
    told = []
    for third in ("MINE", "SCOUT"):
        position = field(f"flag h1, spy a1, FLAG h8, SPY a8, {third} c8, SAPPER e8, GENERAL g6")
        march(position, "a1a2")
        told.append([event["type"] for event in position.events(None)])
    assert told[0] == told[1]
