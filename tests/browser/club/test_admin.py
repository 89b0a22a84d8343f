"""The admin page, and what members see of an admin's acts."""

from playwright.sync_api import Page, expect

from tests.browser.club.club import ADMIN, Club
from tests.browser.club.steps import (
    account_button,
    admin_section,
    ban,
    expect_banned,
    expect_door,
    make_invitation,
    manage,
)
from tests.browser.visitors import Visitors, flaws, press, region
from tests.support.players import ok


def admin_page(club: Club, visitors: Visitors) -> Page:
    page = visitors.page(club.server, club.admin.token)
    page.goto("/admin")
    return page


def test_an_admin_renames_a_member_lets_them_back_in_and_bans_them(club: Club, visitors: Visitors) -> None:
    old = visitors.page(club.server, club.member("<b>Rude</b>").token)
    old.goto("/admin")
    expect(old.get_by_text("only for the site’s admins")).to_be_visible()
    admin = admin_page(club, visitors)
    dialog = manage(admin, "<b>Rude</b>")
    dialog.get_by_label("Name", exact=True).fill("Milo")
    press(admin, "Rename")
    expect(account_button(old)).to_contain_text("Milo")
    assert flaws(admin) == []

    press(admin, "Login link")
    admin.get_by_label("Log out their old devices").check()
    press(admin, "Make the link")
    press(admin, "Log them out")
    link = admin.get_by_label("Link for the member").input_value()
    press(admin, "Done")
    press(admin, "Close")
    expect_door(old)

    old.get_by_label("Invitation link").fill(link)
    press(old, "Continue")
    press(old, "Log in")
    notice = old.get_by_role("complementary", name="A login by an admin’s link")
    expect(notice).to_contain_text(ADMIN)
    press(old, "Dismiss this notice")
    expect(notice).to_be_hidden()
    account_button(old).click()
    expect(old.get_by_role("list", name="Logins by an admin’s link")).to_contain_text(ADMIN)

    ban(admin, "Milo")
    expect_banned(old)
    admin_section(admin, "Log")
    expect(admin.get_by_role("list", name="Log").get_by_role("listitem")).to_contain_text(
        [f"{ADMIN} banned Milo.", f"logged in as Milo with a link from {ADMIN}.", "and logged out their devices."]
    )
    assert flaws(admin) == []


def test_an_admin_withdraws_an_invitation_and_ends_games(club: Club, visitors: Visitors) -> None:
    players = club.member("Mara"), club.member("Max")
    listed, unlisted = club.war(*players), club.war(*players, unlisted=True)
    admin = admin_page(club, visitors)
    link = make_invitation(admin, uses=77)
    row = admin.get_by_role("listitem").filter(has_text="0 of 77 joined")
    expect(row).to_be_visible()
    assert flaws(admin) == []
    row.get_by_role("button", name="Withdraw").click()
    press(admin, "Withdraw it")
    expect(row).to_be_hidden()
    assert club.server.http.post("/sessions", json={"name": "Late", "invite": link}).status_code == 403

    admin_section(admin, "Tables")
    press(admin, "End War, Mara and Max")
    press(admin, "End it")
    admin.get_by_label("Link of a game").fill(f"{club.server.url}/game/{unlisted}")
    assert flaws(admin) == []
    press(admin, "End that game")
    press(admin, "End it")
    expect(admin.get_by_text("The game has been ended.")).to_be_visible()
    assert [players[0].view(game)["status"] for game in (listed, unlisted)] == ["finished", "finished"]


def test_reported_talk_is_removed_and_its_author_muted(club: Club, visitors: Visitors) -> None:
    reporter, author = club.member("Mina"), club.member("Moe")
    game = club.war(reporter, author)
    for text in ("You cheat", "Buy my socks"):
        ok(author.post(f"/games/{game}/chat", text=text))
    hers, his = (visitors.at_table(club.server, game, player.token) for player in (reporter, author))
    press(hers, "Report")
    rude = region(hers, "Talk").get_by_role("listitem").filter(has_text="You cheat")
    rude.get_by_role("button").click()
    press(hers, "Report it")
    expect(rude).to_contain_text("Reported")
    assert flaws(hers) == []

    admin = admin_page(club, visitors)
    admin_section(admin, "Reports")
    expect(admin.get_by_role("list", name="Reports")).to_contain_text("Reported by Mina")
    assert flaws(admin) == []
    press(admin, "Mute author")
    press(admin, "Mute them")
    expect(region(his, "Talk")).to_contain_text("muted")
    press(admin, "Remove message")
    press(admin, "Remove it")
    expect(admin.get_by_text("No report is waiting.")).to_be_visible()
    expect(region(his, "Talk").get_by_role("listitem")).to_have_text(["Moe: Buy my socks"])

    admin.goto(f"/game/{game}")
    press(admin, "Moderate")
    press(admin, "Remove")
    press(admin, "Remove it")
    expect(region(his, "Talk")).to_contain_text("Nobody has said anything yet.")
