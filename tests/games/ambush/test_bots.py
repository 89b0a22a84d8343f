from random import Random

import pytest

from facedown.games.ambush import PIECES, ambush
from facedown.games.ambush_bot import enemy_odds
from facedown.kit.sampling import sample_state
from facedown.kit.testing import Position
from tests.games.ambush.field import field, march, square

easy = ambush.bots["easy"]


def choices(position):
    seat = position.table.active[0]
    return {(action.from_, action.to) for action in (easy(position.turn(seat, seed=seed)) for seed in range(10))}


@pytest.mark.parametrize("seat", [0, 1])
def test_it_makes_its_own_arrangement_with_the_flag_at_the_back_behind_a_mine(seat):
    armies = [easy(Position(ambush).turn(seat, seed=seed)).pieces for seed in range(30)]
    assert len(set(map(tuple, armies))) == 30
    for pieces in armies:
        back, front = (pieces[8:], pieces[:8]) if seat else (pieces[:8], pieces[8:])
        assert sorted(pieces) == sorted(PIECES) and front[back.index("flag")] == "mine"
    assert len({pieces.index("flag") for pieces in armies}) >= 6


def two_have_moved():
    position = field("flag h1, spy a1, FLAG h8, MINE g8, GENERAL f8, SCOUT b8, SAPPER d8", active=1)
    march(position, "b8b5", "a1a2", "d8d7")
    return position


def test_it_knows_that_a_piece_that_moved_is_no_mine_or_flag_and_one_that_went_far_is_a_scout():
    odds = enemy_odds(two_have_moved().view(0))
    assert odds[square("b5")] == {"scout": 1}
    assert odds[square("d7")] == {"general": 0.5, "sapper": 0.5}
    assert odds[square("h8")] == pytest.approx({"flag": 1 / 3, "mine": 1 / 3, "general": 1 / 6, "sapper": 1 / 6})


def test_the_search_guesses_only_boards_that_fit_the_moves():
    view = two_have_moved().view(0)
    boards = [sample_state(ambush, view, Random(seed)).stacks["board"].slots for seed in range(30)]
    assert {slots[33].face for slots in boards} == {"scout"}
    assert {slots[51].face for slots in boards} == {"general", "sapper"}
    assert {slots[63].face for slots in boards} >= {"flag", "mine"}


def test_it_takes_the_only_piece_that_can_be_the_flag():
    position = field("flag h1, scout a1, general e1, FLAG a8, SPY h8", active=1)
    march(position, "h8h7")
    assert choices(position) == {(square("a1"), square("a8"))}


def test_it_clears_a_way_to_the_flag_with_its_sapper():
    position = field("flag h1, colonel a6, sapper d2, FLAG a8, MINE a7, MINE b8, GENERAL h7", active=1)
    for move in ["h7h8", "h8h7"] * 15:
        if not position.result:
            march(position, move)
            position.step("easy")
    assert position.result["winners"] == [0]


def test_it_steps_away_from_a_stronger_piece():
    position = field("flag h1, colonel d4, scout d6, sergeant a1, FLAG h8, MINE g8, MINE h7, GENERAL d7", active=1)
    march(position, "d7d6", "a1a2", "d6d5")
    moves = choices(position)
    assert {start for start, _ in moves} == {square("d4")} and square("d5") not in {end for _, end in moves}


def test_it_stops_an_enemy_that_is_next_to_its_flag():
    position = field("flag a1, captain b2, general g7, FLAG h8, MINE g8, MINE h7, CAPTAIN a3, SPY e8", active=1)
    march(position, "a3a2")
    assert choices(position) == {(square("b2"), square("a2"))}


@pytest.mark.parametrize("opponent", ["random", "easy"])
def test_it_beats_random_play_and_does_not_settle_for_a_draw_with_itself(opponent):
    outcomes = []
    for seed in range(8):
        position, random, own = Position(ambush, seed=seed), Random(seed), seed % 2
        while not position.result:
            seat = position.table.active[0]
            turn = position.turn(seat, seed=random.getrandbits(32))
            position.act(easy(turn) if seat == own or opponent == "easy" else random.choice(turn.legal), seat)
        outcomes.append(position.result["outcomes"][own])
    assert outcomes.count("won") >= 7 if opponent == "random" else outcomes.count("drawn") <= 1
