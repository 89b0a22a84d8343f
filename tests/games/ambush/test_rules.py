from collections import Counter
from itertools import product

import pytest

from facedown.games.ambush import ambush
from facedown.kit import Refused
from facedown.kit.testing import Position
from tests.games.ambush.field import board, deployed, field, march, reach

BY_STRENGTH = ["spy", "scout", "sapper", "sergeant", "captain", "colonel", "general"]
ARMY = [
    *("flag", "mine", "mine", "spy", "sapper", "sapper", "captain", "captain"),
    *("scout", "general", "scout", "sergeant", "sergeant", "sergeant", "colonel", "scout"),
]
FLAGS = "flag h1, FLAG h8"
ARMIES = f"{FLAGS}, captain g1, CAPTAIN g8"
"""Enough for the game to go on, whatever happens elsewhere."""


def assert_refused(position, action, message, seat=0):
    before = len(position.records), position.match.state.copy()
    with pytest.raises(Refused, match=message):
        position.act(action, seat)
    assert (len(position.records), position.match.state) == before


def test_the_board_has_64_places_four_lakes_and_is_turned_for_seat_one():
    position = Position(ambush)
    [rule] = [stack for stack in position.match.history.layout.rules["stacks"] if stack["name"] == "board"]
    lakes = [[2, 3], [2, 4], [5, 3], [5, 4]]
    assert rule["board"] == {"width": 8, "height": 8, "blocked": lakes, "rotation": {"1": 180}}
    assert position.snapshot(None)["table"]["stacks"]["board"] == {"count": 0, "places": 64, "cards": []}


def test_both_set_up_at_once_in_either_order_and_then_seat_zero_starts():
    for first in (0, 1):
        position = Position(ambush)
        assert position.snapshot(None)["active"] == [0, 1]
        position.act({"type": "deploy", "pieces": ARMY}, first)
        assert position.snapshot(None)["active"] == [1 - first]
        assert_refused(position, {"type": "deploy", "pieces": ARMY}, "not your turn", first)
        assert_refused(position, {"type": "march", "from": [0, 1], "to": [0, 2]}, "not a move at this", 1 - first)
        position.act({"type": "deploy", "pieces": ARMY}, 1 - first)
        assert position.snapshot(None)["active"] == [0]
        assert_refused(position, {"type": "deploy", "pieces": ARMY}, "not a move at this point")


def test_an_arrangement_fills_the_lower_row_and_then_the_upper_from_the_left():
    position = deployed(ARMY, ARMY)
    for seat, first in enumerate((0, 48)):
        cards = position.snapshot(seat)["table"]["stacks"]["board"]["cards"]
        assert [(card["at"], card["face"]) for card in cards if card["face"]] == list(enumerate(ARMY, first))


def test_legal_holds_a_few_arrangements_and_each_is_accepted():
    snapshot = Position(ambush).snapshot(0)
    assert 2 <= len(snapshot["legal"]) <= 10 and snapshot["forms"][0]["fields"]["pieces"]["kind"] == "arrangement"
    for action in snapshot["legal"]:
        assert Counter(action["pieces"]) == Counter(ARMY)
        assert len(board(deployed(action["pieces"], action["pieces"]), None)) == 32


@pytest.mark.parametrize(
    ("pieces", "message"),
    [
        (ARMY[1:], "Choose 16"),
        ([*ARMY, "scout"], "Choose 16"),
        ([], "Choose 16"),
        (["general", *ARMY[1:]], "“general” twice"),
        (["mine", *ARMY[1:]], "“mine” more than 2 times"),
        (["tank", *ARMY[1:]], "“tank” is not one of"),
        ([None, *ARMY[1:]], "pieces"),
        ([7, *ARMY[1:]], "pieces"),
        ("flag", "pieces"),
    ],
)
def test_an_arrangement_must_be_the_whole_army(pieces, message):
    assert_refused(Position(ambush), {"type": "deploy", "pieces": pieces}, message)


@pytest.mark.parametrize("piece", [each for each in BY_STRENGTH if each != "scout"])
def test_a_piece_moves_one_square_along_a_row_or_column(piece):
    position = field(f"{FLAGS}, {piece} d2, SPY a8")
    assert reach(position, "d2") == "c2 d1 d3 e2"
    march(position, "d2d3")
    assert board(position, 0) == {"h1": "flag", "d3": piece, "a8": "BLUE", "h8": "BLUE"}
    assert position.snapshot(None)["active"] == [1]


