import json
import re

from playwright.sync_api import expect

from tests.browser.visitors import NARROW, Visitors, flaws, press
from tests.browser.war_table import (
    DOUBLE_WAR,
    DOWN,
    ROUT,
    auto_play,
    expect_battle,
    expect_decks,
    log_lines,
    play_button,
    rout_of_a_bot,
)
from tests.support.stack import Server

FORBID_INLINE_CODE = """document.head.append(Object.assign(document.createElement('meta'), {
    httpEquiv: 'Content-Security-Policy', content: "default-src 'self'"
}))"""
RECORD_FLIGHTS = """(table) => {
    window.flights = []
    const centre = (box) => [box.x + box.width / 2, box.y + box.height / 2].map(Math.round)
    new MutationObserver((changes) => {
        for (const flyer of changes.flatMap((change) => [...change.addedNodes])) {
            if (flyer.dataset?.flying === undefined) continue
            const [flight] = flyer.getAnimations()
            const from = centre(flyer.getBoundingClientRect())
            flight.finish()
            window.flights.push({card: flyer.firstChild.ariaLabel, from, to: centre(flyer.getBoundingClientRect())})
        }
    }).observe(table, {childList: true})
}"""


def test_a_whole_game_against_the_bot(server: Server, visitors: Visitors) -> None:
    page = visitors.at_table(server, *rout_of_a_bot(server))
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(json.loads(frame)["action"])))
    page.reload()
    auto_play(page)

    expect(page.get_by_role("dialog", name="You win!").get_by_role("listitem")).to_contain_text(["52 cards", "0 cards"])
    assert sent[0] == {"type": "pace", "speed": 8}
    page.get_by_role("link", name="Back to the lobby").click()
    page.get_by_role("link", name="Finished games").click()
    expect(page.get_by_role("listitem").filter(has_text="Ada wins")).not_to_have_count(0)


