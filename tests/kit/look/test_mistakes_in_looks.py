"""A mistake in a look is refused when the game loads, or else found by the battery, with words that name the cure."""

from dataclasses import replace
from pathlib import Path
from typing import get_type_hints

import pytest

from facedown.kit import Board, Look, RulesError, Stack
from facedown.kit.battery import Law, LawBroken, check
from facedown.protocol import look as wire
from tests.support.dressed_game import SVG, TILE, dressed

BOARD = Stack("board", everyone="faces", board=Board(2, 2, blocked=[(1, 1)]))


def field(**look):
    return {"actions": {"play": {"fields": {"card": look}}}}


AT_LOAD = {
    "no dict": ([], "look is []. Give a dict."),
    "a key": ({"stack": {}}, "look has the key 'stack', which means nothing there. Did you mean 'stacks'?"),
    "an inner key": ({"decks": {"cards": {"color": "red"}}}, "Did you mean 'colour'?"),
    "a missing key": ({"chart": {"title": "Points"}}, "look['chart'] lacks the key 'sum'."),
    "a key that is no text": ({"values": {1: {}}}, "Write it as text: '1'."),
    "a choice": ({"stacks": {"pile": {"place": "top"}}}, "Give one of: middle, side,"),
    "a number": ({"stacks": {"pile": {"slots": True}}}, "Give a whole number"),
    "a text for a list": ({"captures": "took"}, "Give a list."),
    "a text for a function": ({"actions": {"knock": {"barred": "No."}}}, "Give a function."),
    "a function for a text": ({"phases": {"play": {"waiting": len}}}, "Give text."),
    "a stack": ({"stacks": {"hand.0": {}}}, "names 'hand.0', but the game has no such stack. Did you mean 'hand'?"),
    "a variable": ({"variables": {"zz": {}}}, "no such variable. Use one of: played, first."),
    "a place": ({"stacks": {"pile": {"place": "front"}}}, "is at a seat, but the stack is shared"),
    "a deck": ({"decks": {"dice": {}}}, "no such deck"),
    "a stack's deck": ({"stacks": {"pile": {"deck": "dice"}}}, "look['stacks']['pile']['deck'] names 'dice'"),
    "a face": ({"decks": {"cards": {"faces": {"9": {}}}}}, "no such face in that deck"),
    "a sorted face": ({"stacks": {"hand": {"sort": ["9"]}}}, "no such face"),
    "a phase": ({"phases": {"night": {}}}, "no such phase"),
    "an action": ({"actions": {"Play": {}}}, "Did you mean 'play'?"),
    "a field": ({"actions": {"knock": {"fields": {"card": {}}}}}, "no such field in that action. There are none"),
    "a field's stack": (field(stack="hands"), "no such stack"),
    "squares with no board": (field(stack="pile", squares=[[(0, 0)]]), "board=Board(...)"),
    "a blocked square": (field(stack="board", squares=[[(0, 0)], [(1, 1)]]), "(1, 1), which is no open square"),
    "half a square": (field(stack="board", squares=[[(0,)]]), "Give a pair."),
    "a sum": ({"chart": {"title": "Points", "sum": ["points"]}}, "no such variable or stack"),
    "a group": ({"chart": {"title": "Cards", "sum": ["hand"], "group": "wolves"}}, "no such group"),
    "a recap": ({"recap": {"lines": [], "cards": "last.cards"}}, "look['recap']['cards'] names 'last.cards'"),
    "a colour": ({"values": {"R": {"colour": "#f00"}}}, "Give #rrggbb, or one of: red, orange,"),
    "a colour with more": ({"values": {"R": {"colour": "#ff0000;x"}}}, "Give #rrggbb"),
    "a format": ({"lines": {"played": "{seat:name} plays."}}, "{seat:name}, but there is no such format"),
    "a long label": ({"actions": {"play": {"label": "x" * 101}}}, "has 101 characters, and the limit is 100"),
    "a long line": ({"lines": {"played": "x" * 301}}, "the limit is 300"),
    "a long symbol": ({"marks": {"hint": {"symbol": "a long word"}}}, "the limit is 8"),
    "a long look": ({"lines": {str(n): "x" * 300 for n in range(400)}}, "the limit is 100,000"),
    "a picture": ({"values": {"R": {"picture": "til"}}, "pictures": {"tile": TILE}}, "Did you mean 'tile'?"),
    "a folder as text": ({"pictures": "pictures"}, "Give a Path or a dict."),
    "no folder": ({"pictures": Path(__file__)}, "which is no folder"),
    "no file": ({"pictures": {"tile": Path(__file__).with_suffix(".svg")}}, "cannot be read"),
    "a file of another sort": ({"pictures": {"tile": Path(__file__)}}, "The picture 'tile' is not SVG"),
    "a page": ({"pictures": {"tile": "<html><svg/></html>"}}, "is not SVG. Start it with <svg xmlns="),
    "a path for a name": ({"pictures": {"../tile": TILE}}, "cannot be called '../tile'"),
    "a large picture": ({"pictures": {"tile": SVG.format(" " * 100_000)}}, "the limit is 100,000. Simplify it."),
    "many pictures": ({"pictures": {str(n): TILE for n in range(201)}}, "the limit is 200"),
}


