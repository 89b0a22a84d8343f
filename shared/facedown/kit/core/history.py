"""A game as its records tell it. It needs no game code, so it works for every game that was ever stored."""

import hashlib
from collections.abc import Sequence
from typing import Self

from facedown.kit.core.layout import ALL, OBSERVER, PUBLIC, Layout, seat_viewer, viewer_seat
from facedown.kit.core.masker import mask_active, mask_events, mask_state
from facedown.kit.core.record import FORMAT, Opening, Record
from facedown.kit.core.reducer import apply
from facedown.kit.core.state import State
from facedown.protocol.events import Event
from facedown.protocol.messages import Update
from facedown.protocol.views import Snapshot, You


class History:
    def __init__(self, opening: Opening) -> None:
        self.layout = Layout.of(opening["rules"])
        self.opening: Opening = {**opening, "rules": self.layout.rules}
        self.state = self.layout.empty_table(opening["seats"])
        self.length = 0
        self.versions: dict[str, int] = {}
        self.asked: dict[int, int] = {}
        """For each seat, the version that last asked it to decide."""
        self.asides: dict[int, int] = {}
        """For each seat, how many unlisted actions it has sent."""
        self.opened_by: str | None = None
        self.joined = False
        """Whether anyone but the user who opened the table has ever joined it."""
        self.updated_at: dict[str, str] = {}
        self.command_ids: dict[str, None] = {}
        """`<user>/<id>`, in the order in which they were taken."""

    @classmethod
    def of(cls, records: Sequence[Record]) -> Self:
        history = cls(records[0]["opening"])
        for record in records:
            history.add(record)
        return history

    def add(self, record: Record, state: State | None = None) -> None:
        """Takes in the next record. `state` is what its events lead to, if that is known already."""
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
        if user and (command_id := command.get("id")) is not None:
            self.command_ids[f"{user['id']}/{command_id}"] = None
        if command["type"] == "act" and state.steps == self.state.steps and (seat := command["seat"]) is not None:
            self.asides[seat] = self.asides.get(seat, 0) + 1
        for event in record["events"]:
            if event["type"] == "ask":
                for asked in event["seats"]:
                    self.asked[asked] = record["versions"][seat_viewer(asked)]
            elif event["type"] == "seat" and (sitter := event["seat"]["user"]) and sitter["id"] != self.opened_by:
                self.joined = True
        for viewer, version in record["versions"].items():
            if version != self.versions.get(viewer, 0):
                self.updated_at[viewer] = command["at"]
        self.state, self.versions, self.length = state, record["versions"], self.length + 1

    def has_taken(self, user_id: str, command_id: str | None) -> bool:
        return command_id is not None and f"{user_id}/{command_id}" in self.command_ids

    def viewers(self) -> list[str]:
        """Those who are sent updates."""
        observers = [OBSERVER] if self.opening["options"].get("observers") is True else []
        return [*map(seat_viewer, range(len(self.state.seats))), *observers, PUBLIC]

    def viewer_of(self, user_id: str | None) -> str:
        if (seat := self.state.seat_of(user_id)) is not None:
            return seat_viewer(seat)
        return OBSERVER if any(observer["id"] == user_id for observer in self.state.observers) else PUBLIC

    def snapshot(self, viewer: str) -> Snapshot:
        """`legal` is left empty: only the rules know it."""
        opening, view = self.opening, mask_state(self.state, self.layout, viewer)
        return {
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
            "table": view.table(),
            "result": view.result,
        }

    def update(self, record: Record, viewer: str, events: list[Event] | None = None) -> Update:
        """The viewer's update for the record that was added last, without `legal`."""
        command = record["command"]
        update: Update = {
            "type": "update",
            "version": record["versions"][viewer],
            "at": command["at"],
            "events": mask_events(record["events"], self.layout, viewer) if events is None else events,
            "status": self.state.status,
            "active": list(mask_active(self.state, self.layout, viewer)),
            "legal": [],
        }
        if viewer == acting_viewer(record) and (command_id := command.get("id")) is not None:
            update["action_id"] = command_id
        if self.state.result:
            update["result"] = self.state.result
        return update


def acting_viewer(record: Record) -> str | None:
    """The seat that sent the record's action, and so always gets an update."""
    command = record["command"]
    seat = command.get("seat")
    return seat_viewer(seat) if command["type"] == "act" and seat is not None else None


def _you(viewer: str) -> You:
    if (seat := viewer_seat(viewer)) is not None:
        return {"role": "player", "seat": seat}
    return {"role": "observer" if viewer in (OBSERVER, ALL) else "public", "seat": None}