def test_a_whole_game_between_two_tabs(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    winner, loser = (visitors.at_table(server, game, token) for token in tokens)
    auto_play(winner)
    auto_play(loser)

    expect(winner.get_by_role("dialog", name="You win!")).to_contain_text("ran out of cards")
    expect(loser.get_by_role("dialog", name=re.compile(" wins$"))).to_be_visible()
    assert flaws(winner) == []
    press(loser, "See the table")
    expect_decks(loser, 52, 0)
    expect(log_lines(loser).filter(has_text="took 2 cards")).to_have_count(26)
    expect(play_button(loser)).to_have_count(0)


def test_a_double_war_is_shown_step_by_step(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*DOUBLE_WAR)
    page = visitors.at_table(server, game, tokens[0], reduced_motion="no-preference")
    arena = page.get_by_role("group", name="Arena")
    page.get_by_role("radio", name="2x").check()

    play_button(page).click()
    expect(arena).to_contain_text("WAR!")
    expect_battle(page, 0, "7 of spades")
    expect_battle(page, 1, "7 of hearts")

    play_button(page).click()
    expect(arena).to_contain_text("Tie number 2: 6 cards at stake")
    expect_battle(page, 0, "7 of spades", DOWN, "9 of hearts")
    expect_battle(page, 1, "7 of hearts", DOWN, "9 of diamonds")
    expect_decks(page, 23, 23)

    play_button(page).click()
    expect(arena).to_contain_text("You won the war and took 10 cards")
    expect_decks(page, 31, 21)
    expect_battle(page, 0, DOWN, DOWN, "queen of spades")
    expect(arena).not_to_contain_text("WAR!")
    expect(play_button(page)).to_be_disabled()
    story = ["drew 7♠", "drew 7♥", "war!", "drew 9♥", "drew 9♦", "war!", "drew Q♠", "drew J♠", "took 10 cards"]
    expect(log_lines(page)).to_contain_text(story[::-1])


def test_a_reload_in_mid_war_loses_nothing(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*DOUBLE_WAR)
    page = visitors.at_table(server, game, tokens[0])
    table = page.get_by_role("region", name="Table", exact=True)
    play_button(page).click()

    for caption in ("6 cards at stake", "took 10 cards"):
        play_button(page).click()
        expect(table).to_contain_text(caption)
        before = table.aria_snapshot()
        draws = log_lines(page).filter(has_text="drew")
        drawn = draws.all_text_contents()
        page.reload()
        expect(draws).to_have_text(drawn)
        expect(table.locator('[data-seat="0"]')).to_contain_text("You")
        assert table.aria_snapshot() == before


def test_the_log_holds_a_hundred_entries_and_loads_more(server: Server, visitors: Visitors) -> None:
    high, low = ROUT
    game, tokens = server.rigged_war(high[:13] + low[13:], low[:13] + high[13:])
    for _ in range(40):
        [seat] = server.http.get(f"/games/{game}").json()["active"]
        login = {"Authorization": f"Bearer {tokens[seat]}"}
        server.http.post(
            f"/games/{game}/actions", json={"action": {"type": "play_turn"}}, headers=login
        ).raise_for_status()

    page = visitors.at_table(server, game, tokens[0])
    expect(log_lines(page)).to_have_count(100)
    press(page, "Load earlier entries")
    expect(log_lines(page).filter(has_text="drew")).to_have_count(80)
    expect(page.get_by_role("button", name="Load earlier entries")).to_have_count(0)


def test_cards_fly_from_the_decks_to_the_arena_and_on_to_the_winner(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(["KS"], ["5H"])
    page = visitors.at_table(server, game, tokens[0], reduced_motion="no-preference")
    page.evaluate(FORBID_INLINE_CODE)
    page.get_by_role("region", name="Table", exact=True).evaluate(RECORD_FLIGHTS)
    play_button(page).click()
    expect(page.get_by_role("status")).to_contain_text("Waiting for")

    def stack_at(x: int, y: int) -> str:
        return str(page.evaluate(f"document.elementFromPoint({x}, {y}).closest('[data-stack]').dataset.stack"))

    assert [(f["card"], stack_at(*f["from"]), stack_at(*f["to"])) for f in page.evaluate("flights")] == [
        ("king of spades", "deck.0", "battle.0"),
        ("5 of hearts", "deck.1", "battle.1"),
        (DOWN, "battle.0", "deck.0"),
        (DOWN, "battle.1", "deck.0"),
    ]
    expect(page.locator("[data-flying]")).to_have_count(0)


def test_the_space_bar_plays_and_the_other_tab_is_called(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(["KS"], ["5H"])
    first, second = (visitors.at_table(server, game, token) for token in tokens)
    expect(play_button(second)).to_be_disabled()
    expect(second).to_have_title("War · Facedown")

    first.keyboard.press("Space")
    expect(second).to_have_title("● Your turn · War · Facedown")
    expect(second.locator("link[rel=icon]")).to_have_attribute("href", "/icon-turn.svg")
    expect(second.locator(".sr-only[aria-live]:not([role])")).to_contain_text("drew K♠")
    expect(play_button(second)).to_be_enabled()


def test_the_table_is_accessible_and_fits_the_screen(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*DOUBLE_WAR)
    page = visitors.at_table(server, game, tokens[0], viewport=NARROW, has_touch=True)
    play_button(page).tap()
    play_button(page).tap()
    expect_decks(page, 23, 23)
    expect(play_button(page)).to_be_in_viewport(ratio=1)
    assert flaws(page) == []
    assert page.evaluate("document.documentElement.scrollHeight") == 720

    press(page, "Rules")
    expect(page.get_by_role("dialog", name="How to play War")).to_contain_text("face down")
    assert flaws(page) == []


def test_a_watcher_follows_the_game_and_cannot_play(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*DOUBLE_WAR)
    watcher = visitors.at_table(server, game)
    player = visitors.at_table(server, game, tokens[0])
    play_button(player).click()
    play_button(player).click()
    expect_battle(watcher, 0, "7 of spades", DOWN, "9 of hearts")
    for button, name in zip(
        watcher.get_by_role("button").all(), ("Rules", "Mute", "Look back", "Give a name to talk"), strict=True
    ):
        expect(button).to_have_accessible_name(name)
