"""What every service can be asked about itself. Each of its replicas answers."""

from typing import get_args

from facedown_server.bus.calls import Call, Empty, ServiceName
from facedown_server.bus.troubles import Trouble

SERVICES: tuple[ServiceName, ...] = get_args(ServiceName)

Sample = tuple[str, dict[str, str], float]
"""A name, labels and a value."""
MetricFamily = tuple[str, str, str, list[Sample]]
"""A name, a description, a Prometheus type and samples."""

METRICS: Call[Empty, list[MetricFamily]] = Call("facedown.metrics", callers=["edge"])

TROUBLES: dict[str, Call[Empty, list[Trouble]]] = {
    service: Call(f"facedown.troubles.{service}", callers=["edge"]) for service in SERVICES
}
