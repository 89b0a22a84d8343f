"""A members-only site: who gets in, under which name, and what a stranger can see."""

import json
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest
from websockets.exceptions import ConnectionClosed

from facedown.client import Client, keys
from facedown_server.bus.errors import StartupError
from facedown_server.lobby.people.look_alikes import shapes_of
from facedown_server.runtime.settings import read_settings
from tests.support.club import METRICS_TOKEN, SETTINGS, new_admin
from tests.support.commands import operate
from tests.support.players import Player, Socket, ok, refusal, started
from tests.support.stack import until

OPEN_TO_STRANGERS = {
    *(f"POST /api/v1/sessions{rest}" for rest in ("", "/challenge", "/key", "/link", "/link/preview", "/recovery")),
    "GET /healthz",
    "GET /readyz",
}
LOGS_OUT = ("DELETE /api/v1/sessions/current", "DELETE /api/v1/me")


def documents(server):
    return [ok(server.http.get(f"{server.url}/schema/{name}.json")) for name in ("openapi", "asyncapi")]


def test_every_route_and_socket_as_a_stranger_a_member_a_banned_member_and_an_admin(club):
    """A new route is walked as soon as it is in a document. If it takes a body, it needs one in `bodies`."""
    openapi, asyncapi = documents(club)
    game, ada, _ = started(club)
    night = ok(ada.post("/tournaments", name="Night", kind="war"))["id"]
    admin, member, banned = new_admin(club), Player(club, "Member"), Player(club, "Banned")
    ok(admin.patch(f"/admin/users/{banned.id}", banned=True))
    proof = keys.proof(keys.new_key(ada.id), "add key", club.url, "challenge")
    bodies = {
        "OpenTable": {"kind": "no_such_game"},
        "OpenTournament": {"name": "Night", "kind": "no_such_game"},
        "Act": {"action": {}},
        "Say": {"text": "Hello", "channel": "watchers"},
        "Invite": {"users": [ada.id]},
        "Remove": {"user": ada.id},
        "RemovePlayer": {"user": ada.id},
        "Reseat": {"user": ada.id, "seat": 0},
        "PushSubscription": {"endpoint": "not an address", "keys": {"p256dh": "", "auth": ""}},
        "Rename": {"name": ada.name},
        "RenameTournament": {"name": "Night"},
        "LogIn": {"name": "Stranger"},
        "Proof": proof,
        "KeyLogIn": {**proof, "user": ada.id},
        "LinkLogIn": {"secret": "x"},
        "LinkPreview": {"secret": "x"},
        "Recover": {"code": "x"},
    }
    ids = {"game_id": game, "user_id": ada.id, "tournament_id": night, "kind": "war", "file_name": "x.svg"}

    def verdict(player, route, operation):
        method, path = route.split()
        schema = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema", {})
        body = bodies.get(schema.get("$ref", "").rpartition("/")[2])
        url = club.url + re.sub(r"\{(\w+)\}", lambda name: ids.get(name[1], "x"), path)
        response = club.http.request(method, url, params={"kind": "war"}, json=body, headers=player.headers)
        assert str(response.status_code) in operation["responses"] and response.status_code < 500, route
        message = "" if response.is_success else response.json()["message"]
        words = {
            "for its members. Log in": "door",
            "has banned": "banned",
            "Only an admin can": "admins",
            "TOKEN": "token",
        }
        return next((name for phrase, name in words.items() if phrase in message), "in")

    routes = {
        f"{method.upper()} {path}": each for path, own in openapi["paths"].items() for method, each in own.items()
    }
    assert len(routes) > 60 and routes.keys() >= OPEN_TO_STRANGERS
    for route, operation in routes.items():
        if route in OPEN_TO_STRANGERS:
            expected = ["in"] * 4
        elif route == "GET /metrics":
            expected = ["token"] * 4
        else:
            expected = ["door", "admins" if "/admin/" in route else "in", "banned", "in"]
        users = (Player(club, "Member"), new_admin(club)) if route in LOGS_OUT else (member, admin)
        assert [verdict(each, route, operation) for each in (Player(club), users[0], banned, users[1])] == expected, (
            route
        )

    def first_code(player, address):
        with Socket(club, address.format(id=game), additional_headers=player.headers) as socket:
            if player in (member, admin):
                socket.connection.send("{}")
            return socket.wait_for(type="error")["code"], len(socket.frames)

    sockets = [each["address"] for each in asyncapi["channels"].values() if each["servers"][0]["$ref"].endswith("edge")]
    assert len(sockets) >= 3
    for address in sockets:
        assert [first_code(each, address) for each in (Player(club), banned)] == [
            ("UNAUTHENTICATED", 1),
            ("FORBIDDEN", 1),
        ]
        assert {first_code(each, address)[0] for each in (member, admin)} == {"INVALID_REQUEST"}


