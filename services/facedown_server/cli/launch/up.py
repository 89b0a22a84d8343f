"""`facedown up`: everything on one machine."""

import asyncio
import os
import shlex
import signal
import threading
from functools import partial

from facedown_server.cli.launch import data_folder, embedded_nats, readiness
from facedown_server.cli.launch.children import Child, nats_child, stop
from facedown_server.cli.launch.nats_config import USERS
from facedown_server.cli.launch.nats_keeper import keep_writing
from facedown_server.cli.launch.services import Services
from facedown_server.cli.launch.waiting import Waiting
from facedown_server.contracts.health_calls import SERVICES
from facedown_server.runtime.logs import silence_log
from facedown_server.runtime.ports import listen_on
from facedown_server.runtime.settings import Settings

_STOP_SIGNALS = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT)


def run_everything(settings: Settings, nats_port: int, engines: int) -> None:
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    # Whoever started us may have left this ignored, and we could then not wait for our children.
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    silence_log()
    waiting = Waiting("the data folder")
    nats: Child | None = None
    services: list[Child] = []
    try:
        lock = data_folder.lock(settings.data_dir)
        with listen_on(settings.host, settings.port) as probe:
            settings = settings.model_copy(update={"port": probe.getsockname()[1]})
            embedded = None if settings.nats_url else embedded_nats.prepare(settings, nats_port)
        urls = embedded.urls if embedded else dict.fromkeys(USERS, settings.nats_url or "")
        waiting.what = "NATS"
        nats = nats_child(embedded.command, embedded_nats.environment(), lock) if embedded else None
        asyncio.run(readiness.check_nats(urls["operator"], nats))
        waiting.what = "Python to load the services' code"
        code = Services(settings, lock)
        for name in SERVICES:
            for _ in range(engines if name == "engine" else 1):
                services.append(Child(name, partial(code.start, name, urls[name])))
        # Not by an exception from here on: it would cancel the tasks, and nats-py can swallow a cancellation.
        stopping = threading.Event()
        for number in _STOP_SIGNALS:
            signal.signal(number, lambda *_: stopping.set())
        asyncio.run(_supervise(nats, services, urls["operator"], settings, waiting, stopping))
    except KeyboardInterrupt:
        pass
    finally:
        waiting.end()
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        stop(services)
        stop([nats] if nats else [])


async def _supervise(
    nats: Child | None, services: list[Child], url: str, settings: Settings, waiting: Waiting, stopping: threading.Event
) -> None:
    """Until the server is ready, a child that dies stops it, unless that child only found the machine too slow."""

    async def greet_when_ready() -> None:
        host = settings.local_host
        await readiness.until_ready(url, host, settings.port, waiting, stopping)
        waiting.end()
        if not stopping.is_set():
            _greet(settings, f"[{host}]" if ":" in host else host)

    starting = asyncio.create_task(greet_when_ready())
    tasks = [starting]
    if nats:
        tasks.append(asyncio.create_task(keep_writing(nats, url, settings.data_dir, stopping)))
    try:
        while not stopping.is_set():
            for child in filter(None, (nats, *services)):
                if not starting.done() and child.exit_code not in (None, os.EX_TEMPFAIL):
                    readiness.require_started(child)
                child.restart_if_dead()
            for task in filter(asyncio.Task.done, tasks):
                task.result()
            await asyncio.sleep(0.1)
    finally:
        stopping.set()


def _greet(settings: Settings, host: str) -> None:
    lines = [f"Facedown is ready at http://{host}:{settings.port}", f"Data: {settings.data_dir}"]
    if settings.nats_url is None:
        for user, example in (("operator", "micro ls"), ("subscriber", "sub 'facedown.game.*.public'")):
            path = shlex.quote(str(embedded_nats.url_file(settings.data_dir, user)))
            lines.append(f'NATS as {user}: nats --server "$(cat {path})" {example}')
    print("\n".join(lines), flush=True)
