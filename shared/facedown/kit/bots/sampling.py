"""Guessing at the secrets: sampling a whole state that fits what one viewer sees."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import count
from random import Random
from typing import Any

from facedown.kit.bots.memory import NO_MEMORY, Memory
from facedown.kit.bots.stack_contents import Component, StackContents, learn_stack_contents
from facedown.kit.core.declarations import RulesError, as_json
from facedown.kit.core.layout import instances
from facedown.kit.core.masker import mask_state
from facedown.kit.core.state import BOX, Card, Pile, State
from facedown.kit.rules.game import Game
from facedown.kit.table.view import View, viewpoint_of

Gap = tuple[str, str | None]
"""The unseen cards of one stack that have the same back, as (stack, deck). The deck is None if no back is seen."""


def sample_state(game: Game, view: View, random: Random, memory: Memory = NO_MEMORY) -> State:
    """Returns a whole state of a started game that would give this view, such as a bot's `turn.view`.

    With `recall(turn.history)` as `memory`, the state also fits what the seat remembers. Counters that are in no view,
    such as `steps`, are 0.
    """
    viewpoint = viewpoint_of(view)
    layout = viewpoint.layout
    state = mask_state(viewpoint.state, layout, viewpoint.viewer)
    contents = learn_stack_contents(game, len(state.seats), view.options.model_dump_json())
    unseen = Counter((card.deck, card.face) for card in layout.components)
    unseen.subtract((c.deck, c.face) for pile in state.stacks.values() for c in pile.slots if c and c.face is not None)
    ids = (f"s{n}" for n in count())
    stacks = {name: _with_blanks(pile, ids) for name, pile in state.stacks.items()}
    stacks = _with_remembered(stacks, memory, unseen, contents, random)
    spare = len(layout.components) - sum(pile.size for pile in stacks.values())
    for name, pile in layout.empty_table(len(state.seats)).stacks.items():
        if name not in stacks and name != BOX:
            size = min(spare, _usual_size(name, state, contents, random))
            stacks[name] = Pile((*(Card(next(ids), None) for _ in range(size)), *pile.slots[size:]), pile.fixed)
            spare -= size
    stacks[BOX] = _with_blanks(Pile((None,) * spare), ids)
    state.stacks = fill_blanks(stacks, list(unseen.elements()), contents, random)
    state.vars.update(imagine_variables(game, view, random))
    state.started = True
    state.awaits_referee = state.status == "playing" and not state.active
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
    return {**stacks, **{name: Pile(tuple(cards), stacks[name].fixed) for name, cards in slots.items()}}


def imagine_variables(game: Game, view: View, random: Random) -> dict[str, Any]:
    """Asks the game's `imagine` for values of the variables that are hidden from the view."""
    viewpoint = viewpoint_of(view)
    names = (name for name, _ in instances(viewpoint.layout.rules["variables"], len(view.seats)))
    hidden = [name for name in names if viewpoint.layout.sight(name, viewpoint.viewer) == "nothing"]
    if not hidden:
        return {}
    if game.imagine is None:
        raise RulesError(
            f"The variable {hidden[0]!r} is hidden from {viewpoint.viewer}, so the game needs imagine=...: "
            "a function (view, random) that returns a possible value for each variable hidden from that view."
        )
    values = game.imagine(view, random)
    if missing := [name for name in hidden if name not in values]:
        raise RulesError(f"imagine gave no value for {missing[0]!r}, which is hidden from {viewpoint.viewer}.")
    return {name: as_json(values[name]) for name in hidden}


def _with_remembered(
    stacks: Mapping[str, Pile], memory: Memory, unseen: Counter[Component], contents: StackContents, random: Random
) -> dict[str, Pile]:
    """Returns the stacks with the remembered cards filled in, and takes those cards out of `unseen`.

    A card's position in its stack is a guess, unless the viewer has followed the card by its id.
    """
    placed = dict(stacks)
    for name, pile in stacks.items():
        if name not in memory.by_stack:
            continue
        cards = list(pile.slots)
        blanks = {at: card for at, card in enumerate(cards) if card and card.face is None}
        followed = {at: memory.by_id[card.id] for at, card in blanks.items() if card.id in memory.by_id}
        shown = Counter[Component]((card.deck, card.face) for card in cards if card and card.face is not None)
        free = random.sample([at for at in blanks if at not in followed], len(blanks) - len(followed))
        for each in (memory.by_stack[name] - shown - Counter(followed.values())).elements():
            if (at := next((at for at in free if blanks[at].deck in (None, each[0])), -1)) >= 0:
                free.remove(at)
                followed[at] = each
        for at, each in followed.items():
            if unseen[each] > 0:
                unseen[each] -= 1
                cards[at] = _filled(blanks[at], name, each, contents, random)
        placed[name] = Pile(tuple(cards), pile.fixed)
    return placed


def _filled(blank: Card | None, stack: str, component: Component, contents: StackContents, random: Random) -> Card:
    assert blank is not None
    deck, face = component
    states = contents.states and (contents.states.get((stack, component)) or contents.states.get((stack, (deck, None))))
    return Card(blank.id, face, deck, blank.side, random.choice(states) if states else None)


def _with_blanks(pile: Pile, ids: Iterator[str]) -> Pile:
    return pile if pile.fixed else Pile(tuple(card or Card(next(ids), None) for card in pile.slots))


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
