"""The second half of a double tap decides nothing. The page's clock is stopped, so the gap between taps is exact."""

import re

import pytest
from playwright.sync_api import Locator, Page, expect

from facedown.games.goofspiel import goofspiel
from tests.browser.visitors import PHONE, Visitors, press
from tests.browser.war_table import ROUT, expect_decks, play_button
from tests.support.players import Player, ok
from tests.support.stack import Server


def at_table(server: Server, visitors: Visitors, game: str, token: str) -> Page:
    page = visitors.page(server, token, viewport=PHONE, has_touch=True)
    page.clock.install()
    page.goto(f"/game/{game}")
    expect(page.get_by_role("region", name="Table", exact=True)).to_be_visible()
    return page


def stop_clock(page: Page) -> None:
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)


def centre(target: Locator) -> tuple[float, float]:
    box = target.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def bids(page: Page) -> Locator:
    return page.get_by_role("button", name=re.compile("^Bid: "))


@pytest.mark.parametrize("pointer", ["finger", "mouse"])
def test_a_card_that_is_tapped_twice_is_one_bid(server: Server, visitors: Visitors, pointer: str) -> None:
    game, tokens = server.rigged(goofspiel, options={"bid_seconds": 600})
    ada, bo = (Player(server, token=token) for token in tokens)
    ok(bo.act(game, {"type": "bid", "card": "AH"}))
    page = at_table(server, visitors, game, tokens[0])
    tap = page.touchscreen.tap if pointer == "finger" else page.mouse.click
    stop_clock(page)

    x, y = centre(bids(page).nth(4))
    tap(x, y)
    expect(bids(page)).to_have_count(12)
    page.clock.run_for(250)
    tap(x + 5, y - 5)
    # A tap somewhere else is meant, however soon it comes.
    tap(*centre(page.get_by_role("button", name="Bid: king of spades")))
    expect(bids(page)).to_have_count(0)
    assert [card["face"] for card in ada.view(game)["table"]["stacks"]["bid.0"]["cards"]] == ["KS"]

    ok(bo.act(game, {"type": "bid", "card": "2H"}))
    expect(bids(page)).to_have_count(11)
    page.clock.run_for(600)
    tap(*centre(bids(page).last))
    expect(bids(page)).to_have_count(0)


def test_a_second_tap_neither_closes_a_dialog_nor_lands_behind_one(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged(goofspiel, options={"bid_seconds": 600})
    page = at_table(server, visitors, game, tokens[0])
    stop_clock(page)

    rules = centre(page.get_by_role("button", name="Rules"))
    page.touchscreen.tap(*rules)
    expect(page.get_by_role("dialog")).to_be_visible()
    page.clock.run_for(250)
    page.touchscreen.tap(*rules)
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.press("Escape")

    page.clock.run_for(600)
    over_a_card = centre(bids(page).last)
    page.touchscreen.tap(*centre(page.get_by_role("button", name="Resign")))
    expect(page.get_by_role("dialog")).to_be_visible()
    page.touchscreen.tap(*over_a_card)
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.clock.run_for(250)
    page.touchscreen.tap(*over_a_card)
    press(page, "Bid: ace of spades")
    expect(page.locator('[data-stack="bid.0"]').get_by_role("img", name="ace of spades")).to_be_visible()


def test_a_second_tap_on_a_seat_reaches_nothing_in_the_waiting_room(server: Server, visitors: Visitors) -> None:
    game = Player(server, "Ada").open("splendor", seats=4)
    bo = Player(server, "Bo")
    page = visitors.page(server, bo.token, viewport=PHONE, has_touch=True)
    page.clock.install()
    page.goto(f"/game/{game}")
    seat = page.get_by_role("button", name="Take this seat").first
    expect(seat).to_be_visible()
    stop_clock(page)
    x, y = centre(seat)
    page.touchscreen.tap(x, y)
    expect(page.get_by_role("button", name="Give to a bot")).to_have_count(2)
    page.clock.run_for(250)
    assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).closest('main')", [x, y]) is None


def test_war_has_no_choices_and_takes_every_tap(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    page = at_table(server, visitors, game, tokens[0])
    stop_clock(page)
    page.touchscreen.tap(*centre(play_button(page)))
    expect_decks(page, 27, 25)
    ok(Player(server, token=tokens[1]).act(game))
    expect_decks(page, 28, 24)
    page.touchscreen.tap(*centre(play_button(page)))
    expect_decks(page, 29, 23)
