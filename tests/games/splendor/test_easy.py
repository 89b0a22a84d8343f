from random import Random

import pytest

from facedown.games.splendor import splendor
from facedown.games.splendor.components import CARDS
from facedown.kit.bots.thinking import think
from facedown.kit.rules.actions import dump_action
from facedown.kit.testing import Position
from tests.games.splendor.gems import FOURTEEN, NO_NOBLES, ONLY_ROW, bonuses, buy, legal, position, take


def easy(game):
    return dump_action(think(splendor, game.snapshot(0), "easy", Random(0)))


def test_easy_buys_the_card_that_wins():
    game = position({**NO_NOBLES, **ONLY_ROW, "bought.0": FOURTEEN, "reserved.0": "1-08"}, hand="gggrrkuu")
    assert easy(game) == buy("1-08")


def test_easy_buys_the_card_that_brings_a_noble():
    game = position({**ONLY_ROW, "nobles": "N06", "bought.0": bonuses("wwuuuggg"), "reserved.0": "1-16"}, hand="rrrrk")
    assert buy("1-16") in legal(game)
    assert CARDS[easy(game)["card"]].bonus == "white"


def test_easy_does_not_spend_on_a_trifle_what_it_has_saved_for_the_win():
    game = position({**NO_NOBLES, **ONLY_ROW, "bought.0": FOURTEEN, "reserved.0": "2-03"}, hand="rrrk*")
    assert buy("1-01") in legal(game)
    assert "red" in easy(game)["gems"]


def test_easy_takes_and_keeps_what_its_card_needs():
    bare = {**ONLY_ROW, "market.1": "", "reserved.0": "2-03"}
    assert easy(position(bare)) == take("rr")
    assert easy(position(bare, hand="rrrr*wwwwuu", phase="discard"))["gems"] in (["white"], ["blue"])


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_easy_finishes_against_itself(seats):
    for seed in range(2):
        game = Position(splendor, seats=seats, seed=seed)
        while not game.result:
            game.step("easy")
        assert max(game.result["scores"]) >= 15
        assert game.table["round"] <= 40


@pytest.mark.parametrize("seed", range(4))
def test_easy_beats_random(seed):
    game = Position(splendor, seed=seed)
    while not game.result:
        game.step("easy" if game.table.active == (seed % 2,) else "random")
    assert game.result["winners"] == [seed % 2]
