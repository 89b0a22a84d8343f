"""The options that every game takes besides its own. A table's `options` holds them only where they are in use."""

from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from facedown.protocol.requests import Request

MAX_MOVE_SECONDS = 14 * 86400


class Clock(Request):
    initial: Annotated[float, Field(gt=0, le=86400)]
    increment: Annotated[float, Field(ge=0, le=3600)] = 0


class TableOptions(Request):
    clock: Clock | None = None
    unlisted: bool = False
    host_only: bool = False
    rated: bool = False
    move_seconds: Annotated[float, Field(ge=1, le=MAX_MOVE_SECONDS)] | None = None

    @model_validator(mode="after")
    def _has_one_limit_on_time(self) -> Self:
        if self.clock and self.move_seconds:
            raise ValueError("A table has a “clock” or “move_seconds”, but not both.")
        return self

    def in_use(self) -> dict[str, Any]:
        return {name: value for name, value in self.model_dump(mode="json").items() if value}


TABLE_OPTIONS = frozenset(TableOptions.model_fields)
RESERVED_OPTIONS = frozenset({"clock", "unlisted"})
"""No game may have an option of these names. If it has one named like another table option, its own is meant."""


def is_unlisted(options: Mapping[str, Any]) -> bool:
    return options.get("unlisted") is True
