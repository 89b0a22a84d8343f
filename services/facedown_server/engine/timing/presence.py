"""Which edges are alive, who has a socket on which game, and who is cut off.

A player is cut off if the server itself lost their socket, with an edge or in a restart. That is not the player's
fault, so their game waits for them for a while before they count as away.
"""

from collections.abc import Callable, Iterable

from facedown_server.contracts.notices import EDGE_HEARTBEAT_SECONDS
from facedown_server.engine.timing.stopwatch import STALL_SECONDS, STOPWATCH

EDGE_TIMEOUT = 3.0
ROLL_CALL_SECONDS = 2.0
SHORTEST_QUIET, LONGEST_QUIET = 10.0, 60.0
"""The wait for players who are cut off ends after a quiet spell in which none of them has come back. The spell is as
long as the wait has been so far, within these seconds, because the last sockets to reach a busy edge come far apart."""


class Presence:
    def __init__(self) -> None:
        self._edges_heard_at: dict[str, float] = {}
        self._any_lobby_heard_at = self._any_edge_heard_at = float("-inf")
        self._sockets: dict[str, dict[str, set[str]]] = {}
        """By game and then by user, the edges on which that user has a socket."""
        self._cut_off: dict[str, frozenset[str]] = {}
        """By game, the users whose socket went with an edge or a restart, and has not come back yet."""
        self._has_reports = False
        self._reports_due = float("inf")
        self._waiting_since = self._give_up_at = float("-inf")

    @property
    def heard_at(self) -> float:
        """When, on the stopwatch, both an edge and a lobby were last known to be alive."""
        return min(self._any_edge_heard_at, self._any_lobby_heard_at)

    @property
    def reachable(self) -> bool:
        """Whether players can reach this engine. That takes an edge, and a lobby to check their login."""
        return self.heard_at > STOPWATCH.now() - EDGE_TIMEOUT

    @property
    def has_all_reports(self) -> bool:
        """Whether every edge has had time to report, so that a user with no known socket really has none."""
        return self._has_reports and self.reachable

    def can_play(self, game: str) -> bool:
        """Whether no trouble of the server's keeps a player from that game."""
        return game not in self._cut_off and self.reachable

    def was_reachable_within(self, seconds: float) -> bool:
        """Whether a lobby and every edge were heard so lately. A silent edge may have died with a player's socket."""
        return min((self.heard_at, *self._edges_heard_at.values())) >= STOPWATCH.now() - seconds

    def is_new_edge(self, edge: str | None) -> bool:
        return edge is not None and edge not in self._edges_heard_at

    def note_heartbeat(self, edge: str | None) -> None:
        """A lobby's heartbeat has no `edge`. A late heartbeat from an edge shows a stall of that edge or of NATS."""
        if edge is None:
            self._any_lobby_heard_at = STOPWATCH.now()
            return
        silence = STOPWATCH.now() - self._edges_heard_at.get(edge, float("inf"))
        if EDGE_HEARTBEAT_SECONDS + STALL_SECONDS < silence < EDGE_TIMEOUT:
            STOPWATCH.give_back(silence - EDGE_HEARTBEAT_SECONDS)
        self._edges_heard_at[edge] = self._any_edge_heard_at = STOPWATCH.now()

    def keep_only(self, is_kept: Callable[[str], bool]) -> None:
        """Forgets the sockets on every game whose id fails the test."""
        self._sockets = {game: users for game, users in self._sockets.items() if is_kept(game)}

    def begin_roll_call(self) -> None:
        self._waiting_since = STOPWATCH.now()
        self._has_reports, self._reports_due = False, self._waiting_since + ROLL_CALL_SECONDS
        self._keep_waiting()

    def end_roll_call(self) -> bool:
        """Ends the roll call if the edges have had their time to report, and returns whether it did."""
        if STOPWATCH.now() < self._reports_due:
            return False
        self._has_reports, self._reports_due = True, float("inf")
        return True

    def forget_dead_edges(self) -> set[str] | None:
        """Returns the games that had a socket on a dead edge, or None if no edge has died."""
        oldest = STOPWATCH.now() - EDGE_TIMEOUT
        dead = {edge for edge, heard in self._edges_heard_at.items() if heard <= oldest}
        if not dead:
            return None
        self._edges_heard_at = {edge: heard for edge, heard in self._edges_heard_at.items() if edge not in dead}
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
        """Counts each of these users who has no socket on the game as cut off."""
        if missing := {user for user in users if not self.has_socket(game, user)}:
            self._keep_waiting()
            self._cut_off[game] = self.cut_off(game) | missing

    def cut_off(self, game: str) -> frozenset[str]:
        return self._cut_off.get(game, frozenset())

    def give_up_waiting(self) -> list[str]:
        """Ends the wait once sockets stop coming back. Returns the games whose missing players now count as away."""
        if not self.reachable or STOPWATCH.now() < self._give_up_at:
            return []
        games, self._cut_off = list(self._cut_off), {}
        return games

    def _keep_waiting(self) -> None:
        now = STOPWATCH.now()
        if not self._cut_off:
            self._waiting_since = now
        quiet = min(LONGEST_QUIET, max(SHORTEST_QUIET, now - self._waiting_since))
        self._give_up_at = max(self._give_up_at, now + quiet)
