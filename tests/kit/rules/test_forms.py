"""Open moves: what a client is told of them, what is accepted, and what is refused."""

from random import Random
from typing import Annotated, Any

import pytest

from facedown.kit import (
    BOX,
    Action,
    Arrangement,
    Cards,
    Deck,
    Form,
    Game,
    Number,
    OneOf,
    Phase,
    Refused,
    RulesError,
    Seat,
    Seats,
    Stack,
    Text,
    Variable,
    otherwise,
)
from facedown.kit.bots.thinking import ask_bot
from facedown.kit.rules.offers import offers
from facedown.kit.testing import Position


def table_with(*forms, kind=Any, check=lambda action: None):
    """Seat 0 holds a, b, b, c and is offered the forms. Seat 3 is out. What the rules get is kept in `got`."""

    class Choose(Action):
        value: kind
        other: int = 0

        @classmethod
        def offer(cls, view):
            return forms

        def check(self, view):
            check(self)

        def resolve(self, table, seat):
            table.set("got", self.value)
            table.ask(0)

    class Wait(Action):
        def resolve(self, table, seat):
            table.end()

    def setup(table):
        table.move(BOX, ["a", "b", "b", "c"]).to("hand")
        table.knock_out(3)
        table.enter("play")
        table.ask(0)

    game = Game(
        kind="choosing",
        title="Choosing",
        seats=[4],
        decks=[Deck("cards", list("abbcd"))],
        stacks=[Stack("hand", everyone="faces")],
        variables=[Variable("got", seen_by="everyone")],
        setup=setup,
        phases=[Phase("play", [Choose, Wait])],
        max_steps=1000,
    )
    return Position(game)


def samples(position):
    return [action["value"] for action in position.snapshot(0)["legal"] if action["type"] == "choose"]


FIELDS = {
    "number": (Number(40, 1_000_000), int, {"min": 40, "max": 1_000_000, "step": 1}),
    "text": (Text(10), str, {"min": 1, "max": 10}),
    "choice": (OneOf([(0, 1), (1, 1)]), tuple[int, int], {"choices": [[0, 1], [1, 1]]}),
    "seat": (Seat(), int, {"choices": [0, 1, 2]}),
    "seats": (Seats(1, most=5, among=[1, 2, 3]), list[int], {"choices": [1, 2], "min": 1, "max": 2}),
    "cards": (Cards("hand", 2), list[str], {"choices": list("abbc"), "min": 2, "max": 2, "stack": "hand"}),
    "arrangement": (Arrangement("xyy"), list[str], {"choices": list("xyy"), "min": 3, "max": 3}),
}


@pytest.mark.parametrize("kind", FIELDS)
def test_a_field_is_described_and_its_samples_and_random_values_are_accepted(kind):
    field, value_type, described = FIELDS[kind]
    position = table_with(Form(value=field), kind=value_type)
    forms = [{"type": "choose", "fields": {"value": {"kind": kind, **described}}}]
    assert position.snapshot(0)["forms"] == position.updates["seat.0"]["forms"] == position.turn(0).forms == forms
    assert position.snapshot(1)["forms"] == position.updates["public"]["forms"] == []
    assert 1 <= len(samples(position)) <= 8
    for value in samples(position):
        position.act({"type": "choose", "value": value})
        assert position.table["got"] == value
    [move] = offers(position.match.game, position.view(0)).open_moves
    for seed in range(20):
        position.act(move.draw(Random(seed)))


