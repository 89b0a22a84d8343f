"""The code and the names in the docs, for the tests that run or check them."""

import re
from importlib import import_module

from facedown import kit
from tests.support.paths import ROOT

DOCS = ROOT / "docs"
TUTORIAL = (DOCS / "tutorial.md").read_text("utf-8")
*STEPS, TESTS = re.findall(r"```python\n(.*?)```", TUTORIAL, re.DOTALL)
[EXAMPLE] = re.findall(r"```python\n(.*?)```", (DOCS / "bots.md").read_text("utf-8"), re.DOTALL)
"""The bot that docs/bots.md shows."""
STEP, SEARCH, SOLVE, SEAT, TRAIN = re.findall(
    r"```python\n(.*?)```", (DOCS / "training.md").read_text("utf-8"), re.DOTALL
)


def listed(page="kit.md", usual=kit):
    """Each name in a first column of a reference, with its parameters and the module that its heading names."""
    module = usual
    for line in (DOCS / page).read_text("utf-8").splitlines():
        if line.startswith(("## ", "### ")):
            module = import_module(line.split("`")[1]) if "`" in line else usual
        elif module and line.startswith("| `"):
            for name, parameters in re.findall(r"`([\w.]+)(?:\((.*?)\))?`", line.split("|")[1]):
                yield module, name, re.findall(r"\w+", parameters)
