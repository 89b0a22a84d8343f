"""Starting the services of `facedown up` as forks of it, so that Python and the libraries are in memory only once."""

import os
import sys
from collections.abc import Mapping
from functools import partial
from importlib import import_module
from importlib.metadata import entry_points

from prometheus_client import REGISTRY
from prometheus_client.registry import Collector

from facedown_server.bus.calls import ServiceName
from facedown_server.bus.errors import StartupError, TooSlow
from facedown_server.cli.launch.children import Fork, Process, report, start_program
from facedown_server.contracts.health_calls import SERVICES
from facedown_server.runtime import metrics
from facedown_server.runtime.forking import die_with_parent, fork
from facedown_server.runtime.service import run
from facedown_server.runtime.settings import read_settings

_FORKS = sys.platform == "linux"
"""The system libraries of macOS may crash in a fork, so there each service is a program of its own."""


class Services:
    """Imports the code. Added games are left out: they may start threads, and a restart should read them again."""

    def __init__(self, lock: int) -> None:
        self._lock = lock
        self._metrics: dict[ServiceName, set[Collector]] = {}
        if not _FORKS:
            return
        for name in SERVICES:
            import_module(f"facedown_server.{name}.service")
            self._metrics[name] = metrics.declared_in(f"facedown_server.{name}")
            for metric in self._metrics[name]:
                REGISTRY.unregister(metric)
        for entry in entry_points(group="facedown.games"):
            if entry.module.startswith("facedown."):
                entry.load()

    def start(self, name: ServiceName, environment: Mapping[str, str]) -> Process:
        if not _FORKS:
            return start_program([sys.executable, sys.argv[0], "serve", name], environment, self._lock)
        return Fork(fork(f"facedown serve {name}", partial(self._serve, name, environment), keep=[self._lock]))

    def _serve(self, name: ServiceName, environment: Mapping[str, str]) -> int:
        die_with_parent()
        os.environ.update(environment)
        for metric in self._metrics[name]:
            REGISTRY.register(metric)
        try:
            run(name, read_settings())
        except StartupError as error:
            report(str(error))
            return os.EX_TEMPFAIL if isinstance(error, TooSlow) else 1
        return 0
