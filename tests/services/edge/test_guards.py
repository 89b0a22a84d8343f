"""The edge's limits and checks, on a server that enforces them, behind a proxy on loopback."""

import asyncio
import itertools
import os
import select
import signal
import socket
import subprocess
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from facedown.client import keys
from tests.support.players import Player, ok, refusal, started
from tests.support.stack import Server, in_background

_addresses = itertools.count(1)


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    env = {
        "FACEDOWN_RATE_LIMITS": "true",
        "FACEDOWN_PROXIES": "127.0.0.1",
        "FACEDOWN_ORIGINS": "https://games.example/, https://Club.example:443",
    }
    with Server(tmp_path_factory.mktemp("strict"), env) as server:
        yield server


def from_a_new_address(server, name=None):
    """The address is only a header: everything goes to loopback."""
    player = Player(server, name)
    player.headers["X-Forwarded-For"] = f"192.0.2.{next(_addresses)}"
    return player


def first_refusal(request, most):
    return next(response for response in (request() for _ in range(most)) if response.status_code != 200)


def resident_megabytes(pid):
    return int(subprocess.run(["ps", "-o", "rss=", "-p", str(pid)], capture_output=True).stdout) / 1024


def test_logins_are_limited_for_each_address(strict):
    flooder = from_a_new_address(strict)
    refused = first_refusal(lambda: flooder.post("/sessions", name="Again", cookie=False), 500)
    assert (refusal(refused), refused.headers["Retry-After"]) == ((429, "RATE_LIMITED"), "1")
    ok(from_a_new_address(strict).post("/sessions", name="Neighbour", cookie=False))


def test_a_login_that_is_refused_for_its_body_or_its_origin_is_not_counted(strict):
    ada = from_a_new_address(strict)
    for_another_server = keys.proof(keys.new_key("u" + "0" * 16), "log in", "https://other.example", "challenge")
    for _ in range(250):
        assert ada.post("/sessions").status_code == 400
        assert ada.post("/sessions/key", user="u" + "0" * 16, **for_another_server).status_code == 403
    ok(ada.post("/sessions", name="Ada", cookie=False))


def test_a_flood_is_refused_in_bounded_memory_while_another_game_plays_on(strict):
    game, ada, bo = started(strict)
    flooder, edge = from_a_new_address(strict), strict.children()["edge"]
    before = resident_megabytes(edge)
    with flooder.socket(game) as line, pytest.raises(ConnectionClosed, match="4429"):
        for _ in range(200):
            line.connection.send("[" * 2_000_000)
            assert line.wait_for(type="error")["code"] in ("TOO_LARGE", "RATE_LIMITED")

    async def flood():
        reader, writer = await asyncio.open_connection("127.0.0.1", strict.port)
        request = f"GET /healthz HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: {flooder.headers['X-Forwarded-For']}\r\n\r\n"
        writer.write(request.encode() * 5000)
        for _ in range(5000):
            if b" 429 " in (head := await reader.readuntil(b"\r\n\r\n")):
                break
        writer.close()
        return head

    assert b"retry-after: " in in_background(flood())
    ok((ada, bo)[ok(ada.act(game))["active"][0]].act(game))
    assert resident_megabytes(edge) - before < 100


def test_an_edge_that_falls_behind_keeps_only_a_short_queue_of_connections(strict):
    """In a long one, every client would have given up by the time that its turn came."""
    edge, connected = strict.children()["edge"], select.poll()
    with ExitStack() as cleanup:
        os.kill(edge, signal.SIGSTOP)
        cleanup.callback(os.kill, edge, signal.SIGCONT)
        for _ in range(400):
            client = cleanup.enter_context(socket.socket())
            client.setblocking(False)
            client.connect_ex(("127.0.0.1", strict.port))
            connected.register(client, select.POLLOUT)
        assert 100 < len(connected.poll(0)) < 200


def test_sockets_and_tables_are_limited_for_each_login(strict):
    ada = from_a_new_address(strict, "Ada")
    game = ada.open(bots=["easy"])
    with ExitStack() as sockets:
        for _ in range(50):
            sockets.enter_context(ada.socket(game)).receive()
        assert sockets.enter_context(ada.socket(game)).receive()["code"] == "RATE_LIMITED"
    refused = first_refusal(lambda: ada.post("/games", kind="war", bots=["easy"]), 50)
    assert "open tables for one login" in refused.json()["message"]


@pytest.mark.parametrize("route", ["record/", "updates//", "a_plugins_format"])
def test_a_costly_route_is_costly_however_it_is_spelled(strict, route):
    reader = from_a_new_address(strict)
    assert any(reader.get(f"/games/nosuchgame/{route}").status_code == 429 for _ in range(2000))


def test_a_cheap_route_is_cheap_whatever_its_path_ends_in(strict):
    reader = from_a_new_address(strict)
    assert {reader.get("/games/record").status_code for _ in range(500)} == {404}


