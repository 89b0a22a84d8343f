"""The one reducer. It folds stored events onto the true state and masked events onto a view."""

from collections.abc import Sequence
from typing import Any

from facedown.kit.core.record import StoredEvent, timer_name
from facedown.kit.core.state import NO_NOTES, Card, Notes, Pile, State, has_notes
from facedown.protocol.events import Asked, Marked, SeatChanged, SightChanged, Spot, StatusChanged, Step, TimerSet

_UNSEEN: Spot = {}
_NOWHERE = Pile()


def apply(state: State, event: StoredEvent) -> None:
    match event["type"]:
        case "set":
            path, variables = event["path"], state.vars
            old = variables[name := str(path[0])]
            variables[name] = event["value"] if len(path) == 1 else _with(old, path[1:], event["value"])
        case "announce":
            pass
        case "move":
            _move(state, event["source"], event["target"], event["cards"])
        case "acted":
            state.active = tuple([seat for seat in state.active if seat != event["seat"]])
            state.awaits_referee = False
            if event["seat"] in state.asked_secretly:
                state.asked_secretly = {s: who for s, who in state.asked_secretly.items() if s != event["seat"]}
            else:
                state.steps += 1
        case "ask":
            _ask(state, event)
        case "phase":
            state.phase = event["phase"]
        case "turn":
            _move(state, event["stack"], event["stack"], event["cards"])
        case "shuffle":
            pile = state.stacks[event["stack"]]
            shuffled = Pile.read({"count": len(pile.slots), "cards": event["cards"]})
            state.stacks[event["stack"]] = Pile(shuffled.slots, pile.fixed)
            state.draws += 1
        case "state":
            pile = state.stacks[event["stack"]]
            slots = list(pile.slots)
            card = slots[event["at"]]
            assert card is not None
            slots[event["at"]] = card._replace(state=_with(card.state or {}, event["path"], event["value"]))
            state.stacks[event["stack"]] = pile._replace(slots=tuple(slots))
            state.draws += event.get("rolled", False)
        case "mark":
            _mark(state, event)
        case "sight":
            _change_sight(state, event)
        case "end":
            state.status, state.result = "finished", event["result"]
            state.active, state.awaits_referee, state.timers = (), False, {}
        case "status":
            _change_status(state, event)
        case "seat":
            _change_seat(state, event)
        case "observer":
            user = event["user"]
            others = tuple(observer for observer in state.observers if observer["id"] != user["id"])
            state.observers = (*others, user) if event["change"] == "joined" else others
            state.seen = {**state.seen, user["id"]: None}
        case "close_seats":
            state.seats = tuple(event["seats"])
            state.stacks = {name: Pile.read(stack) for name, stack in event["table"]["stacks"].items()}
            state.vars = dict(event["table"]["vars"])
        case "timer":
            _set_timer(state, event)
        case "pace":
            state.pace = {**state.pace, event["seat"]: event["speed"]}
        case "entropy":
            state.offered_entropy = {**state.offered_entropy, event["user"]: event["text"]}
        case "attach":
            state.attached = state.attached | {event["user"]} if event["on"] else state.attached - {event["user"]}
            state.grace = event.get("grace", state.grace)
        case "hold":
            state.held = {**state.held, event["timer"]: event["seconds"]}
        case "remove":
            state.removed = True
        case _:
            raise ValueError(f"Unknown event {event['type']!r}; it may come from a newer version of Facedown.")


def _move(state: State, source: str | None, target: str | None, steps: list[Step]) -> None:
    stacks = state.stacks
    old, new = _NOWHERE if source is None else stacks[source], _NOWHERE if target is None else stacks[target]
    taken = list(old.slots)
    put = taken if target == source else list(new.slots)
    taken_notes, put_notes = old.notes, new.notes
    for step in steps:
        if source is not None:
            spot = step.get("source", _UNSEEN)
            at = spot["at"] if "at" in spot else _above_those_under(taken, spot)
            if taken_notes and (leaving := taken[at]):
                taken_notes = {card: notes for card, notes in taken_notes.items() if card != leaving.id}
                put_notes = taken_notes if target == source else put_notes
            if old.fixed:
                taken[at] = None
            else:
                del taken[at]
        if target is not None:
            spot = step.get("target", _UNSEEN)
            at, card = (spot["at"], Card.read(spot)) if "at" in spot else (_above_those_under(put, spot), None)
            if new.fixed:
                put[at] = card
            else:
                put.insert(at, card)
            if has_notes(spot):
                put_notes = {**put_notes, spot["id"]: Notes.read(spot)}
                taken_notes = put_notes if target == source else taken_notes
    if source is not None:
        stacks[source] = Pile(tuple(taken), old.fixed, taken_notes)
    if target is not None:
        stacks[target] = Pile(tuple(put), new.fixed, put_notes)


