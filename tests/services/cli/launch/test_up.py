import json
import os
import re
import signal
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from facedown_server.bus.errors import StartupError
from facedown_server.cli.whole_files import replacing
from tests.support.stack import FACEDOWN, Server, clean_environment, free_port, is_running, until


def fails_with(*args, **env):
    done = subprocess.run(
        [FACEDOWN, *map(str, args)], env=clean_environment(env), capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 1
    [line] = [each for each in (done.stdout + done.stderr).splitlines() if "still starting after" not in each]
    return line


def test_a_taken_port(server, tmp_path):
    assert f"Port {server.port} on 127.0.0.1 is already in use" in fails_with(
        "up", "--port", server.port, "--data-dir", tmp_path
    )
    assert "--nats-port" in fails_with("up", "--port", 0, "--nats-port", server.port, "--data-dir", tmp_path)


def test_a_data_folder_in_use(server):
    assert "in use by another Facedown" in fails_with("up", "--port", 0, "--data-dir", server.data)
    assert server.is_ready()


def test_a_data_folder_that_is_a_file(tmp_path):
    (tmp_path / "file").touch()
    assert "as the data folder" in fails_with("up", "--port", 0, "--data-dir", tmp_path / "file")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("GRACE_SECONDS", "soon"),
        ("SYNC", "never"),
        ("EXPIRY_SECONDS", "0"),
        ("ORIGINS", "games.example.org"),
        ("PROXIES", "caddy"),
    ],
)
def test_a_bad_setting(tmp_path, name, value):
    line = fails_with("up", "--port", 0, "--data-dir", tmp_path, **{f"FACEDOWN_{name}": value})
    assert f"FACEDOWN_{name} is '{value}'" in line


def test_an_old_nats_server(tmp_path):
    """Only the greeting matters, so a few lines stand in for the old server."""

    def greet(listener):
        connection, _ = listener.accept()
        with connection, connection.makefile("rwb", buffering=0) as stream:
            stream.write(b"INFO " + json.dumps({"version": "2.9.10", "max_payload": 1024}).encode() + b"\r\n")
            for line in stream:
                if line.startswith(b"PING"):
                    stream.write(b"PONG\r\n")

    with socket.create_server(("127.0.0.1", port := free_port())) as listener:
        threading.Thread(target=greet, args=[listener], daemon=True).start()
        line = fails_with(
            "up", "--port", 0, "--data-dir", tmp_path, FACEDOWN_NATS_URL=f"nats://me:secret@127.0.0.1:{port}"
        )
    assert (
        line == f"facedown: The NATS server at 127.0.0.1:{port} is version 2.9.10; Facedown needs NATS 2.12 or later."
    )


def test_one_service_needs_to_be_told_where_nats_is():
    assert "FACEDOWN_NATS_URL" in fails_with("serve", "engine")


def test_credentials_are_in_owner_only_files_and_not_printed(server):
    password = server.nats_url().split(":")[2].split("@")[0]
    holders = [path for path in server.data.iterdir() if path.is_file() and password.encode() in path.read_bytes()]
    assert {path.stat().st_mode & 0o777 for path in holders} == {0o600}
    assert password not in server.output and "nats-operator.url" in server.output


def test_an_empty_passwords_file_is_written_again_with_the_subscribers_password(tmp_path):
    again = Server(tmp_path)
    again.data.mkdir()
    (again.data / "passwords.json").touch()
    (again.data / "nats.conf").touch()
    (again.data / "nats-subscriber.url").write_text("nats://subscriber:handedout@127.0.0.1:1\n")
    with again:
        assert again.nats_url("subscriber").startswith("nats://subscriber:handedout@")
        assert "passwords.json was empty or damaged" in again.output and "Traceback" not in again.output


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    (file := tmp_path / "passwords.json").write_text("old")
    with pytest.raises(StartupError, match="No space left"), replacing(file) as new:
        new.write(b"half of the n")
        new.flush()
        assert file.read_text() == "old"
        raise OSError(28, "No space left on device")
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(file, "old")]


def test_an_old_server_on_the_path_is_passed_over_and_no_child_is_left_behind(tmp_path):
    old = tmp_path / "nats-server"
    old.write_text("#!/bin/sh\necho nats-server: v2.9.10\n")
    old.chmod(0o755)
    with Server(tmp_path, {"PATH": str(tmp_path)}) as server:
        children = server.children()
        assert set(children) == {"nats", "edge", "lobby", "engine", "ai", "log"}
        os.killpg(server.process.pid, signal.SIGTERM)
        server.process.wait(30)
        assert "NATS error" not in server.output
        assert (server.process.returncode, any(map(is_running, children.values()))) == (0, False)
        server.start()
        children = server.children()
        server.process.kill()
        until(lambda: not any(map(is_running, children.values())))


def test_each_service_has_its_name_in_ps_and_reports_only_its_own_metrics(server):
    for name, pid in server.children().items():
        shown = subprocess.check_output(["ps", "-ww", "-o", "args=", "-p", str(pid)], text=True)
        assert name == "nats" or shown.strip().endswith(f"facedown serve {name}")
    metrics = until(
        lambda: (text := server.http.get(f"{server.url}/metrics").text).count("facedown_tasks{") == 5 and text
    )
    owners = {"write_conflicts_total": "engine", "bot_faults_total": "ai", "archive_backlog": "log"}
    for metric, service in (owners | {"slow_readers_total": "edge"}).items():
        assert re.findall(rf'^facedown_{metric}{{.*service="(\w+)"', metrics, re.MULTILINE) == [service]


def test_up_says_what_it_waits_for_and_outlasts_a_nats_that_stands_still(tmp_path):
    """A game that is slow to load holds the services back, until NATS has been stopped under them."""
    loading, go_on = tmp_path / "loading", tmp_path / "go_on"
    (game := tmp_path / "slow.py").write_text(
        "import os, time\n"
        f"open({str(loading)!r}, 'w').close()\n"
        f"while not os.path.exists({str(go_on)!r}):\n    time.sleep(0.05)\n"
    )
    server = Server(tmp_path, args=["--game", str(game)])
    with ThreadPoolExecutor(1) as background:
        starting = background.submit(server.start)
        try:
            until(loading.exists, 100)
            os.kill(nats := server.children()["nats"], signal.SIGSTOP)
            go_on.touch()
            until(lambda: "stopped with status 75; restarting it" in server.output, 60)
            until(lambda: re.search(r"still starting after \d+ s; waiting for (the|these) services", server.output), 60)
            os.kill(nats, signal.SIGCONT)
            starting.result()
            assert server.is_ready()
        finally:
            server.stop()


def test_a_service_that_cannot_start_stops_up(tmp_path):
    done = subprocess.run(
        [FACEDOWN, "up", "--port", "0", "--data-dir", tmp_path],
        env=clean_environment({"FACEDOWN_DATABASE_URL": "oracle://nowhere"}),
        capture_output=True,
        text=True,
        timeout=100,
    )
    assert done.returncode == 1 and "FACEDOWN_DATABASE_URL should look like" in done.stderr
    assert done.stderr.endswith("facedown: log could not start (status 1).\n")


def test_of_two_writers_of_one_file_each_publishes_only_its_own_whole_content(tmp_path):
    file = tmp_path / "backup.gz"
    first, second = replacing(file), replacing(file)
    first.__enter__().write(b"whole")
    second.__enter__().write(b"pa")
    first.__exit__(None, None, None)
    second.__exit__(KeyboardInterrupt, KeyboardInterrupt(), None)
    assert ([*tmp_path.iterdir()], file.read_bytes()) == ([file], b"whole")
