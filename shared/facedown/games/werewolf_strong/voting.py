"""Choosing a vote by what it is likely to bring about, given the votes so far and those still to come."""

from collections import Counter
from collections.abc import Mapping
from math import exp, sqrt
from random import Random

from facedown.games.werewolf_strong.beliefs import Beliefs
from facedown.games.werewolf_strong.evidence import Evidence

Worth = Mapping[int | None, float]
"""What each result of the day is worth: a seat that is condemned, or None."""

ACQUITTAL = 0.05
"""What condemning nobody is worth to the village, if condemning a wolf is 1, and a villager 0."""
FREE_NIGHT = 0.4
"""The same, when a wrong verdict would lose the game, and after one more night the village could still try."""
LOSING_THE_SEER = 0.3
DRIFT = 0.7
"""How much of each vote to come goes to the seats that look like wolves, or for nobody while none does."""
SCATTER = 0.6
"""How unsure the count is, in votes, when one vote is still to come."""
URGING = 0.5
"""The part of a vote that an accusation promises."""
CONVICTION = 0.05
"""How much a vote counts for its own sake, as a signal to the others."""
WHIM = 0.004


def for_the_village(evidence: Evidence, beliefs: Beliefs) -> Worth:
    worth: dict[int | None, float] = {None: FREE_NIGHT if evidence.margin == 2 else ACQUITTAL}
    return worth | {seat: beliefs.wolf[seat] - LOSING_THE_SEER * beliefs.seer[seat] for seat in evidence.living}


def for_the_wolves(evidence: Evidence, beliefs: Beliefs) -> Worth:
    return {result: -worth for result, worth in for_the_village(evidence, beliefs).items()}


def prospects(evidence: Evidence, public: Beliefs, voter: int, worth: Worth) -> dict[int | None, float]:
    """Returns the expected worth of the day's result after each vote that the voter could cast."""
    to_come = [seat for seat in evidence.living if seat not in evidence.today and seat != voter]
    tally = Counter(evidence.today.values())
    urged = Counter(evidence.urged[seat] for seat in to_come if seat in evidence.urged)
    common = for_the_village(evidence, public)
    waiting = DRIFT * len(to_come) * (max(common.values()) == common[None]) / 2
    drift = (DRIFT * len(to_come) - waiting) / evidence.wolves_alive
    expected = {seat: tally[seat] + URGING * urged[seat] + drift * public.wolf[seat] for seat in evidence.living}
    doubt = 0.05 + SCATTER * sqrt(len(to_come))

    def after(choice: int | None) -> float:
        counts: dict[int | None, float] = {seat: own + (seat == choice) for seat, own in expected.items()}
        # A tie condemns nobody, whether with another seat or with the votes for nobody.
        counts[None] = max(tally[None] + waiting + (choice is None), sorted(counts.values())[-2]) + 0.5
        most = max(counts.values())
        chances = {result: exp((count - most) / doubt) for result, count in counts.items()}
        return sum(chance * worth[result] for result, chance in chances.items()) / sum(chances.values())

    return {choice: after(choice) for choice in (None, *evidence.living) if choice != voter}


def best_vote(prospects: Worth, professed: Worth, random: Random) -> int | None:
    """`professed` is what the voter wants to be seen to believe."""
    return max(prospects, key=lambda vote: prospects[vote] + CONVICTION * professed[vote] + WHIM * random.random())
