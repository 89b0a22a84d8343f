"""What the authors' commands do about the slips of somebody who is new to them."""

import json
import subprocess
import tomllib

import pytest
from typer.testing import CliRunner

from facedown_server.cli.main import app
from tests.support.paths import ROOT
from tests.support.stack import FACEDOWN, clean_environment


def facedown(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_a_new_game_can_be_written_into_the_present_folder_and_keeps_its_data_out_of_git(tmp_path, monkeypatch):
    (folder := tmp_path / "sea-battle").mkdir()
    monkeypatch.chdir(folder)
    assert facedown("new", ".").exit_code == 0
    wheel = tomllib.loads((folder / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert wheel["only-include"] == ["sea_battle.py", "sea_battle_files"]
    assert "facedown-data/" in (folder / ".gitignore").read_text().splitlines()


@pytest.mark.parametrize(("kind", "is_taken"), [("war", True), ("hearts", False), ("mine", False)])
def test_the_check_says_if_a_server_would_run_another_game_in_place_of_the_file(tmp_path, kind, is_taken):
    source = (ROOT / "examples/leduc.py").read_text("utf-8").replace('kind="leduc"', f'kind="{kind}"')
    (file := tmp_path / "mine.py").write_text(source, "utf-8")
    done = facedown("check", file, "--games", 1)
    assert (done.exit_code, "a server runs that one" in done.stderr) == (0, is_taken)


def test_what_a_bot_prints_stays_out_of_the_arenas_json(tmp_path):
    (file := tmp_path / "noisy.py").write_text("print('loaded')\ndef bot(turn): return print('hm') or turn.legal[0]")
    command = [FACEDOWN, "arena", ROOT / "examples/leduc.py", file, "random", "--games", "1", "--json"]
    done = subprocess.run(command, env=clean_environment(), capture_output=True, text=True)
    assert (json.loads(done.stdout)["games"], set(done.stderr.split())) == (1, {"loaded", "hm"})


def test_verify_says_why_a_download_is_no_record(tmp_path):
    (file := tmp_path / "game.json").write_text('{"code": "FORBIDDEN", "message": "The game is not over."}')
    assert facedown("verify", file).stderr.endswith("refusal to give one: The game is not over.\n")
    assert "Name a file" in facedown("verify", "http://127.0.0.1:8000/game/k3v9xq2m7hbd").stderr
