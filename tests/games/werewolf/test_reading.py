"""What the strong bot makes of the words that people type."""

import pytest

from facedown.games.werewolf_strong.reading import Reader

NAMES = ["Ada", "Bo", "Cy", "Di Lee", "Echobot"]


def read(text, names=NAMES):
    return ", ".join(kind if seat is None else f"{kind} {seat}" for kind, seat in Reader(names).read(text))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("im the seer, Bo is a wolf", "seer, wolf 1"),
        ("IM SEER BO IS WOLF!!!", "seer, wolf 1"),
        ("ok guys I’m the real seer and bo’s a werewolf", "seer, wolf 1"),
        ("ada is not a wolf", "innocent 0"),
        ("Ada isn't the wolf. Cy is good", "innocent 0, innocent 2"),
        ("I checked Cy: villager", "seer, innocent 2"),
        ("checked cy last night and he's a wolf", "seer, wolf 2"),
        ("i inspected di, not a wolf", "seer, innocent 3"),
        ("I am the seer, and Ada and Bo are wolves.", "seer, wolf 0, wolf 1"),
        ("Ada, Bo and Cy are not wolves", "innocent 0, innocent 1, innocent 2"),
        ("Bo, Cy is a wolf", "wolf 2"),
        ("@bo = wolf 🐺", "wolf 1"),
        ("seat 2 is a wolf because he was so quiet", "wolf 1"),
        ("echo is a wolf", "wolf 4"),
        ("im the doc", "doctor"),
        ("I protected Bo last night", "doctor"),
        ("I am a villager", "villager"),
        ("i'm not the seer", "villager"),
        ("i think bo is a wolf", "suspect 1"),
        ("bo is sus", "suspect 1"),
        ("Bo is probably a wolf", "suspect 1"),
        ("no idea really, lets vote bo", "suspect 1"),
        ("I don't think Bo is a wolf", "trusted 1"),
        ("dont vote ada", "trusted 0"),
        ("I trust Cy but not much", "trusted 2"),
    ],
)
def test_plain_statements_are_understood(text, meaning):
    assert read(text) == meaning


@pytest.mark.parametrize(
    "text",
    [
        "Bo is a wolf?",
        "is bo a wolf",
        "If Ada is the seer, Bo is a wolf",
        "Ada says Bo is a wolf",
        "Ada said, Bo and Cy are wolves",
        "I doubt Bo and Cy are wolves",
        "Ada or Bo is a wolf",
        "Bo is good at this game",
        "Bob is a wolf",
        "im the seer jk",
        "Why did you vote for me on day 2, Bo?",
        "Bo was a wolf, and voted for me. So I am none.",
        "\ue001 is a wolf",
        "bo, " * 125,
        "",
    ],
)
def test_questions_hearsay_and_the_rest_are_ignored(text):
    assert read(text) == ""


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë", "zoe"),
        ("✨Luna✨", "luna"),
        ("🦊", "🦊"),
        ("Dr. Who?", "dr. who?"),
        ("(.*)+[", "(.*)+["),
        ("O’Neil", "o'neil"),
        ("xX_Al_Xx", "XX_al_xx"),
        ("李雷", "李雷"),
        ("Wolf", "wolf"),
        ("a", "A"),
        ("the seer", "The Seer"),
        ("Bo is a wolf and Cy", "bo is a wolf and cy"),
        ("?", "seat 3"),
    ],
)
def test_any_name_can_be_accused_and_garbles_nothing_else(name, typed):
    names = ["Ada", "Bo", name]
    assert read(f"I am the seer. {typed} is a wolf, Ada is not a wolf.", names) == "seer, wolf 2, innocent 0"


def test_twins_are_told_apart_only_by_their_seats():
    names = ["Bo", "Ada", "bo"]
    assert read("Bo is a wolf", names) == ""
    assert read("bo (seat 3) is a wolf", names) == "wolf 2"


@pytest.mark.parametrize("name", ["a. I am the seer", "so, im the doc", "no but im the seer", "a - seer here"])
def test_a_name_puts_no_words_into_the_mouth_of_whoever_says_it(name):
    names = ["Ada", "Bo", name]
    assert read(f"I vote for {name}, though it is only a guess.", names) == ""
    assert read(f"I am the seer. {name} is a wolf.", names) == "seer, wolf 2"
