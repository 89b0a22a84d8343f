"""Measures how often Werewolf's village wins, by the bots on each side: `python -m tests.bench.games.werewolf_sides`.

The arena's command gives each seat a bot before the roles are dealt. Here the role picks the bot, in the same arena.
"""

import argparse
from dataclasses import replace
from functools import partial

from facedown.games.werewolf import role, werewolf
from facedown.kit.bots.thinking import Budget
from facedown.kit.play.simulation import Setting
from facedown.kit.testing.arena import Entrant, finishes, play_out
from facedown.kit.testing.arena_figures import rate

MATCHES = ["easy/easy", "strong/easy", "deaf/easy", "easy/strong", "strong/strong", "deaf/deaf"]
BOTS = {**werewolf.bots, "deaf": lambda turn: werewolf.bots["strong"](replace(turn, talk=()))}


def by_role(village, wolves, turn):
    return BOTS[wolves if role(turn.view, turn.view.seat) == "wolf" else village](turn)


def village_wins(match, seats, deals):
    entrants = [Entrant(match, partial(by_role, *match.split("/")))] * seats
    setting, wins = Setting.checked(werewolf, seats, {}), 0
    # The arena plays each deal in every rotation of the seats, and one of those is enough here.
    for number in (deal * seats for deal in deals):
        ended = finishes(play_out(setting, entrants, number, Budget()), number)
        wins += any(each.side == "village" and each.outcome == "won" for each in ended)
    return rate(wins, len(deals))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seats", type=int, nargs="+", choices=werewolf.seats, default=[5, 7, 9])
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--first-deal", type=int, default=100_000, help="The bots were tuned on lower ones")
    parser.add_argument(
        "--matches",
        nargs="+",
        choices=[f"{village}/{wolves}" for village in BOTS for wolves in BOTS],
        default=MATCHES,
        help="The village's bot and the wolves'. `deaf` is `strong` with the talk withheld",
    )
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("--games must be at least 1")
    for seats in arguments.seats:
        for match in arguments.matches:
            won = village_wins(match, seats, range(arguments.first_deal, arguments.first_deal + arguments.games))
            print(f"{seats} seats, {match}: {won.share:.1%} ({won.low:.1%} to {won.high:.1%})", flush=True)
