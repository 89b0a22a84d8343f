import json
from collections import Counter

import pytest

from facedown.games.splendor import splendor
from facedown.games.splendor.components import CARDS, COLOURS, NOBLES
from facedown.kit import Refused
from facedown.kit.testing import Position
from tests.games.splendor.gems import (
    DEAR,
    FIFTEEN,
    FOURTEEN,
    NO_NOBLES,
    PASS,
    bonuses,
    buy,
    discard,
    gems,
    legal,
    position,
    reserve,
    take,
)


def holds(game, stack, letters):
    return Counter(game.table.faces(stack)) == Counter(gems(letters))


def refusal(game, action):
    before = game.snapshot(0)
    with pytest.raises(Refused) as refused:
        game.act(action)
    assert (refused.value.code, game.snapshot(0)) == ("INVALID_ACTION", before)
    return refused.value.message


@pytest.mark.parametrize(("tier", "per_colour", "points"), [(1, 8, 5), (2, 6, 55), (3, 4, 80)])
def test_the_cards_of_a_tier(tier, per_colour, points):
    cards = [card for card in CARDS.values() if card.tier == tier]
    assert Counter(card.bonus for card in cards) == dict.fromkeys(COLOURS, per_colour)
    assert sum(card.points for card in cards) == points


def test_ten_nobles_are_worth_three_points_and_want_every_colour_alike():
    assert [noble.points for noble in NOBLES.values()] == [3] * 10
    assert sum((noble.cost for noble in NOBLES.values()), Counter()) == dict.fromkeys(COLOURS, 17)


def test_the_description_carries_the_figures_and_the_credit():
    kind = splendor.description()
    values = {face: printed for deck in kind["decks"] for face, printed in deck["values"].items()}
    assert values["2-07"] == {"tier": 2, "bonus": "blue", "points": 1, "cost": {"blue": 2, "green": 2, "red": 3}}
    assert values["N03"] == {"points": 3, "cost": {"blue": 4, "green": 4}}
    assert all(words in kind["text"] for words in ("Marc André", "Space Cowboys", "unofficial"))


@pytest.mark.parametrize(("seats", "per_colour"), [(2, 4), (3, 5), (4, 7)])
def test_setup(seats, per_colour):
    table = Position(splendor, seats=seats).table
    assert Counter(table.faces("bank")) == {**dict.fromkeys(COLOURS, per_colour), "gold": 5}
    assert (table.count("nobles"), table.active) == (seats + 1, (0,))
    assert [table.count(f"deck.{tier}") for tier in (1, 2, 3)] == [36, 26, 16]
    assert [[CARDS[face].tier for face in table.faces(f"market.{n}")] for n in (1, 2, 3)] == [[1] * 4, [2] * 4, [3] * 4]


def test_three_colours_are_taken_in_any_order():
    game = position()
    assert len(legal(game, "take")) == 10 + 5
    game.act(take("kwr"))
    assert holds(game, "tokens.0", "wrk")
    assert game.table.active == (1,)


def test_two_of_a_colour_need_four_in_the_bank():
    game = position(bank="rrrrkkkw")
    assert refusal(game, take("kk")) == "You can take two black only while the bank holds at least four of them."
    game.act(take("rr"))
    assert holds(game, "tokens.0", "rr")


@pytest.mark.parametrize(
    ("bank", "takes"), [("rrkk", ["rk", "r", "k"]), ("rrrr*", ["r", "rr"]), ("u", ["u"]), ("**", [])]
)
def test_a_bank_short_of_colours(bank, takes):
    assert legal(position(bank=bank), "take") == [take(letters) for letters in takes]
    for letters in takes:
        game = position(bank=bank)
        game.act(take(letters[::-1]))
        assert holds(game, "tokens.0", letters)


def test_a_reserved_card_is_replaced_in_its_place_and_brings_gold():
    game = position()
    top = game.table.top("deck.1")
    game.act(reserve(card="1-02"))
    assert game.table.faces("market.1") == ["1-01", top, "1-03", "1-04"]
    assert holds(game, "tokens.0", "*")
    assert game.view(1).faces("reserved.0") == ["1-02"]
    assert game.snapshot(None)["table"]["stacks"]["reserved.0"]["cards"][0]["face"] == "1-02"


