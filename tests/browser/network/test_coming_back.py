"""What a page asks of the server when it comes back, and when it opens a replay. tests/bench imitates the first."""

import re

from playwright.sync_api import WebSocketRoute, expect

from tests.browser.visitors import Visitors, region
from tests.browser.war_table import ROUT
from tests.support.players import Player, ok, rigged_war
from tests.support.stack import Server, until
from tests.support.talk import say


def test_a_page_at_a_table_catches_up_by_its_two_sockets_alone(server: Server, visitors: Visitors) -> None:
    game, ada, bo = rigged_war(server, *ROUT)
    page = visitors.page(server, ada.token)
    sockets: list[WebSocketRoute] = []
    cut: list[str] = []

    def connect(socket: WebSocketRoute) -> None:
        if any(part in socket.url for part in cut):
            socket.close(code=1011)
        else:
            sockets.append(socket)
            socket.connect_to_server()

    page.route_web_socket(re.compile("/ws"), connect)
    page.goto(f"/game/{game}")
    expect(region(page, "Table")).to_be_visible()
    page.wait_for_load_state("networkidle")
    cut += ["/me/", "/games/"]
    for socket in sockets:
        socket.close(code=1011)
    expect(page.get_by_text("Connection lost")).to_be_visible()
    ok(say(bo, game, "Are you there?"))
    Player(server, "Cy").open(invite=[ada.id])
    until(lambda: ok(ada.get("/games", mine=True, status="waiting"))["games"])

    asked: list[str] = []
    page.on("request", lambda request: asked.append(request.url))
    # The table goes first: if the user's own socket heard of her return to it, the page would rightly fetch her list.
    cut.remove("/games/")
    expect(page.get_by_text("Are you there?").last).to_be_visible()
    asked[:] = [url for url in asked if "mine=true" not in url]
    cut.clear()
    expect(page).to_have_title(re.compile(r"^\(1\)"))
    assert [url for url in asked if "/assets/" not in url and not url.endswith(".svg")] == []


def test_a_link_to_a_replay_fetches_the_games_updates_once(server: Server, visitors: Visitors) -> None:
    game, ada, _ = rigged_war(server, *ROUT)
    ok(ada.act(game, "resign"))
    page = visitors.page(server)
    asked: list[str] = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"/game/{game}?step=0")
    expect(page.get_by_role("slider", name="Step")).to_be_visible()
    assert [url.rpartition("?")[2] for url in asked if "/updates" in url] == ["after=0&as=all"]
