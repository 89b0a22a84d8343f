"""The most that one command may make the server store or send. NATS carries no message of over a megabyte."""

from msgspec.json import encode

from facedown.kit.core.declarations import RulesError
from facedown.kit.play.match import Decision

MAX_BYTES = 1_000_000
"""The limit leaves room under NATS's 1,048,576 for headers and for what is added on the way."""


def require_fit(kind: str, decision: Decision) -> bytes:
    """Returns the record as it is stored. Raises `RulesError` if it, or an update made from it, is too large.

    An update holds at most the record's events and one seat's `legal`, so the sum of those two must fit.
    """
    record = encode(decision.record)
    stored = len(record)
    if stored > MAX_BYTES:
        raise RulesError(
            f"{kind}: One command made a record of {stored:,} bytes, and the limit is {MAX_BYTES:,}. "
            "Set only the part of a variable that changes, and keep large values out of the table."
        )
    for seat, actions in decision.legal.items():
        beside = [each[seat] for each in (decision.forms, decision.guides) if seat in each]
        offered = len(encode((actions, *beside) if beside else actions))
        if stored + offered > MAX_BYTES:
            raise RulesError(
                f"{kind}: Seat {seat} is offered {len(actions):,} actions in {offered:,} bytes, beside {stored:,} of "
                f"events, and the limit is {MAX_BYTES:,}. Offer fewer, or split the choice into steps."
            )
    return record
