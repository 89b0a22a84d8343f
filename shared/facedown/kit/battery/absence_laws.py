"""The laws about players who are away. They are stated apart from the policy that they check, `play/absence.py`."""

from facedown.kit.battery.laws import Broken, Law
from facedown.kit.core.record import Command
from facedown.kit.core.state import State, is_person, is_playing
from facedown.kit.rules.game import Game


def check_absence(game: Game, command: Command, before: State, after: State) -> None:
    if after.result:
        _check_winners(command, after)
    elif after.started:
        _check_clock(command, before, after)
        _check_waiting(after, game.is_fixed_time(after.phase))


def _check_winners(command: Command, after: State) -> None:
    assert after.result is not None
    winners = [after.seats[seat] for seat in after.result["winners"]]
    is_for_absence = command.get("timer") == "grace" or command.get("action", {}).get("type") == "claim"
    if winners and is_for_absence and not any(is_person(seat) and seat["connected"] for seat in winners):
        raise Broken(Law.forfeits, f"Seats {after.result['winners']} win by a forfeit, but no person is there.")
    if gave_up := {each["seat"] for each in after.result.get("conceded", ())}.intersection(after.result["winners"]):
        raise Broken(Law.forfeits, f"Seats {sorted(gave_up)} win a game that they gave up.")
    people = [seat for seat in after.seats if is_playing(seat)]
    is_deserted = not any(seat["connected"] for seat in people)
    if command.get("timer") == "clock" and is_deserted and any(seat in people for seat in winners):
        raise Broken(Law.forfeits, f"Seats {after.result['winners']} win on time, but everybody is away.")
    is_conceded = after.result["reason"] in ("resigned", "forfeit", "timeout")
    if is_conceded and winners and all("no_show" in seat for seat in winners):
        raise Broken(Law.forfeits, f"Seats {after.result['winners']} win a game that they never came to.")


def _check_clock(command: Command, before: State, after: State) -> None:
    if command["type"] == "leave" and command["user"]:
        seat = before.seat_of(command["user"]["id"])
    elif command["type"] == "depart" or command.get("timer") == "grace":
        seat = command["seat"]
    else:
        return
    clock = before.timers.get(("clock", seat))
    if clock and seat in after.contenders() and after.timers.get(("clock", seat)) != clock:
        raise Broken(Law.clocks, f"Seat {seat} went away, and its clock did not run on as before.")


def _check_waiting(state: State, is_fixed_time: bool) -> None:
    people = [seat for seat in state.seats if is_playing(seat)]
    if not people or any(seat["connected"] for seat in people):
        return
    # The grace time of a player who never came may run: when it ends, the game is aborted and counts for nobody.
    harmless: list[tuple[str, int | None]] = [("grace", seat) for seat in state.no_shows()]
    harmless += [("round", None)] * is_fixed_time
    if running := [kind for kind, seat in state.timers if kind != "clock" and (kind, seat) not in harmless]:
        raise Broken(Law.waiting, f"Everybody is away, but a {running[0]} timer runs.")
    if any("stand_in" in seat for seat in people):
        raise Broken(Law.waiting, "Everybody is away, but a bot stands in.")
