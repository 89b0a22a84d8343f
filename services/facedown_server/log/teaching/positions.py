"""What one seat knew at one moment of a game. A moment is given as the number of records that had been written."""

import hashlib
from collections.abc import Iterator

from pydantic_core import to_json

from facedown.kit.core.layout import seat_viewer
from facedown.kit.core.masker import mask_events
from facedown.kit.rules.bot_turn import REMEMBERED_EVENTS
from facedown.protocol.events import Event
from facedown.protocol.views import is_built_in_bot
from facedown_server.contracts.ai_calls import MAX_HISTORY_BYTES
from facedown_server.contracts.teacher_calls import Position
from facedown_server.log.record_cache import CachedGame

_AROUND_THE_GAME = frozenset({"seat", "observer", "timer", "pace", "announce"})
"""The events that leave a position as it is."""


def own_moves(game: CachedGame, seat: int) -> list[int]:
    """Returns the moments at which the seat's player sent a move. A timer's or a stand-in's move is not theirs."""
    is_bots = is_built_in_bot(game.history.state.seats[seat])
    return [
        record["n"]
        for record in game.records
        if record["command"]["type"] == "act"
        and record["command"].get("seat") == seat
        and (record["command"]["user"] or is_bots)
        and any(event["type"] == "acted" and "by_bot" not in event for event in record["events"])
    ]


def position_name(game: CachedGame, seat: int, moment: int) -> str:
    """Names the position by the last change to it that the seat was told of, so that a reconnection keeps the name.

    That change's time is part of the name, since a game that was restored from a backup can take another course.
    """
    last = next((n for n, told in _told(game, seat, moment) if {e["type"] for e in told} - _AROUND_THE_GAME), 0)
    record = game.records[last]
    version = record["versions"].get(seat_viewer(seat))
    name = f"{game.history.opening['id']}/{seat}/{version}/{record['command']['at']}"
    return hashlib.sha256(name.encode()).hexdigest()[:24]


def position_at(game: CachedGame, seat: int, moment: int) -> Position:
    opening, viewer = game.history.opening, seat_viewer(seat)
    snapshot = game.history_at(moment, viewer).snapshot(viewer)
    # A bot would hurry for a short clock, but it is not this bot's clock that runs.
    snapshot["clocks"], snapshot["timers"] = [], []
    return {
        "game": {
            "kind": opening["kind"],
            "edition": opening.get("edition", 1),
            "replaces_built_in": opening.get("replaces_built_in", False),
            "title": opening["rules"]["title"],
            "version": opening["rules"]["version"],
        },
        "snapshot": snapshot,
        "history": _newest_events(game, seat, moment),
        "seed": position_name(game, seat, moment),
    }


def _newest_events(game: CachedGame, seat: int, moment: int) -> str:
    """Returns as many of the seat's events as a bot at the table is given, as a JSON array."""
    kept: list[bytes] = []
    size = 0
    for event in (event for _, told in _told(game, seat, moment) for event in reversed(told)):
        size += len(encoded := to_json(event))
        if len(kept) == REMEMBERED_EVENTS or size > MAX_HISTORY_BYTES:
            break
        kept.append(encoded)
    return f"[{b','.join(reversed(kept)).decode()}]"


def _told(game: CachedGame, seat: int, moment: int) -> Iterator[tuple[int, list[Event]]]:
    """Yields each earlier record's number and the seat's copy of its events, newest first."""
    for n in reversed(range(moment)):
        yield n, mask_events(game.records[n]["events"], game.history.layout, seat_viewer(seat))
