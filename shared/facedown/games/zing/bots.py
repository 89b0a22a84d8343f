"""Zing's bots. `easy` looks one move ahead and remembers nothing; `strong` counts cards and searches."""

from facedown.games.zing.rules import JACK, Play, captures, points, zing_points
from facedown.kit import Action, Turn, View, rank

CARD_WORTH = 0.2
"""What one card is worth in points, as its share of the points for having most cards."""
JACK_WORTH = 2.0
"""What a jack in hand can expect to take later, its own point included."""
MATCH_CHANCE = 0.08
"""The chance that the next player holds one particular unseen card."""


def easy(turn: Turn) -> Action:
    hand = turn.view.faces(f"hand.{turn.view.seat}")
    turn.random.shuffle(hand)
    return Play(card=max(hand, key=lambda card: _worth(card, turn.view)))


def _worth(card: str, view: View) -> float:
    pile = view.faces("pile")
    stake = points([*pile, card]) + CARD_WORTH * (len(pile) + 1)
    spent = JACK_WORTH if rank(card) == JACK else 0
    if captures(card, pile):
        return stake + zing_points(card, pile) - spent
    in_sight = [
        face for stack in (f"hand.{view.seat}", "pile", "stock", "won.0", "won.1") for face in view.faces(stack)
    ]
    unseen = 4 - sum(rank(face) == rank(card) for face in in_sight)
    risk = MATCH_CHANCE * unseen * (stake + (0 if pile else zing_points(card, [card])))
    return -risk - points([card]) - 2 * spent


def strong(turn: Turn) -> Action:
    if len(turn.legal) == 1:
        return turn.legal[0]
    from facedown.games.zing import search

    return Play(card=search.best_card(turn))


def warm_up() -> None:
    """Compiles the playouts, or loads them from Numba's cache."""
    from facedown.games.zing import search

    search.warm_up()
