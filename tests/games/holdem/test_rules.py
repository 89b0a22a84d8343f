import json
from itertools import pairwise
from random import Random

import pytest

from facedown.games.holdem import best_hand, holdem, must_act
from facedown.kit import Number, Refused, Table
from facedown.kit.play.sizes import MAX_BYTES
from facedown.kit.testing import Position
from tests.games.holdem.against_pokerkit import compare
from tests.games.holdem.hands import (
    CALL,
    CHECK,
    FOLD,
    by_seat,
    deal,
    legal,
    play,
    raise_range,
    raise_to,
)

RESIGN = {"type": "resign"}
ACES, KINGS, QUEENS, JACKS = "AS AH", "KS KH", "QS QH", "JS JH"
BLANKS = "2C 4D 7C 8D 9S"
"""A board that helps none of those pairs."""
ROYAL = "10C JC QC KC AC"
"""A board with which every hand ties."""
LOW = ["2D 3D", "2H 3H", "2S 3S", "4D 5D", "4H 5H"]


def paid_out(position):
    return position.table["last_hand"]["chips"]


def told(position, name):
    return [event["data"] for event in position.events(None) if event.get("name") == name]


def test_a_sample_of_hands_agrees_with_pokerkit():
    counts = compare(160, seed=1)
    assert counts["hands compared to the last chip"] == 160 and counts["showdowns with side pots"] > 50


@pytest.mark.parametrize(
    ("name", "faulty"),
    [
        ("best_hand", lambda cards: best_hand(cards[:5])),
        ("Number", lambda least, most, suggest: Number(min(least + 1, most), most)),
        ("must_act", lambda table, seat: must_act(table, seat) and table[f"bet.{seat}"] < table["high_bet"]),
    ],
)
def test_the_comparison_notices_a_faulty_rule(monkeypatch, name, faulty):
    monkeypatch.setattr(f"facedown.games.holdem.{name}", faulty)
    with pytest.raises(AssertionError):
        compare(30, seed=1)


# Options


def test_the_defaults_and_the_seats():
    assert holdem.complete_options({}) == {"chips": 1000, "big_blind": 20, "double_every": 10, "hands": 100}
    assert holdem.description()["seat_counts"] == [2, 3, 4, 5, 6, 7, 8, 9]
    assert "become public when the whole game is over" in holdem.text


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"chips": 19}, "at least the big blind, 20"),
        ({"big_blind": 1002}, "at least the big blind, 1,002"),
        ({"chips": 1_000_001}, "chips"),
        ({"chips": 100.5}, "chips"),
        ({"big_blind": 0}, "Big blind"),
        ({"big_blind": 15}, "Big blind"),
        ({"double_every": -1}, "blinds double"),
        ({"hands": 0}, "hands"),
        ({"hands": 501}, "hands"),
    ],
)
def test_an_option_out_of_range_is_refused(options, words):
    with pytest.raises(Refused, match=words):
        holdem.read_options(options)


