"""The one policy for players who go away, come back or give up. docs/absence.md states it for players.

A command only records who came or went. `settle` then starts and stops the countdowns that follow from that.
"""

from facedown.kit.core.history import History
from facedown.kit.core.record import Attached, Command, timer_name
from facedown.kit.core.state import State, free_seat, is_person
from facedown.kit.play import absence_edition_1
from facedown.kit.rules.table import Table
from facedown.protocol.errors import Refused
from facedown.protocol.views import Concession, ConcessionReason, Seat, TimerKind

CLAIM_SECONDS = 300


def arrive(table: Table, command: Command, history: History) -> None:
    seat, user = _subject(table, command)
    table._emit({"type": "attach", "user": user, "on": True})
    come_back(table, seat["seat"])


def depart(table: Table, command: Command, history: History) -> None:
    seat, user = _subject(table, command)
    closed: Attached = {"type": "attach", "user": user, "on": False}
    fair = table._edition.fair_absence
    table._emit({**closed, "grace": command["seconds"]} if fair else closed)
    table._emit({"type": "seat", "change": "away", "seat": {**seat, "connected": False}})
    if not fair:
        absence_edition_1.start_grace(table, seat["seat"], command["seconds"])


def come_back(table: Table, number: int) -> None:
    """Ends the seat's absence, if it is away. A paused game goes on at once, so that the same command can move."""
    seat = table._state.seats[number]
    if not seat["connected"]:
        before = table._state.copy()
        table._emit({"type": "seat", "change": "back", "seat": {**free_seat(number), "user": seat["user"]}})
        table._set_timer("grace", number, None)
        if table._edition.fair_absence:
            _settle(table, before)
        else:
            absence_edition_1.settle_pause(table)


def start(table: Table) -> None:
    """Notes who is away as the game begins. In edition 1, they counted as present."""
    for seat in table._state.seats:
        if not table._edition.fair_absence:
            come_back(table, seat["seat"])
        elif not seat["connected"]:
            table._emit({"type": "seat", "change": "away", "seat": {**seat, "no_show": True}})


def end_grace(table: Table, number: int) -> None:
    """In a game that waits, the seat is missing from now on, and `settle` pauses the game."""
    table._set_timer("grace", number, None)
    if number in table._state.no_shows() and never_met(table._state):
        table.end("aborted", winners=[])
    elif table._game.away == "forfeit":
        concede(table, number, "forfeit")
    elif table._game.away == "stand_in":
        seat: Seat = {**table._state.seats[number], "bot": "easy", "stand_in": True}
        seat.pop("no_show", None)
        table._emit({"type": "seat", "change": "stand_in", "seat": seat})


def claim(table: Table, seat: int) -> None:
    state = table._state
    if ("claim", seat) not in state.timers:
        raise Refused("There is nothing to claim: you are not waiting for anyone.")
    if table._seconds_left("claim", seat):
        raise Refused(f"You can claim the game once you have waited {CLAIM_SECONDS // 60} minutes.")
    missing = state.missing()
    conceding: list[Concession] = [{"seat": each, "reason": "forfeit"} for each in missing]
    table._end("forfeit", [each for each in table.seats if each not in missing], conceding=conceding)


def concede(table: Table, number: int, reason: ConcessionReason) -> None:
    """The other side wins. A bot plays the seat out instead if a partner, or several sides, are left to play."""
    state, sides = table._state, _sides(table)
    rivals = [seat for seat in state.contenders() if seat % sides != number % sides]
    if never_met(state):
        table.end("aborted", winners=[])
    elif len({seat % sides for seat in rivals}) <= 1 and not _has_partner(table, [number]):
        winners = _winners_on_time(table, rivals) if reason == "timeout" else rivals
        table._end(reason, winners, conceding=[{"seat": number, "reason": reason}])
    else:
        table._set_timer("grace", number, None)
        before = state.seats[number]
        seat: Seat = {**free_seat(number), "user": before["user"], "bot": before["bot"] or "easy", "resigned": True}
        change = "resigned" if reason == "forfeit" and not table._edition.fair_absence else reason
        table._emit({"type": "seat", "change": change, "seat": seat})


def time_out(table: Table, seats: list[int]) -> None:
    """The seats concede. If that puts every side out at the same moment, it is a draw."""
    state, sides = table._state, _sides(table)
    playing = {seat % sides for seat in state.contenders()}
    all_are_out = len(playing) > 1 and playing <= {seat % sides for seat in seats} and not _has_partner(table, seats)
    if all_are_out and not never_met(state):
        conceding: list[Concession] = [{"seat": seat, "reason": "timeout"} for seat in seats]
        winners = _winners_on_time(table, state.contenders())
        table._end("timeout", winners, conceding=[] if winners else conceding)
    for seat in seats:
        if not state.result:
            concede(table, seat, "timeout")


def settle(table: Table, command: Command, before: State) -> None:
    """Makes the pause, the stand-ins and every countdown but the clocks agree with who is here after a command."""
    if table._edition.fair_absence:
        _settle(table, before)
    else:
        absence_edition_1.settle(table, command, before)


def is_deserted(state: State) -> bool:
    """Whether all the people who are still in the game are away. A table of bots is never deserted."""
    seats = [seat for seat in state.seats if is_person(seat) or not seat["user"]]
    return bool(seats) and not any(seat["user"] and seat["connected"] for seat in seats)


