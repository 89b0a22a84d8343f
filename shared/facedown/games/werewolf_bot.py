"""Werewolf's easy bot. It reads no talk, and judges each player by their votes and by the roles of the dead."""

from collections import Counter
from collections.abc import Mapping
from math import exp

from facedown.games.werewolf import Bite, Inspect, Protect, Vote, night_targets, role
from facedown.kit import Action, Remark, Turn, View

FOLLOWING = 1.2
"""How much suspicion one of today's votes adds. Scattered votes condemn nobody, or let the wolves decide."""


def easy(turn: Turn) -> Action:
    view = turn.view
    suspicion = public_suspicion(view)
    if view.phase == "day":
        return Vote(seat=_accuse(turn, suspicion))
    targets = night_targets(view, view.seat)
    if role(view, view.seat) == "seer":
        return Inspect(seat=_draw(turn, {seat: suspicion[seat] for seat in targets}))
    # The most trusted player is the wolves' worst enemy, and so also the one who most needs the doctor.
    if role(view, view.seat) == "doctor":
        return Protect(seat=_draw(turn, {seat: (seat == view.seat) - suspicion[seat] for seat in targets}))
    chosen = [seat for wolf in view.members("wolves") if (seat := view[f"bites.{wolf}"]) in targets]
    return Bite(seat=chosen[0] if chosen else _draw(turn, {seat: -suspicion[seat] for seat in targets}))


def seers_claim(view: View) -> Remark | None:
    """A seer names the living wolves that it has found. It does so as each day begins, before it votes."""
    if view.phase != "day" or role(view, view.seat) != "seer":
        return None
    wolves = {f"wolf{seat}": seat for seat in view.still_in if role(view, seat) == "wolf"}
    names = " and ".join(f"{{{key}}}" for key in wolves)
    verdict = "is a wolf" if len(wolves) == 1 else "are wolves"
    return Remark(f"I am the seer, and {names} {verdict}.", seats=wolves) if wolves else None


def public_suspicion(view: View) -> dict[int, float]:
    """Returns how much each seat looks like a wolf to somebody who knows only the roles of the dead."""
    dead = {seat: role(view, seat) for seat in view.seats if seat not in view.still_in}
    suspicion = dict.fromkeys(view.seats, 0.0)
    for votes in view["votes"]:
        for key, accused in votes.items():
            if accused is None:
                continue
            voter, has_company = int(key), list(votes.values()).count(accused) > 1
            if accused in dead:
                suspicion[voter] += -1.2 if dead[accused] == "wolf" else 0.4
            if dead.get(voter) == "wolf":
                suspicion[accused] -= 1
            elif dead.get(voter) == "seer":
                # A seer who stood alone probably knew something.
                suspicion[accused] += 1 if has_company else 2.5
    return suspicion


def _accuse(turn: Turn, suspicion: Mapping[int, float]) -> int | None:
    view = turn.view
    tally = Counter(view["votes"][-1].values())
    others = [seat for seat in view.still_in if seat != view.seat]
    appeal = {seat: suspicion[seat] + FOLLOWING * tally[seat] for seat in others}
    wolves = [seat for seat in others if role(view, seat) == "wolf"]
    if role(view, view.seat) == "wolf":
        # A wolf votes as a villager would, but against another wolf only when that changes nothing and looks good.
        appeal = {seat: each for seat, each in appeal.items() if seat not in wolves or _is_doomed(view, seat)}
    else:
        appeal = {seat: appeal[seat] for seat in wolves or others if role(view, seat) in ("wolf", None)}
    return _draw(turn, appeal) if appeal else None


def _is_doomed(view: View, seat: int) -> bool:
    """Whether the seat leads today's vote by more than the votes that are still to come."""
    votes = view["votes"][-1]
    tally = Counter(votes.values())
    lead = tally.pop(seat, 0) - max(tally.values(), default=0)
    return lead > len(view.still_in) - len(votes)


def _draw(turn: Turn, appeal: Mapping[int, float]) -> int:
    """Picks a seat at random. Each point of appeal makes a seat about three times as likely."""
    return turn.random.choices(list(appeal), [exp(each) for each in appeal.values()])[0]
