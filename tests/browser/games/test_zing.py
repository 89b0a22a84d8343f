import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from facedown.games.zing import rules, zing
from facedown.kit import BOX
from tests.browser.visitors import NARROW, WIDE, flaws, press, start_game
from tests.support.players import Player, ok

# Bo holds 7H 7S 5C 9C and leads; Ada holds 7D 2C QS 10D; the pile is 3H 8H 4H 5D.
STOCK = ["7H", "7S", "7D", "2C", "5C", "9C", "QS", "10D", "JS", "4H", "8H", "3H", "5D"]


def playable(page):
    return page.get_by_role("group", name="Your hand").locator("[aria-disabled=false]")


def table_of(page):
    return page.get_by_role("region", name="Table", exact=True)


def sheet_of(page):
    return page.get_by_role("region", name="Score sheet")


def play(game, player, card=None):
    return ok(player.act(game, {"type": "play", "card": card} if card else player.view(game)["legal"][0]))


def known_deal(server):
    def setup(table):
        middle = [face for face in table.faces(BOX) if face not in (*STOCK, "AS")]
        table.move(BOX, [*STOCK, *middle, "AS"]).under("stock")
        table.enter("play")
        rules.open_deal(table)

    game, tokens = server.rigged(replace(zing, setup=setup), seed=bytes(32))
    return game, *(Player(server, token=token) for token in tokens)


