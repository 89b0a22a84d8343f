"""Each seat's outcome and rank, with sides, co-operation, low scores and seats that are out."""

from dataclasses import replace

import pytest

from facedown.kit import Action, Game, Phase, Refused
from facedown.kit.play.simulation import player
from facedown.kit.testing import Position

W, D, L = "won", "drawn", "lost"


def table_of(seats, *steps, scores=None, **changes):
    """Each action runs the next of `steps`, and then asks the first seat that is still in."""
    left = list(steps)

    class Go(Action):
        def resolve(self, table, seat):
            left.pop(0)(table)
            if left:
                table.ask(table.still_in[0])

    game = Game(
        kind="ending",
        title="Ending",
        seats=[seats],
        setup=lambda table: (table.enter("play"), table.ask(0)),
        phases=[Phase("play", [Go])],
        scores=scores and (lambda table: scores),
        max_steps=10,
    )
    return Position(replace(game, **changes))


def played(seats, *steps, **changes):
    position = table_of(seats, *steps, **changes)
    for _ in steps:
        position.step()
    return position.result


def end(**arguments):
    return lambda table: table.end(**arguments)


def out(*seats):
    return lambda table: table.knock_out(*seats)


def dealt(table):
    return ["wolf", "sheep", "sheep", "sheep"]


CASES = {
    "the highest score": ((3, end()), {"scores": [5, 9, 1]}, [L, W, L], [2, 1, 3]),
    "the lowest score": ((3, end()), {"scores": [5, 9, 5], "lowest_wins": True}, [W, L, W], [1, 3, 1]),
    "a tie of all": ((2, end()), {"scores": [5, 5]}, [D, D], [1, 1]),
    "a game alone": ((1, end()), {}, [W], [1]),
    "the author's ranks": ((3, end(ranks=[(1, 2), (1, 3), (0, 9)])), {}, [L, W, L], [2, 1, 3]),
    "a team": ((4, end()), {"scores": [1, 2, 1, 2], "teams": 2}, [L, W, L, W], [3, 1, 3, 1]),
    "a tie of teams": ((4, end()), {"scores": [2] * 4, "teams": 2}, [D] * 4, [1] * 4),
    "nobody": ((2, end(winners=[])), {}, [None, None], [None, None]),
    "all together": ((2, end(winners=[0])), {"cooperative": True}, [W, W], [1, 1]),
    "none together": ((2, end(winners=[])), {"cooperative": True, "scores": [7, 7]}, [L, L], [1, 1]),
    "a dealt side, also its dead": ((4, out(1), end(winners=[2])), {"sides": dealt}, [L, W, W, W], [4, 1, 1, 1]),
    "a dealt side loses as one": ((4, out(1), end(winners=[0])), {"sides": dealt}, [W, L, L, L], [1, 2, 2, 2]),
    "both dealt sides": ((4, out(1), end(winners=range(4))), {"sides": dealt}, [D] * 4, [1] * 4),
    "later out is better": (
        (5, out(4), out(1, 2), end()),
        {"scores": [1, 9, 9, 0, 9]},
        [W, L, L, L, L],
        [1, 3, 3, 2, 5],
    ),
    "a seat that is out cannot be named": ((3, out(1), end(winners=[1, 2])), {}, [L, L, W], [2, 3, 1]),
    "a partner that is out": ((4, out(2), end()), {"scores": [2, 1, 0, 1], "teams": 2}, [W, L, W, L], [1, 3, 1, 3]),
    "a dealt side by the score of its dead": (
        (4, out(1), end()),
        {"sides": dealt, "scores": [3, 5, 0, 0]},
        [L, W, W, W],
        [4, 1, 1, 1],
    ),
    "a team named by its dead": ((4, out(0), end(winners=[0])), {"teams": 2}, [W, L, W, L], [1, 3, 1, 3]),
    "a game alone is lost": ((1, end(winners=[])), {}, [L], [1]),
    "winners with a low score": ((3, end(winners=[1])), {"scores": [9, 6, 7]}, [L, W, L], [2, 1, 2]),
    "too few ranks": ((3, end(winners=[0], ranks=[2, 1])), {}, [W, L, L], [1, 2, 2]),
    "the last to go out": ((3, out(0), lambda t: (t.knock_out(1, 2), t.end())), {}, [L, W, W], [3, 1, 1]),
}


