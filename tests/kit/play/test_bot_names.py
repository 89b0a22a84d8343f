"""Each bot at a table has a name of its own."""

from dataclasses import replace

import pytest

from facedown.games.war import war
from facedown.kit.core.editions import NEWEST
from facedown.kit.play.match import Match
from tests.support.dressed_game import dressed

NOW = "2027-01-15T08:00:00.000Z"


def person(name):
    return {"id": f"u-{name}", "name": name}


def send(match, kind, name, **fields):
    match.commit(match.decide({"type": kind, "at": NOW, "user": person(name), **fields}))


def opened(game, seats, name="Ada", edition=NEWEST, **fields):
    match = Match.new(replace(game, seats=[seats]), "names", bytes(32), NOW, seats, {}, edition)
    send(match, "open", name, seat=0, **fields)
    return match


def names(match):
    return [seat["user"]["name"] for seat in match.state.seats if seat["user"]]


def test_no_two_bots_have_the_same_name_at_a_table_of_any_size():
    match = opened(dressed, 30, bots=["easy"] * 20)
    send(match, "add_bot", "Ada", bots=["strong"])
    assert names(match)[:3] == ["Ada", "Ampbot", "Boltbot"]
    assert len(set(names(match))) == 22


def test_a_bot_takes_no_name_of_a_person_who_has_a_seat_or_is_awaited():
    match = opened(dressed, 4, "ampbot", reserved=[(1, person("Boltbot"))], bots=["easy"])
    assert names(match) == ["ampbot", "Cogbot"]


def test_a_bot_gives_up_its_name_to_a_person_who_comes_later():
    match = opened(dressed, 4, bots=["strong"])
    send(match, "join", "AMPBOT")
    assert names(match) == ["Ada", "Boltbot", "AMPBOT"]
    assert [seat["bot"] for seat in match.state.seats] == [None, "strong", None, None]


@pytest.mark.parametrize("edition", [1, 2])
def test_a_released_edition_calls_every_bot_bot(edition):
    match = opened(war, 4, edition=edition, bots=["easy", "easy"])
    assert names(match) == ["Ada", "Bot", "Bot"]
