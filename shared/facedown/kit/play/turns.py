"""Taking actions, and running out of time."""

from typing import Literal, cast

from facedown.kit.core.declarations import NobodyCanAct
from facedown.kit.core.history import History
from facedown.kit.core.record import Command
from facedown.kit.core.state import State
from facedown.kit.play import absence, clocks
from facedown.kit.play.game_writer import GameWriter
from facedown.kit.play.remembered_offers import was_offered
from facedown.kit.rules.actions import Action, action_type, parse_action
from facedown.kit.rules.game import Game
from facedown.kit.rules.offers import accepted, offered
from facedown.kit.table.viewpoint import NOBODY
from facedown.protocol.errors import Refused
from facedown.protocol.events import Acted
from facedown.protocol.views import BOT_PREFIX, ActionJson, Reason

MAX_UNLISTED_ACTIONS = 5000
"""The limit for each seat. Unlisted actions don't count towards `max_steps`, so they could make a log grow for ever."""


class Resign(Action):
    pass


class Claim(Action):
    pass


class Pace(Action):
    speed: Literal[1, 2, 4, 8]


def act(writer: GameWriter, command: Command, history: History) -> None:
    seat, sent, state = command["seat"], command["action"], writer.state
    if seat is None:
        _take_referees_answer(writer, sent)
        return
    if not state.started:
        raise Refused("The game has not started yet.", "GAME_NOT_STARTED")
    name = sent.get("type")
    if command["user"]:
        if "resigned" in state.seats[seat]:
            raise Refused("You have resigned, and a bot is playing your seat.", "FORBIDDEN")
        # Everybody is told that a player is back, so a secret action must not bring them back.
        model = writer.game.actions.get(name) if isinstance(name, str) else None
        if not (seat in state.asked_secretly and model and model.listed):
            absence.come_back(writer, seat)
    if name == "resign":
        parse_action(Resign, sent)
        absence.require_still_in(writer, seat)
        absence.concede(writer, seat, "resigned")
    elif name == "pace":
        writer.emit({"type": "pace", "seat": seat, "speed": cast(Pace, parse_action(Pace, sent)).speed})
    elif name == "claim" and writer.game.away == "wait":
        parse_action(Claim, sent)
        absence.claim(writer, seat)
    else:
        version = command.get("version")
        is_stale = version is not None and version < history.asked.get(seat, 0)
        action = checked_action(writer, seat, sent, is_stale=is_stale)
        if action.listed:
            writer.acted(_acted(writer, seat))
        writer.resolve(action, seat)
    is_uncounted = state.steps == history.state.steps and name not in ("resign", "claim")
    ended_secret_turn = seat in history.state.asked_secretly and seat not in state.active
    if is_uncounted and history.asides.get(seat, 0) >= MAX_UNLISTED_ACTIONS and not ended_secret_turn:
        raise Refused(
            f"You have used all {MAX_UNLISTED_ACTIONS:,} of the side actions, such as markers, that one game allows."
        )


def time_up(writer: GameWriter, command: Command, history: History) -> None:
    if command["timer"] == "expiry":
        _call_off(writer, "expired")
    elif command["timer"] == "grace":
        assert command["seat"] is not None
        absence.end_grace(writer, command["seat"])
    elif command["timer"] == "clock":
        assert command["seat"] is not None
        absence.time_out(writer, clocks.run_out(writer, command["seat"]))
    elif writer.state.status == "waiting":
        # Nobody can act in a pause, and the round must still have its deadline afterwards.
        if timer := writer.state.timers.get(("round", None)):
            writer.set_timer("round", None, timer["seconds"])
    elif writer.game.is_fixed_time(writer.state.phase):
        writer.end_fixed_time()
    else:
        writer.set_timer("round", None, None)
        mark, writer.late = len(writer.events), True
        for seat in writer.state.active:
            if any(event["type"] in ("ask", "end") for event in writer.events[mark:]):
                break
            if seat not in writer.state.active:
                continue
            action = offered(writer.game, writer.view(seat))[0]
            writer.emit({"type": "acted", "seat": seat, "late": True})
            writer.resolve(action, seat)


def abort(writer: GameWriter, command: Command, history: History) -> None:
    _call_off(writer, "aborted")


def require_somebody_to_act(game: Game, state: State) -> None:
    if state.asked_secretly and state.active and not game.is_fixed_time(state.phase):
        raise NobodyCanAct(f"Seats are still asked secretly in the phase {state.phase!r}. Finish with table.ask(...).")
    if state.status == "playing" and not (state.active or state.awaits_referee or game.is_fixed_time(state.phase)):
        raise NobodyCanAct(f"Nobody can act in the phase {state.phase!r}. Finish with table.ask(...) or table.end().")


def nothing_on_offer(seat: int, phase: str | None) -> NobodyCanAct:
    return NobodyCanAct(
        f"Seat {seat} was asked in the phase {phase!r}, but nothing is on offer. "
        "Skip that seat, or offer a way to pass. A Form needs a sample that `check` accepts; see its suggest=."
    )


def _call_off(writer: GameWriter, reason: Reason) -> None:
    if writer.state.started:
        writer.end(reason, winners=[])
    else:
        writer.emit({"type": "remove"})


def checked_action(writer: GameWriter, seat: int, sent: ActionJson, *, is_stale: bool = False) -> Action:
    """Returns one of the game's own actions as the rules will get it. Raises `Refused`."""
    game, name = writer.game, sent.get("type")
    if not isinstance(name, str):
        raise Refused("An action needs a “type”.")
    if name not in game.actions:
        raise Refused(f"{game.title} has no action “{name[:40]}”.")
    if writer.state.status != "playing":
        raise Refused("The game is waiting for a player.", "GAME_NOT_STARTED")
    model = next((each for each in game.phase(writer.state.phase).actions if action_type(each) == name), None)
    if (model or game.actions[name]).listed:
        if is_stale:
            raise Refused("The game has moved on since you chose that.", "STALE_VERSION")
        if seat not in writer.state.active:
            is_out = "out" in writer.state.seats[seat]
            raise Refused("You are out of this game." if is_out else "It is not your turn.", "NOT_YOUR_TURN")
        clocks.require_time(writer, seat)
    if model is None:
        raise Refused(f"“{name.replace('_', ' ').capitalize()}” is not a move at this point in the game.")
    action, view = parse_action(model, sent), writer.view(seat)
    is_known = writer.remembered_offers and not writer.events and was_offered(writer.remembered_offers, seat, sent)
    if model.listed and not is_known:
        return accepted(action, view)
    action.check(view)
    return action


def _acted(writer: GameWriter, number: int) -> Acted:
    seat = writer.state.seats[number]
    if seat["bot"] and writer.edition.fair_absence and seat["user"] and not seat["user"]["id"].startswith(BOT_PREFIX):
        return {"type": "acted", "seat": number, "by_bot": True}
    return {"type": "acted", "seat": number}


def _take_referees_answer(writer: GameWriter, sent: ActionJson) -> None:
    model = writer.game.phase(writer.state.phase).referee
    if model is None or not writer.state.awaits_referee:
        raise Refused("The referee has not been asked.", "NOT_YOUR_TURN")
    action = parse_action(model, sent)
    action.check(writer.view(NOBODY))
    writer.emit({"type": "acted", "seat": None})
    writer.resolve(action, NOBODY)
