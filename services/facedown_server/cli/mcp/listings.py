"""The kinds of game and the list of tables, in words."""

import re
from collections.abc import Sequence
from typing import Any

from facedown.kit.words.quoting import as_json, one_line, quoted
from facedown.protocol.rules import Kind
from facedown.protocol.views import Seat, Summary, taken_seat

_PARAGRAPH_OR_ITEM = re.compile(r"\n\n|\n(?= *(?:\d+\.|-) )")


def kind_line(kind: Kind) -> str:
    first_sentence = one_line(kind["text"].strip().partition("\n\n")[0]).partition(". ")[0].removesuffix(".")
    return f"- {kind['kind']}: {kind['title']}, for {seat_counts(kind)} players. {first_sentence[:200]}"


def kind_page(kind: Kind) -> str:
    paragraphs = [one_line(paragraph) for paragraph in _PARAGRAPH_OR_ITEM.split(kind["text"])]
    schema = kind["options"]
    options = [f"- {_option(name, option, schema)}" for name, option in schema.get("properties", {}).items()]
    facts = f"Seats: {seat_counts(kind)}. Bots: {_bots(kind)}"
    if kind["teams"]:
        facts += (
            f" With more than {kind['teams']} seats, they form {kind['teams']} teams, taking turns round the table."
        )
    return "\n".join(
        [f"# {kind['title']} ({kind['kind']})", *paragraphs, "", facts, "Options for open_table:", *options]
    )


def table_line(game: Summary, user_id: str) -> str:
    seats = "; ".join(_seat(seat, user_id) for seat in game["seats"])
    mine = taken_seat(game["seats"], user_id)
    notes = [game["status"], *(["your turn"] if mine in game.get("active", ()) else [])]
    notes += [word for key, word in (("rated", "rated"), ("move_seconds", "slow")) if key in game]
    return f"- {game['id']}: {game['kind']}, {', '.join(notes)}. {seats}"


def section(heading: str, lines: Sequence[str]) -> str:
    return "\n".join([f"## {heading}", *(lines or ["None."])])


def _bots(kind: Kind) -> str:
    """An older server does not say what `strong` is worth, and its levels are then listed as they are."""
    best = kind.get("best_bot")
    levels = ", ".join(level for level in kind["bots"] if level != "strong" or best != "easy")
    caveat = " Here strong is a generic search, which may be no better than easy." if best == "search" else ""
    return f"{levels}.{caveat}"


def _seat(seat: Seat, user_id: str) -> str:
    if user := seat["user"]:
        who = "you" if user["id"] == user_id else quoted(user["name"]) + " (bot)" * bool(seat["bot"] or user.get("bot"))
    elif kept := seat.get("reserved"):
        who = "kept for you" if kept["id"] == user_id else f"kept for {quoted(kept['name'])}"
    else:
        who = "free"
    return f"seat {seat['seat']} {who}"


def seat_counts(kind: Kind) -> str:
    counts = sorted(kind["seat_counts"])
    is_range = len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1
    return f"{counts[0]} to {counts[-1]}" if is_range else " or ".join(map(str, counts))


def _option(name: str, option: dict[str, Any], root: dict[str, Any]) -> str:
    option = _resolved(option, root)
    parts = [f"one of {as_json(option['enum'])}" if "enum" in option else option.get("type", "any")]
    if fields := option.get("properties"):
        parts = [f"an object with {', '.join(fields)}"]
    bounds = (("minimum", "at least"), ("exclusiveMinimum", "above"), ("maximum", "at most"), ("default", "default"))
    parts += [f"{word} {as_json(option[key])}" for key, word in bounds if option.get(key) is not None]
    words = ". ".join(option[key] for key in ("title", "description") if key in option)
    return f"{name} ({', '.join(map(str, parts))}): {one_line(words)}"


def _resolved(schema: dict[str, Any], root: dict[str, Any]) -> dict[str, Any]:
    """Merges a schema with the one that it refers to, or with the first of its alternatives."""
    if "$ref" in schema:
        return _resolved(root["$defs"][schema["$ref"].removeprefix("#/$defs/")], root) | schema
    return _resolved(schema["anyOf"][0], root) | schema if "anyOf" in schema else schema
