"""The life of a service's process."""

import asyncio
import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial
from importlib.metadata import version

import nats.errors
import nats.micro
import structlog
import uvloop
from nats.micro.request import Request
from nats.micro.service import Service as MicroService

from facedown_server.bus import metrics
from facedown_server.bus.connection import Bus, Handler
from facedown_server.bus.settings import Settings, StartupError

Service = Callable[[Bus, Settings], AbstractAsyncContextManager[Mapping[str, Handler]]]
"""Starts a service, gives its handlers by subject, and stops it on leaving."""


def run(name: str, service: Service, settings: Settings) -> None:
    if settings.nats_url is None:
        raise StartupError("Set FACEDOWN_NATS_URL to run a single service, or use `facedown up` to run them all.")
    _configure_logging(name)
    uvloop.run(_serve(name, service, settings, settings.nats_url))


async def _serve(name: str, service: Service, settings: Settings, nats_url: str) -> None:
    bus = Bus(name)
    await bus.connect(nats_url)
    stopping = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    try:
        async with service(bus, settings) as handlers:
            micro = await _register(bus, handlers)
            await metrics.offer(bus)
            _calm_the_collector()
            await stopping.wait()
            # NATS may be going down too.
            with suppress(TimeoutError, nats.errors.Error):
                await asyncio.wait_for(micro.stop(), 1)
                await bus.finish_answering()
    except nats.errors.Error as error:
        raise StartupError(f"The {name} service cannot use NATS; is JetStream on? {error}") from None
    finally:
        await bus.close()


async def _register(bus: Bus, handlers: Mapping[str, Handler]) -> MicroService:
    async def dispatch(handler: Handler, request: Request) -> None:
        bus.answer(request._msg, handler)

    micro = await nats.micro.add_service(
        bus.nats, name=f"facedown-{bus.name}", version=version("facedown"), metadata={"host": socket.gethostname()}
    )
    for subject, handler in handlers.items():
        await micro.add_endpoint(name=subject.rpartition(".")[2], subject=subject, handler=partial(dispatch, handler))
    return micro


def _calm_the_collector() -> None:
    """A move's garbage is freed by reference counts. Looking for cycles every 700 objects would only slow it."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


def _configure_logging(name: str) -> None:
    logging.basicConfig(level=logging.WARNING)
    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            lambda logger, method, entry: {"service": name, **entry},
            # Plain tracebacks: the richer kinds print local variables, and those hold cards and tokens.
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(),
        ],
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )
