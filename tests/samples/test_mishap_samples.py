"""Games in which somebody went away, gave up or ran out of time keep the rules under which they were opened."""

import gzip
import json
from functools import cache

import pytest

from facedown.games.catalog import installed_games
from facedown.kit.play.verification import read_record, verify
from tests.support.commands import facedown
from tests.support.paths import ROOT
from tests.support.players import Player, ok
from tests.support.stack import Server, until

SAMPLES = sorted(path.parent for path in ROOT.glob("tests/samples/*/mishaps.json.gz"))


def read(sample):
    return json.loads(gzip.decompress((sample / "mishaps.json.gz").read_bytes()))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_exported_records_verify(sample):
    records, games = read(sample)["records"].values(), installed_games()
    assert sum(verify(read_record(record), games) for record in records) > 0
    assert {record["result"]["reason"] for record in records} >= {"played", "resigned", "forfeit", "timeout"}


@cache
def tokens_and_live_games(sample):
    stored = read(sample)
    return stored["tokens"], stored["live"]


def merged_backup(file):
    """One backup with the users and games of all the samples, so that they can share a server."""
    backups = [gzip.decompress((sample / "mishaps-backup.gz").read_bytes()).splitlines(True) for sample in SAMPLES]
    header = max((lines[0] for lines in backups), key=lambda line: json.loads(line)["format"])
    items = [line for lines in backups for line in lines if json.loads(line)["type"] in ("live", "finished", "key")]
    file.write_bytes(gzip.compress(b"".join([header, *items]), 1))
    return file


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mishaps")
    restored = Server(folder, {"FACEDOWN_BOT_DELAY_SECONDS": "0"})
    assert facedown("restore", merged_backup(folder / "backup.gz"), data=restored.data)[0] == 0
    with restored:
        yield restored


# The counts come first, since their deadlines run from the server's start.
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
@pytest.mark.parametrize("name", ["counting", "paused", "stand-in", "resigned", "host away"])
def test_a_live_game_looks_the_same_plays_on_and_then_verifies(server, name, sample):
    tokens, live = tokens_and_live_games(sample)
    players = [Player(server, token=token) for token in tokens]
    then = live[name]
    game, now = then["id"], players[0].view(then["id"])
    assert [now[key] for key in ("status", "seats", "table")] == [then[key] for key in ("status", "seats", "table")]
    if name == "host away":
        ok(players[1].post(f"/games/{game}/join"))

    def move():
        for player in players[:2]:
            view = player.view(game)
            if view["legal"] and player.act(game, view["legal"][0], version=view["version"]).is_success:
                return True
        return view["result"]

    with players[0].socket(game) as host:
        host.receive()
        for _ in range(4):
            until(move)
        for player in players[:2]:
            player.act(game, "resign")
    record = ok(players[0].get(f"/games/{game}/record"))
    verify(read_record(record), installed_games())
    played = [
        each["action"]["type"] for each in record["commands"] if "action" in each and each["at"] > then["updated_at"]
    ]
    assert set(played) - {"resign"}
