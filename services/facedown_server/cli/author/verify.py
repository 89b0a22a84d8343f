"""`facedown verify`: a saved record against the installed rules."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from facedown.games.catalog import load_catalog
from facedown.kit import Game
from facedown.kit.play.verification import Unverified, read_record, verify
from facedown_server.bus.errors import StartupError
from facedown_server.cli.author.game_files import existing, games_named


def verify_file(path: Path, game_files: Sequence[Path], server_files: Sequence[Path]) -> None:
    """A game in `game_files` replaces an installed one, so that a record can be held against older rules."""
    games: dict[str, Game] = load_catalog(server_files).games
    for file in game_files:
        games |= games_named(str(existing(file).resolve()))
    try:
        record = read_record(_parsed(path))
        draws = verify(record, games)
    except Unverified as error:
        raise StartupError(_one_line(f"{path}: {error}")) from None
    chance = f"{draws} shuffles or rolls" if draws > 1 else "1 shuffle or roll" if draws else "no shuffle or roll"
    # The title in the record is not among what is verified.
    title, commands = games[record["kind"]].title, len(record["commands"])
    print(_one_line(f"Verified: {title}, game {record['id']}, {commands} commands, {chance}."))
    print(f"Commitment: {record['commitment']}")
    for seat, entropy in enumerate(record["entropy"]):
        print(f"Entropy of seat {seat}: {json.dumps(entropy)}")


def _parsed(path: Path) -> Any:
    try:
        return json.loads(path.expanduser().read_bytes())
    except OSError as error:
        raise Unverified(f"It cannot be read: {error.strerror}.") from None
    except json.JSONDecodeError as error:
        raise Unverified(f"It is cut short, or not JSON (line {error.lineno}, column {error.colno}).") from None
    except (ValueError, RecursionError):
        raise Unverified("It is cut short, or not JSON in UTF-8.") from None


def _one_line(text: str) -> str:
    """A record comes from a stranger, whose text must not be able to rewrite the terminal."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
