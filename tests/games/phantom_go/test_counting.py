"""Phantom Go's count: shared marks, offers, counter-offers and the referee's last word."""

from random import Random

import pytest

from facedown.games.catalog import installed_games
from facedown.games.phantom_go import phantom_go
from facedown.kit import Refused
from facedown.kit.core.export import whole_record
from facedown.kit.play.verification import verify
from facedown.kit.testing import Position
from tests.games.phantom_go.goban import confirm, counting, drawn, heard, mark_chains, play

WALLS = ".X.O. .X.OX OX.O. .X.O. .X.O."
WHITE_STRAY, BLACK_STRAY = [0, 2], [4, 1]
BLACK_WALL, WHITE_WALL = ([[x, y] for y in range(5)] for x in (1, 3))


def refusal(position, action, seat):
    with pytest.raises(Refused) as caught:
        position.act(action, seat)
    return caught.value


def seen_by_both(game, variable):
    assert game.view(0)[variable] == game.view(1)[variable]
    return game.view(0)[variable]


def deadlines(game):
    return [(timer["kind"], timer["ends_at"]) for timer in game.snapshot(0)["timers"]]


def test_the_marks_start_as_the_proposal_and_a_stone_stands_for_its_chain():
    game = counting(WALLS, proposal=[[3, 0]])
    assert seen_by_both(game, "marks") == WHITE_WALL
    assert game.snapshot(0)["legal"] == game.snapshot(1)["legal"] == [confirm(*WHITE_WALL)]


def test_both_players_change_the_same_marks_and_that_is_no_answer():
    game = counting(WALLS, proposal=[[3, 0]])
    before = deadlines(game)
    game.act(mark_chains(dead=[WHITE_STRAY]), 0)
    assert heard(game, 1) == [("marked", {"seat": 0})]
    game.act(mark_chains(dead=[BLACK_STRAY], alive=[[3, 4]]), 1)
    assert seen_by_both(game, "marks") == [WHITE_STRAY, BLACK_STRAY]
    assert (game.table.active, deadlines(game)) == ((0, 1), before)
    game.act(mark_chains(dead=[BLACK_STRAY]), 0)
    assert game.events(1) == []


def test_a_different_list_asks_the_other_seat_again():
    game = counting(WALLS, proposal=[WHITE_STRAY])
    game.act(confirm(), 1)
    assert (seen_by_both(game, "confirmed.1"), seen_by_both(game, "marks")) == ([], [])
    assert heard(game, 0) == [("confirmed", {"seat": 1, "answer": "offer"})]
    game.act(confirm(WHITE_STRAY), 0)
    assert (game.result, game.table.active, seen_by_both(game, "marks")) == (None, (1,), [WHITE_STRAY])
    assert heard(game, 1) == [("confirmed", {"seat": 0, "answer": "counter_offer"})]
    assert seen_by_both(game, "counter_offers_left") == [2, 3]


def test_the_game_ends_when_both_stand_by_one_list_whatever_the_referee_proposed():
    game = counting(WALLS, proposal=[[1, 0]], komi=0)
    game.act(confirm(BLACK_STRAY, WHITE_STRAY), 1)
    game.act(confirm(WHITE_STRAY, BLACK_STRAY, WHITE_STRAY), 0)
    settlement = seen_by_both(game, "settlement")
    assert (settlement["ended_by"], settlement["disputes"]) == ("agreement", [])
    assert game.result == {"winners": [0, 1], "reason": "played", "scores": [10, 10]}


def test_an_offer_of_the_proposal_leaves_the_marks_that_the_other_seat_has_begun():
    game = counting(WALLS, proposal=[])
    game.act(mark_chains(dead=[WHITE_STRAY]), 0)
    game.act(confirm(), 1)
    assert seen_by_both(game, "marks") == [WHITE_STRAY]


def test_two_lists_that_were_sent_at_the_same_moment_both_count():
    game = counting(WALLS, proposal=[])
    versions = [game.snapshot(seat)["version"] for seat in (0, 1)]
    for seat, version in enumerate(versions):
        game.send("act", game.match.state.seats[seat]["user"], action=confirm(), version=version)
    assert game.result["reason"] == "played"


