import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.players import Player, ok
from tests.stack import Server, until

ROOT = Path(__file__).parents[2]
UV = Path(sys.executable).with_name("uv")


def test_a_wheel_installed_elsewhere_serves_the_app_and_plays(tmp_path):
    source, venv = tmp_path / "source", tmp_path / "venv"
    built = shutil.ignore_patterns(".*", "node_modules", "static", "facedown-data", "__pycache__", "tests", "dist")
    shutil.copytree(ROOT, source, ignore=built)
    shutil.copy(ROOT / ".gitignore", source)
    subprocess.run([UV, "build", "--wheel", "--python", sys.executable], cwd=source, check=True)
    subprocess.run([UV, "venv", "--python", sys.executable, venv], cwd=tmp_path, check=True)
    subprocess.run([UV, "pip", "install", "--python", venv, *source.glob("dist/*.whl")], cwd=tmp_path, check=True)
    shutil.rmtree(source)

    with Server(tmp_path, command=venv / "bin/facedown") as server:
        [script, *_] = re.findall(r'src="(/assets/[^"]+\.js)"', server.http.get(f"{server.url}/game/abc").text)
        assert "javascript" in server.http.get(server.url + script).headers["content-type"]
        ada = Player(server, "Ada")
        game = ada.open(seat=1, bots=["easy"])
        until(lambda: ada.view(game)["phase"] != "draw")
        ok(ada.act(game, "resign"))
        assert "partial" not in ok(ada.get("/games"))
