"""Making a guessed state agree with what a viewer knows of the groups, and with the game's own `fits`."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from facedown.kit.bots.stack_contents import StackContents
from facedown.kit.core.state import Card, State
from facedown.kit.play.simulation import Setting, Simulation
from facedown.kit.rules.game import Game
from facedown.kit.table.view import View, viewpoint_of

MOST_TRIES = 2000

Blank = tuple[int, str | None]
"""A card that was guessed: its position, and its deck if the viewer sees its back."""


class Guess:
    """A whole state that has been made up for a view. Its groups are kept in step with its secrets."""

    def __init__(self, game: Game, view: View, state: State) -> None:
        self._game, self._view = game, view
        self.world = Simulation(
            Setting(game, len(state.seats), view.options, viewpoint_of(view).layout), state, b""
        ).writer()
        self.state = self.world.state

    def wrong_members(self) -> int:
        """Works out who belongs to each group, and counts the seats of which the viewer knows otherwise."""
        view, wrong = self._view, 0
        for group, members in self.world.true_members().items() if self._game.groups and self.state.started else ():
            for seat in view.seats:
                self.state.vars[name := f"{group}.{seat}"] = seat in members
                wrong += view.sees(name) and view[name] != (seat in members)
        return wrong

    def misfits(self) -> int:
        """Counts the things that the viewer knows, and that do not hold in this state."""
        wrong, fits = self.wrong_members(), self._game.fits
        verdicts = fits(self.world.table(), self._view) if fits else ()
        return wrong + (not verdicts if isinstance(verdicts, bool) else sum(not holds for holds in verdicts))

    def mend(
        self,
        blanks: Mapping[str, list[Blank]],
        contents: StackContents,
        guess_variables: Callable[[], dict[str, Any]],
        random: Random,
    ) -> None:
        """Swaps guessed cards, or guesses the variables again, and keeps each change that makes nothing worse."""
        state, misfits = self.state, self.misfits()
        places = [(name, blank) for name, some in blanks.items() for blank in some]
        for _ in range(MOST_TRIES):
            if not misfits:
                return
            stacks, variables = dict(state.stacks), dict(state.vars)
            if (not places or random.random() < 0.1) and (guessed := guess_variables()):
                state.vars.update(guessed)
            elif places:
                # What a viewer knows is mostly about small stacks, such as a hand, so each stack is tried as often.
                name = random.choice(list(blanks))
                if not _swap(state, (name, random.choice(blanks[name])), random.choice(places), contents):
                    continue
            if (now := self.misfits()) <= misfits:
                misfits = now
            else:
                state.stacks, state.vars = stacks, variables


def _swap(state: State, one: tuple[str, Blank], other: tuple[str, Blank], contents: StackContents) -> bool:
    """Exchanges the faces of two cards, unless a back or a stack rules that out. Returns whether it did."""
    first, second = (state.stacks[name].slots[at] for name, (at, _) in (one, other))
    assert first is not None and second is not None
    changes = ((*one, first, second), (*other, second, first))
    for name, (_, deck), old, new in changes:
        held = contents.holds.get(name)
        is_barred = held is not None and (old.deck, old.face) in held and (new.deck, new.face) not in held
        if is_barred or deck not in (None, new.deck) or old.face == new.face:
            return False
    for name, (at, _), old, new in changes:
        pile, card = state.stacks[name], Card(old.id, new.face, new.deck, old.side, new.state)
        state.stacks[name] = pile._replace(slots=(*pile.slots[:at], card, *pile.slots[at + 1 :]))
    return True
