"""A club's data folder and its bots' logins, which `record_site.py` saved, open whole under today's code."""

import gzip
import json
import tarfile
import time
from pathlib import Path

import nats
import pytest

from facedown.games.catalog import installed_games
from facedown.kit.play.verification import read_record, verify
from facedown.protocol.subjects import RESULTS_STREAM
from facedown_server.cli import login_file
from facedown_server.cli.operate import store_access
from facedown_server.runtime.settings import Settings
from facedown_server.stores.streams import EXPECTED_SEQUENCE, append_if, get_message
from tests.samples.record_club import lasting
from tests.samples.record_folder import READ
from tests.samples.record_site import BOT, MODEL
from tests.support.archive import check_postgres
from tests.support.club import ChatRoom, ClubServer
from tests.support.commands import facedown
from tests.support.comparing import RESTARTED, holds
from tests.support.mcp_player import in_process
from tests.support.players import Player, ok
from tests.support.push_service import PushService
from tests.support.stack import in_background, until
from tests.support.talk import chat
from tests.support.teaching import hint, review
from tests.support.tournaments import play_out
from tests.support.uptime import hours_left

SAMPLES = sorted(Path(__file__).parent.glob("*/site.tar.xz"))
QUEUES = ("FACEDOWN_PUSHES", "KV_webhook")
"""Their messages hold the time after which they are given up, so a test stores them again with later times."""


class Sample:
    def __init__(self, archive, folder):
        with tarfile.open(archive) as opened:
            opened.extraction_filter = getattr(tarfile, "data_filter", None)
            opened.extractall(folder)
        self.folder = folder
        self.shown, self.expiring = (
            json.loads((folder / name).read_text()) for name in ("shown.json", "expiring.json")
        )
        self.backup = list(map(json.loads, (folder / "backup.jsonl").read_bytes().splitlines()))

    async def put_back_expired(self, server):
        async with server.bus() as bus:
            for stream in self.expiring.keys() - QUEUES:
                for subject, data in self.expiring[stream]:
                    await append_if(bus, stream, subject, data.encode(), {EXPECTED_SEQUENCE: "0"})

    async def queue_again(self, server, stream):
        """Returns the stream's messages, after storing them as if the sample had been recorded an hour ago."""
        age, queued = time.time() - self.shown["at"] - 3600, []
        async with server.bus() as bus:
            for subject, data in self.expiring[stream]:
                queued.append(message := json.loads(data))
                message |= {key: message[key] + age for key in ("at", "stale_at", "next_try_at") if message.get(key)}
                await append_if(bus, stream, subject, json.dumps(message).encode(), None)
        return queued


@pytest.fixture(scope="module", params=SAMPLES, ids=lambda archive: archive.parent.name)
def sample(request, tmp_path_factory):
    return Sample(request.param, tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="module")
def room():
    with ChatRoom() as running:
        yield running


@pytest.fixture(scope="module")
def pushes():
    with PushService() as running:
        yield running


@pytest.fixture(scope="module")
def server(sample, room, pushes):
    # The sample's own subscription names a port that is no longer a test's.
    opened = ClubServer(sample.folder, {"FACEDOWN_WEBHOOK_URL": room.url, "FACEDOWN_PUSH_SERVICES": pushes.origin})
    # The keys were added at the recording's port.
    opened.env["FACEDOWN_ORIGINS"] = opened.url
    with opened:
        in_background(sample.put_back_expired(opened))
        yield opened


@pytest.fixture
def people(sample, server):
    return [Player(server, token=token) for token in sample.shown["tokens"]]


def test_members_ratings_and_the_admins_log_are_as_they_were_and_the_tournament_goes_on(sample, server):
    club = sample.shown["club"]
    admin, ada, *others = (Player(server, token=token) for token in club["tokens"])
    assert holds(lasting(admin, ada, club["night"]), club["lasting"])
    assert [each["message"]["text"] for each in ok(admin.get("/admin/reports"))["reports"]] == ["Rude"]
    recovered = server.http.post("/sessions/recovery", json={"code": club["recovery_code"], "cookie": False})
    assert ok(recovered)["user"]["id"] == ada.id
    players = {each.id: each for each in (ada, *others)}
    for table in ok(ada.get(club["night"]))["pairings"][1]["tables"][:2]:
        pair = [players[seat["user"]["id"]] for seat in table["seats"]]
        play_out(table["game_id"], pair, pair)
    until(lambda: ok(ada.get(club["night"]))["status"] == "finished")


def test_talk_is_read_by_those_who_could_read_it(sample, people):
    talk, of_bots = sample.shown["talk"], sample.shown["bots_talk"]
    for player, game, said in (
        *((player, talk["game"], said) for player, said in zip(people, talk["messages"], strict=True)),
        (people[0], of_bots["game"], of_bots["messages"]),
    ):
        assert all(holds(now, then) for now, then in zip(chat(player, game)["messages"], said, strict=True))


