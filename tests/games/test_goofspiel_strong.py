import subprocess
import sys
from pathlib import Path

import pytest

from facedown.games import goofspiel as module
from facedown.games.catalog import load_file
from facedown.games.goofspiel import Bid, goofspiel, value
from facedown.games.goofspiel_bot import belief_about, expected_bids, past_rounds, strong
from facedown.kit.testing import Position

NAMES = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def prize(position):
    return value(position.table.top("prize"))


def bid_over(position, seat, offset):
    """The prize plus an offset, going on from the ace after the king."""
    position.act(Bid(card=NAMES[(prize(position) + offset - 1) % 13] + "SHC"[seat]), seat)


def ending(mine, theirs, offered, last, points):
    """The last two rounds."""
    stacks = {"hand.0": mine, "hand.1": theirs, "prize": offered, "prizes": last}
    for stack, suit, left in (("spent.0", "S", mine), ("spent.1", "H", theirs), ("won.0", "D", f"{offered} {last}")):
        stacks[stack] = [name + suit for name in NAMES if name + suit not in left.split()]
    return Position(goofspiel, stacks, variables={"points.0": points[0], "points.1": points[1]})


def foreseen(position):
    view = position.view(0)
    return expected_bids(view, 1, belief_about(view, 1))


def chosen(position, seeds=10):
    return {strong(position.turn(0, 100, seed)).card for seed in range(seeds)}


@pytest.mark.parametrize(("offered", "last", "best"), [("KD", "2D", "KS"), ("2D", "KD", "AS")])
def test_it_spends_its_king_on_the_prize_that_decides_the_game(offered, last, best):
    assert chosen(ending("AS KS", "5H 6H", offered, last, (30, 30))) == {best}


def test_it_takes_a_sure_win_over_a_likely_one():
    # Its 9 ties with theirs or beats their 5, and its ace loses to both. Only the 9 on the queen is sure to win.
    assert chosen(ending("AS 9S", "5H 9H", "QD", "2D", (33, 30))) == {"9S"}


@pytest.mark.parametrize("seats", [2, 3])
def test_its_opening_bid_cannot_be_foreseen(seats):
    assert len(chosen(Position(goofspiel, {"prize": "8D"}, seats=seats), seeds=20)) >= 3


@pytest.mark.parametrize("seats", [2, 3])
def test_it_reads_every_past_round_from_the_table(seats):
    position, rounds = Position(goofspiel, seats=seats, seed=1), []
    for _ in range(12):
        offered = prize(position)
        for _ in range(seats):
            position.step()
        rounds.append((offered, tuple(value(position.table.top(f"spent.{seat}")) for seat in range(seats))))
    assert position.table.count("unclaimed")
    assert list(past_rounds(position.view(0))) == rounds


@pytest.mark.parametrize("offset", [-1, 0, 1, 2, 3])
def test_it_learns_a_habit_from_the_open_bids(offset):
    position = Position(goofspiel, {"prizes": "AD 2D 3D JD QD KD 10D 6D 7D 4D 9D 5D", "prize": "8D"})
    assert foreseen(position).max() < 0.2
    for _ in range(4):
        bid_over(position, 1, offset)
        position.step()
    cards = position.turn(1).legal
    expected = foreseen(position)
    assert value(cards[expected.argmax()].card) == 7 + offset
    assert expected.max() > 0.7


@pytest.mark.parametrize("offset", [0, 1, 2])
def test_it_beats_a_fixed_trick(offset):
    wins = 0
    for seed in range(6):
        position = Position(goofspiel, seed=seed)
        while not position.result:
            bid_over(position, 1, offset)
            position.step("strong")
        wins += position.result["winners"] == [0]
    assert wins >= 5


@pytest.mark.parametrize("seats", [2, 3])
def test_a_sealed_bid_and_the_order_of_the_prizes_do_not_change_its_move(seats):
    prizes = [name + "D" for name in NAMES if name != "8"]
    moves = []
    for sealed, order in (("AH", prizes), ("9H", prizes[::-1])):
        position = Position(goofspiel, {"prizes": order, "prize": "8D"}, seats=seats)
        position.act(Bid(card=sealed), 1)
        moves.append([strong(position.turn(0, 16, seed)) for seed in range(10)])
    assert moves[0] == moves[1]


@pytest.mark.parametrize("seats", [2, 3])
def test_it_finishes_a_game_that_was_loaded_from_the_file(seats):
    position = Position(load_file(Path(module.__file__)).games["goofspiel"], seats=seats)
    while not position.result:
        position.step("strong")
    assert position.result["reason"] == "played"


def test_loading_the_game_does_not_load_numpy():
    code = "import sys, facedown.games.goofspiel; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
