"""Saves games in which somebody went away, gave up or ran out of time: `python -m tests.samples.mishaps NAME`.

These are where editions of the table's rules differ. Record a sample of the newest edition before you add another.
"""

import gzip
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from facedown.games.catalog import installed_games
from facedown.kit.battery.script import START, Script
from facedown.kit.core.export import whole_record
from facedown.kit.play.match import Match
from facedown.kit.rules.actions import dump_action
from facedown.protocol.errors import Refused
from facedown.protocol.moments import moment
from tests.games.phantom_go.goban import PASS, confirm, place
from tests.support.players import Player, ok
from tests.support.stack import FACEDOWN, Server, clean_environment, until

GO = {"size": 5}
LONG_CLOCK = {"clock": {"initial": 3600}}
SHORT_GAMES = {"hearts": {"target": 0}, "holdem": {"hands": 4}, "phantom_go": GO, "zing": {"target": 0}}


class Club:
    def __init__(self, server):
        self.players = [Player(server, name) for name in ("Ada", "Bo", "Cy", "Di")]
        self.ada, self.bo = self.players[:2]

    def start(self, kind, seats=2, **options):
        return self.joined(self.ada.open(kind, seats=seats, options=options), seats)

    def joined(self, game, seats=2):
        for player in self.players[1:seats]:
            ok(player.post(f"/games/{game}/join"))
        return game

    def go_away(self, game, seat):
        with self.players[seat].socket(game) as socket:
            socket.receive()
        return self.wait(game, lambda view: not view["seats"][seat]["connected"])

    def wait(self, game, condition):
        until(lambda: condition(self.ada.view(game)), 200)
        return game

    def play_out(self, game, seats=(0,)):
        def step():
            for view, player in ((self.players[seat].view(game), self.players[seat]) for seat in seats):
                if view["legal"]:
                    player.act(game, view["legal"][0], version=view["version"])
            return view["result"]

        until(step, 200)
        return game

    def counting(self, **options):
        game = self.start("phantom_go", **GO, **options)
        for player, action in zip([self.ada, self.bo] * 2, [place(1, 1), place(3, 3), PASS, PASS], strict=True):
            ok(player.act(game, action))
        return self.wait(game, lambda view: view["legal"])

    def acted(self, game, seat, action):
        ok(self.players[seat].act(game, action))
        return game


def finished_games(club):
    late_count = club.acted(club.counting(), 0, confirm([3, 3]))
    disputed = club.acted(club.acted(club.counting(), 0, confirm([3, 3])), 1, confirm([1, 1]))
    games = {
        "forfeit": club.go_away(club.start("war"), 1),
        "both away": club.acted(club.go_away(club.go_away(club.start("war"), 1), 0), 0, "play_turn"),
        "never came": club.joined(club.go_away(club.ada.open("war"), 0)),
        "stand-in": club.play_out(club.go_away(club.start("zing", target=0), 1)),
        "timeout": club.start("war", clock={"initial": 1}),
        "timeout at a table of three": club.start("splendor", 3, clock={"initial": 1}),
        "resigned at a table of three": club.play_out(club.acted(club.start("goofspiel", 3), 2, "resign"), (0, 1)),
        "resigned with a partner": club.play_out(club.acted(club.start("zing", 4, target=0), 3, "resign"), (0, 1, 2)),
        "deadlines": club.start("goofspiel", bid_seconds=1),
        "resigned from a co-operative game": club.acted(club.start("fireworks"), 1, "resign"),
        "disputed count": disputed,
        "late count": late_count,
        "count under clocks": club.play_out(club.counting(**LONG_CLOCK), (0, 1)),
    }
    for game in games.values():
        club.wait(game, lambda view: view["result"])
    return {name: ok(club.ada.get(f"/games/{game}/record")) for name, game in games.items()}


def live_games(club):
    def paused(game):
        return club.wait(club.go_away(game, 0), lambda view: view["status"] == "waiting")

    stood_in = club.go_away(club.start("splendor"), 1)
    games = {
        "paused": paused(club.start("phantom_go", **GO, **LONG_CLOCK)),
        "stand-in": club.wait(stood_in, lambda view: "stand_in" in view["seats"][1] and view["legal"]),
        "resigned": club.acted(club.start("goofspiel", 3, bid_seconds=3600), 2, "resign"),
        "counting": club.acted(club.counting(), 0, confirm([3, 3])),
        "host away": club.go_away(club.ada.open("war"), 0),
    }
    return {name: club.ada.view(game) for name, game in games.items()}


def random_record(game, seats, seed):
    """A game that is full of mishaps, in orders that nobody would think of."""
    random = Random(seed)
    options = SHORT_GAMES.get(game.kind, {}) | random.choice([{}, {"clock": {"initial": 900, "increment": 2}}])
    script, records = Script(game, seats, random), []
    script._mishaps, script._resigning = 0.6, True
    match = Match.new(game, f"r{seed}", random.randbytes(32), moment(START), script.places, options)

    def send(command):
        # The script ends timers whenever it likes, but a record may not end one early.
        timer = match.state.timers.get((command.get("timer"), command.get("seat")))
        try:
            decision = match.decide({**command, "at": timer["ends_at"]} if timer else command)
        except Refused:
            return
        match.commit(decision)
        records.append(decision.record)

    for command in script.seating(match):
        send(command)
    while not match.state.result:
        seat = random.choice(match.state.active) if match.state.active else None
        command = script.interruption(match)
        if command is None and seat is None and game.is_fixed_time(match.state.phase):
            command = {"type": "time_up", "user": None, "timer": "round"}
        elif command is None:
            command = script.act(match, seat, dump_action(random.choice(match.offered(seat))))
        send(command)
    return whole_record(records, match.history)


if __name__ == "__main__":
    folder = Path(__file__).with_name(sys.argv[1])
    folder.mkdir(exist_ok=True)
    settings = {"FACEDOWN_GRACE_SECONDS": "2", "FACEDOWN_BOT_DELAY_SECONDS": "0"}
    with tempfile.TemporaryDirectory() as scratch, Server(scratch, settings) as server:
        club = Club(server)
        sample = {"tokens": [player.token for player in club.players], "records": finished_games(club)}
        sample["live"] = live_games(club)
        (folder / "mishaps-backup.gz").unlink(missing_ok=True)
        backup = [FACEDOWN, "backup", folder / "mishaps-backup.gz", "--data-dir", server.data]
        subprocess.run(backup, env=clean_environment(), check=True)
    for game in installed_games().values():
        for seed in range(8):
            sample["records"][f"{game.kind} {seed}"] = random_record(game, game.seats[seed % len(game.seats)], seed)
    (folder / "mishaps.json.gz").write_bytes(gzip.compress(json.dumps(sample).encode()))
