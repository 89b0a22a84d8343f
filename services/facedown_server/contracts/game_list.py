"""The list of games: its entries, the notices of their changes, and the request for a page of it."""

import re
from collections.abc import Callable
from typing import NotRequired, cast

from typing_extensions import TypedDict

from facedown.protocol import subjects
from facedown.protocol.messages import LobbyMessage
from facedown.protocol.options import is_unlisted
from facedown.protocol.views import Status, Summary
from facedown_server.bus.calls import Notice
from facedown_server.bus.connection import Bus
from facedown_server.contracts.game_ids import GAME_ID


class Entry(TypedDict):
    game: Summary
    removed: bool
    lonely: bool
    """The game has not started, and nobody but the user who opened it has ever joined."""


class ListRequest(TypedDict):
    status: Status | None
    kind: str | None
    user: str | None
    """Only this user's games, unlisted ones included. Without a user, unlisted games are left out."""
    player: NotRequired[str]
    """Only the games in which this user has a seat."""
    before: tuple[str, str] | None
    """The creation time and the id of the last game on the page before."""
    limit: int


LISTED_CHANGE: Notice[LobbyMessage] = Notice(subjects.LOBBY, senders=["engine"], listeners=["edge", "ai"])
"""These subjects are public."""
CORRECTION: Notice[LobbyMessage] = Notice(
    subjects.lobby("changed"), senders=["engine", "log"], listeners=["edge", "ai"]
)
"""The only one of them that the log service may send. It does so if NATS has brought back a game that has ended."""
UNLISTED_CHANGE: Notice[LobbyMessage] = Notice("facedown.unlisted", senders=["engine", "log"], listeners=["edge", "ai"])


def announce_change(bus: Bus, change: subjects.Change, game: Summary) -> None:
    message = cast(LobbyMessage, {"type": f"game_{change}", "game": game})
    if is_unlisted(game["options"]):
        UNLISTED_CHANGE.announce(bus, message)
    else:
        LISTED_CHANGE.announce(bus, message, subjects.lobby(change))


async def on_any_change(bus: Bus, callback: Callable[[LobbyMessage], None]) -> None:
    await LISTED_CHANGE.listen(bus, callback)
    await UNLISTED_CHANGE.listen(bus, callback)


def write_cursor(before: tuple[str, str]) -> str:
    return "_".join(before)


def read_cursor(text: str) -> tuple[str, str] | None:
    match = re.fullmatch(f"([0-9T:.-]{{23}}Z)_({GAME_ID})", text)
    return (match[1], match[2]) if match else None
