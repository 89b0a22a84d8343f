"""What lies on the table: first what is shared, and then each seat with what is its own."""

from collections.abc import Iterator
from typing import Any

from facedown.kit.core.state import State
from facedown.kit.words.grids import board_lines, grid_lines, is_grid
from facedown.kit.words.quoting import quoted
from facedown.kit.words.stacks import stack_lines
from facedown.kit.words.templates import fill
from facedown.kit.words.wording import Wording, capitalised
from facedown.protocol.views import Seat

_LONGEST_SHARED_LINE = 110


def table_lines(words: Wording, now: State) -> list[str]:
    is_dealt = words.snapshot["status"] != "waiting" or words.snapshot["phase"] is not None
    lines = _packed(list(_things(words, now, None))) if is_dealt else []
    for seat in words.snapshot["seats"]:
        lines.append(_plate(words, seat))
        if is_dealt:
            lines += [f"  {line}" for line in _packed(list(_things(words, now, seat["seat"])))]
    return lines


def _plate(words: Wording, seat: Seat) -> str:
    number, user, name = seat["seat"], seat["user"], capitalised(words.seat(seat["seat"]))
    if user is None:
        return f"{name}: kept for {quoted(seat['reserved']['name'])}" if "reserved" in seat else f"{name}: free"
    colours = words.look.get("seats", [])
    notes = [quoted(user["name"])]
    if number < len(colours) and not colours[number]["colour"].startswith("#"):
        notes.append(f"plays {colours[number]['colour']}")
    if user.get("bot"):
        notes.append("a program")
    if seat.get("resigned"):
        notes.append("has resigned")
    elif seat.get("stand_in"):
        notes.append("away, and a bot stands in")
    elif seat["bot"]:
        notes.append(f"{seat['bot']} bot")
    elif not seat["connected"]:
        notes.append("away")
    if "out" in seat:
        notes.append(words.look.get("out", "out"))
    return f"{name}: {', '.join(notes)}"


def _things(words: Wording, now: State, owner: int | None) -> Iterator[list[str]]:
    table = words.snapshot["table"]
    for name, rule in words.stacks.items():
        if name in table["stacks"] and words.owner(name) == owner:
            stack = table["stacks"][name]
            yield board_lines(words, name, rule["board"], stack) if "board" in rule else stack_lines(words, name, stack)
    for name in words.variables:
        if name in table["vars"] and words.owner(name) == owner:
            yield _variable_lines(words, now, name, table["vars"][name])


def _variable_lines(words: Wording, now: State, name: str, value: Any) -> list[str]:
    rule = words.variables[name]
    look, label = words.look.get("variables", {}).get(rule["name"], {}), rule.get("label") or rule["name"]
    # A false value is news where it did not start so, as a vote against is.
    if value is None or value is rule["initial"] is False or value in ("", [], {}):
        return []
    if is_grid(value):
        return grid_lines(words, label, value)
    if look.get("draw") in ("note", "headline") and "text" in look:
        told = fill(look["text"], words, now, {"value": value, "seat": words.owner(name)})
        # A template can leave out parts of a value, such as who made the bid.
        return [f"{label}: {words.value(value, rule['name'])}" if isinstance(value, dict) else told]
    if isinstance(value, list) and all(each is None or type(each) is int for each in value):
        return [f"{label}: [{words.value(value, rule['name'])}]"]
    is_seat = look.get("draw") in ("seat_badge", "pointer")
    return [f"{label}: {words.value(value, rule['name'], 'seat' if is_seat else None)}"]


def _packed(things: list[list[str]]) -> list[str]:
    """Short things share a line."""
    lines: list[str] = []
    has_room = False
    for thing in filter(None, things):
        if has_room and len(thing) == 1 and len(lines[-1]) + len(thing[0]) < _LONGEST_SHARED_LINE:
            lines[-1] += f" | {thing[0]}"
        else:
            lines += thing
        has_room = len(thing) == 1
    return lines
