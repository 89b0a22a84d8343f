"""What each stack of a game can hold, learnt from a few practice games so that no author has to declare it."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from facedown.kit.bots.playout import Rehearsal
from facedown.kit.core.record import StoredEvent
from facedown.kit.core.state import BOX, State
from facedown.kit.rules.game import Game

PRACTICE_GAMES = 8
PRACTICE_STEPS = 120

Component = tuple[str | None, str | None]
"""Deck and face."""


@dataclass(frozen=True)
class Habits:
    holds: dict[str, frozenset[Component]] = field(default_factory=dict)
    """A stack that is not here may hold anything."""
    states: dict[tuple[str, Component], list[dict[str, Any] | None]] = field(default_factory=dict)
    """The states in which a component has lain in a stack. The face None stands for all of its deck."""
    sizes: list[dict[str, int]] = field(default_factory=list)
    """The size of every stack, at each moment."""


@lru_cache(maxsize=64)
def habits_of(game: Game, seats: int, options: str) -> Habits:
    """`options` is JSON. The practice games have seeds of their own, so they say nothing about a real one."""
    if not game.decks:
        return Habits()
    chosen = game.options.model_validate_json(options)
    moments: list[State] = []
    intakes: list[dict[str, set[Component]]] = []
    sources: dict[str, set[str]] = defaultdict(set)
    for seed in range(PRACTICE_GAMES):
        # Faulty rules are reported where they are really played, with the steps that led there.
        with suppress(Exception, SystemExit):
            table = Rehearsal.from_the_start(game, seats, chosen, seed)
            events = list(table._events)
            moments.append(table._state.copy())
            while not table.result and table._state.steps < PRACTICE_STEPS:
                table.step()
                events += table._events
                moments.append(table._state.copy())
            intakes.append(_intake(events, sources))
    sizes = [{name: pile.size for name, pile in state.stacks.items()} for state in moments]
    everything = {(card.deck, card.face) for card in game.layout(chosen).components}
    return Habits(_holds(intakes, sources, everything), _states(moments), sizes)


def _intake(events: list[StoredEvent], sources: dict[str, set[str]]) -> dict[str, set[Component]]:
    intake: dict[str, set[Component]] = defaultdict(set)
    for event in events:
        if event["type"] == "move" and event["source"] and event["target"] and event["target"] != BOX:
            sources[event["target"]].add(event["source"])
            intake[event["target"]] |= {(s["target"].get("deck"), s["target"]["face"]) for s in event["cards"]}
    return intake


def _holds(
    intakes: list[dict[str, set[Component]]], sources: dict[str, set[str]], everything: set[Component]
) -> dict[str, frozenset[Component]]:
    """A stack that took in the same components every time holds those. Any other can get what its sources have."""
    held = {name: set[Component]().union(*(intake[name] for intake in intakes)) for name in sources}
    lucky = [name for name in held if any(intake[name] != held[name] for intake in intakes)]
    for _ in lucky:
        for name in lucky:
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