@pytest.mark.parametrize(("every", "blinds"), [(0, [20] * 5), (1, [20, 40, 80, 160, 320]), (2, [20, 20, 40, 40, 80])])
def test_the_blinds_double(every, blinds):
    position = Position(holdem, options={"double_every": every})
    for number, blind in enumerate(blinds, 1):
        assert (position.table["hand_number"], sorted(by_seat(position, "bet"))) == (number, [blind // 2, blind])
        position.act(FOLD)


def test_blinds_that_have_doubled_hundreds_of_times_stay_numbers_that_a_browser_can_hold():
    position = deal([1000] * 3, number=499, double_every=1, hands=500)
    assert (by_seat(position, "bet"), position.table["big_blind"]) == ([0, 1000, 1000], 6000)


# The order of play


def test_seat_0_has_the_button_first_and_the_next_two_post_the_blinds():
    position = Position(holdem, seats=4)
    table = position.table
    assert (table["button"], table["hand_number"], table["pot"], table["last_hand"]) == (0, 1, 0, None)
    assert (by_seat(position, "bet"), by_seat(position, "chips")) == ([0, 10, 20, 0], [1000, 990, 980, 1000])


def test_the_seat_after_the_big_blind_opens_and_later_the_first_after_the_button():
    position = Position(holdem, seats=4)
    assert play(position, CALL, CALL, FOLD, CHECK) == [3, 0, 1, 2]
    assert (position.table["pot"], by_seat(position, "bet")) == (70, [0] * 4)
    for cards in (3, 4, 5):
        assert len(position.view(0).faces("board")) == cards
        assert play(position, CHECK, CHECK, CHECK) == [2, 3, 0]
    assert (position.table["hand_number"], position.table["button"], position.table.count("board")) == (2, 1, 0)


def test_of_two_seats_the_button_posts_the_small_blind_and_acts_first_only_before_the_flop():
    position = deal([500, 0, 500], button=2)
    assert by_seat(position, "bet") == [20, 0, 10]
    assert play(position, CALL, *[CHECK] * 7) == [2, 0, 0, 2, 0, 2, 0, 2]
    assert (position.table["button"], by_seat(position, "bet")) == (0, [10, 0, 20])


def test_the_button_the_blinds_and_the_cards_pass_by_seats_that_are_out():
    position = deal([500, 0, 500, 0, 500])
    assert by_seat(position, "bet") == [0, 0, 10, 0, 20]
    assert [position.table.count(f"hole.{seat}") for seat in range(5)] == [2, 0, 2, 0, 2]
    assert play(position, FOLD, FOLD) == [0, 2]
    assert (position.table["button"], by_seat(position, "bet")) == (2, [20, 0, 0, 0, 10])


def test_the_others_call_the_whole_big_blind_when_it_was_posted_short():
    position = deal([500, 500, 5], [KINGS, QUEENS, ACES], BLANKS)
    assert raise_range(position) == (40, 500)
    play(position, CALL, CALL)
    assert (position.table["pot"], by_seat(position, "chips")) == (45, [480, 480, 0])
    assert play(position, *[CHECK] * 6) == [1, 0] * 3
    assert paid_out(position) == [510, 480, 15]


def test_a_small_blind_is_asked_only_if_a_short_big_blind_is_higher():
    position = deal([500, 15], [KINGS, ACES], BLANKS)
    assert legal(position) == [FOLD, CALL]
    position.act(CALL)
    assert paid_out(position) == [485, 30]
    assert paid_out(deal([500, 10], [KINGS, ACES], BLANKS)) == [490, 20]

    position = deal([500, 500, 5], [QUEENS, KINGS, ACES], BLANKS)
    position.act(FOLD)
    assert paid_out(position) == [500, 495, 10]


def test_the_last_seat_with_chips_is_not_asked_to_check():
    position = deal([20, 500, 500], [ACES, KINGS, QUEENS], BLANKS)
    play(position, CALL, FOLD)
    assert (paid_out(position), position.table["last_hand"]["board"]) == ([50, 490, 480], BLANKS.split())


def test_blinds_that_put_everybody_all_in_play_the_hand_out():
    position = deal([7, 18], [ACES, KINGS], BLANKS, hands=2)
    assert (position.result["scores"], position.result["winners"]) == ([14, 11], [0])


def test_a_game_can_be_over_after_one_call():
    position = Position(holdem, options={"chips": 2, "big_blind": 2, "hands": 1})
    position.act(CALL)
    assert sum(position.result["scores"]) == 4


def test_a_hundred_hands_in_which_nobody_is_asked_fit_into_one_command(monkeypatch):
    # By chance such a run goes on about every second hand. Here every hand is a tie.
    shuffle, order = Table.shuffle, [*ROYAL.split(), "2D", "3D", "2H", "3H"]

    def stack_a_tie(table, stack):
        shuffle(table, stack)
        table.move(stack, order).to(stack)

    monkeypatch.setattr(Table, "shuffle", stack_a_tie)
    options = {"chips": 20, "double_every": 1, "hands": 101}
    position = Position(holdem, options=options)
    position.act(CALL)
    assert (position.table["last_hand"]["number"], position.table["hand_number"]) == (101, 101)
    assert position.result["outcomes"] == ["drawn", "drawn"]
    assert len(json.dumps(position.records[-1], separators=(",", ":"))) < MAX_BYTES


# Betting


def test_legal_starts_with_check_or_fold_and_holds_the_least_half_pot_pot_and_all_in_raises():
    position = Position(holdem, seats=3)
    assert legal(position) == [FOLD, CALL, 40, 45, 70, 1000]
    play(position, CALL, CALL)
    assert legal(position) == [CHECK, 40, 50, 80, 1000]
    position.act(CHECK)
    assert legal(position) == [CHECK, 20, 30, 60, 980]
    position.act(raise_to(333))
    assert (legal(position), by_seat(position, "bet")) == ([FOLD, CALL, 666, 696, 980], [0, 333, 0])


def test_a_check_needs_nothing_to_call_and_a_fold_or_a_call_needs_something():
    position = Position(holdem)
    with pytest.raises(Refused, match="there is 10 to call"):
        position.act(CHECK)
    position.act(CALL)
    for action in (FOLD, CALL):
        with pytest.raises(Refused, match="nothing to call"):
            position.act(action)


def test_the_least_raise_is_the_largest_of_this_street_and_at_least_the_big_blind():
    position = deal([1000, 1000, 130, 1000], button=3)
    play(position, CALL, 100)
    assert raise_range(position) == (180, 1000)
    play(position, CALL, CALL)
    assert raise_range(position) == (130, 130)
    play(position, 130, CALL, CALL, CALL)
    assert raise_range(position) == (20, 870)


def test_a_short_all_in_does_not_change_the_size_of_the_least_raise():
    position = deal([130, 1000, 1000, 1000])
    play(position, 100, 130)
    assert raise_range(position) == (210, 1000)


def test_the_most_is_all_in_and_what_nobody_matched_goes_back():
    position = deal([1000, 300], [KINGS, ACES], BLANKS)
    position.act(raise_to(1000))
    assert legal(position) == [FOLD, CALL]
    with pytest.raises(Refused, match="too few chips"):
        position.act(raise_to(300))
    position.act(CALL)
    assert (told(position, "returned"), paid_out(position)) == ([{"seat": 0, "chips": 700, "bet": 300}], [700, 600])


@pytest.mark.parametrize(("rival", "amounts"), [(100, None), (101, (180, 1000))])
def test_a_raise_needs_an_opponent_who_can_put_in_more(rival, amounts):
    position = deal([100, 1000, rival])
    position.act(raise_to(100))
    assert raise_range(position) == amounts
    if not amounts:
        with pytest.raises(Refused, match="Nobody else has the chips"):
            position.act(raise_to(180))


@pytest.mark.parametrize(("all_in", "amounts"), [(179, None), (180, (260, 1000))])
def test_only_a_full_raise_lets_a_seat_that_has_acted_raise_again(all_in, amounts):
    position = deal([1000, all_in, 1000])
    play(position, 100, all_in, CALL)
    assert raise_range(position) == amounts
    if not amounts:
        with pytest.raises(Refused, match="less than a full raise"):
            position.act(raise_to(500))


def test_short_all_ins_add_up_to_a_full_raise_for_those_who_acted_before_them_all():
    position = deal([140, 1000, 180, 1000], button=0)
    assert play(position, 100, 140, CALL, 180) == [3, 0, 1, 2]
    assert raise_range(position) == (260, 1000)
    position.act(CALL)
    assert legal(position) == [FOLD, CALL]


def test_a_check_counts_as_having_acted():
    position = deal([1000, 1000, 25])
    play(position, CALL, CALL, CHECK, CHECK, 5)
    assert raise_range(position) == (25, 980)
    position.act(CALL)
    assert legal(position) == [FOLD, CALL]


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        *((amount, "whole number from 40 to 1,000") for amount in (39, 1001, 0, -40, 10**30)),
        *((amount, "“to”.*(whole number|integer)") for amount in (40.5, "40", "all", True, None, [40])),
    ],
)
def test_a_bad_raise_is_refused_and_changes_nothing(amount, words):
    position = Position(holdem)
    before = position.snapshot(0)
    with pytest.raises(Refused, match=words):
        position.act(raise_to(amount))
    assert position.snapshot(0) == before


