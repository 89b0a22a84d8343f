from collections import Counter

import pytest
from pydantic_core import to_json

from facedown.games.fireworks import CARDS, Discard, Hint, Play, fireworks
from facedown.kit import Refused
from facedown.kit.testing import Position
from tests.games.fireworks.shows import show

MINE, YOURS = "R1 G3 B5 W2 Y4", "G1 R3 G4 B3 W1"


def marks(position, viewer, hand):
    return [card.get("marks") for card in position.snapshot(viewer)["table"]["stacks"][hand]["cards"]]


def test_the_deck_has_five_colours_of_ten_cards():
    copies = {1: 3, 2: 2, 3: 2, 4: 2, 5: 1}
    assert Counter(CARDS.faces) == {f"{colour}{n}": count for colour in "RYGWB" for n, count in copies.items()}


@pytest.mark.parametrize(("seats", "size"), [(2, 5), (3, 5), (4, 4), (5, 4)])
def test_the_start(seats, size):
    position = Position(fireworks, seats=seats)
    public = position.snapshot(None)["table"]
    assert [public["stacks"][f"hand.{seat}"]["count"] for seat in range(seats)] == [size] * seats
    assert public["stacks"]["deck"] == {"count": 50 - seats * size, "cards": []}
    assert (public["vars"]["hints"], public["vars"]["fuses"], position.table.active) == (8, 3, (0,))


def test_a_hand_shows_backs_to_its_owner_and_the_public_and_faces_to_partners():
    position = show(MINE, YOURS, "Y1 Y1 Y2 Y3 Y5")
    for viewer, faces in {0: [None] * 5, None: [None] * 5, 1: MINE.split(), 2: MINE.split()}.items():
        assert [card.get("face") for card in position.snapshot(viewer)["table"]["stacks"]["hand.0"]["cards"]] == faces


def test_the_next_card_of_a_colour_joins_its_firework_and_the_new_card_goes_last():
    position = show(MINE, YOURS, built="G2", deck="Y1 Y2", hints=4)
    position.act({"type": "play", "at": 1})
    table = position.table
    assert position.view(0).faces("firework.G") == ["G1", "G2", "G3"]
    assert table.faces("hand.0") == ["R1", "B5", "W2", "Y4", "Y2"]
    assert (table["hints"], table["fuses"], table.active) == (4, 3, (1,))
    assert b"Y2" not in to_json([position.events(0), position.events(None)])


@pytest.mark.parametrize("built", ["G1", "G3"])
def test_any_other_card_is_discarded_and_costs_a_fuse(built):
    position = show(MINE, YOURS, built=built, hints=4)
    position.act(Play(at=1))
    view = position.view(0)
    assert (view.faces("discards"), view.top("firework.G"), view["fuses"], view["hints"]) == (["G3"], built, 2, 4)
    assert view.count("hand.0") == 5


@pytest.mark.parametrize(("built", "before", "after"), [("B4", 0, 1), ("B4", 7, 8), ("B4", 8, 8), ("B2", 3, 3)])
def test_a_five_that_fits_gives_a_hint_back_but_never_a_ninth(built, before, after):
    position = show(MINE, YOURS, built=built, hints=before)
    position.act(Play(at=2))
    assert position.table["hints"] == after


def test_a_discard_gives_a_hint_back():
    position = show(MINE, YOURS, deck="Y1 Y2", hints=7)
    position.act({"type": "discard", "at": 0})
    table = position.table
    assert (table.faces("discards"), table["hints"], table["fuses"]) == (["R1"], 8, 3)
    assert table.faces("hand.0") == ["G3", "B5", "W2", "Y4", "Y2"]


@pytest.mark.parametrize(("hints", "types"), [(8, {"play", "hint"}), (0, {"play", "discard"})])
def test_there_is_no_discard_at_eight_hints_and_no_hint_at_none(hints, types):
    assert {action["type"] for action in show(MINE, YOURS, hints=hints).snapshot(0)["legal"]} == types


def test_the_hints_on_offer_are_those_that_fit_a_card_of_a_partner():
    legal = show(MINE, YOURS, "Y1 Y1 Y2 Y2 Y5").snapshot(0)["legal"]
    offered = [(action["seat"], action["about"]) for action in legal if action["type"] == "hint"]
    assert offered == [(1, about) for about in "RGWB134"] + [(2, about) for about in "Y125"]


def test_a_hint_costs_one_and_marks_every_card_of_the_hand_for_everybody():
    position = show(MINE, YOURS)
    position.act({"type": "hint", "seat": 1, "about": "G"})
    yes, no = {"is": ["G"], "pointed_at": True}, {"not": ["G"]}
    for viewer in (0, 1, None):
        assert marks(position, viewer, "hand.1") == [yes, no, yes, no, no]
    assert (position.table["hints"], position.table.count("deck"), position.table.active) == (7, 40, (1,))


