"""What Hold'em's `strong` wins from fixed opponents: `python -m tests.bench.games.holdem_opponents`.

Every hand starts with equal stacks, and each deal is played once from every seat. Within a match the bots remember the
earlier hands, as at a table; with `--match 1` there are none. One match, from all the seats, is one sample.
"""

import argparse
import time
from collections import deque
from dataclasses import replace
from functools import cache, partial
from random import Random
from statistics import fmean

from facedown.games.holdem import Call, Check, Raise, holdem, play_on, start_hand, update
from facedown.games.holdem_strong.holdings import holding_of, numbers
from facedown.games.holdem_strong.ranges import ranking_on
from facedown.kit.bots.thinking import Budget, ask_bot, turn_in_view
from facedown.kit.core.layout import seat_viewer
from facedown.kit.play.simulation import Setting, Simulation, seed_bytes
from facedown.kit.rules.bot_turn import REMEMBERED_EVENTS
from facedown.kit.testing.arena_figures import interval

BIG_BLIND = 20


def raises(turn):
    return sorted((action for action in turn.legal if isinstance(action, Raise)), key=lambda action: action.to)


def always_call(turn):
    return Check() if Check() in turn.legal else Call()


def always_raise(turn):
    """Raises by the least amount."""
    return next(iter(raises(turn)), always_call(turn))


def always_raise_pot(turn):
    pot_sized = [action for action in raises(turn) if action.to >= 3 * turn.view["high_bet"] + turn.view["pot"]]
    return next(iter(pot_sized or raises(turn)[-1:]), always_call(turn))


def best_fifth(turn):
    """Goes all in with the best fifth of starting hands, and otherwise checks or folds."""
    holding = holding_of(numbers(turn.view.faces(f"hole.{turn.view.seat}")))
    if ranking_on(()).share_better[holding] > 0.2:
        return turn.legal[0]
    return next(reversed(raises(turn)), always_call(turn))


OPPONENTS = {
    "easy": holdem.bots["easy"],
    "always-call": always_call,
    "always-raise": always_raise,
    "always-raise-pot": always_raise_pot,
    "best-fifth": best_fifth,
}


def start_last_hand(button, table):
    """Sets up the second of two hands, because the first always has its button at seat 0."""
    update(table, {f"chips.{seat}": table.options.chips for seat in table.seats})
    update(table, {"hands": 2, "hand_number": 1, "button": (button - 1) % len(table.seats)})
    table.enter("betting")
    play_on(table, start_hand(table))


@cache
def one_hand(seats, button, stack):
    options = {"hands": 2, "chips": stack * BIG_BLIND, "big_blind": BIG_BLIND}
    return Setting.checked(replace(holdem, setup=partial(start_last_hand, button)), seats, options)


def winnings(bots, seat, deals, stack):
    """Plays one match, and returns the big blinds that a seat has won. The opponents above need no history."""
    history, random, won = deque(maxlen=REMEMBERED_EVENTS), Random(f"{deals[0]} {seat}"), 0
    for deal in deals:
        now = Simulation.start(one_hand(len(bots), deal % len(bots), stack), seed_bytes(deal))
        while not now.state.result:
            [mover] = now.state.active
            told = [*history, *now.events_of(seat_viewer(seat))] if mover == seat else ()
            turn = turn_in_view(holdem, now.view(mover), random, told, Budget(clock=time.process_time), ())
            now = now.after(ask_bot(bots[mover], turn), mover)
        history += now.events_of(seat_viewer(seat))
        won += now.state.result["scores"][seat] / BIG_BLIND - stack
    return won


def per_hundred_hands(opponent, seats, deals, stack):
    tables = [[holdem.bots["strong"] if each == seat else opponent for each in range(seats)] for seat in range(seats)]
    return 100 * sum(winnings(bots, seat, deals, stack) for seat, bots in enumerate(tables)) / (seats * len(deals))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", nargs="+", choices=OPPONENTS, default=OPPONENTS)
    parser.add_argument("--seats", type=int, choices=holdem.seats, default=2)
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--match", type=int, default=50, help="the hands in a match")
    parser.add_argument("--stack", type=int, default=50, help="each seat's big blinds")
    parser.add_argument("--first", type=int, default=0, help="the number of the first deal")
    arguments = parser.parse_args()
    if min(arguments.match, arguments.stack) < 1 or arguments.first < 0:
        parser.error("--match and --stack are at least 1, and --first at least 0")
    if arguments.deals < 5 * arguments.match:
        parser.error("an interval takes the deals of at least 5 matches")
    holdem.warm_up()
    starts = range(arguments.first, arguments.first + arguments.deals - arguments.match + 1, arguments.match)
    for name in arguments.against:
        rates = [
            per_hundred_hands(OPPONENTS[name], arguments.seats, range(start, start + arguments.match), arguments.stack)
            for start in starts
        ]
        low, high = interval(mean := fmean(rates), rates)
        print(
            f"{name}: {mean:+.0f} big blinds per 100 hands (95%: {low:+.0f} to {high:+.0f}), "
            f"in {len(rates) * arguments.match * arguments.seats:,} hands",
            flush=True,
        )
