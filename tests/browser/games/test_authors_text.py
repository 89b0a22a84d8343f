"""Whatever an author writes in labels and on faces stays text, and leaves the table in its place."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from facedown.kit import Deck, Stack, Variable
from tests.browser.games.errands import errands
from tests.browser.visitors import NARROW, PHONE, WIDE
from tests.support.stack import until

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
SCROLLERS = "html, .generic .overflow-auto, [data-moves] > *"
NONE_SCROLLS_SIDEWAYS = "(boxes) => boxes.every((box) => box.scrollWidth <= box.clientWidth)"
DRAWS = ["number", "chips", "tokens", "badge", "note", "headline"]


def worded(text):
    """Errands, with the text wherever an author can put one."""
    variables = [
        Variable(f"{draw}_{'own' if per_seat else 'shared'}", 3, per_seat=per_seat, seen_by="everyone", label=text)
        for draw in DRAWS
        for per_seat in (False, True)
    ]
    look = {
        "decks": {"cards": {"faces": {"ant": {"title": text, "text": text, "corner": text[:8]}}}},
        "stacks": {"hand": {"help": text}},
        "variables": {each.name: {"draw": each.name.split("_")[0]} for each in variables},
        "actions": {"pay": {"label": text, "fields": {"amount": {"label": text}}}},
        "phases": {"play": {"prompt": text, "waiting": text}},
        "talk": {"phrases": [text]},
    }
    stacks = [Stack("hand", everyone="faces", label=text)]
    return replace(errands, decks=[Deck("cards", ["ant", "ant", text])], stacks=stacks, variables=variables, look=look)


@pytest.mark.parametrize("text", [MARKUP, "W" * 100, "\u202eשלום עולם \u2067مرحبا"], ids=["markup", "long", "rtl"])
def test_it_stays_text_and_inside_the_table(server, visitors, text):
    game, tokens = server.rigged(worded(text), ("Ada", "Bo", "Cy"))
    page = visitors.at_table(server, game, tokens[0])
    table = page.get_by_role("region", name="Table", exact=True)
    expect(table.get_by_role("button", name="Say")).to_be_visible()
    expect(table).to_contain_text(MARKUP if text == MARKUP else text[1:5])
    expect(table.locator("img[src=x], b:text-is('bold')")).to_have_count(0)

    for size in (WIDE, PHONE, NARROW):
        page.set_viewport_size(size)
        until(lambda: page.locator(SCROLLERS).evaluate_all(NONE_SCROLLS_SIDEWAYS))
        expect(table.get_by_role("group", name="Your moves")).to_be_in_viewport(ratio=1)
        name, figure = (table.locator("[data-seat='0']").locator(each).first for each in (".name", "b"))
        assert name.evaluate("(name) => getComputedStyle(name).direction") == "ltr"
        expect(figure).to_have_text("3")