def test_a_card_that_joins_a_firework_is_no_longer_pointed_at():
    position = show(MINE, YOURS)
    position.act(Hint(seat=1, about="G"))
    position.act({"type": "play", "at": 0})
    assert marks(position, None, "firework.G") == [{"is": ["G"]}]


def test_marks_add_up_and_stay_with_their_card_and_only_the_last_hint_points():
    position = show(MINE, YOURS)
    for action in (Hint(seat=1, about="G"), Hint(seat=0, about="1"), Hint(seat=1, about="1"), Discard(at=1)):
        position.act(action)
    assert marks(position, 1, "hand.1") == [
        {"is": ["1", "G"], "pointed_at": True},
        {"is": ["G"], "not": ["1"]},
        {"not": ["1", "G"]},
        {"is": ["1"], "not": ["G"], "pointed_at": True},
        None,
    ]


def test_a_hint_tells_its_target_and_the_public_no_more_than_which_cards_fit():
    told = set()
    for hand in (YOURS, "G5 Y1 G2 Y2 R4"):
        position = show(MINE, hand)
        position.act(Hint(seat=1, about="G"))
        told.add(to_json([position.events(1), position.events(None)]))
    assert len(told) == 1


@pytest.mark.parametrize(
    ("hints", "action", "why"),
    [
        *((4, {"type": kind, "at": at}, "no card there") for kind in ("play", "discard") for at in (5, -1, 10**30)),
        *((4, {"type": "play", "at": at}, "at") for at in (0.5, "0", True, None)),
        (8, {"type": "discard", "at": 0}, "all eight hints"),
        (0, {"type": "hint", "seat": 1, "about": "G"}, "no hints left"),
        (4, {"type": "hint", "seat": 0, "about": "R"}, "yourself"),
        (4, {"type": "hint", "seat": 0, "about": "2"}, "yourself"),
        *((4, {"type": "hint", "seat": seat, "about": "G"}, "no such seat") for seat in (2, -1)),
        *((4, {"type": "hint", "seat": 1, "about": about}, "at least one") for about in ("Y", "5")),
        *((4, {"type": "hint", "seat": 1, "about": about}, "a colour") for about in ("", "G1", "g", "6", "{seat}")),
        (4, {"type": "hint", "seat": 1, "about": 3}, "about"),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(hints, action, why):
    position = show(MINE, YOURS, hints=hints)
    before = position.match.state
    with pytest.raises(Refused, match=why):
        position.act(action)
    assert position.match.state == before


def test_the_third_fuse_ends_the_game_with_no_points_and_no_card_is_drawn():
    position = show(MINE, YOURS, built="R4", deck="Y1 Y2", fuses=1)
    position.act(Play(at=0))
    assert position.result == {"winners": [], "reason": "played", "scores": [0, 0]}
    assert position.result["outcomes"] == ["lost", "lost"]
    assert "third fuse" in position.result["text"]
    assert (position.table.count("hand.0"), position.table.count("deck")) == (4, 2)


@pytest.mark.parametrize("last_round", [{"deck": "Y1 Y2"}, {"deck": "", "turns_left": 1}])
def test_all_win_with_the_25th_card(last_round):
    position = show(MINE, YOURS, built="R5 Y5 G5 W5 B4", **last_round)
    position.act(Play(at=2))
    assert position.result == {"winners": [0, 1], "reason": "played", "scores": [25, 25]}
    assert (position.result["outcomes"], position.table.count("hand.0")) == (["won", "won"], 4)


def test_after_the_last_card_is_drawn_every_seat_has_one_more_turn_and_a_score_below_25_is_no_draw():
    position = show(MINE, YOURS, "Y1 Y1 Y2 Y3 Y5", deck="R2")
    for seat, action in [(0, Play(at=0)), (1, Play(at=0)), (2, Hint(seat=0, about="R"))]:
        position.act(action, seat)
    assert (position.result, position.table.count("hand.1")) == (None, 4)
    position.act(Play(at=4), 0)
    assert position.result == {"winners": [], "reason": "played", "scores": [3, 3, 3]}
    assert position.result["outcomes"] == ["lost"] * 3
    assert "scores 3 of 25" in position.result["text"]


@pytest.mark.parametrize("seats", [2, 3, 5])
@pytest.mark.parametrize("reason", ["resigned", "timeout"])
def test_resigning_or_running_out_of_time_ends_it_for_all_with_no_winners(seats, reason):
    position = Position(fireworks, {"firework.R": "R1 R2"}, seats=seats, options={"clock": {"initial": 60}})
    if reason == "resigned":
        position.act({"type": "resign"}, 1)
    else:
        position.wait(60)
        position.send("time_up", None, timer="clock", seat=0)
    result = position.result
    assert (result["reason"], result["winners"], result["scores"]) == (reason, [], [2] * seats)
    assert result["outcomes"] == ["lost"] * seats


def test_it_agrees_with_openspiel():
    pytest.importorskip("pyspiel")
    from tests.games.fireworks.against_openspiel import compare

    counts = compare(40, seed=0)
    assert len(counts) == 8 and all(counts.values())
