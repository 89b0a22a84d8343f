"""What only a phone would show, as nearly as Chromium can: a tab that is frozen and woken, and a screen on its side."""

import pytest
from playwright.sync_api import expect

from facedown.games.catalog import installed_games
from tests.browser.visitors import PHONE, SIDEWAYS, Visitors, frozen
from tests.browser.war_table import ROUT, expect_decks, log_lines, play_button
from tests.support.players import Player, ok
from tests.support.stack import Server, until


@pytest.mark.parametrize("keeps_sockets", [False, True])
def test_a_frozen_tab_catches_up_when_it_wakes(server: Server, visitors: Visitors, keeps_sockets: bool) -> None:
    game, tokens = server.rigged_war(*ROUT)
    ada = Player(server, token=tokens[0])
    page = visitors.at_table(server, game, tokens[1], viewport=PHONE, has_touch=True, reduced_motion="no-preference")
    with frozen(page, keeps_sockets=keeps_sockets):
        until(lambda: ada.view(game)["seats"][1]["connected"] == keeps_sockets)
        ok(ada.act(game))

    expect_decks(page, 27, 25)
    expect(log_lines(page).filter(has_text="drew")).to_have_count(2)
    until(lambda: ada.view(game)["seats"][1]["connected"])
    play_button(page).tap()
    expect_decks(page, 28, 24)
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(
    ("kind", "seats", "control"),
    [("zing", 2, "Play the"), ("zing", 4, "Play the"), ("war", 2, "Play turn"), ("goofspiel", 2, "Bid: ")],
)
def test_a_move_can_be_made_in_landscape_without_scrolling(
    server: Server, visitors: Visitors, kind: str, seats: int, control: str
) -> None:
    names = ["Ada", "Bo", "Cy", "Di"][:seats]
    game, tokens = server.rigged(installed_games()[kind], names, {"clock": {"initial": 600}})
    page = visitors.at_table(server, game, tokens[0], viewport=SIDEWAYS, has_touch=True)
    expect(page.get_by_role("button", name=control).last).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_role("status")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == SIDEWAYS["width"]
