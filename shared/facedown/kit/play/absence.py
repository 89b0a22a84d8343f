"""The one policy for players who go away, come back or give up. docs/absence.md states it for players.

A command only records who came or went. `settle` then starts and stops the countdowns that follow from that.
"""

from facedown.kit.core.history import History
from facedown.kit.core.record import Attached, Command, timer_name
from facedown.kit.core.state import State, free_seat, is_person, is_playing
from facedown.kit.play import absence_edition_1
from facedown.kit.play.game_writer import GameWriter
from facedown.protocol.errors import Refused
from facedown.protocol.views import Concession, ConcessionReason, Seat, TimerKind

CLAIM_SECONDS = 300


def arrive(writer: GameWriter, command: Command, history: History) -> None:
    seat, user = _subject(writer, command)
    writer.emit({"type": "attach", "user": user, "on": True})
    come_back(writer, seat["seat"])


def depart(writer: GameWriter, command: Command, history: History) -> None:
    seat, user = _subject(writer, command)
    closed: Attached = {"type": "attach", "user": user, "on": False}
    fair = writer.edition.fair_absence
    writer.emit({**closed, "grace": command["seconds"]} if fair else closed)
    writer.change_seat("away", {**seat, "connected": False})
    if not fair:
        absence_edition_1.start_grace(writer, seat["seat"], command["seconds"])


def come_back(writer: GameWriter, number: int) -> None:
    """Ends the seat's absence, if it is away. A paused game goes on at once, so that the same command can move."""
    seat = writer.state.seats[number]
    if not seat["connected"]:
        before = writer.state.copy()
        writer.change_seat("back", {**free_seat(number), "user": seat["user"]})
        writer.set_timer("grace", number, None)
        if writer.edition.fair_absence:
            _settle(writer, before)
        else:
            absence_edition_1.settle_pause(writer)


def start(writer: GameWriter) -> None:
    """Notes who is away as the game begins. In edition 1, they counted as present."""
    for seat in writer.state.seats:
        if not writer.edition.fair_absence:
            come_back(writer, seat["seat"])
        elif not seat["connected"]:
            writer.change_seat("away", {**seat, "no_show": True})


def end_grace(writer: GameWriter, number: int) -> None:
    """Ends a seat's grace time. In a game that waits, the seat now counts as missing, and `settle` pauses the game."""
    writer.set_timer("grace", number, None)
    if number in writer.state.no_shows() and never_met(writer.state):
        writer.end("aborted", winners=[])
    elif writer.game.away == "forfeit":
        concede(writer, number, "forfeit")
    elif writer.game.away == "stand_in":
        seat: Seat = {**writer.state.seats[number], "bot": "easy", "stand_in": True}
        seat.pop("no_show", None)
        writer.change_seat("stand_in", seat)


def claim(writer: GameWriter, seat: int) -> None:
    state = writer.state
    if ("claim", seat) not in state.timers:
        raise Refused("There is nothing to claim: you are not waiting for anyone.")
    if writer.left_on_timer("claim", seat):
        raise Refused(f"You can claim the game once you have waited {CLAIM_SECONDS // 60} minutes.")
    missing = state.missing()
    conceding: list[Concession] = [{"seat": each, "reason": "forfeit"} for each in missing]
    present, sides = [each for each in writer.seats if each not in missing], _sides(writer)
    if writer.edition.full_results:
        # A side loses with its missing player. If every side lacks one, the claim goes to the side that made it.
        whole = [each for each in present if all(sides[each] != sides[absent] for absent in missing)]
        own = [each for each in present if sides[each] == sides[seat]]
        present = [] if writer.game.cooperative else whole or own
    writer.end("forfeit", present, conceding=conceding)


def require_still_in(writer: GameWriter, seat: int) -> None:
    if "out" in writer.state.seats[seat]:
        raise Refused("You are out of this game already. You can stay and watch, or just go.", "GAME_STARTED")


