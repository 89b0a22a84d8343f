"""Rating the moves that the conventions allow. The weights were fitted to the scores of games among bots.

An ordinary discard is rated about 0.
"""

from facedown.games.fireworks import MAX_HINTS
from facedown.games.fireworks_strong.model import FITTING, NUMBER, Hand, Model, Move, each_face, oldest_unhinted
from facedown.games.fireworks_strong.outlook import Outlook, outlook

UNCONVENTIONAL = -100.0
"""Is added for a hint that breaks a convention, which is thus given only when the rules allow nothing else."""
# In the last round, a play comes before a hint that gets a card played, and that before a guess.
_LAST_HINT, _LAST_GUESS = 20, 10


class Ratings:
    """The reasoning of the seat on turn. It never looks at that seat's own faces, or at the deck's."""

    def __init__(self, model: Model) -> None:
        self.model, seats = model, len(model.hands)
        self.unseen = model.unseen()
        unseen = sum(set(self.unseen))
        self.mine = [model.likely(card, unseen) for card in model.hands[model.seat]]
        """What each of the seat's own cards may be."""
        self._partners = [(model.seat + step) % seats for step in range(1, seats)]
        self._unseen_by = dict.fromkeys(self._partners, unseen)
        known = sum({faces for faces in self.mine if faces.bit_count() == 1})
        self._spare, self._hinted, held = known, 0, 0
        for seat in self._partners:
            for face, _, is_hinted, _ in model.hands[seat]:
                self._unseen_by[seat] |= face
                self._spare |= held & face
                self._hinted |= face * is_hinted
                held |= face
        self._outlooks = {seat: self._outlook(seat, model.hands[seat]) for seat in self._partners}
        self._coming, waiting = 0, known
        for each in self._outlooks.values():
            self._coming |= each.plays
            waiting |= each.waiting
        followers = model.progress.needed & ~FITTING["1"]
        self._leads_to_held, self._leads_to_waiting = (held & followers) >> 1, (waiting & followers) >> 1
        self._spare_discards = len(model.deck) + seats - model.progress.needed.bit_count()
        """How many more cards the team can discard, and still have a turn for every needed card."""
        self._hurry = 1 / (1 + max(0, self._spare_discards))

    def moves(self) -> dict[Move, float]:
        model, rated = self.model, {}
        for at, faces in enumerate(self.mine):
            if not faces & ~model.progress.playable:
                rated[Move("play", at)] = self._play(faces)
        if not model.deck:
            if rated:
                return rated
            # A spare fuse is worth nothing after the game.
            chances = [self._chance(faces, model.progress.playable) for faces in self.mine]
            if model.fuses > 1 and (best := max(chances)):
                rated[Move("play", chances.index(best))] = _LAST_GUESS
        if model.hints < MAX_HINTS:
            is_near_end = len(model.deck) < len(model.hands) + 2
            rated[Move("discard", self._to_discard())] = -2 * (self._hurry + is_near_end) - (self._spare_discards == 1)
        for seat in self._partners if model.hints else ():
            held = sum({card.face for card in model.hands[seat]})
            for about, fitting in FITTING.items():
                if held & fitting:
                    rated[Move("hint", seat, about)] = self._hint(seat, about)
        return rated

    def _outlook(self, seat: int, hand: Hand) -> Outlook:
        return outlook(self.model, hand, self._unseen_by[seat], self._spare)

    def _chance(self, faces: int, among: int) -> float:
        candidates = [face for face in self.unseen if face & faces]
        return sum(bool(face & among) for face in candidates) / len(candidates)

    def _play(self, faces: int) -> float:
        """Low cards go first, and those whose next card a partner holds."""
        leads = 1.3 * (faces & self._leads_to_held).bit_count() + 0.4 * (faces & self._leads_to_waiting).bit_count()
        height = sum(NUMBER[face] - 1 for face in each_face(faces))
        return 4.5 - (len(self._partners) == 1) + 2.3 * self._hurry + (leads - 0.45 * height) / faces.bit_count()

    def _to_discard(self) -> int:
        model = self.model
        useless = (at for at, faces in enumerate(self.mine) if not faces & model.progress.needed)
        at = next(useless, oldest_unhinted(model.hands[model.seat]))
        if at is None:
            return min(range(len(self.mine)), key=lambda at: self._chance(self.mine[at], model.progress.last_copies))
        return at

    def _hint(self, seat: int, about: str) -> float:
        model, wait = self.model, self._partners.index(seat)
        hand = model.told(model.hands[seat], about)
        before, after = self._outlooks[seat], self._outlook(seat, hand)
        # A hint costs more when few are left, and when more seats want them.
        rating = -0.2 - 1.4 / model.hints - 0.5 * len(model.hands)
        rating += self._threat(before, wait) - self._threat(after, wait) + 0.6 * (after.knowledge - before.knowledge)
        rating += UNCONVENTIONAL * (after.misfires > before.misfires)
        rating += self._newly_hinted(seat, hand, is_rescue=not wait and before.is_in_danger and not after.is_in_danger)
        if plays := after.plays & ~self._coming:
            rating += 0.8 + 3.8 * self._hurry - 0.3 * wait + sum(map(self._new_play, each_face(plays)))
            if not before.plays:
                rating += 0.8 + _LAST_HINT * (model.turns_left is not None and wait + 1 < model.turns_left)
        return rating

    def _new_play(self, face: int) -> float:
        leads = 0.35 * bool(face & self._leads_to_held) + 0.6 * bool(face & self._leads_to_waiting)
        return 1.1 + leads - 0.13 * (NUMBER[face] - 1)

    def _threat(self, partner: Outlook, wait: int) -> float:
        """Rates the harm that a partner may do, who moves after `wait` others."""
        # A partner who does not discard next can be warned later, unless the hints run out.
        later = (0.3 if partner.plays else 1.5) + (self.model.hints <= 2)
        urgency = later if wait or partner.plays else 5.5
        return urgency * partner.loss + 6 * partner.misfires

    def _newly_hinted(self, seat: int, hand: Hand, *, is_rescue: bool) -> float:
        """Rates the cards that a hint points at for the first time, which their holder will keep."""
        model, hinted, rating = self.model, self._hinted, 0.0
        needed, _, last_copies = model.progress
        for old, (face, possible, is_hinted, meant) in zip(model.hands[seat], hand, strict=True):
            rating += 0.002 * (old.possible ^ possible).bit_count()
            if old.is_hinted or not is_hinted:
                continue
            if not face & meant and possible & meant & self._unseen_by[seat]:
                rating += 2 * UNCONVENTIONAL
            if not face & needed:
                rating += -1 if is_rescue else UNCONVENTIONAL
            elif face & hinted:
                rating -= 0.75
            else:
                steps_away = sum(bool(face >> step & needed) for step in range(1, NUMBER[face]))
                rating += 0.65 + 0.95 * bool(face & last_copies) - 0.07 * steps_away - self._chance_hinted_here(face)
            hinted |= face
        return rating

    def _chance_hinted_here(self, face: int) -> float:
        cards = zip(self.model.hands[self.model.seat], self.mine, strict=True)
        return sum(1 / faces.bit_count() for card, faces in cards if card.is_hinted and faces & face)
