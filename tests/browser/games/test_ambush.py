import re

from playwright.sync_api import expect

from facedown.games.ambush import ambush
from tests.browser.games.card_table import (
    assert_fits,
    assert_no_flaws,
    bar,
    button,
    expect_result,
    last_move,
    look_back,
    on_laptop_and_phone,
    stack,
    status,
    tab_to,
    touch,
)
from tests.browser.visitors import press
from tests.games.ambush.field import square
from tests.support.players import Player, ok

# Red's second row has a spy on a2, the flag on b2, a scout on d2 and a mine on h2.
RED = "general colonel captain captain sergeant sergeant sergeant sapper spy flag sapper scout scout scout mine mine"


def at(page, name):
    return page.locator(f'[data-square="{name}"]')


def piece(page, name):
    return at(page, name).get_by_role("img")


def squares(page, label):
    """The names of the squares whose buttons are labelled like this."""
    buttons = stack(page, "board").get_by_role("button", name=re.compile(label))
    return sorted(buttons.evaluate_all("(all) => all.map((each) => each.closest('[data-square]').dataset.square)"))


def pick(page, *names):
    for name in names:
        touch(at(page, name).get_by_role("button"))


def bring(page, face, to, keeping=()):
    """Swaps a piece of this kind onto a square, wherever the random arrangement has put it."""
    found = [name for name in squares(page, f"blue {face}") if name not in keeping]
    if to not in found:
        pick(page, found[0], to)
    expect(piece(page, to)).to_have_accessible_name(re.compile(f"^{to}, blue {face}"))


@on_laptop_and_phone
def test_the_second_seat_arranges_its_army_fights_and_takes_the_flag(server, visitors, device):
    game, tokens = server.rigged(ambush)
    page, ada = visitors.at_table(server, game, tokens[1], **device), Player(server, token=tokens[0])

    def red_marches(start, end):
        ok(ada.act(game, {"type": "march", "from": square(start), "to": square(end)}))

    expect(status(page)).to_have_text("Your turn: arrange your army. Pick two pieces to swap them")
    expect(page.locator("[data-square]").first).to_have_attribute("data-square", "h1")
    expect(page.get_by_role("img", name=re.compile(", blocked$"))).to_have_count(4)
    bring(page, "scout", "b7")
    bring(page, "scout", "h7", keeping=["b7"])
    bring(page, "general", "d7")
    assert_fits(page)
    touch(button(page, "Ready"))
    expect(status(page)).to_have_text("Setting up: Ada")
    ok(ada.act(game, {"type": "deploy", "pieces": RED.split()}))

    red_marches("d2", "d6")
    expect(status(page)).to_have_text("Your turn: pick a piece, and then where it goes")
    page.reload()
    expect(last_move(page)).to_contain_text("Ada moves from d2 to d6.")
    expect(piece(page, "d2")).to_have_accessible_name("d2, empty; the last move began here")
    expect(piece(page, "d6")).to_have_accessible_name(
        "d6, red hidden piece; has moved; went far; the last move ended here"
    )
    tab_to(at(page, "d7").get_by_role("button"))
    for key in ("Enter", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(last_move(page)).to_contain_text("Bo attacks the scout (2) on d6 with a general (7), and wins.")
    expect(page.get_by_text("Moves without a fight: 0 of 100")).to_be_visible()
    expect(stack(page, "lost.0").get_by_role("img")).to_have_accessible_name("scout (2)")

    red_marches("a2", "a3")
    expect(page.get_by_text("Moves without a fight: 1 of 100")).to_be_visible()
    touch(stack(page, "board").get_by_role("img", name="blue flag"))
    expect(bar(page)).to_contain_text("Flag. Never moves.")
    pick(page, "h7")
    touch(at(page, "c4"))
    expect(bar(page)).to_contain_text("That square is not one of the marked ones.")
    expect(at(page, "h2").get_by_role("button")).to_be_visible()
    assert squares(page, "empty|red") == ["h2", "h3", "h4", "h5", "h6"]
    assert_no_flaws(page)
    pick(page, "h2")
    expect(piece(page, "h2")).to_have_accessible_name(re.compile("^h2, red mine"))
    expect(stack(page, "lost.1").get_by_role("img")).to_have_accessible_name("scout (2)")
    assert_fits(page)
    expect(piece(look_back(page), "h2")).to_have_accessible_name("h2, red hidden piece")
    page.keyboard.press("Escape")

    red_marches("a3", "a4")
    expect(piece(page, "a4")).to_be_visible()
    assert not re.search("red (spy|flag)", page.content())
    pick(page, "b7", "b2")
    result = expect_result(page, "The flag was taken.", "Pieces lost")
    expect(result.get_by_role("listitem").first).to_have_text(re.compile("Bo.*Winner"))
    press(page, "See the table")
    expect(page.get_by_role("img", name=re.compile("red spy"))).to_be_visible()
    page.get_by_role("slider", name="Step").press("Home")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    expect(piece(page, "b2")).to_have_accessible_name("b2, red flag")
    assert_fits(page)
