"""Live games whose rules are gone, or have changed too much to read them. They can only be ended."""

from collections.abc import Mapping

import structlog
from pydantic import ConfigDict

from facedown.kit import Game, Options, Phase
from facedown.kit.core.history import History
from facedown.kit.core.record import Command
from facedown.kit.play.match import Match

log = structlog.get_logger()


class _AnyOptions(Options):
    model_config = ConfigDict(extra="allow")


class _NoRules(Game):
    def phase(self, name: str | None) -> Phase:
        return self.phases[0]


def resume(history: History, kinds: Mapping[str, Game]) -> tuple[Match, str | None]:
    """The match and, if it cannot be played on, what to tell its players."""
    opening = history.opening
    if opening["kind"] not in kinds:
        log.warning("a live game's rules are not installed", game=opening["id"], kind=opening["kind"])
        cause = "is not installed on this server now"
    else:
        try:
            match = Match(kinds[opening["kind"]], history)
            match.summary()
            for seat in match.state.active:
                match.offered(seat)
        except Exception:
            log.exception("a live game no longer fits its rules", game=opening["id"], kind=opening["kind"])
            cause = "has changed since this game began"
        else:
            return match, None
    cure = "Whoever runs the server can put it back, or end this game."
    return without_rules(history), f"{opening['rules']['title']} {cause}. {cure}"


def without_rules(history: History) -> Match:
    opening = history.opening
    game = _NoRules(
        kind=opening["kind"],
        title=opening["rules"]["title"],
        seats=[opening["seats"]],
        options=_AnyOptions,
        setup=lambda table: None,
        phases=[Phase("stopped")],
        max_steps=1,
    )
    return Match(game, history)


def calls_off(command: Command) -> bool:
    """Whether it ends a game with no winner, which needs no rules."""
    return command["type"] == "abort" or command.get("timer") == "expiry"
