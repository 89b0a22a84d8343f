"""Games in which somebody went away, gave up or ran out of time keep the rules under which they were opened."""

import gzip
import json
import subprocess

import pytest

from facedown.games.catalog import installed_games
from facedown.kit.play.verification import read_record, verify
from tests.support.paths import ROOT
from tests.support.players import Player, ok
from tests.support.stack import FACEDOWN, Server, clean_environment, until

SAMPLES = sorted(path.parent for path in ROOT.glob("tests/samples/*/mishaps.json.gz"))


def read(sample):
    return json.loads(gzip.decompress((sample / "mishaps.json.gz").read_bytes()))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_exported_records_verify(sample):
    records, games = read(sample)["records"].values(), installed_games()
    assert sum(verify(read_record(record), games) for record in records) > 0
    assert {record["result"]["reason"] for record in records} >= {"played", "resigned", "forfeit", "timeout"}


@pytest.fixture(scope="module", params=SAMPLES, ids=lambda sample: sample.name)
def club(request, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("mishaps"), {"FACEDOWN_BOT_DELAY_SECONDS": "0"})
    restore = [FACEDOWN, "restore", request.param / "mishaps-backup.gz", "--data-dir", server.data]
    subprocess.run(restore, env=clean_environment(), check=True)
    sample = read(request.param)
    with server:
        yield [Player(server, token=token) for token in sample["tokens"]], sample["live"]


@pytest.mark.parametrize("name", ["paused", "stand-in", "resigned", "counting", "host away"])
def test_a_live_game_looks_the_same_plays_on_and_then_verifies(club, name):
    players, live = club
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
