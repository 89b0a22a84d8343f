"""Zing's search: what a seat knows, put in the terms of `playouts`."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from facedown.games.zing import playouts as fast
from facedown.games.zing.memory import Memory, recall
from facedown.games.zing.rules import points
from facedown.kit import PLAYING_CARDS, Turn, View, rank

BATCH = 200
ENOUGH = 2000
CODES = {card: 4 * rank(card) + points([card]) for card in PLAYING_CARDS.faces}


class Picture(NamedTuple):
    """The arguments of `playouts.compare`."""

    state: fast.Numbers
    world: fast.Numbers
    unknown: fast.Numbers
    clues: fast.Numbers


def best_card(turn: Turn) -> str:
    known = picture(turn.view, recall(turn.history), turn.random)
    hand = turn.view.faces(f"hand.{turn.view.seat}")
    leads = np.zeros(len(hand))
    for playouts in turn.batches(BATCH, ENOUGH):
        leads += fast.compare(*known, playouts, turn.random.getrandbits(32))
    return hand[leads.argmax()]


def warm_up() -> None:
    nothing = np.zeros(0, np.int64)
    fast.compare(np.zeros(fast.FACTS, np.int64), nothing, nothing, np.zeros((0, fast.FACTS), np.int64), 0, 0)


def picture(view: View, memory: Memory, random: Random) -> Picture:
    """Points already captured are left out, since no move changes them."""
    pile = view.faces("pile")
    captured = {*memory.captured, *view.faces("won.0"), *view.faces("won.1")}
    state = np.zeros(fast.FACTS, np.int64)
    state[fast.SEATS], state[fast.MOVER] = len(view.seats), view.seat
    state[fast.TAKER] = {0: 1, 1: -1, None: 0}[view["last_capture"]]
    state[fast.SURPLUS] = view.count("won.0") - view.count("won.1")
    _set_pile(state, pile, captured)

    places: list[str | None] = []
    for seat in view.seats:
        hand = _hand(view, seat, [card for card in memory.holders if card not in (*captured, *pile)], memory)
        state[fast.START + seat], state[fast.HELD + seat] = len(places), len(hand)
        places += [*hand, *(choice.card for choice in reversed(memory.choices) if choice.seat == seat)]
    stock = hands_to_come(view)
    state[fast.STOCK], state[fast.ROUNDS] = len(places), len(stock) // (4 * len(view.seats))
    places += stock

    # Without a full history, some of these have been captured. They lie beyond the stock, where nobody is dealt them.
    unseen = sorted(CODES.keys() - {*places, *captured, *pile})
    random.shuffle(unseen)
    places += [None] * (len(unseen) - places.count(None))
    world = np.array([CODES[card or unseen.pop()] for card in places], np.int64)
    unknown = np.array([at for at, card in enumerate(places) if card is None], np.int64)
    return Picture(state, world, unknown, _clues(state, memory))


def _hand(view: View, seat: int, unplayed: Iterable[str], memory: Memory) -> list[str | None]:
    stack = f"hand.{seat}"
    known = view.faces(stack) if seat == view.seat else [card for card in unplayed if memory.holders[card] == stack]
    return [*known, *[None] * (view.count(stack) - len(known))]


def hands_to_come(view: View) -> list[str | None]:
    """The stock, hand by hand. Only the cards at its bottom are known."""
    shown = view.faces("stock")
    stock = [*[None] * (view.count("stock") - len(shown)), *reversed(shown)]
    lap = 2 * len(view.seats)
    return [
        stock[first + 2 * seat + offset]
        for first in range(0, len(stock) - 2 * lap + 1, 2 * lap)
        for seat in view.seats
        for offset in (0, 1, lap, lap + 1)
    ]


def _clues(now: fast.Numbers, memory: Memory) -> fast.Numbers:
    state, clues = now.copy(), []
    for choice in reversed(memory.choices):
        state[fast.MOVER] = choice.seat
        state[fast.HELD + choice.seat] += 1
        if choice.seat != now[fast.MOVER]:
            _set_pile(state, choice.pile, choice.captured)
            clues.append(state.copy())
    return np.array(clues, np.int64).reshape(-1, fast.FACTS)


def _set_pile(state: fast.Numbers, pile: Sequence[str], captured: Iterable[str]) -> None:
    shown = [CODES[card] >> 2 for card in (*pile, *captured)]
    state[fast.TOP], state[fast.SIZE], state[fast.STAKE] = rank(pile[-1]) if pile else 0, len(pile), points(pile)
    state[fast.HIDDEN] = len(CODES) - len(shown)
    state[fast.SHOWN :] = [shown.count(each) for each in range(fast.FACTS - fast.SHOWN)]
