"""What every job in a worker process needs: the games, and a limit on its time."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from facedown.games.catalog import load_catalog
from facedown.kit.rules.game import Game
from facedown.kit.rules.tracebacks import describe_error


class Fault(Exception):
    """Is raised in place of the game's own exception, which the service may be unable to unpickle."""


@cache
def loaded_games(files: tuple[Path, ...]) -> dict[str, Game]:
    return load_catalog(files).games


@contextmanager
def at_most(seconds: float) -> Iterator[None]:
    """An alarm with no handler ends the process, also inside compiled code."""
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    except BaseException as error:
        raise Fault(describe_error(error)) from None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