@pytest.mark.parametrize(("steps", "changes", "outcomes", "ranks"), CASES.values(), ids=CASES)
def test_each_seat_has_an_outcome_and_a_rank(steps, changes, outcomes, ranks):
    result = played(*steps, **changes)
    assert (result["outcomes"], result["ranks"]) == (outcomes, ranks)
    assert result["winners"] == [seat for seat, outcome in enumerate(outcomes) if outcome in (W, D)]


def test_a_result_says_why_and_when_and_still_equals_its_first_three_fields():
    result = played(2, end(winners=[1], text="The flag fell."))
    assert (result["text"], result["ended_at"]) == ("The flag fell.", "2027-01-15T08:00:03.000Z")
    assert result == {"winners": [1], "reason": "played", "scores": None} != played(2, end(winners=[0]))


def test_a_game_that_is_called_off_counts_for_nothing_even_if_it_is_co_operative():
    position = table_of(2, cooperative=True)
    position.send("abort", None)
    assert position.result["outcomes"] == position.result["ranks"] == [None, None]


def test_one_resignation_ends_a_co_operative_game_for_all():
    position = table_of(3, cooperative=True)
    position.act({"type": "resign"}, 1)
    assert (position.result["winners"], position.result["outcomes"]) == ([], [L, L, L])


def test_a_seat_that_is_out_does_not_win_when_another_resigns():
    position = table_of(3, out(1), end())
    position.step()
    position.act({"type": "resign"}, 0)
    assert (position.result["outcomes"], position.result["ranks"]) == ([L, L, W], [3, 2, 1])


def test_the_last_player_wins_at_once_when_only_the_bot_of_a_resigned_seat_is_left():
    position = table_of(3, out(1), end())
    position.act({"type": "resign"}, 2)
    position.step()
    assert (position.result["outcomes"], position.result["conceded"]) == (
        [W, L, L],
        [{"seat": 2, "reason": "resigned"}],
    )


def test_where_sides_are_dealt_a_bot_plays_on_even_for_the_last_of_a_side():
    position = table_of(4, end(winners=[0]), sides=dealt)
    for seat in range(3):
        position.act({"type": "resign"}, seat)
    assert position.result is None
    position.step()
    assert (position.result["winners"], position.result["outcomes"]) == ([], [L] * 4)


@pytest.mark.parametrize("away", ["forfeit", "stand_in", "wait"])
def test_a_seat_that_is_out_may_go_and_come_back_and_nothing_waits_for_it(away):
    position = table_of(3, out(1), end(), away=away)
    position.step()
    for kind in ("depart", "arrive", "depart"):
        position.send(kind, None, seat=1, seconds=30)
        snapshot = position.snapshot(0)
        assert (snapshot["status"], snapshot["timers"], snapshot["seats"][1]["out"]) == ("playing", [], 1)
    for refused in ({"type": "resign"}, {"type": "go"}):
        with pytest.raises(Refused, match="You are out"):
            position.act(refused, 1)
    with pytest.raises(Refused, match="You are out"):
        position.send("leave", player(1))


@pytest.mark.parametrize(
    ("changes", "outcomes"),
    [
        ({}, [W, L, W, W]),
        ({"teams": 2}, [W, L, W, L]),
        ({"cooperative": True}, [L] * 4),
        ({"sides": dealt}, [W, L, W, W]),
    ],
)
def test_a_seat_that_stays_away_loses_a_claim_and_so_does_its_known_side(changes, outcomes):
    position = table_of(4, away="wait", **changes)
    position.send("depart", None, seat=1, seconds=30)
    position.send("time_up", None, timer="grace", seat=1)
    position.wait(600)
    position.act({"type": "claim"}, 0)
    assert position.result["outcomes"] == outcomes


def test_a_grace_time_ends_when_its_seat_is_knocked_out():
    position = table_of(3, out(1), end(), away="forfeit")
    position.send("depart", None, seat=1, seconds=30)
    position.step()
    assert position.snapshot(0)["timers"] == []
