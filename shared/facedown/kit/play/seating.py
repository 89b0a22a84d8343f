"""Sitting down, getting up and starting."""

from facedown.kit.core.history import History
from facedown.kit.core.layout import PUBLIC
from facedown.kit.core.record import Command
from facedown.kit.core.state import State, free_seat, is_person
from facedown.kit.play import absence
from facedown.kit.rules.game import Game
from facedown.kit.rules.table import Table
from facedown.protocol.errors import Refused
from facedown.protocol.views import BOT_PREFIX, Level, Seat, User

MAX_OBSERVERS = 100


def open_table(table: Table, command: Command, history: History) -> None:
    if command.get("seat") is not None:
        _seat_person(table, command)
    for seat, user in command.get("reserved", []):
        table._emit({"type": "seat", "change": "reserved", "seat": {**free_seat(_free(table, seat)), "reserved": user}})
    for level in command.get("bots", []):
        _seat_bot(table, None, level, history)
    _play_if_full(table)


def join(table: Table, command: Command, history: History) -> None:
    _require_waiting(table)
    _seat_person(table, command)
    _play_if_full(table)


def add_bot(table: Table, command: Command, history: History) -> None:
    _require_waiting(table)
    _show_presence(table, command)
    _seat_bot(table, command.get("seat"), command["bots"][0], history)
    _play_if_full(table)


def observe(table: Table, command: Command, history: History) -> None:
    user, state = _sender(command), table._state
    if history.opening["options"].get("observers") is not True:
        raise Refused("This table does not allow observers. You can still watch what is public.", "FORBIDDEN")
    if state.seat_of(user["id"]) is not None or state.seen.get(user["id"]) is not None:
        raise Refused("A player cannot observe their own game.", "FORBIDDEN")
    if len(state.observers) >= MAX_OBSERVERS:
        raise Refused(f"This table already has {MAX_OBSERVERS} observers.", "TABLE_FULL")
    table._emit({"type": "observer", "change": "joined", "user": user})


def start_early(table: Table, command: Command, history: History) -> None:
    if table._state.started:
        raise _started()
    _show_presence(table, command)
    taken = [seat for seat in table._state.seats if seat["user"]]
    if len(taken) not in table._game.seats:
        raise wrong_count(table._game)
    seats: list[Seat] = [{**seat, "seat": number} for number, seat in enumerate(taken)]
    table._emit({"type": "close_seats", "seats": seats, "table": history.layout.empty_table(len(seats)).table()})
    _play_if_full(table)


def leave(table: Table, command: Command, history: History) -> None:
    user, state = _sender(command), table._state
    seat = state.seat_of(user["id"])
    if any(observer["id"] == user["id"] for observer in state.observers):
        table._emit({"type": "observer", "change": "left", "user": user})
    elif seat is None:
        if not _give_up_reservation(table, user) and (user["id"] != history.opened_by or not _is_empty(state)):
            raise Refused("You are not at this table.", "FORBIDDEN")
    elif "resigned" in state.seats[seat]:
        raise Refused("You have resigned already, and a bot is playing your seat.", "GAME_STARTED")
    elif not state.started:
        _vacate(table, seat, user)
    elif table._game.away == "forfeit" or absence.never_met(state):
        absence.concede(table, seat, "forfeit")
    elif table._pauses():
        _vacate(table, seat, user)
    else:
        raise Refused("You cannot leave now that the game is under way, but you can resign.", "GAME_STARTED")
    if _is_empty(state):
        table._emit({"type": "remove"})


def _is_empty(state: State) -> bool:
    return not (state.started or state.observers or any(map(is_person, state.seats)))


def wrong_count(game: Game) -> Refused:
    *fewer, most = map(str, sorted(game.seats))
    counts = f"{', '.join(fewer)} or {most}" if fewer else most
    return Refused(f"{game.title} is for {counts} players.", "WRONG_PLAYER_COUNT")


def _sender(command: Command) -> User:
    assert command["user"] is not None
    return command["user"]


def _show_presence(table: Table, command: Command) -> None:
    """A person who sets the table up is at it, with a socket or without."""
    seat = table._state.seat_of(_sender(command)["id"])
    if seat is not None and table._edition.fair_absence:
        absence.come_back(table, seat)


def _started() -> Refused:
    return Refused("This game has already started.", "GAME_STARTED")


def _require_waiting(table: Table) -> None:
    if table._state.status != "waiting":
        raise _started()


def _free(table: Table, wanted: int | None) -> int:
    seats = table._state.seats
    if wanted is None:
        for seat in seats:
            if not seat["user"] and "reserved" not in seat:
                return seat["seat"]
        raise Refused("There is no free seat at this table.", "TABLE_FULL")
    if wanted not in table.seats:
        raise Refused(f"There is no seat {wanted}: seats here run from 0 to {len(seats) - 1}.", "INVALID_REQUEST")
    if seats[wanted]["user"]:
        raise Refused("Somebody has taken that seat.", "SEAT_TAKEN")
    return wanted


def _seat_person(table: Table, command: Command) -> None:
    user, state = _sender(command), table._state
    wanted = command.get("seat")
    own = state.seen.get(user["id"], _reserved_for(table, user))
    seat = _free(table, own if wanted is None else wanted)
    if seat != _reserved_for(table, user):
        if "reserved" in state.seats[seat]:
            raise Refused("That seat is reserved for somebody else.", "SEAT_TAKEN")
        _give_up_reservation(table, user)
    if state.seen.get(user["id"], seat) != seat:
        raise Refused("You have seen another side of this game, so you cannot take this seat.", "FORBIDDEN")
    if not state.started:
        table._emit({"type": "entropy", "user": user["id"], "text": command.get("entropy", "")})
    table._emit({"type": "seat", "change": "joined", "seat": {**free_seat(seat), "user": user}})


def _reserved_for(table: Table, user: User) -> int | None:
    seats = table._state.seats
    return next((seat["seat"] for seat in seats if "reserved" in seat and seat["reserved"]["id"] == user["id"]), None)


def _give_up_reservation(table: Table, user: User) -> bool:
    if (seat := _reserved_for(table, user)) is not None:
        table._emit({"type": "seat", "change": "declined", "seat": free_seat(seat)})
    return seat is not None


def _seat_bot(table: Table, wanted: int | None, level: Level, history: History) -> None:
    seat = _free(table, wanted)
    # Not the number of records, which would count private actions too.
    user: User = {"id": f"{BOT_PREFIX}{history.versions.get(PUBLIC, 0)}-{seat}", "name": "Bot"}
    table._emit({"type": "seat", "change": "joined", "seat": {**free_seat(seat), "user": user, "bot": level}})


def _vacate(table: Table, seat: int, user: User) -> None:
    table._set_timer("grace", seat, None)
    table._emit({"type": "attach", "user": user["id"], "on": False})
    table._emit({"type": "seat", "change": "left", "seat": free_seat(seat)})


def _play_if_full(table: Table) -> None:
    state = table._state
    if not state.started and all(seat["user"] for seat in state.seats):
        absence.start(table)
        table._emit({"type": "status", "status": "playing"})
        table._game.setup(table)
