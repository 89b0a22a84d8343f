"""What a seat knows, from its history, about cards that it no longer sees."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random

from facedown.kit.bots.stack_contents import Component
from facedown.protocol.events import Event, Step


@dataclass
class _Departure:
    """An unknown card left a stack. With probability `chance` it was one of the `candidates`, remembered there."""

    target: str | None
    candidates: Counter[Component]
    chance: float


@dataclass
class Memory:
    by_id: dict[str, Component] = field(default_factory=dict)
    """The component that each known id belongs to. A shuffle gives new ids, so an entry never becomes wrong."""
    by_stack: dict[str, Counter[Component]] = field(default_factory=lambda: defaultdict(Counter))
    """The components that each stack holds, seen or not, unless they left with one of its `departures`."""
    departures: dict[str, list[_Departure]] = field(default_factory=lambda: defaultdict(list))

    def guess(self, random: Random) -> dict[str, Counter[Component]]:
        """Decides which cards left unseen, and returns the remembered components that each stack then holds."""
        held = defaultdict(Counter, {name: +cards for name, cards in self.by_stack.items()})
        arrived: list[tuple[str, Component]] = []
        for name, departures in self.departures.items():
            for departure in departures:
                candidates = list((departure.candidates & held[name]).elements())
                if candidates and random.random() < departure.chance:
                    held[name][card := random.choice(candidates)] -= 1
                    arrived += [(departure.target, card)] if departure.target else []
        for name, card in arrived:
            held[name][card] += 1
        return held


def recall(history: Sequence[Event], sizes_now: Mapping[str, int]) -> Memory:
    """Works out what a seat knows from its events. The history may start anywhere, but must reach the present."""
    memory, sizes = Memory(), Counter(sizes_now)
    for event in history:
        if event["type"] == "move":
            sizes[str(event["source"])] += len(event["cards"])
            sizes[str(event["target"])] -= len(event["cards"])
    for event in history:
        if event["type"] == "turn":
            seen = Counter(card for step in event["cards"] if (card := _identify(step, memory.by_id)))
            memory.by_stack[event["stack"]] |= seen
            for departure in memory.departures.get(event["stack"], ()):
                # What is still there did not leave earlier.
                departure.candidates -= seen
        elif event["type"] == "move":
            source, target = event["source"], event["target"]
            cards = [_identify(step, memory.by_id) for step in event["cards"]]
            if source != target:
                is_followed = "id" in event["cards"][0].get("source", {})
                _move(memory, source, target, cards, sizes[str(source)], is_followed)
                sizes[str(source)] -= len(cards)
                sizes[str(target)] += len(cards)
        elif event["type"] == "sight":
            for name in (*event["table"]["stacks"], *event["hidden"]):
                memory.by_stack.pop(name, None)
    return memory


def _move(
    memory: Memory, source: str | None, target: str | None, cards: list[Component | None], size: int, is_followed: bool
) -> None:
    known = Counter(card for card in cards if card)
    if source:
        held = memory.by_stack[source] = memory.by_stack[source] - known
        unknown, rest = cards.count(None), size - known.total()
        if len(cards) == size:
            _move_whole(memory, source, target, has_unknown=unknown > 0)
        elif unknown and is_followed:
            # The viewer follows this stack by its backs, so `by_id` knows better which cards are left.
            held.clear()
        elif held:
            chance = held.total() / max(1, rest)
            memory.departures[source] += [_Departure(target, held.copy(), chance) for _ in range(unknown)]
    if target:
        memory.by_stack[target] += known


def _move_whole(memory: Memory, source: str, target: str | None, *, has_unknown: bool) -> None:
    """All that is remembered of a stack goes with its cards."""
    held, departures = memory.by_stack.pop(source), memory.departures.pop(source, [])
    if target and has_unknown:
        memory.by_stack[target] += held
        memory.departures[target] += departures
    for departure in (each for others in memory.departures.values() for each in others):
        if departure.target == source:
            departure.target = target if has_unknown else None


def _identify(step: Step, by_id: dict[str, Component]) -> Component | None:
    """Returns the card that made this step, if that is known, and notes it in `by_id` under its old and new ids."""
    spots = [spot for spot in (step.get("source"), step.get("target")) if spot and "id" in spot]
    for spot in spots:
        if card := by_id.get(spot["id"]) if spot["face"] is None else (spot.get("deck"), spot["face"]):
            by_id.update((each["id"], card) for each in spots)
            return card
    return None
