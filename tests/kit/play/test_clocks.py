"""A `Position` lets one second pass before each command."""

from dataclasses import replace
from random import Random

import pytest

from facedown.games.goofspiel import goofspiel
from facedown.games.phantom_go import phantom_go
from facedown.games.splendor import splendor
from facedown.games.war import war
from facedown.games.zing import zing
from facedown.kit import Refused
from facedown.kit.bots.playout import Playout
from facedown.kit.bots.thinking import Budget
from facedown.kit.core.history import History
from facedown.kit.core.masker import mask_events
from facedown.kit.core.reducer import apply
from facedown.kit.core.state import State
from facedown.kit.play.simulation import player
from facedown.kit.testing.position import Position


def clocked(game, initial=60, increment=5, seats=None, **options):
    return Position(game, seats=seats, options={"clock": {"initial": initial, "increment": increment}, **options})


def running(position):
    return sorted(timer["seat"] for timer in position.snapshot(0)["timers"] if timer["kind"] == "clock")


def clocks(position):
    return position.snapshot(0)["clocks"]


def flag(position, seat):
    position.send("time_up", None, timer="clock", seat=seat)


def place(x, y):
    return {"type": "place", "x": x, "y": y}


def test_a_move_costs_its_time_and_earns_the_increment():
    game = clocked(zing)
    [first] = running(game)
    game.wait(9)
    game.step()
    assert (clocks(game)[first], clocks(game)[1 - first], running(game)) == (55, 60, [1 - first])


def test_in_a_simultaneous_phase_each_clock_stops_by_itself_and_the_last_to_act_gets_the_increment_too():
    game = clocked(goofspiel)
    assert running(game) == [0, 1]
    game.act({"type": "bid", "card": "2H"}, 1)
    assert running(game) == [0]
    game.wait(8)
    game.act({"type": "bid", "card": "2S"}, 0)
    assert (clocks(game), running(game)) == ([55, 64], [0, 1])


def test_refused_tries_earn_no_time_and_markers_move_no_clock():
    game = clocked(phantom_go, size=5)
    game.act(place(0, 0))
    game.act(place(0, 0))
    game.act({"type": "mark", "x": 0, "y": 0, "on": True}, 1)
    assert "seat.0" not in game.updates
    game.act(place(1, 1))
    assert clocks(game) == [64, 62]


def test_a_seat_that_runs_out_loses_and_a_late_move_is_refused():
    game = clocked(war)
    game.wait(59)
    with pytest.raises(Refused, match="Your time has run out"):
        game.act({"type": "play_turn"})
    flag(game, 0)
    assert (game.result["winners"], game.result["reason"], clocks(game), running(game)) == ([1], "timeout", [0, 60], [])


def test_running_out_together_is_a_draw():
    game = clocked(goofspiel)
    flag(game, 0)
    assert (game.result["winners"], game.result["reason"]) == ([0, 1], "timeout")


def test_alone_at_the_table_running_out_is_no_win():
    game = clocked(replace(goofspiel, seats=[1]))
    flag(game, 0)
    assert (game.result["winners"], game.result["reason"]) == ([], "timeout")


def test_with_several_rivals_a_bot_plays_the_seat_out_with_no_clock():
    game = clocked(splendor, seats=3)
    [seat] = running(game)
    flag(game, seat)
    assert (game.result, game.snapshot(0)["seats"][seat]["resigned"], running(game)) == (None, True, [])
    game.step()
    assert clocks(game)[seat] == 0


def test_a_pause_stops_the_clock():
    game = clocked(phantom_go, size=5)
    game.send("leave", player(1))
    game.wait(1000)
    assert running(game) == []
    game.send("join", player(2))
    assert (clocks(game), running(game)) == ([59, 60], [0])


def test_time_lost_to_an_outage_is_given_back_with_its_reason():
    game = clocked(war)
    game.wait(500)
    game.send("resume", None, remaining={"clock.0": 42})
    assert game.events(1)[0]["data"] == {"seat": 0, "seconds": 42, "reason": "outage"}
    game.act({"type": "play_turn"})
    assert game.result is None


def test_the_end_stops_every_clock_where_it_is():
    game = clocked(goofspiel)
    game.act({"type": "resign"}, 0)
    assert (clocks(game), running(game)) == ([59, 59], [])


def test_a_bot_hurries_when_its_time_is_short():
    assert [clocked(zing, initial).turn_within(Budget(), 0, Random(0)).seconds for initial in (60, 5)] == [0.2, 0.05]


def test_a_search_can_play_a_game_with_clocks_to_its_end():
    match = clocked(goofspiel).match
    playout = Playout(goofspiel, match.state, match.history.layout, match.options, 0)
    for _ in range(26):
        playout.step()
    assert playout.result["reason"] == "played"


@pytest.mark.parametrize(("rules", "seats"), [(war, 2), (goofspiel, 3), (zing, 4), (splendor, 3), (phantom_go, 2)])
def test_clocks_run_exactly_for_the_active_seats_and_fold_from_the_events(rules, seats):
    game = clocked(rules, 600, seats=seats)
    for _ in range(30):
        game.step()
        assert running(game) == game.snapshot(0)["active"]
    for viewer in game.match.history.viewers():
        view = State.read(History(game.match.history.opening).snapshot(viewer))
        for record in game.records:
            for event in mask_events(record["events"], game.match.history.layout, viewer):
                apply(view, event)
        shown = game.match.snapshot(viewer)
        assert (list(view.clocks), list(view.timers.values())) == (shown["clocks"], shown["timers"])


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"clock": {"initial": 0}}, "initial"),
        ({"clock": {"initial": 60, "increment": -1}}, "increment"),
        ({"clock": {"initial": 60, "delay": 1}}, "delay"),
        ({"clock": 60}, "clock"),
        ({"unlisted": "yes"}, "unlisted"),
    ],
)
def test_a_bad_option_is_named(options, words):
    with pytest.raises(Refused, match=words):
        Position(war, options=options)


def test_options_that_are_not_in_use_are_left_out():
    assert Position(war, options={"clock": None, "unlisted": False}).snapshot(0)["options"] == {}
