"""Opening one of the buckets that `contracts/buckets.py` lists."""

from nats.js.kv import KeyValue

from facedown_server.bus.connection import Bus
from facedown_server.contracts.buckets import BUCKETS


async def open_bucket(bus: Bus, name: str) -> KeyValue:
    bus.storage.writes_to(f"KV_{name}")
    return await bus.create_bucket(name, ttl=BUCKETS[name])
