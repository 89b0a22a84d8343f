import re
from dataclasses import replace

from playwright.sync_api import expect

from facedown.games.fireworks import CARDS, fireworks
from facedown.kit import BOX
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
    tab_to,
    touch,
)
from tests.browser.visitors import NARROW, PHONE, WIDE
from tests.support.players import Player, ok


def late_game(*hands, built, deck):
    """`built` names the top card of each firework. All the cards that are not named have been discarded."""

    def setup(table):
        for seat, hand in enumerate(hands):
            table.move(BOX, hand.split()).to(f"hand.{seat}")
        for colour, top in built.split():
            table.move(BOX, [f"{colour}{number}" for number in range(1, int(top) + 1)]).to(f"firework.{colour}")
        table.move(BOX, deck.split()).under("deck")
        table.shuffle(BOX)
        table.move_all(BOX).to("discards")
        table.enter("play")
        table.ask(0)

    return replace(fireworks, setup=setup)


def card(page, seat, at):
    return stack(page, f"hand.{seat}").get_by_role("button").nth(at)


def labels(cards):
    return [each.get_attribute("aria-label") for each in cards.all()]


def in_last_hint(page, seat):
    return stack(page, f"hand.{seat}").get_by_role("img", name=re.compile("in the last hint"))


@on_laptop_and_phone
def test_two_finish_the_fireworks(server, visitors, device):
    rigged = late_game("R1 G1 Y1 W1 B5", "W5 G1 B1 W2 R2", built="R5 Y5 G5 W4 B4", deck="Y2 G2 B2 R3")
    game, tokens = server.rigged(rigged)
    page, bo = visitors.at_table(server, game, tokens[0], **device), Player(server, token=tokens[1])
    expect(status(page)).to_have_text("Your turn: pick a card of yours, or a partner’s to give a hint")
    expect(card(page, 0, 4)).to_have_accessible_name("Play: Hand 5, face-down card")
    discards = labels(stack(page, "discards").get_by_role("img"))
    order = [f"{values['colour']} {values['number']}" for values in CARDS.values.values()]
    assert len(discards) == 13 and discards == sorted(discards, key=order.index)

    touch(card(page, 0, 0))
    touch(button(page, "Discard"), force=True)
    expect(bar(page)).to_contain_text("You cannot discard while the team has all eight hints.")

    touch(card(page, 1, 0))
    previewed = stack(page, "hand.1").get_by_role("button", name=re.compile("pointed at$"))
    expect(previewed).to_have_count(2)
    touch(bar(page).get_by_role("button", name="5s"))
    expect(previewed).to_have_accessible_name("Hint: white 5; pointed at")
    assert_fits(page)
    touch(button(page, "Hint: 5s"))
    expect(in_last_hint(page, 1)).to_have_accessible_name(re.compile("^white 5; known to be 5s"))
    expect(status(page)).to_contain_text("Waiting for Bo")

    ok(bo.act(game, {"type": "hint", "seat": 0, "about": "R"}))
    expect(in_last_hint(page, 0)).to_have_accessible_name(re.compile("known to be red"))
    tab_to(card(page, 0, 0))
    page.keyboard.press("Enter")
    tab_to(button(page, "Play"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("img", name="Fuses: 2")).to_be_visible()

    ok(bo.act(game, {"type": "hint", "seat": 0, "about": "B"}))
    page.reload()
    expect(last_move(page)).to_contain_text(re.compile("Ada tries .* burns a fuse.*Bo shows Ada which cards are blue"))
    expect(in_last_hint(page, 0)).to_have_accessible_name("face-down card; known to be blue; not red; in the last hint")
    assert_fits(page)
    assert_no_flaws(page)
    expect(in_last_hint(look_back(page), 0)).to_have_count(0)
    page.keyboard.press("Escape")
    touch(card(page, 0, 0))
    touch(button(page, "Discard"))
    expect(last_move(page)).to_contain_text("Ada discards a green 1.")

    ok(bo.act(game, {"type": "play", "at": 0}))
    touch(stack(page, "hand.0").get_by_role("button", name=re.compile("known to be blue")))
    touch(button(page, "Play"))
    result = expect_result(page, "All five fireworks are complete: a perfect 25.", "Cards in the fireworks")
    expect(result.get_by_role("listitem")).to_contain_text(["Ada", "Bo"])
    replay_first_step(page)
    expect(stack(page, "hand.0").get_by_role("img").last).to_have_accessible_name("blue 5")
    expect(in_last_hint(page, 1)).to_have_count(1)


def test_five_hands_and_many_discards_fit_and_a_shared_result_is_a_score(server, visitors):
    hands = ["R2 G1 Y1 W1", "B1 R3 G2 Y2", "W2 B2 R4 G3", "Y3 W3 B3 R5", "G4 Y4 W4 B4"]
    game, tokens = server.rigged(late_game(*hands, built="R1 Y1 G1 W1", deck="B5"), ("Ada", "Bo", "Cy", "Di", "Ed"))
    players = [Player(server, token=token) for token in tokens]
    page = visitors.at_table(server, game, tokens[0], viewport=PHONE, has_touch=True)
    expect(stack(page, "discards").get_by_role("img")).to_have_count(25)
    touch(card(page, 0, 0))
    touch(button(page, "Play"))
    expect(last_move(page)).to_contain_text("Everybody has one more turn.")
    for seat in (1, 2, 3, 4):
        ok(players[seat].act(game, {"type": "hint", "seat": (seat + 1) % 5, "about": "2341"[seat - 1]}))
    expect(page.get_by_text("Turns left: 1")).to_be_visible()
    assert_fits(page)
    page.set_viewport_size(NARROW)
    assert_fits(page)
    page.set_viewport_size(WIDE)
    expect(page.locator('[data-form="wide"]')).to_be_visible()
    assert_fits(page)

    touch(card(page, 0, 0))
    touch(button(page, "Discard"))
    result = expect_result(page, "the team scores 5 of 25", "Cards in the fireworks")
    expect(result.get_by_role("heading")).to_have_text("Final score: 5")
    page.goto("/games")
    expect(page.get_by_role("link", name=re.compile("^Score 5 Fireworks"))).to_be_visible()
