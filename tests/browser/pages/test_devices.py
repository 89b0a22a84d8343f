from playwright.sync_api import Page, expect

from tests.browser.visitors import Visitors, flaws, press
from tests.browser.war_table import ROUT, expect_decks, play_button
from tests.support.players import Player, ok
from tests.support.stack import Server, until

# Loopback counts as secure, so WebCrypto is taken away as plain HTTP on a home network would.
WATCHED_AND_INSECURE = """
delete Crypto.prototype.subtle
window.sockets = []
window.WebSocket = class extends WebSocket { constructor(...given) { super(...given); sockets.push(this) } }
"""
HANG_UP = "sockets.splice(0).forEach((socket) => socket.close())"


def stored_key(page: Page) -> str | None:
    return page.evaluate("JSON.parse(localStorage.getItem('facedown.key'))?.public")


def wait_for_key(page: Page) -> str:
    def registered() -> str | None:
        devices = page.evaluate("fetch('/api/v1/devices').then((answer) => answer.json())").get("devices", [])
        return next((each["key"] for each in devices if each["current"] and each["key"] == stored_key(page)), None)

    return until(registered)


def account(page: Page) -> None:
    page.get_by_role("button", name="Account").click()


def test_a_deleted_cookie_is_regained_in_mid_game_by_two_tabs(server: Server, visitors: Visitors) -> None:
    game, (ada, _) = server.rigged_war(*ROUT)
    first = visitors.page(server, ada)
    first.context.add_init_script(WATCHED_AND_INSECURE)
    tabs = [first, first.context.new_page()]
    for tab in tabs:
        tab.goto(f"/game/{game}", wait_until="commit")
    for tab in tabs:
        expect(play_button(tab)).to_be_enabled()
    wait_for_key(first)

    first.context.clear_cookies()
    # In one go, so that the move is made while the socket is down and has to outlast the regaining.
    play_button(first).evaluate(f"(button) => {{ {HANG_UP}; button.click() }}")
    tabs[1].evaluate(HANG_UP)
    for tab in tabs:
        expect_decks(tab, 27, 25)
        expect(tab.get_by_role("button", name="Resign")).to_be_visible()

    first.context.clear_cookies()
    account(first)
    expect(first.get_by_role("list", name="Your devices").get_by_role("listitem")).to_contain_text(["This device"])
    first.context.clear_cookies()
    first.reload()
    expect(first.get_by_role("button", name="Resign")).to_be_visible()

    account(first)
    press(first, "Log out")
    expect(first.get_by_text("This is your only device")).to_be_visible()
    press(first, "Log out")
    for tab in tabs:
        expect(tab.get_by_text("Watching")).to_be_visible()
    assert stored_key(first) is None


def test_a_link_brings_a_second_device_to_the_same_seat(server: Server, visitors: Visitors) -> None:
    game, (ada, _) = server.rigged_war(*ROUT)
    laptop, stranger = visitors.at_table(server, game, ada), Player(server, "Cy")
    account(laptop)
    press(laptop, "Add a device")
    expect(laptop.get_by_role("img", name="QR code")).to_be_visible()
    link = laptop.get_by_label("Link for your other device").input_value()

    phone = visitors.page(server, stranger.token)
    phone.goto(link)
    expect(phone.get_by_role("dialog", name="Ada")).to_contain_text("lost for good")
    assert "#" not in phone.url
    press(phone, "Replace my login")
    expect(phone.get_by_role("button", name="Account")).to_contain_text("Ada")
    assert stranger.get("/sessions/current").status_code == 401
    assert wait_for_key(phone) != wait_for_key(laptop)
    phone.goto(link)
    expect(phone.get_by_text("This link has been used")).to_be_visible()
    phone.goto(f"/game/{game}")
    play_button(phone).click()
    expect_decks(laptop, 27, 25)

    expect(laptop.get_by_role("list", name="Your devices").get_by_role("listitem")).to_have_count(2)
    laptop.get_by_label("Your name").fill("Countess")
    press(laptop, "Save")
    expect(laptop.get_by_text("Saved.")).to_be_visible()
    assert flaws(laptop) == []
    laptop.get_by_role("button", name="Remove").click()
    press(laptop, "Remove")
    expect(phone.get_by_text("Watching")).to_be_visible()
    assert stored_key(phone) is None


def test_a_tab_with_its_own_login_leaves_the_browsers_key_alone(server: Server, visitors: Visitors) -> None:
    page, guest = visitors.in_lobby(server, "Ada"), Player(server, "Bo")
    key = wait_for_key(page)
    page.evaluate("(token) => sessionStorage.setItem('facedown.token', token)", guest.token)
    page.reload()
    account(page)
    expect(page.get_by_role("list", name="Your devices")).to_contain_text("This tab")
    assert [device["key"] for device in ok(guest.get("/devices"))["devices"]] == [None]
    press(page, "Log out")
    expect(page.get_by_role("dialog", name="Log out?")).to_be_visible()
    press(page, "Log out")
    expect(page.get_by_role("button", name="Account")).to_contain_text("Ada")
    assert wait_for_key(page) == key
