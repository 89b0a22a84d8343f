import pytest

from facedown.kit import Stack, Variable
from facedown.kit.core.declarations import RulesError


def test_hints_are_stored_only_where_they_are_given():
    rule = Stack("town", label="Old town", layout="grid", columns=3).rule()
    assert (rule["label"], rule["layout"], rule["columns"]) == ("Old town", "grid", 3)
    assert Variable("notes", label="").rule()["label"] == ""
    assert not {"label", "layout", "columns"} & {*Stack("town").rule(), *Variable("notes").rule()}


@pytest.mark.parametrize(
    ("hints", "cure"),
    [
        ({"layout": "circle"}, "Use pile, fan, row or grid"),
        ({"columns": 3}, "layout='grid'"),
        ({"layout": "grid", "columns": 0}, "at least one column"),
    ],
)
def test_a_wrong_hint_names_its_cure(hints, cure):
    with pytest.raises(RulesError, match=cure):
        Stack("town", **hints).rule()
