"""The manual's commands, snippets and links. Its longer programs run beside the tests of what they show."""

import ast
import json
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import typer
from pydantic import TypeAdapter
from typer.testing import CliRunner

from facedown.client import Client
from facedown.kit.core.reducer import apply
from facedown.kit.core.state import State
from facedown.protocol.events import Event
from facedown.protocol.views import Snapshot
from facedown_server.cli.main import app
from facedown_server.runtime.settings import Settings
from tests.support.docs import EXAMPLE, SEARCH, STEPS
from tests.support.paths import ROOT
from tests.support.players import ok, started
from tests.support.stack import clean_environment

PAGES = {path: path.read_text("utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"))}
COMMANDS = sorted(
    {
        shlex.join(shlex.split(line, comments=True)[1:])
        for text in PAGES.values()
        for block in re.findall(r"```sh\n(.*?)```", text, re.DOTALL)
        for line in block.splitlines()
        if line.startswith("facedown ")
    }
)
needs_curl = pytest.mark.skipif(not (shutil.which("curl") and shutil.which("jq")), reason="needs curl and jq")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[ROOT / "docs" / page], re.DOTALL)


def block(page, language):
    [code] = blocks(page, language)
    return code


def shell(code, server):
    path = f"{Path(sys.executable).parent}:{clean_environment()['PATH']}"
    command = ["sh", "-ec", code.replace("http://127.0.0.1:8000", server.url)]
    return subprocess.check_output(command, env=clean_environment({"PATH": path, "no_proxy": "*"}), text=True)


@pytest.fixture
def readers_files(tmp_path, monkeypatch):
    for name in ("my_goofspiel.py", "my_game.py"):
        (tmp_path / name).write_text("\n".join(STEPS), "utf-8")
    (tmp_path / "my_bot.py").write_text(EXAMPLE, "utf-8")
    (tmp_path / "searcher.py").write_text(SEARCH, "utf-8")
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_is_understood_and_one_that_needs_no_server_succeeds(readers_files, command):
    name, *arguments = shlex.split(command)
    typer.main.get_command(app).commands[name].make_context(name, [*arguments])
    if name in ("check", "arena"):
        done = CliRunner().invoke(app, [name, *arguments, "--games", "1"])
        assert done.exit_code == 0, done.output


@needs_curl
def test_the_protocols_example_makes_a_move(server):
    assert json.loads(shell(block("protocol.md", "sh"), server))["phase"] in ("war", "resolved")


@needs_curl
def test_a_record_is_saved_and_verified(server, readers_files):
    game, ada, _ = started(server)
    ok(ada.act(game, "resign"))
    assert shell(block("shuffles.md", "sh").replace("/ID/", f"/{game}/"), server).count("Verified: War") == 2


async def test_a_key_logs_in_again(server, capsys):
    code = compile(block("logins.md", "python"), "logins.md", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    await eval(code, {"Client": Client, "url": server.url})
    assert capsys.readouterr().out == "[]\n"


def test_the_test_of_the_laws_passes(readers_files, monkeypatch):
    monkeypatch.syspath_prepend(".")
    exec(block("checking.md", "python").replace("games=5", "games=1"), names := {})
    names["test_laws"]()
    assert sys.modules.pop("my_game").game is names["game"]


def test_the_example_of_a_move_deals_a_card_from_above_the_one_that_peeks(server):
    table, move = map(json.loads, blocks("events.md", "json"))
    game, ada, _ = started(server)
    snapshot = ada.view(game) | {"table": table}
    assert TypeAdapter(Snapshot).validate_python(snapshot)["table"] == table
    assert TypeAdapter(Event).validate_python(move) == move
    apply(state := State.read(snapshot), move)
    stacks = state.table()["stacks"]
    assert stacks["stock"] == table["stacks"]["stock"] | {"count": 39}
    assert [card["face"] for card in stacks["hand.1"]["cards"]] == [None, None]


def test_the_entry_point_has_the_right_form():
    entry_points = tomllib.loads(block("tutorial.md", "toml"))["project"]["entry-points"]
    assert entry_points == {"facedown.games": {"my_goofspiel": "my_goofspiel:game"}}


def test_every_setting_is_listed():
    listed = set(re.findall(r"`FACEDOWN_(\w+)`", PAGES[ROOT / "docs/operations.md"].partition("## Settings")[2]))
    assert listed == {*map(str.upper, Settings.model_fields), "SECRETS_DIR"}


def test_every_link_leads_somewhere():
    def anchors(path):
        headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    for page, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            path = page.parent / target if target else page
            assert path.exists() and (not anchor or anchor in anchors(path)), f"{page.name}: {target}#{anchor}"


def test_the_readme_lists_every_page_under_a_reader():
    contents = PAGES[ROOT / "README.md"].partition("## Docs")[2]
    assert {ROOT / path for path in re.findall(r"\]\(([^)]+)\)", contents)} >= set(ROOT.glob("docs/*.md"))