def concede(writer: GameWriter, number: int, reason: ConcessionReason) -> None:
    """Gives the game to the other side. If a partner or several sides are left, a bot plays the seat out instead.

    So it does where sides are dealt, since ending the game or not would tell which side the seat is on.
    """
    state, sides, game = writer.state, _sides(writer), writer.game
    rivals = [seat for seat in _in_contention(state) if sides[seat] != sides[number]]
    is_decided = len({sides[seat] for seat in rivals}) <= 1 and not _has_partner(writer, [number]) and not game.sides
    if never_met(state):
        writer.end("aborted", winners=[])
    elif game.cooperative or is_decided:
        winners = _winners_on_time(writer, rivals) if reason == "timeout" else rivals
        writer.end(reason, winners, conceding=[{"seat": number, "reason": reason}])
    else:
        writer.set_timer("grace", number, None)
        before = state.seats[number]
        seat: Seat = {**free_seat(number), "user": before["user"], "bot": before["bot"] or "easy", "resigned": True}
        change = "resigned" if reason == "forfeit" and not writer.edition.fair_absence else reason
        writer.change_seat(change, seat)


def time_out(writer: GameWriter, seats: list[int]) -> None:
    """Makes the seats whose clocks have run out concede. If that puts every side out at once, the game is a draw."""
    state, sides = writer.state, _sides(writer)
    playing = {sides[seat] for seat in _in_contention(state)}
    all_are_out = len(playing) > 1 and playing <= {sides[seat] for seat in seats} and not _has_partner(writer, seats)
    if all_are_out and not never_met(state) and not writer.game.sides:
        conceding: list[Concession] = [{"seat": seat, "reason": "timeout"} for seat in seats]
        winners = _winners_on_time(writer, _in_contention(state))
        writer.end("timeout", winners, conceding=[] if winners else conceding)
    for seat in seats:
        if not state.result:
            concede(writer, seat, "timeout")


def settle(writer: GameWriter, command: Command, before: State) -> None:
    """Makes the pause, the stand-ins and every countdown but the clocks agree with who is here after a command."""
    state = writer.state
    if state.conceded and not (state.result or writer.game.sides) and state.still_in() != before.still_in():
        _end_if_unopposed(writer)
    if writer.edition.fair_absence:
        _settle(writer, before)
    else:
        absence_edition_1.settle(writer, command, before)


def is_deserted(state: State) -> bool:
    """Whether all the people who are still in the game are away. A table of bots is never deserted."""
    seats = [seat for seat in state.seats if is_playing(seat) or not seat["user"]]
    return bool(seats) and not any(seat["user"] and seat["connected"] for seat in seats)


def never_met(state: State) -> bool:
    """Whether somebody has been away since the start, and that leaves fewer than two people."""
    return bool(state.no_shows()) and sum(is_person(seat) and "no_show" not in seat for seat in state.seats) < 2


def clock_runs_in_pause(writer: GameWriter, seat: int) -> bool:
    """Whether the seat's clock runs in a pause. It does only if it was that seat's move, and the seat is missing.

    When everybody is away, a clock keeps running only if it was running already.
    """
    state = writer.state
    if not writer.edition.fair_absence or state.status != "waiting" or seat not in state.paused:
        return False
    return ("clock", seat) in state.timers if is_deserted(state) else seat in state.missing()


def _winners_on_time(writer: GameWriter, seats: list[int]) -> list[int]:
    """Returns who wins when a rival's clock runs out: these seats, unless a person would win while all are away."""
    state = writer.state
    would_win_by_absence = is_deserted(state) and any(not state.seats[seat]["bot"] for seat in seats)
    return [] if writer.edition.fair_absence and would_win_by_absence else seats


def _settle(writer: GameWriter, before: State) -> None:
    state = writer.state
    if not state.started or state.result:
        return
    # Most commands are moves at a table where everybody is present.
    if state.seats is not before.seats or not all(seat["connected"] for seat in state.seats):
        for seat in state.seats:
            _settle_grace(writer, before, seat)
        if writer.pauses_for_absence():
            _settle_pause(writer)
            _settle_claims(writer, before)
    _settle_deadline(writer)


def _settle_grace(writer: GameWriter, before: State, seat: Seat) -> None:
    number = seat["seat"]
    if not _absence_counts(writer, writer.state, number):
        writer.set_timer("grace", number, None)
        if "stand_in" in seat:
            waited_for: Seat = {**free_seat(number), "user": seat["user"], "connected": False}
            writer.change_seat("away", waited_for)
    elif not _absence_counts(writer, before, number) and ("grace", number) not in writer.state.timers:
        writer.set_timer("grace", number, writer.state.grace)


