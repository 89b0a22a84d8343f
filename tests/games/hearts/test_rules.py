import pytest
from pydantic_core import to_json

from facedown.games.hearts import Pass, Play, hearts, in_order, start_play
from facedown.kit import PLAYING_CARDS, Refused
from facedown.kit.testing import Position
from tests.games.hearts.deals import SEATS, ending, hands_of, play, suit_of

MIXED = [
    "2C 3C 4C 5C 2D 3D 4D 2S 3S 4S 2H 3H 4H",
    "6C 7C 8C 9C 5D 6D 7D 5S 6S 7S 5H 6H 7H",
    "10C JC QC KC AC 8D 9D 8S 9S 10S 8H 9H 10H",
    "10D JD QD KD AD JS QS KS AS JH QH KH AH",
]


def passing(distance=1):
    return Position(hearts, hands_of(MIXED), variables={"pass_distance": distance})


def opening(hands=MIXED):
    return Position(hearts, hands_of(hands), arrange=start_play)


def choices(position):
    [seat] = position.table.active
    return " ".join(action["card"] for action in position.snapshot(seat)["legal"])


def by_seat(position, variable):
    return [position.snapshot(None)["table"]["vars"][f"{variable}.{seat}"] for seat in SEATS]


def refuses(position, action, why, seat=None):
    before = position.match.state
    with pytest.raises(Refused, match=why):
        position.act(action, seat)
    assert position.match.state == before


def test_four_seats_get_thirteen_cards_each_which_only_they_see():
    position = Position(hearts)
    assert hearts.seats == [4]
    held = [position.view(seat).faces(f"hand.{seat}") for seat in SEATS]
    assert sorted(card for hand in held for card in hand) == sorted(PLAYING_CARDS.faces)
    for viewer in (1, 2, 3, None):
        assert position.snapshot(viewer)["table"]["stacks"]["hand.0"] == {"count": 13, "cards": []}


def test_everyone_passes_at_once_by_a_form():
    snapshot = passing().snapshot(2)
    assert snapshot["active"] == [0, 1, 2, 3]
    cards = {"kind": "cards", "stack": "hand.2", "choices": MIXED[2].split(), "min": 3, "max": 3}
    assert snapshot["forms"] == [{"type": "pass", "fields": {"cards": cards}}]
    assert 0 < len(snapshot["legal"]) < 20


def test_the_order_of_the_passed_cards_makes_no_difference():
    one, other = passing(), passing()
    one.act({"type": "pass", "cards": ["2C", "4S", "3H"]}, 0)
    other.act({"type": "pass", "cards": ["3H", "2C", "4S"]}, 0)
    assert one.events(0) == other.events(0)
    assert one.view(0).faces("passed.0") == ["2C", "4S", "3H"]


@pytest.mark.parametrize(
    ("cards", "why"),
    [
        (["2C", "2C", "3C"], "“2C” twice"),
        (["2C", "3C"], "Choose 3 cards"),
        (["2C", "3C", "4C", "5C"], "Choose 3 cards"),
        ([], "Choose 3 cards"),
        (["2C", "3C", "QS"], "“QS” is not one of the cards"),
        (["2C", "3C", "<b>"], "“<b>” is not one of the cards"),
        (["2C", "3C", 4], "cards"),
        ("2C 3C 4C", "cards"),
    ],
)
def test_a_bad_pass_is_refused(cards, why):
    refuses(passing(), {"type": "pass", "cards": cards}, why, 0)


def test_a_seat_passes_once_and_cannot_play_before_all_have():
    position = passing()
    refuses(position, Play(card="2C"), "not a move at this point", 0)
    position.act(Pass(cards=["3C", "4C", "5C"]), 0)
    refuses(position, Pass(cards=["2D", "3D", "4D"]), "not your turn", 0)


def test_nobody_sees_a_pass_until_all_have_passed_and_then_only_its_receiver():
    before, after = set(), set()
    for cards in (["3C", "4C", "5C"], ["2D", "4S", "4H"]):
        position = passing()
        position.act(Pass(cards=cards), 0)
        told = [position.events(viewer) for viewer in (1, 2, 3, None)]
        for seat in (1, 2):
            position.act(Pass(cards=MIXED[seat].split()[:3]), seat)
        before.add(to_json([told, [position.snapshot(viewer) for viewer in (1, 2, 3, None)]]))
        position.act(Pass(cards=["JH", "QH", "KH"]), 3)
        assert set(cards) <= set(position.view(1).faces("hand.1"))
        [received] = [e["data"] for e in position.events(1) if e["type"] == "announce" and e["name"] == "received"]
        assert (received["seat"], set(received["cards"])) == (0, set(cards))
        after.add(to_json([(position.events(viewer), position.snapshot(viewer)) for viewer in (2, 3, None)]))
    assert len(before) == len(after) == 1


