"""From a seat's view and actions to the fast model's state and moves."""

from collections import Counter

import numpy as np

from facedown.games.splendor import model as m
from facedown.games.splendor.actions import Buy, Discard, Noble, Reserve, Take
from facedown.games.splendor.components import NOBLES, TIER_DECKS, TIERS
from facedown.games.splendor.holdings import MOST_RESERVED, bank, bonuses, market, points, tokens
from facedown.games.splendor.rounds import SHOWN_PER_TIER
from facedown.kit import Action, View

PHASES = {"turn": m.ACTING, "discard": m.DISCARDING, "noble": m.CHOOSING}
BACKS = {deck.name: -tier for tier, deck in TIER_DECKS.items()}


def state_of(view: View) -> m.Numbers:
    """For the seat to move. A card reserved from the market stays face up, so history would add nothing."""
    state = np.zeros(m.SIZE, np.int64)
    state[m.SEATS], state[m.MOVER], state[m.PHASE] = len(view.seats), view.seat, PHASES[str(view.phase)]
    state[m.ROUND], state[m.LAST_ROUND], state[m.BANK] = view["round"], view["last_round"], m.packed(bank(view))
    state[m.WAITING] = sum(1 << list(NOBLES).index(face) for face in view.faces("nobles"))
    seen = set(market(view))
    for seat in view.seats:
        state[m.PASSED] |= (view[f"last_turn.{seat}"].keys() == {"passed"}) << seat
        state[m.HELD + seat], state[m.BONUSES + seat] = m.packed(tokens(view, seat)), m.packed(bonuses(view, seat))
        state[m.POINTS + seat], state[m.BOUGHT + seat] = points(view, seat), view.count(f"bought.{seat}")
        _lay_out(state, m.RESERVED + MOST_RESERVED * seat, view, f"reserved.{seat}")
        seen.update(view.faces(f"bought.{seat}"), view.faces(f"reserved.{seat}"))
    for tier in TIERS:
        _lay_out(state, m.MARKET + SHOWN_PER_TIER * (tier - 1), view, f"market.{tier}")
        unseen = [card for card, face in enumerate(m.FACES) if m.TIER[card] == tier and face not in seen]
        state[m.DECK + tier], state[m.UNSEEN_COUNT + tier] = view.count(f"deck.{tier}"), len(unseen)
        state[m.UNSEEN + m.LARGEST_TIER * (tier - 1) :][: len(unseen)] = unseen
    return state


def move_of(action: Action) -> int:
    match action:
        case Take(gems=gems):
            return m.TAKE + m.KINDS * m.packed(Counter(gems))
        case Discard(gems=gems):
            return m.DISCARD + m.KINDS * m.packed(Counter(gems))
        case Buy(card=face):
            return m.BUY + m.KINDS * m.FACES.index(face)
        case Reserve(card=str(face)):
            return m.RESERVE + m.KINDS * m.FACES.index(face)
        case Reserve(tier=int(tier)):
            return m.RESERVE_UNSEEN + m.KINDS * tier
        case Noble(noble=face):
            return m.NOBLE + m.KINDS * list(NOBLES).index(face)
    return m.PASS


def _lay_out(state: m.Numbers, first: int, view: View, stack: str) -> None:
    for place, card in enumerate(view.cards(stack), first):
        if card:
            state[place] = m.FACES.index(card.face) if card.face else BACKS[str(card.deck)]
