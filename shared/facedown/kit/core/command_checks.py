"""Checks of a command that need no game's rules, and so also apply to games that are only in the archive."""

from facedown.kit.core.history import History
from facedown.kit.core.record import Command
from facedown.protocol.errors import Refused, game_not_found
from facedown.protocol.views import User

_HOSTING = {
    "add_bot": "add a bot",
    "start": "start the game",
    "invite": "invite people",
    "remove": "remove somebody",
    "reseat": "change who sits where",
}


def is_repeat(history: History, command: Command) -> bool:
    """Whether the command succeeds without doing anything: its id was used, or the user has that role already."""
    user, state = command["user"], history.state
    if user is None:
        return False
    if history.has_taken(user["id"], command.get("id")):
        return True
    if command["type"] == "observe":
        return state.is_observer(user["id"])
    if command["type"] == "invite" and not state.started:
        return all(state.place_of(each["id"]) is not None for each in command["invited"])
    return command["type"] == "join" and state.seat_of(user["id"]) is not None


def check_command(history: History, command: Command) -> Command:
    """Returns the command, with the sender's seat added if it is an action. Raises `Refused`."""
    user, state = command["user"], history.state
    if state.removed:
        raise game_not_found()
    if user and command["type"] == "act":
        command = {**command, "seat": _seat_of(history, user)}
    elif user and command["type"] in _HOSTING:
        _require_say(history, user, command["type"])
    if state.status == "finished":
        raise Refused("This game is over.", "GAME_OVER")
    return command


def _require_say(history: History, user: User, command: str) -> None:
    """Checks that the user has a say in who plays at the table."""
    is_opener = user["id"] == history.opened_by
    if command in ("remove", "reseat") or (history.host and not history.state.started):
        if history.tournament and not is_opener:
            raise Refused(f"This is a tournament's table, so you cannot {_HOSTING[command]}.", "FORBIDDEN")
        if not is_opener:
            raise Refused(f"Only the host, who opened this table, can {_HOSTING[command]}.", "FORBIDDEN")
    elif not (command == "invite" and is_opener):
        _seat_of(history, user)


def _seat_of(history: History, user: User) -> int:
    if (seat := history.state.seat_of(user["id"])) is None:
        raise Refused("You are not playing at this table.", "FORBIDDEN")
    return seat
