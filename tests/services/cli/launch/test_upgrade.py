"""A data folder or volume from before the subscriber had an account of its own opens whole."""

import asyncio
import json
import shutil
import sqlite3
import tarfile
from contextlib import suppress
from pathlib import Path

import nats
import pytest

from facedown.protocol.errors import Refused
from facedown.protocol.subjects import RESULTS_STREAM
from facedown_server.bus.errors import StartupError
from facedown_server.cli.launch import cluster_upgrade, snapshots
from facedown_server.cli.launch.nats_config import cluster_config
from facedown_server.cli.launch.nats_upgrade import upgrade_node
from tests.samples.record_folder import READ
from tests.support.commands import operate
from tests.support.comparing import RESTARTED, holds
from tests.support.compose import Compose
from tests.support.paths import ROOT
from tests.support.players import Player, ok
from tests.support.stack import Server, connected, in_background, until
from tests.support.subscribers import leaderboard
from tests.support.talk import say, texts

SAMPLE = ROOT / "tests/samples/format-1/data-folder.tar.gz"
STREAMS = ("FACEDOWN_LOG", RESULTS_STREAM, "KV_users", "KV_logins", "KV_seals")


class Old:
    """The sample, unpacked. Results expire after a week, so the last of them is stored once more, with today's date."""

    def __init__(self, folder):
        with tarfile.open(SAMPLE) as archive:
            archive.extraction_filter = getattr(tarfile, "data_filter", None)
            archive.extractall(folder / "sample")
        self.data = folder / "sample/data"
        self.shown = json.loads((folder / "sample/shown.json").read_text())
        self.config = json.loads((self.data / "nats.conf").read_text())
        self.passwords = json.loads((self.data / "passwords.json").read_text())
        compose = self.as_volumes(folder)
        with compose.nats(self.config):
            in_background(self._look(compose.url("operator")))
        shutil.rmtree(self.data / "nats")
        compose.stores[0].rename(self.data / "nats")

    def as_volumes(self, folder, nodes=1):
        compose = Compose(folder, nodes)
        (compose.secrets / "operator").mkdir(parents=True)
        shutil.copy(self.data / "passwords.json", compose.secrets / "operator")
        if nodes == 1:
            shutil.copytree(self.data / "nats", compose.stores[0])
        return compose

    async def _look(self, url):
        with sqlite3.connect(self.data / "games.sqlite") as database:
            query = "SELECT kind, summary FROM games WHERE NOT unlisted ORDER BY created_at DESC"
            kind, summary = database.execute(query).fetchone()
        async with connected(url) as bus:
            await bus.js.publish(f"facedown.results.{kind}", summary.encode())
            self.snapshots = [await snapshots.take(bus, each.config.name) for each in await bus.js.streams_info()]
            self.contents = await contents(bus)
        self.unread = {json.loads(data)["id"] for number, _, data in self.contents[RESULTS_STREAM] if number > READ}


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return Old(tmp_path_factory.mktemp("old"))


async def once_elected(request):
    async with asyncio.timeout(120):
        while True:
            with suppress(nats.errors.Error, Refused):
                return await request()
            await asyncio.sleep(0.2)


async def contents(bus):
    async def messages(stream):
        found = []
        with suppress(nats.js.errors.NotFoundError):
            while True:
                message = await bus.js.get_msg(stream, found[-1][0] + 1 if found else 1, ">", next=True)
                found.append((message.seq, message.subject, message.data))
        return found

    return {stream: await once_elected(lambda stream=stream: messages(stream)) for stream in STREAMS}


