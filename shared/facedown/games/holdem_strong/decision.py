"""Choosing the action, and the size of a raise."""

from math import prod
from random import Random

from facedown.games.holdem import Call, Check, Fold, Raise
from facedown.games.holdem_strong.betting import Betting, remembered_hands
from facedown.games.holdem_strong.equity import showdowns
from facedown.games.holdem_strong.habits import Habits, opening_share, usual_shares
from facedown.games.holdem_strong.holdings import holding_of, numbers
from facedown.games.holdem_strong.ranges import PLAYABILITY, Range, ranking_on
from facedown.games.holdem_strong.values import Prospects
from facedown.kit import Action, Turn

SHORT_STACK = 12
"""With up to this many big blinds at stake, the bot's only raise before the flop is all in."""


def warm_up() -> None:
    ranking_on(())


def strong(turn: Turn) -> Action:
    view = turn.view
    hole, board = numbers(view.faces(f"hole.{view.seat}")), numbers(view.faces("board"))
    prospects = _prospects(turn, hole, board)
    betting, owed = prospects.betting, prospects.betting.owed(view.seat)
    staying = prospects.value(owed)
    passive = Check() if not owed else Call() if staying.chips > 0 else Fold()
    raises = _raises(turn, prospects)
    if not raises:
        return passive
    is_unopened = not board and not betting.raises and owed > 0
    if is_unopened and not _is_short(turn, betting):
        # A first raise pays off over several streets, which a look at this street alone misjudges.
        is_good_enough = ranking_on(()).share_better[holding_of(hole)] < _opening_share(prospects)
        return next(iter(raises.values())) if is_good_enough else passive
    if is_unopened and not betting.acted & prospects.ranges.keys():
        # A short stack that merely called would be driven out by an all-in bet.
        passive, staying = Fold(), staying._replace(chips=0)

    values = {chips: prospects.value(chips) for chips in raises}
    best = max(values, key=lambda chips: values[chips].chips)
    margin = turn.random.uniform(*_margin(betting, view.seat, best, values[best].equity))
    return raises[best] if values[best].chips > max(0, staying.chips) + margin * sum(betting.paid) else passive


def _prospects(turn: Turn, hole: list[int], board: list[int]) -> Prospects:
    view, hands = turn.view, remembered_hands(turn)
    betting = Betting.in_view(view, sum(move.name == "raise" and move.spot.board == len(board) for move in hands[-1]))
    ranges = {}
    for rival in betting.live:
        if rival != view.seat:
            habits = Habits(move for hand in hands for move in hand if move.seat == rival)
            ranges[rival] = Range(habits, [move for move in hands[-1] if move.seat == rival], hole, board)
    playability = 0 if board else float(PLAYABILITY[holding_of(hole)])
    return Prospects(view.seat, betting, ranges, showdowns(turn, hole, board), playability)


def _is_short(turn: Turn, betting: Betting) -> bool:
    seat = turn.view.seat
    return bool(betting.paid[seat] + betting.stake(seat) <= SHORT_STACK * turn.view["big_blind"])


def _raises(turn: Turn, prospects: Prospects) -> dict[int, Raise]:
    """Returns the raises worth a thought, by the chips that each puts in. The ordinary one is first.

    The sizes do not depend on the bot's cards, which they would give away.
    """
    view, betting = turn.view, prospects.betting
    offered = [action.to for action in turn.legal if isinstance(action, Raise)]
    if not offered:
        return {}
    bet, stake, owed = view[f"bet.{view.seat}"], betting.stake(view.seat), betting.owed(view.seat)
    pot, small_blind = sum(betting.paid) + owed, view["big_blind"] // 2
    wanted = round((view["high_bet"] + pot * _share_of_pot(turn.random, prospects)) / small_blind) * small_blind
    amounts = [max(wanted, min(offered))]
    # After putting in so much of its stack, the bot could no longer fold.
    if amounts[0] - bet > 0.45 * stake or (not betting.board and _is_short(turn, betting)):
        amounts = [max(offered)]
    elif stake - owed <= (1.5 if betting.board else 5) * pot:
        amounts.append(max(offered))
    return {to - bet: Raise(to=to) for to in amounts}


def _share_of_pot(random: Random, prospects: Prospects) -> float:
    betting = prospects.betting
    if not betting.board:
        is_last = betting.live[-1] == prospects.seat
        return 0.6 if not betting.raises and betting.owed(prospects.seat) else 0.8 if is_last else 1.0
    if _folding(prospects) < 0.5:
        return 1.0
    return random.choice((0.4, 0.55, 0.7) if betting.board == 3 else (0.55, 0.7, 0.85))


def _folding(prospects: Prospects) -> float:
    """Returns how much more often than usual all the rivals fold to a raise."""
    betting, seat = prospects.betting, prospects.seat
    raised = betting.after(seat, betting.owed(seat) + sum(betting.paid))
    spots = [(held.habits, raised.spot(rival)) for rival, held in prospects.ranges.items() if raised.owed(rival)]
    return prod((1 - habits.shares(spot).stays) / (1 - usual_shares(spot).stays) for habits, spot in spots)


def _opening_share(prospects: Prospects) -> float:
    spot = prospects.betting.spot(prospects.seat)
    callers = spot.rivals - spot.behind
    return float(opening_share(spot) * min(1.6, max(0.6, _folding(prospects))) * 0.6**callers)


def _margin(betting: Betting, seat: int, chips: int, equity: float) -> tuple[float, float]:
    """Returns the bounds of the share of the pot by which a raise must beat the other actions.

    The margin is drawn at random, so that the same cards are not always played alike. A bluff mostly needs more: the
    rivals would soon call a player that took every chance to bluff, as they would fold to one that took none.
    """
    is_all_in = chips >= betting.stake(seat)
    if is_all_in and not betting.board:
        return 0, 0
    if equity > 0.5:
        return -0.03, 0.05
    return (0, 0.2) if is_all_in or betting.owed(seat) else (-0.08, 0.18)
