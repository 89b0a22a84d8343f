"""Each recipe is a game file that keeps the laws and passes its own test."""

import re

import pytest

from facedown.games.catalog import run_file
from facedown.kit.battery import check
from tests.support.docs import DOCS

_INTRODUCTION, *_SECTIONS = (DOCS / "recipes.md").read_text("utf-8").split("\n## ")
[IMPORTS] = re.findall(r"```python\n(.*?)```", _INTRODUCTION, re.DOTALL)
RECIPES = {
    section.partition("\n")[0]: code
    for section in _SECTIONS
    for code in re.findall(r"```python\n(.*?)```", section, re.DOTALL)
}


@pytest.mark.parametrize("code", RECIPES.values(), ids=RECIPES)
def test_a_recipe_keeps_the_laws_and_passes_its_test(code, tmp_path):
    (path := tmp_path / "recipe.py").write_text(f"{IMPORTS}\n{code}", "utf-8")
    recipe = run_file(path)
    [test] = [function for name, function in vars(recipe).items() if name.startswith("test_")]
    test()
    assert check(recipe.game, games=8).tally["same"]


def test_every_import_is_used_by_a_recipe():
    names = re.findall(r"\b[A-Z]\w+", IMPORTS)
    assert len(RECIPES) == 9
    assert [name for name in names if not re.search(rf"\b{name}\b", "".join(RECIPES.values()))] == []
