"""Taking actions, and running out of time."""

from typing import Literal, cast

from facedown.kit.core.history import History
from facedown.kit.core.layout import REFEREE, seat_viewer
from facedown.kit.core.record import Command
from facedown.kit.play import absence, clocks
from facedown.kit.rules.actions import Action, action_type, parse_action
from facedown.kit.rules.game import Game
from facedown.kit.rules.table import Table
from facedown.kit.rules.view import NOBODY, View
from facedown.protocol.errors import Refused
from facedown.protocol.events import Acted
from facedown.protocol.views import BOT_PREFIX, ActionJson, Reason

MAX_ASIDES = 5000
"""Unlisted actions are no steps, so without this a log could grow for ever."""


class Resign(Action):
    pass


class Claim(Action):
    pass


class Pace(Action):
    speed: Literal[1, 2, 4, 8]


def offered(game: Game, view: View) -> list[Action]:
    """What the view's seat, or the referee, could do if it were asked."""
    phase = game.phase(view.phase)
    if view.seat == NOBODY:
        return list(phase.referee.offer(view)) if phase.referee else []
    return [action for model in phase.actions if model.listed for action in model.offer(view)]


def act(table: Table, command: Command, history: History) -> None:
    seat, sent, state = command["seat"], command["action"], table._state
    if seat is None:
        _take_referees_answer(table, sent)
        return
    if not state.started:
        raise Refused("The game has not started yet.", "GAME_NOT_STARTED")
    if command["user"]:
        if "resigned" in state.seats[seat]:
            raise Refused("You have resigned, and a bot is playing your seat.", "FORBIDDEN")
        absence.come_back(table, seat)
    name = sent.get("type")
    if name == "resign":
        parse_action(Resign, sent)
        absence.concede(table, seat, "resigned")
    elif name == "pace":
        table._emit({"type": "pace", "seat": seat, "speed": cast(Pace, parse_action(Pace, sent)).speed})
    elif name == "claim" and table._game.away == "wait":
        parse_action(Claim, sent)
        absence.claim(table, seat)
    else:
        _take_action(table, seat, sent, command.get("version"), history)
    is_aside = state.steps == history.state.steps and name not in ("resign", "claim")
    if is_aside and history.asides.get(seat, 0) >= MAX_ASIDES:
        raise Refused(f"You have used all {MAX_ASIDES:,} of the side actions, such as markers, that one game allows.")


def time_up(table: Table, command: Command, history: History) -> None:
    if command["timer"] == "expiry":
        _call_off(table, "expired")
    elif command["timer"] == "grace":
        assert command["seat"] is not None
        absence.end_grace(table, command["seat"])
    elif command["timer"] == "clock":
        assert command["seat"] is not None
        absence.time_out(table, clocks.run_out(table, command["seat"]))
    elif table._state.status == "waiting":
        # Nobody can act in a pause, and the round must still have its deadline afterwards.
        if timer := table._state.timers.get(("round", None)):
            table._set_timer("round", None, timer["seconds"])
    else:
        table._set_timer("round", None, None)
        mark, table.late = len(table._events), True
        for seat in table.active:
            if any(event["type"] in ("ask", "end") for event in table._events[mark:]):
                break
            action = offered(table._game, _view(table, seat))[0]
            table._emit({"type": "acted", "seat": seat, "late": True})
            _resolve(table, action, seat)


def abort(table: Table, command: Command, history: History) -> None:
    _call_off(table, "aborted")


def _call_off(table: Table, reason: Reason) -> None:
    if table._state.started:
        table.end(reason, winners=[])
    else:
        table._emit({"type": "remove"})


def _take_action(table: Table, seat: int, sent: ActionJson, version: int | None, history: History) -> None:
    game, name = table._game, sent.get("type")
    if not isinstance(name, str):
        raise Refused("An action needs a “type”.")
    if name not in game.actions:
        raise Refused(f"{game.title} has no action “{name[:40]}”.")
    if table._state.status != "playing":
        raise Refused("The game is waiting for a player.", "GAME_NOT_STARTED")
    model = next((each for each in game.phase(table.phase).actions if action_type(each) == name), None)
    if (model or game.actions[name]).listed:
        if version is not None and version < history.asked.get(seat, 0):
            raise Refused("The game has moved on since you chose that.", "STALE_VERSION")
        if seat not in table.active:
            raise Refused("It is not your turn.", "NOT_YOUR_TURN")
        clocks.require_time(table, seat)
    if model is None:
        raise Refused(f"“{name.replace('_', ' ').capitalize()}” is not a move at this point in the game.")
    action, view = parse_action(model, sent), _view(table, seat)
    action.check(view)
    if model.listed:
        if action.listed_as(view) not in model.offer(view):
            raise Refused("The rules do not allow that now.")
        table._emit(_acted(table, seat))
    _resolve(table, action, seat)


def _acted(table: Table, number: int) -> Acted:
    seat = table._state.seats[number]
    if seat["bot"] and table._edition.fair_absence and seat["user"] and not seat["user"]["id"].startswith(BOT_PREFIX):
        return {"type": "acted", "seat": number, "by_bot": True}
    return {"type": "acted", "seat": number}


def _take_referees_answer(table: Table, sent: ActionJson) -> None:
    model = table._game.phase(table.phase).referee
    if model is None or not table._state.awaits_referee:
        raise Refused("The referee has not been asked.", "NOT_YOUR_TURN")
    action = parse_action(model, sent)
    action.check(_view(table, NOBODY))
    table._emit({"type": "acted", "seat": None})
    _resolve(table, action, NOBODY)


def _resolve(table: Table, action: Action, seat: int) -> None:
    table.seat = seat
    action.resolve(table, seat)
    limit = table._game.max_steps
    if table._state.status != "finished" and table._state.steps >= (limit(table) if callable(limit) else limit):
        table.end("move_limit")


def _view(table: Table, seat: int) -> View:
    return View(table._state, table._layout, REFEREE if seat == NOBODY else seat_viewer(seat), seat, table.options)
