"""What a partner who keeps to the conventions is about to do with a hand."""

from typing import NamedTuple

from facedown.games.fireworks_strong.model import LATER, NUMBER, Hand, Model

_SPARE_COPY_LOSS = {2: 0.5, 3: 0.25}
"""What it costs to discard one of two copies, by its number. The other may lie at the bottom of the deck."""


class Outlook(NamedTuple):
    plays: int
    """The faces that the partner will play, and that fit."""
    misfires: int
    """How many cards the partner would play that do not fit."""
    waiting: int
    """The faces that the partner knows well enough to play when their time comes."""
    knowledge: float
    """Counts 1 for each other needed card that the partner knows exactly, and less for a vaguer idea."""
    loss: float
    """What the partner's next discard would cost. It is 1 or more for a last copy."""

    @property
    def is_in_danger(self) -> bool:
        return bool(self.misfires or (not self.plays and self.loss >= 1))


def outlook(model: Model, hand: Hand, unseen: int, spare: int) -> Outlook:
    """`unseen` has the faces that the partner may take its cards for, and `spare` those that are held twice."""
    needed, playable, last_copies = model.progress
    plays = misfires = waiting = discard = 0
    knowledge = loss = 0.0
    has_useless = False
    for card in hand:
        face, likely = card.face, model.likely(card, unseen)
        if not likely & ~playable:
            if face & playable & ~plays:
                plays |= face
            # A second copy does no harm if the partner knows that it is one.
            elif not face & plays or likely != face:
                misfires += 1
        elif not likely & needed:
            has_useless = True
        elif card.is_hinted and face & likely & needed:
            knowledge += 1 / likely.bit_count()
            if not likely & ~playable & ~face:
                waiting |= face
        if not (discard or card.is_hinted):
            discard = face
    if model.deck and not has_useless:
        if discard & last_copies:
            loss = 1 + 0.5 * (LATER[discard] & needed).bit_count()
        elif discard & needed & ~spare:
            loss = _SPARE_COPY_LOSS.get(NUMBER[discard], 0)
    return Outlook(plays, misfires, waiting, knowledge, loss)
