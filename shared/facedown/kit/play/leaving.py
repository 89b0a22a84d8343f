"""Getting up from a table, or being taken off it."""

from facedown.kit.core.history import History
from facedown.kit.core.record import Command
from facedown.kit.core.state import State, free_seat, holder, is_person
from facedown.kit.play import absence, seating
from facedown.kit.play.game_writer import GameWriter
from facedown.protocol.errors import Refused
from facedown.protocol.views import Seat, User


def leave(writer: GameWriter, command: Command, history: History) -> None:
    user, state = command["user"], writer.state
    assert user is not None
    if command.get("before_start"):
        seating.require_not_started(writer)
    seat = state.seat_of(user["id"])
    if seat is not None and state.started:
        _leave_game(writer, seat, user["id"], history)
        return
    if seat is None and history.tournament and user["id"] in state.offered_entropy:
        # The player has sat here and got up. A second tap on the same button must not cost them the round.
        raise Refused(
            "Your seat is kept until the time to sit down is up. To give it up, leave the tournament.", "FORBIDDEN"
        )
    _leave_table(writer, user, history)
    if seat is not None and history.tournament and history.host:
        # The player may still come back in time.
        kept: Seat = {**free_seat(seat), "reserved": user, "invited_by": history.host}
        writer.emit({"type": "seat", "change": "reserved", "seat": kept})


def dismiss(writer: GameWriter, command: Command, history: History) -> None:
    user_id, state = command["target"], writer.state
    if not has_part(history, user_id):
        raise _not_here()
    if (seat := state.seat_of(user_id)) is not None and state.started:
        absence.concede(writer, seat, command["reason"])
    else:
        everybody = (*state.observers, *map(holder, state.seats), history.host)
        _leave_table(writer, next(user for user in everybody if user and user["id"] == user_id), history)


def has_part(history: History, user_id: str) -> bool:
    """Whether the user still plays, observes, has a seat reserved, or hosts a table that has not started."""
    state = history.state
    if state.result or state.removed:
        return False
    if (seat := state.place_of(user_id)) is not None:
        return not state.seats[seat].keys() & {"resigned", "out"}
    return state.is_observer(user_id) or _hosts_waiting_table(history, user_id)


def _leave_game(writer: GameWriter, seat: int, user_id: str, history: History) -> None:
    state = writer.state
    if "resigned" in state.seats[seat]:
        raise Refused("You have resigned already, and a bot is playing your seat.", "GAME_STARTED")
    absence.require_still_in(writer, seat)
    if history.is_slow or history.is_rated or history.tournament:
        absence.come_back(writer, seat)
        absence.concede(writer, seat, "resigned")
    elif writer.game.away == "forfeit" or absence.never_met(state):
        absence.concede(writer, seat, "forfeit")
    elif writer.pauses_for_absence():
        _vacate(writer, seat, user_id)
    else:
        raise Refused("You cannot leave now that the game is under way, but you can resign.", "GAME_STARTED")


def _leave_table(writer: GameWriter, user: User, history: History) -> None:
    """For an observer, and for anybody before the start."""
    state, user_id = writer.state, user["id"]
    seat, is_opener = state.seat_of(user_id), user_id == history.opened_by
    # Whoever invites need not have a seat, or may be about to take it, and can invite others.
    is_kept_for_opener = not is_opener and (history.host or _has_guests(state))
    if state.is_observer(user_id):
        writer.emit({"type": "observer", "change": "left", "user": user})
    elif _hosts_waiting_table(history, user_id):
        # Nobody else could start the game, or fill its seats.
        writer.emit({"type": "remove"})
        return
    elif seat is not None:
        _vacate(writer, seat, user_id)
    elif not seating.give_up_reservation(writer, user) and not (is_opener and _is_empty(state)):
        raise _not_here()
    if _is_empty(state) and not is_kept_for_opener:
        writer.emit({"type": "remove"})


def _vacate(writer: GameWriter, seat: int, user_id: str) -> None:
    writer.set_timer("grace", seat, None)
    writer.emit({"type": "attach", "user": user_id, "on": False})
    writer.emit({"type": "seat", "change": "left", "seat": free_seat(seat)})


def _hosts_waiting_table(history: History, user_id: str) -> bool:
    return bool(history.host) and user_id == history.opened_by and not history.state.started


def _has_guests(state: State) -> bool:
    return any("invited_by" in seat for seat in state.seats)


def _is_empty(state: State) -> bool:
    return not (state.started or state.observers or any(map(is_person, state.seats)))


def _not_here() -> Refused:
    return Refused("You are not at this table.", "FORBIDDEN")