def test_reserving_needs_no_gold():
    game = position(bank="wug")
    game.act(reserve(tier=3))
    assert (game.table.count("reserved.0"), game.table.count("tokens.0")) == (1, 0)


def test_reserving_from_a_row_with_an_empty_place():
    game = position({"deck.1": ""})
    game.act(reserve(card="1-02"))
    assert [each["card"] for each in legal(game, "reserve")[:3]] == ["1-01", "1-03", "1-04"]
    assert refusal(game, reserve(tier=1)) == "The tier 1 deck is empty."
    game.act(reserve(card="1-03"))
    assert [card and card.face for card in game.table.cards("market.1")] == ["1-01", None, None, "1-04"]
    assert game.table.faces("reserved.1") == ["1-03"]


def test_a_fourth_reserve_is_refused():
    game = position({"reserved.0": DEAR})
    assert legal(game, "reserve") == []
    for action in (reserve(card="1-01"), reserve(tier=2)):
        assert refusal(game, action).startswith("You already hold three reserved cards.")


def test_a_blind_reserve_shows_others_its_tier_and_no_more_until_it_is_bought():
    game = position({"deck.2": "2-01 2-09"}, hand="uuuu")
    game.act(reserve(tier=2))
    assert game.view(0).faces("reserved.0") == ["2-09"]
    for viewer in (1, None):
        [card] = game.snapshot(viewer)["table"]["stacks"]["reserved.0"]["cards"]
        assert (card["face"], card["deck"]) == (None, "tier2")
        assert '"2-09"' not in json.dumps([game.snapshot(viewer), game.events(viewer)])
    assert refusal(game, buy("2-09")) == refusal(game, buy("2-01"))
    assert refusal(game, reserve(card="2-09")) == refusal(game, reserve(card="2-01"))
    game.act(take("wgr"))
    game.act(buy("2-09"))
    assert game.view(1).faces("bought.0") == ["2-09"]


def test_nobody_is_told_the_order_of_a_deck():
    game = Position(splendor, seats=3)
    unseen = [face for stack in ("deck.1", "deck.2", "deck.3", "spare_nobles") for face in game.table.faces(stack)]
    assert len(unseen) == 78 + 6
    for viewer in (0, 1, 2, None):
        told = json.dumps([game.snapshot(viewer), game.events(viewer)])
        assert [face for face in unseen if f'"{face}"' in told] == []
        assert game.snapshot(viewer)["table"]["stacks"]["deck.1"] == {"count": 36, "cards": []}


@pytest.mark.parametrize(
    ("owned", "hand", "pay", "left"),
    [
        ("", "rrkk*", None, "k*"),
        ("", "r**", None, ""),
        ("r", "rrk", None, "r"),
        ("rrrk", "r*", None, "r*"),
        ("rrk", "r", {}, "r"),
        ("", "rrk**", {"red": 1, "gold": 2, "black": 0}, "rk"),
    ],
)
def test_paying_for_a_card_of_two_red_and_one_black(owned, hand, pay, left):
    game = position({"bought.0": bonuses(owned)}, hand=hand)
    top = game.table.top("deck.1")
    assert buy("1-01") in legal(game)
    game.act(buy("1-01", pay=pay))
    assert holds(game, "tokens.0", left)
    assert game.table.count("bank") == 25 - len(left)
    assert (game.table.top("bought.0"), game.table.faces("market.1")[0]) == ("1-01", top)


