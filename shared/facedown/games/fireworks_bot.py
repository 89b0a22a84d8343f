"""The easy bot of Fireworks. It gives and reads hints by the five conventions of the rules page.

What a hint meant depends on the fireworks at that time, so the bot goes through its history. Without one, it still has
the marks.
"""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from facedown.games.fireworks import CARDS, COLOURS, MAX_HINTS, NUMBERS, Discard, Hint, Play, agrees, hand_size
from facedown.kit import Action, Turn, View

COPIES = Counter(CARDS.faces)
FACES = frozenset(COPIES)
Faces = frozenset[str]
FITTING = {about: frozenset(face for face in FACES if about in face) for about in (*COLOURS, *NUMBERS)}


class Progress:
    """What the fireworks and the discards say of each face."""

    def __init__(self, played: Iterable[str], discarded: Iterable[str]) -> None:
        done = set(played)
        self.left = COPIES - Counter(done) - Counter(discarded)
        needed = []
        for colour in COLOURS:
            for face in (f"{colour}{number}" for number in range(1, 6)):
                if face not in done:
                    if not self.left[face]:
                        break
                    needed.append(face)
        self.needed = frozenset(needed)
        self.playable = frozenset(face for face in needed if face[1] == "1" or f"{face[0]}{int(face[1]) - 1}" in done)
        self.last_copies = frozenset(face for face in needed if self.left[face] == 1)


# Each turn goes through the same earlier hints again.
_progress_at = lru_cache(maxsize=256)(Progress)


class Belief(NamedTuple):
    """What everybody knows that a card's holder has been told of it."""

    possible: Faces = FACES
    """The faces that the marks allow."""
    is_hinted: bool = False
    meant: Faces = FACES
    """The faces that the conventions allow."""


def after_hint(hand: list[Belief], about: str, touched: list[int], progress: Progress) -> list[Belief]:
    fitting = FITTING[about]
    told = [
        Belief(card.possible & fitting, True, card.meant)
        if at in touched
        else card._replace(possible=card.possible - fitting)
        for at, card in enumerate(hand)
    ]
    if new := [at for at in touched if not hand[at].is_hinted]:
        oldest = new[0]
        to_keep = told[oldest].possible & progress.last_copies - progress.playable
        if about.isdigit() and oldest == next_discard(hand) and to_keep:
            told[oldest] = told[oldest]._replace(meant=to_keep | progress.playable)
        else:
            told[new[-1]] = told[new[-1]]._replace(meant=progress.playable)
    return told


def next_discard(hand: list[Belief]) -> int | None:
    return next((at for at, card in enumerate(hand) if not card.is_hinted), None)


def recall(turn: Turn, played: list[str], discarded: list[str]) -> list[list[Belief]]:
    """Returns each seat's beliefs: the marks as they lie, and what each hint meant when it was given."""
    view = turn.view
    news: list[tuple[str, dict[str, Any]]] = [(e["name"], e["data"]) for e in turn.history if e["type"] == "announce"]
    played_then = Counter(played) - Counter(data["card"] for name, data in news if name == "played")
    lost_then = Counter(discarded) - Counter(data["card"] for name, data in news if name in ("misfired", "discarded"))
    hands = [[Belief()] * hand_size(view) for _ in view.seats]
    for name, data in news:
        if name == "hint":
            progress = _progress_at(frozenset(played_then), tuple(sorted(lost_then.elements())))
            hands[data["target"]] = after_hint(hands[data["target"]], data["about"], data["value"], progress)
        elif name in ("played", "misfired", "discarded"):
            (played_then if name == "played" else lost_then)[data["card"]] += 1
            del hands[data["seat"]][data["at"]]
            hands[data["seat"]].append(Belief())
    return [
        [_marked(view.marks(f"hand.{seat}", at), hand[at].meant) for at in range(view.count(f"hand.{seat}"))]
        for seat, hand in enumerate(hands)
    ]


def _marked(marks: dict[str, list[str]], meant: Faces) -> Belief:
    return Belief(frozenset(face for face in FACES if agrees(face, marks)) if marks else FACES, "is" in marks, meant)


