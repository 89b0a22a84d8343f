"""Players who go away, come back or give up."""

from facedown.kit import clocks
from facedown.kit.history import History
from facedown.kit.record import Command, timer_name
from facedown.kit.state import free_seat, is_person
from facedown.kit.table import Table
from facedown.protocol.errors import Refused
from facedown.protocol.views import Reason, Seat

CLAIM_SECONDS = 300


def arrive(table: Table, command: Command, history: History) -> None:
    seat = _attach(table, command, on=True)
    end_absence(table, seat["seat"])


def depart(table: Table, command: Command, history: History) -> None:
    seat = _attach(table, command, on=False)
    table._emit({"type": "seat", "change": "away", "seat": {**seat, "connected": False}})
    if table._state.started and (table._game.away != "wait" or waits(table)):
        table._set_timer("grace", seat["seat"], command["seconds"])


def end_absence(table: Table, number: int) -> None:
    seat = table._state.seats[number]
    if not seat["connected"]:
        table._emit({"type": "seat", "change": "back", "seat": {**free_seat(number), "user": seat["user"]}})
        table._set_timer("grace", number, None)
        if waits(table):
            settle_waiting(table)


def end_grace(table: Table, number: int) -> None:
    table._set_timer("grace", number, None)
    if table._game.away == "forfeit":
        concede(table, number, "forfeit")
    elif table._game.away == "stand_in":
        seat: Seat = {**table._state.seats[number], "bot": "easy", "stand_in": True}
        table._emit({"type": "seat", "change": "stand_in", "seat": seat})
    elif waits(table):
        settle_waiting(table)


def waits(table: Table) -> bool:
    """Whether the game pauses, here and now, for a missing player."""
    return table._state.started and table._game.away == "wait" and table._game.phase(table.phase).waits


def settle_waiting(table: Table) -> None:
    """Pauses the game while a player is missing. Those who wait count down to a claim."""
    state = table._state
    missing = [seat["seat"] for seat in state.seats if _is_missing(table, seat)]
    if missing and state.status == "playing":
        table._emit({"type": "status", "status": "waiting"})
    elif not missing and state.status == "waiting":
        table._emit({"type": "status", "status": "playing"})
        round_timer = state.timers.get(("round", None))
        if state.paused:
            table.ask(*state.paused, within=round_timer["seconds"] if round_timer else None)
        else:
            table.ask_referee()
    for seat in state.seats:
        number = seat["seat"]
        stayed = is_person(seat) and seat["user"] and seat["user"]["id"] in state.stayed
        if not missing or number in missing or not stayed:
            table._set_timer("claim", number, None)
        elif ("claim", number) not in state.timers:
            table._set_timer("claim", number, CLAIM_SECONDS)


def claim(table: Table, seat: int) -> None:
    timer = table._state.timers.get(("claim", seat))
    if timer is None:
        raise Refused("There is nothing to claim: you are not waiting for anyone.")
    if table._at < timer["ends_at"]:
        raise Refused(f"You can claim the game once you have waited {CLAIM_SECONDS // 60} minutes.")
    table.end("forfeit", winners=[each["seat"] for each in table._state.seats if not _is_missing(table, each)])


def concede(table: Table, number: int, reason: Reason) -> None:
    """The other side wins. Where several are left to compete, a bot plays the seat out instead."""
    teams = table._game.teams or len(table.seats)
    rivals = [s["seat"] for s in table._state.seats if s["seat"] % teams != number % teams and "resigned" not in s]
    if len({seat % teams for seat in rivals}) <= 1:
        table.end(reason, winners=rivals)
        return
    table._set_timer("grace", number, None)
    before = table._state.seats[number]
    seat: Seat = {**free_seat(number), "user": before["user"], "bot": before["bot"] or "easy", "resigned": True}
    table._emit({"type": "seat", "change": "timeout" if reason == "timeout" else "resigned", "seat": seat})


def time_out(table: Table, seats: list[int]) -> None:
    """They concede. If every side's time ends at the same moment, it is a draw."""
    teams = table._game.teams or len(table.seats)
    contenders = [seat["seat"] for seat in table._state.seats if "resigned" not in seat]
    sides = {seat % teams for seat in contenders}
    if len(sides) > 1 and sides <= {seat % teams for seat in seats}:
        table.end("timeout", winners=contenders)
    for seat in seats:
        if not table._state.result:
            concede(table, seat, "timeout")


def resume(table: Table, command: Command, history: History) -> None:
    """After an outage, every countdown starts again from where the last record left it."""
    for kind, seat in table._state.timers:
        seconds = command["remaining"].get(timer_name(kind, seat), 0)
        if kind == "clock" and seat is not None:
            clocks.give_back(table, seat, seconds)
        else:
            table._set_timer(kind, seat, seconds)


def _attach(table: Table, command: Command, *, on: bool) -> Seat:
    assert command["seat"] is not None
    seat = table._state.seats[command["seat"]]
    assert seat["user"] is not None
    table._emit({"type": "attach", "user": seat["user"]["id"], "on": on})
    return seat


def _is_missing(table: Table, seat: Seat) -> bool:
    return not seat["user"] or not (seat["connected"] or ("grace", seat["seat"]) in table._state.timers)
