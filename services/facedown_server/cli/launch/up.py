"""`facedown up`: everything on one machine."""

import asyncio
import http.client
import shlex
import signal
import sys
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

from nats.errors import Error as NatsError

from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import StartupError
from facedown_server.cli.launch import data_folder, embedded_nats
from facedown_server.cli.launch.children import Child, stop
from facedown_server.cli.launch.nats_config import USERS
from facedown_server.cli.launch.nats_keeper import keep_writing
from facedown_server.contracts.health_calls import SERVICES
from facedown_server.runtime.ports import listen_on
from facedown_server.runtime.settings import Settings
from facedown_server.stores import restoring

_READY_SECONDS = 90

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT)


def run_everything(settings: Settings, nats_port: int, engines: int) -> None:
    folder = settings.data_dir
    lock = data_folder.lock(folder)
    with listen_on(settings.host, settings.port) as probe:
        port = probe.getsockname()[1]
        embedded = None if settings.nats_url else embedded_nats.prepare(settings, nats_port)
    urls = embedded.urls if embedded else dict.fromkeys(USERS, settings.nats_url or "")
    environment = {
        "FACEDOWN_DATA_DIR": str(folder),
        "FACEDOWN_GAMES": settings.games,
        "FACEDOWN_HOST": settings.host,
        "FACEDOWN_PORT": str(port),
    }
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    nats: list[Child] = []
    services: list[Child] = []
    try:
        if embedded:
            nats.append(Child("NATS", embedded.command, embedded_nats.environment(), lock))
        asyncio.run(_check_nats(urls["operator"]))
        for name in (*SERVICES, *["engine"] * (engines - 1)):
            command = [sys.executable, sys.argv[0], "serve", name]
            services.append(Child(name, command, {**environment, "FACEDOWN_NATS_URL": urls[name]}, lock))
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
        _wait_until_ready([*nats, *services], host, port)
        _greet(settings, f"[{host}]" if ":" in host else host, port)
        # Not by an exception from here on: it would cancel the tasks, and nats-py can swallow a cancellation.
        stopping = threading.Event()
        for number in _STOP_SIGNALS:
            signal.signal(number, lambda *_: stopping.set())
        asyncio.run(_supervise(nats, services, urls["operator"], folder, stopping))
    except KeyboardInterrupt:
        pass
    finally:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        stop(services)
        stop(nats)


async def _supervise(
    nats: list[Child], services: list[Child], url: str, folder: Path, stopping: threading.Event
) -> None:
    async with asyncio.TaskGroup() as group:
        keepers = [group.create_task(keep_writing(child, url, folder, stopping)) for child in nats]
        while not stopping.is_set():
            for child in (*nats, *services):
                child.restart_if_dead()
            await asyncio.sleep(0.1)
        for keeper in keepers:
            keeper.cancel()


async def _check_nats(url: str) -> None:
    """Checks NATS before the services do, so that a wrong address or half a restore is one error and not five."""
    bus = Bus("up")
    try:
        await bus.connect(url, patience=10)
        # The services wait for JetStream, say if it is off, and look for an unfinished restore again.
        with suppress(NatsError):
            await restoring.require_finished(bus)
    finally:
        if bus.nats.is_connected:
            await bus.close()


def _wait_until_ready(children: list[Child], host: str, port: int) -> None:
    deadline = time.monotonic() + _READY_SECONDS
    while time.monotonic() < deadline:
        for child in children:
            if child.exit_code is not None:
                raise StartupError(f"{child.name} could not start (status {child.exit_code}).")
        try:
            with closing(http.client.HTTPConnection(host, port, timeout=2)) as edge:
                edge.request("GET", "/readyz")
                if edge.getresponse().status == 200:
                    return
        except (OSError, http.client.HTTPException):
            pass
        time.sleep(0.1)
    raise StartupError(f"The services were not ready after {_READY_SECONDS} seconds.")


def _greet(settings: Settings, host: str, port: int) -> None:
    lines = [f"Facedown is ready at http://{host}:{port}", f"Data: {settings.data_dir}"]
    if settings.nats_url is None:
        for user, example in (("operator", "micro ls"), ("subscriber", "sub 'facedown.game.*.public'")):
            path = shlex.quote(str(embedded_nats.url_file(settings.data_dir, user)))
            lines.append(f'NATS as {user}: nats --server "$(cat {path})" {example}')
    print("\n".join(lines), flush=True)
