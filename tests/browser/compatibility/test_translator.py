"""A browser's translator swaps the page's text nodes for its own. Here it translates into capitals."""

import re

import pytest
from playwright.sync_api import Page, expect

from facedown.games.catalog import installed_games
from tests.browser.visitors import Visitors
from tests.support.players import Player, ok
from tests.support.stack import Server, until

# It ignores translate="no", as some extensions do, so that clocks are swapped too.
TRANSLATE = """() => {
    function translate() {
        const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = []
        while (walker.nextNode()) texts.push(walker.currentNode)
        for (const text of texts.filter((each) => each.data.trim() && !each.parentElement.closest('font, svg'))) {
            text.replaceWith(Object.assign(document.createElement('font'), {textContent: text.data.toUpperCase()}))
        }
    }
    translate()
    new MutationObserver(translate).observe(document.body, {subtree: true, childList: true, characterData: true})
}"""
SHOWS_VERSION = "(version) => document.querySelector('[data-version]').dataset.version >= version"


def words(page: Page) -> str:
    """All that the table and its log say, apart from countdowns."""
    return re.sub(r"\d+:\d\d", "", page.get_by_role("main").text_content() or "").upper()


@pytest.mark.parametrize("kind", ["war", "zing", "splendor", "goofspiel", "phantom_go"])
def test_a_translated_table_says_what_any_other_does(server: Server, visitors: Visitors, kind: str) -> None:
    game, tokens = server.rigged(installed_games()[kind], options={"clock": {"initial": 600}})
    players = [Player(server, token=token) for token in tokens]
    translated, original = (visitors.at_table(server, game, tokens[0]) for _ in range(2))
    translated.evaluate(TRANSLATE)

    for _ in range(5):
        seat = players[0].view(game)["active"][0]
        ok(players[seat].act(game, players[seat].view(game)["legal"][0]))
        now = players[0].view(game)
        for page in (translated, original):
            page.wait_for_function(SHOWS_VERSION, arg=now["version"])
        until(lambda: words(translated) == words(original), 10)

    running = translated.get_by_role("region", name="Clocks").get_by_role("timer").nth(now["active"][0])
    expect(running).not_to_have_text(running.inner_text())
