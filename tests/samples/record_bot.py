"""Records standing-bot: a backup with a bot's account and games, and the bot's login file.

Run it with `python -m tests.samples.record_bot`.
"""

import json
import shutil
import tempfile
from pathlib import Path

from tests.support.commands import facedown
from tests.support.players import Player, ok
from tests.support.stack import Server, until
from tests.support.standing_bots import StandingBot, play_a_round, wait_for_turn

FOLDER = Path(__file__).with_name("standing-bot")


def fill(server, scratch):
    ada = Player(server, "Ada")
    with StandingBot(server.url, scratch, "zing", name="Robo") as bot:
        terms = [{"rated": True}, {"move_seconds": 14 * 86400}]
        finished, slow = (ada.open("zing", seats=2, invite=[bot.id], options=options) for options in terms)
        for game in (finished, slow):
            play_a_round(ada, game)
        ok(ada.act(finished, "resign"))
        until(lambda: ok(ada.get("/standings", kind="zing"))["standings"])
        shown = {"token": ada.token, "bot": bot.id, "finished": finished, "slow": slow}
    ok(ada.act(slow, wait_for_turn(ada, slow)["legal"][0]))
    shutil.copyfile(bot.login_file, FOLDER / "login.json")
    return shown


if __name__ == "__main__":
    FOLDER.mkdir()
    with tempfile.TemporaryDirectory() as scratch, Server(scratch) as running:
        (FOLDER / "shown.json").write_text(json.dumps(fill(running, Path(scratch) / "bot")))
        assert facedown("backup", FOLDER / "bot-backup.gz", data=running.data)[0] == 0