def never_met(state: State) -> bool:
    """Whether somebody has been away since the start, and that leaves fewer than two people."""
    return bool(state.no_shows()) and sum(is_person(seat) and "no_show" not in seat for seat in state.seats) < 2


def clock_runs_in_pause(table: Table, seat: int) -> bool:
    """A seat whose move it is pays for a pause that it causes, and for no other."""
    state = table._state
    if not table._edition.fair_absence or state.status != "waiting" or seat not in state.paused:
        return False
    return ("clock", seat) in state.timers if is_deserted(state) else seat in state.missing()


def _winners_on_time(table: Table, seats: list[int]) -> list[int]:
    """With everybody away a clock still runs out, but that wins the game for no person."""
    state = table._state
    would_win_by_absence = is_deserted(state) and any(not state.seats[seat]["bot"] for seat in seats)
    return [] if table._edition.fair_absence and would_win_by_absence else seats


def _settle(table: Table, before: State) -> None:
    state = table._state
    if not state.started or state.result:
        return
    # Most commands are moves at a table where everybody is present.
    if state.seats is not before.seats or not all(seat["connected"] for seat in state.seats):
        for seat in state.seats:
            _settle_grace(table, before, seat)
        if table._pauses():
            _settle_pause(table)
            _settle_claims(table, before)
    _settle_deadline(table)


def _settle_grace(table: Table, before: State, seat: Seat) -> None:
    number = seat["seat"]
    if not _absence_counts(table, table._state, number):
        table._set_timer("grace", number, None)
        if "stand_in" in seat:
            waited_for: Seat = {**free_seat(number), "user": seat["user"], "connected": False}
            table._emit({"type": "seat", "change": "away", "seat": waited_for})
    elif not _absence_counts(table, before, number) and ("grace", number) not in table._state.timers:
        table._set_timer("grace", number, table._state.grace)


def _absence_counts(table: Table, state: State, number: int) -> bool:
    """Whether the seat is away at a time when that keeps somebody waiting."""
    if not state.started or state.seats[number]["connected"]:
        return False
    if is_deserted(state):
        # Or a friend who gave up waiting could lose to a host who came an hour late.
        return "no_show" in state.seats[number] and never_met(state)
    return table._game.away != "wait" or table._game.phase(state.phase).waits


def _settle_pause(table: Table) -> None:
    state = table._state
    missing = state.missing()
    # With everybody away there is no grace time, yet nobody has outstayed one.
    must_pause = any(not state.seats[seat]["user"] for seat in missing) if is_deserted(state) else bool(missing)
    if must_pause and state.status == "playing":
        table._emit({"type": "status", "status": "waiting"})
    elif not missing and state.status == "waiting":
        table._end_pause(state.held.get("round"))


def _settle_claims(table: Table, before: State) -> None:
    """The minutes of waiting add up over a game, so a short return wins no new ones. A newcomer starts afresh."""
    state = table._state
    has_newcomer = any(seat is not None and user not in before.seen for user, seat in state.seen.items())
    for seat in state.seats:
        number, name = seat["seat"], timer_name("claim", seat["seat"])
        stayed = is_person(seat) and seat["user"] and seat["user"]["id"] in state.stayed
        is_waiting = state.status == "waiting" and stayed and seat["connected"]
        if ("claim", number) in state.timers and not is_waiting:
            _hold(table, "claim", number, table._seconds_left("claim", number))
        if has_newcomer and name in state.held:
            _hold(table, "claim", number, CLAIM_SECONDS)
        if is_waiting and ("claim", number) not in state.timers:
            table._set_timer("claim", number, state.held.get(name, CLAIM_SECONDS))


def _settle_deadline(table: Table) -> None:
    """The deadline of the last `ask` is held while it would keep nobody waiting, and then starts afresh."""
    state = table._state
    if ("round", None) in state.timers:
        if not _deadlines_run(state):
            _hold(table, "round", None, state.within or 0)
    elif "round" in state.held and _deadlines_run(state):
        table._set_timer("round", None, state.held["round"])


def _deadlines_run(state: State) -> bool:
    at_table = [seat for seat in state.seats if is_person(seat) and "stand_in" not in seat and "no_show" not in seat]
    return state.status == "playing" and len(at_table) != 1 and not is_deserted(state)


def _hold(table: Table, kind: TimerKind, seat: int | None, seconds: float) -> None:
    table._set_timer(kind, seat, None)
    table._emit({"type": "hold", "timer": timer_name(kind, seat), "seconds": round(seconds, 3)})


def _has_partner(table: Table, leaving: list[int]) -> bool:
    """Whether a person plays on for one of these seats' sides."""
    sides = _sides(table)
    staying = [seat["seat"] for seat in table._state.seats if is_person(seat) and seat["seat"] not in leaving]
    return table._edition.fair_absence and any(one % sides == other % sides for one in staying for other in leaving)


def _sides(table: Table) -> int:
    return table._game.teams or len(table.seats)


def _subject(table: Table, command: Command) -> tuple[Seat, str]:
    """The seat that a command of the server is about, and its user's id."""
    assert command["seat"] is not None
    seat = table._state.seats[command["seat"]]
    assert seat["user"] is not None
    return seat, seat["user"]["id"]
