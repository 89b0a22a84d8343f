"""Werewolf with the rules that every table has: clocks, absence and resigning."""

import pytest

from facedown.kit import Refused
from facedown.kit.play.simulation import player
from tests.games.werewolf.village import FIVE, Village, WatchedVillage

RESIGN = {"type": "resign"}


def timers(village, kind):
    return [timer["seat"] for timer in village.snapshot(None)["timers"] if timer["kind"] == kind]


def play_on(village):
    while not village.result:
        village.step("easy")


def test_clocks_run_only_by_day():
    village = Village(FIVE, clock={"initial": 100, "increment": 0})
    village.night((0, "bite", 4), (1, "inspect", 2))
    assert (timers(village, "clock"), village.snapshot(None)["clocks"]) == ([0, 1, 2, 3], [100] * 5)
    village.day()
    assert (timers(village, "clock"), village.snapshot(0)["clocks"]) == ([], [99, 98, 97, 96, 100])
    village.night((0, "bite", 3))
    assert village.snapshot(0)["clocks"] == [99, 98, 97, 96, 100]


def test_a_bot_plays_on_for_a_seat_whose_clock_runs_out():
    village = Village(FIVE, clock={"initial": 20, "increment": 0})
    village.night()
    for seat in range(1, 5):
        village.do(seat, "vote", None)
    village.wait(20)
    village.send("time_up", None, timer="clock", seat=0)
    assert village.snapshot(None)["seats"][0]["bot"] == "easy"
    assert (village.result, village.table.active, timers(village, "clock")) == (None, (0,), [])


@pytest.mark.parametrize("seat", [0, 1, 2], ids=["wolf", "seer", "villager"])
def test_a_bot_plays_on_for_a_seat_that_resigns_and_its_role_stays_hidden(seat):
    village = Village(FIVE)
    village.act(RESIGN, seat)
    assert (village.result, village.roles_seen(None), village.table.active) == (None, "?????", (0, 1))
    with pytest.raises(Refused, match="You have resigned"):
        village.do(seat, "bite", 3)
    play_on(village)
    assert seat not in village.result["winners"]
    assert village.result["conceded"] == [{"seat": seat, "reason": "resigned"}]


def test_resigning_at_night_looks_the_same_whatever_the_role():
    games = [WatchedVillage(cast) for cast in ("wsvvv", "swvvv", "vwsvv")]
    for village in games:
        village.act(RESIGN, 0)
    assert games[0].sent["seat.4"] == games[1].sent["seat.4"] == games[2].sent["seat.4"]


def test_when_all_resign_bots_finish_the_game_and_nobody_wins():
    village = Village(FIVE)
    for seat in range(5):
        village.act(RESIGN, seat)
    play_on(village)
    assert (village.result["winners"], village.result["outcomes"]) == ([], ["lost"] * 5)


def test_a_wolf_who_is_away_looks_like_a_villager_who_is_away():
    games = []
    for cast in ("wsvvv", "vswvv"):
        games.append(village := WatchedVillage(cast))
        village.send("depart", None, seat=0, seconds=5)
        village.send("time_up", None, timer="grace", seat=0)
        assert village.snapshot(None)["seats"][0]["stand_in"]
        village.send("act", None, seat=cast.index("w"), action={"type": "bite", "seat": 3})
        village.night()
    assert games[0].sent["public"] == games[1].sent["public"]
    assert games[0].sent["seat.4"] == games[1].sent["seat.4"]


def test_a_secret_action_does_not_show_that_its_player_is_back():
    village = Village(FIVE)
    village.send("depart", None, seat=0, seconds=30)
    village.do(0, "bite", 3)
    assert list(village.updates) == ["seat.0"]


def test_the_night_ends_on_time_with_everybody_away_and_then_the_day_waits():
    village = Village(FIVE)
    for seat in range(5):
        village.send("depart", None, seat=seat, seconds=30)
    village.night()
    assert (village.table.phase, village.snapshot(None)["timers"]) == ("day", [])


def test_a_dead_player_can_go_without_holding_anyone_up_and_still_wins_with_their_side():
    village = Village(FIVE)
    village.night((0, "bite", 4))
    with pytest.raises(Refused, match="out of this game already"):
        village.act(RESIGN, 4)
    with pytest.raises(Refused, match="or just go"):
        village.send("leave", player(4))
    village.send("depart", None, seat=4, seconds=30)
    assert timers(village, "grace") == []
    village.condemn(0)
    assert village.result["winners"] == [1, 2, 3, 4]
