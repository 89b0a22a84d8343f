"""The passwords that are made up on the first start, and kept so that subscribers can reconnect after a restart."""

import json
import re
import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from facedown_server.bus.errors import StartupError
from facedown_server.cli.reporting import report
from facedown_server.cli.whole_files import write_whole

PASSWORD = r"p[0-9a-f]{48}"


def kept_passwords(path: Path, users: Iterable[str], copies: Mapping[str, str | None] | None = None) -> dict[str, str]:
    """`copies` are passwords that were handed out, as other files have them. They stand in if this file is damaged."""
    kept = _read(path)
    if kept is None:
        kept = {user: password for user, password in (copies or {}).items() if password}
        fate = "is the same as before" if "subscriber" in kept else "is new, so hand it out again"
        report(f"{path} was empty or damaged, and is written again. The subscriber's password {fate}.")
    passwords = {user: f"p{secrets.token_hex(24)}" for user in users} | kept
    write_whole(path, json.dumps(passwords))
    return passwords


def set_password(path: Path, user: str, password: str) -> None:
    write_whole(path, json.dumps((_read(path) or {}) | {user: password}))


def password_in(path: Path) -> str | None:
    """Reads the password from a file that holds either a URL or a password alone."""
    with suppress(OSError):
        if found := re.search(r"://[^:]*:([^@]+)@", text := path.read_text(errors="replace")):
            return found[1]
        return text if re.fullmatch(PASSWORD, text) else None
    return None


def _read(path: Path) -> dict[str, str] | None:
    """None if the file is damaged."""
    try:
        return TypeAdapter(dict[str, str]).validate_json(path.read_bytes())
    except FileNotFoundError:
        return {}
    except ValidationError:
        return None
    except OSError as error:
        raise StartupError(f"Cannot read {path}: {error.strerror}.") from None
