"""Publishing a stored record's updates, with the headers by which an edge knows whom they are for."""

from pydantic_core import to_json

from facedown.kit.history import History
from facedown.kit.layout import viewer_seat
from facedown.kit.record import Record
from facedown.protocol.messages import Update
from facedown_server.bus import calls
from facedown_server.bus.connection import Bus

_SEATING_EVENTS = frozenset({"seat", "observer", "close_seats"})


def broadcast(bus: Bus, history: History, record: Record, updates: dict[str, Update]) -> None:
    state, headers = history.state, {}
    if not _SEATING_EVENTS.isdisjoint([event["type"] for event in record["events"]]):
        people = [*state.observers, *(seat["user"] for seat in state.seats if seat["user"])]
        headers[calls.ROLES_HEADER] = to_json({user["id"]: history.viewer_of(user["id"]) for user in people}).decode()
    for viewer, update in updates.items():
        own = {calls.VERSION_HEADER: str(update["version"]), **headers}
        if (seat := viewer_seat(viewer)) is not None:
            user = state.seats[seat]["user"] if seat < len(state.seats) else None
            own[calls.OCCUPANT_HEADER] = user["id"] if user else "-"
        bus.publish(calls.updates(history.opening["id"], viewer, history.opening["options"]), update, own)
