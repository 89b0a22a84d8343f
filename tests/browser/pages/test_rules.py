import pytest
from playwright.sync_api import Locator, Page, expect

from tests.browser.visitors import NARROW, Visitors, choose_game, flaws, press
from tests.browser.war_table import ROUT, expect_decks, play_button
from tests.support.stack import Server, until


def open_rules(page: Page, title: str) -> Locator:
    choose_game(page, title).get_by_role("button", name="Rules").click()
    return page.get_by_role("dialog", name=f"How to play {title}")


def legend(rules: Locator) -> Locator:
    return rules.get_by_role("list", name="In the picture").get_by_role("listitem")


@pytest.mark.parametrize(("title", "pins"), [("Zing", 5), ("Splendor", 4), ("Phantom Go", 4)])
def test_every_pin_of_a_screen_finds_its_place(server: Server, visitors: Visitors, title: str, pins: int) -> None:
    page = visitors.page(server, viewport=NARROW)
    page.goto("/lobby")
    rules = open_rules(page, title)
    expect(legend(rules)).to_have_count(pins)
    expect(rules.locator("[data-pin]")).to_have_count(pins)


def test_the_picture_at_a_table_leaves_the_game_alone(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    page = visitors.at_table(server, game, tokens[0])
    press(page, "Rules")
    rules = page.get_by_role("dialog", name="How to play War")
    expect(legend(rules)).to_contain_text(["Your deck", "The battle", "Play turn"])
    rules.get_by_text("Play turn").first.click(force=True)
    page.keyboard.press("Space")
    assert flaws(page) == []
    press(page, "Got it")
    expect_decks(page, 26, 26)
    play_button(page).click()
    expect_decks(page, 27, 25)


def test_the_text_needs_no_picture(server: Server, visitors: Visitors) -> None:
    page = visitors.page(server)
    held = []
    page.route("**/sample", lambda route: held.append(route))
    page.goto("/lobby")
    with page.expect_request("**/sample"):
        rules = open_rules(page, "Fireworks")
    conventions = rules.get_by_role("listitem")
    expect(conventions).to_have_count(5)
    expect(rules.locator(".spinner")).to_be_visible()
    until(lambda: page.title() and held)[0].abort()
    expect(rules.locator(".spinner")).to_have_count(0)
    expect(conventions).to_have_count(5)


def test_each_help_of_a_look_is_pinned_or_listed(server: Server, visitors: Visitors) -> None:
    look = server.http.get("/kinds/holdem/sample").json()["rules"]["look"]
    parts = [part for sort in ("stacks", "variables", "marks") for part in look.get(sort, {}).values()]
    sentences = [part["help"] for part in parts if "help" in part]
    page = visitors.page(server)
    page.goto("/lobby")
    rules = open_rules(page, "Hold’em")
    expect(legend(rules).first).to_be_visible()
    expect(rules.get_by_role("figure").get_by_role("listitem")).to_have_count(len(sentences))
    for sentence in sentences:
        expect(rules.get_by_role("figure")).to_contain_text(sentence)
    assert flaws(page) == []
