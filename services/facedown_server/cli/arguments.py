"""What the commands share: flags, the settings that result, and errors as one plain line."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from facedown_server.bus.errors import StartupError
from facedown_server.runtime.settings import Settings, read_settings

DataDir = Annotated[Path | None, typer.Option(help="Where games are kept.", show_default="facedown-data")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def settings_with(**flags: Any) -> Settings:
    settings = read_settings().model_copy(update={name: value for name, value in flags.items() if value is not None})
    return settings.model_copy(update={"data_dir": settings.data_dir.expanduser().resolve()})


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except StartupError as error:
        print(f"facedown: {error}", file=sys.stderr)
        raise typer.Exit(1) from None