async def is_whole(compose, old):
    """The operator finds every message, and the subscriber's consumer gives just the results that it had not read."""
    async with connected(compose.url("operator")) as bus:
        for stream in STREAMS:
            await once_elected(lambda stream=stream: bus.js.stream_info(stream))
        assert await contents(bus) == old.contents
    subscriber = await nats.connect(compose.url("subscriber"), inbox_prefix="_INBOX.subscriber")
    js = subscriber.jetstream()
    assert (await once_elected(js.account_info)).streams == 1
    waiting = sum(number > READ for number, _, _ in old.contents[RESULTS_STREAM])
    # The consumer's leader may be a node that is still catching up with the stream.
    async with asyncio.timeout(60):
        while (await once_elected(lambda: js.consumer_info(RESULTS_STREAM, "leaderboard"))).num_pending != waiting:
            await asyncio.sleep(0.2)
    results = await (await js.pull_subscribe_bind("leaderboard", RESULTS_STREAM)).fetch(waiting, 30)
    assert {json.loads(message.data)["id"] for message in results} == old.unread
    await results[0].ack_sync(30)
    await subscriber.close()


def test_a_data_folder_opens_whole_and_its_subscriber_carries_on(old, tmp_path):
    server = Server(tmp_path)
    shutil.copytree(old.data, server.data)
    with server:
        players = [Player(server, token=token) for token in old.shown["tokens"]]
        for then in old.shown["live"]:
            assert holds(players[0].view(then["id"]), then, but=RESTARTED)
            mover = players[then["active"][0]]
            ok(mover.act(then["id"], mover.view(then["id"])["legal"][0]))
        for then in old.shown["finished"]:
            assert holds(players[0].view(then["id"]), then)
        for then in (old.shown["live"][0], old.shown["finished"][0]):
            ok(say(players[0], then["id"], "Still here"))
            assert texts(players[1], then["id"]) == ["Still here"]

        assert f"subscriber:{old.passwords['subscriber']}@" in server.nats_url("subscriber")
        latest = ok(players[0].act(old.shown["live"][0]["id"], "resign"))["id"]
        with leaderboard(server.nats_url("subscriber"), tmp_path) as counted:
            until(lambda: latest in counted())
            assert counted() == {*old.unread, latest}


def test_neither_a_backup_nor_a_refused_restore_upgrades_the_folder(old, tmp_path):
    server = Server(tmp_path)
    shutil.copytree(old.data, server.data)

    def files():
        return {
            path: path.read_bytes() for path in server.data.rglob("*") if path.is_file() and "sqlite" not in path.name
        }

    before = files()
    code, output = operate(server, "backup", tmp_path / "backup.gz")
    assert code == 0 and f"{len(old.shown['live'])} live games" in output
    code, output = operate(server, "restore", tmp_path / "backup.gz")
    assert code == 1 and "Restore into an empty data folder" in output
    assert files() == before | {server.data / "lock": b""}


def test_a_volume_is_upgraded_only_after_a_full_stop_and_with_its_own_compose_file(old, tmp_path):
    compose = old.as_volumes(tmp_path)
    with compose.nats(old.config):
        until((tmp_path / "data.log").exists)
        until(lambda: "Server is ready" in (tmp_path / "data.log").read_text())
        code, messages = compose.provision()
        assert code == 1 and "needs a full stop" in messages
    code, messages = Compose(tmp_path, nodes=3).provision()
    assert code == 1 and "Start without docker-compose.cluster.yml" in messages

    assert compose.provision() == compose.provision() == (0, "")
    with compose.nats():
        in_background(is_whole(compose, old))


def cut_off_at(step, monkeypatch):
    """Has the step-th change of a folder fail, counting from 0. That leaves what a kill at that moment would."""
    steps = iter(range(step, -1, -1))

    def counted(change):
        def attempt(*args, **options):
            if next(steps, None) == 0:
                raise OSError(5, "Cut off")
            return change(*args, **options)

        return attempt

    for owner, name in ((Path, "rename"), (Path, "mkdir"), (Path, "unlink"), (shutil, "rmtree")):
        monkeypatch.setattr(owner, name, counted(getattr(owner, name)))


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def interrupted_at_every_step(upgrade, original, tmp_path, monkeypatch):
    """Yields the files that a second run leaves, for each place at which the first can be cut off."""
    for step in range(100):
        folder = shutil.copytree(original, tmp_path / f"step-{step}")
        with monkeypatch.context() as patch:
            cut_off_at(step, patch)
            with suppress(StartupError):
                upgrade(folder)
                return
        upgrade(folder)
        yield files(folder)


