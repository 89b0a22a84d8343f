"""The life of a service's process."""

import asyncio
import gc
import signal
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from importlib import import_module

import nats.errors
import structlog
import uvloop
from nats.js.errors import BadRequestError

from facedown.protocol.errors import Refused
from facedown_server.bus.answers import Endpoint
from facedown_server.bus.calls import ServiceName
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import StartupError, TooSlow
from facedown_server.contracts.rights import CALLS
from facedown_server.runtime import descriptors, metrics
from facedown_server.runtime.logs import log_as_json
from facedown_server.runtime.micro import MicroService
from facedown_server.runtime.reports import offer_troubles
from facedown_server.runtime.settings import Settings

log = structlog.get_logger()

Service = Callable[[Bus, Settings], AbstractAsyncContextManager[Sequence[Endpoint]]]
"""Starts a service, gives an endpoint for each call that it answers, and stops it on leaving."""


def run(name: ServiceName, settings: Settings) -> None:
    # A move's garbage is freed by reference counts. Looking for cycles every 700 objects slows it, and the imports too.
    gc.set_threshold(20_000, 20, 20)
    if settings.nats_url is None:
        raise StartupError("Set FACEDOWN_NATS_URL to run a single service, or use `facedown up` to run them all.")
    service: Service = import_module(f"facedown_server.{name}.service").service
    log_as_json(name)
    descriptors.raise_limit()
    uvloop.run(_serve(name, service, settings, settings.nats_url))


async def _serve(name: ServiceName, service: Service, settings: Settings, nats_url: str) -> None:
    bus = Bus(name)
    await bus.connect(nats_url)
    stopping = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    try:
        async with service(bus, settings) as endpoints:
            _require_every_call(name, endpoints)
            descriptors.watch(bus)
            await offer_troubles(bus)
            micro = MicroService(bus, endpoints)
            await micro.start()
            await metrics.offer(bus)
            # What is there now stays for good, so the garbage collector need not look at it again.
            gc.freeze()
            # Each collection stops a busy engine for a few milliseconds, so a shorter pause would show in its latency.
            bus.every(5, _collect_young_garbage)
            await _until_stopped(bus, stopping)
            # NATS may be going down too.
            with suppress(TimeoutError, nats.errors.Error):
                await asyncio.wait_for(micro.stop(), 1)
                await bus.answers.finish()
    except BadRequestError as error:
        raise StartupError(f"NATS refuses what the {name} service needs: {error.description}.") from None
    except (TimeoutError, Refused) as error:
        raise TooSlow(f"The {name} service cannot use NATS for now: {str(error) or 'it did not answer'}") from None
    except nats.errors.Error as error:
        raise StartupError(f"The {name} service cannot use NATS; is JetStream on? {error}") from None
    finally:
        await bus.close()


async def _collect_young_garbage() -> None:
    """A quiet service is slow to reach the threshold, and one refusal's traceback can hold a whole game's history."""
    gc.collect(0)


async def _until_stopped(bus: Bus, stopping: asyncio.Event) -> None:
    """A service with a closed connection is of no use, so it fails, and whatever started it starts another."""
    await asyncio.wait([bus.spawn(stopping.wait()), bus.spawn(bus.until_closed())], return_when=asyncio.FIRST_COMPLETED)
    if not stopping.is_set():
        log.error("NATS closed the connection, so this service stops", error=str(bus.nats.last_error))
        raise StartupError(f"The {bus.name} service has lost its connection to NATS for good.")


def _require_every_call(name: ServiceName, endpoints: Sequence[Endpoint]) -> None:
    handled = [endpoint.subject for endpoint in endpoints]
    if missing := [call.subject for call in CALLS[name] if call.subject not in handled]:
        raise StartupError(f"The {name} service has no handler for {', '.join(missing)}.")
