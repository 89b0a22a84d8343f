"""The law of the arrays that learning programs are given."""

from collections.abc import Mapping

from facedown.kit.battery.laws import Broken, Law
from facedown.kit.battery.view_laws import Follower
from facedown.kit.core.layout import Layout, seat_viewer
from facedown.kit.core.state import State
from facedown.kit.rules.game import Game
from facedown.kit.training.observation import Observer

_FIRST_MOMENTS, _THEN_EVERY = 10, 10


class ObservationChecker:
    """Holds a seat's array, made from the true state, against one made from the updates that the seat was sent."""

    def __init__(self, game: Game, layout: Layout) -> None:
        self._game, self._layout = game, layout
        self._moments: list[tuple[State, list[State]]] = []
        self._count = 0

    def note(self, state: State, followers: Mapping[str, Follower]) -> None:
        self._count += state.started
        if state.started and (self._count <= _FIRST_MOMENTS or self._count % _THEN_EVERY == 0 or state.result):
            self._moments.append((state, [followers[seat_viewer(seat)].view() for seat in range(len(state.seats))]))

    def check(self) -> None:
        """Call this at the end. The array is shaped by this very game, so it has an entry for each of its secrets."""
        if not self._moments:
            return
        phases = [phase.name for phase in self._game.phases]
        observer = Observer(self._layout, phases, [state for state, _ in self._moments])
        for state, views in self._moments:
            for seat, view in enumerate(views):
                given, known = observer.observe(state, seat), observer.encode(view, seat)
                for at, _ in sorted(given.items() ^ known.items()):
                    raise Broken(
                        Law.observations,
                        f"After {state.steps} actions, seat {seat}'s entry {observer.names[at]!r} is "
                        f"{given.get(at, 0)}, but its view gives {known.get(at, 0)}.",
                    )
