import json
import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from facedown.games.zing import rules, zing
from facedown.games.zing.rules import Play, points
from facedown.kit import BOX, PLAYING_CARDS, Refused
from facedown.kit.testing import Position

DECK = PLAYING_CARDS.faces


def played(pile, card):
    position = Position(zing, {"pile": pile, "hand.1": [card]})
    position.act(Play(card=card))
    return position


def last_play(pile, card, cards, worth, *, target=0, seats=2, **variables):
    """Seat 1 holds the last card. The rest is shared out so that the sides have these `cards` and points."""
    rest = [face for face in DECK if face not in (*pile.split(), card)]
    ones, blanks = ([face for face in rest if points([face]) == value] for value in (1, 0))
    first = ones[: worth[0]] + blanks[: cards[0] - worth[0]]
    second = [face for face in rest if face not in first]
    assert (len(first), len(second), points(first), points(second)) == (*cards, *worth)
    stacks = {f"hand.{seat}": [] for seat in range(seats)} | {"hand.1": [card], "stock": [], "pile": pile}
    stacks |= {"won.0": first, "won.1": second}
    position = Position(zing, stacks, variables=variables, seats=seats, options={"target": target})
    position.act(Play(card=card))
    return position


def opened(top, bottom, dealer=1, seats=2):
    """A deal from a stock that begins, from the top, with these cards."""

    def setup(table):
        middle = [face for face in DECK if face not in (*top.split(), bottom)]
        table.move(BOX, [*top.split(), *middle, bottom]).under("stock")
        table.set("dealer", dealer)
        table.enter("play")
        rules.open_deal(table)

    return Position(replace(zing, setup=setup), seats=seats)


def named(sent):
    return set(re.findall(r'"((?:[2-9JQKA]|10)[CDHS])"', json.dumps(sent)))


@pytest.mark.parametrize(
    ("pile", "card", "cards", "worth", "zings"),
    [
        ("5H 9S", "5C", 0, 0, 0),
        ("KS 10D 5H", "5C", 4, 3, 0),
        ("7H", "7S", 2, 0, 10),
        ("QH", "JS", 2, 2, 0),
        ("JH", "JS", 2, 2, 20),
        ("", "JS", 0, 0, 0),
        ("JH", "4S", 0, 0, 0),
        ("3C 7H", "7S", 3, 0, 0),
        ("2C JH", "JS", 3, 3, 0),
        ("AC 4D 9H", "JD", 4, 2, 0),
    ],
)
def test_what_a_card_takes(pile, card, cards, worth, zings):
    position = played(pile, card)
    line = rules.reckon(position.table, 1)
    assert (line["cards"], line["points"], line["zings"]) == (cards, worth, zings)
    assert position.table.faces("pile") == ([] if cards else [*pile.split(), card])
    assert position.view(0)["last_play"] == {"seat": 1, "card": card, "took": cards, "zing": zings}
    assert position.view(0).faces("won.1") == ([card] if zings else [])


def test_the_deck_is_worth_22():
    assert (points(DECK), points(["10D"]), points(["2C"]), points(["2D", "9S"])) == (22, 2, 1, 0)


def test_the_last_play_can_be_a_zing_and_26_each_earns_no_majority():
    position = last_play("AH", "AS", (26, 24), (10, 10))
    assert position.result == {"winners": [1], "reason": "played", "scores": [10, 22]}
    assert position.view(0)["sheet"] == [
        [
            {"cards": 26, "points": 10, "majority": 0, "zings": 0, "total": 10},
            {"cards": 26, "points": 12, "majority": 0, "zings": 10, "total": 22},
        ]
    ]


def test_what_is_left_goes_to_the_side_that_captured_last():
    assert last_play("KH 3S", "9C", (23, 26), (8, 13), last_capture=0).result["scores"] == [9, 13]


def test_a_last_jack_on_an_empty_pile_is_left_over_too():
    assert last_play("", "JC", (26, 25), (11, 10), last_capture=0).result["scores"] == [15, 10]


