"""Live games whose rules are gone, or have changed too much to read them. They can only be ended."""

import structlog
from pydantic import ConfigDict

from facedown.games.catalog import Catalog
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


def match_for(history: History, catalog: Catalog) -> tuple[Match, str | None]:
    """Joins a stored history to its rules. If it cannot be played on, also returns what to tell its players."""
    opening = history.opening
    if (game := catalog.game_for(opening)) is None:
        log.warning("a live game's rules are not installed", game=opening["id"], kind=opening["kind"])
        cause = "is not installed on this server now"
        if opening["kind"] in catalog.games:
            cause += f", and another game goes by the name “{opening['kind']}”"
    else:
        try:
            match = Match(game, history)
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


def needs_no_rules(command: Command) -> bool:
    """Whether the command ends a game with no winner, which can be done without the game's own code."""
    return command["type"] == "abort" or command.get("timer") == "expiry"