def test_passes_go_to_the_next_seat_the_one_before_across_and_not_at_all_and_hands_stay_sorted():
    position, distances = Position(hearts, options={"target": 500}), []
    for _ in range(5):
        gifts = [position.table.faces(f"hand.{seat}")[2:11:4] for seat in SEATS]
        for seat in position.table.active if position.table.phase == "pass" else ():
            assert position.table.faces(f"hand.{seat}") == in_order(position.table.faces(f"hand.{seat}"))
            position.act(Pass(cards=gifts[seat]), seat)
        hands = [position.view(seat).faces(f"hand.{seat}") for seat in SEATS]
        assert [(hand, len(hand)) for hand in hands] == [(in_order(hand), 13) for hand in hands]
        [distance] = {(to - seat) % 4 for seat in SEATS for to in SEATS if set(gifts[seat]) <= set(hands[to])}
        distances.append(distance)
        for seat, hand in enumerate(hands):
            marked = [card for at, card in enumerate(hand) if position.view(seat).marks(f"hand.{seat}", at)]
            assert marked == (gifts[seat - distance] if distance else [])
        for _ in range(52):
            position.step()
    assert distances == [1, 3, 2, 0, 1]


def test_a_sorted_hand_has_its_suits_together_from_low_to_high():
    assert in_order(["AH", "10C", "QS", "2H", "9C", "KD"]) == ["9C", "10C", "KD", "QS", "2H", "AH"]


def test_a_played_card_does_not_tell_others_that_it_was_received():
    position = passing()
    for seat in SEATS:
        position.act(Pass(cards=MIXED[seat].split()[:3]), seat)
    position.act(Play(card="2C"), 1)
    assert position.view(1).marks("trick.1", 0) == {"received": True}
    for viewer in (0, 2, None):
        trick = position.snapshot(viewer)["table"]["stacks"]["trick.1"]
        assert b"marks" not in to_json([position.events(viewer), trick])


def test_whoever_holds_the_two_of_clubs_after_the_pass_must_lead_it():
    position = passing(distance=2)
    for seat in SEATS:
        position.act(Pass(cards=MIXED[seat].split()[:3]), seat)
    assert [event["data"]["value"] for event in position.events(None) if event.get("name") == "two_of_clubs"] == [2]
    assert (position.table.active, choices(position)) == ((2,), "2C")
    refuses(position, Play(card="3C"), "The 2♣ leads")
    refuses(position, Pass(cards=["2C", "3C", "4C"]), "not a move at this point")


def test_a_play_needs_a_card_of_ones_own_and_ones_turn():
    position = opening()
    for card in ("6C", "1X", ""):
        refuses(position, Play(card=card), "not in your hand")
    refuses(position, Play(card="6C"), "not your turn", 1)
    refuses(position, {"type": "play"}, "card")


def test_a_seat_follows_suit_if_it_can():
    position = play(opening(), "2C")
    assert choices(position) == "6C 7C 8C 9C"
    refuses(position, Play(card="5D"), "follow suit: play one of your clubs")


def test_the_highest_card_of_the_suit_led_wins_and_leads_next():
    position = play(opening(), "2C 9C 10C")
    assert [position.view(3).faces(f"trick.{seat}") for seat in SEATS] == [["2C"], ["9C"], ["10C"], []]
    play(position, "AD")
    assert position.table.active == (2,)
    assert position.view(0)["last_trick"] == {"leader": 0, "winner": 2, "cards": ["2C", "9C", "10C", "AD"]}
    assert [position.table.count(f"trick.{seat}") for seat in SEATS] == [0, 0, 0, 0]
    assert play(ending("KC 2D", "AC 3D", "2C 4D", "AS 5D"), "KC AC 2C AS").table.active == (1,)


def test_no_points_are_thrown_on_the_first_trick():
    position = play(opening(), "2C 9C 10C")
    assert choices(position) == "10D JD QD KD AD JS KS AS"
    for card in ("QS", "AH"):
        refuses(position, Play(card=card), "first trick")


def test_a_hand_of_nothing_but_points_may_throw_any_on_the_first_trick():
    costly = suit_of("H").replace("2H", "QS")
    position = play(opening([suit_of("C"), costly, suit_of("D"), suit_of("S").replace("QS", "2H")]), "2C")
    assert choices(position) == costly


