"""Games from files on a real server: when they work, when they raise, and when they are gone."""

import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.comparing import holds
from tests.support.players import Player, ok, refusal, started
from tests.support.stack import FACEDOWN, Server, clean_environment, until

FRAGILE = Path(__file__).with_name("fragile_game.py")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("plugins")


@pytest.fixture(scope="module")
def server(folder):
    shutil.copy(FRAGILE, folder / "fragile.py")
    (folder / "changing.py").write_text(FRAGILE.read_text().replace('"fragile"', '"changing"'))
    (folder / "quitter.py").write_text("raise SystemExit('no thanks')")
    files = [f"--game={folder / name}.py" for name in ("quitter", "fragile", "changing")]
    with Server(folder, {"FACEDOWN_BOT_DELAY_SECONDS": "0"}, files) as running:
        yield running


def end(server, game):
    command = [FACEDOWN, "end", game, "--data-dir", server.data]
    done = subprocess.run(command, capture_output=True, text=True, env=clean_environment())
    return done.stdout + done.stderr


def finished_against_a_bot(server):
    ada = Player(server, "Ada")
    game = ada.open("fragile", seat=0, bots=["easy"])
    for _ in range(2):
        until(lambda: ada.view(game)["legal"])
        ok(ada.act(game, "step"))
    until(lambda: ada.view(game)["result"])
    return game, ada


def test_a_file_reaches_the_engine_the_bots_and_the_archive_and_a_broken_one_is_named_once(server):
    game, ada = finished_against_a_bot(server)
    assert ada.get(f"/games/{game}/sgf").text == "{'steps': 4}"
    assert "request failed" not in server.output
    assert server.output.count("quitter.py, line 1: SystemExit: no thanks") == 1


def test_rules_that_raise_refuse_the_command_and_change_nothing(server):
    game, ada, _ = started(server, "fragile")
    before = ada.view(game)
    assert refusal(ada.act(game, {"type": "step", "trip": True})) == (422, "INVALID_ACTION")
    assert ada.view(game) == before
    [entry] = server.logged("the rules failed", game)
    assert "ValueError: tripped" in entry["exception"] and "fragile.py" in entry["exception"]
    assert ok(ada.act(game, "step"))["table"]["vars"] == {"steps": 1}


@pytest.mark.parametrize(("what", "words"), [("record", "a record of 1,100,"), ("legal", "1,100 actions in 1,1")])
def test_rules_that_make_more_than_nats_carries_are_refused_before_anything_is_stored(server, what, words):
    game, ada, _ = started(server, "fragile", options={"swells": what})
    assert refusal(ada.act(game, "step")) == (422, "INVALID_ACTION")
    [entry] = server.logged("the rules failed", game)
    assert words in entry["exception"]
    assert ada.view(game)["table"]["vars"] == {"steps": 0}


@pytest.mark.parametrize("how", ["spins", "sleeps"])
def test_rules_that_never_return_are_stopped_and_the_game_goes_on(server, how):
    ada = Player(server, "Ada")
    game = ada.open("fragile", seat=0, bots=["easy"], options={how: True})
    ada.act(game, {"type": "step", "trip": True})
    [entry] = until(lambda: server.logged("the rules failed", game))
    assert "Look for a loop" in entry["exception"] and "fragile.py" in entry["exception"]
    assert ok(ada.act(game, "step"))["table"]["vars"] == {"steps": 1}


def test_a_bot_or_a_deadline_that_raises_is_tried_ever_more_rarely_and_the_game_can_be_ended(server):
    ada = Player(server, "Ada")
    game = ada.open("fragile", seat=None, bots=["easy", "easy"], options={"always": True, "seconds": 0.01})

    def pauses(timer):
        return [entry["seconds"] for entry in server.logged("a timer is postponed", game) if entry["timer"] == timer]

    until(lambda: pauses("round")[:2] == [4, 16] and pauses("bot.0")[:1] == [4])
    assert ada.view(game)["table"]["vars"] == {"steps": 0}
    assert end(server, game) == f"Ended game {game} with no winner.\n"
    assert holds(ada.view(game)["result"], {"winners": [], "reason": "aborted", "scores": None})


def test_without_its_rules_a_finished_game_replays_and_a_live_one_says_why_and_can_be_ended(server, folder):
    done, ada = finished_against_a_bot(server)
    replay = ok(ada.get(f"/games/{done}/updates", after=0, **{"as": "all"}))
    live, bo, _ = started(server, "fragile")
    changed, cy, _ = started(server, "changing")
    server.stop()
    (folder / "fragile.py").write_text("")
    (folder / "changing.py").write_text((folder / "changing.py").read_text().replace('"play"', '"renamed"'))
    server.start()

    assert ok(ada.get(f"/games/{done}/updates", after=0, **{"as": "all"})) == replay
    for answer in (bo.get(f"/games/{live}"), bo.act(live, "step")):
        assert refusal(answer) == (404, "NOT_FOUND") and "Fragile is not installed" in answer.json()["message"]
    assert "has changed since this game began" in cy.get(f"/games/{changed}").json()["message"]
    assert live in [game["id"] for game in ok(bo.get("/games"))["games"]]
    assert end(server, live) == f"Ended game {live} with no winner.\n"
    assert bo.view(live)["result"]["reason"] == "aborted"
    assert len(server.logged("a live game's rules are not installed", live)) == 1
    assert end(server, live) == f"facedown: Game {live} is already over.\n"
