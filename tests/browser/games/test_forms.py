from playwright.sync_api import expect

from tests.browser.games.errands import errands
from tests.browser.visitors import NARROW, flaws


def seated(server, visitors):
    game, tokens = server.rigged(errands, ("Ada", "Bo", "Cy"))
    return visitors.at_table(server, game, tokens[0], viewport=NARROW)


def form(page, name):
    return page.get_by_role("form", name=name)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def expect_sent(page, values):
    expect(page.get_by_role("group", name="Last move").get_by_role("paragraph").last).to_have_text(f"Ada sent {values}")


def test_every_kind_of_field_is_filled_in_by_keyboard(server, visitors):
    page = seated(server, visitors)
    pay, visit, give, order = (form(page, name) for name in ("Pay", "Visit", "Give", "Order"))
    button(pay, "250").press("Enter")
    pay.get_by_role("slider").press("ArrowLeft")
    pay.get_by_role("textbox").press("Enter")
    expect_sent(page, "245")

    expect(button(visit, "Visit 1 player")).to_be_disabled()
    visit.get_by_label("Host").select_option(label="Cy")
    for name in ("Cy", "Bo", "Cy", "Ada"):
        page.get_by_role("button", name=f"Visit: {name}").press("Space")
    expect(button(visit, "Visit 2 players")).to_be_enabled()
    button(visit, "Visit 2 players").press("Space")
    expect_sent(page, "2, 0, 1")

    give.get_by_role("combobox").select_option(label="Pile: large")
    button(page, "Give: ant").first.press("Enter")
    expect(give).to_contain_text("Choose 1 more card")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(button(give, "Give 2 cards: large")).to_be_focused()
    page.keyboard.press("Enter")
    expect_sent(page, "large, ant, ant")
    assert page.evaluate("document.activeElement !== document.body")

    items = order.get_by_role("group").get_by_role("button")
    _, second, unused = items.locator("bdi").all_inner_texts()
    for control in (items.first, items.last, button(order, "Order")):
        control.press("Enter")
    expect_sent(page, f"{unused}, {second}")
    assert flaws(page) == []


def test_a_refusal_keeps_what_was_typed_and_a_double_tap_sends_once(server, visitors):
    page = seated(server, visitors)
    say = form(page, "Say")
    say.get_by_label("Tone").select_option("loudly")
    say.get_by_label("Words").fill("taboo")
    say.get_by_label("Words").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("That word is not allowed.")
    expect(say.get_by_label("Words")).to_have_value("taboo")

    say.get_by_label("Words").fill("<b>{seat}</b>")
    say.get_by_label("Words").press("Enter")
    expect_sent(page, "<b>{seat}</b>, loudly")

    button(form(page, "Pay"), "Pay").dblclick()
    expect_sent(page, "10")
    button(form(page, "Pay"), "Max").press("Enter")
    button(form(page, "Pay"), "Pay").press("Enter")
    expect_sent(page, "1,000")
    expect(page.get_by_role("region", name="Game log").get_by_text("Ada sent")).to_have_count(3)
