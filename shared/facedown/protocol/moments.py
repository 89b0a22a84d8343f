"""Times as records and messages spell them: UTC to the millisecond, so that they also sort as text."""

from datetime import UTC, datetime


def moment(epoch_seconds: float) -> str:
    return datetime.fromtimestamp(epoch_seconds, UTC).isoformat(timespec="milliseconds")[:-6] + "Z"


def later(start: str, seconds: float) -> str:
    return moment(datetime.fromisoformat(start).timestamp() + seconds)


def seconds_between(start: str, end: str) -> float:
    return (datetime.fromisoformat(end) - datetime.fromisoformat(start)).total_seconds()
