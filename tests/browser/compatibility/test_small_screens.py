"""What must be in sight without scrolling, on the smallest phone and the smallest laptop."""

import pytest
from playwright.sync_api import Locator, expect

from facedown.games.catalog import installed_games
from tests.browser.games.card_table import assert_fits, last_move, stack
from tests.browser.visitors import NARROW, WIDE, Visitors, choose_game, region
from tests.support.players import Player, ok
from tests.support.stack import Server, until

NAMES = ["Ada", "Bo", "Cy", "Di"]
_IS_UNCOVERED = """(element) => {
    const {x, y, width, height} = element.getBoundingClientRect()
    return [y + 1, y + height - 1].every((at) => element.contains(document.elementFromPoint(x + width / 2, at)))
}"""


def assert_in_sight(target: Locator) -> None:
    """Unlike `to_be_in_viewport`, this notices a row of buttons that lies over the target."""
    until(lambda: target.evaluate(_IS_UNCOVERED), 10)


def table_after(server: Server, kind: str, seats: int, moves: list[str]) -> tuple[str, list[Player]]:
    """A game in which the seats have taken turns to make moves of these types, and its players."""
    game, tokens = server.rigged(installed_games()[kind], NAMES[:seats])
    players = [Player(server, token=token) for token in tokens]
    for turn, move in enumerate(moves):
        player = players[turn % seats]
        ok(player.act(game, next(each for each in player.view(game)["legal"] if each["type"] == move)))
    return game, players


def test_a_sheet_shows_its_choices_and_the_waiting_room_its_link(server: Server, visitors: Visitors) -> None:
    page = visitors.page(server, Player(server, "Ada").token, viewport=NARROW)
    page.goto("/lobby")
    sheet = choose_game(page, "Hold’em")
    assert_in_sight(sheet.locator("label").filter(has_text="Rated"))
    sheet.get_by_role("button", name="Options").click()
    assert_in_sight(sheet.get_by_label("Unlisted"))
    sheet.get_by_role("button", name="Invite a friend").click()
    for name in ("Invite people", "Copy link", "Give to a bot"):
        expect(page.get_by_role("button", name=name).first).to_be_in_viewport(ratio=1)


def test_no_hand_covers_the_last_move(server: Server, visitors: Visitors) -> None:
    game, players = table_after(server, "fireworks", 3, ["hint", "discard", "hint"])
    page = visitors.at_table(server, game, players[0].token, viewport=NARROW)
    expect(last_move(page)).to_contain_text("Bo discards")
    assert_fits(page)
    stack(page, "hand.1").get_by_role("button").first.click()
    assert_fits(page)


@pytest.mark.parametrize(("kind", "seats", "moves"), [("phantom_go", 2, []), ("splendor", 4, ["reserve"] * 4)])
def test_a_review_fits_a_laptop(server: Server, visitors: Visitors, kind: str, seats: int, moves: list[str]) -> None:
    game, players = table_after(server, kind, seats, moves)
    for player in players[1:]:
        ok(player.act(game, "resign"))
    page = visitors.page(server, players[0].token)
    # The layout does not depend on the review's answer, which would cost a strong bot's time.
    page.route("**/review?*", lambda route: route.fulfill(json={"seat": 0, "moves": [], "next": None, "total": 0}))
    page.goto(f"/game/{game}?step={len(moves)}&as=0&review=0")
    expect(region(page, "Review")).to_be_visible()
    expect(page.get_by_role("button", name="Next difference")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight") == WIDE["height"]
