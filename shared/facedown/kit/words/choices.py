"""What a seat may do now. An action's number is its place in `legal`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from facedown.kit.core.state import State
from facedown.kit.words.quoting import as_json, one_line
from facedown.kit.words.templates import fill
from facedown.kit.words.wording import Wording
from facedown.protocol.rules import ActionRule
from facedown.protocol.views import ActionJson, Form, FormField

_MOST_LISTED = 15
"""More actions of one type than this are folded."""
_MOST_FOLDED_LINES = 60
_MOST_SAMPLES = 6


def choice_lines(words: Wording, now: State) -> list[str]:
    snapshot = words.snapshot
    legal, guide = snapshot["legal"], snapshot.get("guide", {})
    lines: list[str] = []
    for rule in words.rules["actions"]:
        forms = [form for form in snapshot.get("forms", ()) if form["type"] == rule["type"]]
        numbers = [number for number, action in enumerate(legal) if action["type"] == rule["type"]]
        samples = [number for number in numbers if any(_fits(legal[number], form) for form in forms)]
        listed = sorted({*numbers} - {*samples})
        if len(listed) > _MOST_LISTED:
            lines += _folded(words, now, listed)
        else:
            lines += [_numbered(words, now, number) for number in listed]
        lines += [line for form in forms for line in _form_lines(words, form)]
        if samples:
            named = [number for number in samples if _beside(words, "suggestions", number)]
            lines += [f"  e.g. {_numbered(words, now, number)}" for number in named[:_MOST_SAMPLES] or samples[:1]]
        if numbers or forms:
            lines += _explanations(rule)
        if not rule["listed"] and snapshot["phase"] in rule["phases"]:
            lines += [f"Optional, and not a turn: {_outline(rule)}", *_explanations(rule)]
    return lines + [f"Not now, {name}: {words.sentence(why)}" for name, why in guide.get("barred", {}).items()]


def _numbered(words: Wording, now: State, number: int) -> str:
    action = words.snapshot["legal"][number]
    notes = [words.sentence(said) for key in ("suggestions", "labels") if (said := _beside(words, key, number))]
    template = words.look.get("actions", {}).get(action["type"], {}).get("label", "")
    # Only a title from the look's values says more than the action itself does.
    if not notes and ":value}" in template:
        notes.append(fill(template, words, now, action))
    for stack, cards in groupby(_beside(words, "touches", number) or (), key=lambda card: card[0]):
        notes.append(f"points at {stack} at {', '.join(str(at) for _, at in cards)}")
    return f"{number}. {_json(words, action)} {'; '.join(dict.fromkeys(notes))}".rstrip()


def _beside(words: Wording, key: str, number: int) -> Any:
    entries: Any = words.snapshot.get("guide", {}).get(key)
    return entries[number] if entries else None


def _json(words: Wording, value: Any) -> str:
    """An id means nothing to a reader, so its card's place is written. Such an action is chosen by its number."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{as_json(key)}:{_json(words, each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(_json(words, each) for each in value) + "]"
    return (isinstance(value, str) and words.cards_by_id.get(value)) or as_json(value)


def _folded(words: Wording, now: State, numbers: list[int]) -> list[str]:
    """Lists the values of the last field for each value of the others: where each piece may go, say."""
    actions = [words.snapshot["legal"][number] for number in numbers]
    fields = [field for field in actions[0] if field != "type"]
    if not fields or any(each.keys() != actions[0].keys() or "<the card at " in _json(words, each) for each in actions):
        return _shortened([_numbered(words, now, number) for number in numbers])
    *others, last = fields
    endings: dict[str, list[ActionJson]] = {}
    for action in actions:
        endings.setdefault(as_json([action[field] for field in others]), []).append(action)
    # With two fields, the values of the first that allow the same values of the second share a line.
    rows: dict[tuple[str, str], list[ActionJson]] = {}
    for start, alike in endings.items():
        values = _values(words, [action[last] for action in alike])
        rows.setdefault((values, start if len(others) > 1 else ""), []).append(alike[0])
    lines = []
    for (values, _), firsts in rows.items():
        given = [f"{field} {_values(words, [action[field] for action in firsts])}" for field in others]
        lines.append(f"  {', '.join(given)} with {last} {values}" if given else f"  {last} {values}")
    heading = f"{actions[0]['type']}, in {len(actions)} ways, e.g. {_numbered(words, now, numbers[0])}. All of them:"
    return [heading, *_shortened(lines)]


def _values(words: Wording, values: Sequence[Any]) -> str:
    """Returns alternatives, with whole numbers as ranges."""
    if not all(type(value) is int for value in values):
        return " or ".join(_shortened(list(dict.fromkeys(_json(words, value) for value in values)), 400))
    parts = []
    for _, pairs in groupby(enumerate(sorted(set(values))), key=lambda pair: pair[1] - pair[0]):
        run = [value for _, value in pairs]
        parts += [f"{run[0]}..{run[-1]}"] if len(run) > 2 else list(map(str, run))
    return " or ".join(parts)


def _shortened(items: list[str], most: int = _MOST_FOLDED_LINES) -> list[str]:
    return items if len(items) <= most else [*items[:most], f"… ({len(items) - most} more are left out)"]


def _form_lines(words: Wording, form: Form) -> Iterator[str]:
    blanks = "".join(f",{as_json(name)}:…" for name in form["fields"])
    yield f'Fill in {{"type":{as_json(form["type"])}{blanks}}}, as the rules allow:'
    for name, field in form["fields"].items():
        yield f"  {name}: {_range(words, field)}"


def _range(words: Wording, field: FormField) -> str:
    kind, least, most, choices = field["kind"], field.get("min"), field.get("max"), field.get("choices", [])
    if kind == "number":
        step = field.get("step", 1)
        return f"a whole number from {least} to {most}" + (f", in steps of {step}" if step != 1 else "")
    if kind == "text":
        return f"one line of text, of {least} to {most} characters"
    if kind in ("choice", "seat"):
        return _values(words, choices)
    counts = Counter(_json(words, choice) for choice in choices)
    pool = ", ".join(choice if count == 1 else f"{choice} ×{count}" for choice, count in counts.items())
    size = least if least == most else f"{least} to {most}"
    return f"a list of {size}{', whose order matters,' if kind == 'arrangement' else ''} out of {pool}"


def _fits(action: ActionJson, form: Form) -> bool:
    """Whether an entry of `legal` is a sample of the form, and so need not be listed."""
    for name, field in form["fields"].items():
        value, kind = action.get(name), field["kind"]
        if kind == "number":
            fits = type(value) is int and field["min"] <= value <= field["max"]
        elif kind == "text":
            fits = isinstance(value, str)
        elif kind in ("choice", "seat"):
            fits = value in field["choices"]
        else:
            fits = isinstance(value, list | tuple) and field["min"] <= len(value) <= field["max"]
        if not fits:
            return False
    return True


def _outline(rule: ActionRule) -> str:
    fields = {name: field for name, field in rule["schema"].get("properties", {}).items() if name != "type"}
    blanks = "".join(f",{as_json(name)}:<{field.get('type', 'value')}>" for name, field in fields.items())
    return f'{{"type":{as_json(rule["type"])}{blanks}}}'


def _explanations(rule: ActionRule) -> list[str]:
    schema = rule["schema"]
    told = [(rule["type"], schema.get("description", "").partition("\n\n")[0])]
    told += [(name, field.get("description", "")) for name, field in schema.get("properties", {}).items()]
    return [f"  ({name}: {one_line(text)})" for name, text in told if text]