def test_no_piece_leaves_the_board_or_enters_a_lake_or_its_own_and_mines_and_flags_stay():
    position = field(f"{FLAGS}, general a1, mine a2, spy c3, sapper e4, SPY a8")
    assert [reach(position, each) for each in ("a1", "a2", "h1", "c3", "e4")] == ["b1", "", "", "b3 c2 d3", "d4 e3 e5"]


def test_a_scout_goes_any_distance_over_free_squares_and_may_attack_at_the_end():
    position = field(f"{FLAGS}, scout c2, spy a2, SPY f2, SCOUT c7")
    assert reach(position, "c2") == "b2 c1 c3 d2 e2 f2"
    march(position, "c2f2")
    assert board(position, None)["f2"] == "scout"
    assert reach(position, "c7") == "a7 b7 c6 c8 d7 e7 f7 g7 h7"


@pytest.mark.parametrize(
    ("start", "end", "message"),
    [
        ([0, 0], [-1, 0], "not on the board"),
        ([0, 0], [0, -1], "not on the board"),
        ([0, 0], [8, 0], "not on the board"),
        ([-8, 1], [1, 0], "not on the board"),
        ([0, 0], [0, 10**30], "not on the board"),
        ([4, 4], [4, 5], "no piece on that square"),
        ([2, 3], [2, 2], "no piece on that square"),
        ([4, 2], [4, 3], "no piece on that square"),
        ([0, 1], [0, 2], "A mine never moves"),
        ([7, 0], [7, 1], "A flag never moves"),
        ([0, 0], [0, 1], "own pieces"),
        ([0, 0], [0, 0], "own pieces"),
        ([0, 0], [1, 1], "A general moves one square"),
        ([0, 0], [2, 0], "A general moves one square"),
        ([2, 2], [2, 3], "lake"),
        ([2, 2], [2, 5], "over free squares"),
        ([2, 2], [5, 2], "over free squares"),
        ([2, 2], [3, 3], "in a straight line"),
        *(([0, 0], end, "two whole numbers") for end in ([1], [1, 0, 0], [1.5, 0], ["1", 0], [True, 0], "b1", 1, None)),
        ([0.0, "0"], [1, 0], "two whole numbers"),
    ],
)
def test_a_move_against_the_rules_is_refused_with_its_reason(start, end, message):
    position = field(f"{FLAGS}, general a1, mine a2, scout c3, SPY e3")
    assert_refused(position, {"type": "march", "from": start, "to": end}, message)


def test_a_move_needs_both_squares_and_the_turn():
    position = field(ARMIES)
    assert_refused(position, {"type": "march", "to": [6, 1]}, "from")
    assert_refused(position, {"type": "march", "from": [6, 7], "to": [6, 6]}, "not your turn", seat=1)


def expected_survivor(attacker, defender):
    if defender == "mine":
        return "attacker" if attacker == "sapper" else "defender"
    if (attacker, defender) == ("spy", "general") or BY_STRENGTH.index(attacker) > BY_STRENGTH.index(defender):
        return "attacker"
    return None if attacker == defender else "defender"


@pytest.mark.parametrize("seat", [0, 1])
def test_every_fight_ends_as_the_strengths_say_and_shows_both_pieces_to_everyone(seat):
    for attacker, defender in product(BY_STRENGTH, [*BY_STRENGTH, "mine"]):
        ours, theirs = (attacker.upper(), defender) if seat else (attacker, defender.upper())
        position = field(f"{ARMIES}, {ours} d4, {theirs} d5", active=seat)
        before = [position.table.faces(f"lost.{each}") for each in (seat, 1 - seat)]
        march(position, "d4d5")
        left, seen = expected_survivor(attacker, defender), board(position, None)
        assert (seen.get("d4"), seen.get("d5")) == (None, {"attacker": ours, "defender": theirs, None: None}[left])
        stacks = position.snapshot(None)["table"]["stacks"]
        assert [[card["face"] for card in stacks[f"lost.{each}"]["cards"]] for each in (seat, 1 - seat)] == [
            before[0] + [attacker] * (left != "attacker"),
            before[1] + [defender] * (left != "defender"),
        ]


def test_a_piece_that_has_been_shown_stays_shown():
    position = field(f"{ARMIES}, general d4, SCOUT d5")
    march(position, "d4d5", "g8g7", "d5d6", "g7g8")
    assert board(position, 1)["d6"] == board(position, None)["d6"] == "general"


