"""What only a phone would show, as nearly as Chromium can: a tab that is frozen and woken."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import PHONE, Visitors, frozen
from tests.browser.war_table import ROUT, expect_decks, log_lines, play_button
from tests.players import Player, ok
from tests.stack import Server, until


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
