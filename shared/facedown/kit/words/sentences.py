"""One event in words: the look's line, the announcement's text, or else what has changed."""

from collections.abc import Sequence

from facedown.kit.core.state import State
from facedown.kit.words.templates import Written, fill, names_in
from facedown.kit.words.wording import HIDDEN, Wording, capitalised, runs
from facedown.protocol.events import Acted, Announced, Event, Moved, SeatChanged, Spot, Step, Turned

_MOST_NAMED = 13
_SEAT_CHANGES = {
    "left": "left the table",
    "stand_in": "is away, so a bot plays for them",
    "back": "is back",
    "resigned": "resigned",
    "timeout": "ran out of time",
    "forfeit": "forfeited",
}


def sentences(words: Wording, before: State, move: Sequence[Event], at: int) -> list[str]:
    """Words `move[at]`. `move` holds the events of one move, and `before` is the viewer's table before this one."""
    event = move[at]
    if event["type"] == "announce":
        told = _announcement(words, before, event)
    elif event["type"] == "acted":
        told = _acted(words, before, event, move)
    elif event["type"] == "move" or event["type"] == "turn":
        told = _cards(words, before, event, move, at)
    elif event["type"] == "seat":
        told = _seat(words, event)
    elif event["type"] == "status":
        told = "The game is paused" if event["status"] == "waiting" else "" if before.phase else "The game started"
    else:
        told = "" if _is_worded(words, move) else _change(words, event)
    return [capitalised(told if told[-1] in ".!?…" else f"{told}.")] if told else []


def _announcement(words: Wording, before: State, event: Announced) -> str:
    name, data = event["name"], event["data"]
    template = words.look.get("lines", {}).get(name, event.get("text"))
    if template == "":
        return ""
    if template is None:
        rest = words.value({key: value for key, value in data.items() if key != "seat"})
        who = f"{words.value(data['seat'], 'seat')}: " if "seat" in data else ""
        return f"{who}{words.key(name)}" + ("" if rest == "none" else f" ({rest})")
    told = fill(template, words, before, data)
    untold = {key: value for key, value in data.items() if key not in names_in(template)}
    if words.look:
        # The look has chosen its words, except that it may show what a disclosure points at only on the table.
        untold = {key: each for key, each in untold.items() if key == "value" and isinstance(each, list)}
    details = [words.value({key: value}) for key, value in untold.items() if value not in (None, [], {})]
    return f"{told.removesuffix('.')} ({', '.join(details)})" if details else told


def _acted(words: Wording, before: State, event: Acted, move: Sequence[Event]) -> str:
    if (seat := event["seat"]) is None:
        return ""
    if event.get("late"):
        return f"{words.seat(seat)} was too late, so the table acted for them"
    if event.get("by_bot") and seat == words.you:
        return "A bot made this move for you"
    if _is_worded(words, move):
        return ""
    line = words.look.get("phases", {}).get(before.phase or "", {}).get("line", "{seat} made a move")
    return fill(line, words, before, {"seat": seat})


def _seat(words: Wording, event: SeatChanged) -> str:
    change = event["change"]
    what = f"is {words.look.get('out', 'out')}" if change == "out" else _SEAT_CHANGES.get(change)
    return f"{words.seat(event['seat']['seat'])} {what}" if what else ""


def _cards(words: Wording, before: State, event: Moved | Turned, move: Sequence[Event], at: int) -> str:
    source, target = (event["source"], event["target"]) if event["type"] == "move" else (event["stack"],) * 2
    faces = [_face(words, step) for step in event["cards"]]
    cards = (
        runs(faces)
        if HIDDEN not in faces and len(faces) <= _MOST_NAMED
        else f"{len(faces)} card{'s' * (len(faces) > 1)}"
    )
    line = _line(words, target)
    if line and source != target:
        # Cards that only pass through are told where they come to rest.
        if any(e["type"] == "move" and e["source"] == target and _line(words, e["target"]) for e in move[at + 1 :]):
            return ""
        actor = move[0]["seat"] if move[0]["type"] == "acted" else None
        seat = next((s for s in (words.owner(target or ""), words.owner(source or ""), actor) if s is not None), None)
        return fill(line, words, before, {"seat": seat, "cards": Written(cards)})
    if line == "" or not faces or move[0]["type"] == "status":
        return ""
    is_news = any(map(_comes_into_sight, event["cards"]))
    if _is_worded(words, move) and not (is_news and not _names_all(move, event["cards"])):
        return ""
    goal = _place(words, target, [step.get("target", {}) for step in event["cards"]]) if target else "the box"
    if event["type"] == "turn":
        return f"Shown in {goal}: {cards}" if is_news else ""
    origin = f" from {_place(words, source, [step.get('source', {}) for step in event['cards']])}" if source else ""
    return f"{cards} went{origin} to {goal}"


def _place(words: Wording, stack: str, spots: Sequence[Spot]) -> str:
    """Returns the stack's name, and on a board the squares."""
    if stack not in words.stacks or not (board := words.stacks[stack].get("board")):
        return stack
    squares = (divmod(spot["at"], board["width"]) for spot in spots if "at" in spot)
    return " ".join([stack, *(f"[{x},{y}]" for y, x in squares)])


def _comes_into_sight(step: Step) -> bool:
    return bool(step.get("target", {}).get("face")) and not step.get("source", {}).get("face")


def _face(words: Wording, step: Step) -> str:
    target = step.get("target", {})
    return words.face(target if target.get("face") else step.get("source", {}))


def _line(words: Wording, stack: str | None) -> str | None:
    rule = words.stacks.get(stack or "")
    return words.look.get("stacks", {}).get(rule["name"], {}).get("line") if rule else None


def _is_worded(words: Wording, move: Sequence[Event]) -> bool:
    """Whether the game tells this move itself, or it is the deal, whose outcome the table shows."""
    return any(
        event["type"] in ("announce", "status") or (event["type"] == "move" and _line(words, event["target"]))
        for event in move
    )


def _names_all(move: Sequence[Event], steps: Sequence[Step]) -> bool:
    values = [value for event in move if event["type"] == "announce" for value in event["data"].values()]
    named = [each for value in values for each in (value if isinstance(value, list) else [value])]
    return all(step.get("target", {}).get("face") in named for step in steps)


def _change(words: Wording, event: Event) -> str:
    if event["type"] == "shuffle":
        return f"{event['stack']} was shuffled"
    if event["type"] == "state":
        what = "rolled" if event.get("rolled") else words.value(event["path"])
        return f"In {event['stack']} at {event['at']}: {what} {words.value(event['value'])}"
    if event["type"] == "set":
        name, *within = event["path"]
        if (rule := words.variables.get(str(name))) and rule.get("label") != "":
            part = "".join(f"[{words.key(str(key))}]" for key in within)
            return f"{name}{part} is now {words.value(event['value'], str(within[-1]) if within else rule['name'])}"
    return ""
