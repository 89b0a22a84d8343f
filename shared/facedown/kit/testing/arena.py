"""Playing bots against each other, with no server."""

from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random
from typing import Any, NamedTuple

from facedown.kit.bots.thinking import Budget
from facedown.kit.rules.actions import dump_action
from facedown.kit.rules.bot_turn import Bot
from facedown.kit.rules.game import Game
from facedown.kit.rules.tracebacks import describe_error
from facedown.kit.testing.position import Position
from facedown.protocol.errors import Refused


class Entrant(NamedTuple):
    name: str
    bot: Bot


class BotFault(Exception):
    """A bot raised an exception, or chose an action that the rules refuse."""


class Rate(NamedTuple):
    """A share of the games, and the Wilson interval in which the true share lies with 95% confidence."""

    share: float
    low: float
    high: float


def play(game: Game, entrants: Sequence[Entrant], number: int, options: Mapping[str, Any], budget: Budget) -> list[int]:
    """Plays game `number`, and returns the indexes of the entrants who win.

    Each deal is played once in every rotation of the seats.
    """
    count = len(entrants)
    deal, rotation = divmod(number, count)
    position, random = Position(game, seats=count, options=options, seed=deal), Random(number)
    while position.result is None:
        state = position.match.state
        if state.awaits_referee or position.only_waits:
            position.step()
            continue
        seat = state.active[0]
        name, bot = entrants[(seat + rotation) % count]
        where = f"{name}, in seat {seat} at step {state.steps + 1} of game {number + 1},"
        turn = position.turn_within(budget, seat, random)
        try:
            action = dump_action(bot(turn))
        except Exception as error:
            raise BotFault(f"{where} failed. {describe_error(error)}") from error
        try:
            position.act(action, seat)
        except Refused as refusal:
            raise BotFault(f"{where} chose {action}. {refusal.message}") from None
        if position.result is None and not any(event["type"] == "acted" for event in position.records[-1]["events"]):
            raise BotFault(f"{where} chose {action}, which does not end its turn. Return one of turn.legal.")
    return [(seat + rotation) % count for seat in position.result["winners"]]


def rate(points: float, games: int) -> Rate:
    share, z = points / games, 1.96
    middle = (share + z * z / (2 * games)) / (1 + z * z / games)
    spread = z * sqrt(share * (1 - share) / games + z * z / (4 * games * games)) / (1 + z * z / games)
    return Rate(share, max(0, middle - spread), min(1, middle + spread))
