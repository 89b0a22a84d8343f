import os
import signal

import pytest

from tests.players import Player, ok, persistently, rigged_war, started
from tests.stack import Server, is_running, until


@pytest.fixture(scope="module")
def fragile(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("fragile"), {"FACEDOWN_BOT_DELAY_SECONDS": "0"}) as server:
        yield server


def test_after_killing_everything_a_game_goes_on_from_the_last_move_seen(fragile):
    finished, loser, _ = started(fragile)
    result = ok(loser.act(finished, "resign"))["result"]
    game, ada, _ = rigged_war(fragile, "7S 2C 9H 4C QS", "7H 3C 9D 5C JS", only=True)
    ok(ada.act(game, id="first"))
    seen = ok(ada.act(game, id="second"))
    fragile.kill()
    fragile.start()
    assert ada.view(game) == seen
    assert ok(ada.act(game, id="second")) == seen
    assert ok(ada.act(game, id="third", version=seen["version"]))["result"]["scores"] == [10, 0]
    assert loser.view(finished)["result"] == result
    assert [each["id"] for each in ok(loser.get("/games", mine=True))["games"]] == [finished]


def test_timers_start_again_after_an_outage(fragile):
    game, ada, bo = started(fragile)
    with bo.socket(game) as socket:
        socket.receive()
    [before] = until(lambda: ada.view(game)["timers"])
    with ada.socket(game) as socket:
        socket.receive()
        fragile.kill()
    fragile.start()
    timers = until(lambda: len(running := ada.view(game)["timers"]) == 2 and {t["seat"]: t for t in running})
    assert timers[1]["ends_at"] > before["ends_at"]
    assert timers[0]["seconds"] == 30


@pytest.mark.parametrize("victim", ["engine", "nats", "lobby", "log", "ai"])
def test_a_child_that_dies_is_restarted_and_an_open_socket_carries_on(fragile, victim):
    ada = Player(fragile, "Ada")
    game = ada.open(bots=["easy"])
    with ada.socket(game) as socket:
        socket.receive()
        pid = fragile.children()[victim]
        os.kill(pid, signal.SIGKILL)
        until(lambda: not is_running(pid))
        for attempt in range(20):
            if persistently(lambda n=attempt: ada.act(game, id=f"move {n}"))["active"] != [0]:
                break
        socket.wait_for(lambda message: {"type": "acted", "seat": 1} in message.get("events", ()))
        final = persistently(lambda: ada.act(game, "resign", id="resign"))
        socket.wait_for(version=final["version"])
    until(fragile.is_ready)
    assert persistently(lambda: ada.get(f"/games/{game}/record"))["result"] == final["result"]
    assert final["seats"][0]["connected"]


def test_a_frozen_ai_service_does_not_stall_a_game(fragile):
    ada, pid = Player(fragile, "Ada"), fragile.children()["ai"]
    os.kill(pid, signal.SIGSTOP)
    try:
        game = ada.open("goofspiel", seats=2, bots=["easy"])
        until(lambda: ada.view(game)["active"] == [0])
    finally:
        os.kill(pid, signal.SIGCONT)
    assert "no usable answer from the AI service" in fragile.output
