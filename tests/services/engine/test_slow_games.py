"""Slow games sleep between moves, and their deadlines hold across restarts and takeovers."""

import gzip
import json
import os
import shutil
import signal
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from facedown.protocol.moments import moment, seconds_between
from tests.services.engine import slow_wolves
from tests.support.commands import facedown
from tests.support.players import Player, ok, persistently, started
from tests.support.push_service import PushService
from tests.support.stack import Server, until
from tests.support.uptime import hours_left, let_pass

HOUR = 3600
DAY = {"move_seconds": 24 * HOUR}


@pytest.fixture(scope="module")
def game_file(tmp_path_factory):
    return Path(shutil.copy(slow_wolves.__file__, tmp_path_factory.mktemp("game")))


@pytest.fixture(scope="module")
def server(tmp_path_factory, game_file):
    """In a live game, nobody would outlast its grace time or its expiry time."""
    settings = {"FACEDOWN_BOT_DELAY_SECONDS": "0", "FACEDOWN_EXPIRY_SECONDS": "0.5", "FACEDOWN_GRACE_SECONDS": "0"}
    with Server(tmp_path_factory.mktemp("slow"), settings | {"FACEDOWN_GAMES": str(game_file)}) as running:
        yield running


@pytest.fixture
def service():
    with PushService() as running:
        yield running


def until_asleep(server, game, length=0):
    return until(lambda: (entry := server.stored_entry(game)) and entry.sleep and entry.length > length and entry)


def test_a_game_leaves_memory_and_wakes_for_a_move_and_nobody_is_away(server):
    game, ada, bo = started(server, "phantom_go", options=DAY)
    asleep = until_asleep(server, game)
    until(lambda: games_in_memory(server) == [0])
    ok(ada.act(game, "pass"))
    assert until_asleep(server, game, asleep.length).sleep["until"] > asleep.sleep["until"]
    with bo.socket(game) as socket:
        before = socket.wait_for(type="snapshot")
    ok(bo.act(game, {"type": "place", "x": 0, "y": 0}))
    updates = ok(bo.get(f"/games/{game}/updates", after=before["version"]))["updates"]
    assert not [event for update in updates for event in update["events"] if event["type"] == "seat"]
    assert all(seat["connected"] for seat in ada.view(game)["seats"])
    ok(ada.act(game, "resign"))


def games_in_memory(server):
    lines = server.http.get(f"{server.url}/metrics").text.splitlines()
    return [float(line.split()[-1]) for line in lines if line.startswith("facedown_games{")]


def test_a_restart_gives_back_no_idle_time_and_a_sleeping_game_is_reminded_and_lost_on_time(server, service):
    game, ada, bo = started(server, "phantom_go", options=DAY)
    hers, his = service.subscribe(ada), service.subscribe(bo)
    ok(ada.act(game, "pass"))
    his.wait_for("your_turn", game)
    until_asleep(server, game, 2)
    let_pass(server, 19 * HOUR)
    server.kill()
    server.start()
    his.wait_for("deadline_near", game)
    assert hours_left(ada, game) == 5
    until(lambda: (sleep := server.stored_entry(game).sleep) and sleep["reminded"] == [1])
    os.kill(server.children()["engine"], signal.SIGKILL)
    let_pass(server, 5 * HOUR)
    assert his.wait_for("finished", game)["body"] == "You lost."
    assert hers.wait_for("finished", game)["body"] == "You won."
    assert his.types(game) == ["your_turn", "deadline_near", "finished"]
    assert ada.view(game)["result"]["reason"] == "timeout"


def test_an_outage_that_outlasts_the_deadline_is_given_back(server):
    game, late, _ = started(server, "phantom_go", options={"move_seconds": 3})
    [timer] = late.view(game)["timers"]
    edge = server.children()["edge"]
    os.kill(edge, signal.SIGSTOP)
    try:
        until(lambda: seconds_between(timer["ends_at"], moment(time.time())) > 1)
        back_at = moment(time.time())
    finally:
        os.kill(edge, signal.SIGCONT)
    result = until(lambda: late.view(game)["result"])
    commands = ok(late.get(f"/games/{game}/record"))["commands"]
    assert (result["reason"], result["ended_at"] > back_at) == ("timeout", True)
    assert "time_given_back" in [event.get("name") for command in commands for event in command["events"]]


def restart_engine(server):
    killed = server.children()["engine"]
    os.kill(killed, signal.SIGKILL)
    until(lambda: server.children().get("engine", killed) != killed)


def test_nobody_loses_on_time_while_the_games_rules_are_missing(server, game_file):
    game, ada, _ = started(server, "own_war", options=DAY)
    until_asleep(server, game)
    rules = game_file.read_text()
    game_file.write_text(rules.replace('"own_war"', '"renamed"'))
    restart_engine(server)
    let_pass(server, 30 * HOUR)
    until(lambda: "halted" in (server.stored_entry(game).sleep or {}))
    assert "not installed" in ada.act(game).json()["message"]
    game_file.write_text(rules)
    restart_engine(server)
    assert hours_left(ada, game) == 24
    persistently(lambda: ada.act(game, "resign"))


def test_a_reminder_is_noted_for_the_next_engine_also_while_the_game_is_watched(server):
    game, ada, _ = started(server, options=DAY)
    with ada.socket(game) as socket, ada.notices("?all=true") as notices:
        socket.wait_for(type="snapshot")
        let_pass(server, 19 * HOUR)
        notices.wait_for(type="deadline_near", game_id=game)
        until(lambda: server.stored_entry(game).sleep == {"until": 0, "reminded": [0]})
    ok(ada.act(game, "resign"))


def test_a_backup_has_the_uptime(server, tmp_path):
    started(server, options=DAY)
    let_pass(server, HOUR)
    assert facedown("backup", tmp_path / "backup.gz", data=server.data)[0] == 0
    items = map(json.loads, gzip.decompress((tmp_path / "backup.gz").read_bytes()).splitlines())
    assert [item["seconds"] > HOUR for item in items if item["type"] == "uptime"] == [True]


def test_a_secret_turn_is_told_to_its_own_seat_alone(server, service):
    players = [Player(server, f"Player {seat}") for seat in range(7)]
    browsers = [service.subscribe(each) for each in players]
    with ExitStack() as stack:
        sockets = [stack.enter_context(each.notices("?all=true")) for each in players]
        game = players[0].open("slow_wolves", seats=7, options=DAY)
        for each in players[1:]:
            ok(each.post(f"/games/{game}/join"))
        legal = [each.view(game)["legal"] for each in players]
        asked = [bool(each) for each in legal]
        assert 0 < sum(asked) < 7
        for socket in sockets:
            socket.wait_for(type="started")
        for each, actions in zip(players, legal, strict=True):
            if actions:
                ok(each.act(game, actions[0]))
        assert facedown("end", game, data=server.data)[0] == 0
        told = []
        for socket in sockets:
            socket.frames.clear()
            socket.wait_for(type="finished")
            told.append([each["type"] for each in map(json.loads, socket.frames) if each["type"] != "online"])
    # The end itself changes everybody's list.
    assert told == [["your_turn", "changed"] * is_asked + ["changed", "finished"] for is_asked in asked]
    for browser in browsers:
        browser.wait_for("finished", game)
    assert ["your_turn" in browser.types(game) for browser in browsers] == asked
