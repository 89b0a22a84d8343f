"""Phantom Go's strong bot: its fast board, its memory, its worlds and its moves."""

from dataclasses import replace
from itertools import count
from random import Random

import numpy as np
import pytest

from facedown.games.phantom_go import phantom_go
from facedown.games.phantom_go.bots import playouts
from facedown.games.phantom_go.bots.memory import Atari, recall
from facedown.games.phantom_go.bots.search import Search
from facedown.games.phantom_go.bots.strong import strong
from facedown.games.phantom_go.rules import board as go
from facedown.kit.rules.actions import dump_action
from facedown.kit.testing import Position
from tests.bench.games.go_gnugo import gnugo_move, known_board
from tests.games.phantom_go.gnugo import GnuGo
from tests.games.phantom_go.goban import PASS, confirm, counting, drawn, place, play


def started(size, *moves):
    game = Position(phantom_go, options={"size": size, "komi": 0.5})
    play(game, *moves)
    return game


def move(game, playouts=400, seed=0):
    return dump_action(strong(game.turn(game.table.active[0], playouts, seed)))


def finish_turn(game, playouts=400):
    active = game.table.active
    while game.table.active == active and game.table.phase == "play":
        game.act(move(game, playouts))


def prospects(game, seat):
    search = Search(recall(game.turn(seat)), seat, game.table["stones"][1 - seat], 0.0, Random(0))
    for _ in range(20):
        search.run(24)
    return search.prospects()


@pytest.mark.parametrize("size", [5, 9, 19])
def test_the_fast_board_follows_the_rules(size):
    board, random, captures = "." * size**2, np.array([size]), 0
    field, points = playouts.field_of(board), playouts.points_of(size**2).tolist()
    last = ko = playouts.NOWHERE
    for number in range(3 * size**2):
        last = playouts.choose(field, number % 2, last, ko, random)
        if last == playouts.NOWHERE:
            continue
        board, captured, _ = go.place(board, points.index(last), number % 2)
        playouts.occupy(field, last)
        ko = playouts.put(field, last, number % 2)
        assert "".join("XO."[colour] for colour in field[playouts.COLOUR, points]) == board
        captures += len(captured)
    assert captures


def test_it_remembers_refusals_ataris_and_captures():
    game = started(5, (0, 0), (1, 0), (1, 0), (4, 4), (3, 3))
    memory = recall(game.turn(0))
    assert memory.found == memory.shut == {1}
    assert memory.own_ataris == [Atari({0}, 1, age=1)]
    play(game, (3, 4), (0, 1))
    memory = recall(game.turn(0))
    assert (memory.found, memory.lost, memory.emptied, memory.own_ataris) == ({1, 5}, {0}, {0: 0}, [])


def test_a_point_refused_for_ko_is_not_taken_for_a_stone():
    game = drawn(".XO.. X.XO. .XO.. ..... .....", active=1)
    play(game, (1, 1), (2, 1))
    assert game.table["refused.0"] == [[2, 1]] and 7 not in recall(game.turn(0)).found


def test_its_worlds_put_stones_around_a_chain_in_atari():
    game = started(9, (4, 4), (3, 4), None, (5, 4), None, (4, 3))
    chances = prospects(game, 0)
    assert sum(1 - chances[point].open for point in (31, 39, 41, 49)) > 2.5


def test_its_worlds_leave_two_liberties_to_a_chain_that_is_not_in_atari():
    game = drawn("X.... ..... OOOOO OOOOO OO.O.")
    chances = prospects(game, 0)
    assert chances[1].open > 0.9 and chances[5].open > 0.9


def test_it_takes_a_chain_that_it_has_put_in_atari():
    game = drawn("....... ..XX... .XOOX.. .XOOX.. ....... ....... .......")
    play(game, (2, 2), (3, 2), (2, 3), (3, 3), (2, 4), (6, 6))
    finish_turn(game)
    assert game.table["prisoners"] == [4, 0]


def test_it_captures_on_a_point_that_was_suicide():
    game = drawn(".OX.. OOX.. ..... ..... .....")
    play(game, (0, 0), (1, 0), (0, 1), (1, 1), (0, 2), (4, 4), (1, 2), (4, 3))
    finish_turn(game)
    assert game.table["prisoners"] == [3, 0]


def test_it_makes_two_eyes():
    game = drawn("...XO XXXXO OOOOO O.O.O OOOOO")
    play(game, (4, 0), (4, 1), *((x, 2) for x in range(5)))
    finish_turn(game)
    assert game.table["last_move.0"] == [1, 0]


def test_it_closes_its_border_and_then_passes():
    game = drawn("..X.XO. ..XXXO. .XXX.OO ..XXXO. .XXXXOO ..X.XO. ..XXXO.", komi=0.5)
    play(game, *((5, y) for y in range(7)), (6, 2), (6, 4))
    assert move(game) == place(4, 2)
    play(game, (4, 2), None)
    assert move(game) == PASS


def test_it_accepts_the_referees_proposal():
    game = counting(".X.O. OX.O. .X.O. XX.OO .X.O.", proposal=[[0, 1]])
    assert move(game) == confirm([0, 1])


def test_what_is_hidden_does_not_change_its_move():
    one, other = started(9, (4, 4), (2, 2), (2, 2), (5, 5), (6, 2)), started(9, (4, 4), (2, 2), (2, 2), (5, 5), (1, 7))
    assert one.table["true_board"] != other.table["true_board"]
    assert [move(one, 64, seed) for seed in range(4)] == [move(other, 64, seed) for seed in range(4)]


def test_it_plays_on_whatever_the_history_has_lost():
    game = Position(phantom_go, options={"size": 5}, seed=1)
    while sum(game.table["prisoners"]) < 4:
        game.step("easy")
    turn = game.turn(game.table.active[0])
    for cut in range(len(turn.history) + 1):
        assert strong(replace(turn, history=turn.history[cut:])) in turn.legal


def test_it_never_tries_its_own_stone_even_if_no_world_fits():
    game = Position(
        phantom_go, options={"size": 5}, variables={"board.0": ["X....", *["....."] * 4], "stones": [1, 24]}
    )
    assert strong(game.turn(0, 200)) in game.turn(0).legal


def test_it_beats_easy():
    game, seeds = Position(phantom_go, options={"size": 9}), count()
    while not game.result:
        if game.table.active == (0,):
            game.act(move(game, 400, next(seeds)))
        else:
            game.step("easy")
    assert game.result["winners"] == [0]


@pytest.mark.parametrize("size", [5, 9])
def test_its_games_end_by_passing(size):
    game = Position(phantom_go, options={"size": size})
    while not game.result:
        game.step("strong")
    assert game.table["passes"] == 2


@pytest.mark.parametrize("size", [13, 19])
def test_it_opens_away_from_the_edge_of_a_large_board(size):
    opening = move(started(size))
    assert 0 < opening["x"] < size - 1 and 0 < opening["y"] < size - 1


def test_gnu_go_is_shown_only_what_its_seat_knows():
    game = drawn(".OX.. OO... ..... ...O. .....")
    play(game, (1, 0), (0, 1))
    assert known_board(game.view(0)) == ".OX..O" + "." * 19
    with GnuGo(5) as gnugo:
        assert gnugo_move(gnugo, game.turn(0)) in game.turn(0).legal
