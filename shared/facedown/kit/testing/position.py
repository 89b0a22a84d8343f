"""Playing a game in a test, with no server."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, cast

from facedown.kit.bots.thinking import Budget, think, turn_from
from facedown.kit.core.declarations import RulesError
from facedown.kit.core.layout import PUBLIC, REFEREE, seat_viewer
from facedown.kit.core.record import Command, Record
from facedown.kit.core.state import BOX
from facedown.kit.play.game_writer import GameWriter
from facedown.kit.play.match import Match
from facedown.kit.play.simulation import NOW, player
from facedown.kit.rules.actions import Action, dump_action
from facedown.kit.rules.bot_turn import REMEMBERED_EVENTS, Turn
from facedown.kit.rules.game import Game
from facedown.kit.table.table import Table
from facedown.kit.table.view import View, viewpoint_of
from facedown.protocol.events import Event
from facedown.protocol.messages import Update
from facedown.protocol.moments import later, seconds_between
from facedown.protocol.views import ActionJson, Level, Result, Snapshot, User


class _Result(dict[str, Any]):
    """A result that also equals its own `winners`, `reason` and `scores` alone, which is how tests compare it."""

    def __eq__(self, other: object) -> bool:
        return dict(self) == other or brief_result(cast(Result, self)) == other

    def __ne__(self, other: object) -> bool:
        return not self == other


def brief_result(result: Result) -> dict[str, Any]:
    return {key: value for key, value in result.items() if key not in ("outcomes", "ranks", "text", "ended_at")}


class Position:
    """A started game, optionally rearranged: `Position(war, {"deck.0": "2C KS", "deck.1": "3D 5H"})`.

    Stacks are given bottom to top, and take their cards from wherever they are; what they held goes to the box.
    """

    def __init__(
        self,
        game: Game,
        stacks: Mapping[str, str | Iterable[str]] | None = None,
        *,
        rolled: Mapping[str, Sequence[Any]] | None = None,
        variables: Mapping[str, Any] | None = None,
        phase: str | None = None,
        active: int | Sequence[int] | None = None,
        seats: int | None = None,
        options: Mapping[str, Any] | None = None,
        seed: int = 0,
        arrange: Callable[[Table], None] | None = None,
    ) -> None:
        self._random = Random(seed)
        self._now = NOW
        self.records: list[Record] = []
        self.updates: dict[str, Update] = {}
        """The updates that the last command sent, by viewer."""
        self._told: dict[str, deque[Event]] = defaultdict(lambda: deque(maxlen=REMEMBERED_EVENTS))
        seats = seats or min(game.seats)
        self.match = Match.new(game, "position", self._random.randbytes(32), self._now, seats, options or {})
        self.send("open", player(0), seat=0)
        for seat in range(1, seats):
            self.send("join", player(seat))
        writer = self._new_writer()
        table = writer.table()
        _rearrange(writer, {name: f.split() if isinstance(f, str) else list(f) for name, f in (stacks or {}).items()})
        for name, values in (rolled or {}).items():
            if len(values) != table.count(name):
                raise RulesError(f"{name!r} holds {table.count(name)}, so give rolled= that many values for it.")
            for at, value in enumerate(values):
                table.set_state(name, at, "value", value)
        for name, value in (variables or {}).items():
            table.set(name, value)
        if arrange is not None:
            arrange(table)
        writer.regroup()
        if phase is not None:
            table.enter(phase)
        if active is not None:
            table.ask(*([active] if isinstance(active, int) else active))
        self.match.history.state = writer.state
        if writer.events:
            self._told.clear()

    @property
    def table(self) -> Table:
        """A copy of the true state, to read."""
        return self._new_writer().table()

    @property
    def result(self) -> Result | None:
        result = self.match.state.result
        return result and cast(Result, _Result(result))

    @property
    def only_waits(self) -> bool:
        """Whether nobody is left to act in a phase that lasts a fixed time."""
        return not self.match.state.active and self.match.game.is_fixed_time(self.match.state.phase)

    def view(self, seat: int) -> View:
        view = self.match.view(seat)
        viewpoint_of(view).history = list(self._told[seat_viewer(seat)])
        return view

    def snapshot(self, seat: int | None) -> Snapshot:
        """Returns the snapshot that a seat is sent. For None, returns the public's."""
        return self.match.snapshot(PUBLIC if seat is None else seat_viewer(seat))

    def events(self, seat: int | None) -> list[Event]:
        """Returns the events of the last command as a seat, or for None the public, was told them."""
        update = self.updates.get(PUBLIC if seat is None else seat_viewer(seat))
        return update["events"] if update else []

    def turn(self, seat: int, playouts: int = 16, seed: int = 0) -> Turn:
        """Returns what the seat's bot would be given. In a rearranged position, nothing earlier is in its history."""
        return self.turn_within(Budget(playouts=playouts), seat, Random(seed))

    def turn_within(self, budget: Budget, seat: int, random: Random) -> Turn:
        return turn_from(self.match.game, self.snapshot(seat), random, self._told[seat_viewer(seat)], budget)

    def act(self, action: Action | ActionJson, seat: int | None = None) -> None:
        """Takes an action, by default for the first active seat. Raises `Refused` as the server would."""
        sent = dump_action(action) if isinstance(action, Action) else action
        user = self.match.state.seats[self.match.state.active[0] if seat is None else seat]["user"]
        self.send("act", user, action=sent)

    def step(self, level: Level = "random") -> None:
        """Lets a bot take the next action, or the referee if it was asked. If nobody is, lets the time pass."""
        match = self.match
        if self.only_waits:
            self.time_up()
            return
        seat = None if match.state.awaits_referee else self._random.choice(match.state.active)
        viewer, who = (REFEREE, None) if seat is None else (seat_viewer(seat), level)
        action = think(match.game, match.snapshot(viewer), who, self._random, self._told[viewer])
        self.send("act", None, seat=seat, action=dump_action(action))

    def time_up(self) -> None:
        """Lets the deadline of the last `ask` pass, or the time of a phase that `lasts`."""
        if self.match.game.is_fixed_time(self.match.state.phase):
            self.wait(max(0, seconds_between(self._now, self.match.state.timers["round", None]["ends_at"]) - 1))
        self.send("time_up", None, timer="round")

    def wait(self, seconds: float) -> None:
        self._now = later(self._now, seconds)

    def send(self, kind: Any, user: User | None, **fields: Any) -> None:
        """Decides and commits a command of any type, one second after the last."""
        self.wait(1)
        command: Command = {"type": kind, "at": self._now, "user": user, **fields}  # type: ignore[typeddict-item]
        decision = self.match.decide(command)
        self.updates = self.match.commit(decision)
        self.records.append(decision.record)
        for viewer, events in decision.events.items():
            self._told[viewer] += events

    def _new_writer(self) -> GameWriter:
        match = self.match
        layout = match.history.layout
        return GameWriter(match.game, match.state, layout, match.options, b"position", 0, self._now, match.edition)


def _rearrange(writer: GameWriter, stacks: dict[str, list[str]]) -> None:
    table = writer.table()
    for name in stacks:
        table.move_all(name).to(BOX)
    for name, faces in stacks.items():
        for face in faces:
            if not any(card.face == face for card in writer.layout.components):
                raise RulesError(f"No component has the face {face!r}. What dice show is set with rolled=.")
            holders = (each for each in writer.state.stacks if each not in stacks and face in table.faces(each))
            table.move(next(holders, BOX), face).to(name)
