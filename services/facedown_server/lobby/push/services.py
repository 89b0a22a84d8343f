"""Which push services this server may send to. A user chooses the endpoint, so nothing else may be reached by it."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase

from facedown.protocol.errors import Refused

# Stricter than a URL, so that no parser can find another host in it.
_ENDPOINT = re.compile(r"(https?://[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::(\d{1,5}))?)/[!-~]*")


def origin_of(endpoint: str) -> str:
    found = _ENDPOINT.fullmatch(endpoint)
    if found is None or int(found[2] or 0) > 65535:
        raise Refused("The subscription's “endpoint” is not the address of a push service.", "INVALID_REQUEST")
    return found[1]


def is_allowed(endpoint: str, origins: Sequence[str]) -> bool:
    return any(fnmatchcase(origin_of(endpoint), pattern) for pattern in origins)