def haggled():
    """Black has offered, and both have made three counter-offers. They differ on three chains."""
    game = counting(WALLS, proposal=[WHITE_STRAY, [1, 0]])
    for _ in range(3):
        game.act(confirm(WHITE_STRAY, [3, 3]), 0)
        game.act(confirm(BLACK_STRAY), 1)
    game.act(confirm(WHITE_STRAY, [3, 3]), 0)
    assert (game.result, seen_by_both(game, "counter_offers_left")) == (None, [0, 0])
    return game


def test_the_last_counter_offer_can_still_be_accepted():
    game = haggled()
    assert "no counter-offers left" in refusal(game, mark_chains(dead=[BLACK_STRAY]), 1).message
    game.act(confirm(WHITE_STRAY, [3, 3]), 1)
    assert game.table["settlement"]["ended_by"] == "agreement"


@pytest.mark.parametrize("last_list", [[BLACK_STRAY], [[1, 0]]])
def test_after_three_counter_offers_each_the_proposal_decides_between_the_lists_that_both_have_seen(last_list):
    game = haggled()
    game.act(confirm(*last_list), 1)
    settlement = seen_by_both(game, "settlement")
    assert (settlement["ended_by"], settlement["dead"]) == ("counter_offers", [WHITE_STRAY])
    assert {(tuple(d["stones"][0]), d["called_dead_by"], d["dead"]) for d in settlement["disputes"]} == {
        ((0, 2), 0, True),
        ((3, 0), 0, False),
        ((4, 1), 1, False),
    }
    assert settlement["areas"] == ["XX.O.", "XX.OX", "XX.O.", "XX.O.", "XX.O."]
    assert heard(game, 0) == [("referee_decided", {"cause": "counter_offers", "silent": []})]
    assert game.result == {"winners": [1], "reason": "played", "scores": [11, 12.5]}


@pytest.mark.parametrize(
    ("lists", "silent", "dead", "words"),
    [
        ([], [0, 1], [WHITE_STRAY], "Time ran out for Black and White, so the referee's proposal stands."),
        ([[WHITE_STRAY]], [1], [WHITE_STRAY], "Time ran out for White, so the referee's proposal stands."),
        ([[]], [1], [WHITE_STRAY], "Time ran out for White, so the referee's proposal decides the chains in dispute."),
        ([[BLACK_STRAY], [BLACK_STRAY, [1, 0]]], [0], [BLACK_STRAY], "Time ran out for Black, so the referee's"),
    ],
)
def test_two_minutes_with_no_answer_leave_it_to_the_referee_and_nobody_is_said_to_confirm(lists, silent, dead, words):
    game = counting(WALLS, proposal=[WHITE_STRAY])
    for seat, each in enumerate(lists):
        game.act(confirm(*each), seat)
    game.act(mark_chains(dead=[[3, 0]]), silent[0])
    sent = [game.table[f"confirmed.{seat}"] for seat in (0, 1)]
    game.time_up()
    settlement = seen_by_both(game, "settlement")
    assert (settlement["ended_by"], settlement["silent"], settlement["dead"]) == ("time", silent, dead)
    assert [game.table[f"confirmed.{seat}"] for seat in (0, 1)] == sent
    [told] = [event for event in game.events(0) if event["type"] == "announce"]
    assert told["name"] == "referee_decided" and told["text"].startswith(words)


def test_every_list_gives_the_other_seat_two_full_minutes():
    game = counting(WALLS, proposal=[])
    for seat, dead in enumerate([[WHITE_STRAY], []]):
        game.wait(100)
        game.act(confirm(*dead), seat)
        assert [(e["kind"], e["seconds"]) for e in game.events(0) if e["type"] == "timer"] == [("round", 120)]


def test_with_both_players_away_the_count_waits_and_the_first_to_return_gets_two_full_minutes():
    game = counting(WALLS, proposal=[])
    game.act(mark_chains(dead=[WHITE_STRAY]), 0)
    for seat in (0, 1):
        game.send("depart", None, seat=seat, seconds=30)
    assert deadlines(game) == []
    game.send("arrive", None, seat=1)
    assert [(timer["kind"], timer["seconds"]) for timer in game.snapshot(1)["timers"]] == [("round", 120)]
    assert game.view(1)["marks"] == [WHITE_STRAY]


