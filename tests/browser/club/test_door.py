"""Strangers, invitations and bans."""

from playwright.sync_api import expect

from tests.browser.club.club import SITE_NAME, Club
from tests.browser.club.steps import account_button, expect_banned, expect_door, offer_name
from tests.browser.pages.test_devices import wait_for_key
from tests.browser.visitors import PHONE, Visitors, flaws, press, region


def test_a_stranger_joins_and_gets_the_table_that_they_came_for(club: Club, visitors: Visitors) -> None:
    game = club.war(club.member("Dora"), club.member("Dirk"))
    page = visitors.page(club.server, viewport=PHONE)
    asked: list[str] = []
    page.on("request", lambda request: asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url))
    page.goto(f"/game/{game}")
    expect_door(page)
    expect(page).to_have_title(SITE_NAME)
    assert flaws(page) == []
    assert [url.partition("/api/v1")[2] for url in asked if "/api/" in url] == ["/sessions/current"]

    page.get_by_label("Invitation link").fill(f"Come and play: {club.server.url}/lobby#invite=withdrawn")
    press(page, "Continue")
    offer_name(page, "Dana")
    expect_door(page)
    expect(page.get_by_role("alert")).to_contain_text("invitation")

    invitation = club.invitation(uses=1)
    page.goto(invitation)
    offer_name(page, "dora")
    expect(page.get_by_label("Your name")).to_have_attribute("aria-invalid", "true")
    assert "#" not in page.url
    page.reload()
    offer_name(page, "Dana")
    expect(region(page, "Table")).to_be_visible()
    expect(page).to_have_title(f"War · {SITE_NAME}")

    wait_for_key(page)
    page.context.clear_cookies()
    page.goto(invitation)
    expect(page.get_by_role("list", name="Games to play")).to_be_visible()
    assert "#" not in page.url
    assert flaws(page) == []

    account_button(page).click()
    press(page, "Log out")
    expect(page.get_by_role("dialog", name="Log out?")).to_contain_text("no recovery code")
    press(page, "Log out")
    expect_door(page)
    page.evaluate("(link) => (location.href = link)", invitation)
    expect(page.get_by_role("heading", name="You are invited")).to_be_visible()


def test_a_member_who_is_banned_in_mid_game_is_back_after_the_ban(club: Club, visitors: Visitors) -> None:
    member = club.member("Dmitri")
    page = visitors.at_table(club.server, club.war(member, club.member("Daisy")), member.token)
    wait_for_key(page)
    club.change(member, banned=True)
    expect_banned(page)
    assert flaws(page) == []

    page.context.clear_cookies()
    page.goto("/lobby")
    expect_banned(page)
    club.change(member, banned=False)
    press(page, "Check again")
    expect(account_button(page)).to_contain_text("Dmitri")
    expect(page.get_by_role("list", name="Games to play")).to_contain_text("War")
