"""Turning what a caller gives into the JSON that is sent."""

from pydantic_core import PydanticSerializationError, to_json

from facedown.protocol.errors import Refused


def encoded(body: object) -> bytes:
    """A body that is not JSON, such as text with a lone surrogate, is refused here as the server would refuse it."""
    try:
        return to_json(body)
    except PydanticSerializationError as error:
        raise Refused(f"That cannot be sent as JSON. {error}", "INVALID_REQUEST") from None