def test_the_pages_have_the_sites_name_and_no_preview(club):
    game, ada, _ = started(club)
    page = club.http.get(f"{club.url}/game/{game}").text
    assert ada.name not in page and "og:" not in page and "<Club>" not in page
    assert page == club.http.get(f"{club.url}/game/nosuchgame").text
    name = SETTINGS["FACEDOWN_SITE_NAME"]
    assert unescape(re.search("<title>(.*)</title>", page)[1]) == name
    assert json.loads(unescape(re.search('"facedown-site" content="(.*?)"', page)[1])) == {
        "name": name,
        "members_only": True,
    }
    assert ok(club.http.get(f"{club.url}/manifest.webmanifest"))["name"] == name
    assert refusal(club.http.get(f"/games/{game}", headers={"Cookie": "facedown_token=stale"}))[0] == 401
    assert club.http.head(f"/games/{game}").status_code == 401


def test_the_metrics_take_their_own_token(club):
    assert (
        "facedown_games"
        in club.http.get(f"{club.url}/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).text
    )
    assert club.http.get(f"{club.url}/metrics", headers={"Authorization": "Bearer é".encode()}).status_code == 401


def test_the_lobbys_socket_closes_with_the_login(club):
    ada = Player(club, "Ada")
    with Socket(club, "/lobby/ws", additional_headers=ada.headers) as socket:
        socket.send()
        socket.wait_for(code="INVALID_REQUEST")
        ada.delete("/sessions/current").raise_for_status()
        socket.wait_for(code="UNAUTHENTICATED")
        with pytest.raises(ConnectionClosed):
            socket.receive()


def unique(name):
    return f"{name} {secrets.token_hex(4)}"


def test_an_invitation_can_be_limited_and_withdrawn(club):
    admin = new_admin(club)
    for invite, words in ((None, "need an invitation"), (" ", "need an invitation"), ("a" * 20, "not from this site")):
        assert words in club.join(admin.name, invite).json()["message"]

    twice = json.loads(operate(club, "invite", "--uses", "2", "--json")[1])
    assert twice["url"] == f"{club.url}/lobby#invite={twice['code']}"
    assert refusal(club.join(admin.name, twice["code"])) == (409, "NAME_TAKEN")
    with ThreadPoolExecutor(6) as pool:
        pasted = [twice["code"].upper(), f" {twice['url']}.\n"] * 3
        answers = list(pool.map(lambda invite: club.join(unique("Guest"), invite), pasted))
    assert sorted(each.status_code for each in answers) == [200] * 2 + [403] * 4
    assert "used up" in club.join(unique("Late"), twice["code"]).json()["message"]

    brief, lasting = ok(admin.post("/admin/invites", days=1e-7)), ok(admin.post("/admin/invites", days=7))
    assert "expired" in until(lambda: club.join(unique("Late"), brief["code"]).json().get("message"))
    ok(club.join(unique("Guest"), lasting["code"]))
    listed = {each["code"]: each for each in ok(admin.get("/admin/invites"))["invites"]}
    assert listed[lasting["code"]] == lasting | {"used": 1} and not listed.keys() & {brief["code"], twice["code"]}
    for _ in range(2):
        admin.delete(f"/admin/invites/{lasting['code']}").raise_for_status()
    assert "withdrawn" in club.join(unique("Late"), lasting["code"]).json()["message"]


def test_a_name_is_given_once_and_is_free_again_when_its_owner_takes_another(club):
    name, bo = unique("Paloma"), Player(club, "Bo")
    with ThreadPoolExecutor(4) as pool:
        answers = list(
            pool.map(lambda each: club.join(each, club.invite), [name, name, name.upper(), name.replace("l", "I")])
        )
    assert sorted(each.status_code for each in answers) == [200, 409, 409, 409]
    paloma = Player(club, token=next(each for each in answers if each.is_success).json()["token"])
    for taken in (name.replace("a", "а"), "Deleted user", "ampbot"):
        assert refusal(bo.patch("/sessions/current", name=taken)) == (409, "NAME_TAKEN")
    ok(paloma.patch("/sessions/current", name=name.lower()))
    ok(paloma.patch("/sessions/current", name=unique("Dove")))
    assert ok(bo.patch("/sessions/current", name=name))["user"]["name"] == name == bo.name


@pytest.mark.parametrize(
    "names",
    [
        ["Ada", "ADA", "Аdа", "Ａｄａ", "𝐀𝐝𝐚", "Adá", "A\u200bda", "Ada\ufe0f", "Ada\u3164"],
        ["Ian", "lan", "1an"],
        ["Ian", "ian", "IAN"],
        ["Bob", "B0b", "ВОВ"],
        ["Вова", "вова"],
        ["Sam", "Sarn"],
        ["Ann Lee", "Ann  Lee", "Ann\u00a0Lee"],
        ["O'Neil", "O’Neil"],
    ],
    ids=ascii,
)
def test_names_that_look_alike_have_a_shape_in_common(names):
    assert [name for name in names if shapes_of(name).isdisjoint(shapes_of(names[0]))] == []


def test_different_names_have_none():
    names = [
        "Ada",
        "Ida",
        "Ana",
        "Anna",
        "Ann A",
        "Eli",
        "Elly",
        "Mila",
        "राम",
        "रूम",
        "रुम",
        "李明",
        "李朋",
        "דן",
        "דני",
        "علي",
        "عمر",
    ]
    assert sum(len(shapes_of(name)) for name in names) == len(frozenset().union(*map(shapes_of, names)))


def test_an_open_site_ignores_an_invitation_and_allows_namesakes(server):
    for _ in range(2):
        ok(server.http.post("/sessions", json={"name": "Ada", "invite": "whatever", "cookie": False}))
    assert refusal(Player(server, "Ada").get("/admin/users")) == (403, "FORBIDDEN")


async def test_the_client_joins_by_a_link_recovers_by_a_code_and_enters_a_tournament(club):
    night = ok(Player(club, "Ada").post("/tournaments", name="Night", kind="war"))["id"]
    async with Client(club.url) as client, Client(club.url) as later:
        user = await client.log_in(unique("Robot"), invite=f"{club.url}/lobby#invite={club.invite}")
        code = ok(Player(club, token=client.token).post("/me/recovery"))["code"]
        assert await later.log_in_by_recovery_code(code) == user
        assert (await later.join_tournament(f"{club.url}/tournament/{night}"))["you"] == "in"
        assert (await client.tournament(night))["players"] == 2
        assert await client.standings("war", since="2999-01-01") == []


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("PUBLIC_URL", "club.example.org", "begins with https://"),
        ("WEBHOOK_URL", "secret", "is not usable"),
        ("SITE_NAME", "x" * 61, "60"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, value, words):
    monkeypatch.setenv(f"FACEDOWN_{name}", value)
    with pytest.raises(StartupError, match=f"FACEDOWN_{name}.*{words}"):
        read_settings()