class Thoughts:
    """One seat's reasoning on one turn."""

    def __init__(self, turn: Turn) -> None:
        self.view: View = turn.view
        view, discarded = turn.view, turn.view.faces("discards")
        played = [card for colour in COLOURS for card in view.faces(f"firework.{colour}")]
        self.progress = Progress(played, discarded)
        self.beliefs = recall(turn, played, discarded)
        self.partners = {seat: view.faces(f"hand.{seat}") for seat in view.seats if seat != view.seat}
        self.unseen = self.progress.left - Counter(card for hand in self.partners.values() for card in hand)
        self.mine = [self.likely(card, self.unseen) for card in self.beliefs[view.seat]]
        self.hints = [action for action in turn.legal if isinstance(action, Hint)]

    def likely(self, card: Belief, unseen: Counter[str] | None = None) -> Faces:
        """Returns what a card's holder takes it for. A convention that contradicts the marks is ignored."""
        faces = card.possible.intersection(self.progress.left if unseen is None else unseen)
        if card.is_hinted and self.view["fuses"] > 1:
            faces = faces & card.meant or faces
            faces = faces & self.progress.needed or faces
        return faces

    def would_play(self, hand: list[Belief]) -> list[int]:
        return [at for at, card in enumerate(hand) if self.likely(card) <= self.progress.playable]

    def chance(self, at: int, among: Faces) -> float:
        """Returns how likely one of the bot's own cards is to be among these faces."""
        faces = self.mine[at]
        return sum(self.unseen[face] for face in faces & among) / sum(self.unseen[face] for face in faces)

    def told(self, hint: Hint) -> list[Belief]:
        touched = [at for at, card in enumerate(self.partners[hint.seat]) if hint.about in card]
        return after_hint(self.beliefs[hint.seat], hint.about, touched, self.progress)

    def worth(self, hint: Hint) -> float:
        """Rates a hint: about 1 for each card that it gets played, and far below 0 if it misleads."""
        cards, before, after = self.partners[hint.seat], self.beliefs[hint.seat], self.told(hint)
        hands = self.partners.items()
        hinted = {c for seat, hand in hands for at, c in enumerate(hand) if self.beliefs[seat][at].is_hinted}
        coming = {hand[at] for seat, hand in hands for at in self.would_play(self.beliefs[seat])}
        plays = {cards[at] for at in self.would_play(after)} & self.progress.playable
        worth: float = len(plays - coming)
        worth += 2 * (self.misfires(cards, before) - self.misfires(cards, after))
        for card, old, new in zip(cards, before, after, strict=True):
            if new.meant != old.meant and card not in new.meant and new.possible & new.meant:
                worth -= 3
            if new.is_hinted and not old.is_hinted:
                is_useful = card in self.progress.needed and card not in hinted
                worth += 0.2 if is_useful else -0.7
                worth -= sum(1 / len(faces) for faces in self.hinted_here() if card in faces) * 0.8
                hinted.add(card)
            worth += 0.002 * (len(old.possible) - len(new.possible))
        return worth

    def hinted_here(self) -> list[Faces]:
        return [faces for faces, card in zip(self.mine, self.beliefs[self.view.seat], strict=True) if card.is_hinted]

    def misfires(self, cards: list[str], hand: list[Belief]) -> int:
        return sum(cards[at] not in self.progress.playable for at in self.would_play(hand))

    def is_in_danger(self, seat: int, hand: list[Belief]) -> bool:
        """Whether a partner who believes this is about to burn a fuse, or to discard a last copy."""
        cards = self.partners[seat]
        if self.would_play(hand):
            return self.misfires(cards, hand) > 0
        if any(self.likely(card).isdisjoint(self.progress.needed) for card in hand):
            return False
        at = next_discard(hand)
        return at is not None and cards[at] in self.progress.last_copies

    def warning(self) -> Hint | None:
        seat = self.view.after(self.view.seat)
        if not self.is_in_danger(seat, self.beliefs[seat]):
            return None
        helpful = [hint for hint in self.hints if hint.seat == seat and not self.is_in_danger(seat, self.told(hint))]
        return max(helpful, key=self.worth, default=None)

    def discard(self) -> Discard:
        useless = [at for at, faces in enumerate(self.mine) if faces.isdisjoint(self.progress.needed)]
        at = useless[0] if useless else next_discard(self.beliefs[self.view.seat])
        if at is None:
            at = min(range(len(self.mine)), key=lambda at: self.chance(at, self.progress.last_copies))
        return Discard(at=at)


def easy(turn: Turn) -> Action:
    thoughts, view = Thoughts(turn), turn.view
    playable, deck = thoughts.progress.playable, view.count("deck")
    plays = [at for at, faces in enumerate(thoughts.mine) if faces <= playable]
    if deck and (warning := thoughts.warning()):
        return warning
    if plays:
        return Play(at=min(plays, key=lambda at: min(face[1] for face in thoughts.mine[at])))
    hint = max(thoughts.hints, key=thoughts.worth, default=None)
    if hint and thoughts.worth(hint) > 0.45:
        return hint
    if not deck and view["fuses"] > 1:
        # This is the bot's last turn, and a spare fuse is worth nothing afterwards.
        at = max(range(len(thoughts.mine)), key=lambda at: thoughts.chance(at, playable))
        if thoughts.chance(at, playable):
            return Play(at=at)
    # Near the end of the deck, a harmless hint leaves the others more turns than a discard does.
    if hint and (view["hints"] == MAX_HINTS or (deck < len(view.seats) + 2 and thoughts.worth(hint) >= 0)):
        return hint
    return thoughts.discard()
