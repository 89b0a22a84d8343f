"""Who has a socket on which game, across all edges, which edges are alive, and whose socket we lost ourselves."""

from collections.abc import Callable, Iterable

from facedown_server.contracts.notices import EDGE_HEARTBEAT_SECONDS
from facedown_server.engine.stopwatch import STALL_SECONDS, STOPWATCH

EDGE_TIMEOUT = 3.0
ROLL_CALL_SECONDS = 2.0
SHORTEST_QUIET, LONGEST_QUIET = 10.0, 60.0
"""Sockets that we lost are waited for until none of them has come back for a while. That is as long as their return has
taken so far, within these seconds, since the last ones to reach a busy edge come far apart."""


class Presence:
    def __init__(self) -> None:
        self._heard: dict[str, float] = {}
        self._lobby_heard = self._edge_heard = float("-inf")
        self._sockets: dict[str, dict[str, set[str]]] = {}
        """Game, then user, to the edges that they are connected to."""
        self._cut_off: dict[str, frozenset[str]] = {}
        """By game, the users whose socket went with an edge or a restart, and has not come back yet."""
        self._has_reports = False
        self._reports_due = float("inf")
        self._waiting_since = self._quiet_at = float("-inf")

    @property
    def reachable(self) -> bool:
        """Whether players can get to us: that takes an edge, and a lobby to check their login."""
        return min(self._edge_heard, self._lobby_heard) > STOPWATCH.now() - EDGE_TIMEOUT

    @property
    def settled(self) -> bool:
        """Whether every edge has had time to report, so that no socket really means none."""
        return self._has_reports and self.reachable

    def can_play(self, game: str) -> bool:
        """Whether nothing on our side keeps a player from that game."""
        return game not in self._cut_off and self.reachable

    def was_reachable_after(self, moment: float) -> bool:
        """Every edge counts: one that has gone silent may have died with the player's socket."""
        return min(self._edge_heard, self._lobby_heard, *self._heard.values()) >= moment

    def knows(self, edge: str | None) -> bool:
        return edge is None or edge in self._heard

    def hear(self, edge: str | None) -> None:
        """None is a lobby. An edge's heartbeat that is late shows a stall of that edge or of NATS."""
        if edge is None:
            self._lobby_heard = STOPWATCH.now()
            return
        silence = STOPWATCH.now() - self._heard.get(edge, float("inf"))
        if EDGE_HEARTBEAT_SECONDS + STALL_SECONDS < silence < EDGE_TIMEOUT:
            STOPWATCH.give_back(silence - EDGE_HEARTBEAT_SECONDS)
        self._heard[edge] = self._edge_heard = STOPWATCH.now()

    def keep_only(self, is_ours: Callable[[str], bool]) -> None:
        self._sockets = {game: users for game, users in self._sockets.items() if is_ours(game)}

    def await_reports(self) -> None:
        self._waiting_since = STOPWATCH.now()
        self._has_reports, self._reports_due = False, self._waiting_since + ROLL_CALL_SECONDS
        self._keep_waiting()

    def end_roll_call(self) -> bool:
        """True once, when the edges have had their time to report."""
        if STOPWATCH.now() < self._reports_due:
            return False
        self._has_reports, self._reports_due = True, float("inf")
        return True

    def forget_dead_edges(self) -> set[str] | None:
        """The games that had a socket on one; None if no edge has died."""
        oldest = STOPWATCH.now() - EDGE_TIMEOUT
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
        if user in self.cut_off(game):
            self._keep_waiting()
            if others := self._cut_off.pop(game) - {user}:
                self._cut_off[game] = others

    def has_socket(self, game: str, user: str) -> bool:
        return user in self._sockets.get(game, ())

    def expect_back(self, game: str, users: Iterable[str]) -> None:
        """Those of these users who have no socket now lost it through us."""
        if missing := {user for user in users if not self.has_socket(game, user)}:
            self._keep_waiting()
            self._cut_off[game] = self.cut_off(game) | missing

    def cut_off(self, game: str) -> frozenset[str]:
        return self._cut_off.get(game, frozenset())

    def give_up_waiting(self) -> list[str]:
        """Once the edges have stopped taking sockets back, the games whose missing players now count as away."""
        if not self.reachable or STOPWATCH.now() < self._quiet_at:
            return []
        games, self._cut_off = list(self._cut_off), {}
        return games

    def _keep_waiting(self) -> None:
        now = STOPWATCH.now()
        if not self._cut_off:
            self._waiting_since = now
        quiet = min(LONGEST_QUIET, max(SHORTEST_QUIET, now - self._waiting_since))
        self._quiet_at = max(self._quiet_at, now + quiet)
