"""Times as records and messages spell them: UTC to the millisecond, so that they also sort as text."""

from datetime import UTC, datetime
from functools import lru_cache

_UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}


def moment(epoch_seconds: float) -> str:
    second, microsecond = divmod(round(epoch_seconds * 1e6), 1_000_000)
    return f"{_second(second)}.{microsecond // 1000:03}Z"


@lru_cache(maxsize=16)
def _second(epoch_seconds: int) -> str:
    return datetime.fromtimestamp(epoch_seconds, UTC).isoformat()[:-6]


def later(start: str, seconds: float) -> str:
    return moment(datetime.fromisoformat(start).timestamp() + seconds)


def seconds_between(start: str, end: str) -> float:
    return (datetime.fromisoformat(end) - datetime.fromisoformat(start)).total_seconds()


def duration(seconds: float) -> str:
    """A length of time in the largest unit that measures it evenly, such as "3 days" or "90 minutes"."""
    unit = next((unit for unit, length in _UNITS.items() if seconds % length == 0), "second")
    count = int(seconds // _UNITS[unit])
    return f"{count} {unit}{'s' * (count != 1)}"
