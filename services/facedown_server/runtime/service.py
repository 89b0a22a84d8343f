"""The life of a service's process."""

import asyncio
import gc
import signal
import socket
from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager, suppress
from functools import partial
from importlib.metadata import version

import nats.errors
import nats.micro
import structlog
import uvloop
from nats.js.errors import BadRequestError
from nats.micro.request import Request
from nats.micro.service import Service as MicroService

from facedown_server.bus.connection import Bus, Handler
from facedown_server.bus.errors import StartupError
from facedown_server.runtime import descriptors, metrics
from facedown_server.runtime.logs import log_as_json
from facedown_server.runtime.reports import offer_troubles
from facedown_server.runtime.settings import Settings

log = structlog.get_logger()

Service = Callable[[Bus, Settings], AbstractAsyncContextManager[Mapping[str, Handler]]]
"""Starts a service, gives its handlers by subject, and stops it on leaving."""


def run(name: str, service: Service, settings: Settings) -> None:
    if settings.nats_url is None:
        raise StartupError("Set FACEDOWN_NATS_URL to run a single service, or use `facedown up` to run them all.")
    log_as_json(name)
    descriptors.raise_limit()
    uvloop.run(_serve(name, service, settings, settings.nats_url))


async def _serve(name: str, service: Service, settings: Settings, nats_url: str) -> None:
    bus = Bus(name)
    await bus.connect(nats_url)
    stopping = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    try:
        async with service(bus, settings) as handlers:
            descriptors.watch(bus)
            await offer_troubles(bus)
            micro = await _register(bus, handlers)
            await metrics.offer(bus)
            _calm_the_collector()
            await _until_stopped(bus, stopping)
            # NATS may be going down too.
            with suppress(TimeoutError, nats.errors.Error):
                await asyncio.wait_for(micro.stop(), 1)
                await bus.finish_answering()
    except BadRequestError as error:
        raise StartupError(f"NATS refuses what the {name} service needs: {error.description}.") from None
    except nats.errors.Error as error:
        raise StartupError(f"The {name} service cannot use NATS; is JetStream on? {error}") from None
    finally:
        await bus.close()


async def _until_stopped(bus: Bus, stopping: asyncio.Event) -> None:
    """A service with a closed connection is of no use, so it fails, and whatever started it starts another."""
    await asyncio.wait([bus.spawn(stopping.wait()), bus.spawn(bus.until_closed())], return_when=asyncio.FIRST_COMPLETED)
    if not stopping.is_set():
        log.error("NATS closed the connection, so this service stops", error=str(bus.nats.last_error))
        raise StartupError(f"The {bus.name} service has lost its connection to NATS for good.")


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
