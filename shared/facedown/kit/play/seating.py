"""Sitting down and starting."""

from facedown.kit.core.history import History
from facedown.kit.core.layout import PUBLIC
from facedown.kit.core.record import Command
from facedown.kit.core.state import State, free_seat, holder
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
    if history.tournament and _reserved_for(writer, _sender(command)) is None:
        raise Refused("This is a tournament's table, and no seat here is kept for you.", "FORBIDDEN")
    if _sender(command)["id"] in history.barred and _reserved_for(writer, _sender(command)) is None:
        raise Refused("The host has removed you from this table. You can sit here again if invited.", "FORBIDDEN")
    # A tournament decides who sits where, and so who plays with whom.
    _seat_person(writer, {**command, "seat": None} if history.tournament else command)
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
        give_up_reservation(writer, user)
    if state.seen.get(user["id"], seat) != seat:
        raise Refused("You have seen another side of this game, so you cannot take this seat.", "FORBIDDEN")
    if not state.started:
        writer.emit({"type": "entropy", "user": user["id"], "text": command.get("entropy", "")})
    writer.emit({"type": "seat", "change": "joined", "seat": {**free_seat(seat), "user": user}})


def _reserved_for(writer: GameWriter, user: User) -> int | None:
    kept = reserved_seat(writer.state.seats, user["id"])
    return kept["seat"] if kept else None


def give_up_reservation(writer: GameWriter, user: User) -> bool:
    if (seat := _reserved_for(writer, user)) is not None:
        writer.emit({"type": "seat", "change": "declined", "seat": free_seat(seat)})
    return seat is not None


def _seat_bot(writer: GameWriter, wanted: int | None, level: Level, history: History) -> None:
    if history.is_rated and not history.tournament:
        raise Refused("A rated table is for users, so no built-in bot can sit here.", "INVALID_REQUEST")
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


def _play_if_full(writer: GameWriter) -> None:
    state = writer.state
    if not state.started and all(seat["user"] for seat in state.seats):
        absence.start(writer)
        writer.start()
