"""Phantom Go's referee, its easy bot, and its guesses at the hidden board."""

import subprocess
import sys
from random import Random

import pytest

from facedown.games.phantom_go import phantom_go
from facedown.games.phantom_go.bots import referee
from facedown.games.phantom_go.bots.guessing import guess_board
from facedown.games.phantom_go.rules.board import liberties, regions
from facedown.kit.testing import Position
from tests.games.phantom_go.goban import counting, drawn, play

INVADED = ".X.O... .X.O.X. OX.O... .X.OOOO XX.O... .X.O.O. .X.O..."
# The two chains at the top left share their only two liberties.
SEKI = "X.OOX.X X.OXXXX XXOX.X. OOXXXXX .OOOOOO OO.O.O. .OOOOOO"


@pytest.mark.parametrize(
    ("board", "dead"),
    [(INVADED, [[0, 2], [5, 1]]), (SEKI, []), (" ".join(["....."] * 5), [])],
    ids=["dead", "seki", "empty"],
)
def test_the_referee_proposes_the_dead_stones(board, dead):
    assert counting(board).table["proposal"] == dead


def test_a_referee_with_no_time_proposes_nothing(monkeypatch):
    monkeypatch.setattr(referee, "MOST_SECONDS", 0)
    assert counting(INVADED).table["proposal"] == []


def test_loading_the_game_does_not_load_numba():
    code = "import sys, facedown.games.phantom_go; sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_easy_passes_when_only_its_eyes_are_left():
    game = drawn(".X.XX XXXXX XXXXX XXXXX XXXX.")
    game.step("easy")
    assert game.table["last_move.0"] == "pass"


def test_easy_does_not_return_to_a_point_that_was_refused():
    game = drawn("XO.O. XOOOO XXXXX X.XXX XX..X")
    play(game, *((x, y) for y in (0, 1) for x in range(1, 5)), (2, 4), None)
    game.step("easy")
    assert game.table["last_move.0"] == "pass" and game.table["refused.0"] == []


def test_easy_follows_up_an_atari_even_on_a_point_that_was_suicide():
    game = drawn(".OX.. OOX.. ..... ..... .....")
    play(game, (0, 0), (1, 0), (0, 1), (1, 1), (0, 2), (4, 4), (1, 2), (4, 3))
    while game.table.active == (0,):
        game.step("easy")
    assert game.table["prisoners"] == [3, 0]


def test_easy_beats_random_and_ends_its_games_by_passing():
    wins = 0
    for seed in range(6):
        game = Position(phantom_go, options={"size": 7, "komi": 0.5}, seed=seed)
        while not game.result:
            game.step("easy" if game.table.active == (seed % 2,) else "random")
        wins += game.result["winners"] == [seed % 2]
    assert wins >= 5
    game = Position(phantom_go, options={"size": 7})
    while game.table.phase == "play":
        game.step("easy")
    assert game.table["passes"] == 2


def test_a_guessed_board_fits_what_the_player_knows():
    game, random = Position(phantom_go, options={"size": 7}, seed=4), Random(0)
    while game.table.phase == "play":
        board, truth = guess_board(game.view(1), random), "".join(game.table["true_board"])
        assert board.replace("X", ".") == truth.replace("X", ".") and board.count("X") == truth.count("X")
        assert all(liberties(board, chain) for chain in regions(board, "XO"))
        game.step()
