"""A game as its records tell it. It needs no game code, so it works for every game that was ever stored."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache

from facedown.kit.core.layout import ALL, OBSERVER, PUBLIC, Layout, seat_viewer, viewer_seat
from facedown.kit.core.masker import mask_active, mask_events, mask_state
from facedown.kit.core.record import FORMAT, Opening, Record
from facedown.kit.core.reducer import apply
from facedown.kit.core.state import State
from facedown.protocol.events import Event
from facedown.protocol.messages import Update
from facedown.protocol.views import TOURNAMENT_PREFIX, Snapshot, TableTerms, User, You, is_built_in_bot


class History:
    """The state after the records that have been added, and what else the server needs to know about them."""

    def __init__(self, opening: Opening) -> None:
        self.layout = Layout.of(opening["rules"])
        self.opening: Opening = {**opening, "rules": self.layout.rules}
        self.state = self.layout.empty_table(opening["seats"])
        self.length = 0
        self.versions: dict[str, int] = {}
        """For each viewer, the number of updates that the viewer has been sent."""
        self.asked: dict[int, int] = {}
        """For each seat, the version of the update in which it was last asked to act."""
        self.asides: dict[int, int] = {}
        """For each seat, how many unlisted or secret actions it has sent. Stored checkpoints go by this name."""
        self.opened_by: str | None = None
        self.host: User | None = None
        """The user who opened the table, if it is `host_only` or a tournament's."""
        self.barred: list[str] = []
        """The users who have been removed from the table, and may sit only where a seat is reserved for them."""
        self.joined = False
        """Whether anyone but the user who opened the table has ever joined it."""
        self.updated_at: dict[str, str] = {}
        self.command_ids: dict[str, None] = {}
        """`<user>/<id>` for each command that had an id, oldest first. The dict serves as an ordered set."""

    def add(self, record: Record, state: State | None = None) -> None:
        """Adds the next record. `state` is the state after the record's events, if the caller has it already."""
        if record["format"] > FORMAT:
            raise ValueError(f"Game {self.opening['id']} is stored in format {record['format']}; upgrade Facedown.")
        if record["n"] != self.length:
            raise ValueError(f"Game {self.opening['id']} lacks record {self.length}.")
        if state is None:
            state = self.state.copy()
            for event in record["events"]:
                apply(state, event)
        command, user = record["command"], record["command"]["user"]
        if user and command["type"] == "open":
            self.opened_by = user["id"]
            self.host = user if self.opening.get("host_only") or self.tournament else None
        elif command["type"] == "remove":
            self.barred = [*self.barred, command["target"]]
        if user and (command_id := command.get("id")) is not None:
            self.command_ids[f"{user['id']}/{command_id}"] = None
        if command["type"] == "act" and state.steps == self.state.steps and (seat := command["seat"]) is not None:
            self.asides[seat] = self.asides.get(seat, 0) + 1
        waiting: Sequence[int] = self.state.active
        for event in record["events"]:
            if event["type"] == "ask":
                # In a phase of fixed length an `ask` adds seats, and lists again those that were asked before.
                for asked in event["seats"]:
                    if "audience" not in event or asked not in waiting:
                        self.asked[asked] = record["versions"][seat_viewer(asked)]
                waiting = event["seats"]
            elif event["type"] == "acted":
                waiting = [seat for seat in waiting if seat != event["seat"]]
            elif event["type"] == "seat" and (sitter := event["seat"]["user"]) and sitter["id"] != self.opened_by:
                self.joined = True
        for viewer, version in record["versions"].items():
            if version != self.versions.get(viewer, 0):
                self.updated_at[viewer] = command["at"]
        self.state, self.versions, self.length = state, record["versions"], self.length + 1

    @property
    def is_slow(self) -> bool:
        return "move_seconds" in self.opening

    @property
    def is_rated(self) -> bool:
        return "rated" in self.opening

    @property
    def tournament(self) -> str | None:
        """The id of the tournament that has opened the table, if one has."""
        opener = self.opened_by or ""
        return opener.removeprefix(TOURNAMENT_PREFIX) if opener.startswith(TOURNAMENT_PREFIX) else None

    def add_terms(self, shown: TableTerms) -> None:
        if self.host:
            shown["host"] = self.host
            if self.tournament:
                shown["tournament"] = self.tournament
        if self.is_rated and not self._seats_a_bot():
            shown["rated"] = True
        if self.is_slow:
            shown["move_seconds"] = self.opening["move_seconds"]

    def _seats_a_bot(self) -> bool:
        """Only a tournament can seat a bot at a rated table, which it does in place of somebody who has not come."""
        return any(map(is_built_in_bot, self.state.seats))

    def has_taken(self, user_id: str, command_id: str | None) -> bool:
        return command_id is not None and f"{user_id}/{command_id}" in self.command_ids

    def viewers(self) -> list[str]:
        """Returns the viewers who are sent updates: each seat, the observers if allowed, and the public."""
        return [*_viewers(len(self.state.seats), self.opening["options"].get("observers") is True)]

    def viewer_of(self, user_id: str | None) -> str:
        if (seat := self.state.seat_of(user_id)) is not None:
            return seat_viewer(seat)
        return OBSERVER if self.state.is_observer(user_id) else PUBLIC

    def snapshot(self, viewer: str) -> Snapshot:
        """Returns the viewer's snapshot. Its `legal` is empty, because only the game's rules can list actions."""
        opening, view = self.opening, mask_state(self.state, self.layout, viewer)
        snapshot: Snapshot = {
            "type": "snapshot",
            "id": opening["id"],
            "kind": opening["kind"],
            "options": opening["options"],
            "commitment": opening["commitment"],
            "created_at": opening["created_at"],
            "updated_at": self.updated_at.get(viewer, opening["created_at"]),
            "timers": list(view.timers.values()),
            "clocks": list(view.clocks),
            "status": view.status,
            "stream": hashlib.sha256(f"{opening['id']}/{viewer}".encode()).hexdigest()[:8],
            "version": self.versions.get(viewer, 0),
            "you": _you(viewer),
            "seats": list(view.seats),
            "observers": list(view.observers),
            "phase": view.phase,
            "active": list(view.active),
            "legal": [],
            "forms": [],
            "table": view.table(),
            "result": view.result,
        }
        self.add_terms(snapshot)
        return snapshot

    def update(self, record: Record, viewer: str) -> Update:
        """Returns the viewer's update for the record that was added last. Its `legal` is empty."""
        return self.updates(record, {viewer: mask_events(record["events"], self.layout, viewer)})[viewer]

    def updates(self, record: Record, masked: Mapping[str, list[Event]]) -> dict[str, Update]:
        """As `update`, for several viewers whose events have been masked already."""
        command, state, actor = record["command"], self.state, acting_viewer(record)
        updates: dict[str, Update] = {}
        for viewer, events in masked.items():
            update = updates[viewer] = {
                "type": "update",
                "version": record["versions"][viewer],
                "at": command["at"],
                "events": events,
                "status": state.status,
                "active": [*mask_active(state, self.layout, viewer)],
                "legal": [],
                "forms": [],
            }
            if viewer == actor and (command_id := command.get("id")) is not None:
                update["action_id"] = command_id
            if state.result:
                update["result"] = state.result
        return updates


def acting_viewer(record: Record) -> str | None:
    """Returns the viewer who sent the record's action, if any. That viewer gets an update even if it has no events."""
    command = record["command"]
    seat = command.get("seat")
    return seat_viewer(seat) if command["type"] == "act" and seat is not None else None


@cache
def _viewers(seats: int, has_observers: bool) -> tuple[str, ...]:
    return (*map(seat_viewer, range(seats)), *[OBSERVER] * has_observers, PUBLIC)


def _you(viewer: str) -> You:
    if (seat := viewer_seat(viewer)) is not None:
        return {"role": "player", "seat": seat}
    return {"role": "observer" if viewer in (OBSERVER, ALL) else "public", "seat": None}
