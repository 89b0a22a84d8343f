"""Seeded random games of any kind, with every law checked at every step for every viewer. See docs/checking.md."""

from collections.abc import Iterable, Mapping
from typing import Any

from facedown.kit.battery.laws import Broken, Law
from facedown.kit.battery.playthrough import Playthrough
from facedown.kit.battery.report import Failure, Report, who_sees_what
from facedown.kit.battery.secrets.learning import merged
from facedown.kit.rules.game import Game
from facedown.kit.rules.tracebacks import authors_frames

__all__ = ["Failure", "Law", "LawBroken", "Report", "check", "check_one", "combine", "who_sees_what"]


class LawBroken(AssertionError):
    def __init__(self, failure: Failure) -> None:
        super().__init__(str(failure))
        self.failure = failure


def check(game: Game, games: int = 5, seed: int = 0, options: Mapping[str, Any] | None = None) -> Report:
    """Plays `games` games at each seat count, and raises `LawBroken`. Without `options`, the options vary."""
    report = combine(check_one(game, seats, seed + n, options) for n in range(games) for seats in game.seats)
    if report.failure:
        raise LawBroken(report.failure)
    return report


def check_one(game: Game, seats: int, seed: int, options: Mapping[str, Any] | None = None) -> Report:
    run = Playthrough(game, seats, seed, options)
    try:
        run.play()
    except Exception as error:
        # Some of a game's code, such as the referee's offer, is also called outside a command.
        law, detail = (error.law, error.detail) if isinstance(error, Broken) else (Law.listed, f"It raised {error!r}.")
        return Report(run.tally, Failure(game.kind, law, detail, seed, seats, run.options, run.commands, _trace(error)))
    return Report(run.tally, learnt=run.learnt)


def combine(reports: Iterable[Report]) -> Report:
    """Adds up reports, and reads no further than the first failure."""
    total = Report()
    for report in reports:
        total.tally += report.tally
        total.learnt = merged(total.learnt, report.learnt)
        if report.failure:
            return Report(total.tally, report.failure)
    return total


def _trace(error: BaseException) -> str:
    while error.__cause__:
        error = error.__cause__
    return "".join(authors_frames(error).format()[-5:])
