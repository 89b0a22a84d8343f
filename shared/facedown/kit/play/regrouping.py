"""Keeping each group's members up to date, and telling those who join or leave what they now see."""

from collections.abc import Mapping

from facedown.kit.core.record import StoredEvent
from facedown.kit.table.event_writer import EventWriter
from facedown.protocol.events import Audience
from facedown.protocol.views import TableView

Members = Mapping[str, list[int]]


def regroup(writer: EventWriter, after: Members) -> None:
    """Emits the events by which each group gets the members in `after`."""
    layout, state = writer.layout, writer.state
    before = layout.members(state)
    if before == after:
        return
    # A seat that leaves is not told who joins, and one that joins is not told who was there before.
    staying = {group: [seat for seat in before[group] if seat in after[group]] for group in after}
    changed = set()
    for group, members in after.items():
        for seat in sorted(set(members).symmetric_difference(before[group])):
            changed.add(seat)
            path: list[str | int] = [f"{group}.{seat}"]
            writer.emit({"type": "set", "path": path, "value": seat in members, "audience": {"groups": staying}})
    table: TableView = {
        "stacks": {name: pile.stored() for name, pile in state.stacks.items() if layout.is_for_groups(name)},
        "vars": {name: value for name, value in state.vars.items() if layout.is_for_groups(name)},
    }
    if table["stacks"] or table["vars"]:
        audience: Audience = {"to": sorted(changed), "groups": dict(after)}
        writer.emit({"type": "sight", "table": table, "hidden": [], "audience": audience})


def names_changed_by(event: StoredEvent) -> list[str]:
    """Returns the stacks and variables that an event of the rules changes."""
    match event["type"]:
        case "move":
            return [name for name in (event["source"], event["target"]) if name]
        case "turn" | "shuffle" | "state" | "mark":
            return [event["stack"]]
        case "set":
            return [str(event["path"][0])]
    return []
