from random import Random

import pytest

from facedown.kit import Variable
from facedown.kit.bots.tree import Node
from facedown.kit.testing import Position
from tests.kit.bots.picking import picking, picks

SAFE = 0


def two_picks(decide, second_seat, seen_by="everyone", **changes):
    """Seat 0 may pick `SAFE`, which draws. Otherwise there is a second pick, and `decide` says whether seat 0 wins."""

    def resolve(table, seat, number):
        if table["first"] is not None:
            return table.end(winners=[0 if decide(table["first"], number) else 1])
        if number == SAFE:
            return table.end(winners=[0, 1])
        table.set("first", number)
        return table.ask(second_seat)

    return picking(resolve, variables=[Variable("first", seen_by=seen_by)], **changes)


@pytest.fixture
def flatten(monkeypatch):
    """Makes the search a flat one, in which every choice after the first follows the playouts' bot."""
    return lambda: monkeypatch.setattr(Node, "select", lambda node, advice, legal, random: (advice, node.advised))


@pytest.mark.parametrize("bots", [{}, {"easy": lambda turn: turn.legal[SAFE]}], ids=["alone", "with easy"])
def test_it_finds_a_win_that_takes_two_right_picks_where_a_flat_search_settles_for_a_draw(flatten, bots):
    game = two_picks(lambda first, second: (first, second) == (2, 3), second_seat=0, bots=bots)
    assert picks(game, 400) == {2}
    flatten()
    assert picks(game, 400) == {SAFE}


def test_it_sees_the_one_answer_that_refutes_a_pick_where_a_flat_search_walks_into_it(flatten):
    game = two_picks(lambda first, second: first != second, second_seat=1)
    assert picks(game, 500) == {SAFE}
    flatten()
    assert SAFE not in picks(game, 500)


def test_a_rival_cannot_answer_a_pick_that_it_is_not_told_of():
    game = two_picks(lambda first, second: first != second, 1, seen_by=[], imagine=lambda view, random: {"first": None})
    assert SAFE not in picks(game, 500)


def test_a_partner_is_expected_to_help():
    def resolve(table, seat, number):
        if seat == 2:
            return table.end(winners=[0 if number == 3 else 1])
        return table.ask(2) if number == 1 else table.end(winners=[0, 1])

    assert picks(picking(resolve, seats=[4], teams=2), 400) == {1}


@pytest.mark.parametrize(("seen_by", "expected"), [("everyone", {1}), ([], {SAFE})])
def test_its_later_picks_depend_on_a_secret_only_if_it_will_be_told_it(seen_by, expected):
    def resolve(table, seat, number):
        if table["asked"]:
            return table.end(winners=[0 if number == table["secret"] else 1])
        if number != 1:
            return table.end(winners=[0, 1] if number == SAFE else [1])
        table.set("asked", True)
        table.set("clue", table["secret"])
        return table.ask(0)

    variables = [Variable("asked", False, seen_by="everyone"), Variable("secret", 0, seen_by=[])]
    game = picking(
        resolve,
        variables=[*variables, Variable("clue", seen_by=seen_by)],
        imagine=lambda view, random: {"secret": random.randrange(3), "clue": None},
    )
    assert picks(game, 900) == expected


def test_an_action_is_explored_by_how_often_it_was_on_offer_and_not_by_the_visits():
    common, rare, *_ = Position(picking(print)).turn(0).legal
    node, random, offered, taken = Node(), Random(0), 0, 0
    for visit in range(1000):
        legal = [common, rare] if visit % 10 == 9 else [common]
        action, branch = node.select(common, legal, random)
        assert action in legal
        node.record(branch, random.gauss(-1 if action == rare else 0, 1))
        offered, taken = offered + (rare in legal), taken + (action == rare)
    assert min(branch.available for branch in node.branches.values()) == offered == 100
    assert 0 < taken < 20
