"""`strong` against GNU Go at its default level: `python -m tests.bench.go_gnugo --games 100`.

GNU Go is shown what its seat knows: its own stones, and the enemy stones that refusals and captures have given away.
After a refusal it is asked again. Colours alternate, each game is printed as it ends, and `--first` resumes a run.
"""

import argparse
import time
from functools import cache, partial

from facedown.games.phantom_go import phantom_go
from facedown.games.phantom_go.rules.board import EMPTY, STONES, place
from facedown.games.phantom_go.rules.grids import HINT, MARKER, read
from facedown.games.phantom_go.rules.play import Pass, Place
from facedown.kit.bots.thinking import Budget
from facedown.kit.testing.arena import Entrant, play
from facedown.kit.testing.arena_figures import rate
from tests.games.phantom_go.gnugo import COLUMNS, GnuGo

OPTIONS = {"size": 9, "komi": 7.5}


def known_board(view):
    """A refused point where no stone could stand, or where one would have captured, was refused for another reason."""
    board = read(view, f"board.{view.seat}").replace(MARKER, EMPTY)
    for point, content in enumerate(read(view, f"hints.{view.seat}")):
        if content == HINT and (placed := place(board, point, 1 - view.seat)) and not placed.captured:
            board = placed.board
    return board


def gnugo_move(gnugo, restless, turn):
    if turn.view.phase == "counting":
        return turn.legal[0]
    allowed = tuple(gnugo.vertex(each.x, each.y) for each in turn.legal if isinstance(each, Place))
    vertex = choice(gnugo, known_board(turn.view), "BW"[turn.view.seat], allowed)
    if vertex == "PASS":
        return phantom_go.bots["easy"](turn) if restless else Pass()
    return Place(x=COLUMNS.index(vertex[0]), y=gnugo.size - int(vertex[1:]))


@cache
def choice(gnugo, board, colour, allowed):
    """Cached, because once it has passed it is shown the same board turn after turn."""
    gnugo.ask("clear_board")
    for point, content in enumerate(board):
        if content != EMPTY:
            gnugo.ask(f"play {'BW'[STONES.index(content)]} {gnugo.vertex(point % gnugo.size, point // gnugo.size)}")
    vertex = gnugo.ask(f"reg_genmove {colour}")
    if vertex == "PASS" or vertex in allowed:
        return vertex
    return gnugo.ask(f"restricted_genmove {colour} {' '.join(allowed)}") if allowed else "PASS"


def strong_wins(number, budget, restless):
    with GnuGo(OPTIONS["size"], "--seed", str(number + 1), "--never-resign", "--komi", str(OPTIONS["komi"])) as gnugo:
        entrants = [
            Entrant("strong", phantom_go.bots["strong"]),
            Entrant("GNU Go", partial(gnugo_move, gnugo, restless)),
        ]
        return play(phantom_go, entrants, number, OPTIONS, budget) == [0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument(
        "--first", type=int, default=1, help="the number of the first game; odd games give strong Black"
    )
    parser.add_argument("--think", type=float, default=0.2, help="seconds of processor time for each try")
    parser.add_argument("--restless", action="store_true", help="where GNU Go would pass, easy moves for it")
    arguments = parser.parse_args()
    phantom_go.warm_up()
    wins = 0
    for played, number in enumerate(range(arguments.first, arguments.first + arguments.games), 1):
        won = strong_wins(number - 1, Budget(arguments.think, clock=time.process_time), arguments.restless)
        wins += won
        share, low, high = rate(wins, played)
        print(
            f"Game {number}: strong {'won' if won else 'lost'} as {'Black' if number % 2 else 'White'}. "
            f"{wins} of {played} won, {share:.1%} (95%: {low:.1%} to {high:.1%})",
            flush=True,
        )


if __name__ == "__main__":
    main()
