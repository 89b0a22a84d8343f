"""`facedown verify`: a saved record against the installed rules."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from facedown.games.catalog import REPLACEABLE, Catalog, load_catalog
from facedown.kit import Game
from facedown.kit.play.verification import Unverified, read_record, verify
from facedown.protocol.messages import GameRecord
from facedown_server.bus.errors import StartupError
from facedown_server.cli.author.game_files import existing, games_named


def verify_file(path: Path, game_files: Sequence[Path], server_files: Sequence[Path]) -> None:
    """A game in `game_files` replaces an installed one, so that a record can be held against older rules."""
    catalog = load_catalog(server_files)
    for file in game_files:
        catalog.games |= games_named(str(existing(file).resolve()))
    try:
        record = read_record(_parsed(path))
        game, draws = _verified(record, catalog)
    except Unverified as error:
        raise StartupError(_one_line(f"{path}: {error}")) from None
    chance = f"{draws} shuffles or rolls" if draws > 1 else "1 shuffle or roll" if draws else "no shuffle or roll"
    # The title in the record is not among what is verified.
    title, commands = game.title, len(record["commands"])
    print(_one_line(f"Verified: {title}, game {record['id']}, {commands} commands, {chance}."))
    print(f"Commitment: {record['commitment']}")
    for seat, entropy in enumerate(record["entropy"]):
        print(f"Entropy of seat {seat}: {json.dumps(entropy)}")


def _verified(record: GameRecord, catalog: Catalog) -> tuple[Game, int]:
    """Returns the game whose rules the record follows, and its number of shuffles and rolls.

    A record does not say whether it is of a built-in game or of an added one with the same kind, so both are tried.
    """
    kind = record["kind"]
    try:
        draws = verify(record, catalog.games)
    except Unverified as error:
        built_in = catalog.replaceable.get(kind)
        if built_in is None:
            raise
        if _declares_the_same(record, built_in):
            return built_in, verify(record, {kind: built_in})
        if catalog.is_replaced(kind):
            raise
        advice = "Install that game, or add --game FILE.py."
        raise Unverified(f"It is not of the built-in {built_in.title}, but of another {kind!r}. {advice}") from error
    return catalog.games[kind], draws


def _declares_the_same(record: GameRecord, game: Game) -> bool:
    rules = record["rules"]
    return (
        record.get("edition", 1) >= REPLACEABLE[game.kind]
        and rules["title"] == game.title
        and record["seats_at_opening"] in game.seats
        and {stack["name"] for stack in rules["stacks"]} <= {stack.name for stack in game.stacks}
        and {action["type"] for action in rules["actions"]} <= game.actions.keys()
    )


def _parsed(path: Path) -> Any:
    if path.parts[:1] in (("http:",), ("https:",)):
        raise Unverified("Name a file. Under the game's result, “Check the shuffle” offers the record to download.")
    try:
        document = json.loads(path.expanduser().read_bytes())
    except OSError as error:
        raise Unverified(f"It cannot be read: {error.strerror}.") from None
    except json.JSONDecodeError as error:
        raise Unverified(f"It is cut short, or not JSON (line {error.lineno}, column {error.colno}).") from None
    except (ValueError, RecursionError):
        raise Unverified("It is cut short, or not JSON in UTF-8.") from None
    # curl saves a refusal as readily as a record.
    if isinstance(document, dict) and document.keys() >= {"code", "message"}:
        raise Unverified(f"It is no record, but the server's refusal to give one: {document['message']!s:.200}")
    return document


def _one_line(text: str) -> str:
    """A record comes from a stranger, whose text must not be able to rewrite the terminal."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
