"""A server whose data folder and log are on a file system of 20 MB."""

import os
import shutil
import signal
import subprocess
from contextlib import ExitStack

import nats
import pytest
import yaml

from facedown_server.cli.launch.embedded_nats import find_server
from tests.services.cli.operate.test_backup import facedown
from tests.support.commands import until_status
from tests.support.crowd import write_backup
from tests.support.paths import ROOT
from tests.support.players import Player, ok, persistently, refusal, started
from tests.support.small_disk import CannotMount, SmallDisk
from tests.support.stack import Server, free_port, until


def mounted(stack, folder):
    try:
        return stack.enter_context(SmallDisk(folder))
    except CannotMount as error:
        pytest.skip(str(error))


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    with ExitStack() as stack:
        yield mounted(stack, tmp_path_factory.mktemp("disk"))


@pytest.fixture(scope="module")
def server(disk):
    with Server(disk.folder) as server:
        yield server


def says_full(response):
    return response.status_code == 503 and "storage is full" in response.json()["message"]


def test_play_stops_with_a_reason_and_goes_on_by_itself_once_there_is_room(server, disk):
    game, *players = started(server)
    seen = [players[0].view(game)]

    def move():
        response = players[seen[-1]["active"][0]].act(game, id=f"after {seen[-1]['version']}")
        if response.status_code == 200:
            seen.append(players[0].view(game))
        return response

    with Player(server).socket(game) as socket:
        shown = socket.receive()["version"]
        disk.fill()
        try:
            until(lambda: says_full(move()))
            assert refusal(move()) == (503, "UNAVAILABLE")
            until(lambda: says_full(server.http.get(f"{server.url}/readyz")))
            until_status(server, 1, "disk full", "FACEDOWN_LOG", "no space left on device")
            assert persistently(lambda: players[0].get(f"/games/{game}")) == seen[-1]
        finally:
            disk.free()
        until(server.is_ready)
        before = seen[-1]
        assert persistently(lambda: players[0].get(f"/games/{game}")) == before
        persistently(move)
        assert seen[-1]["version"] == before["version"] + 1
        for version in range(shown + 1, shown + len(seen)):
            assert socket.wait_for(type="update")["version"] == version
    until_status(server, 0)


def test_a_nats_that_starts_on_the_full_disk_refuses_logins_with_the_reason_and_recovers(server, disk):
    def log_in():
        return server.http.post("/sessions", json={"name": "Ada", "cookie": False})

    game, ada, _ = started(server)
    disk.fill()
    try:
        os.kill(server.children()["nats"], signal.SIGKILL)
        until(lambda: says_full(log_in()))
        until(lambda: says_full(server.http.get(f"{server.url}/readyz")))
    finally:
        disk.free()
    until(server.is_ready)
    assert persistently(log_in)["token"]
    persistently(lambda: ada.act(game))


def test_a_game_that_the_database_has_no_room_for_is_named_and_archived_later(server, disk):
    game, *players = started(server)
    for _ in range(8):
        ok(players[players[0].view(game)["active"][0]].act(game))
    archiver = server.children()["log"]
    os.kill(archiver, signal.SIGSTOP)
    try:
        result = ok(players[0].act(game, "resign"))["result"]
        disk.fill()
    finally:
        os.kill(archiver, signal.SIGCONT)
    try:
        until_status(server, 1, game, "cannot be archived")
    finally:
        disk.free()
    until_status(server, 0, "0 to archive")
    assert persistently(lambda: players[0].get(f"/games/{game}"))["result"] == result


def compose_health_check(tools, store, monitor, pid):
    """That of the NATS container, with its own shell and tools, and with this test's folder, port and process."""
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
    _, script = compose["services"]["nats"]["healthcheck"]["test"]
    assert script.count("kill") == script.count("kill 1\n") == 1
    script = script.replace("8222", str(monitor)).replace("/data/", f"{store}/").replace("kill 1\n", f"kill {pid}\n")
    for tool in ("sh", "wget", "nc", "grep", "dd", "rm"):
        (tools / tool).symlink_to(shutil.which("busybox"))
    return lambda: subprocess.run([tools / "sh", "-c", script], env={"PATH": tools}).returncode == 0


@pytest.mark.skipif(not shutil.which("busybox"), reason="The health check is written for the image's BusyBox.")
async def test_under_docker_the_health_check_stops_nats_only_once_there_is_room(tmp_path):
    port, monitor = free_port(), free_port()
    with ExitStack() as stack:
        disk = mounted(stack, tmp_path / "disk")
        flags = ["--jetstream", "--store_dir", disk.folder, "-a", "127.0.0.1", "-p", str(port), "-m", str(monitor)]
        process = stack.enter_context(subprocess.Popen([find_server(), *flags]))
        stack.callback(process.terminate)
        is_healthy = compose_health_check(tmp_path, disk.folder, monitor, process.pid)
        until(is_healthy)
        async with await nats.connect(f"127.0.0.1:{port}") as client:
            await client.jetstream().add_stream(name="moves")
            disk.fill()
            await client.publish("moves", bytes(10_000))
        until(lambda: not is_healthy())
        assert not is_healthy() and process.poll() is None
        disk.free()
        assert not is_healthy()
        assert process.wait(30) == 0


def test_a_stopped_server_on_a_full_disk_can_be_backed_up_and_a_restore_there_names_the_cause(tmp_path):
    crowd = write_backup(tmp_path / "crowd.gz", users=6000, live=0, finished=0)
    with ExitStack() as stack:
        disk = mounted(stack, tmp_path / "disk")
        assert facedown("restore", crowd, data=disk.folder / "first")[0] == 0
        (room := disk.folder / "room").write_bytes(bytes(700_000))
        disk.fill()
        code, output = facedown("backup", tmp_path / "backup.gz", data=disk.folder / "first")
        assert code == 0 and "Saved 6,002 users" in output, output
        room.unlink()
        code, output = facedown("restore", crowd, data=disk.folder / "second")
        assert code == 1 and "no space left" in output, output
