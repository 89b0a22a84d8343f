"""One seeded game as text. If the text is kept in a file, a change of rules shows as a diff."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from pydantic_core import to_json

from facedown.kit.core.layout import ALL
from facedown.kit.core.record import StoredEvent
from facedown.kit.core.state import BOX
from facedown.kit.rules.actions import dump_action
from facedown.kit.rules.game import Game
from facedown.kit.testing.position import Position, brief_result
from facedown.protocol.events import Spot
from facedown.protocol.views import Card, StackView

_SEATING = ("entropy", "seat", "status", "acted")

Views = dict[str, dict[str, str]]
"""What each viewer sees of each stack and variable, as text: `views[name][viewer]`."""


def transcript(game: Game, seats: int | None = None, options: Mapping[str, Any] | None = None, seed: int = 0) -> str:
    """Returns each step's action, its events, and what changed in each view.

    No bot plays, so only the rules affect the text.
    """
    position, random = Position(game, seats=seats, options=options, seed=seed), Random(seed)
    match = position.match
    lines = [
        f"{game.title}, rules version {game.version}, {len(match.state.seats)} seats, seed {seed}, "
        f"options {_json(match.history.opening['options'])}",
        "Under each step: its events, then each view that changed, as [who sees it] name = value.",
        "Stacks read from the bottom up. ? is a back, _ an empty place, and +N cards that are only counted.",
        "",
        "0. setup",
    ]
    views: Views = {}
    step = 0
    while True:
        lines += [f"  {_event(event)}" for event in position.records[-1]["events"] if _is_of_the_rules(event)]
        before, views = views, _views(position)
        lines += [f"  {line}" for line in _changes(before, views, match.history.viewers())]
        if position.result:
            return "\n".join(lines) + "\n"
        if position.only_waits:
            position.time_up()
            lines += ["", f"{(step := step + 1)}. the time is over"]
            continue
        seat = None if match.state.awaits_referee else match.state.active[0]
        offered = match.offered(seat)
        # Of Random's methods, only random() gives the same numbers on every Python version.
        action = dump_action(offered[0 if seat is None else int(random.random() * len(offered))])
        position.send("act", None, seat=seat, action=action)
        who = "referee" if seat is None else f"seat {seat}"
        lines += ["", f"{(step := step + 1)}. {who}, of {len(offered)} on offer: {_fields(action)}"]


def _is_of_the_rules(event: StoredEvent) -> bool:
    return event["type"] not in _SEATING or (event["type"] == "seat" and event["change"] == "out")


def _event(event: StoredEvent) -> str:
    if event["type"] == "move":
        text = f"move {' '.join(_card(s['target']) for s in event['cards'])}: {event['source']} > {event['target']}"
    elif event["type"] == "turn":
        text = f"turn {event['stack']}: {' '.join(_card(step['target']) for step in event['cards'])}"
    elif event["type"] == "shuffle":
        text = f"shuffle {event['stack']}"
    elif event["type"] == "set":
        text = f"set {'/'.join(map(str, event['path']))}"
    elif event["type"] == "sight":
        text = f"regroup {_json(event['audience']['groups'])}"
    elif event["type"] == "seat":
        return f"knock out seat {event['seat']['seat']}"
    elif event["type"] == "end":
        return _fields({**event, "result": brief_result(event["result"])})
    else:
        return _fields({key: value for key, value in event.items() if key != "ends_at"})
    return f"{text} disclosure={event['disclosure']}" if "disclosure" in event else text


def _views(position: Position) -> Views:
    history = position.match.history
    views: Views = {}
    for viewer in (*history.viewers(), ALL):
        table = history.snapshot(viewer)["table"]
        seen = {name: _stack(stack) for name, stack in table["stacks"].items() if name != BOX}
        for name, text in (seen | {name: _json(value) for name, value in table["vars"].items()}).items():
            views.setdefault(name, {})[viewer] = text
    return views


def _changes(before: Views, after: Views, viewers: list[str]) -> Iterator[str]:
    for name, seen in after.items():
        changed = {viewer: text for viewer, text in seen.items() if before.get(name, {}).get(viewer) != text}
        for text in dict.fromkeys(changed.values()):
            who = [viewer for viewer in viewers if changed.get(viewer) == text]
            # What nobody sees follows from the events, which name every card but leave out a variable's value.
            if who or seen.keys() == {ALL}:
                yield f"[{'everyone' if who == viewers else ' '.join(who) or 'nobody'}] {name} = {text}"


def _stack(stack: StackView) -> str:
    cards = {card["at"]: _card(card) for card in stack["cards"]}
    if "places" in stack:
        return " ".join(cards.get(at, "_") for at in range(stack["places"]))
    counted = stack["count"] - len(cards)
    return " ".join([*cards.values(), *([f"+{counted}"] if counted else [])]) or "empty"


def _card(card: Card | Spot) -> str:
    notes = [
        *([card["side"]] if "side" in card else []),
        *(f"{k}={_json(v)}" for k, v in card.get("state", {}).items()),
        *(f"{name}:{_json(value)}" for name, value in card.get("marks", {}).items()),
        *(f"shown to {seat}" for seat in card.get("shown_to", [])),
    ]
    return (card["face"] or "?") + (f"({','.join(notes)})" if notes else "")


def _fields(fields: Mapping[str, Any]) -> str:
    return " ".join([fields["type"], *(f"{key}={_json(value)}" for key, value in fields.items() if key != "type")])


def _json(value: Any) -> str:
    return to_json(value).decode()
