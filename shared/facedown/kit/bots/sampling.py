"""Guessing at the secrets: sampling a whole state that fits what one viewer sees."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import count
from random import Random
from typing import Any
from weakref import WeakKeyDictionary

from facedown.kit.bots.fitting import Blank, Guess
from facedown.kit.bots.hidden_variables import hidden_names, imagined
from facedown.kit.bots.memory import Memory, recall
from facedown.kit.bots.stack_contents import Component, StackContents, learn_stack_contents
from facedown.kit.core.masker import mask_state
from facedown.kit.core.state import BOX, NO_NOTES, Card, Pile, State
from facedown.kit.rules.game import Game
from facedown.kit.rules.offers import offered
from facedown.kit.table.view import View, seat_view, viewpoint_of

Gap = tuple[str, str | None]
"""The unseen cards of one stack that have the same back, as (stack, deck). The deck is None if no back is seen."""

_MEMORIES: WeakKeyDictionary[View, Memory] = WeakKeyDictionary()


def sample_state(game: Game, view: View, random: Random) -> State:
    """Returns a whole state of a started game that would give this view.

    For a bot's `turn.view`, the state also fits what the seat has seen before. Counters that are in no view, such as
    `steps`, are 0.
    """
    viewpoint = viewpoint_of(view)
    layout = viewpoint.layout
    seen = mask_state(viewpoint.state, layout, viewpoint.viewer)
    contents = learn_stack_contents(game, len(seen.seats), view.options.model_dump_json())
    if view not in _MEMORIES:
        _MEMORIES[view] = recall(viewpoint.history, {name: pile.size for name, pile in seen.stacks.items()})
    unseen = Counter((card.deck, card.face) for card in layout.components)
    unseen.subtract((c.deck, c.face) for pile in seen.stacks.values() for c in pile.slots if c and c.face is not None)
    ids = (f"s{n}" for n in count())
    stacks = {name: _with_blanks(pile, ids) for name, pile in seen.stacks.items()}
    stacks = _with_remembered(stacks, _MEMORIES[view], unseen, contents, random)
    spare = len(layout.components) - sum(pile.size for pile in stacks.values())
    unused = list((contents.unused & unseen).elements())[:spare]
    unseen.subtract(unused)
    spare -= len(unused)
    for name, pile in layout.empty_table(len(seen.seats)).stacks.items():
        if name not in stacks and name != BOX:
            size = min(spare, _usual_size(name, seen, contents, random))
            stacks[name] = Pile((*(Card(next(ids), None) for _ in range(size)), *pile.slots[size:]), pile.fixed)
            spare -= size
    stacks[BOX] = _with_blanks(Pile((*(Card(next(ids), face, deck) for deck, face in unused), *(None,) * spare)), ids)

    def guess_variables() -> dict[str, Any]:
        values = imagined(game, view, random)
        return values | contents.variables.guess([n for n in hidden_names(view) if n not in values], seen, random)

    state = seen.copy()
    state.stacks = fill_blanks(stacks, list(unseen.elements()), contents, random)
    state.vars.update(guess_variables())
    state.started = True
    state.awaits_referee = state.status == "playing" and not state.active and not game.is_fixed_time(state.phase)
    if game.groups or game.fits:
        state.vars = {f"{group}.{seat}": False for group in layout.groups for seat in view.seats} | state.vars
        guess = Guess(game, view, state)
        guess.mend(_blanks(stacks), contents, guess_variables, random)
        state = guess.state
    _show_as_usual(state, contents, view.seat)
    if state.phase in contents.secret_phases and state.status == "playing":
        _ask_secretly(game, view, state)
    return state


def fill_blanks(
    stacks: Mapping[str, Pile], unseen: list[Component], contents: StackContents, random: Random
) -> dict[str, Pile]:
    """Gives each card without a face one of the unseen components, where possible one that its stack can hold."""
    gaps: dict[Gap, list[int]] = defaultdict(list)
    for name, pile in stacks.items():
        for at, card in enumerate(pile.slots):
            if card and card.face is None:
                gaps[name, card.deck].append(at)
    dealt = next(filter(None, (_deal(gaps, unseen, holds, random) for holds in _ever_looser(contents, unseen))), {})
    slots = {name: list(stacks[name].slots) for name, _ in gaps}
    for gap, positions in gaps.items():
        name, cards = gap[0], slots[gap[0]]
        for at, pick in zip(positions, dealt[gap], strict=True):
            cards[at] = _filled(cards[at], name, unseen[pick], contents, random)
    return {**stacks, **{name: stacks[name]._replace(slots=tuple(cards)) for name, cards in slots.items()}}


def _blanks(stacks: Mapping[str, Pile]) -> dict[str, list[Blank]]:
    found = {
        name: [(at, card.deck) for at, card in enumerate(pile.slots) if card and card.face is None]
        for name, pile in stacks.items()
    }
    return {name: blanks for name, blanks in found.items() if blanks}


def _show_as_usual(state: State, contents: StackContents, viewer: int) -> None:
    """Shows the other seats the cards that they always see, such as their own pieces. No view tells of that."""
    for (name, deck), seats in contents.shown_to.items():
        pile, others = state.stacks[name], set(seats) - {viewer}
        notes = dict(pile.notes)
        for card in (card for card in pile.slots if card and card.deck == deck and others):
            old = notes.get(card.id, NO_NOTES)
            notes[card.id] = old._replace(shown_to=tuple(sorted(others.union(old.shown_to))))
        state.stacks[name] = pile._replace(notes=notes)


def _ask_secretly(game: Game, view: View, state: State) -> None:
    """Makes every seat active that has something on offer, unless the viewer would know of that."""
    layout = viewpoint_of(view).layout
    known = {view.seat, *state.active}.union(*(seats for seats in layout.members(state).values() if view.seat in seats))
    for seat in state.still_in():
        if seat not in known and offered(game, seat_view(state, layout, seat, view.options)):
            state.active = tuple(sorted((*state.active, seat)))
            state.asked_secretly = {**state.asked_secretly, seat: (seat,)}


def _with_remembered(
    stacks: Mapping[str, Pile], memory: Memory, unseen: Counter[Component], contents: StackContents, random: Random
) -> dict[str, Pile]:
    """Returns the stacks with the remembered cards filled in, and takes those cards out of `unseen`.

    A card's position in its stack is a guess, unless the viewer has followed the card by its id.
    """
    if not memory.by_id:
        return dict(stacks)
    slots = {name: list(pile.slots) for name, pile in stacks.items()}

    def place(name: str, at: int, component: Component) -> None:
        unseen[component] -= 1
        slots[name][at] = _filled(slots[name][at], name, component, contents, random)

    def is_plentiful(deck: str) -> bool:
        blanks = [card for cards in slots.values() for card in cards if card and card.face is None]
        return sum(count for (own, _), count in unseen.items() if own == deck) > sum(c.deck == deck for c in blanks)

    for name, cards in slots.items():
        for at, card in enumerate(cards):
            if card and card.face is None and card.id in memory.by_id and unseen[memory.by_id[card.id]] > 0:
                place(name, at, memory.by_id[card.id])
    for name, held in memory.guess(random).items():
        cards = slots.get(name, [])
        free = {at: card.deck for at, card in enumerate(cards) if card and card.face is None}
        missing = held - Counter[Component]((card.deck, card.face) for card in cards if card and card.face is not None)
        for each in missing.elements() if free else ():
            # Memory can be a guess, so it must leave enough of each deck for the backs that the viewer sees.
            backs = (None, each[0]) if each[0] is None or is_plentiful(each[0]) else (each[0],)
            if unseen[each] > 0 and (fitting := [at for at, deck in free.items() if deck in backs]):
                del free[at := random.choice(fitting)]
                place(name, at, each)
    return {name: pile._replace(slots=tuple(slots[name])) for name, pile in stacks.items()}


def _filled(blank: Card | None, stack: str, component: Component, contents: StackContents, random: Random) -> Card:
    assert blank is not None
    deck, face = component
    states = contents.states and (contents.states.get((stack, component)) or contents.states.get((stack, (deck, None))))
    return Card(blank.id, face, deck, blank.side, random.choice(states) if states else None)


def _with_blanks(pile: Pile, ids: Iterator[str]) -> Pile:
    return pile if pile.fixed else pile._replace(slots=tuple(card or Card(next(ids), None) for card in pile.slots))


def _usual_size(name: str, seen: State, contents: StackContents, random: Random) -> int:
    """Guesses a hidden stack's size, from the moment of a practice game that looked most like the present one."""
    sizes = {each: pile.size for each, pile in seen.stacks.items()}
    moments = random.sample(contents.sizes, len(contents.sizes))
    nearest = min(moments, key=lambda moment: sum(abs(moment[each] - sizes[each]) for each in sizes), default=None)
    return nearest[name] if nearest else 0


