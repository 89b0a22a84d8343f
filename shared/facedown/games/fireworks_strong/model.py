"""A fast copy of the rules and the conventions. A face is one bit, and a set of faces is the sum of its bits."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple, Self

from facedown.games.fireworks import COLOURS, MAX_HINTS, NUMBERS
from facedown.games.fireworks_bot import COPIES, recall
from facedown.kit import Turn

BIT = {face: 1 << at for at, face in enumerate(colour + number for colour in COLOURS for number in NUMBERS)}
"""The next card of a colour has the next higher bit."""
NUMBER = {bit: int(face[1]) for face, bit in BIT.items()}
ANY_FACE = sum(BIT.values())
FITTING = {about: sum(bit for face, bit in BIT.items() if about in face) for about in (*COLOURS, *NUMBERS)}
LATER = {bit: FITTING[face[0]] & -2 * bit for face, bit in BIT.items()}
"""The faces that can only be played after each face."""


def as_bits(faces: Iterable[str]) -> int:
    return sum(BIT[face] for face in faces)


def each_face(faces: int) -> Iterator[int]:
    while faces:
        yield (lowest := faces & -faces)
        faces -= lowest


class Card(NamedTuple):
    """A card in a hand. The fields after `face` are those of `easy`'s `Belief`."""

    face: int
    """Is 0 for a card of the bot's own, until that is guessed."""
    possible: int = ANY_FACE
    is_hinted: bool = False
    meant: int = ANY_FACE


Hand = tuple[Card, ...]


class Move(NamedTuple):
    name: Literal["play", "discard", "hint"]
    at: int
    """The card's position, or for a hint the seat."""
    about: str = ""


class Progress(NamedTuple):
    needed: int
    playable: int
    last_copies: int


@lru_cache(maxsize=256)
def progress_of(played: int, left: tuple[int, ...]) -> Progress:
    remaining = twice = lost = 0
    for face in left:
        twice |= remaining & face
        remaining |= face
    for face in each_face(ANY_FACE & ~remaining & ~played):
        lost |= LATER[face]
    needed = remaining & ~played & ~lost
    return Progress(needed, needed & (played << 1 | FITTING["1"]), needed & ~twice)


@dataclass(slots=True)
class Model:
    """A game at one moment."""

    hands: list[Hand]
    seat: int
    """Whose turn it is."""
    deck: tuple[int, ...]
    played: int
    left: tuple[int, ...]
    """The face of each card that is in a hand or the deck."""
    hints: int
    fuses: int
    turns_left: int | None
    progress: Progress

    @classmethod
    def seen_in(cls, turn: Turn) -> Self:
        view, discarded = turn.view, turn.view.faces("discards")
        played = [face for colour in COLOURS for face in view.faces(f"firework.{colour}")]
        hands = []
        for seat, beliefs in enumerate(recall(turn, played, discarded)):
            faces = [BIT[face] for face in view.faces(f"hand.{seat}")] or [0] * len(beliefs)
            hands.append(
                tuple(
                    Card(face, as_bits(belief.possible), belief.is_hinted, as_bits(belief.meant))
                    for face, belief in zip(faces, beliefs, strict=True)
                )
            )
        gone, built, deck = played + discarded, as_bits(played), (0,) * view.count("deck")
        left = tuple(bit for face, bit in BIT.items() for _ in range(COPIES[face] - gone.count(face)))
        hints, fuses, turns_left = view["hints"], view["fuses"], view["turns_left"]
        return cls(hands, view.seat, deck, built, left, hints, fuses, turns_left, progress_of(built, left))

    @property
    def score(self) -> int:
        return self.played.bit_count() if self.fuses else 0

    @property
    def is_decided(self) -> bool:
        return not self.fuses or self.turns_left == 0 or not self.progress.needed

    def copy(self) -> Self:
        return replace(self, hands=[*self.hands])

    def unseen(self) -> list[int]:
        """Returns the faces of the cards that the seat on turn cannot see."""
        faces = [*self.left]
        for seat, hand in enumerate(self.hands):
            if seat != self.seat:
                for card in hand:
                    faces.remove(card.face)
        return faces

    def likely(self, card: Card, unseen: int) -> int:
        """Returns what a card's holder takes it for. A convention that contradicts the marks is ignored."""
        faces = card.possible & unseen
        if card.is_hinted and self.fuses > 1:
            faces = faces & card.meant or faces
            faces = faces & self.progress.needed or faces
        return faces

    def told(self, hand: Hand, about: str) -> Hand:
        """Returns a hand as it is after a hint."""
        fitting, (_, playable, last_copies) = FITTING[about], self.progress
        cards, new = [], []
        for at, (face, possible, is_hinted, meant) in enumerate(hand):
            if face & fitting:
                cards.append(Card(face, possible & fitting, True, meant))
                if not is_hinted:
                    new.append(at)
            else:
                cards.append(Card(face, possible & ~fitting, is_hinted, meant))
        if new:
            to_keep = cards[new[0]].possible & last_copies & ~playable
            is_to_keep = to_keep and about in NUMBERS and new[0] == oldest_unhinted(hand)
            at, meant = (new[0], to_keep | playable) if is_to_keep else (new[-1], playable)
            cards[at] = Card(cards[at].face, cards[at].possible, True, meant)
        return tuple(cards)

    def take(self, move: Move) -> None:
        if move.name == "hint":
            self.hands[move.at] = self.told(self.hands[move.at], move.about)
            self.hints -= 1
        else:
            self._give_up(move)
        if self.turns_left is not None:
            self.turns_left -= 1
        elif move.name != "hint":
            self.hands[self.seat] += (Card(self.deck[-1]),)
            self.deck = self.deck[:-1]
            self.turns_left = None if self.deck else len(self.hands)
        self.seat = (self.seat + 1) % len(self.hands)

    def _give_up(self, move: Move) -> None:
        hand = self.hands[self.seat]
        face, self.hands[self.seat] = hand[move.at].face, hand[: move.at] + hand[move.at + 1 :]
        if move.name == "discard":
            self.hints += 1
        elif face & self.progress.playable:
            self.played |= face
            self.hints = min(MAX_HINTS, self.hints + (NUMBER[face] == 5))
        else:
            self.fuses -= 1
        at = self.left.index(face)
        self.left = self.left[:at] + self.left[at + 1 :]
        self.progress = progress_of(self.played, self.left)


def oldest_unhinted(hand: Hand) -> int | None:
    return next((at for at, card in enumerate(hand) if not card.is_hinted), None)
