"""A bot's day: whether to claim a role, truly or not, and then its vote."""

from collections import Counter
from math import inf

from facedown.games.werewolf import Vote, role
from facedown.games.werewolf_strong import voting
from facedown.games.werewolf_strong.beliefs import Beliefs, weigh
from facedown.games.werewolf_strong.evidence import Evidence, leader
from facedown.games.werewolf_strong.knowledge import own_beliefs
from facedown.games.werewolf_strong.reading import Statement
from facedown.games.werewolf_strong.wording import remark
from facedown.kit import Turn

MOST_CLEARED = 3
"""A seer clears at most so many players in one line, which must fit into a message."""
LAST_CHANCE = 2
"""With a margin this small, one wrong verdict and the next night lose the game for the village."""
BOLDNESS = 0.5
"""How often a wolf that is in no danger lies, when one wrong verdict would win the game."""
WORTH_A_LIE = 0.05
COVER = 0.3
"""How much a wolf's vote goes by what a villager in its place would want."""


def speak_and_vote(turn: Turn) -> Vote:
    view, me = turn.view, turn.view.seat
    evidence = Evidence(turn)
    own, public = own_beliefs(view, evidence), weigh(evidence, {})
    is_wolf = role(view, me) == "wolf"
    if story := _lie(turn, evidence, own, public) if is_wolf else _truth(turn, evidence):
        evidence = Evidence(turn, story)
        public = weigh(evidence, {})
    vote = _wolfs_vote(turn, evidence, own, public) if is_wolf else _vote(turn, evidence, own, public)
    turn.say(remark(evidence, public, me, story, vote))
    return Vote(seat=vote)


def _vote(turn: Turn, evidence: Evidence, own: Beliefs, public: Beliefs) -> int | None:
    worth = voting.for_the_village(evidence, own)
    prospects = voting.prospects(evidence, public, turn.view.seat, worth)
    return voting.best_vote(_in_keeping(evidence, turn.view.seat, prospects), worth, turn.random)


def _wolfs_vote(turn: Turn, evidence: Evidence, own: Beliefs, public: Beliefs) -> int | None:
    me = turn.view.seat
    professed = voting.for_the_village(evidence, weigh(evidence, {me: "innocent"}))
    real = voting.for_the_wolves(evidence, own)
    cover = COVER * (evidence.margin > LAST_CHANCE)
    worth = {result: real[result] + cover * professed[result] for result in real}
    prospects = voting.prospects(evidence, public, me, worth)
    return voting.best_vote(_in_keeping(evidence, me, prospects), professed, turn.random)


def _in_keeping(evidence: Evidence, me: int, prospects: voting.Worth) -> voting.Worth:
    """A seer, true or false, votes for somebody whom it has called a wolf, and never for one whom it has cleared."""
    findings = {each.target: each.is_wolf for each in evidence.findings.get(me, ()) if each.target in evidence.living}
    wolves = [seat for seat in findings if findings[seat]]
    return {vote: own for vote, own in prospects.items() if (vote in wolves if wolves else vote not in findings)}


def _truth(turn: Turn, evidence: Evidence) -> list[Statement]:
    """A claim marks the seer or the doctor for the wolves, so each keeps quiet until it is worth that."""
    view, me = turn.view, turn.view.seat
    name = role(view, me)
    is_called_for = bool(evidence.claimants(str(name))) or _is_in_danger(evidence, me)
    if name == "doctor":
        return [Statement("doctor")] if is_called_for and me not in evidence.claims else []
    if name != "seer":
        return []
    seen = [seat for seat in view[f"visits.{me}"].values() if seat in evidence.living]
    wolves = [seat for seat in seen if role(view, seat) == "wolf"]
    if not (wolves or is_called_for or (seen and evidence.margin <= LAST_CHANCE)):
        return []
    return _report(evidence, me, wolves, [seat for seat in seen if seat not in wolves])


def _report(evidence: Evidence, me: int, wolves: list[int], cleared: list[int]) -> list[Statement]:
    told = {each.target for each in evidence.findings.get(me, ())}
    news = [seat for seat in cleared if seat not in told][:MOST_CLEARED]
    return [Statement("seer"), *(Statement("wolf", s) for s in wolves), *(Statement("innocent", s) for s in news)]


def _is_in_danger(evidence: Evidence, me: int) -> bool:
    tally = Counter(evidence.today.values())
    return (tally[me] > 1 and leader(tally) == me) or bool(evidence.named_by(me))


def _lie(turn: Turn, evidence: Evidence, own: Beliefs, public: Beliefs) -> list[Statement]:
    """Returns the story that the village would find most convincing, if it is worth being found out later."""
    me, random = turn.view.seat, turn.random
    pack = turn.view.members("wolves")
    if me in evidence.findings:
        return [] if evidence.is_disproved(me) else _false_report(turn, evidence, own, public)
    is_bold = evidence.margin <= LAST_CHANCE and random.random() < BOLDNESS
    is_cornered = _is_in_danger(evidence, me)
    if me in evidence.claims or not (is_bold or is_cornered):
        return []
    stories = []
    if evidence.may_be_alive("seer") and not set(pack) & set(evidence.claimants("seer")) & set(evidence.living):
        stories.append(_false_report(turn, evidence, own, public))
    if evidence.may_be_alive("doctor") and not set(pack) & set(evidence.claimants("doctor")):
        stories.append([Statement("doctor")])
    worth = voting.for_the_wolves(evidence, own)
    silence = max(voting.prospects(evidence, public, me, worth).values())
    best, chosen = -inf if is_cornered else silence + WORTH_A_LIE, []
    for story in stories:
        if turn.playouts is None and turn.time_is_up():
            break
        told = Evidence(turn, story)
        prospect = max(_in_keeping(told, me, voting.prospects(told, weigh(told, {}), me, worth)).values())
        if prospect > best:
            best, chosen = prospect, story
    return chosen


def _false_report(turn: Turn, evidence: Evidence, own: Beliefs, public: Beliefs) -> list[Statement]:
    """Keeps to what the wolf has told before, and adds no more findings than a seer could have by now."""
    me, pack = turn.view.seat, turn.view.members("wolves")
    told = evidence.findings.get(me, [])
    accused = [each.target for each in told if each.is_wolf and each.target in evidence.living]
    untold = [seat for seat in evidence.living if seat != me and all(each.target != seat for each in told)]
    looks = len(evidence.days) - len(told)
    tally = Counter(evidence.today.values())
    if looks > 0 and not accused and (villagers := [seat for seat in untold if seat not in pack]):
        turn.random.shuffle(villagers)
        accused = [max(villagers, key=lambda seat: tally[seat] + 2 * public.wolf[seat] + own.seer[seat])]
        looks -= 1
    others = [seat for seat in untold if seat not in accused]
    return _report(evidence, me, accused, turn.random.sample(others, max(0, min(looks, len(others), 1))))
