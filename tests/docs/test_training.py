"""The researchers' page: its programs run as a reader would run them, and its reference is complete."""

import inspect
import json
import re
import subprocess
from importlib import import_module

import pytest
from typer.testing import CliRunner

from facedown import env
from facedown_server.cli.main import app
from tests.support.docs import SEARCH, SEAT, SOLVE, STEP, TRAIN, listed
from tests.support.paths import ROOT
from tests.support.players import Player, ok
from tests.support.stack import FACEDOWN, Server, clean_environment, until


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_game_is_stepped_to_its_end():
    exec(STEP, names := {})
    assert sum(names["env"].result["scores"]) == 2000


def test_pettingzoos_loop_prints_each_seats_points(capsys):
    exec(TRAIN, {})
    assert sum(map(float, re.findall(r"player_\d (\S+)", capsys.readouterr().out))) in (-26, -78)


def test_the_search_has_30_lines_and_beats_random_play(folder):
    assert len(SEARCH.splitlines()) <= 30
    (folder / "searcher.py").write_text(SEARCH)
    command = ["arena", "examples/leduc.py", "searcher.py", "random", "--games", "100", "--playouts", "8", "--json"]
    low, _ = json.loads(CliRunner().invoke(app, command).output)["score_intervals"]["searcher.py"]
    assert low > 0


def test_a_solved_policy_plays_a_person(folder):
    pytest.importorskip("pyspiel")
    exec(SOLVE.replace("range(100)", "range(1)"), {})
    (folder / "solved.py").write_text(SEAT)
    games = {"FACEDOWN_GAMES": str(ROOT / "examples/leduc.py")}
    with Server(folder, games) as server:
        person = Player(server, "Ada")
        game_id = person.open("leduc")
        command = [FACEDOWN, "bot", server.url, game_id, "solved.py"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}

        def is_over():
            # With nothing to fold to, the bot plays both rounds, and in the second must recall its own action.
            if (view := person.view(game_id))["legal"]:
                ok(person.act(game_id, "call"))
            return view["result"]

        with subprocess.Popen(command, env=clean_environment(games), **pipes) as bot:
            until(is_over)
            said, complaints = bot.communicate(timeout=60)
    # A state that the policy lacks would be reported, and played at random.
    assert (complaints, said.splitlines()[-1].endswith("(played).")) == ("", True)


def test_the_reference_has_every_public_name_and_parameter():
    pytest.importorskip("pyspiel")
    named = {f"{module.__name__}.{name}": parameters for module, name, parameters in listed("training.md", None)}
    public = {f"facedown.env.Env.{name}": member for name, member in inspect.getmembers(env.Env) if name[0] != "_"}
    for module in map(import_module, ("facedown.env", "facedown.env.pettingzoo", "facedown.env.openspiel")):
        public |= {f"{module.__name__}.{name}": getattr(module, name) for name in module.__all__}
    assert named.keys() == public.keys()
    for name, member in public.items():
        if callable(member) and member is not env.NotExpressible:
            assert named[name] == [each for each in inspect.signature(member).parameters if each != "self"]
