"""Hold'em's easy bot: it rates its cards by rules of thumb, bets good ones, and calls if the price is right."""

from collections import Counter

from facedown.games.holdem import Call, Check, Fold, Raise, all_in_bet, best_hand, by_seat, in_hand, owed
from facedown.kit import Action, Turn, rank, suit

TWO_PAIR, STRAIGHT = 2, 4
BLUFFS = 0.1
"""How often the bot bets a poor hand, when nobody has bet and it has few rivals."""


def easy(turn: Turn) -> Action:
    view = turn.view
    hole, board = view.faces(f"hole.{view.seat}"), view.faces("board")
    price, pot = owed(view), sum(by_seat(view, "paid"))
    rivals, blinds_left = len(in_hand(view, view.seat)) - 1, all_in_bet(view, view.seat) / view["big_blind"]
    rating = (made_hand(hole, board) if board else starting_hand(hole)) - 0.015 * (rivals - 1)
    # The more the others have bet, the better their cards are likely to be. A short stack cannot wait for better ones.
    stake = min(view["high_bet"], all_in_bet(view, view.seat))
    danger = min(1, price / (pot - price + 1)) if board else min(1, (stake / view["big_blind"] - 1) / 12)
    danger = max(danger, price / all_in_bet(view, view.seat)) * min(1, blinds_left / 10)

    raises = [action for action in turn.legal if isinstance(action, Raise)]
    is_bluff = bool(board) and not price and rivals <= 2 and turn.random.random() < BLUFFS
    if raises and (rating >= (0.65 + 0.25 * danger + 0.1 * bool(board and price)) or is_bluff):
        wanted = view["high_bet"] + (pot + price) * (1 if rating >= 0.8 else 0.5)
        return min(raises, key=lambda action: abs(action.to - wanted))
    if not price:
        return Check()
    is_cheap = price <= rating * (pot + price) / 3
    return Call() if is_cheap or rating >= 0.42 + 0.22 * danger else Fold()


def starting_hand(hole: list[str]) -> float:
    """Rates two cards from about 0.15, for three and two, to 0.95, for two aces."""
    low, high = sorted(map(rank, hole))
    if low == high:
        return 0.53 + 0.03 * high
    return 0.036 * high + 0.014 * low + 0.03 * (suit(hole[0]) == suit(hole[1])) + 0.02 * (high - low == 1)


def made_hand(hole: list[str], board: list[str]) -> float:
    """Rates, from 0 to 1, what the two cards add to the board, which everybody has."""
    kind, ranks, _ = best_hand(hole + board)
    shared, own = sorted(map(rank, board), reverse=True), [rank(card) for card in hole]
    if kind >= STRAIGHT:
        return 0.95 if len(board) < 5 or kind > best_hand(board)[0] else 0.6
    paired = [each for each in ranks if each in own and (own + shared).count(each) > 1]
    if paired and (kind > TWO_PAIR or len(paired) > 1):
        return 0.88
    if paired:
        return 0.75 if paired[0] >= shared[0] else 0.6 if paired[0] >= shared[1] else 0.52
    return 0.55 if len(board) < 5 and is_drawing(hole, board) else 0.025 * max(own)


def is_drawing(hole: list[str], board: list[str]) -> bool:
    """Whether the hand has four cards of a suit, or four in a row, with one of its own among them."""
    suits, ranks = Counter(map(suit, hole + board)), set(map(rank, hole + board))
    runs = [range(low, low + 4) for low in range(2, 11) if ranks.issuperset(range(low, low + 4))]
    return any(suits[suit(card)] == 4 or any(rank(card) in run for run in runs) for card in hole)
