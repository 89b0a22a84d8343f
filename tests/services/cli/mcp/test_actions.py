import pytest

from facedown_server.cli.mcp.actions import read_action
from facedown_server.cli.mcp.problems import Problem

QUEEN, TWO, FOLD = {"type": "play", "card": "QS"}, {"type": "play", "card": "2C"}, {"type": "fold"}
VIEW = {
    "legal": [QUEEN, TWO, FOLD, {"type": "raise", "to": 40}, {"type": "clue", "words": "Sun"}],
    "forms": [
        {"type": "raise", "fields": {"to": {"kind": "number", "min": 40, "max": 99}}},
        {"type": "clue", "fields": {"words": {"kind": "text", "min": 1, "max": 9}}},
    ],
    "guide": {"labels": [None, None, "Give up", None, None]},
}


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        (1, TWO),
        (" 1. ", TWO),
        ('0. {"type":"play","card":"QS"} Play it', QUEEN),
        ('```json\n{"type": "fold"}\n```', FOLD),
        ("{'type': 'play', 'card': 'qs'}", QUEEN),
        ({"action": QUEEN}, QUEEN),
        ({"card": "2C"}, TWO),
        ("qs", QUEEN),
        ("play 2C", TWO),
        ("give up", FOLD),
        ({"type": "raise", "to": "55"}, {"type": "raise", "to": 55}),
        ({"type": "clue", "words": "SUN"}, {"type": "clue", "words": "SUN"}),
    ],
)
def test_an_action_is_read_as_models_write_it(sent, meant):
    assert read_action(sent, VIEW) == meant


@pytest.mark.parametrize("sent", [-1, 5, "", "play", "raise", "resign", {}, {"action": True}, "{1, 2}", '{"to": NaN}'])
def test_what_could_mean_several_actions_or_none_is_not_guessed(sent):
    with pytest.raises(Problem):
        read_action(sent, VIEW)
