import json
import re

from playwright.sync_api import Page, WebSocketRoute, expect

from tests.browser.visitors import Visitors, press, start_game
from tests.browser.war_table import DOUBLE_WAR, ROUT, expect_battle, expect_decks, log_lines, play_button
from tests.support.stack import Server

BANNER = "Connection lost"


class Wire:
    """Stands between a page and its game's socket, and can lose what passes in either direction."""

    def __init__(self, page: Page) -> None:
        self.to_server = self.to_page = self.accepting = True
        self.sockets: list[WebSocketRoute] = []
        self.sent: list[dict[str, object]] = []
        page.route_web_socket(re.compile("/games/"), self._connect)

    def _connect(self, socket: WebSocketRoute) -> None:
        if not self.accepting:
            socket.close(code=1011)
            return
        self.to_server = self.to_page = True
        self.sockets.append(socket)
        server = socket.connect_to_server()

        def from_page(frame: str | bytes) -> None:
            self.sent.append(json.loads(frame))
            if self.to_server:
                server.send(frame)

        socket.on_message(from_page)
        server.on_message(lambda frame: socket.send(frame) if self.to_page else None)

    def cut(self) -> None:
        self.accepting = False
        self.sockets[-1].close(code=1011)


def wired(server: Server, visitors: Visitors, game: str, token: str) -> tuple[Page, Wire]:
    page = visitors.page(server, token)
    wire = Wire(page)
    page.clock.install()
    page.goto(f"/game/{game}")
    expect_decks(page, 26, 26)
    return page, wire


def test_a_dropped_link_resumes_with_what_was_missed(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    other = visitors.at_table(server, game, tokens[0])
    page, wire = wired(server, visitors, game, tokens[1])
    wire.cut()
    expect(page.get_by_text(BANNER)).to_be_visible()
    play_button(other).click()
    expect_decks(other, 27, 25)

    wire.accepting = True
    expect_decks(page, 27, 25)
    expect(page.get_by_text(BANNER)).to_be_hidden()
    assert "after=" in wire.sockets[-1].url
    play_button(page).click()
    expect_decks(other, 28, 24)


def test_a_silent_link_is_noticed_and_its_pending_move_lands_once(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*DOUBLE_WAR)
    watcher = visitors.at_table(server, game)
    page, wire = wired(server, visitors, game, tokens[0])
    wire.to_page = wire.accepting = False
    play_button(page).click()
    expect(play_button(page)).to_have_attribute("aria-busy", "true")
    expect_decks(watcher, 25, 25)

    page.clock.fast_forward(12_000)
    expect(page.get_by_text(BANNER)).to_be_visible()
    wire.accepting = True
    expect_battle(page, 0, "7 of spades")
    play_button(page).click()
    expect_decks(watcher, 23, 23)
    expect(log_lines(page).filter(has_text="drew")).to_have_count(4)
    first, again, second = wire.sent
    assert first == again != second


def test_a_move_that_never_arrived_is_sent_again(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    page, wire = wired(server, visitors, game, tokens[0])
    wire.to_server = False
    play_button(page).click()
    expect(play_button(page)).to_have_attribute("aria-busy", "true")
    wire.cut()
    wire.accepting = True
    expect_decks(page, 27, 25)


def test_a_failed_request_offers_retry(server: Server, visitors: Visitors) -> None:
    page = visitors.in_lobby(server, "Ada", routed=True)
    page.route("**/api/v1/games", lambda route: route.abort(), times=1)
    start_game(page, "War")
    expect(page.get_by_role("alert")).to_contain_text("could not be reached")
    press(page, "Retry")
    expect_decks(page, 26, 26)


def test_a_missing_game_says_so(server: Server, visitors: Visitors) -> None:
    page = visitors.page(server)
    page.goto("/game/k3v9x2m7qd")
    expect(page.get_by_role("heading", name="There is no such game")).to_be_visible()


def test_a_cookie_that_the_server_does_not_know_is_no_dead_end(server: Server, visitors: Visitors) -> None:
    game, _ = server.rigged_war(*ROUT)
    page = visitors.at_table(server, game, "from-an-earlier-install")
    expect_decks(page, 26, 26)
