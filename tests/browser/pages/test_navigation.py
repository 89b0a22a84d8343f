"""Addresses, Back and Forward, and where a page is scrolled to."""

import pytest
from playwright.sync_api import Page, expect

from tests.browser.games.go_table import point
from tests.browser.visitors import NARROW, Visitors, press, tile
from tests.browser.war_table import ROUT, expect_decks, play_button
from tests.support.players import Player, ok, started
from tests.support.stack import Server, until


def scroll_of(page: Page) -> int:
    return int(page.evaluate("scrollY"))


def expect_heading(page: Page, name: str) -> None:
    expect(page.get_by_role("heading", name=name, level=1)).to_be_visible()


@pytest.mark.parametrize(
    ("typed", "kept", "heading"),
    [
        ("/?from=chat", "/?from=chat", "Pull up a chair"),
        ("/games/", "/games/", "Your games"),
        ("/GAMES?from=chat#top", "/lobby#top", "Pull up a chair"),
        ("/game/", "/lobby", "Pull up a chair"),
        ("/game/0123456789ab/and/more", "/game/0123456789ab/and/more", "There is no such game"),
    ],
)
def test_an_address_leads_to_its_page(server: Server, visitors: Visitors, typed: str, kept: str, heading: str) -> None:
    page = visitors.page(server)
    page.goto(typed)
    expect_heading(page, heading)
    expect(page).to_have_url(kept)


def test_a_link_leads_to_the_top_and_back_returns_to_the_place(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    page = visitors.page(server, tokens[0], viewport=NARROW)
    page.goto("/lobby")
    expect(page.get_by_role("region", name="Your turn")).to_be_visible()
    page.mouse.wheel(0, 300)
    until(lambda: scroll_of(page) == 300)
    # A click would first scroll the link into sight.
    page.locator(f'a[href="/game/{game}"]').first.dispatch_event("click")
    expect(play_button(page)).to_be_enabled()
    assert scroll_of(page) == 0

    page.mouse.wheel(0, 100)
    until(lambda: scroll_of(page) == 100)
    page.get_by_role("link", name="Facedown lobby").dispatch_event("click")
    press(page, "Keep playing")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert scroll_of(page) == 100

    page.goto("/lobby")
    expect(page.get_by_role("region", name="Your turn")).to_be_visible()
    page.mouse.wheel(0, 300)
    until(lambda: scroll_of(page) == 300)
    page.get_by_role("link", name="Your games").dispatch_event("click")
    expect_heading(page, "Your games")
    page.go_back()
    until(lambda: scroll_of(page) == 300)


def test_stepping_through_a_replay_neither_scrolls_nor_adds_to_the_history(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    ok(Player(server, token=tokens[0]).act(game, "resign"))
    page = visitors.page(server, tokens[0], viewport=NARROW)
    page.goto("/games")
    page.get_by_role("link", name="Replay").click()
    expect_decks(page, 26, 26)
    page.mouse.wheel(0, 100)
    until(lambda: scroll_of(page) == 100)
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(f"/game/{game}?step=1")
    assert scroll_of(page) == 100
    page.go_back()
    expect_heading(page, "Your games")
    page.go_forward()
    expect(page.get_by_role("slider", name="Step")).to_have_value("1")


@pytest.mark.parametrize("answer", ["Keep playing", "Go to the lobby"])
def test_back_pressed_twice_at_a_table_leaves_the_address_true(server: Server, visitors: Visitors, answer: str) -> None:
    game, tokens = server.rigged_war(*ROUT)
    page = visitors.page(server, tokens[0])
    page.goto("/lobby")
    page.get_by_role("link", name="Your games").click()
    page.get_by_role("region", name="Running").get_by_role("link", name="Return").click()
    expect(play_button(page)).to_be_enabled()
    page.go_back()
    expect(page.get_by_role("dialog", name="Step away")).to_be_visible()
    page.go_back()
    press(page, answer)
    stays = answer == "Keep playing"
    expect_heading(page, "War" if stays else "Pull up a chair")
    expect(page).to_have_url(f"/game/{game}" if stays else "/lobby")


def test_a_page_opens_although_the_server_has_gone_since_the_first_one(server: Server, visitors: Visitors) -> None:
    page = visitors.page(server, Player(server, "Ada").token, routed=True)
    page.goto("/lobby", wait_until="networkidle")
    # A busy page can be silent for long enough to count as idle before it has asked for the tiles' pictures.
    expect(tile(page, "War")).to_be_visible()
    expect(page.get_by_role("list", name="Games to play").locator(".felt:empty")).to_have_count(0)
    page.route("**/*", lambda route: route.abort())
    page.get_by_role("link", name="Your games").click()
    expect(page.get_by_role("region", name="Finished")).to_contain_text("Trying again")


@pytest.mark.parametrize("way", ["link", "back"])
def test_a_player_can_still_leave_if_the_game_ends_while_they_are_asked(server, visitors, way):
    game, ada, bo = started(server, "phantom_go", options={"size": 5})
    page = visitors.page(server, ada.token)
    page.clock.install()
    page.goto("/lobby")
    page.locator(f'a[href="/game/{game}"]').first.click()
    expect(point(page, "A1")).to_be_visible()
    if way == "link":
        page.get_by_role("link", name="Facedown lobby").click()
    else:
        page.go_back()
    expect(page.get_by_role("dialog", name="Step away")).to_be_visible()

    ok(bo.act(game, "resign"))
    expect(page.get_by_role("dialog", name="You win")).to_be_visible()
    # The replay has begun behind the dialogs, and by now would have put its step into the address.
    expect(page.locator("input[type=range]")).to_be_attached()
    page.clock.run_for(1000)
    page.keyboard.press("Escape")
    press(page, "Go to the lobby")
    expect_heading(page, "Pull up a chair")
    expect(page).to_have_url("/lobby")


def test_the_logo_leads_to_the_top_of_a_lobby_whose_address_has_a_query(server, visitors):
    page = visitors.page(server, Player(server, "Ada").token, viewport=NARROW)
    page.goto("/lobby?from=chat")
    expect(tile(page, "Zing")).to_be_visible()
    page.mouse.wheel(0, 300)
    until(lambda: scroll_of(page) == 300)
    page.get_by_role("link", name="Facedown lobby").dispatch_event("click")
    until(lambda: scroll_of(page) == 0)
