"""What browsers meet on a server that enforces its limits, and lists one other origin."""

import json
import re
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest
from playwright.sync_api import Browser, expect

from facedown.client import keys
from tests.browser.visitors import Visitors, give_name, start_game
from tests.support.players import Socket, ok
from tests.support.stack import Server

PUPILS = 60


class Step(NamedTuple):
    method: str
    url: str
    body: str | None = None


@pytest.fixture(scope="module")
def club_site(tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    """Another origin, with an empty page."""
    folder = tmp_path_factory.mktemp("club")
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), lambda *request: SimpleHTTPRequestHandler(*request, directory=str(folder))
    ) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


@pytest.fixture(scope="module")
def strict(tmp_path_factory: pytest.TempPathFactory, club_site: str) -> Iterator[Server]:
    env = {"FACEDOWN_RATE_LIMITS": "true", "FACEDOWN_PROXIES": "127.0.0.1", "FACEDOWN_ORIGINS": club_site}
    with Server(tmp_path_factory.mktemp("strict"), env) as server:
        yield server


def first_visit(server: Server, visitors: Visitors) -> list[Step]:
    """All that Chromium sends, with an empty cache, from the lobby to a table with a bot."""
    page, steps = visitors.page(server), []
    page.on("request", lambda sent: steps.append(Step(sent.method, sent.url, sent.post_data)))
    page.on("websocket", lambda socket: steps.append(Step("SOCKET", socket.url)))
    page.goto("/lobby")
    with page.expect_response("**/devices/key"):
        give_name(page, "Ada")
    with page.expect_response("**/updates?*"):
        start_game(page, "Zing")
    expect(page.get_by_role("region", name="Table", exact=True)).to_be_visible()
    page.close()
    return steps


def repeat(server: Server, steps: list[Step]) -> None:
    """Sends the same from the school's address, with a login, a key and a table of this pupil's own."""
    headers, user, game, challenge = {"X-Forwarded-For": "192.0.2.1"}, "", "", ""
    for method, url, text in steps:
        url, body = re.sub(r"/games/\w+", f"/games/{game}", url), text and json.loads(text)
        if method == "SOCKET":
            Socket(server, url.partition("/api/v1")[2], additional_headers=headers).close()
            continue
        if url.endswith("/sessions"):
            body["cookie"] = False
        if url.endswith("/devices/key"):
            body = keys.proof(keys.new_key(user), "add key", server.url, challenge)
        response = server.http.request(method, url, json=body, headers=headers)
        assert response.is_success or (url.endswith("/sessions/current") and not user), response.text
        assert response.status_code != 429, response.text
        if url.endswith("/sessions"):
            user, headers["Authorization"] = ok(response)["user"]["id"], f"Bearer {ok(response)['token']}"
        elif url.endswith("/challenge"):
            challenge = ok(response)["challenge"]
        elif url.endswith("/games") and method == "POST":
            game = ok(response)["id"]


def test_a_school_class_behind_one_address_gets_to_its_tables(strict: Server, visitors: Visitors) -> None:
    steps = first_visit(strict, visitors)
    with ThreadPoolExecutor(10) as pool:
        for pupil in [pool.submit(repeat, strict, steps) for _ in range(PUPILS)]:
            pupil.result()


def test_a_page_from_a_listed_origin_uses_the_api(strict: Server, club_site: str, browser: Browser) -> None:
    script = """async (api) => {
        const call = (method, path, body, options) => fetch(api + path, {
            method,
            body: JSON.stringify(body),
            ...options,
            headers: { 'Content-Type': 'application/json', ...options?.headers },
        }).then((response) => response.json())
        const { user, token } = await call('POST', '/sessions', { name: 'Ada' }, { credentials: 'include' })
        await call('PATCH', '/sessions/current', { name: 'Bo' }, { headers: { Authorization: `Bearer ${token}` } })
        const byCookie = { credentials: 'include', headers: { 'Facedown-User': user.id } }
        return [
            (await call('GET', '/sessions/current', undefined, byCookie)).user.name,
            (await call('GET', '/nowhere')).code,
        ]
    }"""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(club_site)
        assert page.evaluate(script, f"{strict.url}/api/v1") == ["Bo", "NOT_FOUND"]
