"""Phantom Go's rules of play."""

import pytest

from facedown.games.phantom_go import phantom_go
from facedown.kit import Refused
from facedown.kit.battery import check
from facedown.kit.play.simulation import player
from facedown.kit.testing.position import Position
from tests.games.phantom_go.gnugo import compare_tries
from tests.games.phantom_go.goban import PASS, confirm, drawn, heard, mark, place, play

KO = ".XO.. XO.O. .XO.. ..... ....."
WALLS = ".X.O. .X.OX OX.O. .X.O. .X.O."


def refusal(position, action, seat=None):
    with pytest.raises(Refused) as caught:
        position.act(action, seat)
    return caught.value


def test_a_stone_shows_only_on_its_owners_board():
    game = Position(phantom_go, options={"size": 5})
    game.act(place(3, 1))
    assert game.view(0)["board.0"] == [".....", "...X.", ".....", ".....", "....."]
    assert game.view(1)["board.1"] == ["....."] * 5
    assert (game.view(0)["last_move.0"], game.view(1)["unaccounted.1"]) == ([3, 1], 1)
    assert heard(game, 1) == [("played", {"seat": 0})]
    assert len(game.snapshot(1)["legal"]) == 26


def test_an_illegal_try_is_announced_and_the_player_tries_again():
    game = drawn("O.... ..... ..... ..... ....X")
    game.act(place(0, 0))
    assert heard(game, 1) == [("illegal", {"seat": 0})]
    assert game.table.active == (0,) and game.view(0)["refused.0"] == [[0, 0]]
    legal = game.snapshot(0)["legal"]
    assert len(legal) == 24 and place(0, 0) not in legal and place(4, 4) not in legal and PASS in legal
    assert "already refused" in refusal(game, place(0, 0)).message
    play(game, (1, 1), (2, 2))
    assert place(0, 0) in game.snapshot(0)["legal"]


def test_occupied_suicide_and_repetition_look_exactly_alike():
    def sent(board):
        game = drawn(board)
        game.act(place(1, 1))
        assert game.view(0)["said"]["what"] == "illegal"
        return game.updates["seat.0"], game.snapshot(0), game.updates["public"], game.snapshot(None)

    occupied, suicide = sent("..... .O... ..... ..... .OOO."), sent(".O... O.O.. .O... ..... .....")
    game = drawn("..... ..... ..... ..... OOOO.", earlier="..... .X... ..... ..... OOOO.")
    game.act(place(1, 1))
    assert (
        occupied == suicide == (game.updates["seat.0"], game.snapshot(0), game.updates["public"], game.snapshot(None))
    )


def test_a_ko_can_be_retaken_only_after_a_move_elsewhere():
    game = drawn(KO)
    play(game, (4, 4), (0, 4), (2, 1), (1, 1))
    assert game.table["said"]["what"] == "illegal"
    play(game, (1, 4), (3, 4), (1, 1))
    assert game.table["said"] == {"seat": 1, "what": "played", "captured": [[2, 1]], "atari": [1, 1]}


def test_a_snapback_is_announced_stone_for_stone():
    game = drawn("..OX. OOOX. XXXX. ..... .....")
    game.act(place(0, 0))
    assert heard(game, 1)[1:] == [("atari", {"seat": 0, "count": 1}), ("atari", {"seat": 1, "count": 4})]
    game.act(place(1, 0))
    assert heard(game, 0)[1:] == [
        ("captured", {"seat": 0, "count": 1, "points": [[0, 0]]}),
        ("atari", {"seat": 1, "count": 5}),
    ]
    game.act(place(0, 0))
    points = [[0, 1], [1, 0], [1, 1], [2, 0], [2, 1]]
    assert heard(game, None)[1:] == [("captured", {"seat": 1, "count": 5, "points": points})]
    assert game.view(1)["prisoners"] == [5, 1] and game.view(1)["board.1"] == ["....."] * 5


def test_a_capture_is_still_known_after_a_refused_try_and_until_the_captor_moves_again():
    game = drawn("O.... X.... ..... ..... .....")
    play(game, (1, 0), (0, 0))
    assert game.view(1)["said"]["what"] == "illegal"
    assert game.view(1)["captured.0"] == game.snapshot(None)["table"]["vars"]["captured.0"] == [[0, 0]]
    play(game, (4, 4), None)
    assert game.view(1)["captured.0"] == []


def test_a_chain_that_stays_in_atari_is_not_announced_again():
    game = drawn("O.... ..... ..... ..... .....")
    game.act(place(1, 0))
    assert heard(game, 1)[1:] == [("atari", {"seat": 1, "count": 1})]
    play(game, (4, 4), (1, 1))
    assert heard(game, 1) == [("played", {"seat": 0})]


