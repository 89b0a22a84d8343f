"""Hints and reviews, through the API."""

import pytest

from facedown.client import Client
from tests.support.players import Player, ok, refusal, started
from tests.support.stack import until
from tests.support.teaching import hint, review


def next_turn(player, game):
    return until(lambda: (view := player.view(game))["legal"] and view["active"] == [0] and view)


def test_a_hint_is_a_legal_move_with_its_guide_and_changes_nothing(server):
    ada = Player(server, "Ada")
    game = ada.open("dressed", bots=["easy"])
    before = ada.view(game)
    given = hint(ada, game)
    at = before["legal"].index(given["action"])
    guide = {"label": before["guide"]["labels"][at], "touches": before["guide"]["touches"][at]}
    assert given == {"action": before["legal"][at], "version": before["version"], **guide}
    assert hint(ada, game) == given
    assert ada.view(game) == before


def test_a_review_agrees_with_the_hints_and_is_the_same_for_every_reader(server):
    ada = Player(server, "Ada")
    game = ada.open("goofspiel", seats=2, bots=["easy"], options={"unlisted": True})
    expected = []
    for follows in (True, False, True):
        view, given = next_turn(ada, game), hint(ada, game)["action"]
        played = given if follows else next(each for each in view["legal"] if each != given)
        ok(ada.act(game, played))
        expected.append((view["version"], played, None if follows else given))
    assert refusal(ada.get(f"/games/{game}/review")) == (403, "FORBIDDEN")
    ok(ada.act(game, "resign"))

    moves = review(ada, game)
    assert [(m["version"], m["played"]["action"], m.get("instead", {}).get("action")) for m in moves] == expected
    assert all(0 < move["chance"]["value"] < 1 for move in moves)
    assert review(Player(server), game, seat=0) == moves
    assert refusal(ada.get(f"/games/{game}/hint")) == (409, "GAME_OVER")
    for reader, query in ((Player(server), {}), (ada, {"seat": 2}), (ada, {"seat": "-1"}), (ada, {"cursor": 4})):
        assert refusal(reader.get(f"/games/{game}/review", **query)) == (400, "INVALID_REQUEST")


def test_who_gets_no_hint(server):
    game, ada, bo = started(server, "dressed")
    assert "built-in bots" in ada.get(f"/games/{game}/hint").json()["message"]
    alone = ada.open("dressed", bots=["easy"])
    assert refusal(bo.get(f"/games/{alone}/hint")) == (403, "FORBIDDEN")
    assert refusal(Player(server).get(f"/games/{alone}/hint")) == (401, "UNAUTHENTICATED")
    assert refusal(ada.get(f"/games/{ada.open('dressed')}/hint")) == (409, "GAME_NOT_STARTED")
    assert refusal(ada.get("/games/nosuchgame/hint")) == (404, "GAME_NOT_FOUND")
    assert "worth learning" in bo.get(f"/games/{bo.open('war', bots=['easy'])}/hint").json()["message"]


@pytest.mark.parametrize("name", ["hint", "review"])
def test_a_file_format_may_have_the_name_of_either_route(server, name):
    game, ada, _ = started(server, "dressed")
    ok(ada.act(game, "resign"))
    assert Player(server).get(f"/games/{game}/{name}", view="all").text == "finished"


async def test_the_client_asks_for_both(server):
    async with Client(server.url) as ada:
        await ada.log_in("Ada")
        game = (await ada.open("dressed", bots=["easy"]))["id"]
        async with ada.follow(game) as following:
            given = []
            while await following.my_turn():
                given.append((await ada.hint(game))["action"])
                await following.act(given[-1])
        moves = [move async for move in ada.review(game)]
    assert [move["played"]["action"] for move in moves] == given
    assert not any("instead" in move for move in moves)
