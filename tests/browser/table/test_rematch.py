"""An offer of a rematch reaches a player who has left the table, and a refusal reaches whoever offered."""

import re

from playwright.sync_api import expect

from tests.browser.visitors import Visitors, flaws, goto_and_listen, press
from tests.browser.war_table import play_button
from tests.support.players import Player, ok, started
from tests.support.stack import Server


def test_an_offer_is_listed_and_its_refusal_is_told(server: Server, visitors: Visitors) -> None:
    game, *players = started(server)
    ok(players[0].act(game, "resign"))
    ada, bo = visitors.at_table(server, game, players[0].token), visitors.page(server, players[1].token)
    goto_and_listen(bo, "/lobby")
    press(ada, "Rematch")

    expect(bo.get_by_role("link", name=re.compile("^Your games 1"))).to_be_visible()
    expect(bo.get_by_role("complementary", name="Notices")).to_contain_text("Ada offers a rematch")
    bo.get_by_role("region", name="Invitations").get_by_role("link", name="War").click()
    expect(bo.get_by_role("region", name="Invitations")).to_have_count(0)
    press(bo, "Decline")
    expect(bo.get_by_role("region", name="Open tables")).to_be_visible()
    expect(ada.get_by_role("status")).to_contain_text("Bo declined the invitation.")
    ada.reload()
    expect(ada.get_by_role("status")).to_contain_text("Bo declined the invitation.")
    assert flaws(ada) == []

    # Bo is not asked again, and may still change their mind.
    bo.goto(f"/game/{game}", wait_until="networkidle")
    press(bo, "Rematch")
    expect(play_button(bo)).to_be_enabled()
    expect(ada).to_have_url(bo.url)


def test_an_unlisted_offer_reaches_a_page_that_is_already_open(server: Server, visitors: Visitors) -> None:
    game, ada, bo = started(server, options={"unlisted": True})
    ok(ada.act(game, "resign"))
    page = visitors.page(server, bo.token)
    goto_and_listen(page, "/games")
    table = ok(ada.post(f"/games/{game}/rematch"))["id"]
    ok(ada.post(f"/games/{table}/join"))
    expect(page.get_by_role("link", name=re.compile("^Answer"))).to_have_attribute("href", f"/game/{table}")
    assert table not in [each["id"] for each in ok(Player(server, "Cy").get("/games"))["games"]]