def test_markers_are_private_and_count_whether_right_or_wrong():
    game = drawn("O.... ..... ..... ..... .....", active=1)
    before = game.snapshot(1), game.snapshot(None)
    for x in (0, 1, 2):
        game.act(mark(x, 0), 0)
        assert set(game.updates) == {"seat.0", "observer"}
    assert (game.view(0)["board.0"][0], game.view(0)["unaccounted.0"]) == ("???..", -2)
    game.act(mark(2, 0, on=False), 0)
    assert game.view(0)["unaccounted.0"] == -1
    assert (game.snapshot(1), game.snapshot(None)) == before


def test_a_marker_goes_when_a_stone_lands_on_it_or_a_capture_empties_it():
    game = drawn("O.... X.... ..... ..... .....")
    for x in (0, 1, 4):
        game.act(mark(x, 0))
    game.act(place(1, 0))
    assert (game.view(0)["board.0"][0], game.view(0)["unaccounted.0"]) == (".X..?", -1)


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        (place(5, 0), "off the board"),
        (place(0, -1), "off the board"),
        (mark(0, 5), "off the board"),
        (place(0, 0), "your own stones"),
        (mark(0, 0), "your own stones"),
        (place(1.5, 0), "“x”"),
        (place(True, 0), "“x”"),
        ({"type": "place", "x": 1}, "“y” is missing"),
        (confirm(), "at this point"),
        ({"type": "propose", "dead": []}, "no action"),
    ],
)
def test_a_bad_action_names_its_cause(action, cause):
    refused = refusal(drawn("X.... ..... ..... ..... ....."), action)
    assert refused.code == "INVALID_ACTION" and cause in refused.message


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *(({"size": size}, "from 5 to 19") for size in (4, 20, 9.5, "9")),
        *(({"komi": komi}, "komi is a number") for komi in ("lots", None, True, 1e300)),
    ],
)
def test_a_bad_option_names_its_cause(options, cause):
    with pytest.raises(Refused, match=cause):
        phantom_go.read_options(options)


def test_only_a_stone_breaks_a_run_of_passes():
    game = Position(phantom_go, options={"size": 5})
    play(game, None, (0, 0), None)
    assert (game.table.phase, game.view(1)["passes"]) == ("play", 1)
    play(game, (1, 1), None, None)
    assert game.table.phase == "counting"
    game = Position(phantom_go, options={"size": 5})
    play(game, (0, 0), (1, 1), None, (0, 0), None)
    assert game.table.phase == "counting"


def test_counting_starts_after_three_turns_for_each_point():
    game = Position(phantom_go, options={"size": 5}, variables={"turns": 73})
    play(game, (0, 0), (0, 0))
    assert game.table.phase == "play"
    game.act(place(1, 1))
    assert game.match.summary()["phase"] == "counting"
    assert game.view(0)["final_board"] == game.table["true_board"]


def test_a_resigned_game_has_no_score():
    game = drawn(WALLS)
    game.act({"type": "resign"}, 1)
    assert game.result == {"winners": [0], "reason": "resigned", "scores": None}


def test_observers_see_three_boards_and_change_nothing():
    game = drawn(KO)
    game.send("observe", player(2))
    assert {"true_board", "board.0", "board.1"} <= set(game.match.snapshot("observer")["table"]["vars"])
    for action in (place(4, 4), mark(4, 4), {"type": "resign"}):
        with pytest.raises(Refused, match="not playing"):
            game.send("act", player(2), action=action)


def test_without_observers_the_public_learns_only_of_seats_status_and_phase():
    game = Position(phantom_go, options={"size": 5})
    before = game.snapshot(None)
    play(game, (0, 0), (0, 0), (1, 1), None)
    assert game.snapshot(None) == before and before["table"]["vars"] == {}
    game.act(PASS)
    assert game.events(None) == [{"type": "phase", "phase": "counting"}]


@pytest.mark.parametrize(("size", "tries"), [(5, 1500), (9, 700), (13, 500), (19, 500)])
def test_legality_and_captures_agree_with_gnu_go(size, tries):
    seen = compare_tries(size, tries, seed=1)
    assert seen["captures"] and seen["occupied"]
    assert size > 5 or (seen["suicides"] and seen["repetitions"])


@pytest.mark.parametrize("observers", [True, False])
def test_the_battery_holds(observers):
    assert check(phantom_go, games=2, options={"size": 5, "observers": observers}).tally["excused"]
