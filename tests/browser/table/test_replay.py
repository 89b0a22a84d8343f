import re
import secrets
import time

import pytest
from playwright.sync_api import Locator, Page, expect

from facedown.games.catalog import installed_games
from facedown.games.war import war
from facedown.kit.testing import Position
from facedown.protocol.moments import moment
from facedown_server.stores.journal import Journal
from tests.browser.visitors import Visitors, flaws, press
from tests.browser.war_table import DOUBLE_WAR, DOWN, expect_battle, expect_decks, log_lines
from tests.support.players import Player, ok, rigged_war
from tests.support.stack import Server, in_background

LONG_WAR_SEED, LONG_WAR_STEPS = 1279, 2134


def stored(server: Server, position: Position) -> str:
    """Puts a game that was played without a server into the log, and returns its id."""
    game = secrets.token_hex(6)
    # A position's own date may lie ahead, and would keep this game at the top of the list for all later tests.
    position.records[0]["opening"] |= {"id": game, "created_at": moment(time.time())}

    async def write() -> None:
        async with server.bus() as bus:
            sequence = 0
            for record in position.records:
                sequence = await Journal(bus).append(game, record, sequence)

    in_background(write())
    return game


def slider(page: Page) -> Locator:
    return page.get_by_role("slider", name="Step")


def double_war(server: Server) -> tuple[str, Player]:
    """Three turns and a resignation. After the first turn comes a step that only Bo is told of."""
    game, ada, bo = rigged_war(server, *DOUBLE_WAR)
    ok(ada.act(game))
    ok(bo.act(game, {"type": "pace", "speed": 2}))
    ok(ada.act(game))
    ok(ada.act(game))
    ok(bo.act(game, "resign"))
    return game, ada


def test_a_replay_steps_changes_view_and_can_be_linked(server: Server, visitors: Visitors) -> None:
    game, ada = double_war(server)
    page = visitors.at_table(server, game, ada.token)
    press(page, "Replay")
    expect(slider(page)).to_have_attribute("aria-valuetext", "Step 0 of 5")
    expect_decks(page, 26, 26)
    secrets = page.get_by_role("region", name="This step").get_by_role("list")
    expect(secrets).to_contain_text([re.compile(r"^\s*7♠\s*2♣\s*9♥"), re.compile(r"^\s*7♥\s*3♣\s*9♦")])

    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect_battle(page, 0, "7 of spades", "2 of clubs", "9 of hearts")
    expect(log_lines(page).filter(has_text="drew")).to_have_count(4)
    assert flaws(page) == []

    page.get_by_label("View").select_option(label="As Ada")
    expect_battle(page, 0, "7 of spades", DOWN, "9 of hearts")
    expect(secrets).to_have_count(0)
    expect(page).to_have_url(f"/game/{game}?step=3&as=0")

    press(page, "Link to this step")
    stranger = visitors.page(server)
    stranger.goto(page.get_by_role("textbox", name="Link to this step").input_value())
    expect_battle(stranger, 0, "7 of spades", DOWN, "9 of hearts")
    stranger.keyboard.press("End")
    expect(log_lines(stranger).first).to_contain_text("Bo resigned")
    stranger.keyboard.press("Home")
    expect(log_lines(stranger).first).to_have_text("The game started")
    press(stranger, "Close replay")
    expect_decks(stranger, 31, 21)
    expect(stranger).to_have_url(f"/game/{game}")


def test_playing_acts_the_steps_out_and_stops_at_the_end(server: Server, visitors: Visitors) -> None:
    page = visitors.at_table(server, f"{double_war(server)[0]}?step=3", reduced_motion="no-preference")
    page.get_by_role("region", name="Table", exact=True).evaluate(
        """(table) => new MutationObserver(() => (window.flew ||= table.querySelector('[data-flying]') !== null))
            .observe(table, {childList: true})"""
    )
    press(page, "Speed: 1x")
    press(page, "Speed: 2x")
    press(page, "Play")
    expect(slider(page)).to_have_value("5")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect_decks(page, 31, 21)
    assert page.evaluate("window.flew")


def test_any_step_of_a_long_war_is_what_the_server_had(server: Server, visitors: Visitors) -> None:
    position, decks = Position(war, seed=LONG_WAR_SEED), [(26, 26)]
    while not position.result:
        position.act({"type": "play_turn"})
        decks.append(tuple(position.table.count(f"deck.{seat}") for seat in (0, 1)))
    page = visitors.at_table(server, f"{stored(server, position)}?step=99999&as=7")
    expect(slider(page)).to_have_value(str(LONG_WAR_STEPS))
    for step in (2000, 1, 499, 1500):
        slider(page).fill(str(step))
        expect_decks(page, *decks[step])
    expect(log_lines(page)).to_have_count(30)
    press(page, "Load earlier entries")
    expect(log_lines(page)).to_have_count(60)


@pytest.mark.parametrize(("kind", "top_card"), [("zing", re.compile("[♠♥♦♣]")), ("splendor", re.compile("Tier 3"))])
def test_other_games_replay_in_every_view(
    server: Server, visitors: Visitors, kind: str, top_card: re.Pattern[str]
) -> None:
    position = Position(installed_games()[kind], seed=1)
    for _ in range(12):
        position.step("easy")
    position.act({"type": "resign"})
    page = visitors.at_table(server, f"{stored(server, position)}?step=12")
    table = page.get_by_role("region", name="Table", exact=True)
    expect(slider(page)).to_have_attribute("aria-valuetext", "Step 12 of 13")
    expect(page.get_by_role("region", name="This step").get_by_role("listitem").first).to_have_text(top_card)
    for seat in (0, 1):
        page.get_by_label("View").select_option(str(seat))
        expect(table).to_have_attribute("data-version", str(position.snapshot(seat)["version"] - 1))
        expect(page).to_have_url(re.compile(f"step=12&as={seat}"))
