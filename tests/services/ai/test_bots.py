"""The AI service's workers: what a bot is given, and what happens when it misbehaves."""

import subprocess
from pathlib import Path

import pytest

from facedown_server.ai.pool import LEAST_SECONDS, thinking_time
from tests.support.players import Player
from tests.support.stack import Server, is_running, until

MOODY = Path(__file__).with_name("moody_game.py")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("bots"), {"FACEDOWN_BOT_DELAY_SECONDS": "0"}, [f"--game={MOODY}"]) as running:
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
