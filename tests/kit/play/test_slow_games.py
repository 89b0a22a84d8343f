"""The option `move_seconds`. A `Position` lets one second pass before each command."""

from dataclasses import replace

import pytest

from facedown.games.catalog import installed_games
from facedown.games.goofspiel import goofspiel
from facedown.games.phantom_go import phantom_go
from facedown.games.splendor import splendor
from facedown.games.war import war
from facedown.games.werewolf import werewolf
from facedown.kit import Options, Refused
from facedown.kit.core.export import whole_record
from facedown.kit.play.simulation import player
from facedown.kit.play.verification import verify
from facedown.kit.testing.position import Position
from facedown.protocol.moments import seconds_between
from tests.kit.battery.secret_games import village

DAY = 86400


def slow(game, seats=None, **options):
    return Position(game, seats=seats, options={"move_seconds": DAY, **options})


def left(position):
    """The seconds that each timer has left after the last command."""
    now = position.records[-1]["command"]["at"]
    return {(t["kind"], t["seat"]): seconds_between(now, t["ends_at"]) for t in position.snapshot(0)["timers"]}


@pytest.mark.parametrize("game", [g for g in installed_games().values() if not g.live_only], ids=lambda g: g.kind)
def test_whoever_must_decide_has_a_deadline_and_no_other_timer_runs_and_the_record_verifies(game):
    position = slow(game)
    for _ in range(40):
        if position.match.state.awaits_referee:
            position.step()
        if position.result:
            break
        assert left(position).keys() == {("clock", seat) for seat in position.match.state.active}
        seat = position.match.state.active[0]
        position.wait(600)
        position.act(position.snapshot(seat)["legal"][-1], seat)
        assert left(position).get(("clock", seat), DAY) == DAY
    while not position.result:
        position.wait(DAY)
        position.send("time_up", None, timer="clock", seat=position.match.state.active[0])
        while not position.result and not left(position):
            position.step()
    verify(whole_record(position.records, position.match.history), {game.kind: game})


def test_one_who_has_answered_is_safe_and_the_other_keeps_the_first_deadline():
    position = slow(goofspiel, bid_seconds=5)
    position.wait(99)
    position.act(position.snapshot(0)["legal"][0], 0)
    assert left(position) == {("clock", 1): DAY - 100}
    position.wait(DAY)
    with pytest.raises(Refused, match="time has run out"):
        position.act(position.snapshot(1)["legal"][0], 1)
    position.send("time_up", None, timer="clock", seat=1)
    assert (position.result["winners"], position.result["reason"]) == ([0], "timeout")


def test_counting_in_go_has_the_tables_deadline_and_not_its_own():
    position = slow(phantom_go, size=5)
    for _ in range(2):
        position.act({"type": "pass"})
    while not position.match.state.active:
        position.step()
    assert left(position) == {("clock", 0): DAY, ("clock", 1): DAY}
    position.act(position.snapshot(0)["legal"][0], 0)
    assert left(position).keys() == {("clock", 1)}


def test_the_bot_of_a_player_who_was_late_plays_on_without_a_deadline():
    position = slow(splendor, seats=3)
    position.send("time_up", None, timer="clock", seat=0)
    assert (position.result, position.match.state.active, left(position)) == (None, (0,), {})
    position.step()
    assert left(position) == {("clock", 1): DAY}


@pytest.mark.parametrize("game", [war, phantom_go, splendor], ids=lambda game: game.kind)
def test_leaving_is_resigning_unless_the_player_meant_to_leave_before_the_start(game):
    position = slow(game, seats=2)
    with pytest.raises(Refused, match="already started"):
        position.send("leave", player(1), before_start=True)
    assert position.result is None
    position.send("leave", player(1))
    assert (position.result["winners"], position.result["reason"]) == ([0], "resigned")


def test_a_phase_of_fixed_length_lasts_a_move_and_runs_no_clock_that_could_tell_who_is_asked():
    position = slow(village())
    assert position.match.state.asked_secretly
    assert left(position) == {("round", None): DAY}


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        (werewolf, {}, "only be played live"),
        (war, {"move_seconds": 0.5}, "greater than or equal to 1"),
        (war, {"move_seconds": 14 * DAY + 1}, "less than or equal to 1209600"),
        (war, {"clock": {"initial": 60}}, "not both"),
    ],
)
def test_a_pace_that_cannot_be_kept_is_refused(game, options, cause):
    with pytest.raises(Refused, match=cause):
        slow(game, **options)


def test_a_games_own_options_of_the_same_names_keep_their_meaning():
    class Own(Options):
        move_seconds: int = 5
        host_only: bool = True

    game = replace(splendor, options=Own)
    position = slow(game)
    snapshot = position.snapshot(0)
    assert (position.match.options.move_seconds, snapshot["timers"]) == (DAY, [])
    assert not {"move_seconds", "host"} & snapshot.keys()
    assert game.description()["live_only"]
