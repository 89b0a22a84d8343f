"""What earlier versions stored still opens: logs of live and finished games, buckets, the database and records."""

import gzip
import json
import sqlite3
import subprocess
from contextlib import closing

import pytest

from facedown.client import Client
from facedown.games.catalog import installed_games
from facedown.kit.play.verification import read_record, verify
from facedown_server.log.database import SQLITE_FILE, Database, database_url
from facedown_server.runtime.settings import Settings
from tests.support.archive import check_derived_rows, check_postgres
from tests.support.comparing import RESTARTED, holds
from tests.support.paths import ROOT
from tests.support.players import Player, ok
from tests.support.stack import FACEDOWN, Server, clean_environment, until

SAMPLES = sorted(path.parent for path in ROOT.glob("tests/samples/*/backup.gz"))


def unzipped(path):
    return gzip.decompress(path.read_bytes()).decode()


def shown(sample):
    return json.loads(unzipped(sample / "shown.json.gz"))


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
        database.executescript(unzipped(sample / "database.sql.gz"))
    with server:
        yield server, shown(sample) | {"tables": json.loads(unzipped(sample / "tables.json.gz"))}


def test_live_games_look_the_same_and_go_on(opened):
    server, sample = opened
    players = [Player(server, token=token) for token in sample["tokens"]]
    assert len(sample["live"]) >= 5
    for then in sample["live"]:
        assert holds(players[0].view(then["id"]), then, but=RESTARTED)
        # In a secret turn, the first player may not be shown who is active.
        mover = next(player for player in players if player.view(then["id"])["legal"])
        before = mover.view(then["id"])
        ok(mover.act(then["id"], before["legal"][0], id="next"))
        # Just after a start, the engine also notes who is away, so the move need not be the only update.
        updates = ok(mover.get(f"/games/{then['id']}/updates", after=before["version"]))["updates"]
        assert [update["action_id"] for update in updates if "action_id" in update] == ["next"]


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


async def test_the_tables_bucket_is_read_as_it_was_written(opened):
    server, sample = opened
    async with server.bus() as bus:
        for subject, value in sample["tables"].items():
            await bus.js.publish(subject, value.encode())
    listed = ok(Player(server).get("/games", status="playing"))["games"]
    then = {game["id"]: game for game in (json.loads(value)["game"] for value in sample["tables"].values())}
    assert {game["id"] for game in listed} == {game["id"] for game in sample["live"]}
    assert all(holds(game, then[game["id"]]) for game in listed)


async def test_the_tally_is_whole_and_deleting_an_account_reaches_the_old_games(opened):
    """It comes last of those that use the server."""
    server, sample = opened
    ada, bo = (Player(server, token=token) for token in sample["tokens"][:2])
    database = Database(database_url(Settings(data_dir=server.data)))
    await check_derived_rows(database)
    await database.engine.dispose()
    assert sum(each["lost"] for each in ok(ada.get("/tally"))["kinds"]) == len(sample["finished"])
    name = f'"{ada.name}"'
    ada.delete("/me").raise_for_status()
    for game in sample["finished"]:
        record = until(lambda game=game: name not in (found := bo.get(f"/games/{game['id']}/record")).text and found)
        verify(read_record(ok(record)), installed_games())


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
async def test_a_postgres_database_is_migrated_and_holds_what_the_backup_does(sample):
    backup = map(json.loads, unzipped(sample / "backup.gz").splitlines())
    await check_postgres(unzipped(sample / "postgres.sql.gz"), backup)
