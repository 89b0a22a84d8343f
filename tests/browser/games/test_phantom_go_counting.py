from playwright.sync_api import Locator, Page, expect

from tests.browser.games.go_table import expect_point, from_first_release, in_counting, play, point
from tests.browser.visitors import NARROW, Visitors, flaws, press, region
from tests.games.phantom_go.goban import confirm
from tests.support.players import Player, ok
from tests.support.stack import Server, until

# Presses Accept as soon as the point's label changes, as a finger would that was already on its way.
ACCEPT_AT_ONCE = """(cell) => new MutationObserver((_, observer) => {
    observer.disconnect()
    document.querySelector('[aria-describedby=count-advice]').click()
}).observe(cell, {attributeFilter: ['aria-label']})"""


def status(page: Page) -> Locator:
    return region(page, "Table").get_by_role("status")


def disputes(page: Page) -> Locator:
    return page.get_by_role("list", name="Disputes")


def test_both_players_and_an_observer_see_a_dispute_until_it_is_agreed(server: Server, visitors: Visitors) -> None:
    game, tokens = in_counting(server, observers=True, clock={"initial": 600})
    cy = Player(server, "Cy")
    ok(cy.post(f"/games/{game}/join", role="observer"))
    black, observer = (visitors.at_table(server, game, token) for token in (tokens[0], cy.token))
    white = visitors.at_table(server, game, tokens[1], viewport=NARROW, has_touch=True)
    expect(region(black, "Score")).to_contain_text("As the referee proposesWhite would win by 0.5")

    point(white, "A2").tap()
    expect_point(black, "A2", "white stone, disputed")
    expect(region(black, "Event log")).to_contain_text("White marked 1 white stone at A2 alive")
    white.reload()
    expect_point(white, "A2", "white stone, disputed")
    for page in (black, white, observer):
        expect(region(page, "Score")).to_contain_text("As markedWhite would win by 6.5")
        expect(region(page, "Score")).to_contain_text("If the referee decides: White wins by 0.5")
    expect(white.get_by_role("button", name="Confirm")).to_be_in_viewport(ratio=1)
    press(white, "Confirm")
    expect(status(black)).to_have_text("Accept Bo’s count, or change the marks")
    expect(status(white)).to_have_text("Waiting for Ada to answer your count")

    play(black, "A2")
    play(black, "E4")
    expect_point(white, "E4", "black stone, disputed")
    press(black, "Reset")
    expect_point(black, "E4", "black stone, dead")
    play(black, "A2")
    press(black, "Counter-offer")
    expect(status(white)).to_have_text("Accept Ada’s counter-offer, or change the marks")
    for page in (black, white, observer):
        expect(disputes(page)).to_have_text(
            "△ 1 white stone at A2, marked dead. Black: dead. White: alive. Referee: dead."
        )
        expect(page.get_by_text("the referee decides.").get_by_role("timer")).to_be_visible()
    assert flaws(white) == flaws(observer) == []
    press(white, "Accept")
    expect(black.get_by_role("dialog")).to_contain_text("White is ahead by 0.5 after the count. Both players agreed")


def test_a_chain_that_changes_under_the_finger_is_not_accepted(server: Server, visitors: Visitors) -> None:
    game, tokens = in_counting(server)
    bo = Player(server, token=tokens[1])
    page = visitors.at_table(server, game, tokens[0])
    point(page, "B3").evaluate(ACCEPT_AT_ONCE)
    ok(bo.act(game, confirm([1, 0], [4, 1])))
    expect_point(page, "B3", "black stone, dead, disputed")
    play(page, "B3")
    press(page, "Counter-offer")
    expect(status(page)).to_have_text("Waiting for Bo to answer your counter-offer")


def test_the_referee_decides_after_the_last_counter_offer(server: Server, visitors: Visitors) -> None:
    game, tokens = in_counting(server)
    ada, bo = (Player(server, token=token) for token in tokens)
    for _ in range(3):
        ok(bo.act(game, confirm([4, 1])))
        ok(ada.act(game, confirm([0, 3], [4, 1])))
    ok(bo.act(game, confirm([4, 1])))
    page = visitors.at_table(server, game, ada.token, viewport=NARROW)
    expect(status(page)).to_have_text("Accept Bo’s last counter-offer, or let the referee decide")
    expect(page.locator("[data-open]")).to_have_count(0)
    expect(page.get_by_role("button", name="Let the referee decide")).to_be_in_viewport(ratio=1)
    press(page, "Let the referee decide")
    expect(page.get_by_role("dialog")).to_contain_text("did not agree, so the referee’s proposal settled 1 disputed")
    press(page, "See the table")
    expect(disputes(page)).to_contain_text("at A2: White said alive. Counted dead, as the referee proposed.")


def test_nobody_is_said_to_confirm_or_agree_when_time_runs_out(server: Server, visitors: Visitors) -> None:
    game, tokens = in_counting(server, seconds=0.2)
    until(lambda: Player(server).view(game)["result"])
    page = visitors.at_table(server, game, tokens[0])
    expect(page.get_by_role("dialog")).to_contain_text("Time ran out for Ada and Bo, so the referee’s proposal stands.")
    press(page, "See the table")
    expect(region(page, "Event log")).to_contain_text("Time ran out for Ada and Bo")
    for claim in ("agreed", "confirmed", "accepted"):
        expect(page.get_by_role("main")).not_to_contain_text(claim)


def test_against_a_bot_a_count_has_no_deadline_and_can_be_repeated(server: Server, visitors: Visitors) -> None:
    game, tokens = in_counting(server, white="easy")
    page = visitors.at_table(server, game, tokens[0])
    expect(status(page)).to_contain_text("count, or change the marks")
    play(page, "D3")
    press(page, "Counter-offer")
    expect(region(page, "Table")).to_contain_text("You have 2 counter-offers left")
    expect_point(page, "D3", "white stone, disputed")
    press(page, "Repeat my count")
    expect(region(page, "Table")).to_contain_text("You have 1 counter-offer left")
    expect(region(page, "Table").get_by_role("timer")).to_have_count(0)
    press(page, "Accept")
    expect(page.get_by_role("dialog")).to_contain_text("White is ahead by 0.5")


def test_a_count_that_the_first_release_began_is_finished_with_secret_lists(server: Server, visitors: Visitors) -> None:
    game, tokens = from_first_release(server, "half_counted")
    page = visitors.at_table(server, game, tokens[0])
    expect_point(page, "A2", "white stone, dead")
    play(page, "E4")
    expect(region(page, "Score")).to_contain_text("With your choice")
    press(page, "Confirm")
    expect(page.get_by_role("dialog")).to_contain_text("The referee’s proposal settled 2 disputed chains.")
    press(page, "See the table")
    expect(disputes(page)).to_contain_text("at E4: Black said alive. Counted dead")


def test_a_count_that_timed_out_in_the_first_release_is_told_truly(server: Server, visitors: Visitors) -> None:
    game, tokens = from_first_release(server, "both_late")
    page = visitors.at_table(server, game, tokens[0])
    press(page, "See the table")
    expect(region(page, "Event log")).to_contain_text("Time ran out for Black")
    for claim in ("agreed", "confirmed"):
        expect(page.get_by_role("main")).not_to_contain_text(claim)
