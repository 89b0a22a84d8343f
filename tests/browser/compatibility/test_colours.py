"""Cards and choices stay visible in forced colours, and so do suits in a sentence."""

import pytest
from playwright.sync_api import Locator, expect

from facedown.games.goofspiel import goofspiel
from facedown.games.splendor import splendor
from tests.browser.visitors import Visitors
from tests.browser.war_table import ROUT, play_button
from tests.support.players import Player, ok
from tests.support.stack import Server

FORCED = {"forced_colors": "active", "color_scheme": "dark"}
PAPER = "rgb(255, 253, 248)"


def style(element: Locator, name: str) -> str:
    return str(element.evaluate("(element, name) => getComputedStyle(element).getPropertyValue(name)", name))


@pytest.mark.parametrize("forced_colors", ["none", "active"])
def test_a_black_suit_is_on_white_in_a_card_and_in_a_sentence(
    server: Server, visitors: Visitors, forced_colors: str
) -> None:
    game, tokens = server.rigged(goofspiel, options={"bid_seconds": 600})
    for token, card in zip(tokens, ("9S", "3H"), strict=True):
        ok(Player(server, token=token).act(game, {"type": "bid", "card": card}))
    page = visitors.at_table(server, game, tokens[0], color_scheme="dark", forced_colors=forced_colors)

    card = page.get_by_role("img", name="9 of spades").locator(".card-shape:visible")
    assert style(card, "background-color") == PAPER
    named = page.get_by_role("region", name="Game log").get_by_text("9♠")
    assert (style(named, "background-color"), style(named, "color")) == (PAPER, "rgb(32, 33, 43)")
    assert style(page.get_by_role("button", name="Bid: king of spades"), "box-shadow") != "none"


def test_what_was_chosen_stands_out_in_forced_colours(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    page = visitors.at_table(server, game, tokens[0], **FORCED)
    expect(play_button(page)).to_be_visible()
    chosen, other = (page.locator("label", has=page.get_by_role("radio", name=speed)) for speed in ("1x", "2x"))
    assert style(chosen, "color") != style(other, "color")

    game, tokens = server.rigged(splendor)
    page = visitors.at_table(server, game, tokens[0], **FORCED)
    red = page.get_by_role("group", name="Bank").get_by_role("button", name="red")
    assert style(red, "box-shadow") == "none"
    red.click()
    expect(red).not_to_have_css("box-shadow", "none")
