"""A key as the client keeps it: the user's id, a dot, and the Ed25519 seed in hex."""

import re
import secrets

import httpx
from nacl.signing import SigningKey

from facedown.protocol.logins import Purpose, signed_text
from facedown.protocol.requests import USER_ID


def new_key(user_id: str) -> str:
    return f"{user_id}.{secrets.token_hex(32)}"


def owner(key: str) -> str:
    if not re.fullmatch(rf"{USER_ID}\.[0-9a-f]{{64}}", key):
        raise ValueError("That is not a whole key, as `add_key` returns one.")
    return key.partition(".")[0]


def proof(key: str, purpose: Purpose, url: str, challenge: str) -> dict[str, str]:
    """Names the address that this client itself uses, never one that a server suggests."""
    address, pair = httpx.URL(url), SigningKey(bytes.fromhex(key.partition(".")[2]))
    origin = f"{address.scheme}://{address.netloc.decode()}"
    signature = pair.sign(signed_text(purpose, origin, owner(key), challenge)).signature
    return {"key": bytes(pair.verify_key).hex(), "origin": origin, "challenge": challenge, "signature": signature.hex()}
