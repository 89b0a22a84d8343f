"""What games do to ratings, without a database."""

from random import Random
from statistics import correlation

import pytest

from facedown_server.log.skill import Rating, after_game, placings
from tests.support.rated_games import rated_game, simulated_game, user

PLAYERS = 20
TABLES = {
    "two seats": [0, 1],
    "four seats": [0, 1, 2, 3],
    "nine seats": list(range(9)),
    "partners": [0, 1, 0, 1],
    "two against five": [0] * 2 + [1] * 5,
}


def shown_after(*games):
    ratings = {}
    for game in games:
        ratings |= after_game(ratings, placings(game))
    return [ratings[user(number)["id"]].shown for number in range(len(ratings))]


@pytest.mark.parametrize("table", TABLES)
def test_five_thousand_games_recover_the_order_of_strength(table):
    """Neighbours are too close to tell apart for certain: the stronger of two wins 56 times in 100."""
    random = Random(1)
    ratings = shown_after(*(simulated_game(number, random, PLAYERS, TABLES[table]) for number in range(5000)))
    places = [sorted(ratings).index(rating) for rating in ratings]
    assert correlation(places, range(PLAYERS)) > 0.98
    assert max(abs(place - true) for true, place in enumerate(places)) <= 2


def test_they_recover_the_exact_order_of_eight_players():
    """Here the stronger of two neighbours wins 64 times in 100."""
    random = Random(1)
    ratings = shown_after(*(simulated_game(number, random, 8, [0, 1]) for number in range(5000)))
    assert ratings == sorted(set(ratings))


def test_a_better_place_gives_more_and_a_tie_the_same():
    first, second, tied, last = shown_after(rated_game(0, range(4), [1, 2, 2, 4]))
    assert first > second == tied > last and first > Rating().shown == 1000 > last
    assert len(set(shown_after(rated_game(0, range(2), [1, 1])))) == 1


def test_partners_share_a_result_and_the_size_of_a_side_is_no_advantage():
    wolves_win = shown_after(rated_game(0, range(7), [1] * 2 + [3] * 5, [0] * 2 + [1] * 5))
    village_wins = shown_after(rated_game(0, range(7), [6] * 2 + [1] * 5, [0] * 2 + [1] * 5))
    assert len(set(wolves_win)) == 2
    for seat, won, lost in ((0, wolves_win, village_wins), (6, village_wins, wolves_win)):
        assert won[seat] > 1000 > lost[seat]


def test_whoever_gives_up_loses_alone_while_the_partner_wins():
    game = rated_game(0, range(4), [1, 2, 4, 2], [0, 1, 0, 1], conceded=[{"seat": 2, "reason": "resigned"}])
    partner, rival, quitter, _ = shown_after(game)
    assert partner > rival > quitter


def test_a_win_never_lowers_a_rating():
    ratings = {user(0)["id"]: Rating(60, 1), user(1)["id"]: Rating(0, 1)}
    after = after_game(ratings, placings(rated_game(0, range(2), [1, 2])))
    assert after[user(0)["id"]].shown >= ratings[user(0)["id"]].shown


def test_a_game_that_is_not_rated_or_was_called_off_counts_for_nothing():
    game = rated_game(0, range(2), [1, 2])
    assert placings({key: value for key, value in game.items() if key != "rated"}) == []
    assert placings(game | {"result": game["result"] | {"ranks": [None] * 2, "outcomes": [None] * 2}}) == []
