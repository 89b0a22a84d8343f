"""The moves that a seat's history tells of."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from facedown.games.ambush import Square


class PastMove(NamedTuple):
    seat: int
    start: Square
    end: Square
    fight: Mapping[str, Any] | None = None
    """The data of the announcement `fought`."""


def past_moves(history: Iterable[Mapping[str, Any]]) -> list[PastMove]:
    """Returns the moves, oldest first. A move whose beginning has been cut from the history is left out."""
    moves: list[PastMove] = []
    for event in history:
        if event["type"] == "set" and event["path"][0] == "last_move" and (move := event["value"]):
            moves.append(PastMove(move["seat"], tuple(move["from"]), tuple(move["to"])))
        elif event["type"] == "announce" and event["name"] == "fought" and moves:
            moves[-1] = moves[-1]._replace(fight=event["data"])
    return moves
