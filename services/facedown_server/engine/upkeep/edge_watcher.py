"""Following the heartbeats of edges and lobbies, and asking the edges who has a socket when that is not known."""

from facedown_server.contracts import notices
from facedown_server.engine.live_games import LiveGames


class EdgeWatcher:
    def __init__(self, games: LiveGames) -> None:
        self._games = games
        self._presence = games.deps.presence

    def on_heartbeat(self, heartbeat: notices.EdgeHeartbeat) -> None:
        edge, presence = heartbeat["edge"], self._presence
        was_reachable, is_new = presence.reachable, presence.is_new_edge(edge)
        presence.note_heartbeat(edge)
        is_back = presence.reachable and not was_reachable
        if is_back:
            for game in self._games:
                game.after_outage()
        if is_back or is_new:
            self.start_roll_call(None)

    async def look_for_dead_edges(self) -> None:
        if (affected := self._presence.forget_dead_edges()) is not None:
            for game_id in affected:
                if game := self._games.get(game_id):
                    game.after_outage()
            self.start_roll_call(None)

    def start_roll_call(self, partitions: list[int] | None) -> None:
        """Asks every edge to report its sockets on the games of these partitions, or of all if that is None."""
        self._presence.begin_roll_call()
        notices.ROLL_CALL.announce(self._games.deps.bus, {"gained": partitions})
        self._games.review_all()
