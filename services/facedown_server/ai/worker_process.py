"""What every job in a worker process needs: the games, and a limit on its time."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from facedown.games.catalog import load_catalog
from facedown.kit.rules.game import Game
from facedown.kit.rules.tracebacks import describe_error

_NICENESS = 5
"""People's moves go first."""


class Fault(Exception):
    """Is raised in place of the game's own exception, which the service may be unable to unpickle."""


@cache
def loaded_games(files: tuple[Path, ...]) -> dict[str, Game]:
    # Ctrl-C reaches the whole process group, and the service ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    games = load_catalog(files).games
    os.nice(_NICENESS)
    return games


@contextmanager
def at_most(seconds: float) -> Iterator[None]:
    """An alarm with no handler ends the process: also inside compiled code, and when the service has died."""
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    except BaseException as error:
        raise Fault(describe_error(error)) from None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
