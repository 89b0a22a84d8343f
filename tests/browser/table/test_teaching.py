"""Hints at the table, reviews in the replay, and what the lobby calls its bots."""

from playwright.sync_api import expect

from tests.browser.games.card_table import status
from tests.browser.visitors import NARROW, choose_game, flaws, press, region
from tests.support.players import Player, ok, persistently, started
from tests.support.stack import until


def test_a_hint_marks_a_move_and_the_review_leads_back_to_it(server, visitors):
    ada = Player(server, "Ada")
    game = ada.open("goofspiel", seats=2, bots=["easy"])
    page = visitors.at_table(server, game, ada.token, viewport=NARROW)
    marks, hint = page.locator("[data-advised]"), page.get_by_role("button", name="Hint", exact=True)
    # The bot bids first, so that its move cannot change the position under the hint.
    until(lambda: (view := ada.view(game))["active"] == [0] and view["seats"][0]["connected"])
    advised = persistently(lambda: ada.get(f"/games/{game}/hint"))["action"]
    hint.dblclick()
    expect(status(page)).to_contain_text("Strong suggests: Bid")
    words = status(page).inner_text().removeprefix("Strong suggests: ")
    expect(marks).to_have_count(1)
    ok(ada.act(game, next(each for each in ada.view(game)["legal"] if each != advised)))
    expect(marks).to_have_count(0)
    expect(status(page)).not_to_contain_text("suggests")

    ok(ada.act(game, "resign"))
    press(page, "Review my play")
    expect(region(page, "Review")).to_contain_text("Strong agrees with 0 of 1 decision.")
    expect(page.get_by_role("img", name="Estimated chance to win: about")).to_be_visible()
    page.get_by_role("list", name="Differences").get_by_role("button", name=words).click()
    expect(region(page, "Table").get_by_role("status")).to_contain_text(f"Strong: {words}")
    expect(marks).to_be_in_viewport()
    # The address follows the table after a moment, and named the review before it named this step.
    page.wait_for_url(f"**step={page.get_by_role('slider', name='Step').input_value()}&as=0&review=0")
    page.reload()
    expect(marks).to_have_count(1)
    assert flaws(page) == []


def test_a_game_between_people_has_no_hint_and_war_no_strong_bot(server, visitors):
    game, ada, _ = started(server, "goofspiel", seats=2)
    page = visitors.at_table(server, game, ada.token)
    expect(page.get_by_role("button", name="Resign")).to_be_visible()
    expect(page.get_by_role("button", name="Hint")).to_have_count(0)
    page.goto("/lobby")
    for title, levels in (("War", ["random", "easy"]), ("Errands", ["random", "easy", "search"])):
        expect(choose_game(page, title).get_by_role("radiogroup", name="Bot level").locator("label")).to_have_text(
            levels
        )
        press(page, "Close")