def test_true_is_no_raise_to_one_chip():
    position = deal([1000, 21])
    play(position, CALL, CHECK)
    with pytest.raises(Refused, match="“to”"):
        position.act(raise_to(True))
    position.act(raise_to(1))


def test_a_snapshot_with_a_million_chips_at_nine_seats_is_under_10_kb():
    position = Position(holdem, seats=9, options={"chips": 1_000_000})
    # The most that it holds: nine hands shown in `last_hand`, a full board, and bets.
    play(position, *[CALL] * 8, *[CHECK] * 28, 100_000, *[CALL] * 8, *[CHECK] * 18, 100_000, *[CALL] * 6)
    [seat] = position.table.active
    assert all(position.table["last_hand"]["shown"]) and position.table.count("board") == 5 and raise_range(position)
    assert len(json.dumps(position.snapshot(seat))) < 10_000


# The end of a hand

ASCENDING = [
    ("7S 5D 4H 3C 2C", "High card, seven"),
    ("AS KD QH JC 8C", "High card, ace"),
    ("AS KD QH JC 9C 3D 2D", "High card, ace"),
    ("QS KD AH 2C 2D 3S", "A pair of twos"),
    ("6S 6D 4H 3C 2C", "A pair of sixes"),
    ("6S 6D 5H 3C 2C", "A pair of sixes"),
    ("QS QD JH JC AC", "Two pair, queens and jacks"),
    ("KS KD 5H 5C 4C 4D 2S", "Two pair, kings and fives"),
    ("KS KD 5H 5C 4C 4D 9S", "Two pair, kings and fives"),
    ("2S 2D 2H 4C 3C", "Three twos"),
    ("AS 2D 3H 4C 5C KD KS", "Straight, five high"),
    ("AS 2D 3H 4C 5C 6D", "Straight, six high"),
    ("10S JD QH KC AC", "Straight, ace high"),
    ("2C 3C 4C 5C 7C 6D", "Flush, seven high"),
    ("AC 3C 4C 5C 7C", "Flush, ace high"),
    ("2S 2D 2H AC AD", "Full house, twos over aces"),
    ("3S 3D 3H 2C 2D 2S AS", "Full house, threes over twos"),
    ("9S 9D 9H 9C 2D 2S 2H", "Four nines"),
    ("9S 9D 9H 9C 2D 2S 3H", "Four nines"),
    ("AH 2H 3H 4H 5H 6S", "Straight flush, five high"),
    (ROYAL, "Straight flush, ace high"),
]


