"""A jump of the time of day, a stall and a slow reconnect cost the players nothing."""

import json
import os
import signal
import time

import pytest

from facedown.games.catalog import installed_games
from facedown.kit.play.verification import read_record, verify
from facedown.protocol.moments import seconds_between
from facedown_server.stores.journal import Journal
from tests.support.players import ok, persistently, started
from tests.support.stack import Server, in_background, is_running, until
from tests.support.wall_clock import NO_LIBFAKETIME, WallClock, find_libfaketime

pytestmark = pytest.mark.skipif(not find_libfaketime(), reason=NO_LIBFAKETIME)


@pytest.fixture(scope="module")
def wall_clock(tmp_path_factory):
    return WallClock(tmp_path_factory.mktemp("clock"))


@pytest.fixture(scope="module")
def server(tmp_path_factory, wall_clock):
    with Server(
        tmp_path_factory.mktemp("trouble"), {"FACEDOWN_GRACE_SECONDS": "1"}, command=wall_clock.facedown()
    ) as running:
        yield running


def given_back(player, game):
    events = (event for update in ok(player.get(f"/games/{game}/updates"))["updates"] for event in update["events"])
    return sum(event["data"]["seconds"] for event in events if event.get("name") == "time_given_back")


@pytest.mark.parametrize("seconds", [120, -120])
def test_a_jump_of_the_time_of_day_moves_no_clock(server, wall_clock, seconds):
    began = time.monotonic()
    game, ada, bo = started(server, "goofspiel", seats=2, options={"clock": {"initial": 100}, "bid_seconds": 100})
    with bo.socket(game) as socket:
        before = socket.receive()
        wall_clock.jump(seconds)
        # Browsers count down to `ends_at`, so they are told without anybody's move.
        socket.wait_for(lambda update: abs(seconds_between(before["updated_at"], update["at"])) > 60, type="update")
        assert given_back(ada, game) < 60
        after = ok(ada.act(game, ada.view(game)["legal"][0]))
        assert 100 - (time.monotonic() - began) <= after["clocks"][0] < 100
        ok(ada.act(game, "resign"))
    verify(read_record(ok(ada.get(f"/games/{game}/record"))), installed_games())


def test_a_deadline_that_ends_after_a_jump_backwards_still_verifies(server, wall_clock):
    game, ada, _ = started(server, options={"clock": {"initial": 2}})
    wall_clock.jump(-120)
    assert until(lambda: ada.view(game)["result"])["reason"] == "timeout"
    assert verify(read_record(ok(ada.get(f"/games/{game}/record"))), installed_games()) == 1


@pytest.mark.parametrize("victim", ["engine", "edge", "nats"])
def test_a_short_stall_is_given_back(server, victim):
    pid, began = server.children()[victim], time.monotonic()
    game, ada, _ = started(server, options={"clock": {"initial": 100}})
    os.kill(pid, signal.SIGSTOP)
    time.sleep(2.2)
    os.kill(pid, signal.SIGCONT)
    until(lambda: given_back(ada, game) >= 1)
    ok(ada.act(game))
    charged = 100 - ok(ada.act(game, "resign"))["clocks"][0]
    assert charged < time.monotonic() - began - 1


def test_nobody_forfeits_or_loses_on_time_while_sockets_keep_coming_back(server):
    """The last player is cut off for longer than their clock and the grace time together."""
    crowd = [started(server) for _ in range(4)]
    game, slow, quick = started(server, options={"clock": {"initial": 6}})
    gone_game, gone, waiting = started(server)
    seats = [(game, quick), (gone_game, waiting), *((table, host) for table, host, _ in crowd), (game, slow)]
    sockets = [player.socket(table) for table, player in [*seats, (gone_game, gone)]]
    for socket in sockets:
        socket.receive()
    os.kill(pid := server.children()["edge"], signal.SIGKILL)
    until(lambda: not is_running(pid))
    until(server.is_ready)
    for table, player in seats:
        sockets.append(player.socket(table))
        snapshot = sockets[-1].wait_for(type="snapshot")
        time.sleep(0 if player is slow else 1.3)
    assert (snapshot["result"], [seat["connected"] for seat in snapshot["seats"]]) == (None, [True, True])
    ok(slow.act(game))
    assert waiting.view(gone_game)["seats"][0]["connected"]
    result = until(lambda: persistently(lambda: waiting.get(f"/games/{gone_game}"))["result"])
    assert (result["reason"], result["winners"]) == ("forfeit", [1])
    for socket in sockets:
        socket.close()


def test_a_stall_during_the_roll_call_loses_no_departure(server):
    game, ada, bo = started(server)
    os.kill(pid := server.children()["edge"], signal.SIGKILL)
    until(lambda: not is_running(pid))
    until(server.is_ready)
    engine = server.children()["engine"]
    with bo.socket(game) as socket:
        socket.wait_for(type="snapshot")
    os.kill(engine, signal.SIGSTOP)
    time.sleep(0.9)
    os.kill(engine, signal.SIGCONT)
    assert until(lambda: persistently(lambda: ada.get(f"/games/{game}"))["result"])["reason"] == "forfeit"


def test_time_is_given_back_while_a_player_is_still_cut_off_so_that_no_private_action_sets_it_off(server):
    game, _, bo = started(server, options={"clock": {"initial": 100}})

    async def commands():
        async with server.bus() as bus:
            last = await (journal := Journal(bus)).last(game)
            return [json.loads(each.data)["command"]["type"] for each in await journal.read(game, 0, last.sequence)]

    with bo.socket(game) as socket:
        socket.receive()
        os.kill(server.children()["edge"], signal.SIGKILL)
        # Read from NATS, since a request about the game would have the time given back in any case.
        until(lambda: "depart" in in_background(commands()))
    stored = in_background(commands())
    assert stored[: stored.index("depart")].count("resume") >= 2
