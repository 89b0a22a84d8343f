"""GNU Go as an oracle, and the comparison of our referee with it."""

import os
import shutil
import subprocess
from collections import Counter
from random import Random

from facedown.games.phantom_go import phantom_go
from facedown.games.phantom_go.rules.board import place
from facedown.kit.testing import Position

COLUMNS = "ABCDEFGHJKLMNOPQRST"
RULES = ["--chinese-rules", "--positional-superko", "--forbid-suicide"]


class GnuGo:
    def __init__(self, size, *args):
        # Debian keeps it in /usr/games, which is often not on the PATH.
        program = shutil.which("gnugo", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
        assert program, "These tests need GNU Go: apt-get install gnugo, or brew install gnu-go."
        self.size = size
        self._process = subprocess.Popen(
            [program, "--mode", "gtp", *RULES, *args], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.ask(f"boardsize {size}")

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._process.communicate("quit\n")

    def ask(self, command):
        print(command, file=self._process.stdin, flush=True)
        answer = ""
        while (line := self._process.stdout.readline()).strip():
            answer += line
        assert answer.startswith("="), f"{command}: {answer}"
        return answer[1:].strip()

    def vertex(self, x, y):
        return f"{COLUMNS[x]}{self.size - y}"

    def points(self, command):
        return sorted([COLUMNS.index(each[0]), self.size - int(each[1:])] for each in self.ask(command).split())

    def board(self):
        cells = [["."] * self.size for _ in range(self.size)]
        for colour, stone in zip("BW", "XO", strict=True):
            for x, y in self.points(f"list_stones {colour}"):
                cells[y][x] = stone
        return ["".join(row) for row in cells]

    def prisoners(self):
        return [int(self.ask(f"captures {colour}")) for colour in "BW"]


def compare_tries(size, tries, seed):
    """Plays random games in both, asserting that they agree after every try. Returns what came up, by kind."""
    random, seen = Random(seed), Counter()
    while seen["tries"] < tries:
        position = Position(phantom_go, options={"size": size})
        with GnuGo(size) as oracle:
            while position.table.phase == "play" and seen["tries"] < tries:
                _compare_try(position, oracle, random, seen)
    return seen


def _compare_try(position, oracle, random, seen):
    before = position.table
    [seat] = before.active
    colour, offered = "BW"[seat], [[each.x, each.y] for each in position.match.offered(seat)[:-1]]
    if not offered:
        position.act({"type": "pass"})
        oracle.ask(f"play {colour} pass")
        return
    # Playing back into a capture is what finds kos.
    emptied = [point for point in (before["said"] or {}).get("captured", ()) if point in offered]
    x, y = random.choice(emptied if emptied and random.random() < 0.7 else offered)
    legal = oracle.ask(f"is_legal {colour} {oracle.vertex(x, y)}") == "1"
    position.act({"type": "place", "x": x, "y": y})
    after = position.table
    assert (after["said"]["what"] == "played") == legal, (colour, x, y, before["true_board"])
    if legal:
        oracle.ask(f"play {colour} {oracle.vertex(x, y)}")
        assert (after["true_board"], after["prisoners"]) == (oracle.board(), oracle.prisoners())
        seen["captures"] += bool(after["said"]["captured"])
    elif before["true_board"][y][x] != ".":
        seen["occupied"] += 1
    else:
        seen["repetitions" if place("".join(before["true_board"]), y * oracle.size + x, seat) else "suicides"] += 1
    seen["tries"] += 1
