"""`easy` buys the best card it can afford, unless a far better one is a take away; otherwise it gathers tokens."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations

from facedown.games.splendor.actions import Buy, Discard, Reserve, Take
from facedown.games.splendor.components import CARDS, NOBLES, Tally, Token
from facedown.games.splendor.holdings import (
    MOST_TOKENS,
    bank,
    bonuses,
    for_sale,
    points,
    shortfall,
    tokens,
    usual_payment,
)
from facedown.games.splendor.rounds import WINNING_POINTS
from facedown.kit import Action, Turn, View

# Each card after the most promising one counts this much less, so that tokens are gathered towards one goal.
NEXT_BEST = 0.35
# A reserve takes up one of three places until the card is bought.
RESERVE_COST = 0.15
FAR_BETTER = 1.5


def easy(turn: Turn) -> Action:
    outlook = Outlook(turn.view)
    legal = turn.random.sample(turn.legal, len(turn.legal))
    buy = max(
        (each for each in legal if isinstance(each, Buy)), key=lambda buy: outlook.bargain(buy.card), default=None
    )
    takes = [action for action in legal if isinstance(action, Take)]
    if buy is None:
        return max(legal, key=outlook.after)
    if turn.view["last_round"] or not any(outlook.spoils(buy, take) for take in takes):
        return buy
    return max((take for take in takes if outlook.spoils(buy, take)), key=outlook.after)


class Outlook:
    """How one seat's chances look."""

    def __init__(self, view: View) -> None:
        self._held, self._bank = tokens(view, view.seat), bank(view)
        self._reserved = view.count(f"reserved.{view.seat}")
        self._owed = {face: CARDS[face].cost - bonuses(view, view.seat) for face in for_sale(view)}
        self._worth = {face: _worth(view, face) for face in self._owed}

    def bargain(self, face: str) -> float:
        owed = self._owed[face]
        return self._worth[face] - 0.05 * (owed.total() + 2 * shortfall(owed, self._held))

    def spoils(self, buy: Buy, take: Take) -> bool:
        """Whether the purchase spends tokens that, after this take instead, would buy a far better card."""
        saved = self._held + Counter(take.gems)
        spent = saved - usual_payment(self._owed[buy.card], self._held) + Counter([CARDS[buy.card].bonus])
        return saved.total() <= MOST_TOKENS and any(
            shortfall(owed, saved) <= saved["gold"] and shortfall(owed, spent) > spent["gold"]
            for face, owed in self._owed.items()
            if self._worth[face] > self._worth[buy.card] + FAR_BETTER
        )

    def after(self, action: Action) -> float:
        if isinstance(action, Take):
            return self._after_gaining(action.gems)
        if isinstance(action, Discard):
            return self._promise(self._held - Counter(action.gems))
        if isinstance(action, Reserve) and action.card:
            chances = self._after_gaining(["gold"] if self._bank["gold"] else [])
            return chances * (1 - RESERVE_COST * (1 + self._reserved)) + 0.01 * self._appeal(action.card, self._held)
        return 0

    def _after_gaining(self, gems: Iterable[Token]) -> float:
        held = self._held + Counter(gems)
        discards = set(combinations(sorted(held.elements()), max(0, held.total() - MOST_TOKENS)))
        return max(self._promise(held - Counter(discard)) for discard in discards)

    def _promise(self, held: Tally) -> float:
        appeals = sorted((self._appeal(face, held) for face in self._owed), reverse=True)
        return sum(appeal * NEXT_BEST**rank for rank, appeal in enumerate(appeals)) + 0.01 * held.total()

    def _appeal(self, face: str, held: Tally) -> float:
        """Its worth, spread over the turns that it will take to buy."""
        owed = self._owed[face]
        if owed.total() > MOST_TOKENS:
            return 0
        lacking = max(0, shortfall(owed, held) - held["gold"])
        unobtainable = max(0, shortfall(owed, self._held + self._bank) - held["gold"])
        return self._worth[face] / (1 + 0.7 * lacking + 2 * unobtainable)


def _worth(view: View, face: str) -> float:
    """In points: its own, a noble's if it brings one, and what its bonus may still do."""
    card, have, score = CARDS[face], bonuses(view, view.seat), points(view, view.seat)
    wishes = [NOBLES[noble].cost - have for noble in view.faces("nobles")]
    gain = card.points + 3 * any(wish <= Counter([card.bonus]) for wish in wishes)
    if view["last_round"] or score + gain >= WINNING_POINTS:
        return 10 * gain
    towards_nobles = sum(1.5 / wish.total() for wish in wishes if card.bonus in wish)
    discount = 1.5 * (1 - score / WINNING_POINTS) / (1 + 0.3 * have[card.bonus])
    return gain + towards_nobles + discount
