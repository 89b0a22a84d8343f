"""Plays real games through the referee: `python -m tests.bench.games.go_records RECORDS.json`.

The file holds `{"games": [...]}`, each with `file`, `size`, `komi`, `moves` (`[colour, x, y]` or `[colour, "pass"]`),
`final` (rows), `captured_by`, `ko_bans` (`[move, x, y]`), `superko_at`, `area_all_alive` and `result`, and, where
removing `dead` gives that result, `result_reproduced`.
"""

import json
import sys
from pathlib import Path

from facedown.games.phantom_go import phantom_go
from facedown.games.phantom_go.rules.board import place, rows
from facedown.kit.testing import Position
from tests.bench.games.go_proposals import judged, lead, report


def is_played(position, x, y):
    position.act({"type": "place", "x": x, "y": y})
    return position.table["said"]["what"] == "played"


def check(game):
    position = Position(phantom_go, options={"size": game["size"], "komi": game["komi"]})
    for number, (colour, *point) in enumerate(game["moves"]):
        assert position.table.active == ("BW".index(colour),)
        if point == ["pass"]:
            position.act({"type": "pass"})
        elif number == game["superko_at"]:
            assert not is_played(position, *point)
            # The record goes on under simple ko, so the referee is made to forget.
            board = place("".join(position.table["true_board"]), point[1] * game["size"] + point[0], number % 2).board
            position.match.state.vars |= {"positions": [], f"refused.{number % 2}": []}
            assert is_played(position, *point) and position.table["true_board"] == rows(board)
        else:
            assert is_played(position, *point), f"move {number} was refused"
        for _, x, y in (ban for ban in game["ko_bans"] if ban[0] == number):
            assert not is_played(position, x, y), f"the ko after move {number} could be retaken"
    assert position.table["true_board"] == game["final"]
    assert position.table["prisoners"] == [game["captured_by"][colour] for colour in "BW"]
    assert lead(game, []) + game["komi"] == game["area_all_alive"]
    if game.get("result_reproduced"):
        position.step()
        for seat in (0, 1):
            position.act({"type": "confirm", "dead": game["dead"]}, seat)
        black, white = position.result["scores"]
        assert f"{'BW'[position.result['winners'][0]]}+{abs(black - white):g}" == game["result"]


if __name__ == "__main__":
    games = json.loads(Path(sys.argv[1]).read_text())["games"]
    for game in games:
        check(game)
        print(game["file"], "agrees,", len(game["ko_bans"]), "ko bans")
    counted = [game for game in games if game.get("result_reproduced")]
    print("Proposals against the file's dead stones:")
    report(counted)
    print("Against GNU Go's:")
    report(list(map(judged, counted)))
