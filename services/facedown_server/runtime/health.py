"""The health check of the compose files: exits 0 if the named service, on this host, answers over NATS."""

import asyncio
import socket
import sys

from nats.aio.msg import Msg
from pydantic_core import from_json

from facedown.protocol.errors import Refused
from facedown_server.bus.connection import Bus
from facedown_server.bus.errors import StartupError
from facedown_server.runtime.settings import read_settings


async def answers(service: str) -> bool:
    def from_here(reply: Msg) -> bool:
        return bool(from_json(reply.data)["metadata"]["host"] == socket.gethostname())

    bus = Bus(service)
    try:
        await bus.connect(read_settings().nats_url or "", patience=2)
        await bus.exchange(f"$SRV.PING.facedown-{service}", b"", is_last=from_here, timeout=2)
    except (StartupError, Refused):
        return False
    await bus.close()
    return True


def main() -> None:
    sys.exit(0 if asyncio.run(answers(sys.argv[1])) else 1)
