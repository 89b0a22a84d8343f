"""Who learns what, and when: the part of the summary in which an author can see a wrong audience."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic_core import to_json

from facedown.kit.battery.secrets.comparison import is_of_membership, revealed
from facedown.kit.battery.secrets.source_lines import TracedMatch
from facedown.kit.core.history import acting_viewer
from facedown.kit.core.layout import OBSERVER, PUBLIC, Layout, seat_viewer, viewer_seat
from facedown.kit.core.masker import mask_events
from facedown.kit.core.record import StoredEvent
from facedown.kit.play.match import Decision, Match
from facedown.kit.play.regrouping import names_changed_by
from facedown.kit.table.announcements import ROLES, Disclosure

_EXAMPLE_LENGTH = 50


class Lesson(NamedTuple):
    line: str
    who: str
    what: str


class Occasions(NamedTuple):
    when: frozenset[str]
    example: str


Learnt = dict[Lesson, Occasions]


def merged(first: Learnt, second: Learnt) -> Learnt:
    both = first | second
    for lesson in first.keys() & second.keys():
        both[lesson] = Occasions(first[lesson].when | second[lesson].when, first[lesson].example)
    return both


def learnt_from(match: TracedMatch, decision: Decision) -> Learnt:
    """Returns what a step tells that was hidden. Call this before the decision is committed."""
    layout, viewers = match.history.layout, match.history.viewers()
    # One call, such as `show`, may send each seat an event of its own.
    calls: dict[tuple[str, str, tuple[str, ...]], list[StoredEvent]] = defaultdict(list)
    for event in decision.record["events"]:
        if what := _what(event, layout):
            calls[match.line_of(event), what, tuple(names_changed_by(event))].append(event)
    learnt: Learnt = {}
    for (line, what, _), events in calls.items():
        told = {viewer: news for viewer in viewers for news in _news(events, layout, viewer)}
        if told and not _is_open_news(events, match):
            lesson = Lesson(line, _who(events[0], set(told), match, decision), what)
            example = next(iter(told.values()))
            if is_of_membership(events[0], layout):
                example = layout.members(decision.state)[layout.declared_name(names_changed_by(events[0])[0])]
            learnt[lesson] = Occasions(frozenset({_when(match, decision)}), _short(example))
    return learnt


def _what(event: StoredEvent, layout: Layout) -> str | None:
    if "disclosure" in event:
        return f"“{dict(event)['disclosure']}”, unchecked"
    name = "".join(map(layout.declared_name, names_changed_by(event)[-1:]))
    match event["type"]:
        case "announce":
            return f"“{event['name']}”"
        case "move" | "turn" | "shuffle":
            return f"cards in {name}"
        case "state" if event.get("rolled"):
            return f"a roll in {name}"
        case "mark":
            return f"the mark “{event['name']}”"
        case "set" if event["value"] is not None:
            return f"who is in {name}" if name in layout.groups else name
        case "ask" if "to" in event.get("audience", {}):
            return "who is asked"
    return None


def _news(events: list[StoredEvent], layout: Layout, viewer: str) -> Iterator[Any]:
    for masked in mask_events(events, layout, viewer):
        match masked["type"]:
            case "move" | "turn" | "shuffle" if "disclosure" not in masked:
                if faces := [looks["face"] for looks in revealed(masked) if "face" in looks]:
                    yield faces
            case "announce":
                yield masked["data"]["value"] if "reveals" in masked else masked["data"]
            case "set" | "state" | "mark":
                yield masked["value"]
            case "ask":
                yield masked["seats"]
            case _:
                yield masked


def _is_open_news(events: list[StoredEvent], match: Match) -> bool:
    """Whether these are plain variables, marks or announcements that every seat is sent, and so no secret."""
    event, seats = events[0], range(len(match.state.seats))
    if event["type"] not in ("set", "mark", "announce") or "disclosure" in event or "reveals" in event:
        return False
    return all(mask_events([event], match.history.layout, seat_viewer(seat)) for seat in seats)


def _when(match: Match, decision: Decision) -> str:
    command, before = decision.record["command"], match.state
    if not before.started:
        return "the start"
    if command["type"] == "act":
        return str(command["action"]["type"])
    return f"the end of {before.phase}" if match.game.is_fixed_time(before.phase) else "a deadline"


def _who(event: StoredEvent, viewers: set[str], match: Match, decision: Decision) -> str:
    if event["type"] == "announce" and "reveals" in event:
        declared = (each for each in match.game.disclosures if isinstance(each, Disclosure))
        words = next(each for each in declared if each.name == event["name"]).audiences
        return ", ".join("everyone" if word == "everyone" else _in_words(word) for word in words)
    if PUBLIC in viewers:
        return "everyone"
    seats = {seat for viewer in viewers if (seat := viewer_seat(viewer)) is not None}
    who = _seats_in_words(event, seats, match, decision) if seats else ""
    return ", ".join(filter(None, (who, "observers" * (OBSERVER in viewers))))


def _seats_in_words(event: StoredEvent, seats: set[int], match: Match, decision: Decision) -> str:
    layout, everyone = match.history.layout, set(range(len(decision.state.seats)))
    if event["type"] == "announce" and "group" in event:
        return _in_words(event["group"])
    if event["type"] == "ask":
        return "that seat, or its group"
    owner, actor = None, viewer_seat(acting_viewer(decision.record) or "")
    for name in names_changed_by(event)[-1:]:
        owner = layout.owner(name)
        if event["type"] == "set" and layout.is_for_groups(name):
            groups = (group for group in layout.groups if layout.sight(name, PUBLIC, [group]) == "faces")
            is_owners = owner is not None and layout.sight(name, seat_viewer(owner)) == "faces"
            own = "that seat" if is_of_membership(event, layout) else "its owner"
            return ", ".join([*[own] * is_owners, *map(_in_words, groups)])
    named = [({owner}, "its owner"), ({actor}, "the actor"), (everyone, "every seat")]
    named += [(everyone - {owner}, "all seats but its owner")]
    named += [(set(members) - {owner}, _in_words(group)) for group, members in layout.members(decision.state).items()]
    rest = "another seat" if len(seats - {actor}) == 1 else "other seats"
    return next((word for meant, word in named if seats == meant), f"the actor, {rest}" if actor in seats else rest)


def _in_words(audience: str) -> str:
    return f"the {audience}" if audience in ROLES else f"group {audience}"


def _short(example: Any) -> str:
    text = to_json(example).decode()
    return text if len(text) <= _EXAMPLE_LENGTH else text[: _EXAMPLE_LENGTH - 1] + "…"
