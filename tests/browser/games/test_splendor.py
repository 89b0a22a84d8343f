import re
from dataclasses import replace
from random import Random

import pytest
from playwright.sync_api import expect

from facedown.games.splendor import splendor
from facedown.games.splendor.components import TOKENS
from facedown.kit import BOX
from facedown.kit.bots.thinking import think
from facedown.kit.rules.actions import dump_action
from tests.browser.visitors import NARROW, WIDE, flaws, press
from tests.support.players import Player, ok
from tests.support.stack import until

MARKS = """() => Object.fromEntries(Object.entries({
    marked: '[data-face].marked', usable: '[data-face]:not([aria-disabled=true])'
}).map(([name, query]) => [name, [...document.querySelectorAll(query)].map((each) => each.dataset.face).sort()]))"""
RECORD_FLIGHTS = """(table) => {
    window.flights = 0
    new MutationObserver((changes) => {
        const added = changes.flatMap((change) => [...change.addedNodes])
        window.flights += added.filter((node) => node.dataset?.flying === '').length
    }).observe(table, {childList: true})
}"""


def arranged(server, stacks, names=("Ada", "Bo")):
    """A table that holds these stacks and nothing else."""

    def setup(table):
        for stack, faces in stacks.items():
            table.move(BOX, faces.split()).to(stack)
        table.enter("turn")
        table.ask(0)

    return server.rigged(replace(splendor, setup=setup), names)


def group(page, name):
    return page.get_by_role("group", name=name)


def piece(page, face):
    return page.locator(f'[data-face="{face}"]')


def button(page, name):
    return group(page, "Your move").get_by_role("button", name=re.compile(f"^{name}"))


def log_lines(page):
    return page.get_by_role("region", name="Game log").locator("li > span")


def point(page, action, use):
    """Makes a move with `use`, which clicks or taps."""
    for gem in action.get("gems", []):
        use(group(page, "Bank" if action["type"] == "take" else "Your tokens").get_by_role("button", name=gem))
    if face := action.get("card") or action.get("noble"):
        use(piece(page, face))
    if "tier" in action:
        use(page.get_by_role("button", name=f"Tier {action['tier']} deck"))
    if action["type"] != "noble":
        use(button(page, {"discard": "Return"}.get(action["type"], action["type"].capitalize())))


def tab_to(page, target, key="Tab"):
    for _ in range(80):
        if target.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press(key)
    pytest.fail(f"The keyboard never reached {target}.")


def key_in(page, action):
    for gem in action.get("gems", []):
        page.keyboard.press(str(TOKENS.index(gem) + 1))
    point(page, {**action, "gems": []}, lambda target: (tab_to(page, target), page.keyboard.press("Enter")))


@pytest.mark.parametrize(("seats", "viewport"), [(2, WIDE), (4, NARROW)], ids=["two-wide", "four-narrow"])
def test_a_whole_game_through_the_page(server, visitors, seats, viewport):
    ada, random, touch = Player(server, "Ada"), Random(seats), viewport is NARROW
    game = ada.open("splendor", seats=seats, bots=["easy"] * (seats - 1))
    page = visitors.at_table(server, game, ada.token, viewport=viewport, has_touch=touch)
    made, version = 0, -1

    def called():
        view = ada.view(game)
        return view if view["result"] or (view["legal"] and view["version"] > version) else None

    until(lambda: page.locator("[data-stack='market.1'] [data-card]").count())
    while not (view := until(called))["result"]:
        version = view["version"]
        page.wait_for_function(
            "(seen) => document.querySelector('[data-version]').dataset.version >= seen", arg=version
        )
        named = [(each["type"], face) for each in view["legal"] if (face := each.get("card") or each.get("noble"))]
        assert page.evaluate(MARKS) == {
            "marked": sorted(face for kind, face in named if kind != "reserve"),
            "usable": sorted({face for _, face in named}),
        }
        action = dump_action(think(splendor, view, "easy", random))
        if made % 6 == 0:
            key_in(page, action)
        else:
            point(page, action, lambda target: target.tap() if touch else target.click())
        made += 1

    scores = view["result"]["scores"]
    assert max(scores) >= 15
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_contain_text(
        [f"{score:.0f} point" for score in sorted(scores, reverse=True)]
    )
    press(page, "See the table")
    for seat, score in enumerate(scores):
        expect(group(page, f"Seat {seat + 1}:")).to_contain_text(f"{score:.0f} point")
    expect(log_lines(page).filter(has_text="so this is the last round")).to_have_count(1)
    assert flaws(page) == []


def test_a_crowded_table_fits_and_a_discard_is_made_by_keyboard(server, visitors):
    stacks = {
        "nobles": "N01 N02 N06 N07 N08",
        "bank": "white blue green red red red red black",
        "tokens.0": "white white blue blue green green black black gold gold",
        **{f"market.{tier}": " ".join(f"{tier}-0{n}" for n in range(1, 5)) for tier in (1, 2, 3)},
        **{f"reserved.{seat}": " ".join(f"{tier}-1{seat}" for tier in (1, 2, 3)) for seat in range(4)},
    }
    game, tokens = arranged(server, stacks, ["W" * 32, "Bo", "Cy", "Di"])
    page = visitors.at_table(server, game, tokens[0])
    expect(piece(page, "3-01")).to_have_accessible_name(
        "Tier 3 white card worth 3 points, costs 3 blue, 3 green, 5 red and 3 black. "
        "You lack 1 blue, 1 green, 5 red and 1 black"
    )
    page.keyboard.press("1")
    expect(button(page, "Take")).to_be_disabled()
    page.keyboard.press("Escape")
    key_in(page, {"type": "take", "gems": ["red", "red"]})

    expect(page.get_by_role("status")).to_have_text("Return 2 tokens")
    assert flaws(page) == []
    assert page.evaluate("document.documentElement.scrollHeight") == 720
    key_in(page, {"type": "discard", "gems": ["gold", "red"]})
    expect(log_lines(page)).to_contain_text(["returned 1 red and 1 gold", "took 2 red"])
    page.reload()
    expect(group(page, "Seat 1:")).to_contain_text("Last turn: took 2 red, returned 1 red and 1 gold")


