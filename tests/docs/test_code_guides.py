"""The pages that lead a newcomer through the code name only files, names and lines that the code has."""

import re
from functools import cache

import pytest

from tests.support.paths import ROOT

PAGES = ["AGENTS.md", "docs/one-move.md", "docs/extending.md"]


@cache
def paths():
    tops = ("shared", "services", "tests", "web/src", "deploy")
    found = [path for top in tops for path in (ROOT / top).rglob("*")]
    return [path for path in found if not {"node_modules", "static", "__pycache__"} & set(path.parts)]


@cache
def source():
    return "\n".join(path.read_text("utf-8") for path in paths() if path.suffix in (".py", ".ts", ".vue"))


def quoted(page, pattern):
    return re.findall(f"`({pattern})`", (ROOT / page).read_text("utf-8"))


@pytest.mark.parametrize("page", PAGES)
def test_every_path_exists(page):
    named = quoted(page, r"[\w/]+(?:\.py|\.ts|\.vue|/)")
    assert named
    assert [name for name in named if not any(f"{path}/".count(f"/{name.strip('/')}/") for path in paths())] == []


@pytest.mark.parametrize("page", PAGES)
def test_every_class_method_and_constant_exists(page):
    words = set(re.findall(r"\w+", source()))
    named = quoted(page, r"_?[A-Z]\w+(?:\.\w+)?|[a-z]+_\w+")
    assert named
    assert [name for name in named if not name.endswith(".md") and not words >= set(name.split("."))] == []


@pytest.mark.parametrize("page", PAGES[1:])
def test_every_line_of_an_example_is_in_the_code(page):
    blocks = re.findall(r"```py\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    assert [line for block in blocks for line in block.splitlines() if line.strip() not in source()] == []
