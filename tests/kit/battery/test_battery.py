"""Games that keep the laws pass, and the command says so."""

import subprocess
import sys
from pathlib import Path

import pytest

from facedown.games.catalog import installed_games
from facedown.games.goofspiel import goofspiel
from facedown.kit.battery import check, who_sees_what
from facedown.kit.play.simulation import player
from facedown.kit.testing.position import Position
from tests.kit.battery.battery_games import Hide, Nod, fiddling, hiding, shedding

SHORT = {"hearts": {"target": 0}, "holdem": {"hands": 3}, "phantom_go": {"size": 5}, "zing": {"target": 30}}


@pytest.mark.parametrize("kind", sorted(installed_games()))
def test_every_installed_game_keeps_every_law(kind):
    assert check(installed_games()[kind], games=1, options=SHORT.get(kind)).tally["same"] > 0


def test_the_kit_keeps_the_laws_whatever_is_done_to_a_card():
    assert check(fiddling, games=3).tally["same"] > 1000


def test_hidden_variables_disclosures_pauses_and_a_referee_pass():
    tally = check(hiding, games=40).tally
    assert min(tally[key] for key in ("same", "excused", "sealed", "bots", "refused")) > 0


def test_a_step_that_only_reveals_cards_is_compared_to_its_end():
    tally = check(goofspiel, games=2).tally
    assert tally["excused"] == tally["impossible"] == 0
    assert tally["sealed"] > 0


def test_a_game_may_now_and_then_be_cut_off_at_its_declared_length():
    def end_on_an_eight(table, seat, card):
        if card.startswith("8"):
            table.end()
            return "done"
        return None

    tally = check(shedding(end_on_an_eight, max_steps=4), games=10).tally
    assert min(tally["ended/move_limit"], tally["ended/played"]) > 0


def test_the_same_seed_plays_the_same_games():
    assert check(hiding, games=2, seed=7) == check(hiding, games=2, seed=7) != check(hiding, games=2, seed=8)


def test_a_pause_keeps_the_rounds_deadline():
    position = Position(hiding)
    position.send("leave", player(1))
    position.time_up()
    position.send("join", player(2))
    assert [(timer["kind"], timer["seconds"]) for timer in position.snapshot(0)["timers"]] == [("round", 10)]


def test_the_referee_is_asked_again_after_a_pause():
    position = Position(hiding)
    position.act(Hide(hole=0))
    position.send("leave", player(1))
    assert not position.match.state.awaits_referee
    position.send("join", player(2))
    assert position.match.offered(None) == [Nod()]
    position.step()
    assert position.snapshot(0)["active"] == [1]


def test_who_sees_what_lists_every_declaration():
    lines = [" ".join(line.split()) for line in who_sees_what(hiding).splitlines()]
    assert "holes.<seat> value nothing value nothing" in lines
    assert lines[-1] == "Disclosures: taken (unchecked)."


def facedown(*arguments):
    command = [Path(sys.executable).with_name("facedown"), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_command_prints_who_sees_what_and_its_verdict():
    done = facedown("check", "goofspiel", "--games", "2", "--seed", "5")
    assert done.returncode == 0
    assert who_sees_what(goofspiel) in done.stdout
    assert done.stdout.endswith(f"{check(goofspiel, games=2, seed=5)}\n")


def test_the_command_names_the_installed_games_for_an_unknown_kind():
    done = facedown("check", "chess")
    assert done.returncode == 1
    kinds = ", ".join(sorted(installed_games()))
    assert done.stderr == f"facedown: There is no game 'chess'. Name a .py file, or one of: {kinds}.\n"
