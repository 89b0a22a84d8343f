"""Touching the generic table: what the model's tests cannot see, such as focus, previews and the bar's height."""

import re

from playwright.sync_api import expect

from facedown.games.ambush import ambush
from facedown.games.fireworks import fireworks
from facedown.games.holdem import holdem
from tests.browser.games.card_table import bar, status
from tests.browser.visitors import NARROW
from tests.support.players import Player

PHONE_BAR_PX = 96


def marks(page, stack, state):
    return page.locator(f'[data-mark^="{stack}/"][data-state="{state}"]')


def test_a_hint_is_previewed_on_a_touch_screen_and_a_barred_discard_says_why(server, visitors):
    game, tokens = server.rigged(fireworks)
    page = visitors.at_table(server, game, tokens[0], viewport=NARROW, has_touch=True)
    faces = [card["face"] for card in Player(server, token=tokens[0]).view(game)["table"]["stacks"]["hand.1"]["cards"]]

    marks(page, "hand.0", "open").first.tap()
    bar(page).get_by_role("button", name="Discard").tap(force=True)
    expect(bar(page)).to_contain_text("You cannot discard while the team has all eight hints.")

    marks(page, "hand.1", "open").first.tap()
    colour, number = faces[0]
    expect(marks(page, "hand.1", "previewed")).to_have_count(sum(colour in face for face in faces))
    bar(page).get_by_role("button", name=f"{number}s").tap()
    expect(marks(page, "hand.1", "previewed")).to_have_count(sum(number in face for face in faces))
    assert bar(page).bounding_box()["height"] <= PHONE_BAR_PX
    bar(page).get_by_role("button", name=f"Hint: {number}s").tap()
    expect(status(page)).to_contain_text("Bo")


def test_a_raise_fits_the_bar_and_says_why_an_amount_does_not(server, visitors):
    game, tokens = server.rigged(holdem)
    (seat,) = Player(server).view(game)["active"]
    page = visitors.at_table(server, game, tokens[seat], viewport=NARROW)
    amount = bar(page).get_by_role("textbox")

    amount.fill("1")
    amount.press("Enter")
    expect(bar(page)).to_contain_text("The least is 40.")
    amount.fill(" 1,000 ")
    expect(bar(page).get_by_role("button", name="Raise to 1,000")).to_be_enabled()
    assert bar(page).bounding_box()["height"] <= PHONE_BAR_PX
    amount.press("Enter")
    expect(page.get_by_role("region", name="Game log")).to_contain_text("raises to 1,000")


def test_an_army_is_arranged_and_marched_by_keyboard_while_the_other_seat_moves(server, visitors):
    game, tokens = server.rigged(ambush)
    ada, bo = (Player(server, token=token) for token in tokens)
    page = visitors.at_table(server, game, tokens[0])
    pieces = page.get_by_role("button", name=re.compile("^Swap: "))
    expect(pieces).to_have_count(16)

    for key in ("ArrowRight", "Enter", "ArrowLeft", "ArrowUp"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name=re.compile("^Swap: a2"))).to_be_focused()
    held = marks(page, "board", "picked").get_attribute("data-mark")
    bo.act(game, bo.view(game)["legal"][0])
    expect(page.get_by_role("region", name="Game log")).to_contain_text("Bo has set up.")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name=re.compile("^Swap: a2"))).to_have_attribute("data-mark", held)

    drawn = {name.split(",")[0][-2:]: name for name in (piece.get_attribute("aria-label") for piece in pieces.all())}
    bar(page).get_by_role("button", name="Ready").press("Enter")
    expect(bar(page)).to_contain_text("the higher number wins")
    for card in ada.view(game)["table"]["stacks"]["board"]["cards"][:16]:
        assert card["face"] in drawn[f"{'abcdefgh'[card['at'] % 8]}{card['at'] // 8 + 1}"].lower()

    marks(page, "board", "open").first.press("Enter")
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(status(page)).to_contain_text("Bo")
    expect(bar(page)).to_be_focused()
