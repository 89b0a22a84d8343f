"""The server's own secrets, each made up by the first lobby that needs it."""

import secrets
from contextlib import suppress

from nats.js.errors import KeyNotFoundError, KeyWrongLastSequenceError
from nats.js.kv import KeyValue


async def server_secret(seals: KeyValue, name: str) -> bytes:
    """Returns 64 hex digits. Read it each time, since a restore replaces it under running lobbies."""
    try:
        secret = await seals.get(name)
    except KeyNotFoundError:
        with suppress(KeyWrongLastSequenceError):
            await seals.create(name, secrets.token_hex(32).encode())
        secret = await seals.get(name)
    assert secret.value
    return secret.value