FORGED = "That card costs you 2 red and 1 black. Pay exactly that; a gold stands for any one token."
NOT_WHOLE = "Pay with whole tokens, none or more of each: white, blue, green, red, black or gold."
NOT_COLOURS = "Name each token by its colour: white, blue, green, red, black or gold."
NOT_YOURS = "You can buy only a card in the market or one that you have reserved."
NOT_A_TAKE = "Take three different colours, or two of one colour."


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        *[(take(letters), NOT_A_TAKE) for letters in ("", "w", "wu", "wwu", "www", "wugk")],
        (take("wu*"), "Gold cannot be taken. It comes with reserving a card."),
        (take("wur"), "The bank has no red tokens left."),
        *[({"type": "take", "gems": bad}, NOT_COLOURS) for bad in ({"red": -1}, [1.5], ["pink"], "red", None)],
        *[(buy(face), NOT_YOURS) for face in ("1-17", "1-40", "N01", "gold", "")],
        (buy(7), "Name the card by its tier and number, such as “2-07”."),
        (buy("1-02"), "You cannot afford that card: you lack 3 blue, and have only 1 gold."),
        (buy("1-01", cost={}), "“cost” is not something you can set here."),
        *[
            (buy("1-01", pay=pay), FORGED)
            for pay in ({}, {"red": 2}, {"red": 3}, {"red": 2, "white": 1}, {"red": 2, "black": 1, "gold": 1})
        ],
        (buy("1-01", pay={"gold": 3}), "You do not hold those tokens: you are 2 gold short."),
        *[
            (buy("1-01", pay=pay), NOT_WHOLE)
            for pay in ({"red": 4, "gold": -1}, {"red": 1.5, "gold": 0.5}, {"red": "2"}, {"red": True}, {"pink": 1}, [])
        ],
        (reserve(card="1-17"), "That card is not in the market."),
        *[(reserve(tier=tier), "The tiers are 1, 2 and 3.") for tier in (0, 4, "1", 1.5, True)],
        (reserve(), "Reserve either a shown card or the top card of one tier’s deck."),
        (reserve(card="1-01", tier=1), "Reserve either a shown card or the top card of one tier’s deck."),
        (PASS, "You may pass only when you cannot take, reserve or buy."),
        (discard("r"), "“Discard” is not a move at this point in the game."),
        ({"type": "noble", "noble": "N01"}, "“Noble” is not a move at this point in the game."),
    ],
)
def test_a_refusal_gives_its_reason(action, reason):
    assert refusal(position({"reserved.1": "1-17"}, hand="rrrrkw*"), action) == reason


def test_a_token_just_taken_may_be_discarded():
    game = position(hand="wwwuuuggg")
    game.act(take("grk"))
    assert (game.table.phase, game.table.active, len(legal(game))) == ("discard", (0,), 13)
    assert (
        refusal(game, discard("k"))
        == refusal(game, discard("wwu"))
        == "Return exactly 2 of your tokens, so that you keep 10."
    )
    assert refusal(game, discard("kk")) == "You do not hold those tokens: you are 1 black short."
    game.act(discard("kr"))
    assert holds(game, "tokens.0", "wwwuuugggg")
    assert game.table["last_turn.0"] == {"took": {"gems": gems("grk")}, "returned": {"gems": gems("rk")}}
    assert (game.table.phase, game.table.active) == ("turn", (1,))


def test_gold_counts_towards_ten_and_may_be_discarded():
    game = position(hand="wwwuuugggg")
    game.act(reserve(tier=1))
    game.act(discard("*"))
    assert game.table.count("tokens.0") == 10


def test_one_noble_comes_by_itself_and_is_not_replaced():
    game = position({"nobles": "N01 N05 N06", "bought.0": bonuses("wwuuuggg")}, hand="rrk")
    game.act(buy("1-01"))
    assert (game.table.faces("visitors.0"), game.table.faces("nobles")) == (["N06"], ["N01", "N05"])
    assert (splendor.scores(game.table), game.table.active) == ([3, 0], (1,))


def test_of_two_nobles_at_once_one_is_chosen_and_the_other_comes_after_any_next_action():
    game = position({"nobles": "N01 N06 N07", "bought.0": bonuses("wwuuugggkkk")}, hand="rr")
    game.act(buy("1-01"))
    assert legal(game) == [{"type": "noble", "noble": "N06"}, {"type": "noble", "noble": "N07"}]
    assert refusal(game, {"type": "noble", "noble": "N01"}).startswith("Choose a noble on the table")
    game.act({"type": "noble", "noble": "N07"})
    assert (game.table.faces("visitors.0"), game.table.active) == (["N07"], (1,))
    game.act(take("wug"))
    game.act(take("wug"))
    assert game.table.faces("visitors.0") == ["N07", "N06"]


