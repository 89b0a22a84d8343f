"""Playing a card game on the generic table, and what every such table is checked for."""

import re
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import PHONE, WIDE, flaws, press
from tests.support.stack import until

on_laptop_and_phone = pytest.mark.parametrize(
    "device", [{"viewport": WIDE}, {"viewport": PHONE, "has_touch": True}], ids=["laptop", "phone"]
)

_SCROLLING = """() => [...document.querySelectorAll('.generic > *, [data-moves] > *')]
    .filter((box) => getComputedStyle(box).overflowY === 'auto')
    .filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth)
    .map((box) => box.className)"""
_PAGE_SIZE = "({width: document.documentElement.scrollWidth, height: document.documentElement.scrollHeight})"


def status(page):
    return page.get_by_role("status").first


def bar(page):
    return page.get_by_role("group", name="Your moves")


def button(page, name):
    return bar(page).get_by_role("button", name=name, exact=True)


def stack(page, name):
    return page.locator(f'[data-stack="{name}"]')


def plate(page, seat):
    return page.locator(f'[data-seat="{seat}"]')


def last_move(page):
    return page.get_by_role("group", name="Last move")


def touch(target, **options):
    """A tap on a phone, and a click elsewhere."""
    (target.tap if target.page.viewport_size == PHONE else target.click)(**options)


def tab_to(target):
    """Reaches a control by the Tab key alone."""
    for _ in range(60):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        target.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}.")


def assert_fits(page):
    """Neither the felt nor the bar of moves scrolls. The page does only on a phone, to the log below the table."""
    # The table shrinks its pieces a frame after they arrive.
    with suppress(AssertionError):
        until(lambda: not page.evaluate(_SCROLLING), 5)
    scrolling = page.evaluate(_SCROLLING)
    assert not scrolling, scrolling
    expect(page.get_by_role("region", name="Table", exact=True)).to_be_in_viewport(ratio=1)
    size = page.evaluate(_PAGE_SIZE)
    assert size == WIDE or size["width"] == page.viewport_size["width"] < WIDE["width"], size


def assert_no_flaws(page):
    """`flaws` tries both sizes by itself, so the phone's run leaves it to the laptop's."""
    if page.viewport_size == WIDE:
        found = flaws(page)
        assert not found, found


def look_back(page):
    touch(page.get_by_role("button", name="Look back"))
    past = page.get_by_role("region", name="Earlier in the game")
    expect(past).to_contain_text("Looking back: 1 move ago")
    return past


def expect_result(page, why, chart):
    result = page.get_by_role("dialog")
    expect(result).to_contain_text(why)
    expect(result.get_by_role("img", name=re.compile(f"^{re.escape(chart)}"))).to_be_visible()
    for name in ("Rematch", "Replay"):
        expect(result.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=1)
    return result


def replay_first_step(page):
    press(page, "Replay")
    step = page.get_by_role("slider", name="Step")
    expect(step).to_have_value("0")
    page.keyboard.press("ArrowRight")
    expect(step).to_have_value("1")
