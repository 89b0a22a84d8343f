"""A member's recovery code and data."""

import json

from playwright.sync_api import expect

from tests.browser.club.club import Club
from tests.browser.club.steps import account_button, expect_door, join, make_recovery_code, recover
from tests.browser.pages.test_devices import stored_key, wait_for_key
from tests.browser.visitors import Visitors, flaws, press


def test_a_recovery_code_brings_a_new_phone_in_and_ends_the_lost_one(club: Club, visitors: Visitors) -> None:
    lost = visitors.page(club.server)
    join(lost, club.invitation(), "Rosa")
    reminder = lost.get_by_role("complementary", name="Reminder")
    expect(reminder).to_be_visible()
    replaced = make_recovery_code(lost)
    expect(reminder).to_be_hidden()

    account_button(lost).click()
    press(lost, "Replace code")
    lost.get_by_role("button", name="Replace it").dblclick()
    code = lost.get_by_role("status", name="Recovery code").inner_text()
    lost.mouse.click(5, 5)
    expect(lost.get_by_role("dialog", name="Your recovery code")).to_be_visible()
    assert flaws(lost) == []

    new = visitors.page(club.server)
    new.goto("/games")
    press(new, "I already have an account")
    new.get_by_label("Recovery code or login link").fill(replaced)
    press(new, "Log in")
    expect(new.get_by_label("Recovery code or login link")).to_have_attribute("aria-invalid", "true")
    assert flaws(new) == []
    press(new, "Cancel")
    recover(new, code.lower(), end_devices=True)
    expect(account_button(new)).to_contain_text("Rosa")
    expect(new.get_by_role("heading", name="Your games")).to_be_visible()
    expect_door(lost)


def test_a_member_takes_their_data_and_deletes_their_account(club: Club, visitors: Visitors) -> None:
    member = club.member("Remy")
    page = visitors.page(club.server, member.token)
    page.goto("/lobby")
    wait_for_key(page)
    press(page, "Dismiss the reminder")
    account_button(page).click()
    page.get_by_text("Your data", exact=True).click()
    with page.expect_download() as download:
        press(page, "Download my data")
    assert "Remy" in json.dumps(json.loads(download.value.path().read_text()))

    press(page, "Delete my account")
    press(page, "Delete for good")
    expect(page.get_by_text("Type “delete” first.")).to_be_visible()
    assert flaws(page) == []
    page.get_by_label("to confirm").fill("Delete")
    press(page, "Delete for good")
    expect_door(page)
    expect(page.get_by_text("Your account has been deleted.")).to_be_visible()
    assert stored_key(page) is None
    assert member.get("/me").status_code == 401
