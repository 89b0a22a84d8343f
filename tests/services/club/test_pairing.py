"""Whole tournaments on paper: pairing, points and standings."""

from collections import Counter
from copy import deepcopy
from itertools import combinations
from random import Random

import pytest

from facedown.games.werewolf import werewolf
from facedown.kit.testing.position import Position
from facedown_server.lobby.tournaments import rounds
from facedown_server.lobby.tournaments.pairing import pair_round, table_sizes
from facedown_server.lobby.tournaments.requests import _new_tournament
from facedown_server.lobby.tournaments.scoring import points_of, scores
from facedown_server.lobby.tournaments.state import undecided
from tests.support.rated_games import rated_game, user


def started(players, system, seats=2, seat_counts=(2, 3, 4), rounds_=None, seed=0):
    request = {"user": "", "name": "Night", "kind": "war", "system": system, "seats": seats, "rounds": rounds_}
    request |= {"options": {}, "wait_seconds": None, "break_seconds": 0, "play": False}
    tournament = _new_tournament(f"t{seed}", request, {"seat_counts": list(seat_counts)})
    for number in range(players):
        rounds.join(tournament, user(number)["id"])
    rounds.start(tournament, 0)
    return tournament


def play_round(tournament, random=None):
    """Without `random`, the lower number wins."""
    rounds.begin_round(tournament, [("game", players) for players in pair_round(tournament)], 0)
    for table in undecided(tournament).values():
        numbers = [int(each[1:], 16) for each in table["players"]]
        best = random.sample(numbers, len(numbers)) if random else sorted(numbers)
        rounds.note_game(tournament, table, rated_game(0, numbers, [1 + best.index(each) for each in numbers]))
    rounds.end_round_if_decided(tournament, 0)
    seated = [each for table in tournament["pairings"][-1] for each in table["players"]]
    assert len(seated) == len(set(seated)) and set(seated) >= {u for u, p in tournament["players"].items() if p == "in"}


def played_out(tournament, random=None):
    while tournament["status"] == "playing":
        play_round(tournament, random)
    return tournament


def tables_of(tournament):
    return [table for tables in tournament["pairings"] for table in tables]


def meetings(tournament):
    return Counter(frozenset(pair) for table in tables_of(tournament) for pair in combinations(table["players"], 2))


@pytest.mark.parametrize("players", [*range(2, 13), 31, 32])
def test_in_a_round_robin_each_pair_meets_once_in_the_fewest_rounds(players):
    tournament = played_out(started(players, "round_robin"))
    assert list(meetings(tournament).values()) == [1] * (players * (players - 1) // 2)
    assert len(tournament["pairings"]) == players - 1 + players % 2
    assert [each.points for each in scores(tournament)] == list(range(players))[::-1]
    firsts = Counter(table["players"][0] for table in tables_of(tournament) if table["status"] == "played")
    assert all(abs(2 * firsts[each] - (players - 1)) <= 3 for each in tournament["players"])


@pytest.mark.parametrize("seed", range(10))
def test_a_round_robin_takes_in_late_joiners_and_gives_walkovers_for_those_who_left(seed):
    random = Random(seed)
    tournament = started(count := random.randint(4, 9), "round_robin", seed=seed)
    play_round(tournament)
    rounds.take_out(tournament, user(0)["id"], "left")
    for late in range(count, count := count + random.randint(1, 3)):
        rounds.join(tournament, user(late)["id"])
        play_round(tournament)
    assert list(meetings(played_out(tournament)).values()) == [1] * (count * (count - 1) // 2)
    assert sum(table["status"] == "walkover" for table in tables_of(tournament)) >= count - 2


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6, 7, 8, 9, 16, 21])
def test_a_swiss_tournament_has_no_second_meeting_and_no_second_bye(players):
    for seed in range(5):
        tournament = played_out(started(players, "swiss", seed=seed), Random(seed))
        byes = [table["players"][0] for table in tables_of(tournament) if table["status"] == "bye"]
        assert set(meetings(tournament).values()) == {1}
        assert len(byes) == len(set(byes)) == players % 2 * len(tournament["pairings"])


def test_swiss_pairs_equal_scores_and_finds_the_one_winner():
    tournament = played_out(started(16, "swiss"))
    assert Counter(each.points for each in scores(tournament)) == {4: 1, 3: 4, 2: 6, 1: 4, 0: 1}


