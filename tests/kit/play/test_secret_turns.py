"""Secret turns, and the phases of fixed length in which they are taken."""

from dataclasses import replace
from typing import ClassVar

import pytest

from facedown.kit import Action, Phase, RulesError
from facedown.kit.testing import Position
from tests.kit.battery.secret_games import village, wolves

CLOCK = {"clock": {"initial": 600, "increment": 5}}


def night(game=None, **arguments):
    position = Position(game or village(), **arguments)
    pack = position.table.members("wolves")
    return position, pack, [seat for seat in range(5) if seat not in pack]


def test_only_the_group_learns_who_was_asked_and_has_acted():
    position, pack, sheep = night(options=CLOCK)
    before = [position.snapshot(seat) for seat in (*sheep, None)]
    assert [snapshot["active"] for snapshot in before] == [[]] * 4
    assert position.view(sheep[0]).active == ()
    for wolf, left in zip(pack, (pack[1:], []), strict=True):
        position.act({"type": "bite", "seat": sheep[0]}, wolf)
        assert position.updates.keys() == {f"seat.{seat}" for seat in pack}
        assert position.snapshot(pack[0])["active"] == left
    assert [position.snapshot(seat) for seat in (*sheep, None)] == before
    assert [timer["kind"] for timer in position.snapshot(pack[0])["timers"]] == ["round"]


def test_seats_that_are_asked_secretly_alone_do_not_learn_of_each_other_but_all_see_who_is_asked_openly():
    def wake(table):
        table.ask(*wolves(table), secretly=True)
        table.ask(table.after(wolves(table)[0], among=set(table.seats) - set(wolves(table))))

    position, pack, sheep = night(village(wake=wake))
    [sleepless] = position.snapshot(None)["active"]
    assert [position.snapshot(wolf)["active"] for wolf in pack] == [sorted([wolf, sleepless]) for wolf in pack]
    position.act({"type": "bite", "seat": sheep[0]}, pack[0])
    assert position.snapshot(pack[1])["active"] == sorted([pack[1], sleepless])


def test_dawn_looks_the_same_whether_the_wolves_acted_or_were_late():
    dawns = []
    for acting in (0, 2):
        position, pack, sheep = night(options=CLOCK)
        for wolf in pack[:acting]:
            position.act({"type": "bite", "seat": sheep[0]}, wolf)
        position.time_up()
        dawns.append(position.updates["public"])
    assert dawns[0] == dawns[1]
    assert position.table.phase == "day"


@pytest.mark.parametrize("away", ["stand_in", "wait"])
def test_the_night_runs_its_time_whoever_is_away(away):
    position, _, _ = night(replace(village(), away=away))
    timers = position.snapshot(None)["timers"]
    for seat in range(5):
        position.send("depart", None, seat=seat, seconds=60)
        assert timers[0] in position.snapshot(None)["timers"]
        assert position.snapshot(None)["status"] == "playing"
    position.time_up()
    assert position.table.phase == "day"


def test_a_secret_action_does_not_tell_that_an_absent_player_is_there():
    position, pack, sheep = night()
    position.send("depart", None, seat=pack[0], seconds=30)
    position.act({"type": "bite", "seat": sheep[0]}, pack[0])
    assert "public" not in position.updates


def test_a_side_action_at_night_brings_back_a_wolf_as_it_does_anyone():
    class Wave(Action):
        listed: ClassVar[bool] = False

        def resolve(self, table, seat):
            table.announce("wave")

    [dark, day] = village().phases
    position, pack, sheep = night(replace(village(), phases=[replace(dark, actions=[*dark.actions, Wave]), day]))
    for seat in (pack[0], sheep[0]):
        position.send("depart", None, seat=seat, seconds=30)
        position.act(Wave(), seat)
        assert position.events(None)[0]["change"] == "back"


def test_a_wolfs_bite_does_not_make_the_other_wolfs_choice_stale():
    position, pack, sheep = night()
    version = position.snapshot(pack[1])["version"]
    position.act({"type": "bite", "seat": sheep[0]}, pack[0])
    user = position.match.state.seats[pack[1]]["user"]
    position.send("act", user, action={"type": "bite", "seat": sheep[1]}, version=version)
    assert position.table[f"bite.{pack[1]}"] == sheep[1]


def with_dawn(then):
    [old, day] = village().phases
    return replace(village(), phases=[Phase("night", old.actions, lasts=5, then=then), day])


def test_nights_in_which_nobody_acts_count_towards_max_steps():
    position = Position(with_dawn(lambda table: table.enter("night")))
    for _ in range(20):
        position.time_up()
    assert position.result["reason"] == "move_limit"


@pytest.mark.parametrize("then", [lambda table: None, lambda table: table.ask(0), lambda table: table.enter("day")])
def test_something_must_follow_a_fixed_time(then):
    with pytest.raises(RulesError, match="Nothing follows the phase 'night'"):
        Position(with_dawn(then)).time_up()
