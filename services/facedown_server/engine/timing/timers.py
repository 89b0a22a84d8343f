"""Which timers run after a record, and how long each has left."""

from collections.abc import Sequence

from facedown.kit.core.layout import PUBLIC, seat_viewer
from facedown.kit.core.record import StoredEvent, timer_name
from facedown.kit.core.state import State, is_person
from facedown.kit.play.match import Decision
from facedown.protocol.moments import seconds_between
from facedown.protocol.views import TimerKind
from facedown_server.engine.timing.bot_time import allowance
from facedown_server.runtime.settings import Settings

EXPIRY = "expiry"
REFEREE = "referee"
BOT = "bot"

SLOW_EXPIRY_SECONDS = 30 * 86400
"""This is longer than any deadline. It ends a slow table that never starts, or a slow game whose rules are gone."""


def expiry_seconds(settings: Settings, is_slow: bool) -> float:
    return SLOW_EXPIRY_SECONDS if is_slow else settings.expiry_seconds


def only_expiry_runs(decision: Decision) -> bool:
    """Whether a seat has acted openly, with no clock, deadline or bot to come. The expiry then starts again, alone."""
    state, events = decision.state, decision.record["events"]
    if state.timers or state.awaits_referee or state.status != "playing":
        return False
    for seat in state.active:
        if state.seats[seat]["bot"]:
            return False
    return bool(events) and _is_open_step(events[0])


def running_after(decision: Decision, before: dict[str, float], settings: Settings) -> dict[str, float]:
    """The seconds left on each timer after a decision. `before` has what was left when its command came."""
    state, events = decision.state, decision.record["events"]
    if state.status == "finished" or state.removed:
        return {}
    left = {EXPIRY: expiry_seconds(settings, decision.is_slow) if _is_activity(decision) else before[EXPIRY]}
    if state.timers:
        restarted = _restarted(decision)
        at = decision.record["command"]["at"]
        for key, timer in state.timers.items():
            name = timer_name(*key)
            if timer["kind"] == "clock":
                # A clock follows `ends_at`, as the rules do, so that the engine and the rules never count differently.
                left[name] = max(0, min(timer["seconds"], seconds_between(at, timer["ends_at"])))
            else:
                left[name] = timer["seconds"] if key in restarted else before.get(name, timer["seconds"])
    if state.awaits_referee:
        left[REFEREE] = 0
    for seat in state.active:
        if state.seats[seat]["bot"]:
            name, delay = timer_name(BOT, seat), _bot_delay(state, seat, usual_bot_delay(state, settings))
            delay = min(delay, round(allowance(state, seat, left).pause, 3))
            left[name] = delay if _is_asked_anew(events, seat) else min(delay, before.get(name, delay))
    return left


def to_store(
    decision: Decision, running: dict[str, float], last: dict[str, float], *, in_outage: bool = False
) -> dict[str, float]:
    """The seconds to store in the record, from which the timers start again after an outage.

    The restarted timers must not tell the other seats when a private action was taken, nor charge one player for time
    in which only another could reach the server. In both cases, the seconds of the `last` record are kept.
    """
    if decision.record["command"]["type"] == "act" and _is_private(decision):
        fresh = {timer_name(*key) for key in _restarted(decision)} | {name for name in running if name.startswith(BOT)}
        return {name: left if name in fresh else last.get(name, left) for name, left in running.items()}
    if in_outage:
        untouched = {timer_name(*key) for key in decision.state.timers.keys() - _restarted(decision)}
        return {name: last.get(name, left) if name in untouched else left for name, left in running.items()}
    return running


def usual_bot_delay(state: State, settings: Settings) -> float:
    return settings.bot_delay_seconds / _pace(state)


def _bot_delay(state: State, seat: int, usual: float) -> float:
    """Bots that are openly asked at once act one after another, so that people can follow, and each sees the last."""
    if len(state.active) == 1 or seat in state.asked_secretly:
        return usual
    ahead = sum(
        each < seat and each not in state.asked_secretly and bool(state.seats[each]["bot"]) for each in state.active
    )
    return usual * (1 + ahead)


def _restarted(decision: Decision) -> set[tuple[TimerKind, int | None]]:
    return {(event["kind"], event["seat"]) for event in decision.record["events"] if event["type"] == "timer"}


def _is_asked_anew(events: Sequence[StoredEvent], seat: int) -> bool:
    """An `ask` with an audience only adds seats. It may be secret, so it must not delay a bot asked earlier."""
    return any(
        (event["type"] == "ask" and "audience" not in event) or (event["type"] == "acted" and event["seat"] == seat)
        for event in events
    )


def _is_activity(decision: Decision) -> bool:
    """Whether the decision puts off the table's expiry. A private action does not, or the expiry would betray it."""
    record = decision.record
    if record["command"]["type"] in ("open", "join", "add_bot", "start"):
        return True
    if record["command"]["type"] == "depart" and not decision.state.started:
        # The table has been kept for this player until now, so its expiry starts from here.
        return True
    if any(map(_is_open_step, record["events"])):
        return True
    return record["command"]["type"] == "act" and not _is_private(decision)


def _is_open_step(event: StoredEvent) -> bool:
    """Whether everybody is told by this event that a seat has acted or left, or that a phase has run its time."""
    match event["type"]:
        case "acted":
            return "audience" not in event
        case "ask":
            return "time_up" in event
        case "seat":
            return event["change"] == "left"
    return False


def _is_private(decision: Decision) -> bool:
    """Whether some seat is not told of the action. A secret turn is also kept from the public."""
    if not all(decision.events.get(seat_viewer(seat)) for seat in range(len(decision.state.seats))):
        return True
    is_secret = any(event["type"] == "acted" and "audience" in event for event in decision.record["events"])
    return is_secret and PUBLIC not in decision.events


def _pace(state: State) -> int:
    """How fast the bots play: the slowest pace that any person at the table has asked for."""
    return min((state.pace.get(seat["seat"], 1) for seat in state.seats if is_person(seat)), default=1)
