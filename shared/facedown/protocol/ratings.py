"""Ratings and standings, which come from the games at rated tables."""

from typing_extensions import TypedDict

from facedown.protocol.views import User

CHART_POINTS = 100


class Standing(TypedDict):
    user: User
    rating: int
    games: int
    won: int


class Standings(TypedDict):
    """Best first. Cut by date, they are worked out from that season's games alone, with everybody starting level."""

    standings: list[Standing]


class RatingPoint(TypedDict):
    at: str
    rating: int


class KindRating(TypedDict):
    """`history` has the rating after each of the last 100 games, oldest first."""

    kind: str
    rating: int
    games: int
    won: int
    history: list[RatingPoint]
