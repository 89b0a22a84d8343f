"""What docs/absence.md promises, case by case. A `Position` lets one second pass before each command."""

from random import Random

import pytest

from facedown.games.goofspiel import goofspiel
from facedown.games.phantom_go import phantom_go
from facedown.games.splendor import splendor
from facedown.games.war import war
from facedown.games.zing import zing
from facedown.kit import Refused
from facedown.kit.play.match import Match
from facedown.kit.play.simulation import player
from facedown.kit.testing.position import Position
from tests.games.phantom_go.goban import place

RESIGN = {"type": "resign"}
CLAIM = {"type": "claim"}
CLOCK = {"clock": {"initial": 600}}
EACH_KIND_OF_ABSENCE = pytest.mark.parametrize("rules", [war, zing, phantom_go], ids=lambda rules: rules.away)


def opened(rules, seats=2, bots=(), **options):
    """A table at which only the host and these bots sit so far."""
    game = Position(rules)
    game.match = Match.new(rules, "g", Random(0).randbytes(32), game._now, seats, options)
    game.send("open", player(0), seat=0, bots=list(bots))
    return game


def go_away(game, *seats):
    for seat in seats:
        game.send("depart", None, seat=seat, seconds=30)


def come_back(game, seat):
    game.send("arrive", None, seat=seat)


def end_grace(game, seat):
    assert ("grace", seat) in countdowns(game)
    game.send("time_up", None, timer="grace", seat=seat)


def countdowns(game):
    return {(timer["kind"], timer["seat"]): timer["seconds"] for timer in game.snapshot(0)["timers"]}


def seat(game, number):
    return game.snapshot(0)["seats"][number]


def ending(game):
    return game.result["reason"], game.result["winners"]


def play_out(game):
    while not game.result:
        game.step()


def joined_with_the_host_away(rules, seats=2):
    game = opened(rules, seats)
    go_away(game, 0)
    for friend in range(1, seats):
        game.send("join", player(friend))
    return game


@EACH_KIND_OF_ABSENCE
def test_a_host_who_never_comes_is_shown_as_away_and_the_game_counts_for_nobody(rules):
    game = joined_with_the_host_away(rules)
    assert not seat(game, 0)["connected"]
    assert countdowns(game) == {("grace", 0): 30}
    end_grace(game, 0)
    assert (ending(game), seat(game, 0)["no_show"]) == (("aborted", []), True)


@EACH_KIND_OF_ABSENCE
def test_a_host_who_never_came_gets_no_more_time_because_the_friend_went_away_too(rules):
    game = joined_with_the_host_away(rules)
    [timer] = game.snapshot(1)["timers"]
    go_away(game, 1)
    assert game.snapshot(1)["timers"] == [timer]
    end_grace(game, 0)
    assert ending(game) == ("aborted", [])


@EACH_KIND_OF_ABSENCE
@pytest.mark.parametrize("give_up", [lambda game: game.act(RESIGN, 1), lambda game: game.send("leave", player(1))])
def test_a_friend_who_gives_up_on_a_host_who_never_came_does_not_lose(rules, give_up):
    game = joined_with_the_host_away(rules)
    give_up(game)
    assert ending(game) == ("aborted", [])


def test_a_host_who_comes_in_time_plays_an_ordinary_game():
    game = joined_with_the_host_away(war)
    come_back(game, 0)
    assert countdowns(game) == {}
    go_away(game, 0)
    end_grace(game, 0)
    assert ending(game) == ("forfeit", [1])


def test_where_two_people_remain_the_usual_rule_applies_to_a_host_who_never_came():
    game = joined_with_the_host_away(splendor, 3)
    end_grace(game, 0)
    assert (game.result, seat(game, 0)["stand_in"]) == (None, True)


def test_a_host_who_adds_a_bot_is_there():
    game = opened(war)
    go_away(game, 0)
    game.send("add_bot", player(0), bots=["easy"])
    assert seat(game, 0)["connected"]


@EACH_KIND_OF_ABSENCE
def test_a_game_against_a_bot_waits_for_its_only_person(rules):
    game = opened(rules, bots=["easy"])
    go_away(game, 0)
    assert (countdowns(game), seat(game, 0)["bot"], game.result) == ({}, None, None)


@EACH_KIND_OF_ABSENCE
def test_nobody_forfeits_while_all_are_away_and_a_return_gives_the_others_a_full_grace_time(rules):
    game = Position(rules)
    go_away(game, 0)
    game.wait(25)
    go_away(game, 1)
    assert countdowns(game) == {}
    game.wait(600)
    come_back(game, 1)
    assert countdowns(game) == {("grace", 0): 30}


def test_a_stand_in_stops_when_the_last_person_goes():
    game = Position(zing)
    go_away(game, 0)
    end_grace(game, 0)
    assert seat(game, 0)["bot"] == "easy"
    go_away(game, 1)
    assert [(each["bot"], each["connected"]) for each in game.snapshot(0)["seats"]] == [(None, False)] * 2
    come_back(game, 1)
    assert countdowns(game) == {("grace", 0): 30}


def test_a_person_who_has_resigned_keeps_no_countdown_running_against_the_others():
    game = Position(splendor, seats=3)
    game.act(RESIGN, 2)
    go_away(game, 0, 1)
    assert countdowns(game) == {}


def test_a_table_of_bots_keeps_its_deadlines():
    game = Position(goofspiel)
    game.match = Match.new(goofspiel, "g", bytes(32), game._now, 2, {})
    game.send("open", player(0), seat=None, bots=["easy", "easy"])
    assert countdowns(game) == {("round", None): 30}


