"""A browser that is told to keep no site data: it has no cookies, and throws at the mention of its storage."""

from playwright.sync_api import Page, Route, expect

from tests.browser.visitors import NARROW, Visitors, give_name, press, start_game
from tests.browser.war_table import ROUT, expect_decks, log_lines, play_button
from tests.support.players import Player, ok
from tests.support.stack import Server

BLOCK_STORAGE = """for (const name of ['localStorage', 'sessionStorage']) {
    Object.defineProperty(window, name, {get() { throw new DOMException('Access is denied.', 'SecurityError') }})
}"""
WARNING = "This browser blocks site data."


def blocking(server: Server, visitors: Visitors) -> Page:
    def without_cookie(route: Route) -> None:
        route.fulfill(json=ok(server.http.post("/sessions", json=route.request.post_data_json)))
        server.http.cookies.clear()

    page = visitors.page(server, viewport=NARROW)
    page.add_init_script(BLOCK_STORAGE)
    page.route("**/api/v1/sessions", without_cookie)
    return page


def test_watching_works(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    page = blocking(server, visitors)
    page.goto("/lobby")
    page.locator(f'a[href="/game/{game}"]').click()
    expect_decks(page, 26, 26)
    ok(Player(server, token=tokens[0]).act(game))
    expect_decks(page, 27, 25)


def test_playing_works_and_the_player_is_told_what_a_reload_costs(server: Server, visitors: Visitors) -> None:
    page = blocking(server, visitors)
    page.goto("/lobby")
    expect(page.get_by_text(WARNING)).to_be_visible()
    give_name(page, "Ada")
    start_game(page, "War")
    page.get_by_role("radio", name="4x").check()
    press(page, "Mute")
    play_button(page).click()
    expect(log_lines(page).filter(has_text="Ada drew").first).to_be_visible()
    assert page.context.cookies() == []
    press(page, "Account")
    expect(page.get_by_role("dialog")).to_contain_text(WARNING)

    page.reload()
    expect(page.get_by_text("Watching")).to_be_visible()