def test_a_live_game_of_each_kind_looks_the_same_and_goes_on(sample, people):
    assert len({each["kind"] for each in sample.shown["live"]}) >= 10
    for then in sample.shown["live"]:
        assert holds(people[0].view(then["id"]), then, but=RESTARTED)
        mover, before = next((each, view) for each in people if (view := each.view(then["id"]))["legal"])
        ok(mover.act(then["id"], before["legal"][0], id="next"))
        # Just after a start, the engine also notes who is away, so the move need not be the only update.
        updates = ok(mover.get(f"/games/{then['id']}/updates", after=before["version"]))["updates"]
        assert [update["action_id"] for update in updates if "action_id" in update] == ["next"]


def test_a_finished_game_of_each_kind_is_shown_and_exported_as_it_was(sample, people):
    ada, games = people[0], installed_games()
    for then, record in zip(sample.shown["finished"], sample.shown["records"], strict=True):
        assert holds(ada.view(then["id"]), then)
        assert holds(ok(ada.get(f"/games/{then['id']}/record")), record)
        verify(read_record(record), games)
    assert verify(read_record(json.loads((sample.folder / "arena/arena-000001.json").read_text())), games) > 0


def test_a_sleeping_slow_game_has_the_time_that_was_left_and_verifies_in_the_end(sample, people):
    game = sample.shown["slow"]
    assert hours_left(people[0], game) == 14
    ok(people[people[0].view(game)["active"][0]].act(game))
    ok(people[0].act(game, "resign"))
    assert verify(read_record(ok(people[0].get(f"/games/{game}/record"))), installed_games()) > 0


def test_a_repeated_opening_and_a_rematch_find_their_tables(sample, people):
    ada, bo, *_ = people
    opened, finished = sample.shown["opened"], sample.shown["finished"][0]
    assert bo.open("war", id=opened["id"]) == opened["game"]
    assert ok(ada.get(f"/games/{finished['id']}/rematch"))["rematch"]["game_id"] == sample.shown["rematch"]


def test_a_hint_and_a_review_are_the_ones_that_were_given(sample, people):
    advice = sample.shown["advice"]
    assert holds(hint(people[0], advice["live"]), advice["hint"], but=RESTARTED)
    assert review(people[0], advice["finished"]) == advice["review"]


async def test_pushes_and_the_chat_rooms_messages_that_were_waiting_are_sent(sample, server, people, room, pushes):
    assert ok(people[0].get("/push/key")) == sample.shown["push_key"]
    browser = pushes.subscribe(people[2])
    [push] = await sample.queue_again(server, "FACEDOWN_PUSHES")
    assert browser.wait_for("invited", sample.shown["invitation"]) == push["message"]
    for message in await sample.queue_again(server, "KV_webhook"):
        room.wait_for(message["game"]["id"], 1)


async def test_the_subscriber_has_its_password_and_its_place(sample, server):
    connection = await nats.connect(server.nats_url("subscriber"), inbox_prefix="_INBOX.subscriber")
    consumer = await connection.jetstream().consumer_info(RESULTS_STREAM, "leaderboard")
    await connection.close()
    [password] = (item["password"] for item in sample.backup if item["type"] == "subscriber")
    assert f"subscriber:{password}@" in server.nats_url("subscriber")
    assert consumer.delivered.consumer_seq == READ


async def test_a_bot_and_a_model_find_their_logins_where_they_left_them(sample, server, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(sample.folder / "state"))
    assert login_file.read(login_file.usual_path(sample.shown["url"], BOT)).is_key
    # A model's login holds for one address, and so does its file's name.
    then, now = (
        sample.folder / "state/facedown/mcp" / login_file.usual_path(url, MODEL).name
        for url in (sample.shown["url"], server.url)
    )
    now.write_text(then.read_text().replace(sample.shown["url"], server.url))
    async with in_process(server.url, None, MODEL) as model:
        assert "You are seat 0" in await model.call("look", table=sample.shown["model"])


async def test_the_archive_in_postgres_holds_what_the_backup_does(sample):
    await check_postgres((sample.folder / "postgres.sql").read_text(), sample.backup)


async def test_the_backup_is_restored_with_every_key(sample, tmp_path):
    (tmp_path / "backup.gz").write_bytes(gzip.compress((sample.folder / "backup.jsonl").read_bytes(), 1))
    code, output = facedown("restore", tmp_path / "backup.gz", data=tmp_path / "data")
    assert code == 0, output
    async with store_access.opened(Settings(data_dir=tmp_path / "data")) as (bus, _):
        for item in (each for each in sample.backup if each["type"] == "key"):
            subject = f"$KV.{item['bucket']}.{item['key']}"
            assert await get_message(bus, f"KV_{item['bucket']}", {"last_by_subj": subject}), subject