def test_what_is_left_goes_to_nobody_if_nobody_captured():
    assert last_play("KH 3S", "9C", (23, 26), (8, 13)).result["scores"] == [8, 16]


def test_a_single_deal_can_be_drawn():
    position = last_play("KH 3S", "9C", (23, 26), (10, 11), last_capture=0)
    assert position.result == {"winners": [0, 1], "reason": "played", "scores": [11, 11]}


def test_partners_share_the_score_and_the_win():
    position = last_play("AH", "AS", (26, 24), (10, 10), seats=4)
    assert position.result == {"winners": [1, 3], "reason": "played", "scores": [10, 22, 10, 22]}


@pytest.mark.parametrize(
    ("before", "winners"),
    [([90, 78], None), ([90, 79], [1]), ([91, 78], [0]), ([91, 79], None), ([95, 90], [1])],
)
def test_the_match_ends_when_a_side_has_reached_the_target_and_leads(before, winners):
    position = last_play("AH", "AS", (26, 24), (10, 10), target=101, score=before)
    assert (position.result and position.result["winners"]) == winners
    assert position.table["score"] == [before[0] + 10, before[1] + 22]


def test_the_next_deal_follows_and_the_last_one_stays_on_show():
    position = last_play("AH", "AS", (26, 24), (10, 10), target=101, seats=4)
    table = position.snapshot(None)["table"]
    counts = {name: stack["count"] for name, stack in table["stacks"].items()}
    assert counts == {"stock": 32, "pile": 4, "won.0": 0, "won.1": 0} | {f"hand.{seat}": 4 for seat in range(4)}
    assert (table["vars"]["dealer"], table["vars"]["last_capture"], position.table.active) == (1, None, (2,))
    turns = [event for event in position.events(None) if event["type"] == "turn" and event["stack"] != "stock"]
    turned_up = [sorted(step["target"]["face"] for step in event["cards"]) for event in turns]
    assert [sorted(pile) for pile in table["vars"]["laid_open"]] == turned_up
    assert [len(pile) for pile in turned_up] == [26, 26]


def test_the_opening_moves_a_jack_under_the_stock():
    position = opened("2D 3D 4D 5D 6D 7D 8D 9D JS 4H JH 8H QC", "AS")
    view = position.view(0)
    assert sorted(view.faces("hand.0")) == ["2D", "3D", "6D", "7D"]
    assert view.faces("pile") == ["8H", "JH", "4H", "QC"]
    assert (view.count("stock"), [card.face for card in view.cards("stock")[:2]]) == (40, ["JS", "AS"])
    assert (view.faces("stock"), view.active) == (["JS", "AS"], (0,))


def test_jacks_go_under_until_the_top_is_none():
    view = opened("2D 3D 4D 5D 6D 7D 8D 9D JS 4H 5H 8H JH JD QC", "JC").view(0)
    assert (view.faces("pile"), view.faces("stock")) == (["8H", "5H", "4H", "QC"], ["JD", "JH", "JS", "JC"])


def test_four_are_dealt_two_at_a_time_from_the_seat_after_the_dealer():
    table = opened("2C 2D 3C 3D 4C 4D 5C 5D 2H 2S 3H 3S 4H 4S 5H 5S", "AS", dealer=2, seats=4).table
    assert [{face[0] for face in table.faces(f"hand.{seat}")} for seat in (3, 0, 1, 2)] == [{"2"}, {"3"}, {"4"}, {"5"}]


@pytest.mark.parametrize("seats", [2, 4])
def test_a_deal_is_48_plays_round_the_table_and_the_dealer_gets_the_turned_up_card(seats):
    position = Position(zing, seats=seats, options={"target": 0})
    bottom, plays = position.table.faces("stock")[0], []
    while not position.result:
        position.step()
        plays.append(position.table["last_play"])
    assert [play["seat"] for play in plays] == [(n + 1) % seats for n in range(48)]
    assert [play["seat"] for play in plays if play["card"] == bottom] == [0]


