"""What a worker process does for a hint or a review."""

import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from random import Random

from pydantic_core import from_json

from facedown.kit.bots.chances import estimate, foretells_score, practise
from facedown.kit.bots.thinking import Budget, ask_bot, bot_for, turn_from
from facedown.kit.rules.actions import Action, dump_action, parse_action
from facedown.kit.rules.bot_turn import THINK_SECONDS, Heard, Turn
from facedown.kit.rules.game import Game
from facedown.kit.rules.offers import accepted, guide
from facedown.kit.table.view import View
from facedown.protocol.teaching import GuidedAction, ReviewedMove
from facedown.protocol.views import ActionJson
from facedown_server.ai.workers import bot_jobs
from facedown_server.ai.workers.job_limits import at_most, loaded_games
from facedown_server.contracts.teacher_calls import WORK_SECONDS, Decision, Position

# Processor time, so that a busy server gives its advice later, and not worse.
_BUDGET = Budget(THINK_SECONDS, None, time.process_time)
_MOST_PROCESSOR_SECONDS = 5


def advise(files: tuple[Path, ...], position: Position) -> GuidedAction:
    game = _prepared(files, position)
    with _limited():
        return guided(game, _turn(game, position).view, _strongs_choice(game, position))


def judge(files: tuple[Path, ...], decision: Decision) -> ReviewedMove | None:
    game = _prepared(files, decision)
    with _limited():
        return reviewed(game, decision)


def reviewed(game: Game, decision: Decision, budget: Budget = _BUDGET) -> ReviewedMove | None:
    """Returns None if the seat had no choice."""
    turn = _turn(game, decision)
    if len(turn.legal) == 1 and not turn.forms:
        return None
    view = turn.view
    practise(game, view)
    played, hinted = _read(game, view, decision["played"]), decision["hinted"]
    advised = _read(game, view, hinted) if hinted else _strongs_choice(game, decision, budget)
    move: ReviewedMove = {"version": decision["snapshot"]["version"], "played": guided(game, view, played)}
    if advised.listed_as(view) != played.listed_as(view):
        move["instead"] = guided(game, view, advised)
    if estimated := estimate(game, _turn(game, decision, budget)):
        move["score" if foretells_score(game) else "chance"] = estimated
    return move


def guided(game: Game, view: View, action: Action) -> GuidedAction:
    found: GuidedAction = {"action": dump_action(action)}
    # As at a table, an action can do without the words of a look that raises.
    with suppress(Exception):
        said = guide(game, view, [action])
        if label := said.get("labels", [None])[0]:
            found["label"] = label
        if touches := said.get("touches", [None])[0]:
            found["touches"] = touches
    return found


@contextmanager
def _limited() -> Iterator[None]:
    """Ends the process of a bot that spins much sooner than that of one which is only kept waiting for a core."""
    signal.setitimer(signal.ITIMER_PROF, _MOST_PROCESSOR_SECONDS)
    try:
        with at_most(WORK_SECONDS):
            yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _prepared(files: tuple[Path, ...], position: Position) -> Game:
    bot_jobs.prepare(files, position["game"]["kind"])
    return loaded_games(files)[position["game"]["kind"]]


def _strongs_choice(game: Game, position: Position, budget: Budget = _BUDGET) -> Action:
    talk = [Heard(*line) for line in position.get("talk", ())] if game.bots_say else []
    return ask_bot(bot_for(game, "strong"), replace(_turn(game, position, budget), talk=talk))


def _turn(game: Game, position: Position, budget: Budget = _BUDGET) -> Turn:
    """Returns a new turn, whose time starts now."""
    return turn_from(game, position["snapshot"], Random(position["seed"]), from_json(position["history"]), budget)


def _read(game: Game, view: View, sent: ActionJson) -> Action:
    """Returns the action in its clean spelling, in which three cards that were picked in any order are the same."""
    return accepted(parse_action(game.actions[sent["type"]], sent), view)
