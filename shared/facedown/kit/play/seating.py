"""Sitting down, getting up and starting."""

from facedown.kit.core.history import History
from facedown.kit.core.layout import PUBLIC
from facedown.kit.core.record import Command
from facedown.kit.core.state import State, free_seat, holder, is_person
from facedown.kit.play import absence
from facedown.kit.play.bot_names import free_bot_names
from facedown.kit.play.game_writer import GameWriter
from facedown.kit.rules.game import Game
from facedown.protocol.errors import Refused
from facedown.protocol.views import BOT_PREFIX, Level, Seat, User, reserved_seat

MAX_OBSERVERS = 100


def open_table(writer: GameWriter, command: Command, history: History) -> None:
    if command.get("seat") is not None:
        _seat_person(writer, command)
    for seat, user in command.get("reserved", []):
        writer.emit(
            {"type": "seat", "change": "reserved", "seat": {**free_seat(_free(writer, seat)), "reserved": user}}
        )
    reserve_for_invited(writer, command)
    for level in command.get("bots", []):
        _seat_bot(writer, None, level, history)
    _play_if_full(writer)


def reserve_for_invited(writer: GameWriter, command: Command) -> None:
    for user in command.get("invited", []):
        if user["id"] in writer.state.seen:
            raise Refused(f"{user['name']} has been an observer at this table, and so cannot play.", "FORBIDDEN")
        if writer.state.place_of(user["id"]) is None:
            seat: Seat = {**free_seat(_free(writer, None)), "reserved": user, "invited_by": _sender(command)}
            writer.emit({"type": "seat", "change": "reserved", "seat": seat})


def join(writer: GameWriter, command: Command, history: History) -> None:
    _require_waiting(writer)
    if _sender(command)["id"] in history.barred and _reserved_for(writer, _sender(command)) is None:
        raise Refused("The host has removed you from this table. You can sit here again if invited.", "FORBIDDEN")
    _seat_person(writer, command)
    _replace_namesake(writer, _sender(command))
    _play_if_full(writer)


def add_bot(writer: GameWriter, command: Command, history: History) -> None:
    _require_waiting(writer)
    _show_presence(writer, command)
    _seat_bot(writer, command.get("seat"), command["bots"][0], history)
    _play_if_full(writer)


def observe(writer: GameWriter, command: Command, history: History) -> None:
    user, state = _sender(command), writer.state
    if history.opening["options"].get("observers") is not True:
        raise Refused("This table does not allow observers. You can still watch what is public.", "FORBIDDEN")
    if state.seat_of(user["id"]) is not None or state.seen.get(user["id"]) is not None:
        raise Refused("A player cannot observe their own game.", "FORBIDDEN")
    if (kept := reserved_seat(state.seats, user["id"])) and "invited_by" in kept:
        raise Refused("You are invited to play, which an observer cannot. Decline first.", "FORBIDDEN")
    if len(state.observers) >= MAX_OBSERVERS:
        raise Refused(f"This table already has {MAX_OBSERVERS} observers.", "TABLE_FULL")
    writer.emit({"type": "observer", "change": "joined", "user": user})
    _replace_namesake(writer, user)


def start_early(writer: GameWriter, command: Command, history: History) -> None:
    require_not_started(writer)
    _show_presence(writer, command)
    taken = [seat for seat in writer.state.seats if seat["user"]]
    if len(taken) not in writer.game.seats:
        raise wrong_count(writer.game)
    seats: list[Seat] = [{**seat, "seat": number} for number, seat in enumerate(taken)]
    writer.emit({"type": "close_seats", "seats": seats, "table": history.layout.empty_table(len(seats)).table()})
    _play_if_full(writer)


def leave(writer: GameWriter, command: Command, history: History) -> None:
    user, state = _sender(command), writer.state
    seat = state.seat_of(user["id"])
    # Whoever invites need not have a seat, or may be about to take it, and can invite others.
    is_kept_for_opener = user["id"] != history.opened_by and (history.host or _has_guests(state))
    if any(observer["id"] == user["id"] for observer in state.observers):
        writer.emit({"type": "observer", "change": "left", "user": user})
    elif history.host and user["id"] == history.opened_by and not state.started:
        # Nobody else could start the game, or fill its seats.
        writer.emit({"type": "remove"})
        return
    elif seat is None:
        if not _give_up_reservation(writer, user) and (user["id"] != history.opened_by or not _is_empty(state)):
            raise Refused("You are not at this table.", "FORBIDDEN")
    elif "resigned" in state.seats[seat]:
        raise Refused("You have resigned already, and a bot is playing your seat.", "GAME_STARTED")
    elif "out" in state.seats[seat]:
        absence.require_still_in(writer, seat)
    elif not state.started:
        _vacate(writer, seat, user)
    elif history.is_slow:
        # The page from which this was sent may still show the waiting room.
        raise _must_resign()
    elif writer.game.away == "forfeit" or absence.never_met(state):
        absence.concede(writer, seat, "forfeit")
    elif writer.pauses_for_absence():
        _vacate(writer, seat, user)
    else:
        raise _must_resign()
    if _is_empty(state) and not is_kept_for_opener:
        writer.emit({"type": "remove"})


