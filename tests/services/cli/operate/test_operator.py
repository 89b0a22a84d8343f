import gzip
import json
import subprocess

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.commands import facedown
from tests.support.comparing import holds
from tests.support.players import Player, ok, refusal, started
from tests.support.stack import FACEDOWN, Server, clean_environment, until


def test_status_names_every_service(server, tmp_path):
    _, output = until(lambda: (done := facedown("status", data=server.data))[0] == 0 and done)
    assert output.count("1 running") == 5
    assert facedown("status", data=tmp_path)[1].startswith("facedown: No server has run in")


def test_watch_prints_a_games_public_updates_and_end_aborts_it(server):
    game, ada, _ = started(server)
    command = [FACEDOWN, "watch", game, "--data-dir", server.data]
    with subprocess.Popen(command, env=clean_environment(), stdout=subprocess.PIPE, text=True) as watching:
        try:
            assert watching.stdout.readline().startswith('snapshot {"type":"snapshot"')
            assert facedown("end", game, data=server.data) == (0, f"Ended game {game} with no winner.\n")
            subject, _, update = watching.stdout.readline().partition(" ")
        finally:
            watching.terminate()
    assert subject == f"facedown.game.{game}.public"
    result = ada.view(game)["result"]
    assert json.loads(update)["result"] == result
    assert holds(result, {"winners": [], "reason": "aborted", "scores": [26, 26], "outcomes": [None, None]})
    assert facedown("end", f"{server.url}/game/{game}", data=server.data) == (
        1,
        f"facedown: Game {game} is already over.\n",
    )
    assert facedown("end", "nosuchgame", data=server.data) == (1, "facedown: There is no such game.\n")


def test_one_scrape_covers_all_services(server):
    def moves():
        families = {
            each.name: each for each in text_string_to_metric_families(server.http.get(f"{server.url}/metrics").text)
        }
        everyone = len({sample.labels["service"] for sample in families["facedown_tasks"].samples}) == 5
        return everyone and [s.value for s in families["facedown_move_seconds"].samples if s.name.endswith("_count")]

    game, ada, _ = started(server)
    [before] = until(moves)
    ok(ada.act(game))
    assert until(moves)[0] > before


async def test_the_requests_behind_the_nats_cli_recipes(server):
    game, _, _ = started(server)
    async with server.bus() as bus:
        assert "facedown.desk.open" in str(await bus.ask_nats("$SRV.INFO.facedown-lobby", {}))
        assert {"FACEDOWN_LOG", "KV_tables"} <= {s.config.name for s in await bus.js.streams_info()}
        assert (await bus.js.stream_info("FACEDOWN_RESULTS")).config.subjects == ["facedown.results.*"]
        assert f"facedown.log.{game}" in (await bus.js.stream_info("FACEDOWN_LOG", "facedown.log.*")).state.subjects
        assert json.loads((await bus.js.get_last_msg("FACEDOWN_LOG", f"facedown.log.{game}")).data)["n"] == 1
        assert json.loads((await (await bus.js.key_value("tables")).get(game)).value)["game"]["status"] == "playing"


def test_a_backup_taken_during_play_restores_on_an_empty_folder(server, tmp_path):
    finished, loser, _ = started(server)
    record = ok(loser.get(f"/games/{ok(loser.act(finished, 'resign'))['id']}/record"))
    live, ada, bo = started(server)
    seen = ok(ada.act(live, id="before"))
    busy = [Player(server, "Host").open(seat=None, bots=["easy", "easy"]) for _ in range(2)]
    file = tmp_path / "backup.gz"
    assert facedown("backup", file, data=server.data)[0] == 0
    assert file.stat().st_mode & 0o777 == 0o600

    restored = Server(tmp_path)
    assert facedown("restore", file, data=restored.data)[0] == 0
    code, output = facedown("restore", file, data=restored.data)
    assert code == 1 and "Restore into an empty data folder" in output
    assert facedown("status", data=restored.data)[1].startswith("facedown: No server is running in")
    with restored:
        ada, bo, loser = (Player(restored, token=player.token) for player in (ada, bo, loser))
        assert ada.view(live) == ok(ada.act(live, id="before")) == seen
        ok((ada, bo)[seen["active"][0]].act(live))
        assert ok(loser.get(f"/games/{finished}/record")) == record
        assert refusal(loser.act(finished)) == (409, "GAME_OVER")
        assert all(ada.view(game)["status"] in ("playing", "finished") for game in busy)
        until(lambda: [each["id"] for each in ok(ada.get("/games", mine=True))["games"]] == [live])


HEADER = b'{"type": "facedown_backup", "format": 1}\n'


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"plain text", "not a whole Facedown backup"),
        (gzip.compress(HEADER * 100)[:-9], "not a whole Facedown backup"),
        (gzip.compress(HEADER.replace(b"1", b"99")), "newer Facedown"),
        (gzip.compress(HEADER + b'{"type": "live"}'), "line 2 is no game"),
    ],
    ids=["another file", "cut short", "newer", "edited"],
)
def test_a_bad_backup_gets_one_line_and_changes_nothing(tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    code, output = facedown("restore", tmp_path / "file", data=tmp_path / "data")
    assert (code, cause in output, output.count("\n"), (tmp_path / "data").exists()) == (1, True, 1, False)
