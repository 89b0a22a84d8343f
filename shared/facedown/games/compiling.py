"""Compiling a game's fast model with Numba. Importing this is slow, so only the code that thinks does it."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

_functions: list[Any] = []


def compiler(**options: Any) -> Callable[[Function], Function]:
    """A decorator. What it compiles is kept on disk until any file in that function's folder changes."""

    def compiled(function: Function) -> Function:
        # Numba's cache goes by name, and notices changes only to a function's own file, not to what it calls or reads.
        function.__qualname__ += f"_{_checksum(Path(function.__code__.co_filename).parent):x}"
        _functions.append(numba.njit(cache=True, nogil=True, **options)(function))
        return cast(Function, _functions[-1])

    return compiled


def compile_part(warm_up: Callable[[], None], most: float) -> bool:
    """Runs `warm_up`, but stops it once `most` functions have been compiled. Returns whether any was.

    The compiler keeps about 2 MB for each function until its process ends. The next process finds them on disk.
    """
    before = _count_compiled()

    class Limit(event.Listener):
        def on_start(self, _: event.Event) -> None:
            if _count_compiled() - before >= most:
                raise _Enough

        def on_end(self, _: event.Event) -> None:
            pass

    with suppress(_Enough), event.install_listener("numba:compile", Limit()):
        warm_up()
    return _count_compiled() > before


class _Enough(BaseException):
    """Numba would take an `Exception` for an error in the code."""


def _count_compiled() -> int:
    return sum(len(function.signatures) - function.stats.cache_hits.total() for function in _functions)


@cache
def _checksum(folder: Path) -> int:
    return crc32(b"".join(path.read_bytes() for path in sorted(folder.glob("*.*")) if path.is_file()))
