"""What a decision offered, kept so that the next action can be accepted without listing the offers a second time."""

from msgspec.json import Encoder, encode

from facedown.protocol.views import ActionJson

RememberedOffers = dict[int, bytes]
"""For each seat, its `legal` with one action on each line. That takes a fraction of the memory of the list itself."""

_encode_lines = Encoder().encode_lines


def remember(legal: list[ActionJson]) -> bytes:
    return b"\n" + _encode_lines(legal)


def was_offered(offers: RememberedOffers, seat: int, sent: ActionJson) -> bool:
    """Whether the action is spelt exactly as it was offered. If not, it may still be legal."""
    return seat in offers and b"\n%b\n" % encode(sent) in offers[seat]