def test_hands_have_their_order_and_their_names():
    hands = [best_hand(cards.split()) for cards, _ in ASCENDING]
    assert [name for _, _, name in hands] == [name for _, name in ASCENDING]
    assert all(worse < better for worse, better in pairwise(hands))
    assert best_hand(["AS", "AD", "KH", "QC", "JC", "3D", "2D"]) == best_hand(["AH", "AC", "KS", "QD", "JD", "9S"])


def test_a_seat_sees_its_own_cards_and_the_backs_of_the_others():
    position = deal([500, 500], [ACES, KINGS])
    view = position.view(0)
    assert (view.faces("hole.0"), [card.face for card in view.cards("hole.1")]) == (ACES.split(), [None, None])
    assert not any(card in json.dumps(position.snapshot(None)) for card in ('"AS"', '"KS"'))


def test_if_all_but_one_fold_no_cards_are_shown():
    position = deal([500] * 3, [ACES, KINGS, QUEENS], BLANKS, hands=2)
    play(position, CALL, CALL, CHECK, 50, FOLD)
    assert "QS" not in json.dumps(position.events(None))
    position.act(FOLD)
    last_hand = {"number": 2, "board": ["2C", "4D", "7C"], "shown": [None] * 3, "chips": [480, 540, 480]}
    assert position.table["last_hand"] == last_hand and not told(position, "shown")


def test_at_a_showdown_every_seat_that_is_still_in_shows_and_the_next_hand_starts_at_once():
    position = deal([500] * 3, [ACES, KINGS, QUEENS], BLANKS)
    play(position, CALL, FOLD, *[CHECK] * 7)
    shown = [ACES.split(), None, QUEENS.split()]
    last_hand = {"number": 2, "board": BLANKS.split(), "shown": shown, "chips": [530, 490, 480]}
    assert position.view(1)["last_hand"] == last_hand
    assert [each["hand"] for each in told(position, "shown")] == ["A pair of queens", "A pair of aces"]
    assert (by_seat(position, "chips"), position.view(1).faces("hole.0")) == ([510, 490, 470], [])


def test_each_pot_goes_to_the_best_hand_that_paid_into_it_in_full():
    position = deal([100, 300, 600, 1000], [ACES, KINGS, QUEENS, JACKS], BLANKS)
    play(position, 1000, CALL, CALL, CALL)
    assert paid_out(position) == [400, 600, 600, 400]
    assert [(won["pot"], won["seat"]) for won in told(position, "won")] == [(0, 0), (1, 1), (2, 2)]


def test_the_chips_of_a_seat_that_folds_stay_in_the_pots_that_they_went_into():
    position = deal([50, 500, 500], [KINGS, QUEENS, ACES], BLANKS)
    play(position, 50, 200, CALL, 100, FOLD)
    assert paid_out(position) == [150, 600, 300]


