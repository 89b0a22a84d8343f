"""Finding people, inviting them, and the notices in the page."""

import re
import secrets

from playwright.sync_api import Locator, Page, expect

from tests.browser.visitors import PHONE, Visitors, choose_game, flaws, goto_and_listen, press, region
from tests.support.players import Player, ok
from tests.support.stack import Server, until

DAY = 86400


def member(server: Server, name: str) -> tuple[Player, dict[str, str]]:
    """A player and their user. Other tests share the server, so the name gets an ending of its own."""
    session = server.log_in(f"{name} {secrets.token_hex(3)}")
    return Player(server, token=session["token"]), session["user"]


def notices(page: Page) -> Locator:
    return page.get_by_role("complementary", name="Notices")


def test_a_person_who_is_online_is_invited_and_accepts_from_a_notice(server: Server, visitors: Visitors) -> None:
    (ada, ada_user), (bo, bo_user) = member(server, "Ada"), member(server, "Bo")
    host, guest = visitors.page(server, ada.token, viewport=PHONE), visitors.page(server, bo.token, viewport=PHONE)
    host.goto("/lobby")
    goto_and_listen(guest, "/games")
    region(host, "Online").get_by_role("button", name=bo_user["name"]).click()
    host.get_by_role("radio", name="slow").check()
    host.get_by_label("Time").select_option("3 days a move")
    assert flaws(host) == []
    host.get_by_role("dialog").get_by_role("button", name=re.compile("^War")).click()
    host.wait_for_url("**/game/*")
    game = host.url.rpartition("/")[2]
    host.go_back()

    expect(notices(guest)).to_contain_text(f"{ada_user['name']} invites you War · 3 days a move")
    expect(guest).to_have_title("(1) Your games · Facedown")
    with guest.expect_request("**/join") as join:
        notices(guest).get_by_role("button", name="Accept").click()
    expect(notices(host)).to_contain_text("War has started")
    assert "entropy" in (join.value.post_data or "")
    expect(region(guest, "Table")).to_be_visible()
    expect(notices(guest)).to_have_count(0)
    assert ada.view(game)["host"] == ada_user

    expect(region(host, "Your turn").locator("time")).to_contain_text("By")
    assert flaws(host) == []
    # After a tie it is her turn again.
    until(lambda: ok(ada.act(game))["active"] == [1])
    expect(region(host, "Your turn")).to_have_count(0)
    expect(region(host, "Waiting for others")).to_contain_text(bo_user["name"])


def test_invitations_are_declined_withdrawn_and_blocked_in_the_lobby(server: Server, visitors: Visitors) -> None:
    (ada, ada_user), (bo, bo_user) = member(server, "Ada"), member(server, "Bo")
    declined, withdrawn, _ = (ada.open(invite=[bo_user["id"]], options={"host_only": True}) for _ in range(3))
    page = visitors.page(server, bo.token, viewport=PHONE)
    page.goto("/lobby")
    rows = region(page, "Invitations").get_by_role("listitem")
    expect(rows).to_have_count(2)
    region(page, "Invitations").get_by_role("button", name="Show all 3").click()
    assert flaws(page) == []
    rows.first.get_by_role("button", name="Decline").click()
    expect(rows).to_have_count(2)
    assert "reserved" not in ada.view(declined)["seats"][1]
    ok(ada.post(f"/games/{withdrawn}/remove", user=bo_user["id"]))
    expect(rows).to_have_count(1)

    rows.get_by_role("button", name="Block").click()
    press(page, "Block")
    expect(rows).to_have_count(0)
    assert ada.post("/games", kind="war", invite=[bo_user["id"]]).status_code == 403
    page.get_by_role("link", name="People", exact=True).click()
    page.get_by_text("Blocked (1)").click()
    press(page, f"Unblock {ada_user['name']}")
    expect(page.get_by_text("Blocked (1)")).to_have_count(0)
    ada.open(invite=[bo_user["id"]])


def test_a_search_leads_to_a_profile_and_a_table_grows_with_its_guests(server: Server, visitors: Visitors) -> None:
    (ada, _), (zoe, zoe_user) = member(server, "Ada"), member(server, "Zoë")
    twin = server.log_in(zoe_user["name"])["user"]
    typed, tag = zoe_user["name"].replace("ë", "E"), f"#{zoe_user['id'][-4:]}"
    lost = ada.open(invite=[zoe_user["id"]], options={"move_seconds": DAY})
    ok(zoe.post(f"/games/{lost}/join"))
    ok(zoe.act(lost, "resign"))
    page = visitors.page(server, ada.token, viewport=PHONE)
    page.goto("/people")
    page.get_by_label("Find a person").fill(typed)
    expect(page.get_by_role("list", name="People").get_by_role("listitem")).to_have_count(2)
    page.get_by_role("link", name=tag).click()
    expect(region(page, "Your record against them").get_by_role("cell")).to_have_text(["1", "0", "0"])
    expect(region(page, "Finished")).to_contain_text(f"{zoe_user['name']} resigned")
    assert flaws(page) == []

    page.get_by_role("link", name="Facedown lobby").click()
    sheet = choose_game(page, "Splendor")
    sheet.get_by_role("button", name="Invite by name").click()
    sheet.get_by_label("Find a person").fill(typed)
    expect(sheet.get_by_role("group", name="People to invite").get_by_role("checkbox")).to_have_count(2)
    for user in (zoe_user, twin):
        sheet.get_by_role("checkbox", name=f"#{user['id'][-4:]}").check()
    expect(sheet.get_by_role("radio", name="3")).to_be_checked()
    sheet.get_by_role("button", name="Invite 2 people").click()
    page.wait_for_url("**/game/*")
    seats = ada.view(page.url.rpartition("/")[2])["seats"]
    assert [seat.get("reserved") for seat in seats] == [None, zoe_user, twin]
