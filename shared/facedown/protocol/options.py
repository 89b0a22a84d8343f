"""The options that every game takes besides its own. A table's `options` holds them only where they are in use."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from facedown.protocol.requests import Request


class Clock(Request):
    initial: Annotated[float, Field(gt=0, le=86400)]
    increment: Annotated[float, Field(ge=0, le=3600)] = 0


class TableOptions(Request):
    clock: Clock | None = None
    unlisted: bool = False

    def in_use(self) -> dict[str, Any]:
        return {name: value for name, value in self.model_dump(mode="json").items() if value}


TABLE_OPTIONS = frozenset(TableOptions.model_fields)


def is_unlisted(options: Mapping[str, Any]) -> bool:
    return options.get("unlisted") is True
