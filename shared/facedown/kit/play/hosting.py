"""Arranging a table before its start: inviting people, removing one, and changing who sits where."""

from facedown.kit.core.history import History
from facedown.kit.core.record import Command
from facedown.kit.core.state import free_seat
from facedown.kit.play import seating
from facedown.kit.play.game_writer import GameWriter
from facedown.protocol.errors import Refused


def invite(writer: GameWriter, command: Command, history: History) -> None:
    seating.require_not_started(writer)
    seating.reserve_for_invited(writer, command)


def remove(writer: GameWriter, command: Command, history: History) -> None:
    seat, user_id = _seat_of_target(writer, command), command["target"]
    if user_id == history.opened_by:
        raise Refused("You cannot remove yourself, but you can leave.", "INVALID_REQUEST")
    writer.emit({"type": "attach", "user": user_id, "on": False})
    writer.change_seat("removed", free_seat(seat))


def reseat(writer: GameWriter, command: Command, history: History) -> None:
    old, new, seats = _seat_of_target(writer, command), command["seat"], writer.state.seats
    assert new is not None
    seating.require_seat(writer, new)
    if old != new:
        writer.change_seat("moved", {**seats[old], "seat": new})
        writer.change_seat("moved", {**seats[new], "seat": old})


def _seat_of_target(writer: GameWriter, command: Command) -> int:
    seating.require_not_started(writer)
    if (seat := writer.state.place_of(command["target"])) is None:
        raise Refused("That player is not at this table now.", "NOT_FOUND")
    return seat
