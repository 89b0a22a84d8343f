"""A backup of format 5, which `record_club.py` made, still opens. The same club is then run as an operator would."""

import gzip
import json
import os
import signal
import time
from contextlib import ExitStack

import pytest

from facedown.games.catalog import installed_games
from facedown.kit.play.verification import read_record, verify
from facedown.protocol.moments import seconds_between
from tests.samples.record_club import FOLDER, lasting
from tests.support.club import ChatRoom, ClubServer, published_results
from tests.support.commands import facedown, operate
from tests.support.comparing import holds
from tests.support.players import Player, ok, refusal, started
from tests.support.stack import until
from tests.support.tournaments import Night, play_out, sit_down

SHOWN = json.loads(gzip.decompress((FOLDER / "shown.json.gz").read_bytes()))


def keys_in(backup):
    items = map(json.loads, gzip.decompress(backup.read_bytes()).splitlines())
    return {(item["bucket"], item["key"]) for item in items if item["type"] == "key"}


@pytest.fixture(scope="module")
def room():
    with ChatRoom() as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, room):
    env = {
        "FACEDOWN_WEBHOOK_URL": room.url,
        "FACEDOWN_KINDS": " Zing, war",
        "FACEDOWN_PUBLIC_URL": "https://club.example/t/",
    }
    restored = ClubServer(tmp_path_factory.mktemp("club"), env)
    assert facedown("restore", FOLDER / "club.gz", data=restored.data)[0] == 0
    with restored:
        yield restored


def test_the_club_is_as_it_was_and_its_tournament_goes_on(server):
    admin, ada, *others = (Player(server, token=token) for token in SHOWN["tokens"])
    until(lambda: ok(admin.get("/standings", kind="war"))["standings"])
    assert holds(lasting(admin, ada, SHOWN["night"]), SHOWN["lasting"])
    assert (
        ok(server.http.post("/sessions/recovery", json={"code": SHOWN["recovery_code"], "cookie": False}))["user"]["id"]
        == ada.id
    )
    for record in SHOWN["records"]:
        assert holds(ok(ada.get(f"/games/{record['id']}/record")), record)
        verify(read_record(record), installed_games())
    players = {each.id: each for each in (ada, *others)}
    for table in ok(ada.get(SHOWN["night"]))["pairings"][1]["tables"][:2]:
        pair = [players[seat["user"]["id"]] for seat in table["seats"]]
        play_out(table["game_id"], pair, pair)
    until(lambda: ok(ada.get(SHOWN["night"]))["status"] == "finished")


def test_only_the_games_on_offer_can_be_opened(server):
    ada = Player(server, "Ada")
    assert [kind["kind"] for kind in ok(ada.get("/kinds"))["kinds"]] == ["zing", "war"]
    for response in (ada.post("/games", kind="hearts"), ada.post("/tournaments", name="Night", kind="hearts")):
        assert refusal(response)[0] == 400 and "Choose from: zing, war." in response.json()["message"]
    assert operate(server, "invite")[1].startswith("https://club.example/t/lobby#invite=")


def test_results_and_the_archive_do_not_wait_for_a_lobby_but_the_chat_room_does(server, room):
    games = [started(server) for _ in range(2)]
    with ExitStack() as stack:
        sockets = [stack.enter_context(ada.socket(game)) for game, ada, _ in games]
        for socket in sockets:
            socket.wait_for(type="snapshot")
        os.kill(lobby := server.children()["lobby"], signal.SIGSTOP)
        stack.callback(os.kill, lobby, signal.SIGCONT)
        for socket in sockets:
            socket.send("resign")
        until(lambda: all(game in published_results(server) for game, _, _ in games))
    assert all(room.wait_for(game, 2)[1].startswith("Result") for game, _, _ in games)


def test_a_kill_in_mid_round_costs_nobody_their_seat_and_the_chat_room_no_message(server, room, tmp_path):
    order = [Player(server, "Player") for _ in range(4)]
    night = Night(order, rounds=2, wait_seconds=50).start()
    (under_way, pair), (waiting, latecomers) = night.tables(1)
    sit_down(under_way, pair)
    room.status, sit_by = 503, night.view()["sit_by"]
    table = order[0].open("zing")

    folder = tmp_path / "nightly"
    folder.mkdir()
    for name in (
        "facedown-2020-01-01T030000Z.gz",
        "facedown-2020-01-02T030000Z.gz",
        "facedown-2020-01-03T030000Z-incomplete.gz",
        "mine.gz",
    ):
        (folder / name).write_bytes(b"")
    assert operate(server, "backup", folder, "--keep", "2")[0] == 0
    kept, newest, own = sorted(folder.iterdir())
    assert (kept.name, own.name) == ("facedown-2020-01-02T030000Z.gz", "mine.gz")
    saved = keys_in(newest)
    assert {
        key
        for key in keys_in(FOLDER / "club.gz")
        if not key[1].startswith("cleanup.") and key[0] in ("club", "renames")
    } <= saved
    assert {("webhook", f"message.{table}-open"), ("club", f"tournament.{night.id}")} <= saved

    server.kill()
    # A shorter outage is not worth giving back.
    time.sleep(3)
    room.status = 204
    server.start()
    until(lambda: seconds_between(sit_by, night.view()["sit_by"]) > 3)
    for game, players in ((under_way, pair), (waiting, latecomers)):
        play_out(game, players, order)
    for game, players in night.tables(2):
        play_out(game, players, order)
    night.wait_for(lambda view: view["status"] == "finished")
    assert sorted(night.points().values()) == [0, 1, 1, 2]
    assert room.wait_for(table, 1)[0].endswith(f"seats free. https://club.example/t/game/{table}")
