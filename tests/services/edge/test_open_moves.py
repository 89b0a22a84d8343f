"""Open moves on a real server: their forms go wherever `legal` goes, and typed text stays text."""

import json
import subprocess
from pathlib import Path

import pytest

from facedown.client import Client, Refused
from tests.support.commands import facedown
from tests.support.players import Player, ok, refusal, started
from tests.support.postgres import postgres
from tests.support.stack import FACEDOWN, Server, clean_environment, until
from tests.support.subscribers import leaderboard

CLUES = Path(__file__).with_name("clue_game.py")
SETTINGS = {"FACEDOWN_BOT_DELAY_SECONDS": "0", "FACEDOWN_GAMES": str(CLUES)}
FORMS = [{"type": "clue", "fields": {"words": {"kind": "text", "min": 1, "max": 200}}}]
ODD_TEXTS = [
    "{seat} {0} {words!r} }{ %s %(a)s $x",
    "<script>alert(1)</script> &amp; [red]",
    "'); DROP TABLE logs;-- \\u0000 \\n \"",
    "שלום مرحبا \u200f(1)",
    "🎲" * 200,
]
BAD_VALUES = {
    "NUL": ('"a\\u0000b"', 422, "control character"),
    "an escape": ('"\\u001b[2Jb"', 422, "control character"),
    "a lone surrogate": ('"a\\ud800b"', 400, "not valid JSON"),
    "blank": ('" \\u200b\\n"', 422, "blank"),
    "too long": (json.dumps("x" * 201), 422, "up to 200 characters"),
    "64 KB": (json.dumps("x" * 65_536), 413, "at most 16 KiB"),
    "a number": ("7", 422, "words"),
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("clues"), SETTINGS) as running:
        yield running


def clue(words):
    return {"type": "clue", "words": words}


def test_forms_come_with_legal_on_every_way(server):
    game, ada, bo = started(server, "clues")
    before = bo.view(game)
    with bo.socket(game) as socket:
        assert socket.receive()["forms"] == []
        assert ok(ada.act(game, clue("one")))["forms"] == []
        assert socket.wait_for(type="update")["forms"] == bo.view(game)["forms"] == FORMS
        with bo.socket(game, f"?stream={before['stream']}&after={before['version']}") as resumed:
            assert resumed.wait_for(type="update")["forms"] == FORMS
        *earlier, newest = ok(bo.get(f"/games/{game}/updates"))["updates"]
        assert newest["forms"] == FORMS and not any(update["forms"] for update in earlier)
        assert ok(bo.get(f"/games/{game}/updates", after=newest["version"]))["base"]["forms"] == FORMS
    assert Player(server).view(game)["forms"] == []


@pytest.mark.parametrize("document", ["openapi", "asyncapi"])
def test_the_schemas_describe_forms_and_outcomes(server, document):
    schemas = server.http.get(f"{server.url}/schema/{document}.json").json()["components"]["schemas"]
    assert all("forms" in schemas[name]["properties"] for name in ("Snapshot", "Update"))
    assert "outcomes" in schemas["Result"]["properties"]


async def test_the_client_follows_the_forms_and_a_bot_fills_one_in_itself(server):
    async with Client(server.url) as ada:
        await ada.log_in("Ada")
        table = await ada.open("clues", bots=["easy"], options={"clues": 12})
        async with ada.follow(table["id"]) as game:
            for send in (game.act, lambda action: ada.act(table["id"], action)):
                with pytest.raises(Refused, match="surrogate"):
                    await send(clue("a\ud800"))
            while await game.my_turn():
                assert game.view["forms"] == FORMS
                await game.act(clue("mine"))
            assert game.view == await ada.snapshot(table["id"])
    # On a very busy machine, a worker that is still starting is passed over.
    assert "up to 200" in game.view["table"]["vars"]["clues"]


@pytest.mark.parametrize(("value", "status", "words"), BAD_VALUES.values(), ids=BAD_VALUES)
def test_a_bad_value_is_refused_with_its_cause_and_changes_nothing(server, value, status, words):
    game, ada, _ = started(server, "clues")
    action = f'"action": {{"type": "clue", "words": {value}}}'
    with ada.socket(game) as socket:
        before = socket.receive()
        answer = server.http.post(f"/games/{game}/actions", content=f"{{{action}}}", headers=ada.headers)
        assert refusal(answer)[0] == status and words in answer.json()["message"]
        socket.connection.send(f'{{"type": "action", {action}}}')
        assert words in socket.wait_for(type="error")["message"]
        assert ada.view(game) == before


def test_odd_text_is_the_same_in_updates_files_both_databases_and_a_backup(server, tmp_path):
    game, *players = started(server, "clues", options={"clues": len(ODD_TEXTS)})
    with players[1].socket(game) as socket:
        socket.receive()
        for number, words in enumerate(ODD_TEXTS):
            if number % 2:
                socket.send(clue(words))
            else:
                ok(players[0].act(game, clue(words)))
            told = socket.wait_for(lambda update: any("data" in each for each in update["events"]), type="update")
            assert [each["data"]["words"] for each in told["events"] if "data" in each] == [words]

    def check(running):
        ada = Player(running, token=players[0].token)
        assert ada.view(game)["table"]["vars"]["clues"] == ODD_TEXTS
        assert ada.get(f"/games/{game}/txt").text == "\n".join(ODD_TEXTS)
        assert ok(ada.get("/games", mine=True))["games"][0]["result"]["text"] == ODD_TEXTS[-1]
        return ok(ada.get(f"/games/{game}/record"))

    until(lambda: "0 to archive" in " ".join(facedown("status", data=server.data)[1].split()))
    record = check(server)
    assert [each["action"]["words"] for each in record["commands"] if "action" in each] == ODD_TEXTS
    assert "DROP TABLE" not in server.output
    assert facedown("backup", tmp_path / "backup.gz", data=server.data)[0] == 0
    with postgres() as url:
        moved = Server(tmp_path, SETTINGS | {"FACEDOWN_DATABASE_URL": url})
        assert facedown("restore", tmp_path / "backup.gz", data=moved.data, env=moved.env)[0] == 0
        with moved:
            assert check(moved) == record


def test_a_co_operative_game_is_won_or_lost_by_all_in_the_tally_and_on_the_leaderboard(server, tmp_path):
    ada, bo, games = Player(server, "Ada"), Player(server, "Bo"), {}
    for words in ("give up", "got it"):
        games[words] = ada.open("clues", options={"clues": 1})
        ok(bo.post(f"/games/{games[words]}/join"))
        ok(ada.act(games[words], clue(words)))
    with leaderboard(server.nats_url("subscriber"), tmp_path) as counted:
        until(lambda: games["got it"] in counted())
        assert games["give up"] not in counted()
    until(lambda: ok(bo.get("/tally")) == {"kinds": [{"kind": "clues", "won": 1, "drawn": 0, "lost": 1}]})


@pytest.mark.parametrize(("words", "line"), [("got it", "Won (played)."), ("give up", "Lost (played).")])
def test_a_bot_file_fills_in_a_form_and_says_how_the_game_ended(server, tmp_path, words, line):
    (file := tmp_path / "robo.py").write_text(f"def bot(turn):\n    return type(turn.legal[0])(words={words!r})")
    game = Player(server, "Host").open("clues", seat=None, bots=["easy"])
    command = [FACEDOWN, "bot", server.url, game, file]
    done = subprocess.run(command, env=clean_environment(SETTINGS), capture_output=True, text=True, timeout=120)
    assert (done.stdout.splitlines()[-1], done.stderr) == (line, "")