def _absence_counts(writer: GameWriter, state: State, number: int) -> bool:
    """Whether the seat is away at a time when that keeps somebody waiting."""
    if not state.started or state.seats[number]["connected"] or "out" in state.seats[number]:
        return False
    if is_deserted(state):
        # With everybody away, only a seat that never came counts as absent. Otherwise a friend who gave up waiting
        # could lose to a host who came an hour late.
        return "no_show" in state.seats[number] and never_met(state)
    return writer.game.away != "wait" or writer.waits_in(state.phase)


def _settle_pause(writer: GameWriter) -> None:
    state = writer.state
    missing = state.missing()
    # With everybody away no grace time runs, so every seat looks missing. Then only an empty seat causes a pause.
    must_pause = any(not state.seats[seat]["user"] for seat in missing) if is_deserted(state) else bool(missing)
    if must_pause and state.status == "playing":
        writer.emit({"type": "status", "status": "waiting"})
    elif not missing and state.status == "waiting":
        writer.end_pause(state.held.get("round"))


def _settle_claims(writer: GameWriter, before: State) -> None:
    """Runs a countdown to claiming the game for each player who is kept waiting.

    Waiting adds up over a game, so a rival who comes back briefly gains no time. A newcomer resets the countdown.
    """
    state = writer.state
    has_newcomer = any(seat is not None and user not in before.seen for user, seat in state.seen.items())
    for seat in state.seats:
        number, name = seat["seat"], timer_name("claim", seat["seat"])
        stayed = is_playing(seat) and seat["user"] and seat["user"]["id"] in state.stayed
        is_waiting = state.status == "waiting" and stayed and seat["connected"]
        if ("claim", number) in state.timers and not is_waiting:
            _hold(writer, "claim", number, writer.left_on_timer("claim", number))
        if has_newcomer and name in state.held:
            _hold(writer, "claim", number, CLAIM_SECONDS)
        if is_waiting and ("claim", number) not in state.timers:
            writer.set_timer("claim", number, state.held.get(name, CLAIM_SECONDS))


def _settle_deadline(writer: GameWriter) -> None:
    """Holds the deadline of the last `ask` while nobody is kept waiting, and afterwards starts it again in full."""
    state = writer.state
    if writer.game.is_fixed_time(state.phase):
        return
    if ("round", None) in state.timers:
        if not _deadlines_run(state):
            _hold(writer, "round", None, state.within or 0)
    elif "round" in state.held and _deadlines_run(state):
        writer.set_timer("round", None, state.held["round"])


def _deadlines_run(state: State) -> bool:
    at_table = [seat for seat in state.seats if is_person(seat) and "stand_in" not in seat and "no_show" not in seat]
    at_table = [seat for seat in at_table if seat["connected"] or "out" not in seat]
    return state.status == "playing" and len(at_table) != 1 and not is_deserted(state)


def _hold(writer: GameWriter, kind: TimerKind, seat: int | None, seconds: float) -> None:
    writer.set_timer(kind, seat, None)
    writer.emit({"type": "hold", "timer": timer_name(kind, seat), "seconds": round(seconds, 3)})


def _has_partner(writer: GameWriter, leaving: list[int]) -> bool:
    """Whether a person plays on for one of these seats' sides."""
    sides = _sides(writer)
    staying = [seat["seat"] for seat in writer.state.seats if is_playing(seat) and seat["seat"] not in leaving]
    return writer.edition.fair_absence and any(sides[one] == sides[other] for one in staying for other in leaving)


def _in_contention(state: State) -> list[int]:
    """Returns the seats that have neither resigned nor been knocked out."""
    return [seat for seat in state.contenders() if "out" not in state.seats[seat]]


def _end_if_unopposed(writer: GameWriter) -> None:
    """Ends a game in which, after a knock-out, one side has only the bots of players who resigned left to beat."""
    state, sides = writer.state, _sides(writer)
    left = _in_contention(state)
    if len({sides[seat] for seat in left}) == 1 and len({sides[seat] for seat in state.still_in()}) > 1:
        writer.end("played", left, text="All the other players are out, or have given up.")


def _sides(writer: GameWriter) -> list[int]:
    return writer.game.open_sides(len(writer.seats))


def _subject(writer: GameWriter, command: Command) -> tuple[Seat, str]:
    """Returns the seat that a command of the server is about, and its user's id."""
    assert command["seat"] is not None
    seat = writer.state.seats[command["seat"]]
    assert seat["user"] is not None
    return seat, seat["user"]["id"]
