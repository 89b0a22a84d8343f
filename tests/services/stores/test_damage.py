"""Stores that hold what no engine wrote, or that have lost their last writes."""

import json
import os
import shutil
import signal

import pytest

from facedown_server.stores.journal import STREAM
from tests.support.commands import operate, until_status
from tests.support.players import Player, ok, persistently, refusal, started
from tests.support.stack import Server, in_background, until

SET_ASIDE = "a game is damaged and has been set aside"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("damage"), {"FACEDOWN_GRACE_SECONDS": "600"}) as server:
        yield server


def on_jetstream(server, work):
    async def run():
        async with server.bus() as bus:
            return await work(bus.js)

    return in_background(run())


def publish(server, subject, data):
    return on_jetstream(server, lambda js: js.publish(subject, data)).seq


def last_message(server, game):
    return on_jetstream(server, lambda js: js.get_last_msg(STREAM, f"facedown.log.{game}"))


def is_in_the_log(server, game):
    return bool(on_jetstream(server, lambda js: js.stream_info(STREAM, f"facedown.log.{game}")).state.subjects)


def listed(player, game):
    games = persistently(lambda: player.get("/games", mine=True))["games"]
    return [(each["status"], each["result"]) for each in games if each["id"] == game]


def move(players, game):
    return ok(players[persistently(lambda: players[0].get(f"/games/{game}"))["active"][0]].act(game))


def test_games_with_a_foreign_record_are_set_aside_until_end_removes_them(server):
    foreign = {
        "no JSON": lambda last: b"\xff not ours",
        "no record": lambda last: b'{"hello": "world"}',
        "no such event": lambda last: json.dumps({**last, "n": last["n"] + 1, "events": [{"type": "move"}]}).encode(),
    }
    tables = [started(server) for _ in foreign]
    games = [game for game, _, _ in tables]
    healthy, *players = started(server)
    for game, make in zip(games, foreign.values(), strict=True):
        publish(server, f"facedown.log.{game}", make(json.loads(last_message(server, game).data)))

    for game, ada, _ in tables:
        refused = ada.act(game)
        assert refusal(refused) == (404, "NOT_FOUND") and "damaged" in refused.json()["message"]
        assert refusal(ada.get(f"/games/{game}")) == (404, "NOT_FOUND")
        assert len(server.logged(SET_ASIDE, game)) == 1
        assert refusal(ada.get(f"/games/{game}/updates")) == (404, "NOT_FOUND")
    until_status(server, 1, *(f"facedown end {game}" for game in games))
    assert server.is_ready()
    os.kill(server.children()["engine"], signal.SIGKILL)
    move(players, healthy)
    until_status(server, 1, *games)

    for game, ada, _ in tables:
        assert operate(server, "end", game) == (0, f"Removed the damaged game {game}.")
        assert (refusal(ada.get(f"/games/{game}")), listed(ada, game)) == ((404, "GAME_NOT_FOUND"), [])
    until_status(server, 0)


def test_a_damaged_table_does_not_use_up_its_hosts_one_table_and_comes_back_once_mended(server):
    ada = Player(server, "Ada")
    game = ada.open()
    foreign = publish(server, f"facedown.log.{game}", b"[]")
    until(lambda: server.logged(SET_ASIDE, game))
    assert ada.open() != game
    on_jetstream(server, lambda js: js.delete_msg(STREAM, foreign))
    until_status(server, 0)
    assert ada.view(game)["status"] == "waiting"


def test_finished_games_that_are_damaged_do_not_hold_up_the_archive(server):
    tables = [started(server) for _ in range(3)]
    too_long, too_short, healthy = (game for game, _, _ in tables)
    archiver, joined = server.children()["log"], last_message(server, too_short).seq
    os.kill(archiver, signal.SIGSTOP)
    try:
        for game, ada, _ in tables:
            ok(ada.act(game, "resign"))
        publish(server, f"facedown.log.{too_long}", b"not ours")
        on_jetstream(server, lambda js: js.delete_msg(STREAM, joined))
    finally:
        os.kill(archiver, signal.SIGCONT)
    until(lambda: not is_in_the_log(server, healthy))
    until_status(server, 1, too_long, too_short)
    for game in (too_long, too_short):
        assert server.logged(SET_ASIDE, game)
        assert operate(server, "end", game)[0] == 0
    until_status(server, 0, "0 to archive")


