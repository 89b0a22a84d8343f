"""Finding people, who is online, and profiles."""

import secrets
import unicodedata

import pytest

from facedown.protocol.people import USERS_PER_PAGE
from facedown_server.lobby.people.names import folded
from tests.support.players import Player, Socket, ok, refusal
from tests.support.stack import until


def found(player, **query):
    return [user["name"] for user in ok(player.get("/users", **query))["users"]]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë", "ZOE"),
        ("Zoe", unicodedata.normalize("NFD", "zoë")),
        ("Łukasz Ørn", " lukasz\u00a0 orn "),
        ("Strauß", "strauss"),
        ("İpek Işık", "ipek isik"),
        ("Đorđe", "dorde"),
        ("O’Neil", "o'neil"),
        ("ΟΔΥΣΣΕΎΣ", "οδυσσευς"),
        ("Ａｄａ", "a\u200bda"),
    ],
)
def test_a_name_is_the_same_however_it_is_typed(name, typed):
    assert folded(name) == folded(typed)


def test_a_search_finds_parts_of_names_best_first_and_follows_renames(server):
    tag = secrets.token_hex(4)
    inside, longer, exact = (Player(server, name) for name in (f"Big É{tag}", f"E{tag}ny", f"É{tag}"))
    assert found(inside, q=f" e{tag.upper()} ") == [f"É{tag}", f"E{tag}ny", f"Big É{tag}"]
    ok(server.http.patch("/sessions/current", json={"name": f"100%_{tag}"}, headers=longer.headers))
    assert found(exact, q=f"%_{tag}") == [f"100%_{tag}"]
    assert found(exact, q=f"e{tag}n") == []
    assert refusal(Player(server).get("/users")) == (401, "UNAUTHENTICATED")
    assert refusal(exact.get("/users", q="x" * 129)) == (400, "INVALID_REQUEST")


def test_pages_of_users_leave_nobody_out(server):
    tag = secrets.token_hex(4)
    ids = {server.log_in(tag)["user"]["id"] for _ in range(USERS_PER_PAGE + 2)}
    ada = Player(server, "Ada")
    first = ok(ada.get("/users", q=tag))
    second = ok(ada.get("/users", q=tag, cursor=first["next"]))
    assert sorted(user["id"] for user in first["users"] + second["users"]) == sorted(ids)
    assert second["next"] is None


def test_a_user_is_online_while_any_socket_of_theirs_is_open(server):
    name = secrets.token_hex(4)
    ada, bo = Player(server, name), Player(server, "Bo")
    game = ada.open()
    lobby = lambda: Socket(server, "/lobby/ws", additional_headers=ada.headers)  # noqa: E731
    with bo.notices("?all=true") as watching:
        for opened in (ada.notices, lambda: ada.socket(game), lobby):
            with opened():
                until(lambda: found(bo, q=name, online=True) == [name])
                assert ok(bo.get(f"/users/{ada.id}"))["online"]
            until(lambda: found(bo, q=name, online=True) == [])
        watching.wait_for(type="online")


def test_a_user_who_logs_out_is_offline_though_the_lobbys_socket_stays(server):
    ada, bo = Player(server, "Ada"), Player(server, "Bo")
    profile = f"/users/{ada.id}"
    with Socket(server, "/lobby/ws", additional_headers=ada.headers) as socket:
        until(lambda: ok(bo.get(profile))["online"])
        ada.delete("/sessions/current")
        until(lambda: not ok(bo.get(profile))["online"])
        bo.open()
        socket.wait_for(type="game_created")


def test_the_socket_of_notices_needs_a_login_and_ends_with_it(server):
    with Socket(server, "/me/ws") as socket:
        assert socket.receive()["code"] == "UNAUTHENTICATED"
    ada = Player(server, "Ada")
    with ada.notices() as socket:
        ada.delete("/sessions/current")
        assert socket.receive()["code"] == "UNAUTHENTICATED"


def test_a_profile_has_the_users_listed_games_and_the_callers_record_against_them(server):
    ada, bo, cy = (Player(server, name) for name in ("Ada", "Bo", "Cy"))

    def played(winner, loser, **options):
        game = winner.open(invite=[loser.id], options=options)
        ok(loser.post(f"/games/{game}/join"))
        ok(loser.act(game, "resign"))
        return game

    listed = [played(ada, bo), played(bo, ada), played(bo, cy), bo.open()]
    hidden = played(ada, bo, unlisted=True)

    def check():
        profile = ok(ada.get(f"/users/{bo.id}"))
        assert (profile["name"], profile["blocked"]) == ("Bo", False)
        assert profile["tally"] == {"kinds": [{"kind": "war", "won": 2, "drawn": 0, "lost": 1}]}
        assert profile["against"] == {"kinds": [{"kind": "war", "won": 2, "drawn": 0, "lost": 1}]}
        assert ok(cy.get(f"/users/{bo.id}"))["against"]["kinds"] == [{"kind": "war", "won": 0, "drawn": 0, "lost": 1}]
        assert ok(bo.get(f"/users/{bo.id}"))["tally"] == ok(bo.get("/tally")) != profile["tally"]
        assert "against" not in ok(Player(server).get(f"/users/{bo.id}"))
        assert sorted(game["id"] for game in ok(ada.get("/games", user=bo.id))["games"]) == sorted(listed)

    check()
    until(lambda: server.stored_entry(hidden) is None)
    check()
    assert refusal(ada.get("/users/u0000000000000000")) == refusal(ada.get("/users/*")) == (404, "NOT_FOUND")
