"""What the whole village has seen and heard: the votes, the deaths, and the claims made at the table."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import exp
from typing import NamedTuple

from facedown.games.werewolf import role, roles_for
from facedown.games.werewolf_strong.reading import Kind, Statement, statements_in
from facedown.kit import Turn

_FOLLOWING = 0.8
_HEEDING = 1.5
"""How much one earlier vote, and one finding of a self-declared seer, draw a villager's vote."""
_WHIMS = 0.3
"""The share of a villager's votes that follow neither."""


class Said(NamedTuple):
    """A statement, made when so many votes had been cast in the game."""

    seat: int
    kind: Kind
    target: int | None
    votes: int


class Claim(NamedTuple):
    role: Kind
    day: int
    votes: int


class Finding(NamedTuple):
    """What a self-declared seer says of a player. If that player was dead already, being right proves nothing."""

    target: int
    is_wolf: bool
    was_secret: bool
    votes: int


class Ballot(NamedTuple):
    target: int | None
    expected: dict[int | None, float]
    """How likely a plain villager was to cast each vote, after the same votes and claims."""
    mattered: bool
    """Whether the day's result was still open."""
    votes: int


def said_in(turn: Turn, channel: str) -> Iterator[Said]:
    names = tuple(turn.names)
    for line in turn.talk:
        if line.channel == channel:
            yield from (Said(line.seat, *each, line.moves) for each in statements_in(line.text, names))


class Evidence:
    """It is the same for every seat. `supposing` is what the bot's own seat might say next."""

    def __init__(self, turn: Turn, supposing: Iterable[Statement] = ()) -> None:
        view = turn.view
        self.roles = roles_for(len(view.seats))
        self.living = view.still_in
        self.dead = {seat: str(role(view, seat)) for seat in view.seats if seat not in self.living}
        self.days: list[dict[int, int | None]] = [
            {int(voter): on for voter, on in each.items()} for each in view["votes"]
        ]
        """Each day's votes, in the order in which they were cast."""
        self.today = self.days[-1] if view.phase == "day" else {}
        self._voters = [list(each) for each in self.days[: len(self.days) - (view.phase == "day")]] + [self.living]
        self._day_ends = list(accumulate(map(len, self._voters[:-1])))
        self.votes = sum(map(len, self.days))
        self.claims: dict[int, Claim] = {}
        self.findings: dict[int, list[Finding]] = {}
        self.opinions: dict[tuple[int, int], bool] = {}
        """By speaker and target: whether the speaker's last word was an accusation."""
        self.urged: dict[int, int] = {}
        """Whom each speaker has accused last today."""
        self._listen([*said_in(turn, "table"), *(Said(view.seat, *each, self.votes) for each in supposing)])
        self.ballots: dict[int, list[Ballot]] = {seat: [] for seat in view.seats}
        for day in range(1, len(self.days) + 1):
            self._count(day)

    @property
    def wolves_alive(self) -> int:
        return self.roles.count("wolf") - list(self.dead.values()).count("wolf")

    @property
    def margin(self) -> int:
        """How many more villagers can die before the wolves win."""
        return len(self.living) - 2 * self.wolves_alive

    def may_be_alive(self, name: str) -> bool:
        return name in self.roles and name not in self.dead.values()

    def claimants(self, name: str) -> list[int]:
        return [seat for seat, claim in self.claims.items() if claim.role == name]

    def living_on(self, day: int) -> list[int]:
        return self._voters[day - 1] if day else list(range(len(self.roles)))

    def nights_without_a_death(self) -> Iterator[int]:
        for night in range(1, len(self.days) + 1):
            condemned = night > 1 and leader(Counter(self.days[night - 2].values())) is not None
            if len(self.living_on(night)) == len(self.living_on(night - 1)) - condemned:
                yield night

    def is_disproved(self, claimant: int) -> bool:
        """Whether the roles of the dead show that a claim is false."""
        claimed = self.claims[claimant].role
        if claimant in self.dead:
            return self.dead[claimant] != claimed
        known = [each for each in self.findings.get(claimant, ()) if each.target in self.dead]
        return not self.may_be_alive(claimed) or any((self.dead[f.target] == "wolf") != f.is_wolf for f in known)

    def named_by(self, seat: int) -> list[int]:
        """The self-declared seers who have called the seat a wolf, except those whose claims are disproved."""
        naming = [seer for seer, own in self.findings.items() if any(f.target == seat and f.is_wolf for f in own)]
        return [seer for seer in naming if not self.is_disproved(seer)]

    def _day_of(self, votes: int) -> int:
        return bisect_right(self._day_ends, votes) + 1

    def _listen(self, said: list[Said]) -> None:
        """The last role that a player has claimed counts. Saying a thing again adds nothing."""
        for each in said:
            if each.target is None and (each.seat not in self.claims or self.claims[each.seat].role != each.kind):
                self.claims[each.seat] = Claim(each.kind, self._day_of(each.votes), each.votes)
        self.findings = {seat: [] for seat in self.claimants("seer")}
        for seat, kind, target, votes in said:
            if target is None or target == seat:
                continue
            day, accuses = self._day_of(votes), kind in ("wolf", "suspect")
            was_secret = target in self.living_on(day)
            if kind in ("wolf", "innocent") and seat in self.findings and day >= self.claims[seat].day:
                if all((each.target, each.is_wolf) != (target, accuses) for each in self.findings[seat]):
                    self.findings[seat].append(Finding(target, accuses, was_secret, votes))
            elif was_secret:
                self.opinions[seat, target] = accuses
            if accuses and was_secret and day == len(self._voters):
                self.urged[seat] = target

    def _count(self, day: int) -> None:
        living, first = self.living_on(day), self._day_ends[day - 2] if day > 1 else 0
        tally: Counter[int | None] = Counter()
        for place, (voter, target) in enumerate(self.days[day - 1].items()):
            pull: dict[int | None, float] = {
                each: _FOLLOWING * tally[each] for each in (None, *living) if each != voter
            }
            for findings in self.findings.values():
                for finding in findings:
                    if finding.votes <= first + place and finding.target in pull:
                        pull[finding.target] += _HEEDING if finding.is_wolf else -_HEEDING
            total = sum(map(exp, pull.values()))
            expected = {each: (1 - _WHIMS) * exp(own) / total + _WHIMS / len(pull) for each, own in pull.items()}
            most, second, *_ = [*sorted(tally.values(), reverse=True), 0, 0]
            self.ballots[voter].append(Ballot(target, expected, most - second <= len(living) - place, first + place))
            tally[target] += 1


def leader(tally: Counter[int | None]) -> int | None:
    """Returns who would be condemned by these votes."""
    (first, most), (_, second), *_ = [*tally.most_common(2), (None, 0), (None, 0)]
    return first if most > second else None
