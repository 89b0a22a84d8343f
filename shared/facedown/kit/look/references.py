"""Checking, when a game loads, that all that its look speaks of is declared."""

from collections.abc import Collection, Iterable

from pydantic_core import to_json

from facedown.kit.core.declarations import RulesError
from facedown.kit.look import templates
from facedown.kit.look.shapes import instead_of
from facedown.protocol.look import FaceLook, FieldLook, Look
from facedown.protocol.rules import Rules

MAX_LOOK_BYTES = 100_000
"""A look is stored with every game that is opened."""
AT_A_SEAT = ("held", "front", "emblem")


def check_references(rules: Rules, phases: Collection[str]) -> None:
    """Announcements and marks are not declared, so their names are left to the battery."""
    look = rules.get("look", {})
    if (size := len(to_json(look))) > MAX_LOOK_BYTES:
        raise RulesError(f"The look has {size:,} bytes as JSON, and the limit is {MAX_LOOK_BYTES:,}. Say less in it.")
    stacks, variables = ([rule["name"] for rule in each] for each in (rules["stacks"], rules["variables"]))
    _require("stack", look.get("stacks", {}), stacks, "look['stacks']")
    _require("variable", look.get("variables", {}), variables, "look['variables']")
    _require("phase", look.get("phases", {}), phases, "look['phases']")
    _check_decks_and_faces(look, rules)
    _check_actions(look, rules)
    if chart := look.get("chart"):
        _require("variable or stack", chart["sum"], [*variables, *stacks], "look['chart']['sum']")
        if "group" in chart:
            _require("group", [chart["group"]], rules.get("groups", []), "look['chart']['group']")
    if recap := look.get("recap"):
        for key, name in (("cards", recap.get("cards")), ("seats", recap.get("seats"))):
            if name is not None:
                templates.check_name(name, f"look['recap'][{key!r}]", (), rules)
    for template in templates.templates(rules):
        templates.check_formats(template)


def _require(what: str, names: Iterable[str], declared: Collection[str], place: str) -> None:
    for name in names:
        if name not in declared:
            raise RulesError(f"{place} names {name!r}, but the game has no such {what}. {instead_of(name, declared)}")


def _check_decks_and_faces(look: Look, rules: Rules) -> None:
    faces = {deck["name"]: dict.fromkeys(deck["faces"]) for deck in rules["decks"]}
    all_faces = {face: None for deck in faces.values() for face in deck}
    _require("deck", look.get("decks", {}), faces, "look['decks']")
    for name, deck in look.get("decks", {}).items():
        place = f"look['decks'][{name!r}]['faces']"
        _require("face in that deck", deck.get("faces", {}), faces[name], place)
        for face, printed in deck.get("faces", {}).items():
            _check_picture(printed, look, f"{place}[{face!r}]")
    for name, stack in look.get("stacks", {}).items():
        place = f"look['stacks'][{name!r}]"
        if stack.get("place") in AT_A_SEAT and not any(r["per_seat"] for r in rules["stacks"] if r["name"] == name):
            raise RulesError(f"{place}['place'] is at a seat, but the stack is shared. Use 'middle' or 'side'.")
        if "deck" in stack:
            _require("deck", [stack["deck"]], faces, f"{place}['deck']")
        _require("face", stack.get("sort", ()), all_faces, f"{place}['sort']")
        _check_picture(stack.get("empty", {}), look, f"{place}['empty']")
    for name, printed in look.get("values", {}).items():
        _check_picture(printed, look, f"look['values'][{name!r}]")


def _check_picture(printed: FaceLook, look: Look, place: str) -> None:
    if "picture" in printed:
        _require("picture", [printed["picture"]], look.get("pictures", {}), f"{place}['picture']")


def _check_actions(look: Look, rules: Rules) -> None:
    fields = {action["type"]: templates.field_names(action) for action in rules["actions"]}
    _require("action", look.get("actions", {}), fields, "look['actions']")
    for name, action in look.get("actions", {}).items():
        place = f"look['actions'][{name!r}]['fields']"
        _require("field in that action", action.get("fields", {}), fields[name], place)
        for field_name, field in action.get("fields", {}).items():
            _check_field(field, rules, f"{place}[{field_name!r}]")


def _check_field(field: FieldLook, rules: Rules, place: str) -> None:
    boards = {stack["name"]: stack.get("board") for stack in rules["stacks"]}
    if "stack" in field:
        _require("stack", [field["stack"]], boards, f"{place}['stack']")
    for x, y in (square for of_seat in field.get("squares", ()) for square in of_seat):
        if (board := boards.get(field.get("stack", ""))) is None:
            raise RulesError(f"{place} has squares. Give it a 'stack' that has board=Board(...).")
        if x >= board["width"] or y >= board["height"] or [x, y] in board["blocked"]:
            raise RulesError(f"{place}['squares'] has {(x, y)}, which is no open square. Take them from Board.squares.")
