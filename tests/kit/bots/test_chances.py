"""The estimates that a review charts, and what the lobby may call a game's best bot."""

from dataclasses import replace

import pytest

from facedown.games.fireworks import fireworks
from facedown.games.goofspiel import goofspiel
from facedown.games.hearts import hearts
from facedown.games.war import war
from facedown.kit import RulesError
from facedown.kit.bots.chances import estimate, foretells_score
from facedown.kit.testing.position import Position
from tests.support.dressed_game import dressed


def chance(game, points, playouts=8):
    position = Position(game, variables={f"points.{seat}": each for seat, each in enumerate(points)})
    return estimate(game, position.turn(0, playouts))


def test_a_decided_game_is_near_certain_but_a_few_playouts_prove_little():
    few, many = chance(goofspiel, [100, 0], 3), chance(goofspiel, [100, 0], 18)
    assert (few["value"], many["value"], chance(goofspiel, [0, 100], 18)["value"]) == (0.8, 0.95, 0.05)
    assert few["margin"] > many["margin"] > 0


def test_a_long_game_is_judged_by_its_scores_whichever_way_they_count():
    assert chance(hearts, [0, 60, 60, 60], 4)["value"] > 0.25 > chance(hearts, [60, 0, 0, 0], 4)["value"]


def test_a_team_is_told_the_score_that_it_can_expect():
    assert foretells_score(fireworks)
    assert 5 < estimate(fireworks, Position(fireworks).turn(0, 3))["value"] <= 25


def test_a_game_can_estimate_for_itself():
    assert chance(replace(goofspiel, chances=lambda turn: turn.view["points.0"] / 10), [7, 0]) == {"value": 0.7}
    with pytest.raises(RulesError, match="from 0 to 1"):
        chance(replace(goofspiel, chances=lambda turn: float("nan")), [0, 0])
    with pytest.raises(RulesError, match="Give chances= a function"):
        replace(goofspiel, chances=0.5)


def test_there_is_no_estimate_from_too_few_playouts():
    assert chance(goofspiel, [0, 0], 2) is None
    assert chance(replace(goofspiel, bots={"easy": lambda turn: 1 / 0}), [0, 0]) is None


@pytest.mark.parametrize(
    ("game", "best"),
    [
        (goofspiel, "strong"),
        (replace(dressed, bots={"easy": print, "strong": print}), "easy"),
        (dressed, "search"),
        (replace(dressed, search_beats_easy=True), "strong"),
        (replace(dressed, cooperative=True), "easy"),
        (war, "easy"),
    ],
)
def test_a_bot_is_called_strong_only_where_that_is_known(game, best):
    assert game.description()["best_bot"] == best
    assert "strong" in game.description()["bots"]