@pytest.mark.parametrize(
    ("seats", "size"),
    [(2, WIDE), (4, WIDE), (2, NARROW), (4, NARROW)],
    ids=["2-wide", "4-wide", "2-narrow", "4-narrow"],
)
def test_a_whole_game_from_the_lobby(server, visitors, seats, size):
    page = visitors.in_lobby(server, "Ada", viewport=size, has_touch=True)
    start_game(page, "Zing", players=seats, fill={"Target": "0"})

    for turn in range(48 // seats):
        expect(playable(page)).to_have_count(4 - turn % 4)
        assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
        if turn % 4 == 0:
            page.keyboard.press("4")
        elif turn % 4 == 1:
            playable(page).first.press("Enter")
        elif size is NARROW:
            playable(page).last.tap()
        else:
            playable(page).last.click()

    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text("after 1 deal")
    end = ok(server.http.get(f"/games/{page.url.rpartition('/')[2]}"))
    best_first = sorted(end["result"]["scores"], reverse=True)
    expect(dialog.get_by_role("listitem")).to_contain_text([f"{score} point" for score in best_first])
    press(page, "See the table")
    expect(sheet_of(page).get_by_role("img")).to_have_count(52)
    [line] = end["table"]["vars"]["sheet"]
    cells = [side[column] for side in line for column in ("points", "majority", "zings", "total")]
    expect(sheet_of(page).locator("tbody td")).to_have_text(list(map(str, cells)))


def test_a_zing_is_called_leaves_its_marker_and_outlasts_a_reload(server, visitors):
    game, ada, bo = known_deal(server)
    page = visitors.at_table(server, game, ada.token, reduced_motion="no-preference")
    stock = "Stock: 40 cards, showing the jack of spades, showing the ace of spades"
    expect(page.get_by_role("img", name=stock)).to_be_visible()
    expect(playable(page)).to_have_count(0)

    play(game, bo, "5C")
    expect(table_of(page)).to_contain_text("Bo played 5♣ and took 5 cards")
    press(page, "Play the 7 of diamonds")
    expect(page.get_by_role("status")).to_contain_text("Waiting for Bo")
    play(game, bo, "7S")
    for _ in range(2):
        expect(page.get_by_role("img", name="Won by Bo: 7 cards, showing the 7 of spades")).to_be_visible()
        expect(page.locator("[data-call]")).to_have_text("Zing!+10")
        expect(table_of(page)).to_contain_text("Bo played 7♠: Zing! 10 points")
        expect(page.get_by_role("region", name="Game log")).to_contain_text("Bo played 7♠: Zing! 10 points")
        page.reload()
    expect(playable(page)).to_have_count(3)
    # Otherwise axe would measure colours halfway through their change to the other scheme.
    page.emulate_media(reduced_motion="reduce")
    assert flaws(page) == []


def test_a_scored_deal_stays_on_show_until_it_is_put_away(server, visitors):
    game, ada, bo = known_deal(server)
    for turn in range(47):
        play(game, ada if turn % 2 else bo)
    page = visitors.at_table(server, game, ada.token)
    playable(page).click()

    expect(sheet_of(page)).to_be_visible()
    page.reload()
    ours, theirs = ada.view(game)["table"]["vars"]["sheet"][0]
    expect(sheet_of(page).get_by_role("heading")).to_have_text(f"After deal 1: {ours['total']} to {theirs['total']}")
    expect(page.get_by_role("group", name="Laid open: You").get_by_role("img")).to_have_count(ours["cards"])
    expect(sheet_of(page).get_by_role("columnheader", name="Cards", exact=True)).to_have_count(0)
    expect(sheet_of(page)).to_contain_text(f"{ours['cards']} cards taken")
    expect(sheet_of(page)).to_contain_text(f"Card points {ours['points']} + most cards {ours['majority']}")
    assert flaws(page) == []

    page.keyboard.press("1")
    page.keyboard.press("Enter")
    expect(table_of(page)).to_contain_text("Deal 2: Bo dealt")
    expect(playable(page)).to_have_count(4)
    page.keyboard.press("1")
    expect(page.get_by_role("status")).to_contain_text("Waiting for Bo")
    page.keyboard.press("Enter")
    expect(sheet_of(page)).to_be_visible()
    page.keyboard.press("Escape")
    expect(sheet_of(page)).to_have_count(0)


def test_four_sit_round_a_table_that_fits_and_a_watcher_sees_no_hand(server, visitors):
    game, tokens = server.rigged(zing, ["Ada", "Bo", "W" * 32, "Di"], seed=bytes(32))
    page = visitors.at_table(server, game, tokens[1], viewport=NARROW)
    expect(playable(page).last).to_be_in_viewport(ratio=0.99)
    assert flaws(page) == []
    assert page.evaluate("document.documentElement.scrollHeight") == WIDE["height"]
    right, own, left, top = (page.locator(f'[data-stack="hand.{seat}"]').bounding_box() for seat in range(4))
    assert left["x"] < top["x"] < right["x"]
    assert top["y"] < left["y"] < own["y"]
    press(page, "Rules")
    expect(page.get_by_role("dialog", name="How to play Zing")).to_contain_text("lone jack")

    watcher = visitors.at_table(server, game)
    hands = watcher.get_by_role("group", name=re.compile("hand: 4 cards"))
    expect(hands).to_have_count(4)
    expect(hands.locator("svg")).to_have_count(0)
    play(game, Player(server, token=tokens[1]))
    expect(table_of(watcher)).to_contain_text("Bo played")


def test_the_waiting_room_shows_who_partners_whom_and_the_rules_say_that_they_go_on(server, visitors):
    ada = Player(server, "Ada")
    game = ada.open("zing", seats=4)
    ok(Player(server, "Bo").post(f"/games/{game}/join", seat=1))
    page = visitors.page(server, Player(server, "Cy").token, viewport=NARROW)
    page.goto(f"/game/{game}")
    adas_side = page.get_by_role("list", name="These play as partners").filter(has_text="Ada")
    adas_side.get_by_role("button", name="Take this seat").click()
    expect(page.get_by_role("list", name="You and your partner").get_by_role("listitem")).to_contain_text(["Ada", "Cy"])
    expect(page.get_by_role("list", name="Your opponents").get_by_role("listitem")).to_contain_text(["Bo", "is free"])
    assert ada.view(game)["seats"][2]["user"]["name"] == "Cy"

    press(page, "Rules")
    read_on, ending = page.get_by_role("button", name="Read on"), page.get_by_text("The deal moves on")
    expect(read_on).to_be_in_viewport(ratio=1)
    picture_top = page.get_by_role("figure").get_by_text("Your turn: play a card")
    expect(picture_top).to_be_in_viewport()
    read_on.click()
    expect(picture_top).not_to_be_in_viewport()
    ending.evaluate("(text) => text.closest('[tabindex]').scrollBy(0, 10_000)")
    expect(read_on).to_have_count(0)
    assert flaws(page) == []
    page.keyboard.press("Escape")
    assert flaws(page) == []
