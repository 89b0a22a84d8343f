from concurrent.futures import ThreadPoolExecutor

import pytest

from facedown_server.stores.table_mirror import TableMirror
from facedown_server.stores.tables import Tables
from tests.support.players import Player, Socket, ok, refusal, started
from tests.support.stack import until


def at_once(work, items):
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(work, items))


def test_a_game_starts_when_its_last_seat_is_taken(server):
    ada, bo = Player(server, "Ada"), Player(server, "Bo")
    waiting = ok(ada.post("/games", kind="war"))
    game = waiting["id"]
    assert (waiting["status"], waiting["active"], waiting["seats"][1]["user"]) == ("waiting", [], None)
    assert refusal(ada.act(game)) == (409, "GAME_NOT_STARTED")
    assert refusal(bo.post(f"/games/{game}/join", seat=0)) == (409, "SEAT_TAKEN")
    joined = ok(bo.post(f"/games/{game}/join"))
    assert (joined["status"], joined["you"]["seat"], joined["legal"]) == ("playing", 1, [])
    assert ada.view(game)["legal"] == [{"type": "play_turn"}]
    assert ok(bo.post(f"/games/{game}/join")) == joined
    assert refusal(Player(server, "Cy").post(f"/games/{game}/join")) == (409, "GAME_STARTED")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"kind": "chess"}, (400, "INVALID_REQUEST")),
        ({"kind": "war", "options": {"jokers": True}}, (400, "INVALID_REQUEST")),
        ({"kind": "war", "seats": 1_000_000}, (400, "INVALID_REQUEST")),
        ({"kind": "war", "seat": 2}, (400, "INVALID_REQUEST")),
        ({"kind": "war", "bots": ["genius"]}, (400, "INVALID_REQUEST")),
        ({"kind": "war", "seats": 3}, (409, "WRONG_PLAYER_COUNT")),
        ({"kind": "war", "bots": ["easy", "easy"]}, (409, "TABLE_FULL")),
    ],
    ids=str,
)
def test_a_refused_table_leaves_nothing_behind(server, body, expected):
    ada = Player(server, "Ada")
    assert refusal(ada.post("/games", **body)) == expected
    assert ok(ada.get("/games", mine=True))["games"] == []
    ada.open()


def test_a_user_may_have_one_lonely_table(server):
    ada = Player(server, "Ada")
    first = ada.open()
    second = ada.post("/games", kind="war")
    assert (refusal(second), second.json()["game_id"]) == ((409, "TABLE_LIMIT"), first)
    ada.open(bots=["easy"])
    ok(ada.post(f"/games/{first}/bots"))
    third = ada.open()
    assert [ada.post(f"/games/{third}/leave", id="bye").status_code for _ in range(2)] == [204, 204]
    assert refusal(ada.get(f"/games/{third}")) == (404, "GAME_NOT_FOUND")
    ada.open()


def test_racing_to_open_gives_one_table(server):
    ada = Player(server, "Ada")
    answers = at_once(lambda _: ada.post("/games", kind="war"), range(8))
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7


def test_opening_twice_under_one_id_opens_once_even_after_the_end(server):
    ada = Player(server, "Ada")
    [game] = set(at_once(lambda _: ada.open(id="first", bots=["easy"]), range(4)))
    ok(ada.act(game, "resign"))
    assert ada.open(id="first", bots=["easy"]) == game
    assert Player(server, "Bo").open(id="first") != game


def test_twenty_race_for_one_seat_and_two_for_two(server):
    game, racers = Player(server, "Host").open(), [Player(server, f"R{n}") for n in range(20)]
    answers = at_once(lambda racer: racer.post(f"/games/{game}/join").status_code, racers)
    assert sorted(answers) == [200] + [409] * 19
    empty = Player(server, "Host").open(seat=None)
    assert sorted(at_once(lambda racer: ok(racer.post(f"/games/{empty}/join"))["you"]["seat"], racers[:2])) == [0, 1]


