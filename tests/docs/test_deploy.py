"""The files that docs/club.md has an operator install."""

import re
import shlex
import shutil
import subprocess

import pytest
import typer

from facedown_server.cli.main import app
from facedown_server.runtime.settings import Settings
from tests.support.paths import ROOT
from tests.support.stack import FACEDOWN

INSTALLED = "/opt/facedown/bin/facedown"
UNITS = [*ROOT.glob("deploy/*.service"), *ROOT.glob("deploy/*.timer")]


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd-analyze")
def test_systemd_finds_nothing_wrong_with_the_units(tmp_path):
    """It checks that the program exists, so the units name the one that is installed here."""
    for unit in UNITS:
        (tmp_path / unit.name).write_text(unit.read_text().replace(INSTALLED, FACEDOWN))
    command = ["systemd-analyze", "verify", *(tmp_path / unit.name for unit in UNITS)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (len(UNITS), done.returncode) == (3, 0) and "facedown" not in done.stdout + done.stderr, done.stderr


def test_the_units_commands_and_the_settings_are_understood():
    commands = [line for unit in UNITS for line in re.findall(f"(?m)^ExecStart={INSTALLED} (.*)", unit.read_text())]
    assert len(commands) == 2
    for name, *arguments in map(shlex.split, commands):
        typer.main.get_command(app).commands[name].make_context(name, arguments)
    lines = shlex.split((ROOT / "deploy/facedown.env").read_text().replace("#FACEDOWN", "FACEDOWN"), comments=True)
    given = {
        name.removeprefix("FACEDOWN_").lower(): value or None
        for name, _, value in (each.partition("=") for each in lines)
    }
    assert Settings(**given).members_only
