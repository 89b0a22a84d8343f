"""Playing bots against each other, with no server."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from facedown.kit.bots.simulated import at_next_choice, turn_of
from facedown.kit.bots.thinking import Budget
from facedown.kit.play.simulation import Setting, Simulation, seed_bytes
from facedown.kit.rules.actions import dump_action
from facedown.kit.rules.bot_turn import Bot
from facedown.kit.rules.channels import Remark
from facedown.kit.rules.game import Game
from facedown.kit.rules.tracebacks import describe_error
from facedown.kit.testing.conversation import Conversation
from facedown.protocol.errors import Refused
from facedown.protocol.views import Outcome


class Entrant(NamedTuple):
    name: str
    bot: Bot


class BotFault(Exception):
    """A bot raised an exception, or chose an action that the rules refuse."""


class Finish(NamedTuple):
    """How one game ended for one entrant. The outcome is None if the game counts for nothing."""

    outcome: Outcome | None
    score: float | None
    side: str = ""
    """The name that the game's `sides` gave it, or else its team's seats or its own."""


def play(game: Game, entrants: Sequence[Entrant], number: int, options: Mapping[str, Any], budget: Budget) -> list[int]:
    """Plays game `number`, and returns the indexes of the entrants who win or draw."""
    ended = play_out(Setting.checked(game, len(entrants), options), entrants, number, budget)
    return [index for index, finish in enumerate(finishes(ended, number)) if finish.outcome in ("won", "drawn")]


def in_their_seats(entrants: Sequence[Entrant], number: int) -> list[Entrant]:
    """Each deal is played in every rotation of the seats, one after the other."""
    return [entrants[(seat + number) % len(entrants)] for seat in range(len(entrants))]


def play_out(setting: Setting, entrants: Sequence[Entrant], number: int, budget: Budget) -> Simulation:
    """Plays game `number`, and returns its end."""
    seated, random = in_their_seats(entrants, number), Random(number)
    now = Simulation.start(setting, seed_bytes(number // len(entrants)))
    conversation = Conversation()
    while not (now := at_next_choice(now)).state.result:
        seat = now.state.active[0]
        name, bot = seated[seat]
        where = f"{name}, in seat {seat} at step {now.state.steps + 1} of game {number + 1},"
        turn = turn_of(now, seat, random, budget)
        said: list[Remark | None] = []
        try:
            chosen: Any = bot(replace(turn, talk=conversation.heard_by(now, seat), say=said.append))
            action = chosen if isinstance(chosen, dict) else dump_action(chosen)
            conversation.before_move(now, seat, said)
        except Exception as error:
            raise BotFault(f"{where} failed. {describe_error(error)}") from error
        try:
            now = now.after_checking(action, seat)
        except Refused as refusal:
            raise BotFault(f"{where} chose {action}. {refusal.message}") from None
        if not now.state.result and not any(event["type"] == "acted" for event in now.last_events()):
            raise BotFault(f"{where} chose {action}, which does not end its turn. Return one of turn.legal.")
    return now


def finishes(ended: Simulation, number: int) -> list[Finish]:
    """Returns each entrant's finish in game `number`."""
    result, count, sides = ended.state.result, ended.setting.seats, _side_names(ended)
    assert result is not None
    seats = [(index - number) % count for index in range(count)]
    return [Finish(result["outcomes"][s], result["scores"][s] if result["scores"] else None, sides[s]) for s in seats]


def _side_names(ended: Simulation) -> list[str]:
    game = ended.setting.game
    sides = game.contest(ended.writer().table()).sides()
    if game.sides:
        return list(map(str, sides))
    teams = [[str(seat) for seat, side in enumerate(sides) if side == own] for own in sides]
    return [f"seat{'s' * (len(team) > 1)} {'+'.join(team)}" for team in teams]