def test_everyone_can_find_the_last_move_and_the_pieces_that_moved_or_went_far():
    position = field(f"{ARMIES}, scout a1, SCOUT b8")
    march(position, "a1a4", "b8b7", "a4a5")
    table = position.snapshot(None)["table"]
    assert table["vars"]["last_move"] == {"seat": 0, "from": [0, 3], "to": [0, 4]}
    marks = {card["at"]: card["marks"] for card in table["stacks"]["board"]["cards"] if "marks" in card}
    assert marks == {32: {"moved": True, "went_far": True}, 49: {"moved": True}}


@pytest.mark.parametrize("piece", BY_STRENGTH)
def test_any_piece_wins_by_taking_the_flag(piece):
    position = field(f"{ARMIES}, {piece} h7")
    march(position, "h7h8")
    assert position.result == {"winners": [0], "reason": "played", "scores": None}
    assert (position.result["outcomes"], position.result["text"]) == (["won", "lost"], "The flag was taken.")


@pytest.mark.parametrize(
    "pieces",
    ["general d4, SPY d5", "spy d4, SPY d5", "spy d4, SPY a8, MINE a7, MINE b8"],
    ids=["the last piece is taken", "the last pieces trade", "the last piece is walled in"],
)
def test_you_win_when_the_opponent_has_no_move_on_their_turn(pieces):
    position = field(f"{FLAGS}, {pieces}")
    march(position, "d4d5")
    assert position.result == {"winners": [0], "reason": "played", "scores": None}


def test_a_player_who_loses_their_last_piece_loses_only_when_their_turn_comes():
    position = field(f"{FLAGS}, spy d4, COLONEL d5")
    march(position, "d4d5")
    assert position.result is None
    march(position, "d5d6")
    assert position.result["winners"] == [1]


def test_a_piece_that_can_only_attack_still_has_a_move():
    position = field(f"{FLAGS}, general a6, mine b8, SPY a8")
    march(position, "a6a7")
    assert reach(position, "a8") == "a7 b8"


def test_moves_may_repeat_and_a_hundred_without_a_fight_are_a_draw():
    position = deployed(ARMY, ARMY[::-1])
    there_and_back = ["b2b3", "b7b6", "b3b2", "b6b7"] * 25
    march(position, *there_and_back[:99])
    assert position.result is None
    march(position, there_and_back[99])
    assert position.result == {"winners": [0, 1], "reason": "move_limit", "scores": None}
    assert position.result["outcomes"] == ["drawn", "drawn"]


def test_a_fight_on_the_hundredth_move_starts_the_count_again():
    position = field(f"{ARMIES}, spy d4, MINE d5", quiet_moves=99)
    march(position, "d4d5", "g8g7")
    assert (position.result, position.table["quiet_moves"]) == (None, 1)


def test_leaving_the_opponent_no_move_on_the_hundredth_move_wins():
    position = field(f"{FLAGS}, spy d4", quiet_moves=99)
    march(position, "d4d5")
    assert position.result == {"winners": [0], "reason": "played", "scores": None}


@pytest.mark.parametrize("position", [Position(ambush), deployed(ARMY, ARMY)], ids=["setting up", "marching"])
def test_resigning_gives_the_game_to_the_other(position):
    position.act({"type": "resign"}, 1)
    assert position.result == {"winners": [0], "reason": "resigned", "scores": None}


def test_a_bot_sets_up_for_a_player_who_stays_away():
    position = Position(ambush)
    position.send("depart", None, seat=1, seconds=30)
    position.act({"type": "deploy", "pieces": ARMY}, 0)
    position.send("time_up", None, timer="grace", seat=1)
    assert position.snapshot(0)["seats"][1]["stand_in"]
    position.step("easy")
    assert (position.table.phase, position.table.count("board")) == ("marching", 32)


def test_both_clocks_run_during_the_set_up_and_running_out_loses():
    position = Position(ambush, options={"clock": {"initial": 60}})
    assert [timer["seat"] for timer in position.snapshot(None)["timers"]] == [0, 1]
    position.act({"type": "deploy", "pieces": ARMY}, 0)
    position.wait(60)
    position.send("time_up", None, timer="clock", seat=1)
    assert position.result == {"winners": [0], "reason": "timeout", "scores": None}
