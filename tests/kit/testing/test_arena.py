import json
import re

import pytest
from typer.testing import CliRunner

from facedown.games.war import war
from facedown.kit.bots.thinking import QUICK_BUDGET, play_at_random
from facedown.kit.testing.arena import Entrant, play, rate
from facedown_server.cli.author import arena
from facedown_server.cli.main import app
from tests.support.paths import ROOT

[EXAMPLE] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text(), re.S)
ONE_DEAL = ("--options", '{"target": 0}')


def run(*args):
    return CliRunner().invoke(app, ["arena", *map(str, args)])


def test_the_bot_in_the_docs_beats_random_play_and_does_so_again(tmp_path):
    (file := tmp_path / "mine.py").write_text(EXAMPLE, encoding="utf-8-sig", newline="\r\n")
    first, again = (json.loads(run("zing", file, "random", "--games", 30, *ONE_DEAL, "--json").output) for _ in "12")
    assert first == again
    assert first["games"] == first["draws"] + sum(first["wins"].values()) == 30
    assert first["wins"][str(file)] > 2 * first["wins"]["random"]


def test_each_deal_is_played_from_every_seat():
    entrants = [Entrant(name, play_at_random) for name in "ab"]
    assert sorted(play(war, entrants, number, {}, QUICK_BUDGET) for number in (2, 3)) == [[0], [1]]


def test_partners_with_the_same_bot_count_as_one():
    lines = run("zing", "easy", "random", "easy", "random", "--games", 4, *ONE_DEAL).output.splitlines()
    assert [line.split()[0] for line in lines] == ["Zing:", "easy", "random"]
    assert sum(float(re.search(r"([\d.]+)%", line)[1]) for line in lines[1:]) == 100


def test_the_interval_is_wilsons():
    assert rate(50, 100) == pytest.approx((0.5, 0.4038, 0.5962), abs=1e-4)
    assert rate(10, 10) == pytest.approx((1, 0.7225, 1), abs=1e-4)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 1 / 0", "in seat 1 at step 1 of game 1, failed. faulty.py, line 2: ZeroDivisionError"),
        ("return 'play'", "is not an action"),
        ("return type(turn.legal[0])(card='1X')", "That card is not in your hand."),
        ("while True: pass", "had not answered after 0.2 s"),
        ("exit()", "called exit()"),
    ],
)
def test_a_bots_fault_is_one_line_that_names_it(tmp_path, monkeypatch, body, words):
    monkeypatch.setattr(arena, "_SPARE_SECONDS", 0 if "while" in body else 60)
    (file := tmp_path / "faulty.py").write_text(f"def bot(turn):\n    {body}\n")
    done = run("zing", "easy", file, "--games", 1, *ONE_DEAL)
    [line] = done.output.splitlines()
    assert (done.exit_code, "faulty.py" in line, words in line) == (1, True, True)


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["chess", "easy", "easy"], "There is no game 'chess'"),
        (["zing", "easy", "genius"], "There is no bot 'genius'"),
        (["zing", "easy", "missing.py"], "There is no bot file"),
        (["zing", "easy", __file__], "has no bot"),
        (["zing", "easy", "easy", "easy"], "Zing is for 2 or 4 players"),
        (["zing", "easy", "easy", "--options", "target=0"], "JSON object"),
        (["zing", "easy", "easy", "--options", '{"target": -1}'], "“target”"),
    ],
)
def test_a_bad_command_is_one_line(args, words):
    done = run(*args)
    assert (done.exit_code, done.output.count("\n"), words in done.output) == (1, 1, True)
