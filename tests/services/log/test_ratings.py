"""Ratings and standings in both databases, and at a real table."""

import asyncio
from contextlib import nullcontext
from random import Random

import pytest

from facedown_server.log import transfer
from facedown_server.log.database import Database, database_url
from facedown_server.log.ratings import rater
from facedown_server.log.ratings.rater import Rater, forget_ratings
from facedown_server.log.ratings.standings import Standings
from facedown_server.log.skill import after_game, placings
from facedown_server.runtime.settings import Settings
from tests.support.commands import operate
from tests.support.players import Player, ok, refusal, started
from tests.support.postgres import postgres
from tests.support.rated_games import ended_at, simulated_game, user
from tests.support.stack import until


@pytest.fixture(params=["sqlite", "postgres"])
async def database(request, tmp_path):
    with postgres() if request.param == "postgres" else nullcontext() as url:
        opened = Database(database_url(Settings(database_url=url, data_dir=tmp_path)))
        yield opened
        await opened.engine.dispose()


def worked_out(games):
    ratings = {}
    for game in games:
        ratings |= after_game(ratings, placings(game))
    return {user_id: (each.shown, each.games, each.won) for user_id, each in ratings.items()}


async def test_the_ratings_depend_on_neither_the_order_nor_the_repeats_of_delivery(database, monkeypatch):
    monkeypatch.setattr(rater, "_ROWS_AT_ONCE", 10)
    monkeypatch.setattr(rater, "_PAUSE_SECONDS", 0)
    random, standings = Random(2), Standings(database)
    games = [simulated_game(number, random, 6, [0, 1, 2], kind=random.choice(["war", "zing"])) for number in range(40)]
    wars = [game for game in games if game["kind"] == "war"]

    async def read(since="", until="9999"):
        rows = await standings.of_kind({"kind": "war", "since": since, "until": until})
        assert [row["rating"] for row in rows] == sorted((row["rating"] for row in rows), reverse=True)
        return {row["user"]: (row["rating"], row["games"], row["won"]) for row in rows}

    season = ended_at(10), ended_at(30)
    deliveries = random.sample(games * 2, 80)
    for start in range(0, 80, 10):
        for game in deliveries[start : start + 10]:
            await database.store(game, [b"{}"])
        await asyncio.gather(*(Rater(database).catch_up() for _ in range(2)))
        so_far = [game for game in wars if game in deliveries[: start + 10]]
        assert await read() == worked_out(so_far)
        assert await read(*season) == worked_out(g for g in so_far if season[0] <= g["result"]["ended_at"] < season[1])

    own = await standings.of_user(user(0)["id"])
    played = [n for n, game in enumerate(wars) if user(0) in [seat["user"] for seat in game["seats"]]]
    history = [
        {"at": wars[n]["result"]["ended_at"], "rating": worked_out(wars[: n + 1])[user(0)["id"]][0]} for n in played
    ]
    assert [each["kind"] for each in own] == ["war", "zing"] and own[0]["history"] == history

    async with transfer.transaction(database) as session:
        assert await forget_ratings(session) == 40
        await session.commit()
    assert await read() == {}
    await Rater(database).catch_up()
    assert await read() == worked_out(wars) and await standings.of_user(user(0)["id"]) == own


def standing(player, kind, **cut):
    rows = ok(player.get("/standings", kind=kind, **cut))["standings"]
    return next(((row["rating"], row["games"], row["won"]) for row in rows if row["user"]["id"] == player.id), None)


def test_only_a_rated_table_counts_and_leaving_it_is_resigning(server):
    friendly, ada, bo = started(server, "zing", seats=2)
    ok(ada.act(friendly, "resign"))
    ok(ada.act(ada.open("zing", seats=2, bots=["random"]), "resign"))
    game = ada.open("zing", seats=2, options={"rated": True})
    assert refusal(ada.post(f"/games/{game}/bots")) == (400, "INVALID_REQUEST")
    assert ok(bo.post(f"/games/{game}/join"))["rated"] is True
    assert refusal(bo.post(f"/games/{game}/leave", before_start=True)) == (409, "GAME_STARTED")
    bo.post(f"/games/{game}/leave").raise_for_status()
    result = ada.view(game)["result"]
    assert result["reason"] == "resigned"

    won, lost = until(lambda: standing(ada, "zing")), standing(bo, "zing")
    assert won[0] > 1000 > lost[0] and (won[1:], lost[1:]) == ((1, 1), (1, 0))
    profile = ok(bo.get(f"/users/{ada.id}"))
    assert profile["ratings"][0]["history"] == [{"at": result["ended_at"], "rating": won[0]}]
    assert profile["tally"] == {
        "kinds": [{"kind": "zing", "won": 1, "drawn": 0, "lost": 2}],
        "against_bots": [{"kind": "zing", "won": 0, "drawn": 0, "lost": 1}],
    }
    end = result["ended_at"]
    for cut in ({"since": end[:10]}, {"since": end}, {"since": end.replace("Z", " 00:00")}, {"until": "2999-01-01"}):
        assert standing(ada, "zing", **cut) == won
    for cut in ({"since": "2999-01-01"}, {"until": end}, {"since": end.replace("Z", "-01:00")}):
        assert standing(ada, "zing", **cut) is None
    assert "2026-09-01" in ada.get("/standings", kind="zing", since="last week").json()["message"]
    assert refusal(ada.get("/standings")) == (400, "INVALID_REQUEST")
    assert operate(server, "rebuild-ratings")[0] == 0 and standing(ada, "zing") == won


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ({"kind": "war", "bots": ["easy"]}, "no built-in bot"),
        ({"kind": "fireworks"}, "nobody plays against"),
        ({"kind": "phantom_go", "options": {"rated": True, "observers": True}}, "Observers"),
    ],
)
def test_a_table_that_cannot_be_rated_is_refused(server, table, words):
    assert words in Player(server, "Ada").post("/games", **{"options": {"rated": True}} | table).json()["message"]


def test_partners_are_rated_together(server):
    host, *guests = (Player(server, f"Player {number}") for number in range(4))
    game = host.open("zing", seats=4, options={"rated": True})
    for guest in guests:
        ok(guest.post(f"/games/{game}/join"))
    for player in (host, guests[1]):
        result = ok(player.act(game, "resign"))["result"]
    assert (result["sides"], result["winners"]) == ([0, 1, 0, 1], [1, 3])
    assert until(lambda: standing(guests[0], "zing")) == standing(guests[2], "zing")
