from random import Random

import pytest

from facedown.games.hearts import hearts
from facedown.games.hearts_bot import easy
from facedown.kit.sampling import sample_state
from facedown.kit.testing import Position
from tests.games.hearts.deals import ending, play


@pytest.mark.parametrize(
    ("hand", "passed"),
    [
        ("2C 3C 4C 5C 2D 3D 4D 2S QS AS 2H 3H AH", ["QS", "AS", "AH"]),
        ("2C 3C 4C AD 2S 3S 4S 5S QS 2H 3H KH AH", ["AD", "KH", "AH"]),
    ],
)
def test_easy_passes_high_cards_and_the_queen_unless_she_is_well_guarded(hand, passed):
    assert easy(Position(hearts, {"hand.0": hand}).turn(0)).cards == passed


@pytest.mark.parametrize(
    ("hands", "played", "chosen"),
    [
        pytest.param(("10C 2D 3D", "2C 9C KC", "4D 5D 6D", "7D 8D 9D"), "10C", "9C", id="ducks as high as it can"),
        pytest.param(("10C 2D 3D", "QS AH AD", "4D 5D 6D", "7D 8D 9D"), "10C", "QS", id="dumps the queen"),
        pytest.param(("10C 2D 3D", "2H AH 10D", "4D 5D 6D", "7D 8D 9D"), "10C", "AH", id="dumps a high heart"),
        pytest.param(("KS 2D 3D", "2S JS QS", "4D 5D 6D", "7D 8D 9D"), "KS", "QS", id="drops the queen under the king"),
        pytest.param(("2S 2D", "QS KS", "4D 5D", "7D 8D"), "2S", "KS", id="does not win with the queen"),
        pytest.param(("5C 2D", "6C 3D", "7C 4D", "2C AC"), "5C 6C 7C", "AC", id="spends an ace on a clean trick"),
        pytest.param(("5C 2D", "6C 3D", "2H 4D", "2C AC"), "5C 6C 2H", "2C", id="leaves a costly trick"),
        pytest.param(("3C AC QS", "2D 3D 4D", "5D 6D 7D", "8D 9D JD"), "", "3C", id="leads low"),
    ],
)
def test_easy(hands, played, chosen):
    position = play(ending(*hands), played)
    assert easy(position.turn(position.table.active[0])).card == chosen


def test_easy_takes_far_fewer_points_than_random_players():
    mine = everybody = 0
    for seed in range(20):
        position, random = Position(hearts, options={"target": 0}, seed=seed), Random(seed)
        while not position.result:
            turn = position.turn(seat := position.table.active[0])
            position.act(random.choice(turn.legal) if seat else easy(turn), seat)
        mine += position.result["scores"][0]
        everybody += sum(position.result["scores"])
    assert mine < everybody / 8


def guessed_hands(view):
    for seed in range(10):
        stacks = sample_state(hearts, view, Random(seed)).stacks
        yield [{card.face for card in stacks[f"hand.{seat}"].slots} for seat in view.seats]


def test_a_guess_gives_the_two_of_clubs_to_the_opener_and_the_passed_cards_to_their_receiver():
    position = Position(hearts)
    gifts = [position.table.faces(f"hand.{seat}")[-3:] for seat in range(4)]
    for seat, cards in enumerate(gifts):
        position.act({"type": "pass", "cards": cards}, seat)
    [opener] = position.table.active
    viewer = (opener + 1) % 4
    for hands in guessed_hands(position.view(viewer)):
        assert "2C" in hands[opener] and hands[(viewer + 1) % 4] >= set(gifts[viewer])


def test_a_guess_gives_nobody_a_played_card_or_a_suit_that_they_failed_to_follow():
    position = Position(hearts, seed=1)
    for _ in range(4 + 36):
        position.step()
    table = position.table
    held = {card for seat in range(4) for card in table.faces(f"hand.{seat}")}
    assert any(table[f"voids.{seat}"] for seat in (1, 2, 3))
    for hands in guessed_hands(position.view(0)):
        assert set().union(*hands) == held
        assert not [card for seat in range(4) for card in hands[seat] if card[-1] in table[f"voids.{seat}"]]
