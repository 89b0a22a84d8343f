"""Parsing and checking the records of a game's log. On data that no engine wrote, these raise one of `UNREADABLE`."""

from collections.abc import Sequence

from msgspec import Raw, Struct
from msgspec.json import Decoder
from pydantic_core import from_json

from facedown.kit.core.history import History
from facedown.kit.core.record import Record


class _Outline(Struct):
    """Enough of a record to tell it from something else, at a fraction of the cost of parsing all of it."""

    n: int
    command: Raw
    events: Raw
    timers: dict[str, float]
    versions: Raw


_parse_outline = Decoder(_Outline).decode


def parse(data: bytes | str) -> Record:
    """Checks only that the data is JSON. Whether it is a record shows when it is folded."""
    record: Record = from_json(data)
    return record


def parse_checked(data: bytes) -> Record:
    """Parses a record that will be used alone, without being folded, and so has its shape checked here."""
    _parse_outline(data)
    record = parse(data)
    # This fails on an event that has no type, so that no caller has to expect one.
    is_final(record)
    return record


def fold(records: Sequence[Record], history: History | None = None) -> History:
    """Adds the records to the history, or to a new one. `History.add` refuses a record that is out of place."""
    history = history or History(records[0]["opening"])
    for record in records:
        history.add(record)
    return history


def check_outlines(log: Sequence[bytes]) -> None:
    """Checks that a whole log has no record missing or out of place, without the cost of folding it."""
    if [_parse_outline(data).n for data in log] != list(range(len(log))):
        raise ValueError("a record is missing or out of place")


def is_final(record: Record) -> bool:
    """Whether the record ends its game, or removes a table that never started."""
    return any(event["type"] in ("end", "remove") for event in record["events"])
