"""What a bot says with its vote. Its reason comes from what everybody saw, so it tells nothing of the bot's role."""

from collections import Counter
from collections.abc import Iterator, Sequence

from facedown.games.werewolf_strong.beliefs import Beliefs
from facedown.games.werewolf_strong.evidence import Evidence, leader
from facedown.games.werewolf_strong.reading import Statement
from facedown.kit import Remark


def remark(evidence: Evidence, public: Beliefs, me: int, story: Sequence[Statement], vote: int | None) -> Remark:
    """`story` is what the bot claims today, which `evidence` already includes."""
    if vote is None:
        verdict = f"I vote for nobody, {_reason_to_wait(evidence)}."
    elif Statement("wolf", vote) in story:
        verdict = f"So I vote for {_name(vote)}."
    else:
        verdict = f"I vote for {_name(vote)}, {next(_reasons(evidence, public, me, vote))}."
    seats = {f"seat{seat}": seat for seat in range(len(evidence.roles))}
    return Remark(" ".join([*_claims(story), verdict]), seats=seats)


def _claims(story: Sequence[Statement]) -> Iterator[str]:
    yield from (f"I am the {each.kind}." for each in story if each.target is None)
    for kind, one, several in (("wolf", "is a wolf", "are wolves"), ("innocent", "is not a wolf", "are not wolves")):
        if names := [_name(each.target) for each in story if each.kind == kind and each.target is not None]:
            yield f"{', '.join(names[:-1])} and {names[-1]} {several}." if names[1:] else f"{names[0]} {one}."


def _reason_to_wait(evidence: Evidence) -> str:
    if evidence.margin == 2:
        return "as one mistake would lose the game and we can afford to wait a night"
    return "as I would rather spare everyone than pick wrongly"


def _reasons(evidence: Evidence, public: Beliefs, me: int, suspect: int) -> Iterator[str]:
    """Yields what speaks against the suspect, the weightiest first."""
    dead, claim = evidence.dead, evidence.claims.get(suspect)
    if claim and claim.role != "villager":
        if evidence.is_disproved(suspect):
            yield f"whose claim to be the {claim.role} has proved false"
        if me in evidence.claimants(claim.role):
            yield "who has claimed my role"
    if suspect in evidence.named_by(me):
        yield "who has falsely called me a wolf"
    if naming := evidence.named_by(suspect):
        seer = max(naming, key=public.seer.__getitem__)
        yield f"whom {'the seer ' * (seer in dead)}{_name(seer)} has named as a wolf"
    if claim and claim.role != "villager":
        for rival in evidence.claimants(claim.role):
            if rival != suspect and not evidence.is_disproved(rival):
                yield f"whose claim to be the {claim.role} convinces me less than that of {_name(rival)}"
    yield from _past_votes(evidence, suspect)
    tally = Counter(evidence.today.values())
    if leader(tally) == me:
        yield "as I am no wolf and the votes against me must be matched"
    if suspect in evidence.urged.values() and not tally[suspect]:
        accuser = next(seat for seat, target in evidence.urged.items() if target == suspect)
        yield f"whom {_name(accuser)} has accused"
    if tally[suspect]:
        yield "as others have, since a split vote helps the wolves"
    seers = [seat for seat in evidence.findings if not evidence.is_disproved(seat)]
    if any(each.target in evidence.living and not each.is_wolf for seer in seers for each in evidence.findings[seer]):
        yield "as one of those who have not been cleared"
    yield "though it is only a guess"


def _past_votes(evidence: Evidence, suspect: int) -> Iterator[str]:
    dead, days = evidence.dead, [each for each in evidence.days if each is not evidence.today]
    for day, votes in reversed(list(enumerate(days, 1))):
        condemned, own = leader(Counter(votes.values())), votes[suspect]
        if condemned is not None and dead[condemned] == "wolf" and own != condemned:
            yield f"who did not help to vote out the wolf {_name(condemned)} on day {day}"
        if any(dead.get(voter) == "seer" and target == suspect for voter, target in votes.items()):
            yield f"as the seer did on day {day}"
        if own is not None and dead.get(own, "wolf") != "wolf":
            yield f"who voted for the {dead[own]} {_name(own)} on day {day}"


def _name(seat: int) -> str:
    return f"{{seat{seat}}}"