def _ever_looser(contents: StackContents, unseen: list[Component]) -> Iterator[Mapping[str, frozenset[Component]]]:
    """Yields ever looser limits on what each stack holds, since a real game can reach what no practice game did."""
    yield contents.holds
    decks = {name: {deck for deck, _ in held} for name, held in contents.holds.items()}
    yield {name: frozenset(each for each in unseen if each[0] in decks[name]) for name in decks}
    yield {}


def _deal(
    gaps: Mapping[Gap, list[int]], unseen: list[Component], holds: Mapping[str, frozenset[Component]], random: Random
) -> dict[Gap, list[int]] | None:
    """Returns for each gap the indexes into `unseen` that fill it, or None if the gaps cannot all be filled."""
    fits: dict[Gap, set[int]] = {}
    for name, deck in gaps:
        held = holds.get(name)
        if deck is None and (held is None or held.issuperset(unseen)):
            fits[name, deck] = set(range(len(unseen)))
        else:
            fits[name, deck] = {
                n for n, each in enumerate(unseen) if (held is None or each in held) and deck in (None, each[0])
            }
    free = set(range(len(unseen)))
    dealt: dict[Gap, list[int]] = {}

    def take_one(gap: Gap, asked: set[Gap]) -> bool:
        """Gives the gap one more component: a free one, or else one from another gap that can find a replacement."""
        asked.add(gap)
        if spare := fits[gap] & free:
            dealt[gap].append(pick := random.choice(list(spare)))
            free.remove(pick)
            return True
        for other, picks in dealt.items():
            wanted = [pick for pick in picks if pick in fits[gap]]
            if wanted and other not in asked and take_one(other, asked):
                picks.remove(wanted[0])
                dealt[gap].append(wanted[0])
                return True
        return False

    for gap in sorted(gaps, key=lambda gap: len(fits[gap])):
        needed = len(gaps[gap])
        dealt[gap] = sorted(fits[gap] & free, key=lambda _: random.random())[:needed]
        free.difference_update(dealt[gap])
        if not all(take_one(gap, set()) for _ in range(needed - len(dealt[gap]))):
            return None
    return dealt
