"""Checks of a command that need no game's rules, and so also apply to games that are only in the archive."""

from facedown.kit.core.history import History
from facedown.kit.core.record import Command
from facedown.protocol.errors import Refused, game_not_found


def is_repeat(history: History, command: Command) -> bool:
    """Whether the command succeeds without doing anything: its id was used, or the user has that role already."""
    user, state = command["user"], history.state
    if user is None:
        return False
    if history.has_taken(user["id"], command.get("id")):
        return True
    if command["type"] == "observe":
        return any(observer["id"] == user["id"] for observer in state.observers)
    return command["type"] == "join" and state.seat_of(user["id"]) is not None


def check_command(history: History, command: Command) -> Command:
    """Returns the command, with the sender's seat added if it is an action. Raises `Refused`."""
    user, state = command["user"], history.state
    if state.removed:
        raise game_not_found()
    if user and command["type"] in ("act", "add_bot", "start"):
        seat = state.seat_of(user["id"])
        if seat is None:
            raise Refused("You are not playing at this table.", "FORBIDDEN")
        if command["type"] == "act":
            command = {**command, "seat": seat}
    if state.status == "finished":
        raise Refused("This game is over.", "GAME_OVER")
    return command
