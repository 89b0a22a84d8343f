"""An added game takes the place of a new built-in game of its kind, and neither plays on the other's tables."""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from facedown.games.catalog import REPLACEABLE, installed_games, load_catalog
from facedown_server.cli.main import app
from tests.support.commands import facedown
from tests.support.players import Player, ok, persistently, refusal, started
from tests.support.stack import FACEDOWN, Server, clean_environment, until

FOLDER = Path(__file__).with_name("own-hearts")
OWN = FOLDER / "hearts.py"
WITH_OWN = {"FACEDOWN_GAMES": str(OWN)}


def run(*arguments, env=None):
    return CliRunner().invoke(app, list(map(str, arguments)), env=env)


@pytest.mark.parametrize("kind", installed_games())
def test_only_the_new_built_in_games_give_way_and_only_once(tmp_path, kind):
    first, second = tmp_path / "first.py", tmp_path / "second.py"
    for file in (first, second):
        file.write_text(OWN.read_text().replace('"hearts"', f'"{kind}"').replace('"Hearts"', f'"{file.stem}"'))
    catalog = load_catalog([first, second])
    gives_way = kind not in ("war", "zing", "splendor", "goofspiel", "phantom_go")
    assert (catalog.games[kind].title == "first") == gives_way == (kind in REPLACEABLE)
    assert list(catalog.failures) == [str(first), str(second)][gives_way:]


def test_an_installed_package_takes_the_place_too(tmp_path, monkeypatch):
    (info := tmp_path / "mine-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: mine\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[facedown.games]\nhearts = my_hearts:game\n")
    (tmp_path / "my_hearts.py").write_text(OWN.read_text())
    monkeypatch.syspath_prepend(tmp_path)
    catalog = load_catalog([OWN])
    assert catalog.games["hearts"] is sys.modules.pop("my_hearts").game
    assert list(catalog.failures) == [str(OWN)]


def test_the_authors_commands_mean_the_added_game(tmp_path):
    check = [FACEDOWN, "check", "hearts", "--games", "1"]
    checked = subprocess.run(check, env=clean_environment(WITH_OWN), capture_output=True, text=True)
    assert "Every law holds in 1 game" in checked.stdout and "stock" in checked.stdout
    arena = [FACEDOWN, "arena", "hearts", "easy", "random", "--games", "2"]
    assert subprocess.run(arena, env=clean_environment(WITH_OWN), capture_output=True).returncode == 0
    assert "takes the place of the built-in Hearts" in run("new", tmp_path / "hearts").output


def play_to_the_end(game, players):
    while not (view := players[0].view(game))["result"]:
        mover = players[view["active"][0]]
        ok(mover.act(game, mover.view(game)["legal"][0]))


def test_each_table_goes_on_only_under_the_game_that_it_was_opened_with(tmp_path):
    sample, served = json.loads((FOLDER / "games.json").read_text()), Path(shutil.copy(OWN, tmp_path))
    server = Server(tmp_path, {"FACEDOWN_GAMES": str(served)})
    assert facedown("restore", FOLDER / "stored.gz", data=server.data)[0] == 0
    ada, bo = (Player(server, token=token) for token in sample["tokens"])
    (bot := tmp_path / "robo.py").write_text("def bot(turn):\n    return turn.legal[0]")

    def saved(game):
        (file := tmp_path / f"{game}.json").write_text(ada.get(f"/games/{game}/record").text)
        return file

    def restart_engine(hearts_seats):
        os.kill(server.children()["engine"], signal.SIGKILL)
        kinds = persistently(lambda: ada.get("/kinds"))["kinds"]
        assert [kind["seat_counts"] for kind in kinds if kind["kind"] == "hearts"] == [hearts_seats]
        until(server.is_ready)

    def cannot_go_on(player, game):
        answer = player.get(f"/games/{game}")
        return refusal(answer) == (404, "NOT_FOUND") and "another game goes by the name" in answer.json()["message"]

    with server:
        new, *players = started(server, "hearts")
        waiting = ada.open("hearts", seat=None, bots=["easy"])
        command = {"args": [FACEDOWN, "bot", server.url, waiting, bot], "capture_output": True, "text": True}
        assert "needs the server's own hearts" in subprocess.run(**command, env=clean_environment()).stderr
        assert "(played)." in subprocess.run(**command, env=clean_environment(WITH_OWN)).stdout

        served.unlink()
        restart_engine(hearts_seats=[4])
        assert cannot_go_on(ada, sample["live"]) and cannot_go_on(players[0], new)
        assert ada.view(sample["finished"])["result"]["reason"] == "played"
        built_in, ended = (ada.open("hearts", seats=4, bots=["random"] * 3) for _ in range(2))
        assert facedown("end", ended, data=server.data)[0] == 0

        shutil.copy(OWN, served)
        restart_engine(hearts_seats=[2])
        assert cannot_go_on(ada, built_in)
        play_to_the_end(sample["live"], [ada, bo])
        play_to_the_end(new, players)
        for record in map(saved, (sample["finished"], sample["live"], new)):
            assert run("verify", record, "--game", OWN).output.startswith("Verified")
            assert run("verify", record, env=WITH_OWN).output.startswith("Verified")
            assert "not of the built-in Hearts" in run("verify", record).output
        assert run("verify", saved(ended), env=WITH_OWN).output.startswith("Verified")