def test_paying_with_gold_choosing_a_noble_and_the_last_round(server, visitors):
    stacks = {
        "nobles": "N01 N06 N07",
        "market.1": "1-06",
        "deck.1": "1-40",
        "bought.0": "3-04 3-02 1-09 1-10 2-12 1-17 1-18 1-19 1-33 1-34 1-35",
        "market.2": "2-04",
        "tokens.0": "red red red red gold gold",
        "reserved.1": "3-06 3-10 3-14",
    }
    game, tokens = arranged(server, stacks)
    ada = visitors.at_table(server, game, tokens[0], viewport=NARROW, has_touch=True)
    bo = visitors.at_table(server, game, tokens[1])
    piece(ada, "2-04").tap()
    expect(button(ada, "Buy")).to_be_in_viewport(ratio=1)
    for label in ("Pay gold instead of one red", "Pay gold instead of one red", "Use less gold"):
        group(ada, "Your move").get_by_role("button", name=label).tap()
    expect(group(ada, "Your move")).to_contain_text("Pay 3 red and 1 gold")
    button(ada, "Buy").tap()

    expect(ada.get_by_role("status")).to_have_text("Choose a noble")
    expect(bo.get_by_role("status")).to_have_text("Waiting for Ada to choose a noble")
    assert ada.evaluate(MARKS)["marked"] == ["N06", "N07"]
    assert flaws(ada) == []
    piece(ada, "N07").tap()
    expect(bo.locator(".sr-only[aria-live]:not([role])")).to_contain_text(
        "Ada has 17 points, so this is the last round"
    )
    expect(log_lines(bo).nth(2)).to_have_text("Ada bought a tier 2 white card worth 2 points for 3 red and 1 gold")
    expect(bo.get_by_role("status")).to_have_text("Last round · Your turn: take tokens")


def test_a_blind_reserve_flies_and_a_watcher_sees_its_back(server, visitors):
    game, tokens = arranged(server, {"deck.2": "2-07", "bank": "gold", "reserved.1": "3-06 3-10 3-14"})
    watcher = visitors.at_table(server, game)
    bo = visitors.at_table(server, game, tokens[1])
    ada = visitors.at_table(server, game, tokens[0], reduced_motion="no-preference")
    ada.get_by_role("region", name="Table", exact=True).evaluate(RECORD_FLIGHTS)
    point(ada, {"type": "reserve", "tier": 2}, lambda target: target.click())

    expect(ada.get_by_role("status")).to_have_text("Waiting for Bo to play")
    assert ada.evaluate("flights") == 2
    expect(piece(ada, "2-07")).to_have_accessible_name(re.compile("^Reserved: Tier 2 blue card worth 1 point"))
    expect(group(watcher, "Seat 1:").get_by_role("img", name="Reserved: a hidden tier 2 card")).to_be_visible()
    expect(watcher.get_by_role("region", name="Table", exact=True).get_by_role("button", disabled=False)).to_have_count(
        2
    )
    for name in ("Look back", "What the marks mean"):
        expect(watcher.get_by_role("button", name=name)).to_be_enabled()
    expect(bo.get_by_role("status")).to_have_text("Your turn: you can only pass")
    press(bo, "Pass")
    press(ada, "Pass")
    expect(watcher.get_by_role("dialog")).to_contain_text("Nobody could move. Points and cards bought were level.")


def test_a_phone_explains_the_marks_and_why_take_is_disabled(server, visitors):
    game, tokens = arranged(
        server, {"bank": "white blue green red red red red", "tokens.0": "black " * 7 + "gold " * 2}
    )
    page = visitors.at_table(server, game, tokens[0], viewport=NARROW, has_touch=True)
    for gem, advice in (("red", "Pick 2 more colours, or a second red"), ("blue", "Pick 1 more colour")):
        group(page, "Bank").get_by_role("button", name=gem).tap()
        expect(page.get_by_text(advice, exact=True)).to_be_in_viewport(ratio=1)
        expect(button(page, "Take")).to_have_accessible_description(advice)
    point(page, {"type": "take", "gems": ["green"]}, lambda target: target.tap())
    expect(button(page, "Return")).to_have_accessible_description("Pick 2 of your tokens")
    point(page, {"type": "discard", "gems": ["black", "black"]}, lambda target: target.tap())

    press(page, "What the marks mean")
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_contain_text(["red number", "Bonuses", "Tokens"])
    assert flaws(page) == []


def test_the_banner_does_not_wait_for_a_seat_during_the_deal(server, visitors):
    ada = Player(server, "Ada")
    game = ada.open("splendor", seats=2)
    page = visitors.page(server, ada.token, reduced_motion="no-preference")
    page.goto(f"/game/{game}")
    expect(page.get_by_text("Waiting for 1 more player")).to_be_visible()
    page.evaluate("""() => new MutationObserver(() => {
        const text = document.querySelector('[aria-label=Table] [role=status]')?.textContent
        if (text) (window.banners ??= []).push(text)
    }).observe(document.body, {subtree: true, childList: true})""")
    ok(Player(server, "Bo").post(f"/games/{game}/join"))
    assert until(lambda: page.evaluate("window.banners"))[0] == "The game is starting…"
    page.emulate_media(reduced_motion="reduce")
    expect(page.get_by_role("status")).to_contain_text("Your turn")
