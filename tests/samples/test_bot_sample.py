"""A standing bot's login file and its server's backup, which `record_bot.py` made, still open."""

import json
import os
import shutil
import signal

from facedown.games.catalog import installed_games
from facedown.kit.play.verification import read_record, verify
from tests.samples.record_bot import FOLDER
from tests.support.commands import facedown
from tests.support.players import Player, ok
from tests.support.stack import Server, until
from tests.support.standing_bots import StandingBot, play_a_round

SHOWN = json.loads((FOLDER / "shown.json").read_text())


def test_a_bot_waits_for_its_restored_server_and_plays_on_through_an_outage(tmp_path):
    server = Server(tmp_path)
    # The key was added at the recording's port.
    server.env["FACEDOWN_ORIGINS"] = server.url
    login = shutil.copy(FOLDER / "login.json", tmp_path)
    with StandingBot(server.url, tmp_path / "bot", "zing", "--login", login, name="Robo") as bot:
        assert facedown("restore", FOLDER / "bot-backup.gz", data=server.data)[0] == 0
        bot.wait_for("waiting for the server. Cannot reach")
        with server:
            ada, user = Player(server, token=SHOWN["token"]), {"id": SHOWN["bot"], "name": "Robo", "bot": True}
            assert bot.id == user["id"]
            play_a_round(ada, SHOWN["slow"])
            assert until(lambda: ok(ada.get("/standings", kind="zing"))["standings"])[0]["user"] == user
            assert ada.view(SHOWN["finished"])["seats"][1]["user"] == user
            verify(read_record(ok(ada.get(f"/games/{SHOWN['finished']}/record"))), installed_games())

            play_a_round(ada, live := ada.open("zing", seats=2, invite=[user["id"]]))
            os.kill(edge := server.children()["edge"], signal.SIGKILL)
            until(lambda: server.children().get("edge", edge) != edge and server.is_ready())
            for game in (live, SHOWN["slow"], ada.open("zing", seats=2, invite=[user["id"]])):
                play_a_round(ada, game)
