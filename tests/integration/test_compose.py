"""docker-compose.yml, run as plain processes: its commands and settings, with local folders and ports."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import asyncpg
import httpx
import yaml

from facedown_server.cli.embedded_nats import find_server
from tests.players import Player, ok
from tests.postgres import postgres
from tests.stack import Server, clean_environment, free_port, in_background, until

SERVICES = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())["services"]
FIVE = ("edge", "lobby", "engine", "ai", "log")


def test_only_the_edge_is_open_and_everything_that_stays_up_has_a_health_check():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["edge"]
    assert [name for name, service in SERVICES.items() if "healthcheck" not in service] == ["credentials", "operator"]


def test_its_commands_play_a_game_into_postgres(tmp_path):
    secrets, port = tmp_path / "secrets", free_port()

    def environment(name):
        defaults = {key: value.partition(":-")[2][:-1] for key, value in SERVICES[name]["environment"].items()}
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        local = {"PATH": path, "FACEDOWN_SECRETS_DIR": str(secrets / name), "FACEDOWN_PORT": str(port)}
        return clean_environment(defaults | local)

    with ExitStack() as stack:

        def start(command, env=None):
            process = stack.enter_context(subprocess.Popen(command, env=env))
            stack.callback(process.terminate)

        admin = stack.enter_context(postgres())
        places = ["--nats", f"127.0.0.1:{free_port()}", "--monitor", f"127.0.0.1:{free_port()}"]
        places += ["--postgres", admin.partition("@")[2].partition("/")[0], "--store", tmp_path / "nats"]
        provision = [*SERVICES["credentials"]["command"][:-1], secrets, *places]
        subprocess.run(provision, env=environment("credentials"), check=True)
        password = (secrets / "postgres/password").read_text()
        subprocess.run(provision, env=environment("credentials"), check=True)
        assert (secrets / "postgres/password").read_text() == password
        query(admin, f"CREATE USER facedown PASSWORD '{password}'")
        query(admin, "CREATE DATABASE facedown OWNER facedown")

        start([find_server(), "--config", secrets / "nats/nats.conf"])
        for name in FIVE:
            start([part.replace("0.0.0.0", "127.0.0.1") for part in SERVICES[name]["command"]], environment(name))
        http = stack.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}/api/v1", trust_env=False, timeout=30)
        )
        server = SimpleNamespace(http=http, url=f"http://127.0.0.1:{port}")
        until(lambda: Server.is_ready(server), 100)
        for name in FIVE:
            check = SERVICES[name]["healthcheck"]["test"][1:]
            until(lambda check=check, name=name: subprocess.run(check, env=environment(name)).returncode == 0)

        ada = Player(server, token=Server.log_in(server, "Ada")["token"])
        game = ok(ada.act(ada.open(bots=["easy"]), "resign"))["id"]
        until(lambda: "partial" not in ok(ada.get("/games")))
        database = (secrets / "log/facedown_database_url").read_text()
        assert until(lambda: query(database, "SELECT id FROM games")) == [(game,)]


def query(url, sql):
    async def run():
        connection = await asyncpg.connect(url)
        try:
            return [tuple(row) for row in await connection.fetch(sql)]
        finally:
            await connection.close()

    return in_background(run())