def _ask(state: State, event: Asked) -> None:
    state.active = tuple(event["seats"])
    state.awaits_referee, state.within = event.get("referee", False), None
    if state.asked_secretly or "audience" in event:
        secret = event.get("audience", {}).get("asked", {})
        state.asked_secretly = {int(seat): tuple(who) for seat, who in secret.items()}
    if "time_up" in event:
        state.steps += 1
    if state.held:
        _release(state, "round")


def _mark(state: State, event: Marked) -> None:
    pile, name = state.stacks[event["stack"]], event["name"]
    card = pile.slots[event["at"]]
    assert card is not None
    old = pile.notes.get(card.id, NO_NOTES)
    marks, marks_to = dict(old.marks), dict(old.marks_to)
    marks_to.pop(name, None)
    if event["value"] is None:
        marks.pop(name, None)
    else:
        marks[name] = event["value"]
        if "to" in (audience := event.get("audience", {})):
            marks_to[name] = audience["to"]
    notes = {**pile.notes, card.id: Notes(old.shown_to, marks, marks_to)}
    state.stacks[event["stack"]] = pile._replace(notes={key: each for key, each in notes.items() if any(each)})


def _change_sight(state: State, event: SightChanged) -> None:
    state.stacks.update({name: Pile.read(stack) for name, stack in event["table"]["stacks"].items()})
    state.vars.update(event["table"]["vars"])
    for name in event["hidden"]:
        state.stacks.pop(name, None)
        state.vars.pop(name, None)


def _above_those_under(slots: list[Card | None], spot: Spot) -> int:
    under = spot.get("under", 0)
    return under and [at for at, card in enumerate(slots) if card][under - 1] + 1


def _with(value: Any, path: Sequence[str | int], new: Any) -> Any:
    if not path:
        return new
    key, rest = path[0], path[1:]
    if isinstance(value, list) and isinstance(key, int) and 0 <= key <= len(value):
        return [*value[:key], _with(value[key] if rest else None, rest, new), *value[key + 1 :]]
    if isinstance(value, dict) and isinstance(key, str):
        return {**value, key: _with(value.get(key), rest, new)}
    raise LookupError(key)


def _change_status(state: State, event: StatusChanged) -> None:
    state.status = event["status"]
    if state.status == "waiting":
        state.stayed = frozenset(seat["user"]["id"] for seat in state.seats if seat["user"])
        state.paused, state.active, state.awaits_referee = state.active, (), False
    elif not state.started:
        state.started = True
        state.entropy = tuple(state.offered_entropy.get(s["user"]["id"], "") for s in state.seats if s["user"])
        state.offered_entropy = {}
        _note_who_has_seen(state)


def _change_seat(state: State, event: SeatChanged) -> None:
    changed, change = event["seat"], event["change"]
    state.seats = tuple(changed if seat["seat"] == changed["seat"] else seat for seat in state.seats)
    if change == "resigned" or change == "timeout" or change == "forfeit":
        state.conceded = (*state.conceded, {"seat": changed["seat"], "reason": change})
    _note_who_has_seen(state)


def _release(state: State, timer: str) -> None:
    state.held = {name: seconds for name, seconds in state.held.items() if name != timer}


def _note_who_has_seen(state: State) -> None:
    if state.started:
        state.seen = {**state.seen, **{seat["user"]["id"]: seat["seat"] for seat in state.seats if seat["user"]}}


def _set_timer(state: State, event: TimerSet) -> None:
    kind, seat, ends_at = event["kind"], event["seat"], event["ends_at"]
    timers = {key: timer for key, timer in state.timers.items() if key != (kind, seat)}
    if ends_at is not None:
        timers[kind, seat] = {"kind": kind, "seat": seat, "seconds": event["seconds"], "ends_at": ends_at}
        if kind == "round" and state.within is None:
            state.within = event["seconds"]
        if state.held:
            _release(state, timer_name(kind, seat))
    state.timers = timers
    if kind == "clock" and seat is not None:
        state.clocks = (*state.clocks[:seat], event["seconds"], *state.clocks[seat + 1 :])