@pytest.mark.parametrize(("look", "words"), AT_LOAD.values(), ids=AT_LOAD)
def test_a_mistake_is_refused_at_load(look, words):
    with pytest.raises(RulesError, match=r"^dressed: ") as raised:
        replace(dressed, stacks=[*dressed.stacks, BOARD], look=look)
    assert words in str(raised.value)


def play(**look):
    return {"actions": {"play": look}}


IN_PLAY = {
    "a label raises": (play(label=lambda view, action: 1 / 0), "ZeroDivisionError"),
    "a label is no text": (play(label=lambda view, action: 7), "The look's label for 'play' gave 7."),
    "a prompt reads a secret": (
        {"phases": {"play": {"prompt": lambda view: view.top(f"hand.{1 - view.seat}")}}},
        "No face can be seen",
    ),
    "a reason is too long": ({"actions": {"knock": {"barred": lambda view: "x" * 301}}}, "at most 300 characters"),
    "no card is touched": (play(touches=lambda view, action: [("pile", 0)]), "where there is no card"),
    "no stack is touched": (play(touches=lambda view, action: [("hand", 0)]), "There is no stack 'hand'"),
    "positions are touched": (play(touches=lambda view, action: [0]), "Return a list such as"),
    "a line's name": ({"lines": {"played": "{seat} plays {cart}."}}, "names 'cart', which is neither"),
    "a label's name": (play(label="Play {cards}"), "Did you mean 'card'?"),
    "a prompt's name": ({"phases": {"play": {"prompt": "Play {card}."}}}, "['prompt'] names 'card'"),
}


@pytest.mark.parametrize(("look", "words"), IN_PLAY.values(), ids=IN_PLAY)
def test_a_mistake_that_shows_in_play_breaks_the_law(look, words):
    with pytest.raises(LawBroken) as raised:
        check(replace(dressed, look=look))
    assert raised.value.failure.law == Law.look and words in raised.value.failure.detail


def test_the_failure_shows_the_line_of_the_look_that_raised():
    with pytest.raises(LawBroken, match=r"test_mistakes_in_looks\.py.*\n.*1 / 0"):
        check(replace(dressed, look=IN_PLAY["a label raises"][0]))


def test_a_good_look_keeps_the_law_and_a_line_that_is_never_needed_is_pointed_out():
    assert "In the look" not in str(check(dressed))
    misspelt = replace(dressed, look={"lines": {"plaid": "{hand.0} {first} {active:seat}"}})
    assert "never announced or marked in these games: plaid." in str(check(misspelt))


def test_an_author_can_say_all_that_the_protocol_can():
    authors, sent = get_type_hints(Look), get_type_hints(wire.Look)
    assert authors.keys() == sent.keys()
    for part, more in (("actions", {"touches", "barred", "suggestion"}), ("phases", set())):
        ours, theirs = (get_type_hints(hints[part].__args__[1]).keys() for hints in (authors, sent))
        assert ours == theirs | more
