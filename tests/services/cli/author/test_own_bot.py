import json
import signal
import subprocess
from functools import partial

import pytest

from tests.support.docs import EXAMPLE
from tests.support.players import Player, ok
from tests.support.stack import FACEDOWN, clean_environment, until


def bot_command(server, target, file):
    return {"args": [FACEDOWN, "bot", server.url, target, file], "env": clean_environment(), "text": True}


@pytest.mark.parametrize("code", [EXAMPLE, "def bot(turn):\n    raise ValueError('oops')"], ids=["the docs'", "broken"])
def test_a_bot_file_plays_a_game_to_its_end(server, tmp_path, code):
    (file := tmp_path / "robo.py").write_text(code)
    host = Player(server, "Host")
    game = host.open("zing", seats=2, seat=None, bots=["random"], options={"target": 0})
    done = subprocess.run(**bot_command(server, f"{server.url}/game/{game}", file), capture_output=True, timeout=120)
    final = host.view(game)
    assert (done.returncode, final["result"]["reason"], final["seats"][1]["user"]["name"]) == (0, "played", "robo")
    assert done.stdout.splitlines()[-1].startswith("Lost") == (final["result"]["outcomes"][1] == "lost")
    assert done.stderr.count("robo.py, line 2: ValueError: oops") == (0 if code == EXAMPLE else 24)


def test_a_bot_file_is_given_its_seats_whole_history(server, tmp_path):
    (file := tmp_path / "robo.py").write_text(
        "import json\ndef bot(turn):\n    print(json.dumps(turn.history))\n    return turn.legal[0]"
    )
    host = Player(server, "Host")
    game = host.open("goofspiel", seats=2, seat=None, bots=["random"])
    done = subprocess.run(**bot_command(server, game, file), capture_output=True, timeout=120)
    last = json.loads(done.stdout.splitlines()[-2])
    told = [
        event for update in ok(host.get(f"/games/{game}/updates", **{"as": 1}))["updates"] for event in update["events"]
    ]
    assert last == told[: len(last)]
    assert sum(event["type"] == "ask" for event in last) == 13


def test_given_a_kind_it_opens_a_table_and_waits(server, tmp_path):
    (file := tmp_path / "robo.py").write_text("def bot(turn):\n    return turn.legal[0]")
    with subprocess.Popen(**bot_command(server, "war", file), stdout=subprocess.PIPE) as bot:
        game, ada = bot.stdout.readline().strip().rpartition("/")[2], Player(server, "Ada")
        ok(ada.post(f"/games/{game}/join"))
        until(lambda: ada.view(game)["legal"])
        ok(ada.act(game, "resign"))
        assert bot.stdout.read() == "Won (resigned).\n"
    missing = subprocess.run(**bot_command(server, "nosuchgame", file), capture_output=True)
    assert (missing.returncode, missing.stderr.partition(".")[0]) == (1, "facedown: There is no game 'nosuchgame'")


def test_it_plays_at_a_slow_table_and_ends_if_the_host_removes_it(server, tmp_path):
    (file := tmp_path / "robo.py").write_text("def bot(turn):\n    return turn.legal[0]")
    host = Player(server, "Host")
    game = host.open("goofspiel", seats=2, seat=None, options={"move_seconds": 3600})
    with subprocess.Popen(**bot_command(server, game, file), stderr=subprocess.PIPE) as bot:
        user = until(lambda: host.view(game)["seats"][0]["user"])
        ok(host.post(f"/games/{game}/remove", user=user["id"]))
        assert bot.stderr.read() == "facedown: The host has removed the bot from the table.\n"
    game = host.open("goofspiel", seats=2, seat=None, bots=["random"], options={"move_seconds": 3600})
    subprocess.run(**bot_command(server, game, file), check=True, timeout=120)
    assert host.view(game)["result"]["reason"] == "played"


def test_interrupted_while_it_waits_it_takes_its_table_away(server, tmp_path):
    (file := tmp_path / "robo.py").write_text("def bot(turn):\n    return turn.legal[0]")
    # A shell starts background jobs with SIGINT ignored.
    restore = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(**bot_command(server, "war", file), stdout=subprocess.PIPE, preexec_fn=restore) as bot:
        game = bot.stdout.readline().strip().rpartition("/")[2]
        bot.send_signal(signal.SIGINT)
    assert Player(server).get(f"/games/{game}").status_code == 404


def test_a_bot_file_plays_through_secret_turns_and_nights_in_which_it_is_not_asked(server, tmp_path):
    (file := tmp_path / "robo.py").write_text("def bot(turn):\n    return turn.legal[-1]")
    host = Player(server, "Host")
    game = host.open("werewolf", seats=5, seat=None, bots=["random"] * 4, options={"night_seconds": 1})
    done = subprocess.run(**bot_command(server, game, file), capture_output=True, timeout=120)
    outcome = host.view(game)["result"]["outcomes"][4]
    assert (done.stdout.splitlines()[-1], done.stderr) == (f"{outcome.capitalize()} (played).", "")
