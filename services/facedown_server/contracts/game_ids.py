"""Games' ids, and the partitions that they are hashed into. Each partition belongs to one engine at a time."""

import zlib

GAME_ID = "[a-z0-9]{1,32}"
PARTITIONS = 64


def partition(game_id: str) -> int:
    return zlib.crc32(game_id.encode()) % PARTITIONS