@pytest.mark.parametrize(
    ("kind", "sent", "words"),
    [
        ("number", 40.5, "valid integer"),
        ("number", "50", "valid integer"),
        ("number", True, "valid integer"),
        ("number", 39, "from 40 to 1,000,000"),
        ("number", 10**30, "from 40 to 1,000,000"),
        ("text", "", "is blank"),
        ("text", " \n\u00a0\u200b", "is blank"),
        ("text", "\u200d\u202e", "is blank"),
        ("text", "x" * 11, "up to 10 characters, and this has 11"),
        ("text", "a\0b", "control character"),
        ("choice", [1, 0], "cannot be [1, 0]"),
        ("seat", 3, "is out of the game"),
        ("seat", 4, "no seat 4"),
        ("seat", -1, "no seat -1"),
        ("seats", [0], "cannot choose that player"),
        ("seats", [1, 3], "is out of the game"),
        ("seats", [1, 1], "seat 1 twice"),
        ("seats", [], "Choose 1 to 2 seats"),
        ("cards", ["a", "a"], "card “a” twice"),
        ("cards", ["a", "d"], "“d” is not one of the cards"),
        ("cards", ["a"], "Choose 2 cards"),
        ("arrangement", list("xxy"), "“x” twice"),
        ("arrangement", list("yyy"), "more than 2 times"),
        ("arrangement", list("xy"), "Choose 3 items"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_changes_nothing(kind, sent, words):
    field, value_type, _ = FIELDS[kind]
    position = table_with(Form(value=field), kind=value_type)
    before = position.snapshot(0)
    with pytest.raises(Refused) as raised:
        position.act({"type": "choose", "value": sent})
    assert (raised.value.code, words in raised.value.message) == ("INVALID_ACTION", True), raised.value.message
    assert position.snapshot(0) == before


@pytest.mark.parametrize(
    ("kind", "sent", "got"),
    [
        ("text", "\ufeff  cafe\u0301 \u00a0 au\r\n", "café au"),
        ("text", "{seat}<b>'", "{seat}<b>'"),
        ("text", "👩\u200d🚀", "👩\u200d🚀"),
        ("cards", ["c", "a"], ["a", "c"]),
        ("cards", ["b", "b"], ["b", "b"]),
        ("seats", [2, 1], [1, 2]),
        ("arrangement", list("yxy"), list("yxy")),
    ],
)
def test_the_rules_get_one_clean_spelling(kind, sent, got):
    field, value_type, _ = FIELDS[kind]
    position = table_with(Form(value=field), kind=value_type)
    position.act({"type": "choose", "value": sent})
    assert position.table["got"] == got


def test_a_numbers_samples_are_its_ends_and_what_fits_of_the_suggestions():
    assert samples(table_with(Form(value=Number(10, 99, step=10, suggest=iter([5, 30, 35, 500]))))) == [10, 30, 90]
    assert samples(table_with(Form(value=Number(1, 6)))) == [1, 2, 3, 4, 5, 6]


def test_legal_never_holds_more_than_200_samples_of_one_action_and_they_vary_in_every_field():
    form = Form(value=OneOf(range(500)), other=OneOf(range(1, 500)))
    legal = table_with(form, form).snapshot(0)["legal"][:-1]
    assert len(legal) == 200
    assert min(len({action[name] for action in legal}) for name in ("value", "other")) > 100


def test_a_form_that_nothing_fits_is_not_on_offer():
    position = table_with(Form(value=Number(5, 4)), Form(value=Cards("hand", 5)), Form(value=Seat([3])))
    assert (position.snapshot(0)["forms"], samples(position)) == ([], [])
    with pytest.raises(Refused, match="do not allow"):
        position.act({"type": "choose", "value": 5})


def test_of_several_forms_the_one_with_the_same_plain_values_gives_the_error():
    position = table_with(Form(other=1, value=Number(1, 5)), Form(other=2, value=Number(6, 9)))
    position.act({"type": "choose", "other": 2, "value": 7})
    with pytest.raises(Refused, match="from 6 to 9"):
        position.act({"type": "choose", "other": 2, "value": 3})


def test_a_field_that_the_form_leaves_out_cannot_be_set():
    with pytest.raises(Refused, match="“other” is not something you can set now"):
        table_with(Form(value=Number(1, 5))).act({"type": "choose", "value": 2, "other": 7})


def test_check_narrows_a_form_and_its_samples():
    def only_even(action):
        if action.value % 2:
            raise Refused("Only even.")

    position = table_with(Form(value=Number(1, 6)), check=only_even)
    assert samples(position) == [2, 4, 6]
    with pytest.raises(Refused, match="Only even"):
        position.act({"type": "choose", "value": 3})


def test_a_bot_may_return_any_action_that_fits_a_form():
    turn = table_with(Form(value=Number(1, 1000))).turn(0)
    choose = type(turn.legal[0])
    assert ask_bot(lambda _: choose(value=777), turn) == choose(value=777) not in turn.legal
    with pytest.raises(RulesError, match="does not fit the form"):
        ask_bot(lambda _: choose(value=1001), turn)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: table_with(Form(valeu=Number(1, 2))), "no field 'valeu'"),
        (lambda: table_with(Form(value=Seats(2)), kind=int), "cannot hold"),
        (lambda: table_with(Form(value=Text(3, suggest=["too long"]))), "suggest"),
        (lambda: Number(1, 5 / 2), "whole numbers"),
        (lambda: Text(0), "length from 1 to 500"),
        (lambda: Seats([1, 2]), "the number to choose"),
    ],
)
def test_a_mistake_in_a_form_names_its_cure(make, words):
    with pytest.raises(RulesError, match=words):
        make()


def test_otherwise_leaves_a_tuple_field_able_to_read_a_json_list():
    position = table_with(Form(value=OneOf([(0, 1)])), kind=Annotated[tuple[int, int], otherwise("Name a square.")])
    position.act({"type": "choose", "value": [0, 1]})
    with pytest.raises(Refused, match="Name a square"):
        position.act({"type": "choose", "value": [0]})
