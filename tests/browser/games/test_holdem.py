import re
from dataclasses import replace

from playwright.sync_api import expect

from facedown.games.holdem import holdem, play_on, start_hand
from tests.browser.games.card_table import (
    assert_fits,
    assert_no_flaws,
    bar,
    button,
    expect_result,
    last_move,
    look_back,
    on_laptop_and_phone,
    plate,
    replay_first_step,
    stack,
    status,
    tab_to,
    touch,
)
from tests.browser.visitors import press
from tests.games.holdem.hands import CALL, CHECK, FOLD, raise_to, stack_the_deck
from tests.support.players import Player, ok

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")
HOLES = ["KS KH", "AS AH", "QS QH", "2C 3C", "2D 3D", "2H 3H", "2S 3S", "4C 4D", "4H 4S"]


def setup(table):
    """Bo has the best cards but only 100 chips, and Ada has the next best."""
    for seat in table.seats:
        table.set(f"chips.{seat}", 100 if seat == 1 else 1000)
    table.set("hands", table.options.hands)
    table.enter("betting")
    big_blind = start_hand(table)
    stack_the_deck(table, HOLES, "5C 5D 9H JC 7S")
    play_on(table, big_blind)


def heap(page, name):
    return page.get_by_role("img", name=name, exact=True)


@on_laptop_and_phone
def test_nine_seats_play_to_the_end_with_a_side_pot(server, visitors, device):
    game, tokens = server.rigged(replace(holdem, setup=setup), NAMES, {"hands": 2})

    def rivals(*actions):
        for action in actions:
            (seat,) = Player(server).view(game)["active"]
            assert seat != 0
            ok(Player(server, token=tokens[seat]).act(game, action))

    page = visitors.at_table(server, game, tokens[0], **device)
    amount, slider = bar(page).get_by_role("textbox"), bar(page).get_by_role("slider")
    expect(status(page)).to_contain_text("Waiting for Di")
    for seat, badge in enumerate(("D", "SB", "BB")):
        expect(plate(page, seat).get_by_text(badge, exact=True)).to_be_visible()
    expect(page.get_by_text("Hand 1 of 2 · Big blind 20")).to_be_visible()
    expect(stack(page, "hole.1").get_by_role("img")).to_have_count(0)
    assert_fits(page)

    rivals(CALL, *[FOLD] * 5)
    expect(status(page)).to_have_text("Your turn: 20 to stay in.")
    expect(page).to_have_title(re.compile("Your turn"))
    expect(plate(page, 4)).to_contain_text("Folded")
    for name, to in (("All in", "1,000"), ("Pot", "90"), ("½ pot", "55"), ("Min", "40")):
        touch(button(page, name))
        expect(button(page, f"Raise to {to}")).to_be_enabled()
    amount.fill("39")
    touch(button(page, "Raise to 39"), force=True)
    expect(bar(page)).to_contain_text("The least is 40.")
    amount.fill("150")
    assert_fits(page)
    touch(button(page, "Raise to 150"))
    expect(heap(page, "Bet: 150")).to_be_visible()

    rivals(CALL, CALL, FOLD, CHECK)
    page.reload()
    expect(last_move(page)).to_have_text("Cy checks.")
    expect(status(page)).to_have_text("Your turn: check or bet. Your hand: two pair, kings and fives.")
    expect(plate(page, 1)).to_contain_text("All in")
    for pot in ("Pot: 320", "Side pot: 100"):
        expect(heap(page, pot)).to_be_in_viewport(ratio=1)
    assert_fits(page)
    assert_no_flaws(page)
    expect(look_back(page).get_by_role("img", name="9 of hearts")).to_be_visible()
    page.keyboard.press("Escape")

    touch(slider)
    assert 300 < int(amount.input_value()) < 600
    for key in ("Home", *["ArrowRight"] * 5):
        slider.press(key)
    tab_to(button(page, "Bet 25"))
    page.keyboard.press("Enter")
    expect(heap(page, "Bet: 25")).to_be_visible()

    rivals(CALL, CHECK)
    expect(heap(page, "Side pot: 150")).to_be_visible()
    expect(status(page)).to_contain_text("Your turn")
    tab_to(button(page, "Check"))
    page.keyboard.press("Enter")
    expect(stack(page, "board").get_by_role("img")).to_have_count(5)

    rivals(raise_to(825))
    touch(button(page, "Raise"), force=True)
    expect(bar(page)).to_contain_text("You have too few chips to raise.")
    assert_fits(page)
    touch(button(page, "Call 825, all in"))
    expect(last_move(page)).to_contain_text("Bo wins 320: Two pair, aces and fives.")
    expect(last_move(page)).to_contain_text("Ada wins 1,800 from side pot 1: Two pair, kings and fives.")
    for seat, text in enumerate(("1,800", "320", "Out")):
        expect(plate(page, seat)).to_contain_text(text)
    assert_fits(page)
    touch(page.get_by_role("button", name="Last hand"))
    expect(page.get_by_role("dialog", name="Last hand").get_by_role("img")).to_have_count(5 + 3 * 2)
    expect(page.get_by_role("dialog", name="Last hand")).to_contain_text("Two pair, queens and fives.")
    page.keyboard.press("Escape")

    rivals(*[FOLD] * 4)
    expect(last_move(page)).to_contain_text("Earlier: Bo wins 320")
    touch(button(page, "Fold"))
    expect(plate(page, 0)).to_contain_text("Folded")
    rivals(FOLD, FOLD)
    result = expect_result(page, "the most chips win", "Chips")
    expect(result.get_by_role("listitem").first).to_contain_text(re.compile("Ada.*Winner.*1,800 chips"))
    expect(result.get_by_role("listitem").last).to_contain_text(re.compile("Cy.*Out"))
    press(page, "See the table")
    assert_fits(page)

    replay_first_step(page)
    expect(stack(page, "hole.1").get_by_role("img", name="ace of spades")).to_be_visible()
    expect(last_move(page)).to_have_text("Di calls 20.")
