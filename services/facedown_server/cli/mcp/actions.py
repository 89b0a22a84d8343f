"""Reading an action in any of the ways in which models write one."""

import ast
import json
import re
from contextlib import suppress
from typing import Any

from facedown.kit.words.quoting import as_json
from facedown.protocol.views import ActionJson, Snapshot
from facedown_server.cli.mcp.problems import Problem

Sent = dict[str, Any] | int | str
_LONGEST = 16_000
_NUMBER = re.compile(r"#?(-?[0-9]{1,9})\.?")
_HOW = "Send the number of a choice, or an object with a type, like those below."


def read_action(sent: Sent, view: Snapshot) -> ActionJson:
    """`view` is the one whose choices the model was shown. Nothing is guessed that could mean two actions."""
    if isinstance(sent, str):
        sent = _parsed(sent)
    if isinstance(sent, int):
        if not 0 <= sent < len(view["legal"]):
            raise Problem(f"There is no choice number {sent}. {_HOW}")
        return view["legal"][sent]
    if isinstance(sent, str):
        return _named(sent, view)
    if sent.keys() == {"action"} and type(sent["action"]) in (dict, int, str):
        return read_action(sent["action"], view)
    return _completed(sent, view)


def _parsed(text: str) -> Sent:
    text = text[:_LONGEST].strip().strip("`\"'").strip()
    if number := _NUMBER.fullmatch(text):
        return int(number[1])
    if "{" not in text:
        return text
    # The object may come in a code block, or with the number and the label of its line.
    braces = text[text.index("{") : text.rfind("}") + 1]
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            # A Python literal can hold what JSON cannot.
            if isinstance(action := json.loads(json.dumps(parse(braces), allow_nan=False)), dict):
                return action
    raise Problem(f"That is not one JSON object. {_HOW}")


def _named(text: str, view: Snapshot) -> ActionJson:
    """Reads words such as `fold`, `QS`, `play QS` or a choice's label."""
    labels = view.get("guide", {}).get("labels") or [None] * len(view["legal"])
    open_types = {form["type"] for form in view.get("forms", ())}
    found = []
    for action, label in zip(view["legal"], labels, strict=True):
        values = " ".join(str(value) for field, value in action.items() if field != "type")
        names = [f"{action['type']} {values}", values, label or ""]
        if action["type"] not in open_types:
            names.append(action["type"])
        if text and text.casefold() in (name.strip().casefold() for name in names):
            found.append(action)
    if len(found) != 1:
        raise Problem(f"{as_json(text[:80])} names {'several' if found else 'none'} of your choices. {_HOW}")
    return found[0]


def _completed(sent: dict[str, Any], view: Snapshot) -> ActionJson:
    """Adds a `type` that can be only one, and mends the spelling of a listed action or of a number."""
    if "type" not in sent:
        types = {action["type"] for action in view["legal"] if action.keys() - {"type"} == sent.keys()}
        if len(types) != 1 or not sent:
            raise Problem(f"The action has no type. {_HOW}")
        sent = {"type": types.pop(), **sent}
    if sent in view["legal"]:
        return sent
    fields = [
        field for form in view.get("forms", ()) if form["type"] == sent["type"] for field in form["fields"].items()
    ]
    # What is typed must arrive as it was typed.
    if not any(field["kind"] == "text" for _, field in fields):
        alike = [action for action in view["legal"] if _loosely(action) == _loosely(sent)]
        if len(alike) == 1:
            return alike[0]
    numbers = {name for name, field in fields if field["kind"] == "number"}
    return {
        name: int(value)
        if name in numbers and isinstance(value, str) and re.fullmatch("-?[0-9]{1,18}", value)
        else value
        for name, value in sent.items()
    }


def _loosely(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _loosely(each) for key, each in value.items()}
    return [_loosely(each) for each in value] if isinstance(value, list) else str(value).casefold()
