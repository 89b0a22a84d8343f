"""Behind a proxy the app works, or its page names what is wrong."""

import re

import pytest
from playwright.sync_api import Locator, Page, expect

from facedown.client import Client
from tests.browser.visitors import Visitors, flaws, give_name, press, start_game
from tests.browser.war_table import ROUT, expect_decks, play_button
from tests.support.proxy import Proxy
from tests.support.stack import Server, in_background

NOT_LOADED = "Facedown has not loaded"


def alerts(page: Page, text: str) -> Locator:
    return page.get_by_role("alert").filter(has_text=text)


def invite_a_friend(page: Page) -> str:
    start_game(page, "War", "Invite a friend")
    return page.get_by_label("Link to this table").input_value()


# The second is also the path of one of our own pages.
@pytest.mark.parametrize("prefix", ["/club/tables", "/games"])
def test_the_app_works_under_a_path(server: Server, visitors: Visitors, prefix: str) -> None:
    """`visitors` fails the test if any request leaves the path."""
    with Proxy(server, prefix) as proxy:
        host, friend = visitors.page(proxy), visitors.page(proxy)
        host.goto(f"{proxy.url}/")
        give_name(host, "Ada")
        host.get_by_role("button", name="Account").click()
        press(host, "Add a device")
        expect(host.get_by_label("Link for your other device")).to_have_value(re.compile(f"^{proxy.url}/lobby#link="))
        host.keyboard.press("Escape")
        link = invite_a_friend(host)
        assert link.startswith(f"{proxy.url}/game/")

        friend.goto(link)
        expect(friend.get_by_role("link", name="Facedown lobby")).to_have_attribute("href", f"{prefix}/lobby")
        expect(friend.get_by_role("main")).to_contain_text("Ada")

        host.go_back()
        host.get_by_role("link", name="Your games").click()
        expect(host.get_by_role("heading", name="Your games", level=1)).to_be_visible()
        host.reload()
        expect(host).to_have_url(f"{proxy.url}/games")
        expect(host.get_by_role("link", name="Lobby", exact=True)).to_be_visible()


def test_a_game_is_played_under_a_path_from_a_browser_and_from_python(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)

    async def answer(url: str) -> None:
        async with Client(url, token=tokens[1]) as bo, bo.follow(game) as table:
            await table.my_turn()
            await table.act({"type": "play_turn"})

    with Proxy(server, "/tables") as proxy:
        page = visitors.page(proxy)
        page.context.add_cookies([{"name": "facedown_token", "value": tokens[0], "url": proxy.origin}])
        page.goto(f"{proxy.url}/game/{game}/")
        play_button(page).click()
        in_background(answer(proxy.url))
        expect_decks(page, 28, 24)


@pytest.mark.parametrize("prefix", ["", "/tables"])
def test_a_mistyped_address_leads_to_the_lobby(server: Server, visitors: Visitors, prefix: str) -> None:
    with Proxy(server, prefix) as proxy:
        page = visitors.page(proxy)
        page.goto(f"{proxy.url}/no/such/page")
        expect(page.get_by_role("heading", name="Pull up a chair")).to_be_visible()
        expect(page).to_have_url(f"{proxy.url}/lobby")


@pytest.mark.parametrize(
    ("strips_prefix", "path"), [(False, "/tables/"), (False, "/tables/game/abc"), (True, "/tables")]
)
def test_a_path_that_is_passed_on_wrongly_is_named(
    server: Server, visitors: Visitors, strips_prefix: bool, path: str
) -> None:
    with Proxy(server, "/tables", strips_prefix=strips_prefix) as proxy:
        page = visitors.page(proxy)
        page.goto(proxy.origin + path)
        expect(page.get_by_role("heading", name=NOT_LOADED)).to_be_visible()
        expect(page.get_by_text("must take that path off")).to_be_visible()
    # The page's files were looked for outside the path, which is the mistake that it reports.
    visitors.faults.clear()


def test_a_proxy_that_drops_upgrade_is_named_until_it_is_mended(server: Server, visitors: Visitors) -> None:
    game, _ = server.rigged_war(*ROUT)
    with Proxy(server, passes_upgrade=False) as proxy:
        page = visitors.page(proxy)
        for path in ("/lobby", f"/game/{game}"):
            page.goto(path)
            expect(alerts(page, "Upgrade header")).to_be_visible()
        assert flaws(page) == []
        proxy.passes_upgrade = True
        expect_decks(page, 26, 26)
        expect(alerts(page, "Upgrade header")).to_have_count(0)


def test_a_proxy_that_rewrites_host_is_named(server: Server, visitors: Visitors) -> None:
    with Proxy(server, keeps_host=False) as proxy:
        page = visitors.page(proxy)
        page.goto("/lobby")
        expect(alerts(page, "Host header")).to_be_visible()
        give_name(page, "Ada")
        expect(alerts(page, "Host header")).to_have_count(2)
        expect(page.get_by_text("FACEDOWN_ORIGINS")).to_have_count(0)


def test_a_script_that_is_refused_leaves_a_way_on(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    page = visitors.page(server, tokens[0], routed=True)
    first_script, table_script = "**/assets/index-*.js", "**/assets/screen-*.js"
    for script in (first_script, table_script):
        page.route(script, lambda route: route.fulfill(status=429))
    page.goto(f"/game/{game}")
    expect(page.get_by_role("heading", name=NOT_LOADED)).to_be_visible()
    assert flaws(page) == []
    page.unroute(first_script)
    page.get_by_role("link", name="Try again").click()
    expect(alerts(page, "The table could not be loaded")).to_be_visible()
    page.unroute(table_script)
    press(page, "Retry")
    expect_decks(page, 26, 26)
    expect(page.get_by_text(NOT_LOADED)).to_have_count(0)
