"""Who learns what, and when: the part of the summary in which an author can see a wrong audience."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic_core import to_json

from facedown.kit.battery.comparison import is_of_membership, revealed
from facedown.kit.core.history import acting_viewer
from facedown.kit.core.layout import OBSERVER, PUBLIC, Layout, viewer_seat
from facedown.kit.core.masker import mask_events
from facedown.kit.core.record import StoredEvent
from facedown.kit.play.match import Decision, Match
from facedown.kit.play.regrouping import names_changed_by
from facedown.kit.table.announcements import Disclosure

Learnt = dict[tuple[str, str, str], str]
"""An example of each thing that is learnt, by when, who and what."""

_EXAMPLE_LENGTH = 60


def note_what_is_learnt(learnt: Learnt, match: Match, decision: Decision) -> None:
    layout, viewers = match.history.layout, match.history.viewers()
    for event in decision.record["events"]:
        if (what := _what(event, layout)) is not None:
            told = {viewer: each for viewer in viewers for each in _news(event, layout, viewer)}
            is_open_news = event["type"] in ("set", "mark", "announce") and not _is_disclosed(event)
            if told and not (is_open_news and _every_seat_is_among(told, match)):
                key = _when(match, decision), _who(event, set(told), match, decision), what
                learnt.setdefault(key, _short(next(iter(told.values()))))


def _what(event: StoredEvent, layout: Layout) -> str | None:
    if "disclosure" in event:
        return f"“{dict(event)['disclosure']}”, unchecked"
    if is_of_membership(event, layout):
        return "what its groups see" if event["type"] == "sight" else f"who is in {_name(event, layout)}"
    match event["type"]:
        case "announce":
            return f"“{event['name']}”"
        case "move" | "turn" | "shuffle":
            return f"cards in {_name(event, layout)}"
        case "state" if event.get("rolled"):
            return f"a roll in {_name(event, layout)}"
        case "mark":
            return f"the mark “{event['name']}”"
        case "set" if event["value"] is not None:
            return _name(event, layout)
        case "ask" if "to" in event.get("audience", {}):
            return "who is asked"
    return None


def _name(event: StoredEvent, layout: Layout) -> str:
    return layout.declared_name(names_changed_by(event)[-1])


def _news(event: StoredEvent, layout: Layout, viewer: str) -> Iterator[Any]:
    """Yields what the event tells the viewer, if it tells anything that was hidden."""
    for masked in mask_events([event], layout, viewer):
        match masked["type"]:
            case "move" | "turn" | "shuffle" if "disclosure" not in masked:
                if faces := [looks["face"] for looks in revealed(masked) if "face" in looks]:
                    yield faces
            case "announce":
                yield masked["data"]["value"] if "reveals" in masked else {masked["name"]: masked["data"]}
            case "set" | "state" | "mark":
                yield masked["value"]
            case "ask":
                yield masked["seats"]
            case "sight":
                yield [*masked["table"]["stacks"], *masked["table"]["vars"]]
            case _:
                yield masked


def _when(match: Match, decision: Decision) -> str:
    command, before = decision.record["command"], match.state
    if not before.started:
        return "at the start"
    if command["type"] == "act":
        return f"on {command['action']['type']}"
    return f"after {before.phase}" if match.game.is_fixed_time(before.phase) else "on a deadline"


def _who(event: StoredEvent, viewers: set[str], match: Match, decision: Decision) -> str:
    if event["type"] == "announce" and "reveals" in event:
        [declared] = [
            each for each in match.game.disclosures if isinstance(each, Disclosure) and each.name == event["name"]
        ]
        return " and ".join(word if word == "everyone" else f"the {word}" for word in declared.audiences)
    if PUBLIC in viewers:
        return "everyone"
    seats = {seat for viewer in viewers if (seat := viewer_seat(viewer)) is not None}
    who = _seats_in_words(event, seats, match, decision) if seats else ""
    return ", ".join(filter(None, (who, "observers" * (OBSERVER in viewers))))


def _seats_in_words(event: StoredEvent, seats: set[int], match: Match, decision: Decision) -> str:
    layout, everyone = match.history.layout, set(range(len(decision.state.seats)))
    names, actor = names_changed_by(event), viewer_seat(acting_viewer(decision.record) or "")
    owner = layout.owner(names[-1]) if names else None
    if event["type"] == "announce" and "group" in event:
        return f"the {event['group']}"
    if event["type"] == "ask":
        return "the seat or its group"
    if event["type"] == "sight":
        return "a seat that joins or leaves"
    for group, members in layout.members(decision.state).items():
        if names and layout.is_for_groups(names[-1]) and members and seats - {owner} == set(members) - {owner}:
            return f"the {group}" if owner is None or owner not in seats else f"its owner, the {group}"
    words = (({owner}, "its owner"), ({actor}, "the actor"), (everyone, "every seat"))
    for meant, word in (*words, (everyone - {owner}, "all seats but its owner")):
        if seats == meant:
            return word
    return ("the actor and " if actor in seats else "") + (
        "another seat" if len(seats - {actor}) == 1 else "some seats"
    )


def _is_disclosed(event: StoredEvent) -> bool:
    return "disclosure" in event or "reveals" in event


def _every_seat_is_among(viewers: Mapping[str, Any], match: Match) -> bool:
    return sum(viewer_seat(viewer) is not None for viewer in viewers) >= len(match.state.seats)


def _short(example: Any) -> str:
    text = to_json(example).decode()
    return text if len(text) <= _EXAMPLE_LENGTH else text[: _EXAMPLE_LENGTH - 1] + "…"
