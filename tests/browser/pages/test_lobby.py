import re

from playwright.sync_api import Page, expect

from tests.browser.visitors import PHONE, Visitors, choose_game, flaws, give_name, press, start_game, tile
from tests.browser.war_table import expect_decks, play_button
from tests.support.stack import Server


def invite(page: Page) -> str:
    start_game(page, "War", "Invite a friend")
    return page.get_by_label("Link to this table").input_value()


def test_a_friend_finds_the_table_in_the_live_list_and_sits_down(server: Server, visitors: Visitors) -> None:
    guest = visitors.page(server)
    guest.goto("/")
    host = visitors.in_lobby(server, "<b>Hedy</b> שלום " + "W" * 15)
    invite(host)
    assert flaws(host) == []

    row = guest.get_by_role("region", name="Open tables").get_by_role("listitem").filter(has_text="<b>Hedy</b>")
    expect(row).to_contain_text("1 free seat")
    assert flaws(guest) == []
    row.get_by_role("link", name="Join").click()
    press(guest, "Take this seat")
    give_name(guest, "\u200b")
    expect(guest.get_by_role("alert")).to_contain_text("at least one visible character")
    give_name(guest, "Bo")
    expect(play_button(host)).to_be_enabled()
    expect(play_button(guest)).to_be_disabled()
    expect(guest.locator('[data-seat="0"] bdi')).to_contain_text("<b>Hedy</b>")
    assert flaws(guest) == []


def test_two_tabs_of_one_browser_play_each_other_under_one_name(server: Server, visitors: Visitors) -> None:
    first = visitors.in_lobby(server, "Ada", permissions=["clipboard-read", "clipboard-write"])
    invite(first)
    press(first, "Copy link")
    expect(first.get_by_text("Copied")).to_be_visible()
    link = first.evaluate("navigator.clipboard.readText()")
    second = first.context.new_page()
    second.goto(link)
    press(second, "Sit as another player")
    give_name(second, "Ada")

    expect(first.locator('[data-seat="0"]')).to_contain_text(re.compile("seat 1.*You"))
    expect(second.locator('[data-seat="1"]')).to_contain_text(re.compile("seat 2.*You"))
    second.reload()
    expect(second.locator('[data-seat="1"]')).to_contain_text("You")
    play_button(first).click()
    expect(second.get_by_role("region", name="Battle log")).to_contain_text("drew")


def test_a_watcher_sees_the_game_start_when_a_bot_takes_the_seat(server: Server, visitors: Visitors) -> None:
    host = visitors.in_lobby(server, "Ada")
    watcher = visitors.page(server, reduced_motion="no-preference")
    watcher.goto(invite(host))
    press(watcher, "Watch")
    press(host, "Give to a bot")
    expect_decks(watcher, 26, 26)

    host.get_by_role("link", name="Facedown lobby").click()
    press(host, "Go to the lobby")
    expect(host.get_by_role("region", name="Your turn")).to_contain_text("War")
    expect(host.get_by_role("link", name="Your games")).to_contain_text("1 waiting for you")


def test_a_second_lonely_table_leads_to_the_first_or_replaces_it(server: Server, visitors: Visitors) -> None:
    page = visitors.in_lobby(server, "Ada")
    first = invite(page)
    page.go_back()
    start_game(page, "War", "Invite a friend")
    press(page, "Go to that table")
    expect(page).to_have_url(first)

    page.go_back()
    start_game(page, "War", "Invite a friend")
    press(page, "Close it and open this one")
    expect(page.get_by_label("Link to this table")).not_to_have_value(first)
    page.goto(first)
    expect(page.get_by_role("heading", name="There is no such game")).to_be_visible()


def test_a_table_for_four_starts_early_with_two(server: Server, visitors: Visitors) -> None:
    page = visitors.in_lobby(server, "Ada")
    start_game(page, "Splendor", "Invite a friend", players=4)
    expect(page.get_by_role("heading", name="Waiting for 3 more players")).to_be_visible()
    expect(page.get_by_role("button", name="Start now")).to_have_count(0)
    press(page, "Give to a bot")
    press(page, "Start now")
    expect(page.get_by_role("region", name="Table", exact=True).locator("[data-seat]")).to_have_count(2)


def test_the_list_is_paged(server: Server, visitors: Visitors) -> None:
    page = visitors.in_lobby(server, "Ada")
    opened = [
        page.request.post("/api/v1/games", data={"kind": "war", "bots": ["easy"]}).json()["id"] for _ in range(11)
    ]
    rows = page.get_by_role("region", name="Being played").get_by_role("link", name=re.compile("^(Return|Watch): "))
    expect(rows.first).to_have_attribute("href", f"/game/{opened[-1]}")
    expect(rows).to_have_count(10)
    press(page, "Older")
    expect(rows.first).to_have_attribute("href", f"/game/{opened[0]}")
    press(page, "Newer")
    expect(rows.first).to_have_attribute("href", f"/game/{opened[-1]}")


def test_play_a_bot_offers_the_levels(server, visitors):
    page = visitors.in_lobby(server, "Ada")
    sheet = choose_game(page, "Goofspiel")
    expect(sheet.get_by_role("radiogroup", name="Bot level").get_by_role("radio")).to_have_count(3)
    sheet.get_by_role("radio", name="strong").check()
    sheet.get_by_role("button", name="Play a bot").click()
    page.wait_for_url("**/game/*")
    seats = server.http.get(f"/games/{page.url.rpartition('/')[2]}").json()["seats"]
    assert [seat["bot"] for seat in seats] == [None, "strong"]


def test_ten_games_fit_a_phone_and_a_sheet_keeps_its_choices(server: Server, visitors: Visitors) -> None:
    page = visitors.page(server, viewport=PHONE)
    page.goto("/lobby")
    expect(page.get_by_label("Your name")).to_be_visible()
    tiles = page.get_by_role("list", name="Games to play").get_by_role("button")
    tiles.nth(9).scroll_into_view_if_needed()
    for place in (0, 9):
        expect(tiles.nth(place)).to_be_in_viewport(ratio=0.99)

    sheet = choose_game(page, "Werewolf")
    expect(sheet.get_by_role("radio", name="7")).to_be_checked()
    sheet.get_by_role("radio", name="5").check()
    press(page, "Close")
    expect(tile(page, "Werewolf")).to_be_focused()
    page.keyboard.press("Enter")
    sheet.get_by_role("button", name="Options").click()
    assert flaws(page) == []
    sheet.get_by_role("button", name="Invite a friend").click()
    give_name(page, "Ada")
    expect(page.get_by_role("heading", name="Waiting for 4 more players")).to_be_visible()
