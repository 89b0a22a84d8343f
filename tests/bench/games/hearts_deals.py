"""Single deals of Hearts in which one seat plays against three `easy` bots, for the benchmarks that compare bots.

Each is a deal of a match to 100 in which nobody has points yet. Every sixteen deals have each seat with each pass.
"""

import argparse
from random import Random
from statistics import fmean
from time import process_time

from facedown.games.hearts import hearts
from facedown.kit.bots.simulated import turn_of
from facedown.kit.bots.thinking import Budget, ask_bot
from facedown.kit.play.simulation import Setting, Simulation, seed_bytes
from facedown.kit.rules.bot_turn import THINK_SECONDS
from facedown.kit.testing.arena_figures import FEWEST_DEALS, interval

EASY = hearts.bots["easy"]
SETTING = Setting.checked(hearts, 4, {})
REPORT_EVERY = 16


def dealt(number):
    """Returns the start of a deal, and the seat that is measured in it."""
    table = SETTING.full_table.copy()
    table.vars["deal"] = number % 4
    return Simulation(SETTING, table, seed_bytes(number)).after_waiting(), number // 4 % 4


def points_taken(bot, number, seconds):
    """Plays a deal with the bot in the measured seat."""
    (now, measured), random = dealt(number), Random(number)
    deal = now.state.vars["deal"]
    while now.state.vars["deal"] == deal:
        seat = measured if measured in now.state.active else now.state.active[0]
        turn = turn_of(now, seat, random, Budget(seconds, None, process_time))
        now = now.after(ask_bot(bot if seat == measured else EASY, turn), seat)
    return now.state.vars[f"points.{measured}"]


class Timed:
    """A bot, and the processor time that it has taken over each move in which it had a choice."""

    def __init__(self, bot):
        self.bot, self.times = bot, []

    def __call__(self, turn):
        start = process_time()
        action = self.bot(turn)
        if len(turn.legal) > 1:
            self.times.append(process_time() - start)
        return action


def parser_for(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--deals", type=int, default=160)
    parser.add_argument("--first", type=int, default=0, help="the number of the first deal")
    parser.add_argument("--think", type=float, default=THINK_SECONDS, help="processor seconds a move")
    return parser


def _with_interval(values):
    low, high = interval(fmean(values), values)
    return f"{fmean(values):.2f} ({low:.2f} to {high:.2f})"


def compare(players, times, parser, arguments):
    """Prints the points a deal of each player, which is a function of a deal's number, and the paired differences."""
    if arguments.deals < FEWEST_DEALS:
        parser.error(f"an interval takes at least {FEWEST_DEALS} deals")
    points = {name: [] for name in players}
    for count in range(1, arguments.deals + 1):
        for name, play in players.items():
            points[name].append(play(arguments.first + count - 1))
        if count % REPORT_EVERY and count < arguments.deals:
            continue
        print(f"Points a deal after {count} deals, with 95% intervals:")
        for at, (name, own) in enumerate(points.items()):
            spent = f", {fmean(times[name]):.3f} s a choice, at most {max(times[name]):.3f}" if name in times else ""
            print(f"  {name}: {_with_interval(own)}{spent}")
            for other in list(points)[:at]:
                gaps = [mine - theirs for mine, theirs in zip(own, points[other], strict=True)]
                print(f"    minus {other}: {_with_interval(gaps)}", flush=True)
