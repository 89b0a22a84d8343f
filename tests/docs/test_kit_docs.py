"""The tutorial's code runs, and the reference lists what the kit has."""

import inspect
import re
import sys
from types import ModuleType
from typing import get_args

import pytest
from typing_extensions import get_type_hints, is_typeddict

from facedown import kit
from facedown.games.catalog import load_file
from facedown.games.goofspiel import goofspiel
from facedown.kit.battery import LawBroken, check
from facedown.kit.table.moves import Move
from facedown.kit.testing import Position
from tests.support.docs import DOCS, STEPS, TESTS, TUTORIAL, listed


def load(tmp_path, source):
    (path := tmp_path / "my_goofspiel.py").write_text(source, "utf-8")
    catalog = load_file(path)
    assert catalog.failures == {}
    return catalog.games["my_goofspiel"]


def test_the_tutorials_tests_pass(monkeypatch):
    module = ModuleType("my_goofspiel")
    monkeypatch.setitem(sys.modules, "my_goofspiel", module)
    exec("\n".join(STEPS), vars(module))
    exec(TESTS, names := {})
    tests = [test for name, test in names.items() if name.startswith("test_")]
    assert len(tests) == 3
    for test in tests:
        test()


@pytest.mark.parametrize(("steps", "level"), [(5, "random"), (6, "easy")])
def test_the_tutorial_builds_goofspiel(tmp_path, steps, level):
    results = []
    for game in (load(tmp_path, "\n".join(STEPS[:steps])), goofspiel):
        position = Position(game, seats=3)
        position.step("random")
        while not position.result:
            position.step(level)
        results.append(position.result)
    assert results[0] == results[1]


def with_lines_in_resolve(lines):
    return "\n".join(STEPS).replace("        if not table.active:", f"{lines}        if not table.active:")


def test_the_example_of_a_look_keeps_the_laws_and_labels_a_bid(tmp_path):
    [example] = re.findall(r"```python\n(.*?)```", (DOCS / "look.md").read_text("utf-8"), re.DOTALL)
    game = load(tmp_path, "\n".join([*STEPS, example]))
    check(game, games=2)
    assert Position(game).snapshot(0)["guide"]["labels"][:2] == ["Bid 1", "Bid 2"]


def test_every_key_of_a_look_is_explained():
    def words(shape):
        if is_typeddict(shape):
            return {word for key, inner in get_type_hints(shape).items() for word in {key, *words(inner)}}
        return {shape} if isinstance(shape, str) else {word for inner in get_args(shape) for word in words(inner)}

    assert words(kit.Look) - set(re.findall(r"\w+", (DOCS / "look.md").read_text("utf-8"))) == set()


def test_the_tutorials_leak_is_caught(tmp_path):
    [leak] = re.findall(r"```py\n(.*?)```", TUTORIAL, re.DOTALL)
    with pytest.raises(LawBroken, match=r"leaks|sealed"):
        check(load(tmp_path, with_lines_in_resolve(leak)))


def test_the_example_of_a_disclosure_is_a_leak_only_without_reveal(tmp_path):
    page = (DOCS / "checking.md").read_text("utf-8")
    [hint], [declared] = re.findall(r"```py\n(.*?)```", page, re.DOTALL), re.findall(r"`(disclosures=.*?)`", page)
    source = f"from facedown.kit import Disclosure\n{with_lines_in_resolve(hint)}game = replace(game, {declared})"
    check(load(tmp_path, source), games=1)
    with pytest.raises(LawBroken, match="leaks"):
        check(load(tmp_path, source.replace('table.reveal("court", ', "(")))


def test_every_name_and_parameter_in_the_reference_exists():
    table = Position(goofspiel).table
    instances = {"View": table, "Table": table, "Game": goofspiel, "Move": Move, "Turn": Position(goofspiel).turn(0)}
    for module, name, parameters in listed():
        owner, _, member = name.partition(".")
        found = getattr(instances.get(owner) or getattr(module, owner), member) if member else getattr(module, owner)
        if parameters:
            assert set(parameters) <= set(inspect.signature(found).parameters), name


def test_the_reference_leaves_out_nothing_public():
    names = {name: parameters for _, name, parameters in listed()}
    assert set(kit.__all__) <= {name.partition(".")[0] for name in names}
    for owner in (kit.View, kit.Table, Move):
        assert {f"{owner.__name__}.{name}" for name in vars(owner) if name[0] != "_"} <= names.keys()
    for owner in (kit.Game, kit.Stack, kit.Variable, kit.Deck, kit.Phase, kit.Turn):
        members = {name.partition(".")[2] for name in names if name.startswith(f"{owner.__name__}.")}
        assert set(inspect.signature(owner).parameters) <= {*names[owner.__name__], *members}


def test_what_an_author_is_handed_has_no_attribute_that_the_reference_leaves_out():
    members = {name.partition(".")[2] for _, name, _ in listed() if name.startswith(("View.", "Table.", "Move."))}
    position = Position(goofspiel)
    for handed in (position.view(0), position.table, position.table.move("hand.0")):
        assert {name for name in dir(handed) if name[0] != "_"} <= members