def test_a_late_joiner_is_not_handed_the_bye():
    tournament = started(4, "swiss")
    play_round(tournament)
    rounds.join(tournament, late := user(4)["id"])
    assert [late] not in pair_round(tournament)


@pytest.mark.parametrize(
    ("players", "most", "counts", "sizes"),
    [
        (7, 4, [2, 3, 4], [4, 3]),
        (9, 4, [2, 3, 4], [3, 3, 3]),
        (6, 4, [2, 4], [4, 2]),
        (5, 4, [4], [3, 2]),
        (2, 7, [5, 6, 7], [2]),
    ],
)
def test_tables_are_few_even_and_need_few_bots(players, most, counts, sizes):
    assert table_sizes(players, most, counts) == sizes


@pytest.mark.parametrize(("players", "seats", "most_rounds"), [(4, 4, 1), (7, 4, 4), (9, 3, 5), (16, 4, 8)])
def test_a_round_robin_at_large_tables_ends_once_all_have_met(players, seats, most_rounds):
    tournament = played_out(started(players, "round_robin", seats))
    assert len(meetings(tournament)) == players * (players - 1) // 2 and len(tournament["pairings"]) <= most_rounds


def test_swiss_at_large_tables_brings_the_winners_together():
    tournament = started(16, "swiss", 4)
    play_round(tournament)
    winners = {each.user for each in scores(tournament) if each.points == 1}
    assert winners in map(set, pair_round(tournament))


def test_points_are_the_share_of_rivals_beaten():
    def points(ranks, sides=None, **more):
        result = rated_game(0, range(len(ranks)), ranks, sides, **more)["result"]
        return [round(points_of(result, seat), 2) for seat in range(len(ranks))]

    assert points([1, 1]) == [0.5, 0.5]
    assert points([2, 1, 4, 2]) == [0.5, 1, 0, 0.5] and points([1, 2, 3, 4]) == [1, 0.67, 0.33, 0]
    assert points([3, 1, 3, 1], [0, 1, 0, 1]) == [0, 1, 0, 1]


def test_in_a_cooperative_game_the_tables_are_compared_and_sitting_out_is_no_win():
    tournament = started(9, "swiss") | {"is_cooperative": True}
    rounds.begin_round(tournament, [("game", players) for players in pair_round(tournament)], 0)
    gave_up = {"conceded": [{"seat": 1, "reason": "resigned"}]}
    for number, score, more in ((0, 24, {}), (1, 3, {}), (2, 17, gave_up), (3, 17, {})):
        table = deepcopy(tournament["pairings"][0][number])
        numbers = [int(each[1:], 16) for each in table["players"]]
        lost = {"winners": [], "outcomes": ["lost"] * 2, "scores": [score] * 2}
        rounds.note_game(tournament, table, rated_game(0, numbers, [1, 1], [0, 0], **lost, **more))
        rounds.replace_table(tournament, number, table)
    assert [list(table["points"].values()) for table in tournament["pairings"][0]] == [
        [1, 1],
        [0, 0],
        [0.5, 0],
        [0.5, 0.5],
        [0.5],
    ]
    assert {each.tie_break for each in scores(tournament)} == {0}


def test_a_round_robin_in_which_all_have_met_ends_whoever_has_left():
    tournament = started(4, "round_robin")
    for _ in range(2):
        play_round(tournament)
    rounds.begin_round(tournament, [("game", players) for players in pair_round(tournament)], 0)
    for number in range(3):
        rounds.take_out(tournament, user(number)["id"], "left")
    assert rounds.is_last_round(tournament) and rounds.takes_players(tournament)


def test_a_rated_game_with_dealt_sides_names_them():
    position = Position(werewolf, seats=7, options={"rated": True})
    while not position.result:
        position.step()
    result = position.match.state.result
    assert sorted(Counter(result["sides"]).values()) == [2, 5]
    assert [points_of(result, seat) for seat in range(7)] == [outcome == "won" for outcome in result["outcomes"]]


def test_equal_points_are_told_apart_by_the_rivals_points():
    tournament = played_out(started(8, "swiss", rounds_=3))
    standings = scores(tournament)
    points = {each.user: each.points for each in standings}
    for each in standings:
        rivals = [other for pair in meetings(tournament) if each.user in pair for other in pair - {each.user}]
        assert each.tie_break == sum(points[rival] for rival in rivals)
    merits = [(each.points, each.tie_break) for each in standings]
    assert merits == sorted(merits, reverse=True) and [each.place for each in standings] == [
        merits.index(m) + 1 for m in merits
    ]
