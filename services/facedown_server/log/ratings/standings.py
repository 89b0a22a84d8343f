"""Reading ratings: a kind's standings, of all time or of a season, and one user's with their history."""

import asyncio
from collections import OrderedDict
from dataclasses import dataclass, field

from sqlalchemy import func, tuple_
from sqlmodel import col, select

from facedown.protocol.ratings import CHART_POINTS, KindRating, RatingPoint
from facedown_server.contracts import log_calls
from facedown_server.log.database import Database
from facedown_server.log.ratings.rater import ORDER, Place, games_where, placings_in, rating_in
from facedown_server.log.schema import PlacingRow, RatingRow
from facedown_server.log.skill import Rating, after_game

_MOST_SEASONS = 32


@dataclass
class _Season:
    """The ratings after the season's games up to `last`. That game's `number` changes if an earlier one comes late."""

    ratings: dict[str, Rating] = field(default_factory=dict)
    last: Place | None = None
    number: int | None = None


class Standings:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._seasons: OrderedDict[tuple[str, str, str], _Season] = OrderedDict()
        self._replaying = asyncio.Lock()

    async def of_kind(self, request: log_calls.StandingsRequest) -> list[log_calls.Standing]:
        ratings = await self._ratings(request["kind"], request["since"], request["until"])
        best = sorted(ratings.items(), key=lambda each: (-each[1].shown, -each[1].won, each[0]))
        return [{"user": user, "rating": each.shown, "games": each.games, "won": each.won} for user, each in best]

    async def of_user(self, user_id: str) -> list[KindRating]:
        found: list[KindRating] = []
        latest = select(PlacingRow.ended_at, PlacingRow.mu, PlacingRow.sigma).order_by(*(each.desc() for each in ORDER))
        own = latest.where(PlacingRow.user_id == user_id, PlacingRow.games > 0).limit(CHART_POINTS)
        async with self._database.session() as session:
            rows = await session.exec(select(RatingRow).where(RatingRow.user_id == user_id).order_by(RatingRow.kind))
            for row in rows.all():
                points = (await session.exec(own.where(PlacingRow.kind == row.kind))).all()[::-1]
                history = [RatingPoint(at=at, rating=Rating(mu, sigma).shown) for at, mu, sigma in points]
                shown = rating_in(row).shown
                found.append(
                    {"kind": row.kind, "rating": shown, "games": row.games, "won": row.won, "history": history}
                )
        return found

    async def _ratings(self, kind: str, since: str, until: str) -> dict[str, Rating]:
        async with self._database.session() as session:
            first, last = [
                (await session.exec(select(bound(PlacingRow.ended_at)).where(PlacingRow.kind == kind))).one()
                for bound in (func.min, func.max)
            ]
            if first is None or (since <= first and last < until):
                rows = await session.exec(select(RatingRow).where(RatingRow.kind == kind))
                return {row.user_id: rating_in(row) for row in rows}
        async with self._replaying:
            key = kind, since, until
            season = self._seasons[key] = self._seasons.pop(key, _Season())
            if len(self._seasons) > _MOST_SEASONS:
                self._seasons.popitem(last=False)
            while await self._replay_more(season, kind, since, until):
                pass
            return season.ratings

    async def _replay_more(self, season: _Season, kind: str, since: str, until: str) -> bool:
        """Takes a batch of games into the season, and returns whether there are more."""
        of_kind = col(PlacingRow.kind) == kind
        async with self._database.session() as session:
            if season.last:
                query = select(PlacingRow.number).where(of_kind, tuple_(*ORDER) == season.last)
                if (await session.exec(query)).first() != season.number:
                    season.ratings, season.last = {}, None
            is_next = tuple_(*ORDER) > (season.last or (since, ""))
            games, following = await games_where(session, of_kind, is_next, col(PlacingRow.ended_at) < until)
        for rows in games:
            if rows[0].number is None:
                return False
            season.ratings |= after_game(season.ratings, placings_in(rows))
            season.last, season.number = (rows[0].ended_at, rows[0].game_id), rows[0].number
        return following is not None
