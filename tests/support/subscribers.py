"""Outside services that follow a test server's results."""

import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress

from tests.support.paths import ROOT

EXAMPLE = ROOT / "examples/leaderboard.py"


@contextmanager
def leaderboard(url, folder):
    """Runs the example. Yields a function that gives the ids of the games that it has counted."""
    file = folder / "wins.sqlite"

    def counted():
        assert process.poll() is None, "the leaderboard has stopped"
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(file)) as database:
            return {game for (game,) in database.execute("SELECT game FROM wins")}
        return set()

    with subprocess.Popen([sys.executable, EXAMPLE, url, file]) as process:
        try:
            yield counted
        finally:
            process.terminate()
