"""The lobby's buckets. Together with the log and the archive, they are all that a backup needs."""

from nats.js.kv import KeyValue

from facedown_server.bus.connection import Bus

_WEEK = 7 * 86400

BUCKETS = {"logins": None, "users": None, "seals": None, "challenges": 600, "openings": _WEEK, "lonely": _WEEK}
"""For each, the seconds after which a key expires."""


async def open_bucket(bus: Bus, name: str) -> KeyValue:
    bus.storage.writes_to(f"KV_{name}")
    return await bus.create_bucket(name, ttl=BUCKETS[name])
