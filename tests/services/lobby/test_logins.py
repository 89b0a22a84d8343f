import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.players import Player, Socket, ok, refusal, started


def browser(server):
    return httpx.Client(base_url=server.http.base_url, trust_env=False)


def test_a_login_sets_an_http_only_cookie_unless_told_not_to(server):
    with browser(server) as client:
        assert "set-cookie" not in client.post("/sessions", json={"name": "Ada", "cookie": False}).headers
        response = client.post("/sessions", json={"name": "Ada"})
        assert "httponly" in response.headers["set-cookie"].lower()
        assert "samesite=lax" in response.headers["set-cookie"].lower()
        assert ok(client.get("/sessions/current"))["user"] == response.json()["user"]


def test_the_cookie_counts_only_without_a_bearer_token(server):
    with browser(server) as client:
        client.post("/sessions", json={"name": "Cookie"})
        assert ok(client.get("/sessions/current", headers=Player(server, "Tab").headers))["user"]["name"] == "Tab"
        wrong = client.get("/sessions/current", headers={"Authorization": "Bearer nonsense"})
        assert refusal(wrong) == (401, "UNAUTHENTICATED")


def test_a_user_id_proves_nothing(server):
    game, ada, _ = started(server)
    impostor = Player(server, token=ada.view(game)["seats"][0]["user"]["id"])
    assert refusal(impostor.act(game)) == (401, "UNAUTHENTICATED")


def test_logging_out_revokes_the_token_and_closes_its_sockets(server):
    game, ada, _ = started(server)
    with ada.socket(game) as socket:
        socket.wait_for(type="snapshot")
        assert server.http.delete("/sessions/current", headers=ada.headers).status_code == 204
        assert socket.wait_for(type="error")["code"] == "UNAUTHENTICATED"
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.wait_for(type="never")
    assert refusal(ada.get("/sessions/current")) == (401, "UNAUTHENTICATED")


def test_a_browser_sends_its_token_as_a_subprotocol(server):
    game, _, bo = started(server)
    with Socket(server, f"/games/{game}/ws", subprotocols=["facedown", f"bearer.{bo.token}"]) as socket:
        assert socket.connection.subprotocol == "facedown"
        assert socket.receive()["you"] == {"role": "player", "seat": 1}


def test_other_sites_cannot_use_a_login(server):
    game, ada, _ = started(server)
    with pytest.raises(InvalidStatus, match="403"):
        ada.socket(game, origin="http://elsewhere.example")
    foreign = server.http.post(f"/games/{game}/leave", headers={**ada.headers, "Origin": "http://elsewhere.example"})
    assert refusal(foreign) == (403, "FORBIDDEN")
    with ada.socket(game, origin=server.url) as socket:
        assert socket.receive()["status"] == "playing"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Ada\u00a0", "Ada"),
        ("Zoe\u0308", "Zoë"),
        ("👩‍👩‍👧", "👩‍👩‍👧"),
        ("مريم", "مريم"),
        ("<script>", "<script>"),
        ("a.b.*.>", "a.b.*.>"),
        ("x" * 32, "x" * 32),
    ],
)
def test_names_are_kept_as_typed(server, typed, kept):
    player = Player(server, typed)
    assert player.view(player.open())["seats"][0]["user"]["name"] == kept


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (r'{"name": ""}', "visible"),
        (r'{"name": " \u200b\u3164"}', "visible"),
        (r'{"name": "a\u0000"}', "control"),
        (r'{"name": "a\nb"}', "line breaks"),
        (r'{"name": "\u202eabc"}', "direction"),
        (r'{"name": "\ud800"}', "JSON"),
        (f'{{"name": "{"x" * 33}"}}', "at most 32"),
        ('{"name": 7}', "“name”"),
        ("{}", "“name” is missing"),
        ('{"name": "Ada", "cookie": "no"}', "“cookie”"),
        ('{"name": "Ada"', "not valid JSON"),
        ("[]", "object"),
        (b"\xff\xfe", "not valid JSON"),
        ('{"name": ' + "[" * 100 + "]" * 100 + "}", "nested"),
        ("[" * 9000, "not valid JSON"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_bad_login_is_refused_with_its_cause(server, body, cause):
    response = server.http.post("/sessions", content=body)
    assert refusal(response) == (400, "INVALID_REQUEST")
    assert cause in response.json()["message"]


def test_an_oversized_body_is_refused_with_or_without_its_length(server):
    assert refusal(server.http.post("/sessions", json={"name": "x" * 17_000})) == (413, "TOO_LARGE")
    assert refusal(server.http.post("/sessions", content=iter([b" " * 9000] * 2))) == (413, "TOO_LARGE")
