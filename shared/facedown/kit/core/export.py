"""Reading a game back: a page of one viewer's updates, or the whole record."""

from collections.abc import Sequence

from facedown.kit.core.history import History
from facedown.kit.core.layout import ALL, seat_viewer
from facedown.kit.core.record import Record
from facedown.protocol import messages
from facedown.protocol.errors import Refused


def chosen_viewer(history: History, choice: str) -> str:
    """Returns the viewer that a request's `as=` names: a seat's number, or `all`. The game must be over."""
    viewers = {ALL: ALL} | {str(seat): seat_viewer(seat) for seat in range(len(history.state.seats))}
    if choice not in viewers:
        raise Refused(f"“as” should be one of: {', '.join(viewers)}.", "INVALID_REQUEST")
    if history.state.status != "finished":
        raise Refused("Other views stay secret until the game is over.", "FORBIDDEN")
    return viewers[choice]


def page(
    records: Sequence[Record], viewer: str, after: int, user_id: str | None, start: History | None = None
) -> messages.History:
    """Returns the viewer's snapshot at version `after`, and the next page of updates.

    A seat can change hands, so an update has an `action_id` only if this user sent its command.

    `start` is a history from before version `after`, which saves folding the earlier records. This call changes it.
    """
    newest = records[-1]["versions"].get(viewer, 0)
    if after > newest:
        raise Refused(f"There is no version {after} yet; the newest is {newest}.", "INVALID_REQUEST")
    history = start or History(records[0]["opening"])
    rest = iter(records[history.length :])
    while history.versions.get(viewer, 0) < after:
        history.add(next(rest))
    base = history.snapshot(viewer)
    updates: list[messages.Update] = []
    for record in rest:
        history.add(record)
        if history.versions.get(viewer, 0) > after + len(updates):
            updates.append(history.update(record, viewer))
            if (sender := record["command"]["user"]) is None or sender["id"] != user_id:
                updates[-1].pop("action_id", None)
            if len(updates) == messages.UPDATES_PER_PAGE:
                break
    last = after + len(updates)
    return {"base": base, "updates": updates, "next": last if last < newest else None}


def whole_record(records: Sequence[Record], history: History) -> messages.GameRecord:
    opening, state = history.opening, history.state
    if state.result is None:
        raise Refused("The record stays secret until the game is over.", "FORBIDDEN")
    whole: messages.GameRecord = {
        "format": records[-1]["format"],
        "id": opening["id"],
        "kind": opening["kind"],
        "rules_version": opening["rules"]["version"],
        "rules": opening["rules"],
        "created_at": opening["created_at"],
        "seats_at_opening": opening["seats"],
        "seats": list(state.seats),
        "options": opening["options"],
        "commitment": opening["commitment"],
        "seed": opening["seed"],
        "entropy": list(state.entropy),
        "commands": [{**record["command"], "events": record["events"]} for record in records],
        "result": state.result,
    }
    if opening.get("edition", 1) != 1:
        whole["edition"] = opening["edition"]
    return whole