def test_clocks_stand_during_the_count_and_earn_nothing():
    game = Position(phantom_go, options={"size": 5, "clock": {"initial": 30, "increment": 5}})
    play(game, (2, 2), None, None)
    clocks = game.snapshot(0)["clocks"]
    game.send("act", None, seat=None, action={"type": "propose", "dead": []})
    for seat, dead in ((1, [[2, 2]]), (0, []), (1, [])):
        assert [kind for kind, _ in deadlines(game)] == ["round"]
        game.wait(100)
        game.act(confirm(*dead), seat)
    assert (game.snapshot(0)["clocks"], game.result["winners"]) == (clocks, [0])
    assert verify(whole_record(game.records, game.match.history), installed_games()) == 0


@pytest.mark.parametrize("level", ["random", "easy", "strong"])
@pytest.mark.parametrize(
    ("offer", "accepts"),
    [
        ([BLACK_STRAY], True),
        ([BLACK_STRAY, [1, 0]], True),
        ([], False),
        ([BLACK_STRAY, WHITE_STRAY], False),
        ([[3, 0]], False),
    ],
)
def test_a_bot_accepts_the_proposal_and_whatever_is_no_worse_for_it(level, offer, accepts):
    game = counting(WALLS, proposal=[BLACK_STRAY])
    game.act(confirm(*offer), 0)
    game.step(level)
    assert bool(game.result) == accepts
    assert accepts or game.table["confirmed.1"] == [BLACK_STRAY]


def test_a_bot_accepts_another_list_with_the_same_margin():
    game = counting(WALLS, proposal=[])
    game.act(confirm(WHITE_STRAY, BLACK_STRAY), 0)
    game.step("easy")
    assert game.table["settlement"]["ended_by"] == "agreement"


@pytest.mark.parametrize("seed", range(20))
def test_programs_that_know_only_legal_and_confirm_finish_the_game(seed):
    random = Random(seed)
    game = counting(WALLS, proposal=[WHITE_STRAY])
    programs = [
        lambda seat: game.snapshot(seat)["legal"][0],
        lambda seat: confirm([[3, 0], [1, 0]][seat]),
        lambda seat: confirm(*random.sample([WHITE_STRAY, BLACK_STRAY, *BLACK_WALL], 2)),
    ]
    players = random.choices(programs, k=2)
    for _ in range(8):
        if not game.result:
            seat = random.choice(game.table.active)
            game.act(players[seat](seat), seat)
    assert game.result["reason"] == "played"


def test_the_public_hears_who_answered_but_sees_no_stone():
    game = counting(WALLS, proposal=[])
    game.act(mark_chains(dead=[WHITE_STRAY]), 0)
    assert [event["type"] for event in game.events(None)] == ["announce"]
    game.act(confirm(WHITE_STRAY), 0)
    assert not {"marks", "confirmed.0", "final_board"} & game.snapshot(None)["table"]["vars"].keys()


@pytest.mark.parametrize("action", [confirm, lambda point: mark_chains(dead=[point]), lambda p: mark_chains(alive=[p])])
@pytest.mark.parametrize(
    ("point", "cause"),
    [([2, 2], "no stone"), ([9, 0], "off the board"), ([1], "list of points"), (["1", 0], "list of points")],
)
def test_a_bad_list_of_stones_names_its_cause(action, point, cause):
    assert cause in refusal(counting(WALLS, proposal=[]), action(point), 0).message


def test_marks_that_cannot_be_made_name_their_cause():
    game = drawn(WALLS)
    play(game, None, None)
    assert "still looking" in refusal(game, mark_chains(dead=[WHITE_STRAY]), 0).message
    game = counting(WALLS, proposal=[])
    assert "both dead and alive" in refusal(game, mark_chains(dead=[[1, 0]], alive=[[1, 4]]), 0).message
    game.act(confirm(), 0)
    assert "until your opponent answers" in refusal(game, mark_chains(dead=[WHITE_STRAY]), 0).message
    assert refusal(game, confirm(), 0).code == "NOT_YOUR_TURN"
