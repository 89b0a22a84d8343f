"""Someone's own bot in one game on a server: what it remembers, and taking its turns."""

import random
from collections.abc import Awaitable, Callable

from facedown.client import Client, Following, Refused
from facedown.kit.rules.bot_turn import REMEMBERED_EVENTS
from facedown.kit.rules.tracebacks import describe_error
from facedown.protocol.views import ActionJson, Snapshot
from facedown_server.cli.author.bot_turns import BotFailed, Question
from facedown_server.cli.reporting import report
from facedown_server.cli.seat_history import SeatHistory
from facedown_server.log.outcomes import seat_outcomes

Thinker = Callable[[Question], Awaitable[ActionJson]]

_OVERTAKEN = ("STALE_VERSION", "NOT_YOUR_TURN", "GAME_OVER", "GAME_NOT_STARTED")
_NOT_THE_BOTS_FAULT = ("UNAVAILABLE", "UNAUTHENTICATED", "GAME_NOT_FOUND")
_ENDINGS = {"won": "Won", "drawn": "Drew", "lost": "Lost", None: "Nobody won"}


class BotSeat:
    """`history` must hear the game's socket. `label` goes before each complaint, to say which game is meant."""

    def __init__(self, client: Client, think: float, label: str = "") -> None:
        self.history = SeatHistory(client)
        self._think = think
        self._label = label
        self._actions: list[ActionJson] = []

    async def take_turn(self, following: Following, thinker: Thinker) -> None:
        """A mistake of the bot's is shown and a random action played, so that the others at the table need not wait."""
        view = following.view
        history = (await self.history.up_to(view))[-REMEMBERED_EVENTS:]
        question = Question(view=view, history=history, actions=[*self._actions], think=self._think)
        try:
            await self._act(following, await thinker(question), view["version"])
        except Exception as error:
            if isinstance(error, Refused) and error.code in _NOT_THE_BOTS_FAULT:
                raise
            cause = error if isinstance(error, BotFailed) else describe_error(error)
            report(f"{self._label}the bot failed, so it plays at random. {cause}")
            await self._act(following, random.choice(view["legal"]), view["version"])

    async def _act(self, following: Following, action: ActionJson, version: int) -> None:
        try:
            await following.act(action, version)
        except Refused as refusal:
            if refusal.code not in _OVERTAKEN:
                raise
            await following.wait_for(lambda view: view["version"] != version)
        else:
            self._actions.append(action)


def is_asked_or_done(view: Snapshot) -> bool:
    return bool(view["legal"] or view["result"] or (view["phase"] is None and view["you"]["seat"] is None))


def ending(final: Snapshot) -> str:
    """How a finished game went for the seat, such as "Won (resigned)."."""
    result, seat = final["result"], final["you"]["seat"]
    assert result is not None
    outcome = None if seat is None else seat_outcomes(result, len(final["seats"]))[seat]
    return f"{_ENDINGS[outcome]} ({result['reason']})."
