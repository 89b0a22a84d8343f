"""Measures the generic search on Hearts, one seat against three `easy`: `python -m tests.bench.games.hearts_search`.

The search is given a Hearts that has no bots, or with `--with-easy` one that lacks only `strong`. It starts with no
practice, as in a new process, and the deals in which it is still practising count like the others.
"""

from dataclasses import replace
from functools import partial

from facedown.games.hearts import hearts
from facedown.kit.bots.thinking import bot_for
from tests.bench.games.hearts_deals import EASY, Timed, compare, parser_for, points_taken

if __name__ == "__main__":
    parser = parser_for(__doc__)
    parser.add_argument("--with-easy", action="store_true", help="let the search use easy")
    arguments = parser.parse_args()
    search = Timed(bot_for(replace(hearts, bots={"easy": EASY} if arguments.with_easy else {}), "strong"))
    bots = {"easy": EASY, "search": search}
    players = {name: partial(points_taken, bot, seconds=arguments.think) for name, bot in bots.items()}
    compare(players, {"search": search.times}, parser, arguments)
