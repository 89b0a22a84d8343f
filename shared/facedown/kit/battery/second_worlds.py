"""A second world that one viewer cannot tell from the true one, and taking a step in it.

The cards that the true step shows the viewer lie in the same places in both, and come out of its shuffles in the
same places. So a step that plays a card is compared in full, and not only up to that card.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar, cast

from facedown.kit.battery.card_origins import FOLLOWED, CardOrigins, Shown, is_alike
from facedown.kit.battery.laws import Broken, Law
from facedown.kit.bots.sampling import fill_blanks, imagine_variables
from facedown.kit.bots.stack_contents import Component, learn_stack_contents
from facedown.kit.core.chance import Draw
from facedown.kit.core.declarations import RulesError
from facedown.kit.core.history import History
from facedown.kit.core.layout import Layout, seat_viewer, viewer_seat
from facedown.kit.core.masker import shows_face
from facedown.kit.core.state import Card, Pile, State
from facedown.kit.play.game_writer import GameWriter
from facedown.kit.play.match import Match
from facedown.kit.table.view import View
from facedown.kit.table.viewpoint import NOBODY, Viewpoint
from facedown.protocol.views import ActionJson, Form

T = TypeVar("T")


class Resampler:
    """Makes one viewer's second worlds."""

    def __init__(self, true: Match, layout: Layout, viewer: str, random: Random) -> None:
        self._true, self._layout, self._viewer, self._random = true, layout, viewer, random
        self._options = true.options.model_dump_json()
        self._blanked: dict[str, tuple[Pile, Pile, dict[str, Component]]] = {}
        """A cache, by stack: its true pile, that pile with hidden cards blanked, and the hidden components by id."""

    def second_world(self, origins: CardOrigins, kept: Shown) -> "SecondWorld":
        state = self._true.state
        # Until the start, the box is in the order in which the decks list their components, and that is no secret.
        history = _SoleViewer(self._true.history, self._viewer, self._resampled(kept) if state.started else state)
        return SecondWorld(self._true, history, origins, kept, self._random)

    def _resampled(self, kept: Shown) -> State:
        match, viewer = self._true, self._viewer
        state = match.state.copy()
        unseen: list[Component] = []
        stacks = {}
        for name, pile in state.stacks.items():
            if name not in self._blanked or self._blanked[name][0] is not pile:
                self._blanked[name] = (pile, *self._blank(name, pile, Shown(set(), set())))
            _, blanked, hidden = self._blanked[name]
            if hidden:
                if not (kept.faces.isdisjoint(hidden) and kept.backs.isdisjoint(hidden)):
                    blanked, hidden = self._blank(name, pile, kept)
                stacks[name] = blanked
                unseen += hidden.values()
        contents = learn_stack_contents(match.game, len(state.seats), self._options)
        state.stacks.update(fill_blanks(stacks, unseen, contents, self._random))
        seat = viewer_seat(viewer)
        view = View(Viewpoint(match.state, self._layout, viewer, NOBODY if seat is None else seat, match.options))
        try:
            state.vars.update(imagine_variables(match.game, view, self._random))
        except RulesError as error:
            raise Broken(Law.sampling, str(error)) from None
        except Exception as error:
            raise Broken(Law.sampling, f"imagine raised {error!r} for {viewer}.") from error
        return state

    def _blank(self, name: str, pile: Pile, kept: Shown) -> tuple[Pile, dict[str, Component]]:
        sight = self._layout.sight(name, self._viewer)
        slots, hidden = list(pile.slots), {}
        for at, card in enumerate(slots):
            if card and not shows_face(sight, card.side) and card.id not in kept.faces:
                hidden[card.id] = (card.deck, card.face)
                deck = card.deck if sight in FOLLOWED or card.id in kept.backs else None
                slots[at] = Card(card.id, None, deck, card.side)
        return Pile(tuple(slots), pile.fixed), hidden


class _SoleViewer(History):
    """A copy of a history with another state, in which only one viewer is sent updates."""

    def __init__(self, history: History, viewer: str, state: State) -> None:
        vars(self).update(vars(history), state=state)
        self._viewer = viewer

    def viewers(self) -> list[str]:
        return [self._viewer]


class SecondWorld(Match):
    """The true match with other secrets. The cards in `kept` are where they are in the true match."""

    def __init__(self, true: Match, history: History, origins: CardOrigins, kept: Shown, random: Random) -> None:
        vars(self).update(vars(true), history=history)
        self.origins, self.kept, self.random = origins, kept, random

    def new_writer(self, now: str) -> GameWriter:
        history = self.history
        writer = _SecondWorldWriter(
            self.game, self.state, history.layout, self.options, self._seed, history.length, now, self.edition
        )
        writer.world = self
        return writer

    def _on_offer(self, state: State, seat: int) -> tuple[list[ActionJson], list[Form]]:
        # Listing is the slowest part of many games, and only the viewer's own list is compared.
        return super()._on_offer(state, seat) if seat_viewer(seat) in self.history.viewers() else ([{}], [])


class _SecondWorldWriter(GameWriter):
    world: SecondWorld

    def next_draw(self) -> Draw:
        number = self.state.draws
        return super().next_draw() if (number, None) in self.world.kept.faces else _OtherDraw(self.world, number)


class _OtherDraw(Draw):
    def __init__(self, world: SecondWorld, number: int) -> None:
        self._world = world
        self._number = number

    def below(self, bound: int) -> int:
        return self._world.random.randrange(bound)

    def shuffled(self, items: Sequence[T]) -> list[T]:
        cards: list[Any] = self._world.random.sample(items, len(items))
        true_order = self._world.origins.shuffles.get(self._number, [])[: len(items)]
        placed: dict[int, Card] = {}
        for kept, fits in ((self._world.kept.faces, is_alike), (self._world.kept.backs, _has_same_back)):
            for at, true in enumerate(true_order):
                wanted = (self._number, at) in kept and at not in placed
                if wanted and (same := next((card for card in cards if fits(card, true)), None)):
                    placed[at] = cards.pop(cards.index(same))
        self._world.random.shuffle(cards)
        return cast(list[T], [placed.get(at) or cards.pop() for at in range(len(items))])


def _has_same_back(one: Card, other: Card) -> bool:
    return one.deck == other.deck
