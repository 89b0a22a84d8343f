"""Loading games from files and packages, and the commands that take or write a file."""

import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from typer.testing import CliRunner

from facedown.games.catalog import installed_games, load_catalog
from facedown.games.war import war
from facedown_server.cli.main import app
from tests.support.paths import ROOT

COPY = '''"""Règles."""
from __future__ import annotations
from dataclasses import replace
from facedown.games.war import war
game = replace(war, kind="{}", text=__doc__)
'''
BROKEN = {
    "syntax": ("x = 1\ndef (", "bad.py, line 2: SyntaxError: "),
    "an exception": ("\n\n1 / 0", "bad.py, line 3: ZeroDivisionError: division by zero"),
    "an exit": ("import sys\nsys.exit(2)", "bad.py, line 2: SystemExit: 2"),
    "a missing import": ("import no_such_thing", "bad.py, line 1: ModuleNotFoundError: "),
    "a bad declaration": (COPY.format("Bad Kind"), "bad.py, line 5: Bad Kind: A kind is"),
    "no game": ("game = None", "Game"),
    "a taken kind": (COPY.format("war"), "The kind 'war' is taken"),
}


def write(path, text):
    path.write_text(text, "utf-8")
    return path


def facedown(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.mark.parametrize(("source", "words"), BROKEN.values(), ids=BROKEN)
def test_a_file_that_fails_to_load_is_named_and_the_others_load(tmp_path, source, words):
    bad, good = write(tmp_path / "bad.py", source), write(tmp_path / "random.py", COPY.format("good"))
    catalog = load_catalog([bad, good, tmp_path / "." / "random.py"])
    assert list(catalog.failures) == [str(bad)] and words in catalog.failures[str(bad)]
    assert catalog.games.keys() == {*installed_games(), "good"} and catalog.games["war"] is war


@pytest.mark.parametrize(("source", "words"), BROKEN.values(), ids=BROKEN)
def test_a_package_that_fails_to_load_is_named_and_the_others_load(tmp_path, monkeypatch, source, words):
    kinds = installed_games().keys()
    (info := tmp_path / "bad-1.dist-info").mkdir()
    write(info / "METADATA", "Name: bad\nVersion: 1\n")
    write(info / "entry_points.txt", "[facedown.games]\nbad = bad:game\n")
    write(tmp_path / "bad.py", source)
    monkeypatch.syspath_prepend(tmp_path)
    catalog = load_catalog()
    sys.modules.pop("bad", None)
    assert list(catalog.failures) == ["bad (bad:game)"] and words in catalog.failures["bad (bad:game)"]
    assert catalog.games.keys() == kinds and catalog.games["war"] is war


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    (path := tmp_path / "my game.py").write_text(COPY.format("mine"), "utf-8-sig", newline="\r\n")
    assert load_catalog([path]).games["mine"].text == "Règles."


@pytest.mark.parametrize("command", [["check"], ["up", "--game"]])
def test_a_missing_file_is_one_line(tmp_path, command):
    done = facedown(*command, tmp_path / "gone.py")
    assert (done.exit_code, done.output) == (1, f"facedown: There is no game file {tmp_path / 'gone.py'}.\n")
    assert facedown(*command, tmp_path).output == f"facedown: {tmp_path} is a folder. Name the game's .py file.\n"


def test_checking_a_file_that_does_not_load_is_one_line(tmp_path):
    done = facedown("check", path := write(tmp_path / "bad.py", "1 / 0"))
    error = "bad.py, line 1: ZeroDivisionError: division by zero"
    assert (done.exit_code, done.output) == (1, f"facedown: {path} failed to load. {error}\n")


def test_a_new_game_passes_its_tests_and_the_check_and_a_leak_in_it_does_not(tmp_path):
    folder = tmp_path / "Sea-Battle"
    assert facedown("new", folder).exit_code == 0
    project = tomllib.loads((folder / "pyproject.toml").read_text())["project"]
    assert project["entry-points"] == {"facedown.games": {"sea_battle": "sea_battle:game"}}
    tests = subprocess.run([Path(sys.executable).with_name("pytest")], cwd=folder, capture_output=True, text=True)
    assert "3 passed" in tests.stdout, tests.stdout
    assert "Every law holds in 3 games" in facedown("check", folder / "sea_battle.py", "--games", 1).output

    source = (folder / "sea_battle.py").read_text()
    leaky = write(folder / "leaky.py", source.replace("seat=winner)", "seat=winner, oops=table.top(BOX))"))
    done = facedown("check", leaky, "--games", 1)
    assert done.exit_code == 1 and done.output.endswith(f"facedown check {leaky} --games 1 --seed 0\n")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("7up", "cannot name"),
        ("war", "already a game"),
        ("random", "in Python"),
        ("class", "in Python"),
        ("full", "not empty"),
    ],
)
def test_a_new_game_needs_a_free_name_and_overwrites_nothing(tmp_path, name, words):
    (tmp_path / "full").mkdir()
    mine = write(tmp_path / "full/full.py", "mine")
    done = facedown("new", tmp_path / name)
    assert (done.exit_code, words in done.output, done.output.count("\n")) == (1, True, 1)
    assert (sorted(tmp_path.rglob("*")), mine.read_text()) == ([mine.parent, mine], "mine")


def test_a_file_that_imports_its_neighbour_is_told_how(tmp_path):
    write(tmp_path / "neighbour.py", "")
    assert "PYTHONPATH" in facedown("check", write(tmp_path / "mine.py", "import neighbour")).output


def test_a_failed_check_shows_the_authors_lines_and_none_of_the_kits(tmp_path):
    source = COPY.format("mine") + "game = replace(game, setup=lambda table: table.shuffle('nowhere'))"
    output = facedown("check", path := write(tmp_path / "mine.py", source), "--games", 1).output
    assert [line.strip() for line in output.splitlines() if "File" in line] == [f'File "{path}", line 6, in <lambda>']


def test_a_terminal_that_lacks_a_letter_gets_an_escape(tmp_path):
    path = write(tmp_path / "mine.py", COPY.format("mine").replace("text=", "title="))
    done = CliRunner(charset="ascii").invoke(app, ["arena", str(path), "easy", "easy", "--games", "1"])
    assert done.stdout.startswith("R\\xe8gles.: 1 game,")


def test_the_version_is_the_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert facedown("--version").output == f"facedown {project['version']}\n"
