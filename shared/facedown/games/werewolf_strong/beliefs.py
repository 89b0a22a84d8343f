"""Weighing every way in which the roles could have been dealt, by how well it explains the evidence.

Each constant says how likely somebody is to do a thing, compared with a plain villager or, for a claim, with one who
really has that role. None is zero, because people joke, bluff and make mistakes.
"""

from collections.abc import Collection, Mapping
from itertools import combinations
from math import prod
from typing import NamedTuple

from facedown.games.werewolf_strong.evidence import Ballot, Evidence

WOLF_VOTES_FOR_WOLF = 0.15
SEER_VOTES_FOR_WOLF = 1.8
WOLF_ACCUSES_WOLF = 0.3
WOLF_DEFENDS_WOLF = 1.5
HUNCH_IS_RIGHT = 1.3
"""For an accusation, by anybody who is no wolf, that is true."""
WOLF_CLAIMS = {"seer": 0.25, "doctor": 0.15}
VILLAGER_BLUFFS = 0.005
SECOND_WOLF_CLAIMS = 0.2
HIDES_AS_VILLAGER = 0.6
LETS_A_RIVAL_PASS = 0.2
"""For a seer or doctor who has voted since another claimed that role, and has not objected."""
SEER_LIES = 0.005
FALSE_SEER_NAMES_WOLF = 0.1
FALSE_SEER_CLEARS_WOLF = 0.7
SEER_IS_SPARED = 0.4
"""For a known seer who lives through a night in which no doctor could have helped."""
NO_BITE = 0.1
"""For a night without a death, though the doctor protected a wolf."""


class Beliefs(NamedTuple):
    """For each seat, the probability that it has the role."""

    wolf: list[float]
    seer: list[float]
    doctor: list[float]


def weigh(evidence: Evidence, known: Mapping[int, str], saved: Collection[int] = ()) -> Beliefs:
    """`known` has the roles of some of the living, or "innocent" for any role but that of a wolf.

    `saved` are those whom the doctor protected on the nights when nobody died.
    """
    known, seats = {**known, **evidence.dead}, range(len(evidence.roles))
    found = [seat for seat in known if known[seat] == "wolf"]
    unknown = [seat for seat in seats if seat not in known]
    innocent = [seat for seat in known if known[seat] == "innocent"]
    holders = {name: [seat for seat in known if known[seat] == name] for name in ("seer", "doctor")}
    beliefs, total = Beliefs(*([0.0] * len(seats) for _ in range(3))), 0.0
    claims = {seat: _claim_weights(evidence, seat) for seat in seats}
    for others in combinations(unknown, evidence.roles.count("wolf") - len(found)):
        wolves = frozenset((*found, *others))
        free = [seat for seat in unknown if seat not in wolves] + innocent
        seers = {seat: claims[seat]["seer"] * _as_seer(evidence, seat, wolves) for seat in holders["seer"] or free}
        doctors = {seat: claims[seat]["doctor"] for seat in holders["doctor"] or free if "doctor" in evidence.roles}
        weight = prod(claims[seat]["wolf"] * _as_wolf(evidence, seat, wolves) for seat in wolves)
        weight *= _of_opinions(evidence, wolves) * NO_BITE ** len(wolves.intersection(saved))
        weight *= SECOND_WOLF_CLAIMS ** max(0, len(wolves & evidence.findings.keys()) - 1)
        # The seer and the doctor are weighed apart, and only the deals in which one seat is both are taken out.
        any_seer, any_doctor = sum(seers.values()), sum(doctors.values()) if "doctor" in evidence.roles else 1
        with_seer = {seat: weight * own * (any_doctor - doctors.get(seat, 0)) for seat, own in seers.items()}
        for seat, own in with_seer.items():
            beliefs.seer[seat] += own
        for seat, own in doctors.items():
            beliefs.doctor[seat] += weight * own * (any_seer - seers.get(seat, 0))
        for seat in wolves:
            beliefs.wolf[seat] += sum(with_seer.values())
        total += sum(with_seer.values())
    return Beliefs(*([own / total for own in each] for each in beliefs))


def _claim_weights(evidence: Evidence, seat: int) -> dict[str, float]:
    """How well each role explains what the seat has said, or not said, of its own role. A villager has 1."""
    claim = evidence.claims.get(seat)
    weights = {"wolf": 1.0, "seer": 1.0, "doctor": 1.0}
    if claim and claim.role in WOLF_CLAIMS:
        weights["wolf"], weights[claim.role] = WOLF_CLAIMS[claim.role] / VILLAGER_BLUFFS, 1 / VILLAGER_BLUFFS
        if claim.role == "seer":
            weights["seer"] *= SEER_IS_SPARED ** _unguarded_nights(evidence, seat, claim.day)
        return weights
    last_vote = max((ballot.votes for ballot in evidence.ballots[seat]), default=-1)
    for name in WOLF_CLAIMS:
        if any(evidence.claims[rival].votes <= last_vote for rival in evidence.claimants(name)):
            weights[name] *= LETS_A_RIVAL_PASS
        if claim:
            weights[name] *= HIDES_AS_VILLAGER
    return weights


def _unguarded_nights(evidence: Evidence, seat: int, since: int) -> int:
    doctors = [each for each, name in evidence.dead.items() if name == "doctor"]
    if evidence.may_be_alive("doctor"):
        return 0
    nights = [night for night in range(since + 1, len(evidence.days) + 1) if seat in evidence.living_on(night)]
    return sum(not set(doctors) & set(evidence.living_on(night - 1)) for night in nights)


def _as_wolf(evidence: Evidence, seat: int, wolves: frozenset[int]) -> float:
    weight = prod(_of_vote(ballot, wolves, WOLF_VOTES_FOR_WOLF) for ballot in evidence.ballots[seat] if ballot.mattered)
    for finding in evidence.findings.get(seat, ()):
        if finding.was_secret and finding.target in wolves:
            weight *= FALSE_SEER_NAMES_WOLF if finding.is_wolf else FALSE_SEER_CLEARS_WOLF
    return weight


def _as_seer(evidence: Evidence, seat: int, wolves: frozenset[int]) -> float:
    if seat in evidence.findings:
        return SEER_LIES ** sum((each.target in wolves) != each.is_wolf for each in evidence.findings[seat])
    return prod(_of_vote(ballot, wolves, SEER_VOTES_FOR_WOLF) for ballot in evidence.ballots[seat])


def _of_vote(ballot: Ballot, wolves: frozenset[int], leaning: float) -> float:
    """The voter is like a villager, except that a vote for any wolf is `leaning` times as tempting."""
    on_wolves = sum([ballot.expected.get(seat, 0) for seat in wolves])
    return (leaning if ballot.target in wolves else 1) / (1 + (leaning - 1) * on_wolves)


def _of_opinions(evidence: Evidence, wolves: frozenset[int]) -> float:
    weight = 1.0
    for (speaker, target), accuses in evidence.opinions.items():
        if target in wolves and speaker in wolves:
            weight *= WOLF_ACCUSES_WOLF if accuses else WOLF_DEFENDS_WOLF
        elif target in wolves:
            weight *= HUNCH_IS_RIGHT if accuses else 1 / HUNCH_IS_RIGHT
    return weight
