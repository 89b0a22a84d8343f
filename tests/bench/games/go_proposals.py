"""Compares the proposed dead stones with GNU Go's: `python -m tests.bench.games.go_proposals GAMES.json`.

GNU Go plays itself, ten games on 13x13 and ten on 19x19. That is slow, so they are kept in the file for the next run.
"""

import json
import sys
import time
from pathlib import Path

from facedown.games.phantom_go import phantom_go
from facedown.games.phantom_go.rules.board import areas, whole_chains
from facedown.kit.testing import Position
from tests.games.phantom_go.gnugo import GnuGo


def self_play(size, seed):
    with GnuGo(size, "--level", "1", "--seed", str(seed), "--never-resign", "--komi", "7.5") as gnugo:
        moves = []
        while moves[-2:] != ["PASS", "PASS"]:
            moves.append(gnugo.ask(f"genmove {'BW'[len(moves) % 2]}"))
        return {"final": gnugo.board(), "komi": 7.5}


def judged(game):
    """By a fresh GNU Go at full strength: the one that played keeps conclusions from its hasty reading."""
    with GnuGo(len(game["final"])) as gnugo:
        for y, row in enumerate(game["final"]):
            for x, content in enumerate(row):
                if content != ".":
                    gnugo.ask(f"play {'B' if content == 'X' else 'W'} {gnugo.vertex(x, y)}")
        return {**game, "dead": gnugo.points("final_status_list dead")}


def propose(board):
    """The proposal for a finished board, and the seconds that it took."""
    position = Position(phantom_go, options={"size": len(board)}, variables={"true_board": board})
    position.act({"type": "pass"})
    position.act({"type": "pass"})
    started = time.perf_counter()
    position.step()
    return position.table["proposal"], time.perf_counter() - started


def lead(game, dead):
    board = "".join(game["final"])
    owners = areas(board, whole_chains(board, dead))
    return owners.count("X") - owners.count("O") - game["komi"]


def report(games):
    phantom_go.warm_up()
    exact = same_winner = slowest = 0
    for game in games:
        proposal, seconds = propose(game["final"])
        ours, theirs = lead(game, proposal), lead(game, game["dead"])
        exact += proposal == sorted(game["dead"])
        same_winner += (ours > 0) == (theirs > 0)
        slowest = max(slowest, seconds)
        print(f"size {len(game['final'])}: {len(proposal)} dead for {len(game['dead'])}, lead {ours} for {theirs}")
    print(f"Of {len(games)}: {exact} exactly alike, {same_winner} with the same winner. Slowest: {slowest:.2f} s")


if __name__ == "__main__":
    kept = Path(sys.argv[1])
    if not kept.exists():
        kept.write_text(json.dumps([self_play(size, seed) for size in (13, 19) for seed in range(1, 11)]))
    report(list(map(judged, json.loads(kept.read_text()))))
