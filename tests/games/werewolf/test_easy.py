from collections import Counter

import pytest

from facedown.games.werewolf import werewolf
from facedown.kit.testing import Position
from tests.games.werewolf.village import TWELVE, Village


def choices(village, seat):
    return Counter(werewolf.bots["easy"](village.turn(seat, seed=seed)).seat for seed in range(60))


def test_a_seer_votes_for_a_wolf_it_has_found_even_against_the_crowd():
    village = Village()
    village.night((2, "inspect", 1))
    for seat in (0, 1, 3):
        village.do(seat, "vote", 7)
    assert choices(village, 2).keys() == {1}


def test_a_seer_never_votes_for_one_it_has_cleared():
    village = Village()
    village.night((2, "inspect", 7))
    for seat in (0, 1, 3):
        village.do(seat, "vote", 7)
    assert 7 not in choices(village, 2)


def test_villagers_and_wolves_alike_follow_the_votes_so_far():
    village = Village()
    village.night()
    for seat in (2, 3, 4):
        village.do(seat, "vote", 7)
    assert choices(village, 5)[7] > 45 and choices(village, 0)[7] > 45


def test_a_wolf_votes_for_another_only_when_that_one_is_lost_anyway():
    village = Village()
    village.night()
    for seat in (2, 3, 4):
        village.do(seat, "vote", 1)
    assert 1 not in choices(village, 0)
    for seat in (5, 6):
        village.do(seat, "vote", 1)
    assert choices(village, 0)[1] > 45


def test_a_wolf_bites_whom_the_pack_has_chosen():
    village = Village(TWELVE)
    village.do(2, "bite", 9)
    assert choices(village, 0).keys() == {9}


def test_the_village_heeds_the_last_vote_of_a_dead_seer():
    village = Village()
    village.night()
    village.day({2: 1})
    village.night((0, "bite", 2))
    assert choices(village, 5)[1] > 30


def test_the_doctor_watches_over_those_who_caught_a_wolf():
    village = Village(TWELVE)
    village.night()
    village.day({3: 0, 5: 0, 6: 0, 7: 0, 0: 8, 1: 9, 2: 9, 4: 10, 8: 10, 9: 11, 10: 11})
    protected = choices(village, 4)
    assert sum(protected[seat] for seat in (3, 5, 6, 7)) > 3 * sum(protected[seat] for seat in (1, 2, 10, 11)) / 2


@pytest.mark.parametrize("seats", [5, 8, 12])
def test_among_bots_either_side_can_win_and_long_before_the_last_day(seats):
    winners = set()
    for seed in range(15):
        position = Position(werewolf, seats=seats, seed=seed)
        while not position.result:
            position.step("easy")
        assert position.table["day"] <= 10
        winners.add(position.result["winners"] == position.table.members("wolves"))
    assert winners == {True, False}
