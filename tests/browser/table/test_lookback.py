import re

from playwright.sync_api import expect

from tests.browser.visitors import NARROW, flaws, press
from tests.browser.war_table import ROUT, auto_play, expect_decks, play_button
from tests.support.players import Player, ok, rigged_war, started
from tests.support.stack import until

# Notes the pitch of every note that is struck.
LISTENER = """
window.notes = []
const start = OscillatorNode.prototype.start
OscillatorNode.prototype.start = function (at) { notes.push(this.frequency.value); start.call(this, at) }
const Plain = AudioContext
AudioContext = class extends Plain { constructor() { super(); window.audio = this } }
"""
TURN, CAPTURE, END = [587, 784], [330, 247], [392, 494, 587, 784]


def past_of(page):
    return page.get_by_role("region", name="Earlier in the game")


def table_of(page):
    return page.get_by_role("region", name="Table", exact=True)


def move(game, player):
    return ok(player.act(game, player.view(game)["legal"][0]))


def test_a_look_back_while_the_opponent_moves(server, visitors):
    game, ada, bo = started(server, "zing", seats=2)
    mover, me = (ada, bo) if ada.view(game)["legal"] else (bo, ada)
    page = visitors.at_table(server, game, me.token, has_touch=True)
    move(game, mover)
    move(game, me)
    hand, past = page.get_by_role("group", name="Your hand").locator("[data-card]"), past_of(page)
    expect(hand).to_have_count(3)
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    page.keyboard.press("ArrowLeft")
    expect(past).to_contain_text("Looking back: 1 move ago")
    expect(past.get_by_role("status")).to_contain_text("Now · Waiting for")
    expect(hand).to_have_count(4)
    expect(table_of(page)).to_be_hidden()

    move(game, mover)
    expect(past).to_contain_text("Looking back: 2 moves ago · 1 new move")
    expect(past.get_by_role("status")).to_have_text("Now · Your turn: play a card")
    page.keyboard.press("1")
    hand.last.click(force=True)
    past.get_by_role("button", name="Earlier").tap()
    expect(past).to_contain_text("3 moves ago")
    expect(hand).to_have_count(4)
    assert flaws(page) == []
    assert len(me.view(game)["legal"]) == 3
    assert not [url for url in asked if "as=" in url]

    page.keyboard.press("Escape")
    expect(past).to_be_hidden()
    expect(hand).to_have_count(3)
    page.keyboard.press("1")
    expect(hand).to_have_count(2)
    press(page, "Look back")
    press(page, "Later")
    expect(table_of(page)).to_be_visible()
    press(page, "Look back")
    expect(past).to_be_visible()
    ok(mover.act(game, "resign"))
    expect(page.get_by_role("dialog")).to_contain_text("You win!")
    expect(past).to_have_count(0)


def test_a_half_made_move_outlasts_a_look_back(server, visitors):
    game, ada, bo = started(server, "splendor", seats=2)
    first, me = (ada, bo) if ada.view(game)["legal"] else (bo, ada)
    move(game, first)
    page = visitors.at_table(server, game, me.token)
    page.keyboard.press("5")
    chosen = table_of(page).aria_snapshot()
    page.keyboard.press("ArrowLeft")
    expect(past_of(page)).to_be_visible()
    page.keyboard.press("4")
    page.keyboard.press("Escape")
    expect(table_of(page)).to_be_visible()
    assert table_of(page).aria_snapshot() == chosen
    page.keyboard.press("Escape")
    assert table_of(page).aria_snapshot() != chosen


def test_sounds_and_their_mute(server, visitors):
    game, ada, bo = rigged_war(server, *ROUT)
    page = visitors.page(server, ada.token, viewport=NARROW)
    page.add_init_script(LISTENER)
    page.goto(f"/game/{game}")
    mute = page.get_by_role("button", name="Mute")

    def heard(steps):
        for _ in range(steps):
            ok((ada, bo)[ada.view(game)["active"][0]].act(game))
        deck = ada.view(game)["table"]["stacks"]["deck.0"]["count"]
        expect(page.locator(f'[aria-label="Table"] [aria-label$=": {deck} cards"]')).to_be_attached()
        return page.evaluate("notes.splice(0)")

    mute.click()
    page.reload()
    expect(mute).to_have_attribute("aria-pressed", "true")
    assert heard(2) == []
    mute.click()
    page.wait_for_function("() => window.audio?.state === 'running'")
    assert (heard(1), heard(1)) == (CAPTURE, CAPTURE + TURN)
    press(page, "Look back")
    expect(past_of(page)).to_be_visible()
    assert heard(2) == []
    press(page, "Back to now")

    auto_play(page)
    expect_decks(page, 33, 19)
    press(page, "Look back")
    ok(bo.act(game))
    expect(past_of(page)).to_contain_text("2 new moves")
    press(page, "Back to now")
    ok(bo.act(game))
    expect_decks(page, 37, 15)
    expect(play_button(page)).to_be_in_viewport()
    ok(bo.act(game, "resign"))
    expect(page.get_by_role("dialog")).to_be_visible()
    assert page.evaluate("notes") == END


def test_the_result_charts_the_game_and_moves_no_button(server, visitors):
    game, ada, bo = rigged_war(server, *ROUT)
    for player in (ada, bo, ada):
        ok(player.act(game))
    ok(bo.act(game, "resign"))
    page, held = visitors.page(server, ada.token, viewport=NARROW), []
    page.route("**/updates?*as=all", lambda route: held.append(route))

    def request_for_the_game():
        # Playwright hands over requests only during a call to the page.
        return until(lambda: page.title() and held).pop()

    page.goto(f"/game/{game}")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("Drawing the chart")
    request_for_the_game().abort()
    place = dialog.get_by_role("button", name="Replay").bounding_box()
    request_for_the_game().continue_()
    story = "Deck sizes over 3 moves. Ada: from 26 to 29. Bo: from 26 to 23."
    expect(dialog.get_by_role("img", name=story)).to_be_visible()
    assert dialog.get_by_role("button", name="Replay").bounding_box() == place


def test_your_games(server, visitors):
    ada, bo = Player(server, "Ada"), Player(server, "Bo")
    for _ in range(10):
        ok(ada.act(ada.open(bots=["easy"]), "resign"))
    won = ada.open("zing", seats=2, options={"unlisted": True})
    ok(bo.post(f"/games/{won}/join"))
    ok(bo.act(won, "resign"))
    running = ada.open(bots=["easy"])
    page = visitors.page(server, ada.token)
    page.goto("/lobby")
    page.get_by_role("link", name="Your games").click()
    page.reload()

    tally = page.get_by_role("region", name="Tally").get_by_role("cell")
    # The game against a person comes first, and then those against bots.
    expect(tally).to_have_text(["1", "0", "0", "0", "0", "10"])
    expect(page.get_by_role("region", name="Running")).to_contain_text("Your turn")
    rows = page.get_by_role("region", name="Finished").get_by_role("listitem")
    expect(rows).to_have_count(10)
    expect(rows.first).to_contain_text(re.compile(r"Won\s*Zing\s+with Bo\s*Unlisted · Bo resigned"))
    assert flaws(page) == []
    press(page, "Older")
    expect(rows).to_have_text([re.compile(r"Lost\s*War.*You resigned")])
    ok(ada.act(running, "resign"))
    expect(tally.nth(5)).to_have_text("11")
    page.get_by_label("Game", exact=True).select_option("zing")
    expect(rows).to_contain_text(["Zing"])
    rows.get_by_role("link", name="Replay").click()
    expect(page.get_by_role("slider", name="Step")).to_be_visible()
    assert f"/game/{won}" in page.url
