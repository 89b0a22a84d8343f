"""The AI service's workers: what a bot is given, and what happens when it misbehaves."""

import os
import signal
import subprocess
from pathlib import Path

import pytest

from facedown_server.ai.pool import LEAST_SECONDS, thinking_time
from facedown_server.engine.bots.warm_up_notices import READY, WARMING_UP
from tests.support.players import Player, ok
from tests.support.stack import Server, is_running, until
from tests.support.talk import chat, texts

MOODY = Path(__file__).with_name("moody_game.py")
SLEEPY = Path(__file__).with_name("sleepy_game.py")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bots")
    env = {"FACEDOWN_BOT_DELAY_SECONDS": "0", "WAKE_FILE": str(folder / "wake")}
    with Server(folder, env, [f"--game={MOODY}", f"--game={SLEEPY}"]) as running:
        yield running


def opened(server, bots, **moods):
    return Player(server, "Host").open("moody", seat=None, bots=bots, options=moods)


def said(server, game):
    final = until(lambda: (view := Player(server).view(game))["result"] and view, 90)
    assert final["result"]["reason"] == "played"
    return final["table"]["vars"]["said"]


def causes(server, game):
    return [entry["cause"] for entry in server.logged("a bot failed", game)]


def test_a_bot_remembers_what_its_own_seat_was_told(server):
    # On a very busy machine, a worker that is still starting is passed over.
    until(
        lambda: said(server, opened(server, ["strong", "easy"])) == ["strong:[]", "easy:[]", "strong:[0]", "easy:[1]"]
    )


@pytest.mark.parametrize(
    ("mood", "cause"),
    [
        ("raises", "ValueError: no idea"),
        ("cheats", "not on offer"),
        ("resigns", "not on offer"),
        ("crashes", "its process died"),
    ],
)
def test_a_faulty_strong_bot_gives_way_to_easy(server, mood, cause):
    game = opened(server, ["strong", "random"], strong=mood)
    assert not any(word.startswith("strong:") for word in said(server, game))
    assert cause in until(lambda: causes(server, game))[0]


def test_when_easy_fails_too_any_legal_action_is_played(server):
    game = opened(server, ["strong", "easy"], strong="raises", easy="cheats")
    assert set(said(server, game)) <= {"strong", "easy"}


def test_hung_bots_are_ended_and_their_games_finish(server):
    games = [opened(server, ["strong", "random"], strong=mood) for mood in ("spins", "sleeps")]
    for game in games:
        assert len(said(server, game)) == 4
        assert "had not answered after 2 s" in until(lambda game=game: causes(server, game))[0]


def test_bots_finish_within_their_clocks_while_the_ai_service_stands_still(server):
    host, service = Player(server, "Host"), server.children()["ai"]
    os.kill(service, signal.SIGSTOP)
    try:
        # Each move would take two deadlines of 3 s, if the clock did not shorten them.
        unanswered = opened(server, ["strong", "easy"], clock={"initial": 6})
        hurried = host.open("goofspiel", seats=2, seat=None, bots=["strong"] * 2, options={"clock": {"initial": 5}})
        assert len(said(server, unanswered)) == 4
        result = until(lambda: host.view(hurried)["result"])
    finally:
        os.kill(service, signal.SIGCONT)
    # Two `easy` bots bid alike for every prize, so neither wins any. Random bids would not.
    assert (result["reason"], result["scores"]) == ("played", [0, 0])
    assert server.logged("no usable answer from the AI service; playing without it", hurried) == []


def test_a_strong_bot_says_once_that_it_is_warming_up_and_once_that_it_is_ready(server):
    ada = Player(server, "Ada")
    game, forced, secret = (
        ada.open("sleepy", bots=["strong"], options=options) for options in ({}, {"forced": True}, {"secret": True})
    )

    def answer_to_a_move():
        until(lambda: ada.view(game)["legal"])
        ok(ada.act(game, {"type": "say", "word": "easy"}))
        return until(lambda: (view := ada.view(game))["legal"] and view)["table"]["vars"]["last"]

    slow = ada.open("sleepy", bots=["strong"], options={"move_seconds": 86400})
    ok(ada.act(slow, {"type": "say", "word": "easy"}))
    try:
        assert "strong" not in [answer_to_a_move() for _ in range(3)]
        assert until(lambda: texts(ada, game)) == [WARMING_UP]
        ok(ada.act(forced, {"type": "say", "word": "easy"}))
        assert until(lambda: texts(ada, forced)) == [WARMING_UP]
    finally:
        Path(server.env["WAKE_FILE"]).touch()
    until(lambda: answer_to_a_move() == "strong")
    answer_to_a_move()
    until(lambda: READY in texts(ada, game))
    assert [(each["seat"], each["text"]) for each in chat(ada, game)["messages"]] == [(1, WARMING_UP), (1, READY)]
    assert texts(ada, secret) == []
    # A slow game has waited for the real bot.
    assert until(lambda: (view := ada.view(slow))["legal"] and view)["table"]["vars"]["last"] == "strong"
    assert texts(ada, slow) == []

    game = ada.open("sleepy", bots=["strong"])
    until(lambda: answer_to_a_move() == "strong")
    answer_to_a_move()
    assert texts(ada, game) == []


def test_workers_do_not_outlive_the_service(server):
    """The last in this file to use the server."""
    said(server, opened(server, ["easy", "easy"]))
    listing = ["pgrep", "-P", str(server.children()["ai"])]
    workers = until(lambda: subprocess.run(listing, capture_output=True, text=True).stdout.split())
    server.stop()
    until(lambda: not any(map(is_running, workers)))


def test_under_load_a_bot_thinks_less():
    assert [thinking_time(searching, cores=2) for searching in (1, 4, 8, 20)] == pytest.approx([0.2, 0.2, 0.1, 0.04])
    assert thinking_time(1000, cores=2) == LEAST_SECONDS
