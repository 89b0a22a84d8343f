"""A process as a NATS micro service, which is how `nats micro ls`, `info` and `stats` see it.

The endpoints of `nats.micro` answer one request at a time, and cannot follow an engine's partitions. So the bus answers
the calls, and `nats.micro` only reports on them.
"""

import socket
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib.metadata import version

from nats.aio.subscription import Subscription
from nats.micro.service import (
    DEFAULT_QUEUE_GROUP,
    EndpointInfo,
    EndpointStats,
    Service,
    ServiceConfig,
    ServiceInfo,
    ServiceStats,
)

from facedown_server.bus.answers import Endpoint
from facedown_server.bus.connection import Bus

_VERSION = version("facedown")


class MicroService(Service):
    def __init__(self, bus: Bus, endpoints: Sequence[Endpoint]) -> None:
        config = ServiceConfig(
            name=f"facedown-{bus.name}",
            version=_VERSION,
            description=f"Facedown's {bus.name} service",
            metadata={"host": socket.gethostname()},
        )
        super().__init__(bus.nats, config)
        self._bus = bus
        self._call_endpoints = endpoints
        self._call_subscriptions: list[Subscription] = []

    async def start(self) -> None:
        for endpoint in self._call_endpoints:
            if queue := _queue_group(endpoint):
                answer = partial(self._bus.answers.start, endpoint)
                self._call_subscriptions.append(await self._bus.listen(endpoint.subject, answer, queue))
        await super().start()

    async def stop(self) -> None:
        for subscription in self._call_subscriptions:
            await subscription.unsubscribe()
        await super().stop()

    def info(self) -> ServiceInfo:
        endpoints = [EndpointInfo(each.name, each.subject, _queue_group(each)) for each in self._call_endpoints]
        return replace(super().info(), endpoints=endpoints)

    def stats(self) -> ServiceStats:
        return replace(super().stats(), endpoints=[_stats_of(each) for each in self._call_endpoints])


def _queue_group(endpoint: Endpoint) -> str:
    """Replicas share a call through a queue group. A partition's calls have none: its owner subscribes to them."""
    return "" if endpoint.is_partitioned else DEFAULT_QUEUE_GROUP


def _stats_of(endpoint: Endpoint) -> EndpointStats:
    return EndpointStats(
        name=endpoint.name,
        subject=endpoint.subject,
        queue_group=_queue_group(endpoint),
        num_requests=endpoint.requests,
        num_errors=endpoint.errors,
        last_error=endpoint.last_error,
        processing_time=endpoint.nanoseconds,
        average_processing_time=endpoint.nanoseconds // max(endpoint.requests, 1),
        # The `nats` command checks answers against NATS's schema, which refuses the null that nats-py would send.
        data={},
    )
