"""Which timers run after a record, and how long each has left."""

from facedown.kit.bots.thinking import CLOCK_SHARE
from facedown.kit.core.layout import seat_viewer
from facedown.kit.core.record import timer_name
from facedown.kit.core.state import State, is_person
from facedown.kit.play.match import Decision
from facedown.protocol.moments import seconds_between
from facedown.protocol.views import TimerKind
from facedown_server.runtime.settings import Settings

EXPIRY = "expiry"
REFEREE = "referee"
BOT = "bot"


def running_after(decision: Decision, before: dict[str, float], settings: Settings) -> dict[str, float]:
    """`before` holds the seconds that were left when the command came."""
    state, events = decision.state, decision.record["events"]
    if state.status == "finished" or state.removed:
        return {}
    left = {EXPIRY: settings.expiry_seconds if _is_activity(decision) else before[EXPIRY]}
    if state.timers:
        restarted = _restarted(decision)
        at = decision.record["command"]["at"]
        for key, timer in state.timers.items():
            name = timer_name(*key)
            if timer["kind"] == "clock":
                # As the rules count it, so that time is never given back or taken by a difference between the two.
                left[name] = max(0, min(timer["seconds"], seconds_between(at, timer["ends_at"])))
            else:
                left[name] = timer["seconds"] if key in restarted else before.get(name, timer["seconds"])
    if state.awaits_referee:
        left[REFEREE] = 0
    for seat in state.active:
        if state.seats[seat]["bot"]:
            name, delay = timer_name(BOT, seat), settings.bot_delay_seconds / _pace(state)
            if state.clocks and "resigned" not in state.seats[seat]:
                delay = min(delay, round(state.clocks[seat] * CLOCK_SHARE, 3))
            asked = any(event["type"] == "ask" for event in events)
            left[name] = delay if asked else min(delay, before.get(name, delay))
    return left


def to_store(
    decision: Decision, running: dict[str, float], last: dict[str, float], *, in_outage: bool = False
) -> dict[str, float]:
    """Timers start again from here after an outage.

    That must not tell the others when a private action was taken, nor charge one player for the time in which only
    another could reach us.
    """
    if decision.record["command"]["type"] == "act" and not _all_seats_are_told(decision):
        return {name: left if name.startswith(BOT) else last.get(name, left) for name, left in running.items()}
    if in_outage:
        untouched = {timer_name(*key) for key in decision.state.timers.keys() - _restarted(decision)}
        return {name: last.get(name, left) if name in untouched else left for name, left in running.items()}
    return running


def _restarted(decision: Decision) -> set[tuple[TimerKind, int | None]]:
    return {(event["kind"], event["seat"]) for event in decision.record["events"] if event["type"] == "timer"}


def _is_activity(decision: Decision) -> bool:
    """A change of seats, or an action that every seat is told of. The expiry time must not betray a private one."""
    record = decision.record
    if record["command"]["type"] in ("open", "join", "add_bot", "start"):
        return True
    if record["command"]["type"] == "depart" and not decision.state.started:
        # The table has been kept for them until now.
        return True
    if any(e["type"] == "acted" or (e["type"] == "seat" and e["change"] == "left") for e in record["events"]):
        return True
    return record["command"]["type"] == "act" and _all_seats_are_told(decision)


def _all_seats_are_told(decision: Decision) -> bool:
    return all(decision.events.get(seat_viewer(seat)) for seat in range(len(decision.state.seats)))


def _pace(state: State) -> int:
    """The slowest that any person at the table has asked for."""
    return min((state.pace.get(seat["seat"], 1) for seat in state.seats if is_person(seat)), default=1)
