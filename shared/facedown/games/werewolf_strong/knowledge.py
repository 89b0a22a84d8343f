"""Adding what only the bot's own seat knows to the evidence."""

from facedown.games.werewolf import role
from facedown.games.werewolf_strong.beliefs import Beliefs, weigh
from facedown.games.werewolf_strong.evidence import Evidence
from facedown.kit import View


def own_beliefs(view: View, evidence: Evidence) -> Beliefs:
    known = {seat: name for seat in view.seats if (name := role(view, seat))}
    visits = view[f"visits.{view.seat}"] if known[view.seat] == "doctor" else {}
    saved = [visits[str(night)] for night in evidence.nights_without_a_death() if str(night) in visits]
    return weigh(evidence, known, saved)
