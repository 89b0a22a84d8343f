"""Writing a game in one of its own file formats, from what the caller may see of it."""

from collections.abc import Sequence

from facedown.kit.core.history import History
from facedown.kit.core.layout import ALL, OBSERVER, seat_viewer
from facedown.kit.core.masker import mask_events
from facedown.kit.core.record import Record
from facedown.kit.rules.game import Export
from facedown.protocol.errors import Refused


def write_file(export: Export, view: str, records: Sequence[Record], history: History, user_id: str | None) -> str:
    if view not in export.views:
        raise Refused(f"“view” should be one of: {', '.join(export.views)}.", "INVALID_REQUEST")
    seat = export.views[view]
    viewer = ALL if seat is None else seat_viewer(seat)
    if history.state.status != "finished":
        if history.viewer_of(user_id) not in (viewer, OBSERVER):
            raise Refused("That view stays secret until the game is over.", "FORBIDDEN")
        viewer = history.viewer_of(user_id)
    events = mask_events((event for record in records for event in record["events"]), history.layout, viewer)
    return export.write(history.snapshot(viewer), events, seat)
