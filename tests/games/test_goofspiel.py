import pytest
from pydantic_core import to_json

from facedown.games.goofspiel import Bid, goofspiel, value
from facedown.kit import Refused
from facedown.kit.testing import Position


def bid(position, *cards):
    for seat, card in enumerate(cards):
        position.act(Bid(card=card), seat)


def test_each_seat_holds_one_suit_and_a_diamond_is_on_offer():
    position = Position(goofspiel, seats=3)
    for seat, letter in enumerate("SHC"):
        assert position.view(seat).faces(f"hand.{seat}") == [
            name + letter for name in ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
        ]
    assert position.table.top("prize").endswith("D")
    assert position.table.count("prizes") == 12
    assert position.snapshot(None)["active"] == [0, 1, 2]


def test_the_single_highest_bid_takes_the_prize_and_an_ace_is_lowest():
    position = Position(goofspiel, {"prize": "QD"}, seats=3)
    bid(position, "AS", "3H", "2C")
    assert [position.table.faces(f"won.{seat}") for seat in range(3)] == [[], ["QD"], []]
    assert [position.view(0).top(f"spent.{seat}") for seat in range(3)] == ["AS", "3H", "2C"]


def test_a_tie_for_highest_leaves_the_prize_to_nobody():
    position = Position(goofspiel, {"prize": "QD"}, seats=3)
    bid(position, "9S", "9H", "2C")
    assert position.table.faces("unclaimed") == ["QD"]
    assert [position.table.count(f"won.{seat}") for seat in range(3)] == [0, 0, 0]


def test_others_cannot_tell_one_bid_from_another():
    told = set()
    for card in ("AS", "7S", "KS"):
        position = Position(goofspiel, seats=3)
        bid(position, card)
        assert position.view(0).faces("bid.0") == [card]
        told.add(to_json([(position.events(viewer), position.snapshot(viewer)) for viewer in (1, 2, None)]))
    assert len(told) == 1


def test_a_late_seat_bids_its_lowest_card_and_the_next_round_has_its_own_time():
    position = Position(goofspiel, seats=3, options={"bid_seconds": 5})
    bid(position, "AS", "AH", "AC")
    position.act(Bid(card="9H"), 1)
    position.time_up()
    assert [position.table.top(f"spent.{seat}") for seat in range(3)] == ["2S", "9H", "2C"]
    assert [event["seat"] for event in position.events(None) if event.get("late")] == [0, 2]
    assert [(timer["kind"], timer["seconds"]) for timer in position.snapshot(None)["timers"]] == [("round", 5)]


def test_a_bid_must_be_in_hand_and_cannot_be_changed():
    position = Position(goofspiel)
    with pytest.raises(Refused, match="not in your hand"):
        bid(position, "9H")
    bid(position, "9S")
    with pytest.raises(Refused, match="not your turn"):
        bid(position, "8S")


def test_after_thirteen_rounds_the_most_points_win():
    position = Position(goofspiel)
    lost = None
    for mine, theirs in zip(position.table.faces("hand.0"), [*position.table.faces("hand.1")[1:], "AH"], strict=True):
        lost = value(position.table.top("prize"))
        bid(position, mine, theirs)
    assert position.result == {"winners": [1], "reason": "played", "scores": [lost, 91 - lost]}


def test_the_easy_bot_beats_a_player_who_ignores_the_prize():
    wins = 0
    for seed in range(20):
        position = Position(goofspiel, seed=seed)
        while not position.result:
            position.send(
                "act", None, seat=1, action=position.snapshot(1)["legal"][seed % position.table.count("hand.1")]
            )
            position.step("easy")
        wins += position.result["winners"] == [0]
    assert wins >= 16
