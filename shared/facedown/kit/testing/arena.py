"""Playing bots against each other, with no server."""

from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from facedown.kit.bots.thinking import Budget
from facedown.kit.rules.actions import dump_action
from facedown.kit.rules.bot_turn import Bot
from facedown.kit.rules.game import Game
from facedown.kit.rules.tracebacks import describe_error
from facedown.kit.testing.position import Position
from facedown.protocol.errors import Refused
from facedown.protocol.views import Outcome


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


class Finish(NamedTuple):
    """How one game ended for one entrant. The outcome is None if the game counts for nothing."""

    outcome: Outcome | None
    score: float | None


class Standing(NamedTuple):
    """One bot's games. It has won a game if any of its seats has, and lost it if all of them have."""

    wins: int
    losses: int
    share: Rate
    mean_score: float | None


def play(game: Game, entrants: Sequence[Entrant], number: int, options: Mapping[str, Any], budget: Budget) -> list[int]:
    """Plays game `number`, and returns the indexes of the entrants who win or draw."""
    finishes = play_out(game, entrants, number, options, budget)
    return [index for index, finish in enumerate(finishes) if finish.outcome in ("won", "drawn")]


def play_out(
    game: Game, entrants: Sequence[Entrant], number: int, options: Mapping[str, Any], budget: Budget
) -> list[Finish]:
    """Plays game `number`, and returns each entrant's finish. Each deal is played in every rotation of the seats."""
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
    outcomes, scores = position.result["outcomes"], position.result["scores"]
    seats = [(index - rotation) % count for index in range(count)]
    return [Finish(outcomes[seat], scores[seat] if scores else None) for seat in seats]


def standing(game: Game, played: Sequence[Sequence[Finish]], indexes: Sequence[int]) -> Standing:
    """Sums up the games of the bot that was entered at these indexes."""
    outcomes = [[finishes[index].outcome for index in indexes] for finishes in played]
    scores = [score for finishes in played for index in indexes if (score := finishes[index].score) is not None]
    return Standing(
        wins=sum("won" in own for own in outcomes),
        losses=sum(set(own) == {"lost"} for own in outcomes),
        share=rate(sum(_points(game, finishes, indexes) for finishes in played), len(played)),
        mean_score=fmean(scores) if scores else None,
    )


def count_draws(played: Sequence[Sequence[Finish]]) -> int:
    """Counts the games that were drawn or that count for nothing. A co-operative game that is lost is no draw."""
    return sum(any(finish.outcome in ("drawn", None) for finish in finishes) for finishes in played)


def _points(game: Game, finishes: Sequence[Finish], indexes: Sequence[int]) -> float:
    own = [finishes[index].outcome for index in indexes]
    if "drawn" in own:
        return own.count("drawn") / sum(finish.outcome == "drawn" for finish in finishes)
    if game.teams or game.sides:
        # A bot that sits on every side would otherwise win every game.
        return own.count("won") / len(own)
    return float("won" in own)


def rate(points: float, games: int) -> Rate:
    share, z = points / games, 1.96
    middle = (share + z * z / (2 * games)) / (1 + z * z / games)
    spread = z * sqrt(share * (1 - share) / games + z * z / (4 * games * games)) / (1 + z * z / games)
    return Rate(share, max(0, middle - spread), min(1, middle + spread))
