"""Stopping a `warm_up` after a few compiled functions. Numba is not imported here, since not every game needs it."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

counted_functions: list[Any] = []
"""What `numba.njit` has returned."""
_stop_at = math.inf


def compile_part(warm_up: Callable[[], None], most: float) -> bool:
    """Runs `warm_up`, but stops it once `most` functions have been compiled. Returns whether any was.

    The compiler keeps about 2 MB for each function until its process ends. The next process finds them on disk.
    """
    global _stop_at
    before = _count_compiled()
    _stop_at = before + most
    try:
        with suppress(_Enough):
            warm_up()
    finally:
        _stop_at = math.inf
    return _count_compiled() > before


def stop_at_limit() -> None:
    """Is called before each function is compiled."""
    if _count_compiled() >= _stop_at:
        raise _Enough


class _Enough(BaseException):
    """Numba would take an `Exception` for an error in the code."""


def _count_compiled() -> int:
    return sum(len(function.signatures) - function.stats.cache_hits.total() for function in counted_functions)
