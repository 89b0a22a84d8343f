"""What members and admins do in the browser, step by step."""

from playwright.sync_api import Locator, Page, expect

from tests.browser.visitors import press


def account_button(page: Page) -> Locator:
    return page.get_by_role("banner").get_by_role("button", name="Account")


def expect_door(page: Page) -> None:
    expect(page.get_by_role("heading", name="For members only")).to_be_visible()


def expect_banned(page: Page) -> None:
    expect(page.get_by_role("heading", name="You have been banned")).to_be_visible()


def offer_name(page: Page, name: str) -> None:
    """At a door that holds an invitation. The name may be refused."""
    page.get_by_label("Your name").fill(name)
    press(page, "Join")


def join(page: Page, invitation: str, name: str) -> None:
    page.goto(invitation)
    offer_name(page, name)
    expect(account_button(page)).to_contain_text(name)


def make_recovery_code(page: Page) -> str:
    """Makes a member's first code in the account dialog, and closes that."""
    account_button(page).click()
    press(page, "Make a code")
    press(page, "Show my code")
    code = page.get_by_role("status", name="Recovery code").inner_text()
    press(page, "I have saved it")
    press(page, "Close")
    return code


def recover(page: Page, code: str, *, end_devices: bool = False) -> None:
    """At the door, logs in with a recovery code."""
    press(page, "I already have an account")
    page.get_by_label("Recovery code or login link").fill(code)
    if end_devices:
        page.get_by_label("Log out my other devices").check()
    press(page, "Log in")
    expect(account_button(page)).to_be_visible()


def admin_section(page: Page, name: str) -> None:
    page.get_by_role("navigation", name="Admin").get_by_role("link", name=name).click()


def make_invitation(page: Page, uses: int | None = None) -> str:
    """On the admin page. Returns the invitation's link."""
    admin_section(page, "Invitations")
    page.get_by_label("How many people").fill(str(uses or ""))
    press(page, "Make an invitation")
    link = page.get_by_label("Invitation link").input_value()
    press(page, "Done")
    return link


def manage(page: Page, name: str) -> Locator:
    """On the admin page, opens a member's dialog."""
    admin_section(page, "Members")
    page.get_by_label("Find a member").fill(name)
    press(page, f"Manage {name}")
    return page.get_by_role("dialog").first


def ban(page: Page, name: str) -> None:
    """On the admin page."""
    dialog = manage(page, name)
    press(page, "Ban")
    press(page, "Ban them")
    expect(dialog).to_contain_text("Lift the ban")
    press(page, "Close")
