"""Games over days: the deadline, what was missed, and the way to the next game."""

import re
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

from facedown_server.stores import uptime
from tests.browser.visitors import PHONE, Visitors, flaws, frozen, press
from tests.browser.war_table import ROUT, play_button
from tests.support.players import Player, ok
from tests.support.stack import Server, in_background, until

DAY = 86400
A_DATE = r"(today|tomorrow|\d,) \d+:\d\d"


def missed(page: Page) -> Locator:
    return page.get_by_role("region", name="Since you last looked")


def deadline(page: Page) -> Locator:
    return page.get_by_role("region", name="Deadline")


def reopened(page: Page, path: str) -> Page:
    """Closes the tab, and opens another in the same browser."""
    page.close()
    page = page.context.new_page()
    page.goto(path)
    return page


def let_the_deadline_pass(server: Server, game: str) -> None:
    """Puts the clock that deadlines go by a week forward. An engine may write its own reading over the first try."""

    async def put_forward() -> None:
        async with server.bus() as bus:
            await uptime.write(bus, 7 * DAY)

    until(lambda: in_background(put_forward()) or Player(server).view(game)["result"])


def test_two_people_meet_and_play_across_closed_tabs_and_a_restart(tmp_path: Path, visitors: Visitors) -> None:
    with Server(tmp_path) as server:
        ada, bo = (visitors.in_lobby(server, name, viewport=PHONE, has_touch=True) for name in ("Ada", "Bo"))
        ada.get_by_role("region", name="Online").get_by_role("button", name="Invite Bo").tap()
        ada.get_by_role("radio", name="slow").check()
        ada.get_by_role("dialog").get_by_role("button", name="Phantom Go").tap()
        expect(ada.get_by_role("heading", name="Waiting for Bo")).to_be_visible()
        game = ada.url.rpartition("/")[2]
        ada.close()

        bo.get_by_role("complementary", name="Notices").get_by_role("button", name="Accept").tap()
        expect(deadline(bo)).to_contain_text(re.compile(f"Ada’s move is due .*{A_DATE}"))
        expect(bo.get_by_role("main")).not_to_contain_text(re.compile("away", re.IGNORECASE))
        bo.close()

        ada = reopened(ada, "/lobby")
        ada.get_by_role("region", name="Your turn").get_by_role("link", name="Phantom Go").tap()
        expect(missed(ada)).to_contain_text("The game started")
        press(ada, "Pass")
        expect(deadline(ada)).to_contain_text("Bo’s move is due")
        ada.close()

        server.stop()
        server.start()
        bo = reopened(bo, f"/game/{game}")
        expect(missed(bo)).to_contain_text("passed")
        expect(deadline(bo)).to_contain_text(re.compile(f"Your move is due .*{A_DATE}"))
        bo.close()

        let_the_deadline_pass(server, game)
        ada = reopened(ada, f"/game/{game}")
        expect(ada.get_by_role("dialog", name="You win!")).to_contain_text("Bo missed the deadline for a move.")
        ada.close()


def test_what_was_missed_is_told_once_and_the_next_game_is_a_tap_away(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT, options={"move_seconds": DAY})
    ada, bo = (Player(server, token=token) for token in tokens)
    ok(ada.act(game))
    ok(bo.act(game))
    other = ada.open(options={"move_seconds": 3 * DAY})
    ok(bo.post(f"/games/{other}/join"))

    page = visitors.at_table(server, game, ada.token, viewport=PHONE)
    expect(missed(page)).to_contain_text("Bo")
    expect(missed(page)).not_to_contain_text("The game started")
    assert flaws(page) == []
    page.set_viewport_size(PHONE)
    press(page, "Step through")
    expect(page.get_by_role("group", name="Look back")).to_contain_text("1 move ago")
    press(page, "Back to now")

    play_button(page).click()
    expect(deadline(page)).to_contain_text("Bo’s move is due")
    expect(missed(page)).to_have_count(0)
    with frozen(page):
        ok(bo.act(game))
    missed(page).get_by_role("button", name="Dismiss").click()

    # No question is asked on the way, since stepping away costs nothing.
    page.get_by_role("link", name="Next game").click()
    expect(page).to_have_url(re.compile(other))
    ok(bo.act(game, "resign"))
    page.get_by_role("link", name="Next game").wait_for(state="detached")
    page.goto(f"/game/{game}")
    result = page.get_by_role("dialog", name="You win!")
    expect(result.get_by_role("region", name="Since you last looked")).to_contain_text("Bo resigned")
    expect(result.get_by_role("link", name="Next game")).to_have_attribute("href", f"/game/{other}")
