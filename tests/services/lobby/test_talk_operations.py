"""Talk as an operator meets it: its limit and its setting, a restart, a backup, and a NATS with the old rights."""

import asyncio
import gzip
import json
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from facedown.protocol.errors import Refused
from facedown.protocol.moments import moment
from facedown_server.bus.connection import Bus
from facedown_server.cli.launch import embedded_nats
from facedown_server.contracts import bot_talk_calls, lobby_calls
from facedown_server.contracts.health_calls import SERVICES
from facedown_server.runtime.settings import Settings
from facedown_server.stores import chat as store
from tests.support.commands import facedown
from tests.support.paths import ROOT
from tests.support.players import Player, ok, persistently, refusal, started
from tests.support.stack import FACEDOWN, Server, clean_environment, free_port, in_background, until
from tests.support.talk import chat, listen, say, texts

SAMPLE = ROOT / "tests/samples/backup-format-3.gz"
DAY = 86400


def items_in(file):
    return [json.loads(line) for line in gzip.decompress(file.read_bytes()).splitlines()]


@pytest.fixture(scope="module")
def aged_talk():
    """The sample's items, with its three messages made 31, 29 and 0 days old."""
    items = items_in(SAMPLE)
    talk = [item for item in items if item["type"] == "chat"]
    for item, days in zip(talk, (31, 29, 0), strict=True):
        item["message"]["at"] = moment(time.time() - days * DAY)
    return items


@pytest.fixture(scope="module")
def server(tmp_path_factory, aged_talk):
    """It starts from a backup, and has its rate limits on."""
    folder = tmp_path_factory.mktemp("talk")
    env = {"FACEDOWN_RATE_LIMITS": "true", "FACEDOWN_GRACE_SECONDS": "600"}
    restored = Server(folder, env, ["--game", Path(__file__).with_name("chatty_game.py")])
    (folder / "aged.gz").write_bytes(gzip.compress("".join(f"{json.dumps(item)}\n" for item in aged_talk).encode()))
    assert facedown("restore", folder / "aged.gz", data=restored.data)[0] == 0
    with restored:
        yield restored


def test_a_backup_in_format_3_brings_talk_back_for_what_is_left_of_its_30_days(server, aged_talk):
    talk = [item for item in aged_talk if item["type"] == "chat"]
    assert [item["message"]["text"] for item in talk] == ["Expired", "Old", "From a watcher"]
    game = talk[0]["subject"].split(".")[2]

    async def lifetime():
        async with server.bus() as bus:
            return int((await bus.js.get_last_msg(store.STREAM, talk[1]["subject"])).headers["Nats-TTL"])

    assert chat(Player(server, "Wes"), game)["messages"] == [item["message"] for item in talk[1:]]
    assert texts(Player(server), game) == ["Old"]
    assert DAY / 2 < in_background(lifetime()) <= DAY


def test_talk_is_limited_outlives_a_kill_and_can_be_turned_off(server, tmp_path):
    """It comes last of those that use the server, since it leaves talk off."""
    game, ada, bo = started(server)
    first = ok(say(ada, game, "First", id="first"))
    [limited] = until(lambda: [each for each in [say(ada, game, "More")] if each.status_code != 200])
    assert refusal(limited) == (429, "RATE_LIMITED") and limited.json()["retry_after"] >= 1
    ok(say(bo, game, "I can still talk"))
    ok(ada.act(game))
    assert "facedown_rate_limited_total{" not in server.http.get(f"{server.url}/metrics").text

    other, cy, di = started(server, "chatty", seats=3, bots=["random"])
    with listen(di, other) as socket:
        ok(cy.act(other, "resign"))
        said = socket.wait_for(type="chat", seat=0)
    assert (said["text"], said["user"]["name"], said["by_bot"]) == ("Here goes.", "Ada", True)

    before = chat(ada, game)["messages"]
    server.kill()
    server.start()
    assert persistently(lambda: ada.get(f"/games/{game}/chat"))["messages"] == before
    assert ok(say(ada, game, "First", id="first")) == first
    assert facedown("backup", tmp_path / "backup.gz", data=server.data)[0] == 0
    saved = [item["message"] for item in items_in(tmp_path / "backup.gz") if game in item.get("subject", "")]
    assert [store.as_shown(each, {}) for each in saved] == before

    async def heard_by_a_hint():
        async with server.bus() as bus:
            request = {"game": game, "channels": ["table"], "players": [ada.id, bo.id], "since": moment(0)}
            return await bot_talk_calls.HEAR.call(bus, request)

    assert in_background(heard_by_a_hint())
    server.stop()
    server.env["FACEDOWN_CHAT"] = "false"
    server.start()
    assert in_background(heard_by_a_hint()) == []
    assert ok(ada.get("/kinds"))["chat"] is False
    for response in (say(ada, game, "Hello"), ada.get(f"/games/{game}/chat")):
        assert refusal(response) == (403, "FORBIDDEN") and "turned off" in response.json()["message"]
    listen(ada, game).close()


def test_games_go_on_and_talk_is_refused_without_a_wait_where_nats_has_the_rights_from_before_talk(tmp_path):
    nats = embedded_nats.prepare(Settings(data_dir=tmp_path), free_port())
    config = json.loads((tmp_path / "nats.conf").read_text())
    new = ("chat", "desk.say", "edges.said", ".access", ".picture", ".sample", "engine.*.rules")
    new += ("push", "edges.user", "edges.online", "desk.invite", "desk.search", "desk.profile", "desk.block", "tallies")
    new += (".club", "_club", "renames", "webhook", "tournament", "standings", "dismiss", "rename_in")
    for user in config["accounts"]["FACEDOWN"]["users"]:
        for rights in (user.get("permissions", {}).get(way, {}) for way in ("publish", "subscribe")):
            if rights:
                rights["allow"] = [each for each in rights["allow"] if not any(n in each.lower() for n in new)]
    (tmp_path / "nats.conf").write_text(json.dumps(config))
    server = Server(tmp_path)
    commands = [(nats.command, {})]
    for name in SERVICES:
        env = {
            "FACEDOWN_NATS_URL": nats.urls[name],
            "FACEDOWN_DATA_DIR": str(tmp_path),
            "FACEDOWN_PORT": str(server.port),
        }
        commands.append(([FACEDOWN, "serve", name], env))

    async def call_with_an_hours_patience():
        bus = Bus("edge")
        await bus.connect(nats.urls["edge"])
        try:
            await asyncio.wait_for(bus.exchange(lobby_calls.CHAT.subject, b"{}", timeout=3600), 30)
        finally:
            await bus.close()

    with ExitStack() as stack, server.http:
        for command, env in commands:
            stack.callback(stack.enter_context(subprocess.Popen(command, env=clean_environment(env))).terminate)
        until(server.is_ready, 100)
        game, ada, _ = started(server)
        with listen(ada, game) as socket:
            ok(ada.act(game))
            socket.wait_for(type="update")
        with pytest.raises(Refused):
            in_background(call_with_an_hours_patience())
        for response in (say(ada, game, "Hello"), ada.get(f"/games/{game}/chat"), ada.get("/kinds/war/sample")):
            assert refusal(response) == (503, "UNAVAILABLE")
        assert ok(ada.get(f"/games/{game}/rules"))["title"] == "War"
        slow, _, bo = started(server, options={"move_seconds": 1})
        assert until(lambda: bo.view(slow)["result"])["reason"] == "timeout"
        assert server.is_ready()
