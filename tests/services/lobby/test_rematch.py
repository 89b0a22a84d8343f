"""Reserved seats, and the rematches that are made of them."""

import secrets
from concurrent.futures import ThreadPoolExecutor

from facedown_server.contracts import log_calls
from facedown_server.contracts.games import open_game, view_game
from tests.support.players import Player, ok, refusal, started
from tests.support.stack import until


def names(view, key="user"):
    return [seat.get(key) and seat[key]["name"] for seat in view["seats"]]


def waiting_for(player):
    return [game["id"] for game in ok(player.get("/games", mine=True, status="waiting"))["games"]]


def finished(server, kind="war", **body):
    game, ada, bo = started(server, kind, **body)
    ok(ada.act(game, "resign"))
    return game, ada, bo


def test_a_reserved_seat_waits_for_its_user_who_has_seen_the_commitment(server):
    ada, bo = Player(server, "Ada"), Player(server, "Bo")
    table = ok(ada.post("/games", kind="zing", seat=1, reserve=True, bots=["easy", "easy", "easy"]))
    assert (table["status"], table["you"]["seat"]) == ("waiting", None)
    assert names(table, "reserved") == [None, "Ada", None, None]
    join = f"/games/{table['id']}/join"
    assert refusal(bo.post(join)) == (409, "TABLE_FULL")
    assert refusal(bo.post(join, seat=1)) == (409, "SEAT_TAKEN")
    seated = ok(ada.post(join, entropy="mine"))
    assert (seated["status"], seated["you"]["seat"], seated["commitment"]) == ("playing", 1, table["commitment"])
    assert refusal(ada.post("/games", kind="war", reserve=True, entropy="early")) == (400, "INVALID_REQUEST")


def test_one_offers_the_others_hear_and_the_seats_rotate(server):
    game, ada, bo = finished(server, "zing", seats=2, options={"target": 51, "clock": {"initial": 600}})
    watcher = Player(server)
    assert ok(watcher.get(f"/games/{game}/rematch")) == {"rematch": None}
    ada.open()
    with bo.socket(game) as rival, watcher.socket(game) as watching:
        for socket in (rival, watching):
            socket.wait_for(type="snapshot")
        table = ok(ada.post(f"/games/{game}/rematch"))
        heard = rival.wait_for(type="rematch")
        assert watching.wait_for(type="rematch") == heard == ok(watcher.get(f"/games/{game}/rematch"))["rematch"]
    assert (heard["game_id"], heard["by"]["name"], names(table, "reserved")) == (table["id"], "Ada", ["Bo", "Ada"])
    assert ok(ada.post(f"/games/{table['id']}/join"))["status"] == "waiting"
    assert ok(bo.post(f"/games/{game}/rematch"))["id"] == table["id"]
    begun, old = ok(bo.post(f"/games/{table['id']}/join")), ada.view(game)
    assert (begun["status"], names(begun), begun["options"]) == ("playing", ["Bo", "Ada"], old["options"])
    assert begun["commitment"] != old["commitment"]


def test_bots_accept_at_once(server):
    ada = Player(server, "Ada")
    game = ada.open("zing", seat=3, bots=["random", "easy", "random"])
    ok(ada.act(game, "resign"))
    table = ok(ada.post(f"/games/{ok(ada.post(f'/games/{game}/rematch'))['id']}/join"))
    assert (table["status"], [seat["bot"] for seat in table["seats"]]) == (
        "playing",
        [None, "random", "easy", "random"],
    )


def test_a_bot_that_ran_out_of_time_is_a_bot_again(server):
    ada = Player(server, "Ada")
    game = ada.open("splendor", seats=3, seat=2, bots=["random", "random"], options={"clock": {"initial": 0.001}})
    assert until(lambda: ada.view(game)["result"])["reason"] == "timeout"
    table = ok(ada.post(f"/games/{game}/rematch"))
    assert [seat["bot"] for seat in table["seats"]] == [None, "random", "random"]


def test_offers_at_the_same_moment_meet_at_one_table(server):
    game, *players = finished(server)
    with ThreadPoolExecutor(4) as pool:
        offers = pool.map(lambda player: ok(player.post(f"/games/{game}/rematch"))["id"], players * 2)
    assert len(set(offers)) == 1


def test_an_offer_can_be_declined_withdrawn_and_made_again(server):
    game, ada, bo = finished(server)
    first = ok(ada.post(f"/games/{game}/rematch"))["id"]
    ok(ada.post(f"/games/{first}/join"))
    until(lambda: waiting_for(bo) == [first])
    assert bo.post(f"/games/{first}/leave").status_code == 204
    until(lambda: waiting_for(bo) == [])
    assert ok(bo.get(f"/games/{game}/rematch")) == {"rematch": None}
    assert names(ada.view(first), "reserved") == [None, None]
    assert ada.post(f"/games/{first}/leave").status_code == 204
    assert ok(bo.get(f"/games/{game}/rematch")) == {"rematch": None}
    second = ok(bo.post(f"/games/{game}/rematch"))
    assert (second["id"] != first, names(second, "reserved")) == (True, ["Bo", "Ada"])


def test_only_a_player_can_offer_and_only_after_the_end(server):
    game, ada, _ = started(server)
    assert refusal(ada.post(f"/games/{game}/rematch")) == (409, "GAME_STARTED")
    ok(ada.act(game, "resign"))
    assert refusal(Player(server, "Cy").post(f"/games/{game}/rematch")) == (403, "FORBIDDEN")
    assert refusal(Player(server).post(f"/games/{game}/rematch")) == (401, "UNAUTHENTICATED")
    assert refusal(ada.post("/games/nosuchgame/rematch")) == (404, "GAME_NOT_FOUND")


async def test_a_table_that_opens_between_asking_the_engine_and_the_log_is_found(server, monkeypatch):
    user, game = server.log_in("Ada")["user"], secrets.token_hex(6)
    table = {"id": None, "kind": "war", "seats": None, "seat": 0, "reserved": [], "bots": [], "options": {}}
    async with server.bus() as bus:
        exchange = bus.exchange

        async def open_first(subject, *payload, **options):
            if subject == log_calls.VIEW.subject:
                await open_game(bus, {**table, "game": game, "user": user, "entropy": ""})
            return await exchange(subject, *payload, **options)

        monkeypatch.setattr(bus, "exchange", open_first)
        assert (await view_game(bus, {"game": game, "user": None})).parse()["id"] == game
