"""A seat's information state: all that it has seen and done, as text."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.json import Encoder

from facedown.kit.core.layout import seat_viewer
from facedown.kit.play.simulation import Simulation
from facedown.protocol.events import Event

_ABOUT_THE_TABLE = frozenset({"timer", "status", "observer", "pace", "close_seats"})
"""The events that tell of people and of time, and that a simulation does not have."""
_encode = Encoder(order="sorted").encode


def information_state(simulation: Simulation, seat: int) -> str:
    """Returns a line for the seat, one for each event that it was told, and one for each of its own actions."""
    events = map(_without_ids, simulation.events_of(seat_viewer(seat)))
    own = map(_own_line, simulation.past.actions_of(seat))
    lines = [b"seat %d" % seat, *(_line(each) for each in events if each), *own]
    return b"\n".join(lines).decode()


def _line(event: dict[str, Any]) -> bytes:
    return b"%s %s" % (event.pop("type").encode(), _encode(event))


def _own_line(action: Mapping[str, Any]) -> bytes:
    return b"did " + _encode(action)


def _without_ids(event: Event) -> dict[str, Any] | None:
    """An id tells a seat nothing that the positions in its events do not, but differs from deal to deal."""
    match event["type"]:
        case "move" | "turn":
            steps: list[Any] = event["cards"]
            cards = [{end: _all_but(spot, "id") for end, spot in step.items()} for step in steps]
            return {**event, "cards": cards if any(cards) else len(cards)}
        case "shuffle":
            return {**event, "cards": _cards(event["cards"])}
        case "sight":
            return {**event, "table": table_without_ids(event["table"])}
        case "seat":
            return {"type": "out", "seat": event["seat"]["seat"]} if event["change"] == "out" else None
        case "acted":
            return _all_but(event, "by_bot")
        case "end":
            return {"type": "end", **_all_but(event["result"], "ended_at", "sides")}
    return None if event["type"] in _ABOUT_THE_TABLE else dict(event)


def table_without_ids(table: Mapping[str, Any]) -> dict[str, Any]:
    stacks = {name: {**stack, "cards": _cards(stack["cards"])} for name, stack in table["stacks"].items()}
    return {**table, "stacks": stacks}


def _cards(cards: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
    return [_all_but(card, "id") for card in cards]


def _all_but(part: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in part.items() if key not in keys}