def test_the_discard_comes_before_the_noble():
    game = position({"nobles": "N06", "bought.0": bonuses("wwwuuuggg")}, hand="wwwuuuggg")
    game.act(take("rr"))
    assert game.table.count("visitors.0") == 0
    game.act(discard("w"))
    assert game.table.faces("visitors.0") == ["N06"]


STUCK = {"reserved.0": DEAR, "reserved.1": FIFTEEN}


def test_an_empty_bank_three_reserves_and_nothing_affordable_leave_only_a_pass():
    game = position({**STUCK, "bought.1": "1-08"}, bank="*")
    for _ in range(2):
        assert legal(game) == [PASS]
        game.act(PASS)
    assert game.result == {"winners": [1], "reason": "played", "scores": [0, 1]}


def test_a_noble_moving_breaks_a_row_of_passes():
    empty = {f"market.{tier}": "" for tier in (1, 2, 3)}
    game = position({**STUCK, **empty, "nobles": "N06", "bought.1": bonuses("wwwuuuggg")}, bank="")
    for _ in range(4):
        assert game.result is None
        game.act(PASS)
    assert game.result["scores"] == [0, 3]


def test_an_action_breaks_a_row_of_passes():
    game = position({"reserved.0": DEAR}, bank="")
    for action in (PASS, reserve(tier=3), PASS):
        game.act(action)
    assert game.result is None


def test_the_round_is_finished_once_anyone_has_fifteen():
    game = position(
        {**NO_NOBLES, "bought.1": FOURTEEN, "reserved.1": "1-08", "tokens.1": gems("ggg")}, seats=3, active=1
    )
    game.act(buy("1-08"))
    assert (game.result, game.table["last_round"]) == (None, True)
    assert [event["data"] for event in game.events(None) if event.get("name") == "last_round"] == [
        {"seat": 1, "points": 15}
    ]
    game.act(take("wur"))
    assert game.result == {"winners": [1], "reason": "played", "scores": [0, 15, 0]}


@pytest.mark.parametrize(
    ("rival", "winners"),
    [(f"{FOURTEEN} 2-03", [1]), (f"{FOURTEEN} 1-08", [0]), (f"{FOURTEEN} 1-08 1-09", [0]), (FOURTEEN, [0])],
)
def test_most_points_win_and_then_fewest_cards(rival, winners):
    game = position({**NO_NOBLES, "bought.0": FIFTEEN, "bought.1": rival})
    game.act(take("wug"))
    game.act(take("wug"))
    assert game.result["winners"] == winners


def test_equal_points_and_equal_cards_share_the_win():
    game = position({**NO_NOBLES, "bought.0": f"{FIFTEEN} 1-09", "bought.1": f"{FOURTEEN} 1-08"}, seats=3)
    for _ in range(3):
        game.act(take("wug"))
    assert game.result == {"winners": [0, 1], "reason": "played", "scores": [15, 15, 0]}


def test_the_game_stops_after_200_rounds_and_is_ranked_the_same_way():
    full = {"tokens.0": gems("wwuuggrrkk"), "tokens.1": gems("wuggrrkk**"), "bank": gems("wu")}
    game = Position(splendor, {**full, "bought.0": "1-08 1-09", "bought.1": "1-16"})
    for _ in range(2 * 200):
        assert game.result is None
        game.act(take("wu"))
        game.act(discard("wu"))
    assert game.result == {"winners": [1], "reason": "move_limit", "scores": [1, 1]}


def test_with_two_seats_resigning_ends_the_game():
    game = position({"bought.0": FOURTEEN})
    game.act({"type": "resign"})
    assert game.result == {"winners": [1], "reason": "resigned", "scores": [14, 0]}


def test_with_three_seats_a_bot_takes_a_resigned_seat_for_good_and_cannot_win():
    game = position({**NO_NOBLES, "bought.0": FIFTEEN, "bought.2": "1-08"}, seats=3)
    game.act({"type": "resign"})
    assert (game.result, game.snapshot(None)["seats"][0]["bot"]) == (None, "easy")
    with pytest.raises(Refused, match="You have resigned"):
        game.act(take("wug"), seat=0)
    game.step("easy")
    game.act(take("wug"))
    game.act(take("wug"))
    assert (game.result["winners"], game.result["scores"][0]) == ([2], 15)
