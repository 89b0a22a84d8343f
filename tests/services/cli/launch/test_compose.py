"""docker-compose.yml, run as plain processes: its commands and settings, with local folders and ports."""

import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import asyncpg
import httpx

from tests.support.compose import ROOT, SERVICES, Compose
from tests.support.players import Player, ok, started
from tests.support.postgres import postgres
from tests.support.stack import Server, in_background, until
from tests.support.subscribers import leaderboard

FIVE = ("edge", "lobby", "engine", "ai", "log")


def test_only_the_edge_is_open_and_everything_that_stays_up_has_a_health_check():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["edge"]
    assert [name for name, service in SERVICES.items() if "healthcheck" not in service] == ["credentials", "operator"]


def test_the_operator_can_write_only_to_a_folder_of_the_host():
    operator = SERVICES["operator"]
    writable = [volume for volume in operator["volumes"] if not volume.endswith(":ro")]
    assert operator["read_only"] and writable == [f"${{FACEDOWN_BACKUPS:-./backups}}:{operator['working_dir']}"]
    # Docker would create a missing folder for root, and the operator is not root.
    assert (ROOT / "backups").is_dir()


def test_an_empty_passwords_file_locks_nobody_out(tmp_path):
    def handed_out():
        return {path: path.read_text() for path in compose.secrets.glob("*/*") if path.name != "passwords.json"}

    compose = Compose(tmp_path)
    assert compose.provision() == (0, "")
    before = handed_out()
    for name in ("operator/passwords.json", "postgres/password", "nats/nats.conf"):
        (compose.secrets / name).write_text("")
    code, messages = compose.provision()
    assert (code, handed_out()) == (0, before)
    assert "password is the same as before" in messages


@contextmanager
def services(compose):
    with ExitStack() as stack:
        for name in FIVE:
            command = [part.replace("0.0.0.0", "127.0.0.1") for part in SERVICES[name]["command"]]
            stack.callback(stack.enter_context(subprocess.Popen(command, env=compose.environment(name))).kill)
        url = f"http://127.0.0.1:{compose.port}"
        http = stack.enter_context(httpx.Client(base_url=f"{url}/api/v1", trust_env=False, timeout=30))
        server = SimpleNamespace(http=http, url=url)
        server.log_in = lambda name: Server.log_in(server, name)
        until(lambda: Server.is_ready(server), 100)
        yield server


def test_its_commands_play_into_postgres_back_up_and_restore_under_a_running_subscriber(tmp_path):
    def operator(*args):
        command = [*SERVICES["operator"]["entrypoint"], *args]
        subprocess.run(command, env=compose.environment("operator"), cwd=host_folder, check=True)

    def finish_a_game(server):
        game, ada, _ = started(server)
        ok(ada.act(game, "resign"))
        until(lambda: game in counted() and (game,) in query(database, "SELECT id FROM games"), 60)
        return game, ada

    (host_folder := tmp_path / "backups").mkdir()
    with postgres() as admin, ExitStack() as stack:
        compose = Compose(tmp_path, postgres=admin.partition("@")[2].partition("/")[0])
        assert compose.provision() == (0, "")
        password = (compose.secrets / "postgres/password").read_text()
        database = (compose.secrets / "log/facedown_database_url").read_text()
        query(admin, f"CREATE USER facedown PASSWORD '{password}'")
        query(admin, "CREATE DATABASE facedown OWNER facedown")

        with compose.nats(), services(compose) as server:
            for name in FIVE:
                check, env = SERVICES[name]["healthcheck"]["test"][1:], compose.environment(name)
                until(lambda check=check, env=env: subprocess.run(check, env=env).returncode == 0)
            url = (compose.secrets / "operator/subscriber.url").read_text()
            counted = stack.enter_context(leaderboard(url, tmp_path))
            before, ada = finish_a_game(server)
            operator("backup", "backup.gz")
        assert [path.name for path in host_folder.iterdir()] == ["backup.gz"]

        shutil.rmtree(compose.stores[0])
        query(admin, "DROP DATABASE facedown WITH (FORCE)")
        query(admin, "CREATE DATABASE facedown OWNER facedown")
        assert compose.provision() == (0, "")
        with compose.nats():
            operator("restore", "backup.gz")
            with services(compose) as server:
                finish_a_game(server)
                assert Player(server, token=ada.token).view(before)["status"] == "finished"


def query(url, sql):
    async def run():
        connection = await asyncpg.connect(url)
        try:
            return [tuple(row) for row in await connection.fetch(sql)]
        finally:
            await connection.close()

    return in_background(run())
