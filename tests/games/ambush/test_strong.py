from dataclasses import replace
from random import Random

import pytest

from facedown.games.ambush import LINES, PIECES, STRENGTH, ambush
from facedown.games.ambush_strong.beliefs import read_board
from facedown.games.ambush_strong.history import past_moves
from facedown.kit.testing import Position
from tests.games.ambush.field import field, march, square

strong = ambush.bots["strong"]


def choices(position):
    """Returns the moves, such as "a1a2", that it makes with five seeds."""
    actions = [strong(position.turn(position.table.active[0], playouts=200, seed=seed)) for seed in range(5)]
    return {"".join(f"{'abcdefgh'[x]}{y + 1}" for x, y in (action.from_, action.to)) for action in actions}


def odds(position, name, seat=0):
    turn = position.turn(seat)
    return read_board(turn.view, past_moves(turn.history))[1][square(name)].odds


def play(position, opponent, own, random, most=None):
    """Plays `strong` in the seat `own` until the game ends, or for at most so many actions."""
    while not position.result and (most is None or (most := most - 1) >= 0):
        seat = position.table.active[0]
        position.act((strong if seat == own else opponent)(position.turn(seat, seed=random.getrandbits(32))), seat)


@pytest.mark.parametrize("seat", [0, 1])
def test_its_arrangements_vary_keep_the_flag_at_the_back_and_wall_in_no_piece(seat):
    turn = Position(ambush).turn(seat)
    armies = [strong(replace(turn, random=Random(seed))).pieces for seed in range(200)]
    assert len(set(map(tuple, armies))) == 200
    assert {pieces.index("flag") for pieces in armies} == set(range(8 * seat, 8 * seat + 8))
    assert len({pieces.index("general") for pieces in armies}) >= 12
    for pieces in armies:
        assert sorted(pieces) == sorted(PIECES)
        fixed = {(at % 8, at // 8 + 6 * seat) for at, face in enumerate(pieces) if face not in STRENGTH}
        reached = [(0, 3)]
        for here in reached:
            reached += {line[0] for line in LINES[here]} - fixed - set(reached)
        assert len(reached) == len(LINES) - len(fixed)


def test_its_beliefs_keep_to_the_marks_and_to_the_pieces_that_are_left():
    position = field("flag h1, spy a1, FLAG h8, MINE g8, GENERAL f8, SCOUT b8, SAPPER d8", active=1)
    march(position, "b8b5", "a1a2", "d8d7")
    assert odds(position, "b5") == {"scout": 1}
    assert odds(position, "d7").keys() == {"general", "sapper"}
    for face in ("flag", "mine", "general", "sapper"):
        assert sum(odds(position, at).get(face, 0) for at in ("d7", "f8", "g8", "h8")) == pytest.approx(1, abs=0.02)


def test_the_last_piece_that_has_not_moved_is_the_flag_and_it_takes_it():
    position = field("flag h1, scout a1, general e1, FLAG a8, SPY h8", active=1)
    march(position, "h8h7")
    assert odds(position, "a8") == {"flag": 1}
    assert choices(position) == {"a1a8"}


def a_captain_is_shown():
    position = field("flag h1, captain d4, spy a1, FLAG h8, SCOUT d5, COLONEL d7, SERGEANT a7")
    march(position, "d4d5", "a7a6", "a1a2")
    return position


def test_a_piece_that_walks_up_to_a_known_captain_is_likely_stronger_but_may_be_bluffing():
    position = a_captain_is_shown()
    march(position, "d7d6")
    assert 0.6 < odds(position, "d6")["colonel"] < 0.95
    assert {move[:2] for move in choices(position)} == {"d5"} and "d5d6" not in choices(position)


def test_a_piece_that_spares_a_known_captain_is_less_likely_stronger():
    position = a_captain_is_shown()
    march(position, "d7d6")
    before = odds(position, "d6")["colonel"]
    march(position, "a2a1", "a6a5")
    assert odds(position, "d6")["colonel"] < before - 0.1


def test_it_leaves_a_piece_that_a_stronger_one_protects():
    pieces = "flag h1, mine g1, mine h2, colonel d4, scout e5, scout e6, sapper a1, FLAG h8, MINE g8, MINE h7, SPY a8"
    protected, alone = (field(f"{pieces}, SERGEANT d5, GENERAL {at}") for at in ("d6", "e7"))
    march(protected, "e5d5", "a8a7", "e6d6", "a7a8")
    march(alone, "e5d5", "a8a7", "e6e7", "a7a8")
    assert choices(alone) == {"d4d5"}
    assert "d4d5" not in choices(protected)


def test_it_stops_an_enemy_that_is_next_to_its_flag():
    position = field("flag a1, captain b2, general g7, FLAG h8, MINE g8, MINE h7, CAPTAIN a3, SPY e8", active=1)
    march(position, "a3a2")
    assert choices(position) == {"b2a2"}


def test_it_blocks_a_scout_that_has_a_free_line_to_its_flag():
    position = field("flag a1, sergeant b3, general g5, FLAG h8, MINE g8, MINE h7, SCOUT e7, SPY e8", active=1)
    march(position, "e7a7")
    assert choices(position) == {"b3a3"}


def test_it_comes_home_in_time_when_an_enemy_heads_for_its_flag():
    position = field("flag a1, mine a2, colonel e3, FLAG h8, MINE g8, MINE h7, SERGEANT b6, CAPTAIN f8", active=1)
    for move in ("b6b5", "b5b4", "b4b3", "b3b2", "b2b1"):
        if position.table.faces("lost.1").count("sergeant") < 3:
            march(position, move)
            position.step("strong")
    assert position.table.faces("lost.1").count("sergeant") == 3


def test_it_digs_out_a_walled_flag_instead_of_chasing_a_piece_that_it_cannot_catch():
    position = field("flag h1, mine g1, mine h2, general d3, sapper a1, FLAG a8, MINE a7, MINE b8, COLONEL e6")
    play(position, ambush.bots["easy"], 0, Random(0))
    assert position.result["winners"] == [0]


def test_it_moves_with_any_part_of_its_history_and_with_no_time():
    position = Position(ambush)
    play(position, ambush.bots["easy"], 0, Random(0), most=22)
    turn = position.turn(0)
    for cut in range(0, len(turn.history) + 1, 7):
        assert strong(replace(turn, history=turn.history[cut:])) in turn.legal
    assert strong(replace(turn, history=[], playouts=None, time_is_up=lambda: True)) in turn.legal


def test_a_fixed_number_of_playouts_gives_the_same_move_again():
    position = Position(ambush)
    play(position, strong, 0, Random(1), most=12)
    assert all(strong(position.turn(0, seed=seed)) == strong(position.turn(0, seed=seed)) for seed in range(5))


def test_it_beats_random_play_and_does_not_settle_for_a_draw_with_itself():
    against_random, against_itself = Position(ambush), Position(ambush)
    play(against_random, lambda turn: turn.random.choice(turn.legal), 1, Random(0))
    play(against_itself, strong, 0, Random(0))
    assert against_random.result["winners"] == [1]
    assert len(against_itself.result["winners"]) == 1
