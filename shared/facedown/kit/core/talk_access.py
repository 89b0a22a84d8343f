"""Who may read and write which channel of a table's talk. What a game's own code decides is passed in."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from facedown.kit.core.history import History
from facedown.kit.core.layout import OBSERVER, PUBLIC
from facedown.protocol.chat import OBSERVERS, TABLE, WATCHERS, Access, ChatChannel, OpenChannel, Readers, may_read


class SeatChannel(NamedTuple):
    """A channel that belongs to the seats: `table`, or one of the game's own. `reason` is for those who only read."""

    name: str
    label: str
    readers: Collection[int]
    writers: Collection[int]
    reason: str


def channels_outside_play(history: History) -> list[SeatChannel]:
    """Returns the seats' channels before the start or after the end, when the game's rules have no say."""
    seats = range(len(history.state.seats))
    labels = {TABLE: "Table"} | {each["name"]: each["label"] for each in history.layout.rules.get("channels", ())}
    table = SeatChannel(TABLE, labels.pop(TABLE), seats, seats, "")
    if history.state.status != "finished":
        return [table]
    return [table, *(SeatChannel(name, label, seats, (), "The game is over.") for name, label in labels.items())]


def readers_of(history: History, channel: SeatChannel) -> Readers:
    state = history.state
    users = [user["id"] for seat in channel.readers if (user := state.seats[seat]["user"])]
    if channel.name != TABLE:
        return {"users": users, "others": "nobody", "barred": []}
    # Players talk about their game, of which the public of a closed table may know nothing until it is over.
    is_open = not history.layout.closed or state.status == "finished"
    return {"users": users + _observers(history), "others": "anyone" if is_open else "nobody", "barred": []}


def access_of(history: History, user_id: str | None, channels: Sequence[SeatChannel]) -> Access:
    """Returns the channels that the user may read. Nothing in it depends on any other channel."""
    state, viewer = history.state, history.viewer_of(user_id)
    seat = state.seat_of(user_id)
    found = []
    for each in channels:
        reason = _no_seat(user_id) if seat is None else each.reason
        found.append(_open(each.name, each.label, readers_of(history, each), seat in each.writers, reason))

    is_over = state.status == "finished"
    players = [user["id"] for each_seat in state.seats if (user := each_seat["user"])]
    # A player who has got up can sit down again. Whoever has got up, player or observer, has secrets to tell.
    barred = [] if is_over else [*players, *(user for user, seen in state.seen.items() if seen is not None)]
    is_watcher = viewer == PUBLIC and (is_over or user_id not in state.seen)
    reason = "Only people who watch without a place write here."
    if viewer == PUBLIC:
        reason = "You have seen secrets of this game, so you can write here only when it is over."
    watchers: Readers = {"users": [], "others": "logged_in", "barred": barred}
    found.append(_open(WATCHERS, "Watchers", watchers, is_watcher, reason))

    if OBSERVER in history.viewers():
        observers: Readers = {"users": _observers(history) + players * is_over, "others": "nobody", "barred": []}
        found.append(_open(OBSERVERS, "Observers", observers, viewer == OBSERVER, "Only observers write here."))
    return {
        "seat": seat,
        "seated_as": None if seat is None else state.seats[seat]["user"],
        "opened_at": history.opening["created_at"],
        "channels": [each for each in found if may_read(each["readers"], user_id)],
    }


def _observers(history: History) -> list[str]:
    return [observer["id"] for observer in history.state.observers]


def _no_seat(user_id: str | None) -> str:
    return "Only the players write here." if user_id else "Log in to talk."


def _open(name: str, label: str, readers: Readers, can_write: bool, reason: str) -> OpenChannel:
    shown: ChatChannel = {"name": name, "label": label, "can_write": can_write}
    if not can_write:
        shown["reason"] = reason
    return {"shown": shown, "readers": readers}
