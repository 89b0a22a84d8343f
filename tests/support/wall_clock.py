"""A time of day that a test can move, for the processes that it starts. Their monotonic clocks are left alone.

Under libfaketime 0.9.10, `time.sleep` fails in those processes; asyncio's sleep works.
"""

import sys
from pathlib import Path


def find_libfaketime():
    return next((path for folder in ("/usr/lib", "/usr/local/lib") for path in _libraries(Path(folder))), None)


def _libraries(folder):
    return [*folder.glob("faketime/libfaketimeMT.so.1"), *folder.glob("*/faketime/libfaketimeMT.so.1")]


NO_LIBFAKETIME = "Moving a process's time of day needs libfaketime, on Linux."


class WallClock:
    def __init__(self, folder):
        library = find_libfaketime()
        assert library, NO_LIBFAKETIME
        self._file = Path(folder) / "wall-clock"
        self.offset = 0
        self.jump(0)
        self.environment = {
            "LD_PRELOAD": str(library),
            "FAKETIME_TIMESTAMP_FILE": str(self._file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "FAKETIME_FORCE_MONOTONIC_FIX": "0",
            "NO_FAKE_STAT": "1",
        }

    def jump(self, seconds):
        self.offset += seconds
        written = self._file.with_suffix(".new")
        written.write_text(f"{self.offset:+}\n")
        written.replace(self._file)

    def facedown(self):
        """A `facedown` command whose time this clock moves. `up` sleeps as it stops, so it gets a sleep that works."""
        script = self._file.with_name("facedown")
        lines = [
            "import os, select, sys, time",
            "if 'FAKETIME_NO_CACHE' not in os.environ:",
            f"    os.execve(sys.argv[0], sys.argv, os.environ | {self.environment})",
            "time.sleep = lambda seconds: select.select([], [], [], seconds)",
            "from facedown_server.cli.main import app",
            "app()",
        ]
        script.write_text("\n".join([f"#!{sys.executable}", *lines]))
        script.chmod(0o755)
        return str(script)