def _must_resign() -> Refused:
    return Refused("You cannot leave now that the game is under way, but you can resign.", "GAME_STARTED")


def _has_guests(state: State) -> bool:
    return any("invited_by" in seat for seat in state.seats)


def _is_empty(state: State) -> bool:
    return not (state.started or state.observers or any(map(is_person, state.seats)))


def wrong_count(game: Game) -> Refused:
    *fewer, most = map(str, sorted(game.seats))
    counts = f"{', '.join(fewer)} or {most}" if fewer else most
    return Refused(f"{game.title} is for {counts} players.", "WRONG_PLAYER_COUNT")


def _sender(command: Command) -> User:
    assert command["user"] is not None
    return command["user"]


def _show_presence(writer: GameWriter, command: Command) -> None:
    """Counts a person who adds a bot or starts the game as present, even if they have no socket open."""
    seat = writer.state.seat_of(_sender(command)["id"])
    if seat is not None and writer.edition.fair_absence:
        absence.come_back(writer, seat)


def _started() -> Refused:
    return Refused("This game has already started.", "GAME_STARTED")


def require_not_started(writer: GameWriter) -> None:
    if writer.state.started:
        raise _started()


def require_seat(writer: GameWriter, seat: int) -> None:
    if seat not in writer.seats:
        raise Refused(f"There is no seat {seat}: seats here run from 0 to {len(writer.seats) - 1}.", "INVALID_REQUEST")


def _require_waiting(writer: GameWriter) -> None:
    if writer.state.status != "waiting":
        raise _started()


def _free(writer: GameWriter, wanted: int | None) -> int:
    seats = writer.state.seats
    if wanted is None:
        for seat in seats:
            if not seat["user"] and "reserved" not in seat:
                return seat["seat"]
        raise Refused("There is no free seat at this table.", "TABLE_FULL")
    require_seat(writer, wanted)
    if seats[wanted]["user"]:
        raise Refused("Somebody has taken that seat.", "SEAT_TAKEN")
    return wanted


def _seat_person(writer: GameWriter, command: Command) -> None:
    user, state = _sender(command), writer.state
    wanted = command.get("seat")
    own = state.seen.get(user["id"], _reserved_for(writer, user))
    seat = _free(writer, own if wanted is None else wanted)
    if seat != _reserved_for(writer, user):
        if "reserved" in state.seats[seat]:
            raise Refused("That seat is reserved for somebody else.", "SEAT_TAKEN")
        _give_up_reservation(writer, user)
    if state.seen.get(user["id"], seat) != seat:
        raise Refused("You have seen another side of this game, so you cannot take this seat.", "FORBIDDEN")
    if not state.started:
        writer.emit({"type": "entropy", "user": user["id"], "text": command.get("entropy", "")})
    writer.emit({"type": "seat", "change": "joined", "seat": {**free_seat(seat), "user": user}})


def _reserved_for(writer: GameWriter, user: User) -> int | None:
    kept = reserved_seat(writer.state.seats, user["id"])
    return kept["seat"] if kept else None


def _give_up_reservation(writer: GameWriter, user: User) -> bool:
    if (seat := _reserved_for(writer, user)) is not None:
        writer.emit({"type": "seat", "change": "declined", "seat": free_seat(seat)})
    return seat is not None


def _seat_bot(writer: GameWriter, wanted: int | None, level: Level, history: History) -> None:
    seat = _free(writer, wanted)
    name = _free_bot_name(writer.state) if writer.edition.named_bots else "Bot"
    # The id uses the public's version. The number of records would give away how many private actions there were.
    user: User = {"id": f"{BOT_PREFIX}{history.versions.get(PUBLIC, 0)}-{seat}", "name": name}
    writer.emit({"type": "seat", "change": "joined", "seat": {**free_seat(seat), "user": user, "bot": level}})


def _free_bot_name(state: State) -> str:
    users = (*map(holder, state.seats), *state.observers)
    return next(free_bot_names(user["name"] for user in users if user))


def _replace_namesake(writer: GameWriter, person: User) -> None:
    """A bot gives up its name to a person who has the same, but not once the log has told of its moves."""
    if writer.edition.named_bots and not writer.state.started:
        for seat in writer.state.seats:
            if seat["bot"] and (bot := seat["user"]) and bot["name"].casefold() == person["name"].casefold():
                renamed: User = {**bot, "name": _free_bot_name(writer.state)}
                writer.emit({"type": "seat", "change": "left", "seat": free_seat(seat["seat"])})
                writer.emit({"type": "seat", "change": "joined", "seat": {**seat, "user": renamed}})


def _vacate(writer: GameWriter, seat: int, user: User) -> None:
    writer.set_timer("grace", seat, None)
    writer.emit({"type": "attach", "user": user["id"], "on": False})
    writer.emit({"type": "seat", "change": "left", "seat": free_seat(seat)})


def _play_if_full(writer: GameWriter) -> None:
    state = writer.state
    if not state.started and all(seat["user"] for seat in state.seats):
        absence.start(writer)
        writer.start()
