"""Finding a look's templates, and the names in them. The browser fills them in; protocol/look.py says how."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from facedown.kit.core.declarations import RulesError
from facedown.kit.look.shapes import instead_of
from facedown.protocol.rules import ActionRule, Rules

_PLACEHOLDER = re.compile(r"\{([\w.-]+)(?::([^{}]*))?\}")
_FORMATS = ("seat", "die", "value")
_ALWAYS_AT_HAND = ("seat", "active", "phase")


class Template(NamedTuple):
    place: str
    text: str
    at_hand: Collection[str] | None
    """The names of the values that come with it. It is None for a line, whose announcement brings them."""


def templates(rules: Rules) -> Iterator[Template]:
    look = rules.get("look", {})
    fields = {action["type"]: field_names(action) for action in rules["actions"]}
    for name, stack in look.get("stacks", {}).items():
        yield Template(f"look['stacks'][{name!r}]['line']", stack.get("line", ""), ["cards"])
    for name, variable in look.get("variables", {}).items():
        yield Template(f"look['variables'][{name!r}]['text']", variable.get("text", ""), ["value"])
    for name, action in look.get("actions", {}).items():
        yield Template(f"look['actions'][{name!r}]['label']", action.get("label", ""), fields[name])
    for name, phase in look.get("phases", {}).items():
        yield Template(f"look['phases'][{name!r}]['prompt']", phase.get("prompt", ""), [])
        yield Template(f"look['phases'][{name!r}]['waiting']", phase.get("waiting", ""), [])
        yield Template(f"look['phases'][{name!r}]['line']", phase.get("line", ""), [])
    for name, line in look.get("lines", {}).items():
        yield Template(f"look['lines'][{name!r}]", line, None)


def field_names(action: ActionRule) -> list[str]:
    return list(action["schema"].get("properties", ()))


def check_formats(template: Template) -> None:
    for found in _PLACEHOLDER.finditer(template.text):
        if found[2] is not None and found[2] not in _FORMATS:
            raise RulesError(f"{template.place} has {found[0]}, but there is no such format. Use seat, die or value.")


def check_names(template: Template, rules: Rules) -> None:
    for name, _ in _PLACEHOLDER.findall(template.text):
        check_name(name, template.place, template.at_hand or (), rules)


def check_name(name: str, place: str, at_hand: Collection[str], rules: Rules) -> None:
    """What follows a dot is a seat's number or reads inside a value, so only the start of a name is checked."""
    declared = [rule["name"] for rule in (*rules["variables"], *rules["stacks"])]
    known = list(dict.fromkeys([*at_hand, *declared, *_ALWAYS_AT_HAND]))
    if not any(f"{name}.".startswith(f"{each}.") for each in known):
        raise RulesError(
            f"{place} names {name!r}, which is neither a value at hand nor a variable or stack. "
            + instead_of(name, known)
        )
