"""A second world that one viewer cannot tell from the true one, and taking a step in it.

The cards that the true step shows the viewer lie in the same places in both, and come out of its shuffles in the
same places. So a step that plays a card is compared in full, and not only up to that card.
"""

from collections.abc import Sequence
from copy import copy
from random import Random
from typing import Any, TypeVar, cast

from facedown.kit.battery.laws import Broken, Law
from facedown.kit.battery.lineage import Lineage, Origin, is_alike
from facedown.kit.chance import Draw
from facedown.kit.declarations import RulesError
from facedown.kit.habits import Component, habits_of
from facedown.kit.layout import Layout, viewer_seat
from facedown.kit.masker import shows_face
from facedown.kit.match import Match
from facedown.kit.record import Command
from facedown.kit.sampling import fill_blanks, imagine_variables
from facedown.kit.state import Card, Pile, State
from facedown.kit.table import Table
from facedown.kit.view import NOBODY, View
from facedown.protocol.views import ActionJson

T = TypeVar("T")


class Twin(Match):
    def __init__(
        self, true: Match, layout: Layout, viewer: str, lineage: Lineage, kept: set[Origin], random: Random
    ) -> None:
        self.game, self.options, self._seed = true.game, true.options, true._seed
        self.lineage, self.kept, self.random = lineage, kept, random
        self._seat = viewer_seat(viewer)
        self.history = copy(true.history)
        # Until the start, the box is in the order in which the decks list their components, and that is no secret.
        if true.state.started:
            self.history.state = self._resampled(true.state, layout, viewer)

    def _resampled(self, true: State, layout: Layout, viewer: str) -> State:
        state, kept = true.copy(), self.kept
        unseen: list[Component] = []
        blanked = {}
        for name, pile in true.stacks.items():
            sight = layout.sight(name, viewer)
            hidden = [
                (at, card)
                for at, card in enumerate(pile.slots)
                if card and not shows_face(sight, card.side) and card.id not in kept
            ]
            if hidden:
                slots, backs = list(pile.slots), sight in ("order", "faces")
                for at, card in hidden:
                    unseen.append((card.deck, card.face))
                    slots[at] = Card(card.id, None, card.deck if backs else None, card.side)
                blanked[name] = Pile(tuple(slots), pile.fixed)
        habits = habits_of(self.game, len(true.seats), self.options.model_dump_json())
        state.stacks.update(fill_blanks(blanked, unseen, habits, self.random))
        view = View(true, layout, viewer, NOBODY if self._seat is None else self._seat, self.options)
        try:
            state.vars.update(imagine_variables(self.game, view, self.random))
        except RulesError as error:
            raise Broken(Law.sampling, str(error)) from error
        except Exception as error:
            raise Broken(Law.sampling, f"imagine raised {error!r} for {viewer}.") from error
        return state

    def _table(self, command: Command) -> Table:
        history = self.history
        table = _TwinTable(
            self.game, self.state, history.layout, self.options, self._seed, history.length, command["at"]
        )
        table.twin = self
        return table

    def _legal(self, state: State, seat: int) -> list[ActionJson]:
        # Listing is the slowest part of many games, and only the viewer's own list is compared.
        return super()._legal(state, seat) if seat == self._seat else [{}]


class _TwinTable(Table):
    twin: Twin

    def _draw(self) -> Draw:
        number = self._state.draws
        return super()._draw() if (number, None) in self.twin.kept else _OtherDraw(self.twin, number)


class _OtherDraw(Draw):
    def __init__(self, twin: Twin, number: int) -> None:
        self._twin = twin
        self._number = number

    def below(self, bound: int) -> int:
        return self._twin.random.randrange(bound)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        cards: list[Any] = self._twin.random.sample(items, len(items))
        placed = {}
        for at, true in enumerate(self._twin.lineage.shuffles.get(self._number, [])[: len(items)]):
            if (self._number, at) in self._twin.kept and (same := [card for card in cards if is_alike(card, true)]):
                placed[at] = cards.pop(cards.index(same[0]))
        return cast(list[T], [placed.get(at) or cards.pop() for at in range(len(items))])
