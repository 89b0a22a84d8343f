"""Saves games of somebody's own `hearts`, as a version without a built-in one stored them.

python -m tests.samples.record_own_hearts PATH/TO/OLD/bin/facedown
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.players import Player, ok
from tests.support.stack import Server, clean_environment

FOLDER = Path(__file__).with_name("own-hearts")


def played(players, moves):
    game = players[0].open("hearts")
    ok(players[1].post(f"/games/{game}/join"))
    for move in range(moves):
        ok(players[move % 2].act(game, players[move % 2].view(game)["legal"][0]))
    return game


if __name__ == "__main__":
    command = sys.argv[1]
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(scratch, args=[f"--game={FOLDER / 'hearts.py'}"], command=command) as server,
    ):
        players = [Player(server, name) for name in ("Ada", "Bo")]
        sample = {
            "tokens": [each.token for each in players],
            "live": played(players, 2),
            "finished": played(players, 6),
        }
        (FOLDER / "games.json").write_text(json.dumps(sample, indent=2) + "\n")
        backup = [command, "backup", FOLDER / "stored.gz", "--data-dir", server.data]
        subprocess.run(backup, env=clean_environment(), check=True)
