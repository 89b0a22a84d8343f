from random import Random
from statistics import fmean

import pytest

from facedown.games.fireworks import Discard, Hint, Play, fireworks
from facedown.games.fireworks_bot import easy
from facedown.kit.sampling import sample_state
from facedown.kit.testing import Position
from tests.games.fireworks.shows import show

NOTHING_TO_DO = "W3 W4 Y3 Y4 B3"


def answer(position, action):
    position.act(action)
    return easy(position.turn(1))


def test_it_plays_the_newest_card_that_a_hint_points_at():
    assert answer(show(NOTHING_TO_DO, "B4 G4 R3 G1 R4"), Hint(seat=1, about="G")) == Play(at=3)


def test_it_does_not_play_a_card_that_cannot_fit():
    assert answer(show(NOTHING_TO_DO, "B4 G4 R3 G1 R4", hints=1), Hint(seat=1, about="3")) == Discard(at=0)


@pytest.mark.parametrize(("discards", "action"), [("R3", Discard(at=1)), ("", Play(at=0))])
def test_a_number_on_its_oldest_card_means_keep_only_if_that_may_be_a_last_copy(discards, action):
    position = show(NOTHING_TO_DO, "R3 G4 R4 G1 B4", built="G2", discards=discards, hints=1)
    assert answer(position, Hint(seat=1, about="3")) == action


def test_it_plays_every_hinted_one():
    position = show(NOTHING_TO_DO, "R1 G4 R4 G1 B4", hints=1)
    for action in (Hint(seat=1, about="1"), Play(at=3)):
        position.act(action)
    assert answer(position, Discard(at=0)) == Play(at=0)


def test_it_discards_a_useless_card_before_its_oldest():
    position = show(NOTHING_TO_DO, "B4 G4 R1 G3 B2", built="R5", hints=1)
    assert answer(position, Hint(seat=1, about="R")) == Discard(at=2)


def test_on_the_last_fuse_it_plays_only_what_is_certain():
    hands = NOTHING_TO_DO, "B4 G4 R3 G1 R4"
    assert answer(show(*hands, fuses=1, hints=1), Hint(seat=1, about="G")) == Discard(at=0)
    assert answer(show(*hands, fuses=1, hints=1), Hint(seat=1, about="1")) == Play(at=3)


def test_it_saves_a_five_that_its_partner_would_discard():
    assert easy(show(NOTHING_TO_DO, "R5 G4 R3 G3 R4", hints=3).turn(0)) == Hint(seat=1, about="5")


def test_it_gives_no_hint_that_would_get_the_wrong_card_played():
    assert easy(show(NOTHING_TO_DO, "B4 G2 R3 G4 R4", built="G1", hints=3).turn(0)) == Hint(seat=1, about="2")


@pytest.mark.parametrize("seats", fireworks.seats)
def test_a_table_of_bots_scores_about_twenty_or_more(seats):
    scores = []
    for seed in range(4):
        position = Position(fireworks, seats=seats, seed=seed)
        while not position.result:
            position.step("easy")
        scores.append(position.result["scores"][0])
    assert fmean(scores) >= 20


def test_it_copes_with_a_partner_whose_hints_mean_nothing():
    for seed in range(10):
        position = Position(fireworks, seed=seed)
        while not position.result:
            turn = position.turn(seat := position.table.active[0], seed=seed)
            harmless = [action for action in turn.legal if not isinstance(action, Play)]
            position.act(easy(turn) if seat else turn.random.choice(harmless))
        assert position.table["fuses"] > 0


def test_a_guess_at_ones_own_hand_agrees_with_its_marks():
    position = show(NOTHING_TO_DO, "B4 G5 R3 G1 R4")
    for action in (Hint(seat=1, about="G"), Hint(seat=0, about="W"), Hint(seat=1, about="5")):
        position.act(action)
    guesses = [sample_state(fireworks, position.view(1), Random(seed)).stacks["hand.1"].slots for seed in range(30)]
    hands = [[card.face for card in guess] for guess in guesses]
    for hand in hands:
        assert [(card[0] == "G", card[1] == "5") for card in hand] == [(at in (1, 3), at == 1) for at in range(5)]
    assert len({hand[3] for hand in hands}) > 1
