"""The waiting room: invitations, who sits where, and what the others are told."""

from playwright.sync_api import Locator, Page, expect

from tests.browser.visitors import NARROW, Visitors, flaws, press
from tests.support.players import Player, ok
from tests.support.stack import Server

HOSTED = {"host_only": True}


def seats(page: Page) -> Locator:
    return page.get_by_role("list", name="Seats").get_by_role("listitem")


def waiting_room(server: Server, visitors: Visitors, game: str, player: Player) -> Page:
    page = visitors.page(server, player.token, viewport=NARROW)
    page.goto(f"/game/{game}")
    return page


def test_the_host_invites_reseats_removes_and_closes(server: Server, visitors: Visitors) -> None:
    ada, zoe, cy = (Player(server, name) for name in ("Ada", "Zoë Hosted", "Cy"))
    game = ada.open("splendor", seats=4, invite=[cy.id], options=HOSTED | {"move_seconds": 86400})
    host = waiting_room(server, visitors, game, ada)
    press(host, "Invite people")
    host.get_by_label("Find a person").fill("zoe hosted")
    host.get_by_role("checkbox", name="Zoë Hosted").check()
    press(host, "Invite")
    expect(seats(host)).to_contain_text(["Ada", "CyInvited", "Zoë HostedInvited", "is free"])
    cy.post(f"/games/{game}/leave").raise_for_status()
    expect(host.get_by_role("main")).to_contain_text("Cy declined the invitation.")

    guest = waiting_room(server, visitors, game, zoe)
    expect(guest.get_by_role("heading", name="Ada invites you")).to_be_visible()
    expect(guest.get_by_role("main")).to_contain_text("1 day a move")
    press(guest, "Accept")
    expect(guest.get_by_role("main")).to_contain_text("when the host, Ada, starts it")
    expect(guest.get_by_role("button", name="Give to a bot")).to_have_count(0)
    expect(guest.get_by_role("link", name="Ada", exact=True)).to_have_attribute("href", f"/user/{ada.id}")

    host.get_by_role("button", name="Change Zoë Hosted’s seat").press("Enter")
    host.get_by_role("button", name="Seat 1 swap with you").press("Enter")
    expect(seats(guest)).to_contain_text(["Zoë HostedYou", "is free", "AdaHost", "is free"])
    assert flaws(host) == []

    press(host, "Change Zoë Hosted’s seat")
    press(host, "Remove from table")
    expect(guest.get_by_role("heading", name="The host has taken you off this table")).to_be_visible()
    expect(guest.get_by_role("button", name="Take this seat")).to_have_count(0)

    ok(ada.post(f"/games/{game}/invite", users=[zoe.id]))
    press(guest, "Accept")
    expect(seats(guest).first).to_contain_text("You")
    press(host, "Leave the table")
    expect(host.get_by_role("dialog")).to_contain_text("the table closes for Zoë Hosted too")
    press(host, "Close the table")
    expect(guest.get_by_role("heading", name="This table has closed")).to_be_visible()


def test_a_device_that_can_share_the_link_offers_to(server: Server, visitors: Visitors) -> None:
    ada = Player(server, "Ada")
    game = ada.open(options=HOSTED)
    page = visitors.page(server, ada.token)
    page.add_init_script("navigator.share = async ({url}) => { window.shared = url }")
    page.goto(f"/game/{game}")
    press(page, "Share")
    assert page.evaluate("shared") == f"{server.url}/game/{game}"
