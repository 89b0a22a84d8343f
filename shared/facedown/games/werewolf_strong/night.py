"""Whom to bite, inspect or protect."""

from collections.abc import Mapping

from facedown.games.werewolf import Bite, Inspect, Protect, night_targets, role
from facedown.games.werewolf_strong.beliefs import weigh
from facedown.games.werewolf_strong.evidence import Evidence, said_in
from facedown.games.werewolf_strong.knowledge import own_beliefs
from facedown.kit import Action, Turn

SEER_WORTH = 3.0
DOCTOR_WORTH = 1.5
"""What the two are worth to the village, on top of the 1 of a player whom everybody trusts."""
GUARDED = 0.7
"""The chance that a living doctor protects a known seer, on the nights when the rules allow that."""
WHIM = 0.15
"""Up to this much is added to each choice at random, so that the other side cannot count on the best."""


def act(turn: Turn) -> Action:
    view = turn.view
    turn.say(None)
    targets, evidence = night_targets(view, view.seat), Evidence(turn)
    if role(view, view.seat) == "wolf":
        return Bite(seat=_victim(turn, evidence, targets))
    own = own_beliefs(view, evidence)
    if role(view, view.seat) == "seer":
        # A look is wasted on a player whose role is as good as known.
        return Inspect(seat=_best(turn, {seat: min(own.wolf[seat], 3 * (1 - own.wolf[seat])) for seat in targets}))
    worth = {seat: SEER_WORTH * own.seer[seat] + 1 - own.wolf[seat] for seat in targets}
    return Protect(seat=_best(turn, worth))


def _victim(turn: Turn, evidence: Evidence, targets: list[int]) -> int:
    """A split pack leaves the choice to chance, so a wolf follows another's bite, or what was asked for tonight."""
    view = turn.view
    asked = [s.target for s in said_in(turn, "wolves") if s.kind == "suspect" and s.votes == evidence.votes]
    for choice in (*(view[f"bites.{wolf}"] for wolf in view.members("wolves")), *reversed(asked)):
        if choice in targets:
            return int(choice)
    own, public = own_beliefs(view, evidence), weigh(evidence, {})
    worth = {
        seat: (SEER_WORTH * own.seer[seat] + DOCTOR_WORTH * own.doctor[seat] + 1 - public.wolf[seat])
        * (1 - GUARDED * public.seer[seat] * _may_be_guarded(evidence, seat))
        for seat in targets
    }
    return _best(turn, worth)


def _may_be_guarded(evidence: Evidence, seat: int) -> bool:
    """The doctor is likely to begin on the night after a claim, and may not protect anyone two nights running."""
    is_due = seat in evidence.findings and (len(evidence.days) - evidence.claims[seat].day) % 2 == 0
    return is_due and evidence.may_be_alive("doctor")


def _best(turn: Turn, worth: Mapping[int, float]) -> int:
    return max(worth, key=lambda seat: worth[seat] + WHIM * turn.random.random())
