"""`facedown bot --stay`, run against a test server."""

import secrets
import subprocess
from pathlib import Path

from tests.support.players import Player, ok
from tests.support.stack import FACEDOWN, clean_environment, until

FIRST_LEGAL = "def bot(turn):\n    return turn.legal[0]"


class StandingBot:
    """Its file, its output and its login are in `folder`. It runs inside `with`, and can be entered again."""

    def __init__(self, url, folder, targets, *flags, code=FIRST_LEGAL, name=None):
        self.folder, self.name = Path(folder), name or f"Robo {secrets.token_hex(3)}"
        self.folder.mkdir(exist_ok=True)
        (self.folder / "robo.py").write_text(code)
        self.command = [FACEDOWN, "bot", url, targets, "robo.py", "--stay", "--name", self.name, *flags]
        self._options = {"cwd": self.folder, "env": clean_environment({"XDG_STATE_HOME": str(self.folder)})}
        self._output = self.folder / "output.log"

    def __enter__(self):
        with self._output.open("w") as output:
            self.process = subprocess.Popen(self.command, stdout=output, stderr=output, **self._options)
        return self

    def __exit__(self, *exception):
        self.process.terminate()
        self.process.wait(30)
        print(self.output)

    @property
    def output(self):
        return self._output.read_text()

    @property
    def login_file(self):
        [file] = self.folder.glob("facedown/bots/*.json")
        return file

    @property
    def id(self):
        """Waits until the bot is online."""
        return self.wait_for("is online at").partition("/user/")[2].partition(",")[0]

    def wait_for(self, text):
        until(lambda: self.process.poll() is not None or text in self.output)
        assert text in self.output
        return self.output

    def complaint(self):
        """Runs a copy that must fail, and returns what it says."""
        done = subprocess.run(self.command, capture_output=True, text=True, timeout=60, **self._options)
        assert done.returncode == 1, done.stderr
        return done.stderr


def bot_account(server, *kinds):
    """A bot's account that the test itself plays."""
    body = {"name": f"Robo {secrets.token_hex(3)}", "bot": True, "cookie": False}
    bot = Player(server, token=ok(server.http.post("/sessions", json=body))["token"])
    bot.post("/me/plays", kinds=list(kinds)).raise_for_status()
    return bot


def wait_for_turn(player, game):
    return until(lambda: (view := player.view(game))["legal"] and view)


def play_a_round(player, game):
    """Returns once the others have answered the player's move."""
    ok(player.act(game, wait_for_turn(player, game)["legal"][0]))
    wait_for_turn(player, game)
