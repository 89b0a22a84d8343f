"""Two engines, with their own NATS and Postgres to harm."""

import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from facedown_server.stores.journal import STREAM
from tests.support.players import Player, ok, persistently, refusal, started
from tests.support.postgres import LocalPostgres
from tests.support.stack import FACEDOWN, Server, clean_environment, in_background, is_running, until

GRACE = 6


@pytest.fixture(scope="module")
def database():
    with LocalPostgres() as postgres:
        yield postgres


@pytest.fixture(scope="module")
def pair(tmp_path_factory, database):
    env = {"FACEDOWN_DATABASE_URL": database.url, "FACEDOWN_GRACE_SECONDS": str(GRACE)}
    with Server(tmp_path_factory.mktemp("pair"), env, ["--engines", "2"]) as server:
        yield server


def play(players, game, moves, tag):
    view = persistently(lambda: players[0].get(f"/games/{game}"))
    for n in range(moves):
        if not view["result"]:
            view = persistently(lambda n=n, view=view: players[view["active"][0]].act(game, id=f"{tag} {n}"))
    return view


def test_a_rolling_restart_of_the_engines_refuses_no_move(pair):
    tables = [started(pair) for _ in range(4)]
    for game, *players in tables[:2]:
        play(players, game, 70, "long enough for a checkpoint")
    for pid in pair.replicas("engine"):
        until(lambda: pair.output.count('"engines": 2') >= 2 and len(in_background(engines_answering(pair))) == 2)
        before = [ada.view(game) for game, ada, _ in tables]
        os.kill(pid, signal.SIGTERM)
        for (game, *players), view in zip(tables, before, strict=True):
            if not view["result"]:
                assert ok(players[view["active"][0]].act(game))["version"] == view["version"] + 1
        until(lambda pid=pid: not is_running(pid))
    game, ada, _ = tables[0]
    assert ok(ada.act(game, id="long enough for a checkpoint 0")) == ada.view(game)


def test_an_engine_that_wakes_up_does_not_bring_back_a_player_who_left(pair):
    until(lambda: len(in_background(engines_answering(pair))) == 2)
    tables = [started(pair) for _ in range(8)]
    sockets = [bo.socket(game) for game, _, bo in tables]
    for socket in sockets:
        socket.receive()
    frozen = pair.replicas("engine")[0]
    os.kill(frozen, signal.SIGSTOP)
    try:
        for socket in sockets:
            socket.close()
        for game, ada, _ in tables:
            until(
                lambda game=game, ada=ada: not persistently(lambda: ada.get(f"/games/{game}"))["seats"][1]["connected"]
            )
    finally:
        os.kill(frozen, signal.SIGCONT)
    for game, ada, _ in tables:
        result = until(lambda game=game, ada=ada: persistently(lambda: ada.get(f"/games/{game}"))["result"], 60)
        assert (result["winners"], result["reason"]) == ([0], "forfeit")


async def engines_answering(server):
    async with server.bus() as bus:
        return await bus.survey("$SRV.PING.facedown-engine", 0.5)


def test_two_seats_acting_from_one_version_both_land(pair):
    game, *players = started(pair, "goofspiel", seats=2)
    views = [player.view(game) for player in players]
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(lambda p, view: p.act(game, view["legal"][0], version=view["version"]), players, views)
    assert [answer.status_code for answer in answers] == [200, 200]


def test_with_the_database_down_play_goes_on_and_the_archive_catches_up(pair, database):
    database.stop()
    try:
        game, ada, bo = started(pair)
        ok(ada.act(game))
        result = ok(bo.act(game, "resign"))["result"]
        listed = ok(ada.get("/games", mine=True))
        assert (listed["partial"], listed["games"][0]["result"]) == (True, result)
        assert ok(ada.get(f"/games/{game}/record"))["result"] == result
    finally:
        database.start()

    async def is_in_the_stream():
        async with pair.bus() as bus:
            return (await bus.js.stream_info(STREAM, f"facedown.log.{game}")).state.subjects

    until(lambda: not in_background(is_in_the_stream()))
    assert persistently(lambda: ada.get(f"/games/{game}"))["result"] == result


def test_with_the_store_full_a_move_is_refused_whole(pair):
    async def limit(full):
        async with pair.bus() as bus:
            info = await bus.js.stream_info(STREAM)
            limits = (
                {"max_bytes": info.state.bytes + 1, "discard": "new"} if full else {"max_bytes": -1, "discard": "old"}
            )
            await bus.js.update_stream(info.config, **limits)

    game, ada, _ = started(pair)
    before = ada.view(game)
    in_background(limit(True))
    try:
        refused = ada.act(game, id="one")
        assert refusal(refused) == (503, "UNAVAILABLE") and "storage is full" in refused.json()["message"]
        assert ada.view(game) == before
        until(lambda: ada.act(game, id="one").status_code == 503 and not pair.is_ready())
    finally:
        in_background(limit(False))
    assert ok(ada.act(game, id="one"))["version"] == before["version"] + 1
    until(pair.is_ready)


def test_a_database_that_cannot_hold_every_name_is_refused_at_the_start(pair, database):
    url = database.create("western", "ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
    env = clean_environment({"FACEDOWN_NATS_URL": pair.nats_url(), "FACEDOWN_DATABASE_URL": url})
    done = subprocess.run([FACEDOWN, "serve", "log"], env=env, capture_output=True, text=True, timeout=30)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "LATIN1" in done.stderr and "UTF8" in done.stderr


@pytest.mark.parametrize("victim", ["nats", "lobby"])
def test_an_outage_longer_than_the_grace_time_forfeits_nobody_until_that_has_run_again(pair, victim):
    game, ada, bo = started(pair)
    with bo.socket(game) as socket:
        socket.receive()
    [timer] = until(lambda: ada.view(game)["timers"])
    pid = pair.children()[victim]
    os.kill(pid, signal.SIGSTOP)
    try:
        frozen_at = time.monotonic()
        until(lambda: refusal(ada.act(game, id="one")) == (503, "UNAVAILABLE") and time.monotonic() > frozen_at + GRACE)
    finally:
        os.kill(pid, signal.SIGCONT)
    result = until(lambda: persistently(lambda: ada.get(f"/games/{game}"))["result"], 60)
    assert (result["winners"], result["reason"]) == ([0], "forfeit")
    commands = persistently(lambda: Player(pair).get(f"/games/{game}/record"))["commands"]
    [*_, resumed] = [each["events"][0] for each in commands if each["type"] == "resume"]
    assert timer["ends_at"] < resumed["ends_at"] <= commands[-1]["at"]
