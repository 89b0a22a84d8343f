"""An operator's own NATS: a lone leaf node, with a password that has to be escaped in a URL."""

import json
import resource
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from facedown_server.bus.connection import Bus
from facedown_server.cli.launch.embedded_nats import find_server
from facedown_server.contracts.health_calls import SERVICES
from tests.support.commands import until_status
from tests.support.players import ok, persistently, started
from tests.support.stack import Server, free_port, until

PASSWORD = "p@ss,word"

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has prlimit, for another process's limits.")


class Nats:
    def __init__(self, file, **config):
        self.port = free_port()
        self._file, self._config = file, {"listen": f"127.0.0.1:{self.port}", **config}

    def __enter__(self):
        self._write(PASSWORD)
        self._process = subprocess.Popen([find_server(), "--config", self._file], stderr=subprocess.DEVNULL)
        return self

    def __exit__(self, *exception):
        self._process.terminate()
        self._process.wait()

    def change_password(self, password):
        self._write(password)
        self._process.send_signal(signal.SIGHUP)

    def _write(self, password):
        users = [{"user": "club", "password": password}, {"user": "percent", "password": "50%40"}]
        self._file.write_text(json.dumps({**self._config, "authorization": {"users": users}}))


@contextmanager
def soft_limit(files):
    before = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, before)


@pytest.fixture(scope="module")
def leaf(tmp_path_factory):
    folder, hub = tmp_path_factory.mktemp("leaf"), f"127.0.0.1:{free_port()}"
    remotes = {"remotes": [{"url": f"nats://percent:50%2540@{hub}"}]}
    with (
        Nats(folder / "hub.conf", leafnodes={"listen": hub}),
        Nats(folder / "leaf.conf", server_name="leaf", leafnodes=remotes, jetstream={"store_dir": str(folder)}) as nats,
    ):
        yield nats


@pytest.fixture(scope="module")
def server(leaf, tmp_path_factory):
    env = {"FACEDOWN_NATS_URL": f"nats://club:p%40ss%2Cword@127.0.0.1:{leaf.port}"}
    with ExitStack() as stack:
        with soft_limit(1024):
            server = stack.enter_context(Server(tmp_path_factory.mktemp("on-leaf"), env))
        yield server


def test_a_game_is_played_and_archived(server):
    game, ada, _ = started(server)
    ok(ada.act(game, "resign"))
    until_status(server, 0, "0 playing, 0 to archive")


@pytest.mark.parametrize("spelling", ["50%2540", "50%40"], ids=["escaped", "as it is"])
async def test_a_percent_sign_in_a_password_need_not_be_escaped(leaf, spelling):
    bus = Bus("test")
    await bus.connect(f"nats://percent:{spelling}@127.0.0.1:{leaf.port}")
    assert bus.nats.is_connected
    await bus.close()


@linux_only
def test_the_limit_on_open_files_is_raised_and_running_out_is_reported(server):
    edge = server.children()["edge"]
    soft, hard = resource.prlimit(edge, resource.RLIMIT_NOFILE)
    assert soft == min(hard, 1 << 20)
    resource.prlimit(edge, resource.RLIMIT_NOFILE, (100, hard))
    try:
        with ExitStack() as crowd:
            for _ in range(100):
                crowd.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            until(lambda: "has run out of file descriptors" in server.output)
            until_status(server, 1, "edge has run out of file descriptors")
    finally:
        resource.prlimit(edge, resource.RLIMIT_NOFILE, (soft, hard))
    until_status(server, 0)


def test_a_service_whose_connection_nats_closes_says_so_and_is_restarted(server, leaf):
    game, ada, _ = started(server)
    leaf.change_password("another")
    try:
        for name in SERVICES:
            until(lambda name=name: f"{name} stopped with status 1; restarting it" in server.output)
    finally:
        leaf.change_password(PASSWORD)
    closings = server.logged("NATS closed the connection, so this service stops", None)
    assert {entry["service"] for entry in closings if "authorization" in entry["error"]} == set(SERVICES)
    until(server.is_ready, 60)
    persistently(lambda: ada.act(game, id="one"))
