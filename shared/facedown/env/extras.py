"""Saying which extra to install."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"This needs the extra facedown[{extra}]. In Facedown's folder, run: pip install '.[{extra}]'",
            name=error.name,
        ) from error
