"""Taking actions, and running out of time."""

from typing import Literal, cast

from facedown.kit.core.history import History
from facedown.kit.core.record import Command
from facedown.kit.play import absence, clocks
from facedown.kit.play.draft import Draft
from facedown.kit.rules.actions import Action, action_type, parse_action
from facedown.kit.rules.game import Game
from facedown.kit.table.view import View
from facedown.kit.table.viewpoint import NOBODY
from facedown.protocol.errors import Refused
from facedown.protocol.events import Acted
from facedown.protocol.views import BOT_PREFIX, ActionJson, Reason

MAX_UNLISTED_ACTIONS = 5000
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


def act(draft: Draft, command: Command, history: History) -> None:
    seat, sent, state = command["seat"], command["action"], draft.state
    if seat is None:
        _take_referees_answer(draft, sent)
        return
    if not state.started:
        raise Refused("The game has not started yet.", "GAME_NOT_STARTED")
    if command["user"]:
        if "resigned" in state.seats[seat]:
            raise Refused("You have resigned, and a bot is playing your seat.", "FORBIDDEN")
        absence.come_back(draft, seat)
    name = sent.get("type")
    if name == "resign":
        parse_action(Resign, sent)
        absence.concede(draft, seat, "resigned")
    elif name == "pace":
        draft.emit({"type": "pace", "seat": seat, "speed": cast(Pace, parse_action(Pace, sent)).speed})
    elif name == "claim" and draft.game.away == "wait":
        parse_action(Claim, sent)
        absence.claim(draft, seat)
    else:
        _take_action(draft, seat, sent, command.get("version"), history)
    is_aside = state.steps == history.state.steps and name not in ("resign", "claim")
    if is_aside and history.asides.get(seat, 0) >= MAX_UNLISTED_ACTIONS:
        raise Refused(
            f"You have used all {MAX_UNLISTED_ACTIONS:,} of the side actions, such as markers, that one game allows."
        )


def time_up(draft: Draft, command: Command, history: History) -> None:
    if command["timer"] == "expiry":
        _call_off(draft, "expired")
    elif command["timer"] == "grace":
        assert command["seat"] is not None
        absence.end_grace(draft, command["seat"])
    elif command["timer"] == "clock":
        assert command["seat"] is not None
        absence.time_out(draft, clocks.run_out(draft, command["seat"]))
    elif draft.state.status == "waiting":
        # Nobody can act in a pause, and the round must still have its deadline afterwards.
        if timer := draft.state.timers.get(("round", None)):
            draft.set_timer("round", None, timer["seconds"])
    else:
        draft.set_timer("round", None, None)
        mark, draft.late = len(draft.events), True
        for seat in draft.state.active:
            if any(event["type"] in ("ask", "end") for event in draft.events[mark:]):
                break
            action = offered(draft.game, draft.view(seat))[0]
            draft.emit({"type": "acted", "seat": seat, "late": True})
            draft.resolve(action, seat)


def abort(draft: Draft, command: Command, history: History) -> None:
    _call_off(draft, "aborted")


def _call_off(draft: Draft, reason: Reason) -> None:
    if draft.state.started:
        draft.end(reason, winners=[])
    else:
        draft.emit({"type": "remove"})


def _take_action(draft: Draft, seat: int, sent: ActionJson, version: int | None, history: History) -> None:
    game, name = draft.game, sent.get("type")
    if not isinstance(name, str):
        raise Refused("An action needs a “type”.")
    if name not in game.actions:
        raise Refused(f"{game.title} has no action “{name[:40]}”.")
    if draft.state.status != "playing":
        raise Refused("The game is waiting for a player.", "GAME_NOT_STARTED")
    model = next((each for each in game.phase(draft.state.phase).actions if action_type(each) == name), None)
    if (model or game.actions[name]).listed:
        if version is not None and version < history.asked.get(seat, 0):
            raise Refused("The game has moved on since you chose that.", "STALE_VERSION")
        if seat not in draft.state.active:
            raise Refused("It is not your turn.", "NOT_YOUR_TURN")
        clocks.require_time(draft, seat)
    if model is None:
        raise Refused(f"“{name.replace('_', ' ').capitalize()}” is not a move at this point in the game.")
    action, view = parse_action(model, sent), draft.view(seat)
    action.check(view)
    if model.listed:
        if action.listed_as(view) not in model.offer(view):
            raise Refused("The rules do not allow that now.")
        draft.emit(_acted(draft, seat))
    draft.resolve(action, seat)


def _acted(draft: Draft, number: int) -> Acted:
    seat = draft.state.seats[number]
    if seat["bot"] and draft.edition.fair_absence and seat["user"] and not seat["user"]["id"].startswith(BOT_PREFIX):
        return {"type": "acted", "seat": number, "by_bot": True}
    return {"type": "acted", "seat": number}


def _take_referees_answer(draft: Draft, sent: ActionJson) -> None:
    model = draft.game.phase(draft.state.phase).referee
    if model is None or not draft.state.awaits_referee:
        raise Refused("The referee has not been asked.", "NOT_YOUR_TURN")
    action = parse_action(model, sent)
    action.check(draft.view(NOBODY))
    draft.emit({"type": "acted", "seat": None})
    draft.resolve(action, NOBODY)
