"""`backup` with damage in the way, and `restore` with interruptions."""

import gzip
import json
import os
import pty
import shutil
import signal
import sqlite3
import subprocess
from base64 import b64decode
from contextlib import closing, suppress
from functools import partial

import pytest

from facedown.protocol.subjects import RESULTS_STREAM
from facedown_server.cli.launch import embedded_nats
from facedown_server.log.database import SQLITE_FILE
from facedown_server.runtime.settings import Settings
from facedown_server.stores import restoring
from facedown_server.stores.tables import Tables
from tests.services.cli.launch.test_upgrade import connected
from tests.support.crowd import write_backup
from tests.support.paths import ROOT
from tests.support.players import ok, started
from tests.support.stack import FACEDOWN, Server, clean_environment, in_background, until
from tests.support.subscribers import leaderboard

CROWD = "3,002 users, 25 live games and 125 finished games"


def facedown(*args, data, **env):
    command = [FACEDOWN, *map(str, args), "--data-dir", data]
    done = subprocess.run(command, env=clean_environment(env), capture_output=True, text=True, timeout=100)
    return done.returncode, done.stdout + done.stderr


def items_in(file):
    return [json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()[1:]]


def games_and_keys(file):
    return sorted(
        json.dumps(item, sort_keys=True) for item in items_in(file) if item["type"] in ("live", "finished", "key")
    )


def in_stopped(data, work):
    """Runs `work(bus)` on the NATS store of a folder whose server is not running."""

    async def run():
        async with connected(nats.urls["operator"]) as bus:
            return await work(bus)

    nats = embedded_nats.prepare(Settings(data_dir=data), 0)
    with subprocess.Popen(nats.command) as process:
        try:
            return in_background(run())
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    return write_backup(tmp_path_factory.mktemp("crowd") / "crowd.gz", users=3000, live=20, finished=120)


@pytest.fixture(scope="module")
def restored(crowd):
    assert facedown("restore", crowd, data=crowd.with_name("data")) == (0, f"Restored {CROWD}.\n")
    return crowd.with_name("data")


@pytest.fixture
def data(restored, tmp_path):
    return shutil.copytree(restored, tmp_path / "data")


def test_a_backup_holds_all_that_was_restored_and_a_terminal_sees_its_progress(crowd, data, tmp_path):
    screen, terminal = pty.openpty()
    command = [FACEDOWN, "backup", tmp_path / "again.gz", "--data-dir", data]
    shown = b""
    with subprocess.Popen(
        command, env=clean_environment({"TERM": "xterm"}), stdout=terminal, stderr=terminal
    ) as process:
        os.close(terminal)
        with suppress(OSError), open(screen, "rb", buffering=0) as output:
            while chunk := output.read(4096):
                shown += chunk
    assert process.returncode == 0
    assert all(words.encode() in shown for words in ("Live games", "Users and logins", "100%", f"Saved {CROWD}"))
    assert games_and_keys(tmp_path / "again.gz") == games_and_keys(crowd)


def test_damaged_games_are_named_and_set_aside_and_the_rest_is_saved(crowd, data, tmp_path):
    live = [item for item in items_in(crowd) if item["type"] == "live"]
    finished = next(item["summary"]["id"] for item in items_in(crowd) if item["type"] == "finished")
    last = json.loads(live[3]["records"][-1])
    foreign = {
        live[0]["id"]: b"\xff not ours",
        live[1]["id"]: b'{"hello": "world"}',
        live[2]["id"]: live[2]["records"][0].encode(),
        live[3]["id"]: json.dumps(last | {"n": last["n"] + 1, "events": [{"type": "move"}]}).encode(),
    }

    async def harm(bus):
        for game, record in foreign.items():
            await bus.js.publish(f"facedown.log.{game}", record)
        await bus.js.publish("$KV.users.garbled", b"\xff")

    in_stopped(data, harm)
    with closing(sqlite3.connect(data / SQLITE_FILE)) as database, database:
        database.execute("UPDATE games SET summary = 'not ours' WHERE id = ?", [finished])

    rest = "3,002 users, 21 live games and 124 finished games"
    for command, folder in (("backup", data), ("restore", tmp_path / "new")):
        code, output = facedown(command, tmp_path / "backup.gz", data=folder)
        assert code == 0 and rest in output, output
        assert all(name in output for name in (*foreign, finished, "garbled"))
    aside = {item["what"]: item["parts"] for item in items_in(tmp_path / "backup.gz") if item["type"] == "damaged"}
    assert {game: b64decode(aside[f"Game {game}"][-1]) for game in foreign} == foreign


def test_a_damaged_archive_does_not_stop_the_saving_of_logins_and_live_games(data, tmp_path):
    (data / SQLITE_FILE).write_bytes(b"not a database" * 100)
    code, output = facedown("backup", tmp_path / "backup.gz", data=data)
    assert code == 1 and "lacks the finished games" in output and "file is not a database" in output
    code, output = facedown("restore", tmp_path / "backup.gz", data=tmp_path / "new")
    assert code == 0 and "lacks the finished games" in output
    assert "Restored 3,002 users, 25 live games and 0 finished games" in output