def test_a_games_deadlines_do_not_hurry_the_only_person_but_their_clock_runs():
    game = opened(goofspiel, bots=["easy"], **CLOCK)
    for _ in range(3):
        assert ("round", None) not in countdowns(game) and ("clock", 0) in countdowns(game)
        game.step()
        game.step()


def test_a_deadline_waits_while_all_are_away_and_starts_afresh():
    game = Position(goofspiel)
    game.send("resume", None, remaining={"round": 4})
    go_away(game, 0, 1)
    assert countdowns(game) == {}
    come_back(game, 0)
    assert countdowns(game) == {("round", None): 30, ("grace", 1): 30}


@pytest.mark.parametrize("leaves_the_seat", [False, True])
def test_going_away_on_your_turn_never_stops_your_clock(leaves_the_seat):
    game = Position(phantom_go, options=CLOCK)
    [running] = game.snapshot(0)["timers"]
    if leaves_the_seat:
        game.send("leave", player(0))
    else:
        go_away(game, 0)
        end_grace(game, 0)
    assert game.snapshot(1)["status"] == "waiting" and running in game.snapshot(1)["timers"]
    game.wait(100)
    game.send("join", player(0)) if leaves_the_seat else come_back(game, 0)
    assert game.snapshot(1)["timers"] == [running]


def test_a_clock_that_runs_out_in_a_pause_loses_the_game():
    game = Position(phantom_go, options=CLOCK)
    game.send("leave", player(0))
    game.wait(600)
    game.send("time_up", None, timer="clock", seat=0)
    assert ending(game) == ("timeout", [1])


def test_a_clock_that_runs_out_with_everybody_away_wins_the_game_for_a_bot_but_for_no_person():
    between_people, against_a_bot = Position(war, options=CLOCK), opened(war, bots=["easy"], **CLOCK)
    go_away(between_people, 1)
    for game in (between_people, against_a_bot):
        go_away(game, 0)
        game.send("time_up", None, timer="clock", seat=0)
    assert (ending(between_people), ending(against_a_bot)) == (("timeout", []), ("timeout", [1]))
    assert between_people.result["conceded"] == [{"seat": 0, "reason": "timeout"}]


def test_the_clock_of_the_one_who_waits_stands_still():
    game = Position(phantom_go, options=CLOCK)
    go_away(game, 1)
    end_grace(game, 1)
    assert countdowns(game) == {("claim", 0): 300}


def test_a_short_return_does_not_start_the_wait_for_a_claim_afresh():
    game = Position(phantom_go, options={"observers": True})
    for _ in range(2):
        go_away(game, 0)
        end_grace(game, 0)
        game.wait(139)
        come_back(game, 0)
    go_away(game, 0)
    game.send("observe", player(7))
    end_grace(game, 0)
    assert countdowns(game) == {("claim", 1): 20}
    game.wait(19)
    game.act(CLAIM, 1)
    assert ending(game) == ("forfeit", [1])


def test_a_claim_cannot_be_made_on_coming_back_to_a_game_that_both_had_left():
    game = Position(phantom_go)
    go_away(game, 0)
    end_grace(game, 0)
    go_away(game, 1)
    game.wait(1000)
    with pytest.raises(Refused, match="nothing to claim"):
        game.act(CLAIM, 1)


@pytest.mark.parametrize("reason", ["resigned", "timeout"])
def test_a_seat_that_is_out_is_offered_nothing_and_named_in_the_result(reason):
    game = Position(splendor, seats=3, options=CLOCK)
    [out] = game.snapshot(0)["active"]
    game.act(RESIGN, out) if reason == "resigned" else game.send("time_up", None, timer="clock", seat=out)
    assert game.snapshot(out)["legal"] == game.updates[f"seat.{out}"]["legal"] == []
    game.act(RESIGN, (out + 1) % 3)
    assert ending(game) == ("resigned", [(out + 2) % 3])
    assert game.result["conceded"] == [{"seat": out, "reason": reason}, {"seat": (out + 1) % 3, "reason": "resigned"}]


def test_a_game_that_is_played_to_the_end_still_names_who_resigned():
    game = Position(goofspiel, seats=3)
    game.act(RESIGN, 2)
    play_out(game)
    assert game.result["conceded"] == [{"seat": 2, "reason": "resigned"}] and 2 not in game.result["winners"]


def test_a_bot_plays_on_for_the_partner_of_one_who_resigns_and_only_the_partner_can_win():
    outcomes = set()
    for seed in range(6):
        game = Position(zing, seats=4, options={"target": 0}, seed=seed)
        game.act(RESIGN, 0)
        assert (game.result, seat(game, 0)["bot"]) == (None, "easy")
        play_out(game)
        outcomes.add(tuple(game.result["winners"]))
    assert outcomes == {(2,), (1, 3)}


def test_when_both_partners_resign_the_other_side_wins():
    game = Position(zing, seats=4)
    game.act(RESIGN, 0)
    game.act(RESIGN, 2)
    assert ending(game) == ("resigned", [1, 3])


def test_a_partner_who_is_a_bot_is_not_played_on_for():
    game = opened(zing, 4, bots=["easy"] * 3)
    game.act(RESIGN, 0)
    assert ending(game) == ("resigned", [1, 3])


def test_a_move_says_when_a_bot_made_it_for_a_person():
    def acted(game):
        game.step()
        return next(event for event in game.events(1) if event["type"] == "acted")

    game = Position(zing)
    [away] = game.snapshot(0)["active"]
    go_away(game, away)
    end_grace(game, away)
    assert acted(game) == {"type": "acted", "seat": away, "by_bot": True}
    assert acted(game) == {"type": "acted", "seat": 1 - away}
    against_a_bot = opened(phantom_go, bots=["easy"], size=5)
    against_a_bot.act(place(0, 0))
    assert acted(against_a_bot) == {"type": "acted", "seat": 1}
