"""After a restart every page finds its feet by itself, also when the log service is the last to come back."""

import re
from pathlib import Path

from playwright.sync_api import Page, Route, expect

from facedown.games.goofspiel import goofspiel
from tests.browser.visitors import NARROW, Visitors, choose_game, press
from tests.browser.war_table import ROUT, expect_decks, log_lines, play_button
from tests.support.players import Player, ok
from tests.support.stack import Server, until

BUSY = {"code": "UNAVAILABLE", "message": "The server is busy or restarting."}
TRYING = "The server cannot answer just now. Trying again…"


class Outage:
    """Answers a page's matching requests as the edge does while the service behind them is down."""

    def __init__(self, page: Page, pattern: str) -> None:
        self.lasts = True
        self._page = page
        self._refused = 0
        page.route(re.compile(pattern), self._answer)

    def _answer(self, route: Route) -> None:
        if self.lasts:
            self._refused += 1
            route.fulfill(status=503, json=BUSY)
        else:
            route.continue_()

    def end_once_felt(self) -> None:
        # Playwright answers routes only during a call.
        until(lambda: self._page.evaluate("true") and self._refused)
        self.lasts = False


def test_a_timed_game_gets_its_log_back_and_says_once_why_the_clock_jumped(tmp_path: Path, visitors: Visitors) -> None:
    with Server(tmp_path) as server:
        ada, bo = Player(server, "Ada"), Player(server, "Bo")
        game = ada.open(options={"clock": {"initial": 600}})
        ok(bo.post(f"/games/{game}/join"))
        page = visitors.page(server, ada.token, viewport=NARROW, routed=True)
        # With no version to resume from, the socket brings a snapshot, as it does while the log service is down.
        page.add_init_script("""window.WebSocket = class extends WebSocket {
            constructor(url, protocols) { super(url.split('?')[0], protocols) }
        }""")
        page.goto(f"/game/{game}")
        expect(page.get_by_role("timer", name="Your clock")).to_have_text(re.compile("9:[0-4]|9:5[0-7]"))
        lobby = visitors.page(server, bo.token)
        lobby.goto("/lobby")
        sheet = choose_game(lobby, "Zing")
        expect(sheet.get_by_text("Zing!")).to_be_visible()

        history = Outage(page, "/updates")
        server.stop()
        expect(lobby.get_by_text("Connection lost")).to_be_visible()
        sheet.get_by_role("button", name="Play a bot").click()
        expect(lobby.get_by_role("button", name="Retry")).to_be_visible()
        server.start()
        expect(page.get_by_text("Earlier entries will be here")).to_be_visible()
        expect(page.get_by_role("button", name="Dismiss")).to_have_count(0)
        history.end_once_felt()

        refund = re.compile(r"Ada gets \d+ s back, because the server was interrupted\.")

        def logs_the_refund_once() -> bool:
            """The server pays it in parts, and a busy machine may add another at any time."""
            events = [event for each in ada.get(f"/games/{game}/updates").json()["updates"] for event in each["events"]]
            total = sum(event["data"]["seconds"] for event in events if event.get("name") == "time_given_back")
            lines = log_lines(page).filter(has_text=refund).all_text_contents()
            return len(lines) == 1 and f"gets {total} s back" in lines[0]

        notice = page.get_by_role("note", name="Time given back")
        expect(notice).to_have_text(refund)
        expect(notice).to_be_in_viewport(ratio=1)
        until(logs_the_refund_once)
        expect(log_lines(page).last).to_have_text("Ada sat down")
        expect(lobby.get_by_role("alert")).to_have_count(0)

        page.reload()
        until(logs_the_refund_once)
        assert notice.count() == 0
        expect(play_button(page)).to_be_enabled()


def test_a_table_that_is_opened_during_a_restart_appears_by_itself(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged(goofspiel, options={"bid_seconds": 600})
    page = visitors.page(server, tokens[0])
    outages = [Outage(page, pattern) for pattern in ("/sessions/current", "/rules", "/updates")]
    page.goto(f"/game/{game}")
    expect(page.get_by_role("alert")).to_contain_text(TRYING)
    for outage in outages:
        outage.end_once_felt()
    expect(page.get_by_role("region", name="Game log")).to_contain_text("Ada sat down")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_lists_the_chart_and_the_replay_load_by_themselves(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    ok(Player(server, token=tokens[0]).act(game, "resign"))
    running = Player(server, "Cy").open(bots=["easy"])
    page = visitors.page(server, tokens[0])
    for path, listed, region in (("/lobby", running, "Being played"), ("/games", game, "Finished")):
        outage = Outage(page, r"/games\?|/tally")
        page.goto(path)
        expect(page.get_by_role("region", name=region)).to_contain_text(TRYING)
        outage.end_once_felt()
        expect(page.locator(f'a[href="/game/{listed}"]')).to_be_visible()
    expect(page.get_by_role("region", name="Tally")).to_be_visible()

    outage = Outage(page, "as=all")
    page.goto(f"/game/{game}")
    outage.end_once_felt()
    expect(page.get_by_role("dialog")).to_contain_text("Deck sizes")

    outage = Outage(page, "as=all")
    page.reload()
    press(page, "Replay")
    expect(page.get_by_role("status")).to_have_text(TRYING)
    outage.end_once_felt()
    expect_decks(page, 26, 26)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_list_without_the_archive_is_asked_for_again(server: Server, visitors: Visitors) -> None:
    page = visitors.page(server, Player(server, "Ada").token)
    partial = {"games": [], "next": None, "partial": True}
    page.route(re.compile("status=finished"), lambda route: route.fulfill(json=partial), times=1)
    page.goto("/games")
    expect(page.get_by_text("You have not finished a game yet.")).to_be_visible()
