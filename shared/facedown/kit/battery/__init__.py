"""Seeded random games of any kind, with every law checked at every step for every viewer. See docs/checking.md."""

import traceback
from collections.abc import Iterable, Mapping
from typing import Any

from facedown.kit.battery.laws import Broken, Law
from facedown.kit.battery.playthrough import Playthrough
from facedown.kit.battery.report import Failure, Report, who_sees_what
from facedown.kit.game import Game

__all__ = ["Failure", "Law", "LawBroken", "Report", "check", "check_one", "combine", "who_sees_what"]


class LawBroken(AssertionError):
    def __init__(self, failure: Failure) -> None:
        super().__init__(str(failure))
        self.failure = failure


def check(game: Game, games: int = 5, seed: int = 0, options: Mapping[str, Any] | None = None) -> Report:
    """Plays `games` games at each seat count, and raises `LawBroken`. Without `options`, they vary."""
    report = combine(check_one(game, seats, seed + n, options) for n in range(games) for seats in game.seats)
    if report.failure:
        raise LawBroken(report.failure)
    return report


def check_one(game: Game, seats: int, seed: int, options: Mapping[str, Any] | None = None) -> Report:
    run = Playthrough(game, seats, seed, options)
    try:
        run.play()
    except Broken as broken:
        failure = Failure(game.kind, broken.law, broken.detail, seed, seats, run.options, run.commands, _trace(broken))
        return Report(run.tally, failure)
    return Report(run.tally)


def combine(reports: Iterable[Report]) -> Report:
    """Reads no further than the first failure."""
    total = Report()
    for report in reports:
        total.tally += report.tally
        if report.failure:
            return Report(total.tally, report.failure)
    return total


def _trace(broken: Broken) -> str:
    cause = broken.__cause__
    while cause and cause.__cause__:
        cause = cause.__cause__
    return "".join(traceback.format_exception(cause, limit=-5)) if cause else ""
