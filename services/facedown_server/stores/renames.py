"""The names that take the place of stored ones, after an admin's renaming or the deletion of an account.

Stored JSON names a person as `{"id":"u…","name":"…"}`, wherever that is, and a bot's account has `"bot":true` after
the name. So one pattern finds every mention, and all else stays byte for byte as it was. Inside a JSON string the
quotes are escaped, so no user's text can match.
"""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.json import decode, encode
from typing_extensions import TypedDict

from facedown.protocol.bot_names import is_bot_name
from facedown.protocol.requests import USER_ID
from facedown.protocol.views import BOT_PREFIX
from facedown_server.bus.connection import Bus
from facedown_server.stores.documents import Documents, OptionalBucket

T = TypeVar("T")

FOR_EVER = "9999"
"""The `until` of an account that is deleted. It sorts after every time."""

_MENTION = re.compile(rb'\{"id":"(%b)","name":("(?:[^"\\]|\\.)*")(,"bot":true)?\}' % USER_ID.encode())
_A_BOT = b'{"id":"%b' % BOT_PREFIX.encode()


class Rename(TypedDict):
    """It applies to the games that were opened, and the messages that were said, up to the time `until`."""

    name: str
    until: str


Renames = Mapping[str, Rename]
"""By user id."""


async def open_renames(bus: Bus, *, is_written: bool) -> Documents[Rename]:
    bucket = OptionalBucket(bus, "renames", "renaming and deleting users", is_written=is_written)
    await bucket.open()
    return Documents(bus, bucket, "user")


def mentioned_in(json: bytes) -> set[str]:
    return {user_id.decode() for user_id, *_ in _MENTION.findall(json)}


def nameless(json: bytes) -> bytes:
    return _MENTION.sub(rb'"\1"', json)


def renamed_json(json: bytes, renames: Renames, made_at: str, *, keep_bot_names: bool = False) -> bytes:
    def replacement(mention: re.Match[bytes]) -> bytes:
        rename = renames.get(mention[1].decode())
        if rename is None or rename["until"] < made_at or (keep_bot_names and is_bot_name(decode(mention[2]))):
            return mention[0]
        return b'{"id":"%b","name":%b%b}' % (mention[1], encode(rename["name"]), mention[3] or b"")

    return _MENTION.sub(replacement, json) if renames else json


def renamed(value: T, renames: Renames, made_at: str) -> T:
    changed: T = decode(renamed_json(encode(value), renames, made_at)) if renames else value
    return changed


def renamed_log(records: Sequence[bytes], renames: Renames, opened_at: str) -> list[bytes]:
    """A bot takes a name that no person at its table has. A game would not verify without the name that it avoided."""
    has_bots = bool(renames) and any(_A_BOT in record for record in records)
    return [renamed_json(record, renames, opened_at, keep_bot_names=has_bots) for record in records]
