"""Starting the services of `facedown up` as forks of it, so that Python and the libraries are in memory only once."""

import os
import sys
from functools import partial
from importlib import import_module

from prometheus_client import REGISTRY
from prometheus_client.registry import Collector

from facedown.games.catalog import built_in_games
from facedown_server.bus.calls import ServiceName
from facedown_server.bus.errors import StartupError, TooSlow
from facedown_server.cli.launch.children import Fork, Process, start_program
from facedown_server.cli.reporting import report
from facedown_server.contracts.health_calls import SERVICES
from facedown_server.runtime import metrics
from facedown_server.runtime.forking import die_with_parent, fork
from facedown_server.runtime.service import run
from facedown_server.runtime.settings import Settings

_FORKS = sys.platform == "linux"
"""The system libraries of macOS may crash in a fork, so there each service is a program of its own."""


class Services:
    """Imports the code. Added games are left out: they may start threads, and a restart should read them again."""

    def __init__(self, settings: Settings, lock: int) -> None:
        self._settings = settings
        self._lock = lock
        self._metrics: dict[ServiceName, set[Collector]] = {}
        if not _FORKS:
            return
        for name in SERVICES:
            import_module(f"facedown_server.{name}.service")
            self._metrics[name] = metrics.declared_in(f"facedown_server.{name}")
            for metric in self._metrics[name]:
                REGISTRY.unregister(metric)
        built_in_games()
        import_module("facedown_server.edge.app").unconnected_app(settings.origins)

    def start(self, name: ServiceName, nats_url: str) -> Process:
        if not _FORKS:
            return start_program([sys.executable, sys.argv[0], "serve", name], self._environment(nats_url), self._lock)
        return Fork(fork(f"facedown serve {name}", partial(self._serve, name, nats_url), keep=[self._lock]))

    def _environment(self, nats_url: str) -> dict[str, str]:
        """The settings that flags may have given. A game's own code may read them too."""
        return {
            "FACEDOWN_DATA_DIR": str(self._settings.data_dir),
            "FACEDOWN_GAMES": self._settings.games,
            "FACEDOWN_HOST": self._settings.host,
            "FACEDOWN_PORT": str(self._settings.port),
            "FACEDOWN_NATS_URL": nats_url,
        }

    def _serve(self, name: ServiceName, nats_url: str) -> int:
        die_with_parent()
        os.environ.update(self._environment(nats_url))
        for metric in self._metrics[name]:
            REGISTRY.register(metric)
        try:
            run(name, self._settings.model_copy(update={"nats_url": nats_url}))
        except StartupError as error:
            report(str(error))
            return os.EX_TEMPFAIL if isinstance(error, TooSlow) else 1
        return 0
