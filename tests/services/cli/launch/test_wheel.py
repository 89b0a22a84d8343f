import os
import re
import shlex
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import launch
from tests.browser.visitors import Visitors, press, start_game, tile
from tests.support.paths import ROOT
from tests.support.players import Player, ok
from tests.support.stack import Server, until

UV = Path(sys.executable).with_name("uv")
BUNDLE = "services/facedown_server/edge/static"

# `make setup` has run these two commands on the same sources, and they take most of a minute.
NPM = f"""#!/bin/sh -e
test -f package-lock.json
case "$*" in
    ci) mkdir node_modules ;;
    "run build") test -d node_modules; cp -R {shlex.quote(str(ROOT / BUNDLE))} ../{BUNDLE} ;;
    *) exit 1 ;;
esac
"""

# The first test also waits for everything to be installed.
pytestmark = pytest.mark.timeout(600)


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    """The wheel, and beside it Liar's Dice and what `facedown new` writes, with all their sources gone."""
    tmp_path = tmp_path_factory.mktemp("wheel")
    source, venv = tmp_path / "source", tmp_path / "venv"
    built = shutil.ignore_patterns(".*", "node_modules", "static", "facedown-data", "__pycache__", "tests", "dist")
    shutil.copytree(ROOT, source, ignore=built)
    shutil.copy(ROOT / ".gitignore", source)
    (tmp_path / "npm").write_text(NPM)
    (tmp_path / "npm").chmod(0o755)
    env = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run([UV, "build", "--wheel", "--python", sys.executable], cwd=source, env=env, check=True)
    subprocess.run([UV, "venv", "--python", sys.executable, venv], cwd=tmp_path, check=True)
    subprocess.run([UV, "pip", "install", "--python", venv, *source.glob("dist/*.whl")], cwd=tmp_path, check=True)
    subprocess.run([venv / "bin/facedown", "new", "my-game"], cwd=source, check=True)
    subprocess.run(
        [UV, "pip", "install", "--python", venv, "./examples/liars-dice", "./my-game"], cwd=source, check=True
    )
    shutil.rmtree(source)
    return venv


@pytest.fixture(scope="module")
def server(venv):
    with Server(venv.parent, {"FACEDOWN_BOT_DELAY_SECONDS": "0"}, command=venv / "bin/facedown") as running:
        yield running


@pytest.fixture
def visitors():
    with sync_playwright() as playwright:
        opened = Visitors(launch(playwright))
        yield opened
        opened.close()
    assert opened.faults == []


def test_a_wheel_installed_elsewhere_serves_the_app_and_plays(server):
    page = server.http.get(f"{server.url}/game/abc")
    [script, *_] = re.findall(r'src="([^"]*assets/[^"]+\.js)"', page.text)
    assert "javascript" in server.http.get(page.url.join(script)).headers["content-type"]
    ada = Player(server, "Ada")
    [hearts] = [kind for kind in ok(ada.get("/kinds"))["kinds"] if kind["kind"] == "hearts"]
    assert "<svg" in ada.get(hearts["picture"]).text
    game = ada.open(seat=1, bots=["easy"])
    until(lambda: ada.view(game)["phase"] != "draw")
    ok(ada.act(game, "resign"))
    assert "partial" not in ok(ada.get("/games"))


def test_an_installed_game_passes_the_check(venv):
    command = [venv / "bin/facedown", "check", "liars_dice", "--games", "1"]
    assert "Every law holds in 4 games" in subprocess.check_output(command, cwd=venv, text=True)


def test_an_installed_game_is_in_the_lobby_is_played_to_the_end_and_outlives_its_package(venv, server, visitors):
    ada = Player(server, "Ada")
    page = visitors.page(server, ada.token)
    page.goto("/lobby")
    expect(tile(page, "My Game")).to_be_visible()
    start_game(page, "Liar’s Dice")
    table = page.get_by_role("region", name="Table", exact=True)
    expect(table).to_be_visible()
    game = page.url.rpartition("/")[2]

    def decision(after):
        view = ada.view(game)
        return view["version"] > after and (view["legal"] or view["result"]) and view

    view = until(lambda: decision(0))
    while not view["result"]:
        expect(table).to_have_attribute("data-version", str(ada.view(game)["version"]))
        move = "Call it a lie" if {"type": "call"} in view["legal"] else re.compile(r"^Bid \d")
        table.get_by_role("button", name=move).click()
        view = until(partial(decision, view["version"]))
    assert view["result"]["reason"] == "played"
    expect(page.get_by_role("button", name="Replay", exact=True).last).to_be_visible()

    live = ada.open("liars_dice", seats=2, seat=0, bots=["easy"])
    page.close()
    server.stop()
    subprocess.run([UV, "pip", "uninstall", "--python", venv, "facedown-liars-dice"], cwd=venv, check=True)
    server.start()

    page = visitors.at_table(server, game)
    press(page, "Replay")
    lost = page.get_by_role("group", name="Lost")
    expect(page.get_by_role("group", name="Cup: 5").first).to_be_visible()
    expect(lost).to_be_hidden()
    page.get_by_role("slider", name="Step").press("End")
    expect(lost).to_have_accessible_name(f"Lost: {view['table']['stacks']['lost']['count']}")
    page.goto(f"/game/{live}")
    expect(page.get_by_text("Liar’s Dice is not installed on this server now")).to_be_visible()