@pytest.mark.parametrize(("button", "chips"), [(0, [100, 99, 101, 100]), (2, [101, 100, 100, 99])])
def test_an_odd_chip_goes_to_the_first_winner_after_the_button(button, chips):
    position = deal([100] * 4, LOW[:4], ROYAL, button=button, big_blind=2)
    play(position, CALL, CALL, FOLD, *[CHECK] * 10)
    assert paid_out(position) == chips


def test_several_odd_chips_go_one_each():
    position = deal([100] * 4, LOW[:4], ROYAL, big_blind=4)
    play(position, CALL, CALL, FOLD, *[CHECK] * 10)
    assert paid_out(position) == [100, 98, 101, 101]


def test_each_pot_has_its_own_odd_chips():
    position = deal([100, 100, 100, 5, 100], ["AS 3H", "4H 3S", "AH 3D", "5H 3C", "6H 4S"], "AC KD KC 9D 8S")
    play(position, CALL, CALL, CALL, CALL, CHECK, *[CHECK] * 12)
    assert [(won["pot"], won["seat"], won["chips"]) for won in told(position, "won")] == [
        (0, 2, 13),
        (0, 0, 12),
        (1, 2, 30),
        (1, 0, 30),
    ]


# The end of the game


def test_after_the_last_hand_the_most_chips_win():
    position = Position(holdem, seats=3, options={"hands": 2})
    play(position, FOLD, FOLD, FOLD, FOLD)
    result = position.result
    assert (result["scores"], result["winners"], result["ranks"]) == ([1010, 990, 1000], [0], [1, 3, 2])
    assert (result["reason"], position.table["hand_number"], position.table["pot"]) == ("played", 2, 0)


def test_of_seats_that_are_out_the_later_ranks_higher_and_then_the_one_that_began_with_more():
    position = deal([1000, 100, 300, 100, 0], [ACES, KINGS, JACKS, QUEENS], BLANKS)
    play(position, CALL, 1000, CALL, CALL, CALL)
    result = position.result
    assert (result["scores"], result["ranks"]) == ([1500, 0, 0, 0, 0], [1, 3, 2, 3, 5])
    assert (result["outcomes"], result["text"]) == (["won", *["lost"] * 4], "One player has won all the chips.")


def test_a_seat_without_chips_is_out():
    position = deal([100, 500, 500], [KINGS, ACES, QUEENS], BLANKS)
    play(position, 100, CALL, FOLD)
    assert position.table.still_in == [1, 2]
    for action in (CALL, RESIGN):
        with pytest.raises(Refused, match="out of this game"):
            position.act(action, 0)
    position.act(RESIGN, 1)
    assert (position.result["winners"], position.result["ranks"]) == ([2], [2, 3, 1])


def test_of_two_seats_the_one_that_resigns_loses_whatever_its_chips():
    position = deal([1500, 500])
    position.act(RESIGN, 0)
    assert position.result == {"winners": [1], "reason": "resigned", "scores": [1500, 500]}


def test_among_more_a_bot_plays_the_seat_that_resigned_and_cannot_win():
    position = deal([1500, 600, 500], hands=2)
    position.act(RESIGN, 0)
    assert position.result is None and position.snapshot(1)["seats"][0]["bot"] == "easy"
    position.step("easy")
    while not position.result:
        position.step("easy")
    assert position.result["ranks"][0] == 3 and position.result["outcomes"][0] == "lost"


def test_an_abort_gives_back_the_bets_of_the_unfinished_hand():
    position = deal([700, 1000, 1300])
    play(position, 100, FOLD, CALL, 300)
    position.send("abort", None)
    assert (position.result["scores"], position.result["outcomes"]) == ([700, 1000, 1300], [None] * 3)


@pytest.mark.parametrize("seats", [2, 5, 9])
def test_random_games_keep_every_chip(seats):
    random = Random(seats)
    position = Position(holdem, seats=seats, options={"chips": 101, "big_blind": 6, "double_every": 2}, seed=seats)
    while not position.result:
        assert sum(by_seat(position, "chips") + by_seat(position, "bet")) + position.table["pot"] == 101 * seats
        action = random.choice(legal(position)[:3])
        play(position, action)
    assert (position.result["reason"], sum(position.result["scores"])) == ("played", 101 * seats)
