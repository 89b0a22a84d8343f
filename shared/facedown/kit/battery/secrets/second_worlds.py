"""A second world that one viewer cannot tell from the true one, and taking a step in it.

The cards that the true step shows the viewer lie in the same places in both, and come out of its shuffles in the
same places. So a step that plays a card is compared in full, and not only up to that card.
"""

from collections.abc import Sequence
from random import Random
from typing import Any, TypeVar, cast

from facedown.kit.battery.laws import Broken, Law
from facedown.kit.battery.secrets.card_origins import CardOrigins, Origin, Shown, is_alike
from facedown.kit.bots.fitting import Guess
from facedown.kit.bots.hidden_variables import hidden_names, imagined
from facedown.kit.bots.sampling import fill_blanks
from facedown.kit.bots.stack_contents import Component, StackContents, learn_stack_contents
from facedown.kit.core.chance import Draw
from facedown.kit.core.declarations import RulesError
from facedown.kit.core.history import History
from facedown.kit.core.layout import Layout, seat_viewer, viewer_seat
from facedown.kit.core.masker import FOLLOWED, shows_face
from facedown.kit.core.state import BOX, Card, Pile, State
from facedown.kit.play.game_writer import GameWriter
from facedown.kit.play.match import Match, OnOffer
from facedown.kit.table.view import View
from facedown.kit.table.viewpoint import NOBODY, Viewpoint
from facedown.protocol.rules import Sight

T = TypeVar("T")


class Resampler:
    """Makes one viewer's second worlds."""

    def __init__(self, true: Match, layout: Layout, viewer: str, random: Random) -> None:
        self._true, self._layout, self._viewer, self._random = true, layout, viewer, random
        self._options = true.options.model_dump_json()
        self._blanked: dict[str, tuple[tuple[Pile, Sight], Pile, dict[str, Component]]] = {}
        """A cache, by stack: its true pile and sight, that pile with hidden cards blanked, and those cards by id."""

    def second_world(self, origins: CardOrigins, kept: Shown, unchanged: float = 0) -> "SecondWorld | None":
        """Each secret stays as it is with probability `unchanged`. Returns None if the viewer could tell by a group."""
        match, state, guessed = self._true, self._true.state, []
        if unchanged:
            places: list[Origin] = [
                (number, at) for number, cards in origins.shuffles.items() for at in range(len(cards))
            ]
            ids: list[Origin] = [card.id for pile in state.stacks.values() for card in pile.slots if card]
            pinned = {each for each in (*ids, *places) if self._random.random() < unchanged}
            kept = Shown(kept.faces | pinned, kept.backs)
        # Until the start, the box is in the order in which the decks list their components, and that is no secret.
        if state.started:
            state, contents = state.copy(), learn_stack_contents(match.game, len(state.seats), self._options)
            self._deal_again(state, kept, contents)
            guessed = self._vary_variables(state, contents, unchanged)
            if match.game.groups:
                guess = Guess(match.game, self._view(), state)
                if guess.wrong_members():
                    return None
                state.vars = guess.state.vars
        history = _SoleViewer(match.history, self._viewer, state)
        return SecondWorld(match, history, origins, kept, self._random, guessed)

    def is_possible(self, world: "SecondWorld") -> bool:
        """Whether a world agrees with the game's own `fits`. Few do, so ask only when a law seems broken."""
        game = self._true.game
        return not (game.fits and world.state.started and Guess(game, self._view(), world.state).misfits())

    def _view(self) -> View:
        match, seat = self._true, viewer_seat(self._viewer)
        return View(Viewpoint(match.state, self._layout, self._viewer, NOBODY if seat is None else seat, match.options))

    def _deal_again(self, state: State, kept: Shown, contents: StackContents) -> None:
        unseen: list[Component] = []
        stacks, groups = {}, self._layout.groups_of(self._viewer, state)
        if contents.unused:
            kept = Shown(kept.faces | _unused_ids(state, contents), kept.backs)
        for name, pile in state.stacks.items():
            sight = self._layout.sight(name, self._viewer, groups)
            if name not in self._blanked or self._blanked[name][0] != (pile, sight):
                self._blanked[name] = ((pile, sight), *self._blank(pile, sight, Shown(set(), set())))
            _, blanked, hidden = self._blanked[name]
            if hidden:
                if not (kept.faces.isdisjoint(hidden) and kept.backs.isdisjoint(hidden)):
                    blanked, hidden = self._blank(pile, sight, kept)
                stacks[name] = blanked
                unseen += hidden.values()
        state.stacks.update(fill_blanks(stacks, unseen, contents, self._random))

    def _vary_variables(self, state: State, contents: StackContents, unchanged: float) -> list[str]:
        """Gives the hidden variables other values. Returns those that the kit changed, without the game's `imagine`."""
        view, true = self._view(), self._true.state
        try:
            values = imagined(self._true.game, view, self._random)
        except RulesError as error:
            raise Broken(Law.sampling, str(error)) from None
        except Exception as error:
            raise Broken(Law.sampling, f"imagine raised {error!r} for {self._viewer}.") from error
        # The values of `imagine` may depend on one another, so they are taken all together or not at all.
        if not unchanged or self._random.random() >= unchanged:
            state.vars.update(values)
        names = [name for name in hidden_names(view) if name not in values and self._random.random() >= unchanged]
        state.vars.update({name: contents.variables.varied(name, true, self._random) for name in names})
        return [name for name in names if state.vars[name] != true.vars[name]]

    def _blank(self, pile: Pile, sight: Sight, kept: Shown) -> tuple[Pile, dict[str, Component]]:
        slots, hidden, seat = list(pile.slots), {}, viewer_seat(self._viewer)
        for at, card in enumerate(slots):
            if card and not shows_face(sight, card.side, seat in pile.shown_to(card)) and card.id not in kept.faces:
                hidden[card.id] = (card.deck, card.face)
                deck = card.deck if sight in FOLLOWED or card.id in kept.backs else None
                slots[at] = Card(card.id, None, deck, card.side)
        return pile._replace(slots=tuple(slots)), hidden


def _unused_ids(state: State, contents: StackContents) -> set[str]:
    """Returns the cards that the set-up always leaves in the box. Every player knows that they are not in play."""
    left, ids = contents.unused.copy(), set()
    for card in filter(None, state.stacks[BOX].slots):
        if left[card.deck, card.face] > 0:
            left[card.deck, card.face] -= 1
            ids.add(card.id)
    return ids


class _SoleViewer(History):
    """A copy of a history with another state, in which only one viewer is sent updates."""

    def __init__(self, history: History, viewer: str, state: State) -> None:
        vars(self).update(vars(history), state=state)
        self._viewer = viewer

    def viewers(self) -> list[str]:
        return [self._viewer]


class SecondWorld(Match):
    """The true match with other secrets. The cards in `kept` are where they are in the true match."""

    def __init__(
        self, true: Match, history: History, origins: CardOrigins, kept: Shown, random: Random, guessed: list[str]
    ) -> None:
        vars(self).update(vars(true), history=history)
        self.guessed = guessed
        """The hidden variables whose values the kit made up. Nothing vouches that the rules could give those."""
        self.origins, self.kept, self.random = origins, kept, random

    def new_writer(self, now: str) -> GameWriter:
        writer = self.writer_of_type(_SecondWorldWriter, now)
        writer.world = self
        return writer

    def _on_offer(self, state: State, seat: int) -> OnOffer:
        # Listing is the slowest part of many games, and only the viewer's own list is compared.
        return super()._on_offer(state, seat) if seat_viewer(seat) in self.history.viewers() else OnOffer([{}], [])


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
