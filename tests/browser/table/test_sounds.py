"""The sound cues, known by the notes that the page has Chromium's own audio engine play."""

from playwright.sync_api import Page, expect

from facedown.protocol.moments import seconds_between
from tests.browser.visitors import PHONE, Visitors, frozen, press
from tests.browser.war_table import ROUT, expect_decks, play_button
from tests.support.players import Player, ok
from tests.support.stack import Server, until

LISTEN = """window.notes = []
window.AudioContext = class extends AudioContext {
    constructor() { super(); window.audio = this }
}
window.OscillatorNode = class extends OscillatorNode {
    start(when) { super.start(when); notes.push(this.frequency.value) }
}"""
TURN, CAPTURE, END = [587, 784], [330, 247], [392, 494, 587, 784]


def listening(server: Server, visitors: Visitors, game: str, token: str) -> Page:
    """A page that has been touched once, since browsers allow no sound before that."""
    page = visitors.page(server, token, viewport=PHONE, has_touch=True)
    page.add_init_script(LISTEN)
    page.goto(f"/game/{game}")
    page.get_by_role("group", name="Arena").tap()
    until(lambda: page.evaluate("window.audio?.state") == "running")
    return page


def heard(page: Page) -> list[int]:
    """The notes since the last call."""
    return list(page.evaluate("notes.splice(0)"))


def test_a_capture_your_turn_and_the_end_are_heard_unless_muted(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    ada = Player(server, token=tokens[0])
    page = listening(server, visitors, game, tokens[1])
    assert heard(page) == []

    ok(ada.act(game))
    expect_decks(page, 27, 25)
    assert heard(page) == CAPTURE + TURN
    play_button(page).tap()
    expect_decks(page, 28, 24)
    assert heard(page) == CAPTURE

    press(page, "Mute")
    ok(ada.act(game))
    expect_decks(page, 29, 23)
    assert heard(page) == []
    page.reload()
    expect(page.get_by_role("button", name="Mute")).to_have_attribute("aria-pressed", "true")

    press(page, "Mute")
    until(lambda: page.evaluate("window.audio?.state") == "running")
    ok(ada.act(game, "resign"))
    expect(page.get_by_role("dialog", name="You win!")).to_be_visible()
    assert heard(page) == END


def test_what_a_frozen_tab_missed_is_not_heard_when_it_wakes(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    ada = Player(server, token=tokens[0])
    page = listening(server, visitors, game, tokens[1])
    with frozen(page):
        until(lambda: not ada.view(game)["seats"][1]["connected"])
        moved_at = ok(ada.act(game))["updated_at"]
        # Long enough ago that no error in the page's idea of the server's time makes it news.
        until(lambda: seconds_between(moved_at, ok(ada.get("/time"))["now"]) > 2)
    expect_decks(page, 27, 25)
    assert heard(page) == []

    play_button(page).tap()
    expect_decks(page, 28, 24)
    assert heard(page) == CAPTURE