def test_a_bad_page_of_the_archive_costs_only_its_own_game(data, tmp_path):
    with closing(sqlite3.connect(data / SQLITE_FILE)) as database, database:
        [(game,)] = database.execute("SELECT min(id) FROM games")
        [(size,)] = database.execute("PRAGMA page_size")
        database.execute("UPDATE logs SET records = ? WHERE game_id = ?", ["#" * 4 * size, game])
    content = bytearray((data / SQLITE_FILE).read_bytes())
    # A page that a long value fills begins with the number of the value's next page.
    page = content.index(b"#" * (size - 4)) // size * size
    content[page : page + 4] = b"\xff" * 4
    (data / SQLITE_FILE).write_bytes(content)
    code, output = facedown("backup", tmp_path / "backup.gz", data=data)
    assert code == 1 and f"lacks the finished game {game}" in output and "124 finished games" in output


def interrupt_restore(file, data, number):
    """Sends the signal once live games are in NATS, and while users are still being written. Returns the output."""
    command = [FACEDOWN, "restore", file, "--data-dir", data]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    # A shell starts background jobs with SIGINT ignored.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(
        command, env=clean_environment(), start_new_session=True, preexec_fn=heed, **pipes
    ) as process:

        def has_written_a_user():
            with suppress(OSError):
                return any(block.stat().st_size for block in data.glob("nats/jetstream/*/streams/KV_users/msgs/*.blk"))

        until(has_written_a_user, 100)
        os.killpg(process.pid, number)
        output = process.stdout.read()
    assert process.returncode != 0 and "Traceback" not in output, output
    return output


def test_ctrl_c_during_a_restore_leaves_nothing(crowd, tmp_path):
    async def messages(bus):
        return sum(stream.state.messages for stream in await bus.js.streams_info())

    data = tmp_path / "data"
    assert "Nothing was restored" in interrupt_restore(crowd, data, signal.SIGINT)
    assert in_stopped(data, messages) == 0
    assert facedown("restore", crowd, data=data) == (0, f"Restored {CROWD}.\n")


def test_nothing_starts_on_a_restore_that_was_killed_until_it_is_run_again(crowd, tmp_path):
    data = tmp_path / "data"
    interrupt_restore(crowd, data, signal.SIGKILL)
    refusal = "facedown: A restore has begun here and not finished. If it was stopped, run `facedown restore` again.\n"
    assert facedown("up", "--port", 0, data=data) == (1, refusal)

    async def serve_each(bus):
        env = clean_environment({"FACEDOWN_NATS_URL": bus.nats.connected_url.geturl(), "FACEDOWN_DATA_DIR": str(data)})
        commands = ([FACEDOWN, "serve", name] for name in ("lobby", "engine", "log"))
        running = [subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) for command in commands]
        return [process.communicate(timeout=60)[1] for process in running]

    assert in_stopped(data, serve_each) == [refusal] * 3
    assert facedown("restore", crowd, data=data) == (0, f"Restored {CROWD}.\n")
    assert facedown("backup", tmp_path / "again.gz", data=data)[0] == 0
    assert games_and_keys(tmp_path / "again.gz") == games_and_keys(crowd)


def test_a_restore_that_was_killed_after_its_commit_is_finished_only_by_the_same_backup(crowd, data, tmp_path):
    async def mark(bus):
        await Tables.open(bus)
        await restoring.begin(bus)

    in_stopped(data, mark)
    code, output = facedown("restore", write_backup(tmp_path / "other.gz", 0, 0, 0), data=data)
    assert code == 1 and "users or games here already" in output
    assert facedown("restore", crowd, data=data) == (0, f"Restored {CROWD}.\n")


def test_a_running_subscriber_carries_on_after_a_restore_into_a_new_folder(tmp_path):
    def finish_a_game():
        game, ada, _ = started(server)
        ok(ada.act(game, "resign"))
        until(lambda: game in counted(), 60)

    async def delivered():
        async with server.bus() as bus:
            return (await bus.js.consumer_info(RESULTS_STREAM, "leaderboard")).delivered

    with Server(tmp_path) as server, leaderboard(server.nats_url("subscriber"), tmp_path) as counted:
        finish_a_game()
        assert facedown("backup", tmp_path / "backup.gz", data=server.data)[0] == 0
        assert "A server is running" in facedown("restore", tmp_path / "backup.gz", data=server.data)[1]
        server.stop()
        shutil.rmtree(server.data)
        assert facedown("restore", tmp_path / "backup.gz", data=server.data)[0] == 0
        server.start()
        finish_a_game()
        assert in_background(delivered()).stream_seq == 2


def test_a_backup_in_format_2_brings_back_the_subscribers_password_and_consumer(tmp_path):
    async def consumer(bus):
        return await bus.js.consumer_info(RESULTS_STREAM, "leaderboard")

    sample, data = ROOT / "tests/samples/backup-format-2.gz", tmp_path / "data"
    code, output = facedown("restore", sample, data=data)
    assert code == 0 and "Restored 2 users, 5 live games and 5 finished games" in output and "Game damaged" in output
    assert in_stopped(data, consumer).ack_floor.consumer_seq == 2
    [password] = [item["password"] for item in items_in(sample) if item["type"] == "subscriber"]
    assert f"subscriber:{password}@" in (data / "nats-subscriber.url").read_text()