def test_hearts_cannot_be_led_until_one_is_played_and_the_queen_does_not_break_them():
    position = play(ending("AC KC 2D 2H", "QS 3H 4H 5H", "2C 3C 3D 4D", "4C 5C 5D 6D"), "AC QS 2C 4C")
    assert choices(position) == "KC 2D"
    refuses(position, Play(card="2H"), "cannot lead a heart")
    assert choices(play(position, "KC 3H 3C 5C")) == "2D 2H"


def test_a_hand_of_hearts_may_lead_one_but_a_hand_with_the_queen_too_leads_her():
    assert choices(ending("2H 3H", "2C 3C", "4C 5C", "6C 7C")) == "2H 3H"
    assert choices(ending("QS 3H", "2C 3C", "4C 5C", "6C 7C")) == "QS"


def test_a_heart_costs_one_and_the_queen_thirteen_and_they_are_added_when_the_deal_ends():
    position = play(ending("AC 2D", "QS 3D", "2H 4H", "3H 4D", taken=[0, 10, 0, 0], points=[1, 2, 3, 4]), "AC QS 2H 3H")
    assert (by_seat(position, "taken"), by_seat(position, "points")) == ([15, 10, 0, 0], [1, 2, 3, 4])
    play(position, "2D 3D 4H 4D")
    assert (by_seat(position, "taken"), by_seat(position, "points")) == ([0, 0, 0, 0], [16, 12, 3, 5])


def test_the_next_deal_starts_at_once_and_the_last_trick_can_still_be_seen():
    position = play(ending("AC", "2H", "3C", "4C"), "AC 2H 3C 4C")
    snapshot = position.snapshot(None)
    assert (snapshot["phase"], snapshot["active"], snapshot["timers"]) == ("pass", [0, 1, 2, 3], [])
    assert snapshot["table"]["vars"]["last_trick"]["cards"] == ["AC", "2H", "3C", "4C"]
    assert (snapshot["table"]["vars"]["hearts_broken"], by_seat(position, "voids")) == (False, [[], [], [], []])


@pytest.mark.parametrize(("taken", "points"), [([25, 0, 0, 0], [0, 26, 26, 26]), ([24, 0, 1, 0], [25, 0, 1, 0])])
def test_taking_all_26_gives_them_to_each_of_the_others(taken, points):
    assert by_seat(play(ending("AC", "2H", "3C", "4C", taken=taken), "AC 2H 3C 4C"), "points") == points


@pytest.mark.parametrize(
    ("target", "points", "winners"),
    [
        (100, [85, 30, 40, 50], None),
        (100, [86, 30, 40, 50], [2]),
        (100, [99, 28, 40, 40], [1, 2, 3]),
        (0, [0, 0, 0, 0], [2, 3]),
    ],
)
def test_the_game_ends_with_the_deal_in_which_the_target_is_reached_and_the_lowest_win(target, points, winners):
    position = play(ending("AC", "2H", "3C", "4C", taken=[13, 12, 0, 0], points=points, target=target), "AC 2H 3C 4C")
    assert (by_seat(position, "taken"), position.table["leader"]) == ([0, 0, 0, 0], None)
    if winners is None:
        assert position.result is None
        return
    assert position.result == {
        "winners": winners,
        "reason": "played",
        "scores": [points[0] + 14, points[1] + 12, *points[2:]],
    }
    assert position.result["outcomes"] == ["won" if seat in winners else "lost" for seat in SEATS]
    assert position.result["ranks"][0] == 4
    assert "fewest points win" in position.result["text"]


def test_the_target_is_100_unless_another_from_0_to_500_is_chosen():
    assert hearts.read_options({}).target == 100
    for target in (-1, 501, 1.5):
        with pytest.raises(Refused, match=r"(?i)target"):
            hearts.read_options({"target": target})


def test_a_bot_plays_on_for_a_seat_that_resigns_and_that_seat_cannot_win():
    position = ending("AC", "2H", "3C", "4C", taken=[13, 12, 0, 0], target=0)
    position.act({"type": "resign"}, 2)
    while not position.result:
        position.step()
    assert position.result["winners"] == [3]


def test_it_agrees_with_openspiel():
    pytest.importorskip("pyspiel")
    from tests.games.hearts.against_openspiel import compare

    counts = compare(10, seed=0)
    assert len(counts) == 9 and all(counts.values())
