"""The engine's tick, which keeps the stopwatch running and wakes the games that the passing of time concerns."""

from facedown_server.engine.live_games import LiveGames
from facedown_server.engine.timing.stopwatch import STOPWATCH

_REVIEWS_A_TICK = 20
"""After a stall or a jump of the time of day, writing a `resume` to every game at once would be the next stall."""


class Ticker:
    def __init__(self, games: LiveGames) -> None:
        self._games = games
        self._presence = games.deps.presence
        self._queue: list[str] = []
        self._reviewed_at = STOPWATCH.read()

    async def tick(self) -> None:
        STOPWATCH.tick()
        self._games.deps.uptime.now()
        if self._presence.end_roll_call():
            self._games.review_all()
        reading = STOPWATCH.read()
        self._queue += self._presence.give_up_waiting()
        if not self._queue and reading.has_slipped_since(self._reviewed_at):
            self._reviewed_at = reading
            self._queue = [game.id for game in self._games if game.state.timers]
        batch, self._queue = self._queue[:_REVIEWS_A_TICK], self._queue[_REVIEWS_A_TICK:]
        for game_id in batch:
            self._games.review(game_id)
