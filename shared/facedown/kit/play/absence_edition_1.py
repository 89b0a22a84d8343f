"""Grace times and pauses in games of edition 1, which judged each seat's absence by itself.

Stored games are replayed through this and compared event by event, so what it emits must never change.
"""

from facedown.kit.core.record import Command
from facedown.kit.core.state import State, is_person
from facedown.kit.rules.table import Table

_CLAIM_SECONDS = 300


def start_grace(table: Table, seat: int, seconds: float) -> None:
    if table._state.started and (table._game.away != "wait" or table._pauses()):
        table._set_timer("grace", seat, seconds)


def settle(table: Table, command: Command, before: State) -> None:
    is_reseated = command["type"] in ("leave", "join", "add_bot") and table._state.seats != before.seats
    if before.started and (is_reseated or command.get("timer") == "grace"):
        settle_pause(table)


def settle_pause(table: Table) -> None:
    """Pauses the game while a player is missing. Those who wait count down to a claim."""
    if not table._pauses():
        return
    state = table._state
    missing = state.missing()
    if missing and state.status == "playing":
        table._emit({"type": "status", "status": "waiting"})
    elif not missing and state.status == "waiting":
        round_timer = state.timers.get(("round", None))
        table._end_pause(round_timer["seconds"] if round_timer else None)
    for seat in state.seats:
        number = seat["seat"]
        stayed = is_person(seat) and seat["user"] and seat["user"]["id"] in state.stayed
        if not missing or number in missing or not stayed:
            table._set_timer("claim", number, None)
        elif ("claim", number) not in state.timers:
            table._set_timer("claim", number, _CLAIM_SECONDS)
