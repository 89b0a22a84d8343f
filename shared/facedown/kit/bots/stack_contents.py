"""What each stack and variable of a game can hold, learnt from a few practice games so that nobody must declare it."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import and_
from typing import Any

from facedown.kit.bots.hidden_variables import PracticeValues
from facedown.kit.bots.playout import Playout
from facedown.kit.core.record import StoredEvent
from facedown.kit.core.state import BOX, State
from facedown.kit.rules.game import Game

PRACTICE_GAMES = 8
PRACTICE_STEPS = 120
MOST_GAMES, ENOUGH_MOMENTS = 48, 200
"""A very short game is played more often, or a sealed vote would be guessed from one or two examples."""

Component = tuple[str | None, str | None]
"""A component's deck and face."""


@dataclass(frozen=True)
class StackContents:
    holds: dict[str, frozenset[Component]]
    """The components that each stack can hold. A stack that is not listed may hold anything."""
    states: dict[tuple[str, Component], list[dict[str, Any] | None]]
    """The states in which a component has lain in a stack. The face None stands for all of its deck."""
    sizes: list[dict[str, int]]
    """The size of every stack, at each moment of the practice games."""
    unused: Counter[Component]
    """The components that the set-up leaves in the box for good, such as a third wolf at a small table."""
    shown_to: dict[tuple[str, str | None], tuple[int, ...]]
    """By stack and deck, the seats that were shown every such card, as an army is shown to its owner."""
    same_at_start: frozenset[str]
    """The stacks that were set up alike in every practice game."""
    secret_phases: frozenset[str | None]
    """The phases in which seats were asked secretly."""
    variables: PracticeValues


@lru_cache(maxsize=64)
def learn_stack_contents(game: Game, seats: int, options: str) -> StackContents:
    """Plays a few practice games. They have seeds of their own, so they say nothing about a real game.

    `options` is JSON, so that the answer can be cached.
    """
    chosen = game.options.model_validate_json(options)
    layout = game.layout(chosen)
    hides_a_variable = any(
        "nothing" in (rule["owner"], rule["others"], rule["observers"], rule["public"])
        for rule in layout.rules["variables"]
    )
    # Practice can be slow, and a game that has only variables and imagines them itself needs none.
    has_secrets = game.decks or game.groups or (hides_a_variable and game.imagine is None)
    unused: list[Counter[Component]] = []
    starts: list[State] = []
    moments: list[State] = []
    games: list[dict[str, set[Component]]] = []
    sources: dict[str, set[str]] = defaultdict(set)
    for seed in range(MOST_GAMES if has_secrets else 0):
        if seed >= PRACTICE_GAMES and len(moments) >= ENOUGH_MOMENTS:
            break
        # Faulty rules are reported where they are really played, with the steps that led there.
        with suppress(Exception, SystemExit):
            playout = Playout.from_the_start(game, seats, chosen, seed)
            events, first = list(playout.events), len(moments)
            moments.append(playout.state)
            while not playout.result and playout.state.steps < PRACTICE_STEPS:
                playout.step()
                events += playout.events
                moments.append(playout.state)
            games.append(_received_by_stack(events, sources))
            starts.append(moments[first])
            unused.append(_always_in_the_box(moments[first:]))
    sizes = [{name: pile.size for name, pile in state.stacks.items()} for state in moments]
    everything = {(card.deck, card.face) for card in layout.components}
    return StackContents(
        _holds(games, sources, everything),
        _states(moments),
        sizes,
        # A card that is set aside by chance is as good a guess as any other.
        unused[0] if unused and unused.count(unused[0]) == len(unused) else Counter(),
        _shown_to(moments),
        _same_in(starts),
        frozenset(state.phase for state in moments if state.asked_secretly),
        PracticeValues(layout, moments),
    )


def _always_in_the_box(moments: list[State]) -> Counter[Component]:
    boxes = {id(state.stacks[BOX]): state.stacks[BOX] for state in moments}.values()
    return reduce(and_, (Counter((card.deck, card.face) for card in box.slots if card) for box in boxes))


def _same_in(states: list[State]) -> frozenset[str]:
    def looks(state: State, name: str) -> list[Any]:
        return [card and (card.face, card.deck, card.state) for card in state.stacks[name].slots]

    names = states[0].stacks if len(states) > 1 else {}
    return frozenset(name for name in names if all(looks(state, name) == looks(states[0], name) for state in states))


def _shown_to(moments: list[State]) -> dict[tuple[str, str | None], tuple[int, ...]]:
    found: dict[tuple[str, str | None], set[int]] = {}
    with_notes = {name for state in moments for name, pile in state.stacks.items() if pile.notes}
    for name, pile in ((name, state.stacks[name]) for state in moments for name in with_notes):
        for card in filter(None, pile.slots):
            found.setdefault((name, card.deck), set(pile.shown_to(card))).intersection_update(pile.shown_to(card))
    return {key: tuple(sorted(seats)) for key, seats in found.items() if seats}


def _received_by_stack(events: list[StoredEvent], sources: dict[str, set[str]]) -> dict[str, set[Component]]:
    received: dict[str, set[Component]] = defaultdict(set)
    for event in events:
        if event["type"] == "move" and event["source"] and event["target"] and event["target"] != BOX:
            sources[event["target"]].add(event["source"])
            received[event["target"]] |= {(s["target"].get("deck"), s["target"]["face"]) for s in event["cards"]}
    return received


def _holds(
    games: list[dict[str, set[Component]]], sources: dict[str, set[str]], everything: set[Component]
) -> dict[str, frozenset[Component]]:
    """Returns the components that each stack can hold.

    A stack that received the same components in every practice game holds only those. Any other stack can receive
    whatever its source stacks hold.
    """
    held = {name: set[Component]().union(*(received[name] for received in games)) for name in sources}
    varying = [name for name in held if any(received[name] != held[name] for received in games)]
    for _ in varying:
        for name in varying:
            decks = {deck for deck, _ in held[name]}
            held[name] |= {
                each for source in sources[name] for each in held.get(source, everything) if each[0] in decks
            }
    return {name: frozenset(components) for name, components in held.items()}


def _states(moments: list[State]) -> dict[tuple[str, Component], list[dict[str, Any] | None]]:
    found: dict[tuple[str, Component], dict[str, dict[str, Any] | None]] = defaultdict(dict)
    piles = {(name, id(pile)): pile for state in moments for name, pile in state.stacks.items()}
    for (name, _), pile in piles.items():
        for card in filter(None, pile.slots):
            for face in (card.face, None):
                found[name, (card.deck, face)][repr(card.state)] = card.state
    stateful = {(name, deck) for (name, (deck, _)), states in found.items() if any(states.values())}
    return {key: list(states.values()) for key, states in found.items() if (key[0], key[1][0]) in stateful}