@pytest.mark.parametrize("path", ["/metrics/", "//metrics", "/metrics//?a=b", "/%6detrics", "/metrics%2f"])
def test_metrics_are_only_at_the_path_that_a_proxy_is_told_to_block(server, path):
    response = server.http.get(server.url + path)
    assert "facedown_" not in response.text
    assert str(response.next_request.url) == f"{server.url}/metrics"


@pytest.mark.parametrize("path", ["/healthz", "/readyz", "/metrics", "/", "/game/abc", "/icon.svg", "/api/v1/kinds"])
def test_head_is_answered_as_get_is(server, path):
    head, get = (server.http.request(method, server.url + path) for method in ("HEAD", "GET"))
    assert (head.status_code, head.headers["Content-Type"], head.content) == (200, get.headers["Content-Type"], b"")


def test_only_a_named_proxy_is_believed(strict, server):
    forwarded = {"X-Forwarded-Proto": "https"}
    for target, secure in ((strict, True), (server, False)):
        response = httpx.post(f"{target.url}/api/v1/sessions", json={"name": "Ada"}, headers=forwarded, trust_env=False)
        assert ("secure" in response.headers["set-cookie"].lower()) == secure


def test_only_configured_origins_may_post(strict):
    def log_in(**headers):
        return strict.http.post("/sessions", json={"name": "Ada", "cookie": False}, headers=headers).status_code

    assert log_in(Origin="https://games.example") == 200
    assert log_in(Origin="https://games.example.evil.example") == log_in(Origin="null") == 403
    assert log_in(**{"Sec-Fetch-Site": "cross-site"}) == 403


@pytest.mark.parametrize(
    "origin", ["https://games.example", "https://club.example", "https://games.example.evil.example"]
)
def test_only_configured_origins_may_read_answers(strict, server, origin):
    def readers(target):
        asking = {"Origin": origin, "Access-Control-Request-Method": "DELETE"}
        answers = target.http.options("/sessions/current", headers=asking), target.http.get("/kinds", headers=asking)
        return {answer.headers.get("Access-Control-Allow-Origin") for answer in answers}

    assert readers(strict) == {None if "evil" in origin else origin}
    assert readers(server) == {None}


def test_a_configured_origin_can_read_that_it_is_limited(strict):
    page = from_a_new_address(strict)
    page.headers["Origin"] = "https://games.example"
    answers = (page.get(path) for _ in range(2000) for path in ("/games/nosuchgame/record", "/time"))
    refused = next(answer for answer in answers if answer.status_code == 429 and answer.url.path.endswith("/time"))
    assert refused.headers["Access-Control-Allow-Origin"] == "https://games.example"
    assert refused.headers["Access-Control-Allow-Credentials"] == "true"
    assert "Retry-After" in refused.headers["Access-Control-Expose-Headers"]


def test_a_refused_origin_is_told_which_setting_is_at_fault(server):
    def advice(site):
        headers = {"Origin": "https://games.example", "Sec-Fetch-Site": site}
        return server.http.post("/sessions", json={"name": "Ada"}, headers=headers).json()["message"]

    assert "Host header" in advice("same-origin") and "FACEDOWN_ORIGINS" not in advice("same-origin")
    assert "FACEDOWN_ORIGINS" in advice("cross-site") and "Host header" not in advice("cross-site")


def test_a_key_also_signs_for_a_configured_origin(strict):
    ada = from_a_new_address(strict, "Ada")
    user = ok(ada.get("/sessions/current"))["user"]["id"]
    key = keys.new_key(user)

    def proof(purpose, origin):
        return keys.proof(key, purpose, origin, ok(ada.post("/sessions/challenge"))["challenge"])

    assert ada.post("/devices/key", **proof("add key", strict.url)).status_code == 204
    ok(ada.post("/sessions/key", user=user, cookie=False, **proof("log in", "https://games.example:443")))


@pytest.mark.parametrize("path", ["/lobby", "/schema", "/api/v1/kinds", "/no/such/page"])
def test_every_answer_has_a_strict_content_security_policy(server, path):
    policy = server.http.get(server.url + path).headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "unsafe" not in policy


@pytest.mark.parametrize("path", ["/nowhere", "/no/such/page"])
def test_a_browser_at_a_mistyped_address_gets_the_app_and_a_program_is_told(server, path):
    as_browser = {"Accept": "text/html,*/*"}
    page = server.http.get(server.url + path, headers=as_browser)
    assert page.status_code == 404 and "<title>Facedown</title>" in page.text
    assert refusal(server.http.get(server.url + path)) == (404, "NOT_FOUND")
    assert refusal(server.http.get(f"{server.url}/api/v1{path}", headers=as_browser)) == (404, "NOT_FOUND")
