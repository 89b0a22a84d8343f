"""Every process's Prometheus metrics, gathered over NATS so that one scrape of an edge covers them all."""

import asyncio
import sys
from collections import deque
from collections.abc import Callable, Iterable
from functools import partial

from nats.aio.msg import Msg
from prometheus_client import REGISTRY, Counter, Gauge, Histogram, Metric, disable_created_metrics, generate_latest
from prometheus_client.registry import Collector
from pydantic_core import from_json

from facedown_server.bus.connection import Bus
from facedown_server.contracts.health_calls import METRICS, MetricFamily

_GATHER_SECONDS = 0.4
_RECENT_SECONDS = 10


async def offer(bus: Bus) -> None:
    disable_created_metrics()  # type: ignore[no-untyped-call]
    _offer_recent_least(bus, Gauge("facedown_tasks", "Running asyncio tasks"), lambda: len(asyncio.all_tasks()))
    Gauge("facedown_subscriptions", "NATS subscriptions").set_function(lambda: bus.nats.subscription_count)

    async def report(request: object) -> list[MetricFamily]:
        own = {"service": bus.name, "replica": bus.id}
        return [
            (each.name, each.documentation, each.type, [(s.name, s.labels | own, s.value) for s in each.samples])
            for each in REGISTRY.collect()
        ]

    await bus.listen(METRICS.subject, partial(bus.answers.start, METRICS.handled_by(report)))


def _offer_recent_least(bus: Bus, gauge: Gauge, count: Callable[[], int]) -> None:
    """Reports the least count of the last seconds. That still shows a leak, but not a bot that thinks in secret."""
    recent: deque[int] = deque(maxlen=_RECENT_SECONDS)

    async def look() -> None:
        recent.append(count())

    bus.every(1, look)
    gauge.set_function(lambda: min([count(), *recent]))


def declared_in(package: str) -> set[Collector]:
    """Finds the metrics that the package's modules registered when they were imported."""
    modules = [module for name, module in sys.modules.items() if name.startswith(f"{package}.")]
    return {each for module in modules for each in vars(module).values() if type(each) in (Counter, Gauge, Histogram)}


async def gather(bus: Bus) -> bytes:
    return generate_latest(_Gathered(await bus.survey(METRICS.subject, _GATHER_SECONDS)))


class _Gathered(Collector):
    def __init__(self, replies: list[Msg]) -> None:
        self._replies = replies

    def collect(self) -> Iterable[Metric]:
        families: dict[str, Metric] = {}
        for reply in self._replies:
            for name, documentation, kind, samples in from_json(reply.data):
                family = families.setdefault(name, Metric(name, documentation, kind))
                for sample in samples:
                    family.add_sample(*sample)
        return families.values()
