"""The compose files' NATS nodes and credentials step, as plain processes with local folders and ports."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import yaml

from facedown_server.cli.launch.embedded_nats import find_server
from tests.support.paths import ROOT
from tests.support.stack import clean_environment, free_port

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


class Compose:
    def __init__(self, folder, nodes=1, postgres="127.0.0.1:1"):
        self.secrets = folder / "secrets"
        self.port = free_port()
        self.stores = [folder / name for name in ("data", "data-2", "data-3")[:nodes]]
        self._folder, self._postgres = folder, postgres
        # A node is named after its host, so each needs a host of its own.
        self._hosts = [f"127.0.0.{n + 1}" for n in range(nodes)]
        self._ports = [free_port() for _ in range(nodes)]
        self._routes = [f"127.0.0.1:{free_port()}" for _ in range(nodes)]

    def environment(self, name):
        settings = SERVICES[name].get("environment", {})
        defaults = {key: value.partition(":-")[2][:-1] for key, value in settings.items()}
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        local = {"PATH": path, "FACEDOWN_SECRETS_DIR": str(self.secrets / name), "FACEDOWN_PORT": str(self.port)}
        return clean_environment(defaults | local)

    def provisioning(self):
        """The process of the `credentials` container."""
        nodes = ",".join(f"{host}:{port}" for host, port in zip(self._hosts, self._ports, strict=True))
        places = ["--nats", nodes, "--postgres", self._postgres, "--store", self.stores[0]]
        command = [*SERVICES["credentials"]["command"][:-1], self.secrets, *places]
        return subprocess.Popen(command, env=self.environment("credentials"), stderr=subprocess.PIPE, text=True)

    def provision(self):
        """Returns the exit status and the messages."""
        with self.provisioning() as process:
            messages = process.stderr.read()
        return process.returncode, messages

    def url(self, user):
        password = json.loads((self.secrets / "operator/passwords.json").read_text())[user]
        return f"nats://{user}:{password}@127.0.0.1:{self._ports[0]}"

    @contextmanager
    def nats(self, config=None):
        """Runs the nodes on the configuration that was provisioned. Only its addresses and folders are changed."""
        config = config or json.loads((self.secrets / "nats/nats.conf").read_text())
        with ExitStack() as stack:
            for host, port, route, store in zip(self._hosts, self._ports, self._routes, self.stores, strict=True):
                local = {key: value for key, value in config.items() if key not in ("port", "http")}
                local["listen"], local["log_file"] = f"127.0.0.1:{port}", str(self._folder / f"{store.name}.log")
                local["jetstream"] = config["jetstream"] | {"store_dir": str(store)}
                if "cluster" in config:
                    login = config["cluster"]["routes"][0].rpartition("@")[0]
                    routes = [f"{login}@{each}" for each in self._routes]
                    local["cluster"] = config["cluster"] | {"listen": route, "routes": routes}
                (file := self._folder / f"{store.name}.conf").write_text(json.dumps(local))
                process = stack.enter_context(subprocess.Popen([find_server(), "--config", file, "--name", host]))
                stack.callback(process.terminate)
            yield
