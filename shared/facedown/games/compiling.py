"""Compiling a game's fast model with Numba. Importing this is slow, so only the code that thinks does it."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
from numba.core import event

from facedown.games.compile_limit import counted_functions, stop_at_limit

Function = TypeVar("Function", bound=Callable[..., Any])


class _Limit(event.Listener):
    def on_start(self, _: event.Event) -> None:
        stop_at_limit()

    def on_end(self, _: event.Event) -> None:
        pass


event.register("numba:compile", _Limit())  # type: ignore[no-untyped-call]


def compiler(**options: Any) -> Callable[[Function], Function]:
    """A decorator. What it compiles is kept on disk until any file in that function's folder changes."""

    def compiled(function: Function) -> Function:
        # Numba's cache goes by name, and notices changes only to a function's own file, not to what it calls or reads.
        function.__qualname__ += f"_{_checksum(Path(function.__code__.co_filename).parent):x}"
        counted_functions.append(numba.njit(cache=True, nogil=True, **options)(function))
        return cast(Function, counted_functions[-1])

    return compiled


@cache
def _checksum(folder: Path) -> int:
    return crc32(b"".join(path.read_bytes() for path in sorted(folder.glob("*.*")) if path.is_file()))
