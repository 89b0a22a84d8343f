"""Werewolf's easy bot. It reads no talk, and judges each player by their votes and by the roles of the dead."""

from collections import Counter
from collections.abc import Mapping
from math import exp

from facedown.games.werewolf import Bite, Inspect, Protect, Vote, night_targets, role
from facedown.kit import Action, Remark, Turn, View

FOLLOWING = 1.2
"""How much suspicion one of today's votes adds. Scattered votes condemn nobody, or let the wolves decide."""

OPENINGS = ["I have nothing to go on yet, so my vote is a guess.", "Watch who votes with whom.", "I am no wolf."]
"""On the first day, every other seat says one of these until they run out."""


def easy(turn: Turn) -> Action:
    view = turn.view
    suspicion = public_suspicion(view)
    if view.phase == "day":
        framed = _framed(view)
        return Vote(seat=_accuse(turn, suspicion) if framed is None else framed)
    targets = night_targets(view, view.seat)
    if role(view, view.seat) == "seer":
        return Inspect(seat=_draw(turn, {seat: suspicion[seat] for seat in targets}))
    # The most trusted player is the wolves' worst enemy, and so also the one who most needs the doctor.
    if role(view, view.seat) == "doctor":
        return Protect(seat=_draw(turn, {seat: (seat == view.seat) - suspicion[seat] for seat in targets}))
    chosen = [seat for wolf in view.members("wolves") if (seat := view[f"bites.{wolf}"]) in targets]
    return Bite(seat=chosen[0] if chosen else _draw(turn, {seat: -suspicion[seat] for seat in targets}))


def remark(view: View) -> Remark | None:
    """What a bot says as the day begins, before it votes. A stand-in, which is shown no role, says nothing."""
    if view.phase != "day" or role(view, view.seat) is None:
        return None
    return _seers_claim(view) or _comment(view)


def _seers_claim(view: View) -> Remark | None:
    """A seer names the living wolves that it has found. A wolf's lie has the same words."""
    if role(view, view.seat) == "seer":
        accused = [seat for seat in view.still_in if role(view, seat) == "wolf"]
    else:
        accused = [seat for seat in [_framed(view)] if seat is not None]
    wolves = {f"wolf{seat}": seat for seat in accused}
    names = " and ".join(f"{{{key}}}" for key in wolves)
    verdict = "is a wolf" if len(wolves) == 1 else "are wolves"
    return Remark(f"I am the seer, and {names} {verdict}.", seats=wolves) if wolves else None


def _framed(view: View) -> int | None:
    """Returns whom this seat calls a wolf, if it is the wolf that poses as the seer today.

    That is the first wolf that a living villager voted for yesterday. Once the seer is dead, nobody would believe it.
    """
    if role(view, view.seat) != "wolf" or any(role(view, seat) == "seer" for seat in view.seats):
        return None
    wolves = view.members("wolves")
    for voter, accused in _yesterdays_votes(view).items():
        if accused in wolves and voter not in wolves and {voter, accused} <= set(view.still_in):
            return voter if accused == view.seat else None
    return None


def _comment(view: View) -> Remark | None:
    """Points to something that everybody saw. It does not depend on the speaker's role, and so gives none away."""
    votes, me = _yesterdays_votes(view), view.seat
    dead = {seat: role(view, seat) for seat in view.seats if seat not in view.still_in}
    if not votes:
        place = view.still_in.index(me)
        return Remark(OPENINGS[place // 2]) if place % 2 and place // 2 < len(OPENINGS) else None
    if (mine := votes[me]) in dead:
        # Of those who voted alike, only the first speaks.
        if me != min(voter for voter in view.still_in if votes[voter] == mine):
            return None
        text = "I voted for {dead}, who was a wolf. Trust me." if dead[mine] == "wolf" else "I was wrong about {dead}."
        return Remark(text, seats={"dead": mine})
    for voter, accused in votes.items():
        if accused == me and dead.get(voter) == "wolf":
            return Remark("{wolf} was a wolf, and voted for me. So I am none.", seats={"wolf": voter})
        if accused == mine and mine is not None and dead.get(voter) == "seer":
            return Remark("The seer voted for {suspect}, and so did I.", seats={"suspect": mine})
    accuser = next((voter for voter in view.still_in if votes[voter] == me), None)
    question = f"Why did you vote for me on day {len(view['votes'])}, {{accuser}}?"
    return None if accuser is None else Remark(question, seats={"accuser": accuser})


def _yesterdays_votes(view: View) -> dict[int, int | None]:
    """Returns them by voter, in the order of the seats."""
    days = view["votes"]
    return dict(sorted((int(voter), seat) for voter, seat in days[-2].items())) if len(days) > 1 else {}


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
