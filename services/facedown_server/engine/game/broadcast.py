"""Publishing a stored record's updates, with the headers by which an edge knows whom they are for."""

from operator import itemgetter

from msgspec import Raw
from msgspec.json import encode

from facedown.kit.core.history import History
from facedown.kit.core.layout import viewer_seat
from facedown.kit.core.record import Record
from facedown.protocol.messages import Update
from facedown_server.bus.connection import Bus
from facedown_server.contracts.updates import OCCUPANT_HEADER, ROLES_HEADER, VERSION_HEADER, subject_for

_SEATING_EVENTS = frozenset({"seat", "observer", "close_seats"})
_type = itemgetter("type")


def broadcast(bus: Bus, history: History, record: Record, updates: dict[str, Update]) -> None:
    state, opening, roles = history.state, history.opening, None
    if not _SEATING_EVENTS.isdisjoint(map(_type, record["events"])):
        people = [*state.observers, *(seat["user"] for seat in state.seats if seat["user"])]
        roles = encode({user["id"]: history.viewer_of(user["id"]) for user in people}).decode()
    # Viewers who see the same share one list of events, and that list is encoded once.
    encoded: dict[int, Raw] = {}
    for viewer, update in updates.items():
        if (events := id(update["events"])) not in encoded:
            encoded[events] = Raw(encode(update["events"]))
        headers = {VERSION_HEADER: str(update["version"])}
        if roles:
            headers[ROLES_HEADER] = roles
        if (seat := viewer_seat(viewer)) is not None:
            user = state.seats[seat]["user"] if seat < len(state.seats) else None
            headers[OCCUPANT_HEADER] = user["id"] if user else "-"
        subject = subject_for(opening["id"], viewer, opening["options"])
        bus.publish(subject, {**update, "events": encoded[events]}, headers)
