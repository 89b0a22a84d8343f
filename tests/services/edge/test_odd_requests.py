"""Which unusual requests are accepted, and which refusal comes first when several things are wrong."""

import json

import pytest

from tests.support.players import Player, ok, refusal, started

INVALID, NO_LOGIN = (400, "INVALID_REQUEST"), (401, "UNAUTHENTICATED")
NO_GAME = (404, "GAME_NOT_FOUND")


@pytest.fixture(scope="module")
def table(shared_server):
    return started(shared_server)


@pytest.mark.parametrize(
    "query", ["status=&kind=&cursor=&limit=", "limit=007", "limit=5000", "limit=x&limit=", "limit=x&limit=1", "other=1"]
)
@pytest.mark.parametrize("mine", ["1", "TRUE"])
def test_the_list_of_games_accepts(server, table, query, mine):
    game, ada, _ = table
    listed = ok(server.http.get(f"/games?mine={mine}&{query}", headers=ada.headers))
    assert [each["id"] for each in listed["games"]] == [game]


@pytest.mark.parametrize(
    "query",
    ["limit=0", "limit=1e2", "limit=1.0", "limit=null", "status=null", "mine=yes", "kind=war%0A", "cursor=x"],
)
def test_the_list_of_games_refuses_and_names(server, query):
    response = server.http.get(f"/games?{query}")
    assert refusal(response) == INVALID
    assert query.partition("=")[0] in response.json()["message"]


@pytest.mark.parametrize(
    ("request_line", "body", "expected"),
    [
        ("POST /games", {"kind": 1}, INVALID),
        ("POST /games", {"kind": "x" * 20_000}, (413, "TOO_LARGE")),
        ("POST /games/NO/actions", {}, INVALID),
        ("POST /games/NO/join", {}, NO_LOGIN),
        ("POST /games/NO/rematch", {}, NO_GAME),
        ("GET /games/NO", None, NO_GAME),
        ("GET /games/abc%0A/sgf", None, NO_GAME),
        ("GET /games/NO/updates?after=x", None, NO_GAME),
        ("GET /games/abc/updates?after=x", None, NO_LOGIN),
        ("GET /games?mine=1&status=x", None, INVALID),
        ("GET /games?mine=1&limit=x", None, NO_LOGIN),
        ("GET /games?limit=x", None, INVALID),
    ],
)
def test_what_is_refused_first_when_the_token_is_bad_too(server, request_line, body, expected):
    forger = Player(server, token="forged")
    assert refusal(server.http.request(*request_line.split(), json=body, headers=forger.headers)) == expected


def test_another_site_is_refused_before_its_body_is_read(server):
    response = server.http.post("/games", content="{", headers={"Origin": "https://other.example"})
    assert refusal(response) == (403, "FORBIDDEN")


@pytest.mark.parametrize("kind", ["dance", None, ["action"]])
def test_a_frame_of_an_unknown_type_is_refused_and_the_socket_stays_open(table, kind):
    game, ada, _ = table
    with ada.socket(game) as socket:
        socket.connection.send(json.dumps({"type": kind, "id": "first", "action": {}}))
        error = socket.wait_for(type="error")
        assert (error["code"], error["action_id"]) == ("INVALID_REQUEST", None)
        assert "“type”" in error["message"]
        socket.send("dance", id="second")
        assert socket.wait_for(type="error")["action_id"] == "second"


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("/games?limit=0", "“limit” should be a whole number, 1 or more."),
        ("/games/abc/updates?after=x", "“after” should be a whole number, 0 or more."),
        ("/games?mine=yes", "“mine” is true or false."),
    ],
)
def test_a_bad_query_value_is_told_what_would_be_right(server, path, message):
    assert server.http.get(path).json()["message"] == message
