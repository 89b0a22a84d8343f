from dataclasses import replace

import pytest

from facedown.kit import Refused, RulesError
from facedown.kit.battery import check
from facedown.kit.testing import Position
from tests.golden.record import GAMES

GAME = GAMES["liars_dice"]
CALL = {"type": "call"}


def bid(quantity, face):
    return {"type": "bid", "quantity": quantity, "face": face}


def dice(position):
    return [position.table.rolled(f"cup.{seat}") for seat in position.table.seats]


@pytest.mark.parametrize(("more", "held", "next_seat"), [(0, [5, 4], 1), (1, [4, 5], 0)])
def test_a_true_bid_costs_the_caller_a_die_and_a_false_one_the_bidder(more, held, next_seat):
    position = Position(GAME)
    mine, theirs = dice(position)
    position.act(bid((mine + theirs).count(mine[0]) + more, mine[0]))
    assert position.view(0).rolled("cup.1") == []
    position.act(CALL)
    assert ([len(cup) for cup in dice(position)], position.table.active) == (held, (next_seat,))
    assert (position.view(0)["last_roll.1"], position.view(0).rolled("cup.1")) == (theirs, [])


def test_a_bid_must_be_higher_and_a_call_needs_a_bid():
    position = Position(GAME)
    with pytest.raises(Refused, match="no bid to call"):
        position.act(CALL)
    position.act(bid(2, 4))
    for low, words in (
        (bid(2, 4), "more dice"),
        (bid(1, 6), "2 to 10"),
        (bid(11, 1), "2 to 10"),
        (bid(3, 7), "1 to 6"),
        (bid(2.5, 6), "quantity"),
    ):
        with pytest.raises(Refused, match=words):
            position.act(low)
    position.act(bid(3, 1))


def test_legal_holds_every_higher_bid_in_order_and_the_form_their_range():
    position = Position(GAME, seats=5)
    bids = [bid(quantity, face) for quantity in range(1, 26) for face in range(1, 7)]
    for made, lowest in enumerate(bids):
        snapshot = position.snapshot(made % 5)
        assert snapshot["legal"] == bids[made:] + [CALL] * (made > 0)
        [form] = snapshot["forms"]
        assert (form["fields"]["quantity"]["min"], form["fields"]["quantity"]["max"]) == (lowest["quantity"], 25)
        position.act(lowest)
    assert position.snapshot(0)["legal"] == [CALL] and not position.snapshot(0).get("forms")
    with pytest.raises(Refused, match="No bid is higher"):
        position.act(bid(26, 1))


def with_seat_0_out(game=GAME, **options):
    """Seat 0 loses its last die, and it is the turn of seat 1."""
    position = Position(game, {"cup.0": "die"}, rolled={"cup.0": [1]}, seats=3, options=options)
    position.act(bid(11, 6))
    position.act(CALL)
    return position


def test_a_seat_without_dice_does_not_win_when_another_resigns():
    position = with_seat_0_out()
    with pytest.raises(Refused, match="out of this game"):
        position.act({"type": "resign"}, 0)
    position.act({"type": "resign"}, 1)
    assert (position.result["winners"], position.result["outcomes"]) == ([2], ["lost", "lost", "won"])


def test_a_seat_without_dice_does_not_win_when_another_runs_out_of_time():
    position = with_seat_0_out(clock={"initial": 60})
    position.wait(60)
    position.send("time_up", None, timer="clock", seat=1)
    assert (position.result["winners"], position.result["reason"]) == ([2], "timeout")


def test_a_seat_without_dice_does_not_win_when_another_forfeits():
    position = with_seat_0_out(replace(GAME, away="forfeit"))
    position.send("depart", None, seat=1, seconds=30)
    position.wait(30)
    position.send("time_up", None, timer="grace", seat=1)
    assert (position.result["winners"], position.result["reason"]) == ([2], "forfeit")


def test_a_seat_that_resigned_earlier_leaves_the_win_to_the_last_rival_with_dice():
    position = Position(GAME, {"cup.0": "die"}, rolled={"cup.0": [1]}, seats=3)
    position.act({"type": "resign"}, 2)
    position.act(bid(11, 6))
    position.act(CALL)
    assert (position.result["winners"], position.result["ranks"]) == ([1], [2, 1, 3])


def test_a_seat_without_dice_is_skipped_and_the_last_with_any_wins():
    position = Position(GAME, seats=3)
    while not position.result:
        [seat] = position.table.active
        assert position.table.count(f"cup.{seat}")
        position.act(CALL if position.table["bid"] else bid(sum(map(len, dice(position))), 6))
    assert position.result["winners"] == [seat for seat, cup in enumerate(dice(position)) if cup]


@pytest.mark.parametrize(("beyond", "calls"), [(1, False), (2, True)])
def test_the_easy_bot_calls_what_is_less_likely_than_not_and_otherwise_raises_the_least(beyond, calls):
    # Of five unseen dice, at least one shows a given face 60% of the time, and at least two 20%.
    position = Position(GAME)
    quantity = dice(position)[1].count(3) + beyond
    position.act(bid(quantity, 3))
    position.step("easy")
    assert position.records[-1]["command"]["action"] == (CALL if calls else bid(quantity, 4))


def test_it_keeps_every_law():
    assert check(replace(GAME, seats=[3]), games=1).tally["same"] > 0


def test_a_position_can_fix_the_dice():
    position = Position(GAME, {"cup.0": "die die"}, rolled={"cup.0": [6, 6], "cup.1": [1, 2, 3, 4, 6]})
    assert dice(position) == [[6, 6], [1, 2, 3, 4, 6]]
    with pytest.raises(RulesError, match="set with rolled="):
        Position(GAME, {"cup.0": [6, 6]})
    with pytest.raises(RulesError, match="holds 5"):
        Position(GAME, rolled={"cup.0": [6]})
