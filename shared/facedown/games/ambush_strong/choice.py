"""Choosing a move: its value by the plans, plus its value by the deepest look-ahead that the budget allows."""

from contextlib import suppress
from math import inf

from facedown.games.ambush import Deploy, March, marches
from facedown.games.ambush_strong.arrangement import arrangement
from facedown.games.ambush_strong.beliefs import read_board
from facedown.games.ambush_strong.history import past_moves
from facedown.games.ambush_strong.lookahead import Lookahead, OutOfTime
from facedown.games.ambush_strong.pieces import Enemies, Move, OwnPieces
from facedown.games.ambush_strong.plans import Plans
from facedown.games.ambush_strong.stakes import Stakes
from facedown.kit import Action, Turn

SHALLOW, DEEP = 2, 4
"""How many moves are searched, counting both sides'. The shallow search is always finished, whatever the budget."""
POSITIONS_PER_PLAYOUT = 50
WHIM = 0.03
"""The most that chance adds to a move's value, so that equal moves are not always chosen alike."""


def strong(turn: Turn) -> Action:
    view = turn.view
    if view.phase == "deploying":
        return Deploy(pieces=arrangement(view.seat, turn.random))
    past, quiet_moves = past_moves(turn.history), view["quiet_moves"]
    own, enemies = read_board(view, past)
    flag = next(square for square, piece in own.items() if piece.face == "flag")
    stakes = Stakes(own, view.faces(f"lost.{1 - view.seat}"), quiet_moves)
    moves = list(marches(view.pieces("board"), view.seat))
    for start, end in moves:
        if end in enemies and stakes.ends_the_game(own[start], enemies[end]):
            return March(from_=start, to=end)
    recent = [move for move in past[max(0, len(past) - quiet_moves) :] if move.seat == view.seat]
    plans = Plans(own, enemies, flag, stakes, recent)
    planned = {move: plans.value(move) + WHIM * turn.random.random() for move in moves}
    lookahead = Lookahead(stakes, flag)
    moves.sort(key=planned.__getitem__, reverse=True)
    moves = _ranked(moves, planned, lookahead, own, enemies, SHALLOW)
    if turn.playouts is None:
        lookahead.must_stop = turn.time_is_up
    else:
        most = turn.playouts * POSITIONS_PER_PLAYOUT
        lookahead.must_stop = lambda: lookahead.positions > most
    with suppress(OutOfTime):
        moves = _ranked(moves, planned, lookahead, own, enemies, DEEP)
    start, end = moves[0]
    return March(from_=start, to=end)


def _ranked(
    moves: list[Move], planned: dict[Move, float], lookahead: Lookahead, own: OwnPieces, enemies: Enemies, depth: int
) -> list[Move]:
    """Returns the moves with the best one first. The others are searched only until they are seen to be worse."""
    values, best = {}, -inf
    for move in moves:
        values[move] = planned[move] + lookahead.after(move, own, enemies, depth, best - planned[move])
        best = max(best, values[move])
    return sorted(moves, key=values.__getitem__, reverse=True)