@pytest.mark.parametrize("card", ["KS", "AS", "9H", "banana", ""])
def test_a_card_that_is_not_yours_is_refused_in_the_same_words_wherever_it_is(card):
    position = Position(zing, {"hand.1": "2C", "hand.3": "KS", "pile": "9H"}, seats=4)
    with pytest.raises(Refused, match=r"^That card is not in your hand\.$") as refusal:
        position.act({"type": "play", "card": card})
    assert refusal.value.code == "INVALID_ACTION"


@pytest.mark.parametrize("target", [-1, 1002, 10.5, "101", True])
def test_a_senseless_target_is_refused(target):
    with pytest.raises(Refused, match="target"):
        zing.read_options({"target": target})


@pytest.mark.parametrize("seat", [0, 1, 2, 3, None])
def test_nobody_sees_another_hand_the_stock_or_the_winnings(seat):
    position = Position(zing, seats=4, options={"target": 0}, seed=2)
    shown = set(position.view(0).faces("stock"))
    while not position.result:
        table, snapshot = position.table, position.snapshot(seat)
        shown |= {*table.faces("pile"), *named(table["last_play"])}
        own = set() if seat is None else set(table.faces(f"hand.{seat}"))
        assert own <= named([snapshot, position.events(seat)]) <= shown | own
        for name in ("stock", "won.0", "won.1"):
            assert {card.get("side") for card in snapshot["table"]["stacks"][name]["cards"]} <= {"peek"}
        position.step()
    stacks = position.snapshot(seat)["table"]["stacks"]
    assert named([stacks["won.0"], stacks["won.1"]]) == set(DECK)


def test_playing_a_card_takes_the_seat_back_from_the_stand_in():
    position = Position(zing, {"hand.1": "2C 3C"})
    own = position.snapshot(0)["seats"][1]
    position.send("depart", None, seat=1, seconds=30)
    position.send("time_up", None, timer="grace", seat=1)
    assert position.snapshot(0)["seats"][1]["bot"] == "easy"
    position.act(Play(card="2C"))
    assert position.snapshot(0)["seats"][1] == own


def random_deals(count):
    seen, random = Counter(), Random(1)
    for seed in range(count):
        position = Position(zing, options={"target": 0}, seed=seed)
        seen["jacks"] += len(position.view(0).faces("stock")) > 1
        while not position.result:
            position.act(random.choice(position.match.offered(position.match.state.active[0])))
            seen["zings"] += position.view(0)["last_play"]["zing"] > 0
        seen["level"] += position.table["sheet"][0][0]["cards"] == 26
    return {name: total / count for name, total in seen.items()}


def test_random_play_has_the_known_frequencies():
    seen = random_deals(400)
    # Three standard errors at this sample's size.
    assert seen["zings"] == pytest.approx(0.33, abs=0.09)
    assert seen["jacks"] == pytest.approx(0.076, abs=0.04)
    assert seen["level"] == pytest.approx(0.024, abs=0.023)


@pytest.mark.parametrize(
    ("pile", "hand", "choice"),
    [
        ("7H", "JS 7S 3C", "7S"),
        ("JH", "JS 4C", "JS"),
        ("KS 10D 5H", "JS 5C 3C", "5C"),
        ("KS 10D 5H", "JS 4C 3C", "JS"),
        ("3H 5H", "5C 4C", "5C"),
        ("4H", "JS 8C", "8C"),
        ("", "JS 10D", "10D"),
        ("", "JS 10D AC 6C", "6C"),
        ("4H 9S", "10D 2C KH 6C", "6C"),
    ],
)
def test_the_easy_bot_makes_no_plain_blunder(pile, hand, choice):
    position = Position(zing, {"pile": pile, "hand.1": hand})
    position.step("easy")
    assert position.table["last_play"]["card"] == choice


def test_the_easy_bot_beats_the_random_one():
    wins = 0
    for seed in range(6):
        position = Position(zing, seed=seed)
        while not position.result:
            position.step("easy" if position.table.active[0] == seed % 2 else "random")
        wins += position.result["winners"] == [seed % 2]
    assert wins >= 5
