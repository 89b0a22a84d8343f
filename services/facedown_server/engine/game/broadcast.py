"""Publishing a stored record's updates, with the headers by which an edge knows whom they are for."""

from operator import itemgetter

from msgspec.json import encode

from facedown.kit.core.history import History
from facedown.kit.core.layout import viewer_seat
from facedown.kit.core.record import Record
from facedown.protocol.messages import Update
from facedown_server.bus.connection import Bus
from facedown_server.contracts.updates import OCCUPANT_HEADER, ROLES_HEADER, UPDATES, VERSION_HEADER, subject_for

_SEATING_EVENTS = frozenset({"seat", "observer", "close_seats"})
_type = itemgetter("type")


def broadcast(bus: Bus, history: History, record: Record, updates: dict[str, Update]) -> None:
    state, opening, headers = history.state, history.opening, {}
    if not _SEATING_EVENTS.isdisjoint(map(_type, record["events"])):
        people = [*state.observers, *(seat["user"] for seat in state.seats if seat["user"])]
        headers[ROLES_HEADER] = encode({user["id"]: history.viewer_of(user["id"]) for user in people}).decode()
    for viewer, update in updates.items():
        own = {VERSION_HEADER: str(update["version"]), **headers}
        if (seat := viewer_seat(viewer)) is not None:
            user = state.seats[seat]["user"] if seat < len(state.seats) else None
            own[OCCUPANT_HEADER] = user["id"] if user else "-"
        UPDATES.announce(bus, update, subject_for(opening["id"], viewer, opening["options"]), own)
