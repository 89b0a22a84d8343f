"""The built web app's files."""

import re
from contextlib import suppress
from pathlib import Path

STATIC = Path(__file__).with_name("static")
INDEX = STATIC / "index.html"
_APP_SCRIPT = re.compile(rb"assets/index-[\w-]+\.js")


def app_script() -> str | None:
    """The name of the app's first script, which has a hash of the whole build in it."""
    with suppress(FileNotFoundError):
        if found := _APP_SCRIPT.search(INDEX.read_bytes()):
            return found[0].decode()
    return None
