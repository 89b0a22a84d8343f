"""What earlier versions stored still opens: logs of live and finished games, buckets, the database and records."""

import gzip
import json
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from facedown.client import Client
from facedown.games.catalog import installed_games
from facedown.kit.verifying import read_record, verify
from facedown_server.log.database import SQLITE_FILE
from tests.players import Player, ok
from tests.stack import FACEDOWN, Server, clean_environment

SAMPLES = sorted(path.parent for path in Path(__file__).parents[1].glob("samples/*/backup.gz"))
RESTARTED = ("timers", "updated_at", "version")
"""Timers start again when a live game is loaded, and that is an update."""


def shown(sample):
    return json.loads(gzip.decompress((sample / "shown.json.gz").read_bytes()))


def holds(now, then, but=()):
    """Later versions may add fields."""
    return {key: now[key] for key in then if key not in but} == {key: then[key] for key in then if key not in but}


@pytest.fixture(scope="module", params=SAMPLES, ids=lambda sample: sample.name)
def opened(request, tmp_path_factory):
    """The backup restored, and then its database replaced by the one that the old version wrote."""
    sample = request.param
    server = Server(tmp_path_factory.mktemp("sample"))
    # A key logs in only at the origin where it was added, or at one that the operator names.
    server.env["FACEDOWN_ORIGINS"] = server.url
    restore = [FACEDOWN, "restore", sample / "backup.gz", "--data-dir", server.data]
    subprocess.run(restore, env=clean_environment(), check=True)
    (server.data / SQLITE_FILE).unlink()
    with closing(sqlite3.connect(server.data / SQLITE_FILE)) as database:
        database.executescript(gzip.decompress((sample / "database.sql.gz").read_bytes()).decode())
    with server:
        yield server, shown(sample)


def test_live_games_look_the_same_and_go_on(opened):
    server, sample = opened
    players = [Player(server, token=token) for token in sample["tokens"]]
    assert len(sample["live"]) >= 5
    for then in sample["live"]:
        assert holds(players[0].view(then["id"]), then, but=RESTARTED)
        mover = players[then["active"][0]]
        before = mover.view(then["id"])
        assert ok(mover.act(then["id"], before["legal"][0]))["version"] == before["version"] + 1


def test_finished_games_are_listed_shown_and_exported_as_they_were(opened):
    server, sample = opened
    ada = Player(server, token=sample["tokens"][0])
    assert len(ok(ada.get("/games", mine=True, status="finished"))["games"]) == len(sample["finished"])
    assert len(ok(ada.get("/games", status="finished"))["games"]) == len(sample["finished"]) - 1
    for then, record in zip(sample["finished"], sample["records"], strict=True):
        assert holds(ada.view(then["id"]), then)
        assert holds(ok(ada.get(f"/games/{then['id']}/record")), record)


def test_exported_records_verify(opened):
    assert sum(verify(read_record(record), installed_games()) for record in opened[1]["records"]) > 0


async def test_a_key_still_logs_in(opened):
    server, sample = opened
    async with Client(server.url, key=sample["key"]) as ada:
        assert await ada.snapshot(sample["finished"][0]["id"]) == Player(server, token=sample["tokens"][0]).view(
            sample["finished"][0]["id"]
        )
        assert ada.token not in (None, *sample["tokens"])
