"""Clocks, unlisted tables and rematches, as people meet them."""

import re

from playwright.sync_api import expect

from tests.browser.visitors import choose_game, flaws, press
from tests.browser.war_table import play_button
from tests.support.players import Player, ok, started


def test_a_game_is_lost_on_time_whatever_the_devices_own_clock_says(server, visitors):
    ada, bo = Player(server, "Ada"), Player(server, "Bo")
    game = ada.open(options={"clock": {"initial": 6}})
    page = visitors.page(server, ada.token)
    page.add_init_script("const now = Date.now; Date.now = () => now() + 86_400_000")
    page.goto(f"/game/{game}")
    expect(page.get_by_text("Each player has 6 s.")).to_be_visible()
    # Every reading is kept, since a busy machine may look too seldom to catch a given one.
    page.evaluate("""() => new MutationObserver(() => {
        const text = document.querySelector('[aria-label="Your clock"]')?.textContent.trim()
        if (text) (window.readings ??= []).push(text)
    }).observe(document.body, {subtree: true, childList: true, characterData: true})""")
    ok(bo.post(f"/games/{game}/join"))
    expect(page.get_by_role("dialog", name="Bo wins")).to_contain_text("Ada ran out of time.")
    readings = page.evaluate("readings")
    seconds = [float(text.rpartition(":")[2]) for text in readings]
    assert seconds == sorted(seconds, reverse=True)
    assert (seconds[0] > 0, seconds[-1], any(text.startswith("!") for text in readings)) == (True, 0, True)
    expect(page.get_by_role("timer", name="Bo’s clock")).to_have_text("0:06.0")


def test_the_lobby_opens_an_unlisted_table_with_a_preset_clock(server, visitors):
    page = visitors.in_lobby(server, "Ada")
    sheet = choose_game(page, "War")
    sheet.get_by_role("button", name="Options").click()
    sheet.get_by_label("Clock").select_option("10 min + 5 s")
    sheet.get_by_label("Unlisted").check()
    sheet.get_by_role("button", name="Play a bot").click()
    expect(page.get_by_role("timer", name="Ampbot’s clock")).to_have_text("10:00")
    options = Player(server).view(page.url.rpartition("/")[2])["options"]
    assert options == {"clock": {"initial": 600, "increment": 5}, "unlisted": True, "host_only": True}
    assert flaws(page) == []
    press(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    press(page, "Rematch")
    expect(page.get_by_role("timer", name="Your clock")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(play_button(page)).to_be_enabled()


def test_a_rematch_is_offered_accepted_and_followed(server, visitors):
    game, *players = started(server)
    ada, bo, watcher = (visitors.at_table(server, game, token) for token in (*(each.token for each in players), None))
    ok(players[0].act(game, "resign"))
    press(bo, "See the table")
    press(ada, "Rematch")
    expect(ada.get_by_role("heading", name=re.compile("Waiting for .?Bo"))).to_be_visible()
    expect(bo.get_by_role("dialog")).to_contain_text(re.compile("Ada.? offers a rematch"))
    assert flaws(ada) == flaws(bo) == []
    press(bo, "Accept rematch")
    watcher.get_by_role("link", name="Watch the rematch").click()
    expect(play_button(bo)).to_be_enabled()
    for page in (ada, watcher):
        expect(page).to_have_url(bo.url)
        expect(page.locator('[data-seat="0"]')).to_contain_text("Bo")
