import re

from playwright.sync_api import expect

from facedown.games.hearts import hearts
from tests.browser.games.card_table import (
    assert_fits,
    assert_no_flaws,
    bar,
    button,
    expect_result,
    last_move,
    look_back,
    on_laptop_and_phone,
    replay_first_step,
    stack,
    status,
    touch,
)
from tests.browser.visitors import NARROW
from tests.support.players import Player

SEED = bytes(32)
PASS = "Pass 3 cards to the left"
# Each card of a fanned hand is covered by the next, but for its left side.
CORNER = {"x": 12, "y": 24}


def cards(page, state):
    return page.locator(f'[data-mark^="hand.0/"][data-state="{state}"]')


def hand(page):
    return stack(page, "hand.0").get_by_role("img", name=re.compile(" of "))


def expect_turn(page, cards_left):
    expect(hand(page)).to_have_count(cards_left)
    expect(status(page)).to_contain_text("Your turn")
    expect(cards(page, "open").first).to_be_visible()


@on_laptop_and_phone
def test_a_deal_is_passed_and_played_to_its_end(server, visitors, device):
    game, tokens = server.rigged(hearts, ["Ada"], {"target": 0}, SEED, bots=["easy"] * 3)
    page = visitors.at_table(server, game, tokens[0], **device)
    expect(status(page)).to_have_text("Your turn: choose 3 cards to pass to the left")
    for _ in range(2):
        touch(cards(page, "open").first, position=CORNER)
    expect(bar(page)).to_contain_text("Choose 1 more card")
    expect(button(page, PASS)).to_be_disabled()
    touch(cards(page, "open").last, position=CORNER)
    expect(cards(page, "picked")).to_have_count(3)
    passed = [card.get_attribute("title") for card in cards(page, "picked").all()]
    assert_fits(page)
    assert_no_flaws(page)
    touch(button(page, PASS))

    received = stack(page, "hand.0").get_by_role("img", name=re.compile("passed to you"))
    expect(received).to_have_count(3)
    expect(stack(page, "hand.0").get_by_role("img", name=re.compile("|".join(passed)))).to_have_count(0)
    expect_turn(page, 13)
    touch(cards(page, "barred").last, force=True)
    expect(bar(page)).to_have_text(re.compile(r"^\s*You must follow suit: play one of your clubs\."))

    for left in range(13, 0, -1):
        expect_turn(page, left)
        if left == 11:
            page.reload()
            expect_turn(page, left)
            expect(last_move(page)).to_contain_text("takes the trick")
            touch(page.get_by_role("button", name="Last trick"))
            trick = page.get_by_role("dialog", name="Last trick")
            expect(trick.get_by_role("img")).to_have_count(4)
            expect(trick).to_contain_text("Ada")
            page.keyboard.press("Escape")
            look_back(page)
            page.keyboard.press("Escape")
        assert_fits(page)
        if left % 2:
            touch(cards(page, "open").last, position=CORNER)
        else:
            page.keyboard.press("ArrowRight")
            page.keyboard.press("Enter")

    result = expect_result(page, "the fewest points win", "Points (the fewest win)")
    end = Player(server).view(game)
    for seat, points in zip(end["seats"], end["result"]["scores"], strict=True):
        row = result.get_by_role("listitem").filter(has_text=seat["user"]["name"])
        expect(row).to_contain_text(f"{points} point")
        expect(row.get_by_text("Winner")).to_have_count(int(points == min(end["result"]["scores"])))

    replay_first_step(page)
    expect(page.locator('[data-stack^="hand."]').get_by_role("img", name=re.compile(" of "))).to_have_count(52 - 3)
    page.set_viewport_size(NARROW)
    assert_fits(page)
