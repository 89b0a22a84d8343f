"""Grace times and pauses in games of edition 1, which judged each seat's absence by itself.

Stored games are replayed through this module and compared event by event, so what it emits must never change.
"""

from facedown.kit.core.record import Command
from facedown.kit.core.state import State, is_person
from facedown.kit.play.game_writer import GameWriter

_CLAIM_SECONDS = 300


def start_grace(writer: GameWriter, seat: int, seconds: float) -> None:
    if writer.state.started and (writer.game.away != "wait" or writer.pauses_for_absence()):
        writer.set_timer("grace", seat, seconds)


def settle(writer: GameWriter, command: Command, before: State) -> None:
    is_reseated = command["type"] in ("leave", "join", "add_bot") and writer.state.seats != before.seats
    if before.started and (is_reseated or command.get("timer") == "grace"):
        settle_pause(writer)


def settle_pause(writer: GameWriter) -> None:
    """Pauses the game while a player is missing. Each player who waits gets a countdown to claiming the game."""
    if not writer.pauses_for_absence():
        return
    state = writer.state
    missing = state.missing()
    if missing and state.status == "playing":
        writer.emit({"type": "status", "status": "waiting"})
    elif not missing and state.status == "waiting":
        round_timer = state.timers.get(("round", None))
        writer.end_pause(round_timer["seconds"] if round_timer else None)
    for seat in state.seats:
        number = seat["seat"]
        stayed = is_person(seat) and seat["user"] and seat["user"]["id"] in state.stayed
        if not missing or number in missing or not stayed:
            writer.set_timer("claim", number, None)
        elif ("claim", number) not in state.timers:
            writer.set_timer("claim", number, _CLAIM_SECONDS)
