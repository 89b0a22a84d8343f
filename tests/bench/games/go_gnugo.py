"""`strong` against GNU Go at its default level: `python -m tests.bench.games.go_gnugo --games 100`.

GNU Go is shown what its seat knows: its own stones, and the enemy stones that refusals and captures have given away.
After a refusal it is asked again. Seeing so few enemy stones, it thinks itself far ahead and would pass early, so
`easy` moves for it wherever it would pass. Colours alternate, each game is printed as it ends, and `--first` resumes
a run.
"""

from contextlib import contextmanager
from functools import cache, partial

from facedown.games.phantom_go import phantom_go
from facedown.games.phantom_go.rules.board import EMPTY, STONES, place
from facedown.games.phantom_go.rules.grids import HINT, MARKER, read
from facedown.games.phantom_go.rules.play import Place
from facedown.kit.testing.arena import Entrant
from tests.bench.games.go_match import KOMI, SIZE, match_parser, play_match
from tests.games.phantom_go.gnugo import COLUMNS, GnuGo


def known_board(view):
    """A refused point where no stone could stand, or where one would have captured, was refused for another reason."""
    board = read(view, f"board.{view.seat}").replace(MARKER, EMPTY)
    for point, content in enumerate(read(view, f"hints.{view.seat}")):
        if content == HINT and (placed := place(board, point, 1 - view.seat)) and not placed.captured:
            board = placed.board
    return board


def gnugo_move(gnugo, turn):
    if turn.view.phase == "counting":
        return turn.legal[0]
    allowed = tuple(gnugo.vertex(each.x, each.y) for each in turn.legal if isinstance(each, Place))
    vertex = choice(gnugo, known_board(turn.view), "BW"[turn.view.seat], allowed)
    if vertex == "PASS":
        return phantom_go.bots["easy"](turn)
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


@contextmanager
def gnugo_for(number):
    with GnuGo(SIZE, "--seed", str(number), "--never-resign", "--komi", str(KOMI)) as gnugo:
        yield Entrant("GNU Go", partial(gnugo_move, gnugo))


if __name__ == "__main__":
    play_match(match_parser(__doc__).parse_args(), gnugo_for)
