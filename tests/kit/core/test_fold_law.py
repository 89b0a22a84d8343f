"""`fold(masked events) == view(true state)`, for any sequence of changes to stacks of every visibility."""

from functools import partial
from itertools import groupby

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from facedown.kit import BOX, Action, Deck, Game, Phase, RulesError, Stack, Variable
from facedown.kit.core.layout import ALL, OBSERVER, PUBLIC
from facedown.kit.core.masker import mask_events, mask_for_each, mask_state
from facedown.kit.core.reducer import apply
from facedown.kit.table import moves
from facedown.kit.table.moves import Move
from facedown.kit.table.table import writer_of
from facedown.kit.testing import Position

STACKS = [
    Stack("open", everyone="faces"),
    Stack("backs", everyone="order"),
    Stack("stock", everyone="count"),
    Stack("secret", observers="faces"),
    Stack("row", everyone="faces", public="order", places=3),
    Stack("hand", per_seat=True, owner="faces", others="count", observers="order"),
]
NAMES = [BOX, "open", "backs", "stock", "secret", "row", "hand.0", "hand.1"]
VIEWERS = ["seat.0", "seat.1", OBSERVER, PUBLIC, ALL]


class Wait(Action):
    pass


def setup(table):
    for name in NAMES[1:]:
        table.move(BOX, 2).to(name)
    table.enter("play")
    table.ask(0)


GAME = Game(
    kind="stacks",
    title="Stacks",
    seats=[2],
    decks=[Deck("letters", list("abcdefghijklmnop")), Deck("tokens", ["token"] * 3)],
    stacks=STACKS,
    variables=[Variable("note", {}, per_seat=True, seen_by="owner"), Variable("trail", [], seen_by="everyone")],
    setup=setup,
    phases=[Phase("play", [Wait])],
    max_steps=1,
)


def move(table, source, target, count, at, side):
    cards = table.move(source, count, at=at if count == 1 else None)
    cards = getattr(cards, side)() if side else cards
    cards.to(target, at=at)


stack, small = st.sampled_from(NAMES), st.integers(0, 2)
sides = st.sampled_from([None, "face_up", "face_down", "peeking"])
changes = st.one_of(
    st.tuples(st.just(move), stack, stack, small, st.none() | small, sides),
    st.tuples(st.just(lambda table, source, target: table.move_all(source).under(target)), stack, stack),
    st.tuples(st.just(lambda table, *how: table.turn(*how)), stack, st.sampled_from(["up", "down", "peek"]), small),
    st.tuples(st.just(lambda table, name: table.shuffle(name)), stack),
    st.tuples(st.just(lambda table, name: table.roll(name)), stack),
    st.tuples(st.just(lambda table, seat, value: table.set((f"note.{seat % 2}", "key"), value)), small, small),
    st.tuples(st.just(lambda table, at, value: table.set(("trail", at), [value])), small, small),
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(changes, min_size=10, max_size=30))
def test_folding_masked_events_gives_the_masked_state(script):
    table = Position(GAME).table
    writer = writer_of(table)
    views = {viewer: mask_state(writer.state, writer.layout, viewer) for viewer in VIEWERS}
    for change, *arguments in script:
        writer.events.clear()
        try:
            change(table, *arguments)
        except RulesError:
            assert writer.events == []
        assert sum(pile.size for pile in writer.state.stacks.values()) == 19
        shared = mask_for_each(writer.events, writer.layout, VIEWERS)
        for viewer, view in views.items():
            assert shared[viewer] == mask_events(writer.events, writer.layout, viewer)
            for event in shared[viewer]:
                apply(view, event)
            assert view.table() == mask_state(writer.state, writer.layout, viewer).table()


@pytest.mark.parametrize(
    ("change", "alike"),
    [
        (lambda table: table.move("stock").to("open"), [["seat.0", "seat.1", PUBLIC]]),
        (lambda table: table.set("note.0", {}), [["seat.0"], ["seat.1", PUBLIC]]),
        (lambda table: table.announce("psst", to=[1]), [["seat.0"], ["seat.1"], [PUBLIC]]),
    ],
)
def test_viewers_who_see_the_same_share_one_list_of_events(change, alike):
    table = Position(GAME, {"stock": "a b c"}).table
    change(table)
    writer = writer_of(table)
    masked = mask_for_each(writer.events, writer.layout, ("seat.0", "seat.1", PUBLIC))
    assert [list(viewers) for _, viewers in groupby(masked, lambda viewer: id(masked[viewer]))] == alike


def test_a_card_that_was_shown_to_one_seat_moves_in_that_seats_sight_alone():
    table = Position(GAME, {"backs": "a b"}).table
    table.show("backs", 1, to=[1])
    writer = writer_of(table)
    writer.events.clear()
    table.move("backs").under("backs")
    masked = mask_for_each(writer.events, writer.layout, ("seat.1", "seat.0", PUBLIC))
    assert [events[0]["cards"][0]["target"]["face"] for events in masked.values()] == ["b", None, None]


@pytest.mark.parametrize("which", [2, "b", ["a", "d", "b"]])
@pytest.mark.parametrize("put", [Move.to, Move.under])
@pytest.mark.parametrize(("source", "target"), [("stock", "open"), ("open", "stock")])
def test_a_plain_move_gives_the_same_as_the_general_way(source, target, put, which, monkeypatch):
    def outcome(is_general):
        table = Position(GAME, {source: "a b c d", target: "e"}).table
        table.turn(source, "peek", at=0)
        table.turn(source, "down", at=3)
        table.turn(target, "up")
        move = table.move(source, which)
        if is_general:
            monkeypatch.setattr(moves, "move_plainly", partial(one_by_one, move))
        put(move, target)
        return writer_of(table).events, writer_of(table).state

    def one_by_one(move, *_, under, renew):
        move._put_one_by_one(target, 0 if under else None, climbing=not under, renew=renew)

    assert outcome(is_general=False) == outcome(is_general=True)


def test_what_is_not_declared_is_not_there():
    table = Position(GAME).snapshot(0)["table"]
    assert (list(table["stacks"]), list(table["vars"])) == (
        ["open", "backs", "stock", "row", "hand.0", "hand.1"],
        ["note.0", "trail"],
    )


def test_neither_the_position_nor_the_id_in_a_hidden_stack_is_sent():
    table = Position(GAME, {"stock": "a b c", "backs": "d"}).table
    [before] = table.cards("backs")
    table.move("backs").to("stock", at=1)
    table.move("stock", at=1).to("backs")
    writer = writer_of(table)
    going, coming = mask_events(writer.events, writer.layout, PUBLIC)
    assert going["cards"] == [{"source": {"at": 0, "id": before.id, "face": None, "deck": "letters"}}]
    assert list(coming["cards"][0]) == ["target"] and coming["cards"][0]["target"]["id"] != before.id