def test_only_a_seated_player_adds_a_bot_and_war_has_no_observers(server):
    game, stranger = Player(server, "Ada").open(), Player(server, "Cy")
    assert refusal(stranger.post(f"/games/{game}/bots")) == (403, "FORBIDDEN")
    assert refusal(stranger.post(f"/games/{game}/join", role="observer")) == (403, "FORBIDDEN")
    assert refusal(Player(server).post(f"/games/{game}/join")) == (401, "UNAUTHENTICATED")


def test_the_list_pages_through_live_and_finished_games_newest_first(server):
    ada = Player(server, "Ada")
    games = [ada.open(bots=["easy"]) for _ in range(5)]
    for game in games[::2]:
        ok(ada.act(game, "resign"))
    waiting = ada.open()
    seen, cursor = [], ""
    while cursor is not None:
        page = ok(ada.get("/games", mine=True, limit=2, cursor=cursor))
        seen, cursor = seen + page["games"], page["next"]
    assert [game["id"] for game in seen] == [waiting, *games[::-1]]
    assert [game["active"] for game in seen] == [[], [], [0], [], [0], []]
    finished = ok(ada.get("/games", mine=True, status="finished", kind="war"))["games"]
    assert [(game["id"], game["result"]["reason"]) for game in finished] == [(g, "resigned") for g in games[::-2]]
    assert ok(ada.get("/games", mine=True, kind="other"))["games"] == []


@pytest.mark.parametrize("query", [{"status": "won"}, {"limit": 0}, {"limit": "²"}, {"cursor": "x"}, {"kind": "\0"}])
def test_a_bad_filter_is_refused(server, query):
    assert refusal(Player(server).get("/games", **query)) == (400, "INVALID_REQUEST")


def test_the_lobby_hears_of_tables_but_not_of_moves(server):
    with Socket(server, "/lobby/ws") as lobby:
        until(lambda: lobby.connection.send("?") or lobby.wait_for(type="error"))
        game, ada, bo = started(server)
        ok(ada.act(game))
        ok(bo.act(game, "resign"))
        heard = [lobby.wait_for(lambda message: message["game"]["id"] == game) for _ in range(3)]
        assert [(each["type"], each["game"]["status"]) for each in heard] == [
            ("game_created", "waiting"),
            ("game_changed", "playing"),
            ("game_changed", "finished"),
        ]
        lonely = ada.open()
        ada.post(f"/games/{lonely}/leave")
        assert lobby.wait_for(type="game_removed")["game"]["id"] == lonely


@pytest.mark.parametrize("game", ["nosuchgame", "a.b", "*", ">", "%20", "x" * 500])
def test_an_unknown_game_is_not_found(server, game):
    for path in ("", "/updates", "/record"):
        assert refusal(Player(server).get(f"/games/{game}{path}")) == (404, "GAME_NOT_FOUND")


def test_kinds_and_the_openapi_page(server):
    war = next(kind for kind in ok(Player(server).get("/kinds"))["kinds"] if kind["kind"] == "war")
    assert (war["seat_counts"], len(war["decks"][0]["faces"])) == ([2], 52)
    assert "/api/v1/games/{game_id}/actions" in ok(server.http.get(f"{server.url}/schema/openapi.json"))["paths"]
    page = server.http.get(f"{server.url}/schema").text
    assert "POST /api/v1/sessions" in page and "<script" not in page


async def test_after_a_reconnect_the_bucket_is_read_from_its_start(server):
    game = Player(server, "Ada").open()
    async with server.bus() as bus:
        mirror = TableMirror(bus, await Tables.open(bus), lambda entry: entry["game"]["id"])
        await mirror.refresh()
        # As if it had been deleted, and a restarted NATS had brought it back.
        del mirror._kept[game]
        for callback in bus.on_reconnect:
            callback()
        assert game in await mirror.values()
