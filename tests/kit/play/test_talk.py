"""A game's own channels, and what its bots may say."""

from dataclasses import replace

import pytest

from facedown.games.goofspiel import goofspiel
from facedown.games.werewolf import werewolf
from facedown.kit import Channel, Remark, RulesError
from facedown.kit.battery import LawBroken, check
from facedown.kit.play.talk import bot_words, chosen_words, hears_talk, own_remark, seat_channels, stand_in_remark
from facedown.kit.testing import Position
from tests.games.werewolf.village import EIGHT, with_cast


def fail(error):
    raise error


def match_of(game, seats=2, **declared):
    return Position(replace(game, **declared), seats=seats).match


@pytest.mark.parametrize(
    ("channels", "cure"),
    [
        ([Channel("Wolf den")], "lower-case"),
        ([Channel("den.*")], "lower-case"),
        ([Channel("watchers")], "is taken"),
        ([Channel("den"), Channel("den")], "is taken"),
        ([Channel("den", readers="foxes")], "one of the game's groups"),
        ([Channel("den", writers="wolves")], "a function of a view"),
        ([Channel("table", readers="wolves")], "only writers="),
        (["den"], "a list"),
    ],
)
def test_a_mistake_in_a_channel_is_named_at_once(channels, cure):
    with pytest.raises(RulesError, match=cure):
        replace(werewolf, channels=channels)


def test_a_function_that_raises_for_one_seat_shuts_out_only_that_seat():
    errors = []
    match = match_of(goofspiel, channels=[Channel("odd", readers=lambda view: 1 / view.seat)])
    table, odd = seat_channels(match, errors.append)
    assert (table.writers, odd.label, odd.readers, odd.writers) == ([0, 1], "Odd", [1], [1])
    assert {type(error) for error in errors} == {ZeroDivisionError}


@pytest.mark.parametrize(
    ("declared", "cause"),
    [
        ({"channels": [Channel("den", readers=lambda view: view.count("box"))]}, "hidden from"),
        ({"channels": [Channel("table", writers=lambda view: view["nothing"])]}, "no variable"),
        ({"bots_say": lambda view: "Hello"}, "Return a Remark"),
        ({"bots_say": lambda view: Remark("x" * 501)}, "at most 500"),
        ({"bots_say": lambda view: Remark("Hello", channel="watchers")}, "one of the game's channels"),
        ({"bots_say": lambda view: Remark("Hello {you}", seats={"you": 9})}, "not at this table"),
    ],
)
def test_the_battery_finds_a_mistake_in_talk(declared, cause):
    with pytest.raises(LawBroken, match=f"(?s)talk.*{cause}"):
        check(replace(goofspiel, **declared), games=1)


def test_seats_become_names_once_and_twins_are_told_apart():
    match = match_of(goofspiel, 3, bots_say=lambda view: Remark("{a}, {b} and {c}", seats={"a": 0, "b": 2}))
    for seat, name in zip(match.state.seats, ("{b}", "bot", "Bot"), strict=True):
        seat["user"]["name"] = name
    assert own_remark(match, 0).text == "{b}, Bot (seat 3) and {c}"


def test_a_bot_is_held_to_the_rules_for_its_seat():
    def words(channel, seat):
        match = match_of(with_cast(EIGHT), 8, bots_say=lambda view: Remark("Grr", channel=channel))
        match.state.seats[seat]["user"]["id"] = "bot-1"
        return bot_words(match, seat, fail)

    assert words("wolves", 0).channel.readers == [0, 1]
    assert words("table", 0) is words("wolves", 2) is words("graveyard", 0) is None


def test_in_a_secret_turn_a_bot_speaks_only_to_those_who_know_of_the_turn():
    def is_heard(channel, seat):
        channels = [Channel("wolves", readers="wolves"), Channel("square")]
        match = match_of(with_cast(EIGHT), 8, channels=channels, bots_say=lambda view: Remark("Hm", channel=channel))
        match.state.seats[seat]["user"]["id"] = "bot-1"
        return bot_words(match, seat, fail) is not None

    wolf, seer = 0, 2
    assert is_heard("wolves", wolf)
    assert not any(is_heard(channel, seat) for channel in ("table", "square") for seat in (wolf, seer))


def test_a_stand_in_says_only_what_anyone_at_the_table_could_know():
    position = Position(
        replace(with_cast(EIGHT), bots_say=lambda view: Remark(f"I am {view.faces('role.0')}.")), seats=8
    )
    position.time_up()
    assert own_remark(position.match, 0).text == "I am ['wolf']."
    assert bot_words(position.match, 0, fail).text == "I am []."


def test_what_a_bot_chose_to_say_is_held_to_the_same_rules_and_never_said_for_a_person():
    match = match_of(with_cast(EIGHT), 8)
    match.state.seats[0]["bot"] = "strong"
    plan = Remark("Bite {prey}", channel="wolves", seats={"prey": 3})
    assert chosen_words(match, 0, plan, fail) is None and not hears_talk(werewolf, match.state.seats[0])
    match.state.seats[0]["user"]["id"] = "bot-1"
    assert chosen_words(match, 0, plan, fail).text == "Bite Player 3" and hears_talk(werewolf, match.state.seats[0])
    assert chosen_words(match, 0, Remark("Grr"), fail) is None
    assert not hears_talk(goofspiel, match.state.seats[0])


def test_a_stand_in_is_silent_where_speaking_would_tell_a_secret():
    def heard(bots_say, *, by_day, channels=()):
        channels = [Channel("wolves", readers="wolves"), *channels]
        position = Position(replace(with_cast(EIGHT), bots_say=bots_say, channels=channels), seats=8)
        if by_day:
            position.time_up()
        assert own_remark(position.match, 0)
        return stand_in_remark(position.match, 0) is not None

    assert heard(lambda view: Remark("Hm"), by_day=True)
    assert not heard(lambda view: Remark("Hm"), by_day=False)
    assert not heard(lambda view: Remark("Hm", channel="wolves"), by_day=True)
    assert not heard(lambda view: Remark(str(view["wolves.0"])), by_day=True)
    only_wolves = [Channel("table", writers=lambda view: view.seat in view.members("wolves"))]
    assert not heard(lambda view: Remark("Hm"), by_day=True, channels=only_wolves)
