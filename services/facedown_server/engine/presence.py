"""Who has a socket on which game, across all edges, and which edges are alive."""

import time
from collections.abc import Callable

EDGE_TIMEOUT = 3.0
ROLL_CALL_SECONDS = 2.0


class Presence:
    def __init__(self) -> None:
        self._heard: dict[str, float] = {}
        self._lobby_heard = self._edge_heard = float("-inf")
        self._sockets: dict[str, dict[str, set[str]]] = {}
        """Game, then user, to the edges that they are connected to."""
        self._settled_at = float("inf")

    @property
    def reachable(self) -> bool:
        """Whether players can get to us: that takes an edge, and a lobby to check their login."""
        return min(self._edge_heard, self._lobby_heard) > time.monotonic() - EDGE_TIMEOUT

    @property
    def settled(self) -> bool:
        """Whether every edge has had time to report, so that no socket really means none."""
        return self.reachable and time.monotonic() >= self._settled_at

    def was_reachable_after(self, moment: float) -> bool:
        return min(self._edge_heard, self._lobby_heard) >= moment

    def knows(self, edge: str | None) -> bool:
        return edge is None or edge in self._heard

    def hear(self, edge: str | None) -> None:
        """None is a lobby."""
        if edge is None:
            self._lobby_heard = time.monotonic()
        else:
            self._heard[edge] = self._edge_heard = time.monotonic()

    def keep_only(self, is_ours: Callable[[str], bool]) -> None:
        self._sockets = {game: users for game, users in self._sockets.items() if is_ours(game)}

    def await_reports(self) -> None:
        self._settled_at = time.monotonic() + ROLL_CALL_SECONDS

    def forget_dead_edges(self) -> set[str] | None:
        """The games that had a socket on one; None if no edge has died."""
        oldest = time.monotonic() - EDGE_TIMEOUT
        dead = {edge for edge, heard in self._heard.items() if heard <= oldest}
        if not dead:
            return None
        self._heard = {edge: heard for edge, heard in self._heard.items() if edge not in dead}
        lost = [
            (edge, game, user)
            for game, users in self._sockets.items()
            for user, edges in users.items()
            for edge in edges & dead
        ]
        for edge, game, user in lost:
            self.report(edge, game, user, on=False)
        return {game for _, game, _ in lost}

    def report(self, edge: str, game: str, user: str, *, on: bool) -> None:
        users = self._sockets.setdefault(game, {})
        edges = users.pop(user, set())
        if edges := edges | {edge} if on else edges - {edge}:
            users[user] = edges
        if not users:
            del self._sockets[game]

    def has_socket(self, game: str, user: str) -> bool:
        return user in self._sockets.get(game, ())