def test_a_foreign_checkpoint_or_entry_in_the_list_costs_no_game(server):
    game, *players = started(server, "war")
    while json.loads(last_message(server, game).data)["n"] < 64:
        for _ in range(16):
            if move(players, game)["result"]:
                game, *players = started(server, "war")
    publish(server, f"facedown.checkpoint.{game}", b"not ours")
    publish(server, f"$KV.tables.{game}", b"not ours")
    ok(players[0].get("/games"))
    before = players[0].view(game)
    os.kill(server.children()["engine"], signal.SIGKILL)
    assert persistently(lambda: players[0].get(f"/games/{game}")) == before
    assert until(lambda: listed(players[0], game)) == [("playing", None)]


class PowerCut:
    """Takes the NATS store, and not the database, back to how it was when this was made."""

    def __init__(self, server, folder):
        self._server, self._copy = server, folder / "nats"
        nats = server.children()["nats"]
        os.kill(nats, signal.SIGSTOP)
        try:
            shutil.copytree(server.data / "nats", self._copy)
        finally:
            os.kill(nats, signal.SIGCONT)

    def strike(self):
        self._server.kill()
        shutil.rmtree(self._server.data / "nats")
        shutil.copytree(self._copy, self._server.data / "nats")


def results_of(server, game):
    async def read(js):
        state = (await js.stream_info("FACEDOWN_RESULTS")).state
        return [json.loads((await js.get_msg("FACEDOWN_RESULTS", n + 1)).data) for n in range(state.last_seq)]

    return [each["result"] for each in on_jetstream(server, read) if each["id"] == game]


def test_after_a_power_cut_the_outcome_in_the_archive_stands(server, tmp_path):
    game, ada, bo = started(server)
    cut = PowerCut(server, tmp_path)
    final = ok(ada.act(game, "resign"))
    until(lambda: not is_in_the_log(server, game))
    cut.strike()
    server.start()
    assert ada.view(game) == final
    assert refusal(bo.act(game, "resign")) == (409, "GAME_OVER")
    assert listed(ada, game) == [("finished", final["result"])]
    assert ok(ada.get("/games", mine=True, status="playing"))["games"] == []
    assert server.logged("NATS lost the end of an archived game; the archive's outcome stands", game)
    assert results_of(server, game) == [final["result"]]


def put_back(server, game, messages):
    for message in messages:
        publish(server, f"facedown.log.{game}", message.data)


def all_messages(server, game):
    async def read(js):
        last, found = await js.get_last_msg(STREAM, f"facedown.log.{game}"), []
        while not found or found[-1].seq < last.seq:
            found.append(await js.get_msg(STREAM, found[-1].seq + 1 if found else 1, last.subject, next=True))
        return found

    return on_jetstream(server, read)


def test_those_who_played_on_while_the_archive_was_out_of_reach_are_shown_its_outcome(server):
    game, *players = started(server)
    start = all_messages(server, game)
    final = ok(players[0].act(game, "resign"))
    until(lambda: not is_in_the_log(server, game) and not ok(players[0].get("/games", mine=True)).get("partial"))
    archiver = server.children()["log"]
    os.kill(archiver, signal.SIGSTOP)
    try:
        put_back(server, game, start)
        for _ in range(3):
            move(players, game)
        socket = players[0].socket(game)
        assert socket.receive()["version"] > final["version"]
    finally:
        os.kill(archiver, signal.SIGKILL)
    with socket:
        assert until(lambda: (message := socket.receive())["type"] == "snapshot" and message) == final
    assert refusal(players[1].act(game)) == (409, "GAME_OVER")


def test_a_table_whose_end_was_lost_before_it_was_archived_is_listed_as_live_again(server):
    game, ada, bo = started(server)
    archiver = server.children()["log"]
    os.kill(archiver, signal.SIGSTOP)
    try:
        ok(ada.act(game, "resign"))
        end = last_message(server, game).seq
        on_jetstream(server, lambda js: js.delete_msg(STREAM, end))
    finally:
        os.kill(archiver, signal.SIGCONT)
    assert ada.view(game)["status"] == "playing"
    until(lambda: listed(bo, game) == [("playing", None)])


def test_an_engine_that_outlives_the_last_moves_in_nats_goes_back_to_the_log(server):
    game, ada, _ = started(server)
    before = ada.view(game)
    ok(ada.act(game))
    lost = last_message(server, game).seq
    on_jetstream(server, lambda js: js.delete_msg(STREAM, lost))
    os.kill(server.children()["nats"], signal.SIGTERM)
    until(lambda: persistently(lambda: ada.get(f"/games/{game}")) == before)
    assert persistently(lambda: ada.act(game, id="again"))["version"] == before["version"] + 1