def test_an_upgrade_that_is_cut_off_anywhere_is_finished_by_the_next(old, tmp_path, monkeypatch):
    upgrade_node(whole := shutil.copytree(old.data / "nats", tmp_path / "whole"))
    outcomes = list(interrupted_at_every_step(upgrade_node, old.data / "nats", tmp_path, monkeypatch))
    assert len(outcomes) >= 3 and all(each == files(whole) for each in outcomes)


def test_so_is_the_swap_of_a_clusters_stores(tmp_path, monkeypatch):
    def upgrade(folder):
        cluster_upgrade.upgrade_cluster({name: folder / name for name in "abc"})

    for name in "abc":
        for path in ("jetstream/$G/stream", "upgrade/jetstream/FACEDOWN/stream"):
            (file := tmp_path / "copied" / name / path).parent.mkdir(parents=True)
            file.write_text(name)
    (tmp_path / "copied/a/upgrade-copied").touch()
    outcomes = list(interrupted_at_every_step(upgrade, tmp_path / "copied", tmp_path, monkeypatch))
    expected = {Path(name, "jetstream/FACEDOWN/stream"): name.encode() for name in "abc"}
    assert len(outcomes) >= 9 and all(each == expected for each in outcomes)


def test_an_older_version_that_ran_after_the_upgrade_overwrites_nothing(old, tmp_path):
    upgrade_node(store := shutil.copytree(old.data / "nats", tmp_path / "nats"))
    shutil.copytree(old.data / "nats", store, dirs_exist_ok=True)
    before = files(store)
    with pytest.raises(StartupError, match="An older Facedown has run"):
        upgrade_node(store)
    assert files(store) == before


def test_a_clusters_volumes_open_whole_after_an_upgrade_that_was_killed(old, tmp_path):
    compose = old.as_volumes(tmp_path, nodes=3)

    async def fill():
        async with connected(compose.url("operator")) as bus:
            while "error" in await once_elected(lambda: bus.ask_nats("$JS.API.STREAM.NAMES", {}, 0.5)):
                await asyncio.sleep(0.2)
            for snapshot in old.snapshots:
                await once_elected(lambda snapshot=snapshot: snapshots.load(bus, snapshot, 3))
            await once_elected(lambda: bus.js.consumer_info(RESULTS_STREAM, "leaderboard"))
            for name, config in unusual.items():
                await bus.js.add_consumer(RESULTS_STREAM, durable_name=name, **config)

    async def consumers():
        async with connected(compose.url("operator")) as bus:
            return set((await bus.ask_nats(f"$JS.API.CONSUMER.NAMES.{RESULTS_STREAM}", {}))["consumers"])

    unusual = {f"on-one-node-{n}": {"num_replicas": 1} for n in range(4)} | {
        "in-memory": {"mem_storage": True},
        "pushed": {"deliver_subject": "_INBOX.subscriber.pushed"},
    }
    cluster = cluster_config({"route": "secret"}, "", "", ["127.0.0.1"])["cluster"]
    with compose.nats(old.config | {"cluster": cluster}):
        in_background(fill())
    code, messages = Compose(tmp_path).provision()
    assert code == 1 and "Start with docker-compose.cluster.yml" in messages

    with compose.provisioning() as first:
        until(lambda: first.poll() is not None or any(tmp_path.glob("data*/upgrade/jetstream/FACEDOWN/streams/*")), 120)
        first.kill()
    assert first.returncode == -9
    code, messages = compose.provision()
    assert code == 0, messages

    for store in compose.stores:
        assert [path.name for path in store.iterdir()] == ["jetstream"]
        assert (store / "jetstream/RESULTS/streams" / RESULTS_STREAM / "obs/leaderboard").exists()
    with compose.nats():
        in_background(is_whole(compose, old))
        assert in_background(consumers()) == {"leaderboard", *unusual}
