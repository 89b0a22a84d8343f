"""Marks, boards, secret turns and shared results on the generic table."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from facedown.games.ambush import PIECES, ambush
from facedown.games.fireworks import fireworks
from facedown.games.werewolf import werewolf
from tests.browser.visitors import NARROW, flaws, press
from tests.support.players import Player, ok


def status(page):
    return page.get_by_role("status").first


def test_a_hint_marks_hidden_cards_and_a_shared_result_is_a_score(server, visitors):
    def setup(table):
        table.move("box", ["R1", "G1"]).to("hand.1")
        table.move("box", "B1").to("hand.0")
        table.move_all("box").to("deck")
        table.set("turns_left", 2)
        table.enter("play")
        table.ask(0)

    game, tokens = server.rigged(replace(fireworks, setup=setup))
    page = visitors.at_table(server, game, tokens[1], viewport=NARROW)
    ok(Player(server, token=tokens[0]).act(game, {"type": "hint", "seat": 1, "about": "G"}))
    hand = page.locator('[data-stack="hand.1"]')
    expect(hand.get_by_role("button", name="face-down card; not green")).to_be_visible()
    hand.get_by_role("button", name="face-down card; known to be green").click()
    press(page, "Play")

    expect(page.get_by_role("dialog").get_by_role("heading")).to_have_text("Final score: 1")
    expect(page.get_by_role("dialog")).to_contain_text("the team scores 1 of 25")
    page.goto("/games")
    expect(page.get_by_role("link", name=re.compile("^Score 1 Fireworks"))).to_be_visible()


def test_a_night_names_nobody_and_a_seat_that_is_out_just_watches(server, visitors):
    def setup(table):
        for seat, role in enumerate(["wolf", "villager", "villager", "seer", "villager"]):
            table.move("box", role).to(f"role.{seat}")
        table.knock_out(2)
        table.enter("night")
        table.ask(0, secretly="wolves")

    names = ("Ada", "Bo", "Cy", "Di", "Ed")
    game, tokens = server.rigged(replace(werewolf, setup=setup), names, {"night_seconds": 300})
    wolf, villager, dead = (visitors.at_table(server, game, token) for token in tokens[:3])
    expect(status(wolf)).to_have_text("Your turn, in secret: choose a player to bite")
    press(wolf, "Bite: Di")
    wolf.get_by_role("button", name=re.compile("^Bite .?Di")).click()
    expect(wolf.get_by_role("group", name="Last move")).to_have_text("Ada wants to bite Di.")

    for page in (wolf, villager):
        expect(status(page)).to_have_text("It is night. Wait for the dawn")
        expect(page.get_by_role("timer")).to_be_visible()
        expect(page.get_by_role("region", name="Table")).not_to_contain_text(re.compile("to play|Wolves"))
        expect(page.locator('[data-seat="2"]').get_by_role("img", name="Dead")).to_be_visible()
        expect(page.get_by_role("button", name="Resign")).to_be_visible()
    expect(villager.get_by_role("main")).not_to_contain_text(re.compile("bite|Wolf|made a move"))
    expect(status(dead)).to_have_text("You are dead, and can stay to watch")
    expect(dead.get_by_role("button", name="Resign")).to_have_count(0)


def test_the_second_seat_plays_a_board_from_its_own_side(server, visitors):
    game, tokens = server.rigged(ambush)
    ada, bo = (Player(server, token=token) for token in tokens)
    for player in (ada, bo):
        ok(player.act(game, {"type": "deploy", "pieces": PIECES}))
    ok(ada.act(game, {"type": "march", "from": [0, 1], "to": [0, 2]}))
    page = visitors.at_table(server, game, tokens[1], viewport=NARROW)

    expect(page.locator("[data-square]").first).to_have_attribute("data-square", "h1")
    expect(page.get_by_role("img", name=re.compile(", blocked$"))).to_have_count(4)
    expect(page.get_by_role("img", name="a3, red face-down card; moved")).to_be_visible()
    press(page, "March: a7, blue general, strength 7")
    press(page, "March: a6, empty")
    expect(page.get_by_role("img", name=re.compile("^a6, blue general"))).to_be_visible()
    assert flaws(page) == []
