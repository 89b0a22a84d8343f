"""Claims on a game's id, `{game, at, opened}`: made before the engine is asked to open it, and confirmed after."""

import secrets
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from nats.js.errors import APIError, KeyNotFoundError, KeyWrongLastSequenceError
from nats.js.kv import KeyValue
from pydantic_core import to_json

from facedown.protocol.options import is_unlisted
from facedown_server.bus.errors import unavailable

_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"


def new_id(options: Mapping[str, Any]) -> str:
    """An unlisted game's id is all that keeps strangers out, so it has 130 bits."""
    return random_id(26 if is_unlisted(options) else 12)


def random_id(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def claim_on(game_id: str, *, opened: bool, **more: Any) -> bytes:
    return to_json({"game": game_id, "at": time.time(), "opened": opened, **more})


async def make_claim(bucket: KeyValue, key: str, game_id: str) -> KeyValue.Entry | None:
    """Makes a claim, or returns the one that is there."""
    for _ in range(5):
        with suppress(KeyWrongLastSequenceError, APIError):
            await bucket.create(key, claim_on(game_id, opened=False))
            return None
        with suppress(KeyNotFoundError):
            return await bucket.get(key)
    raise unavailable()
