"""Asking for a hint or a whole review, however busy the bots are."""

from tests.support.players import persistently


def hint(player, game):
    return persistently(lambda: player.get(f"/games/{game}/hint"))


def review(player, game, **query):
    moves, cursor = [], 0
    while cursor is not None:
        page = persistently(lambda cursor=cursor: player.get(f"/games/{game}/review", cursor=cursor, **query))
        moves, cursor = moves + page["moves"], page["next"]
    return moves
