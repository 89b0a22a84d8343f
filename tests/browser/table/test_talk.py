"""Talk in the page: channels, the unread mark, muting, and the sheet on a phone."""

import re
from dataclasses import replace

from playwright.sync_api import Locator, Page, expect

from facedown.games.phantom_go import phantom_go
from facedown.games.werewolf import werewolf
from facedown.kit import Table
from tests.browser.visitors import NARROW, PHONE, WIDE, Visitors, flaws, give_name, press
from tests.browser.war_table import ROUT, expect_decks, play_button
from tests.support.players import Player, ok
from tests.support.stack import Server

# In one step, since the field holds on to the focus only for a few seconds after a keystroke.
TYPE_AS_THE_TABLE_GRABS_FOCUS = """(field) => {
    field.dispatchEvent(new Event('input'))
    document.querySelector('main button').focus()
}"""


def panel(page: Page) -> Locator:
    return page.get_by_role("region", name="Talk", exact=True)


def lines(page: Page) -> Locator:
    return panel(page).get_by_role("listitem")


def field(page: Page) -> Locator:
    return panel(page).get_by_role("textbox")


def write(page: Page, text: str) -> None:
    field(page).fill(text)
    field(page).press("Enter")
    expect(field(page)).to_have_value("")


def say(player: Player, game: str, text: str) -> None:
    ok(player.post(f"/games/{game}/chat", text=text))


def page_size(page: Page) -> dict[str, int]:
    return dict(page.evaluate("({width: document.body.scrollWidth, height: document.body.scrollHeight})"))


def test_players_and_a_watcher_talk_until_after_the_end(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    ada, bo, watcher = (visitors.at_table(server, game, token) for token in (*tokens, None))
    field(ada).press_sequentially("Good luck, Bo")
    field(ada).press("ArrowLeft")
    field(ada).press("Enter")
    for page in (ada, bo, watcher):
        expect(lines(page)).to_have_text(["Ada: Good luck, Bo"])
    expect(bo.get_by_role("log")).to_have_text("Ada: Good luck, Bo")
    # Neither the spaces nor the arrow reached the table.
    expect_decks(ada, 26, 26)
    assert page_size(ada) == WIDE

    press(watcher, "Give a name to talk")
    give_name(watcher, "Cy")
    expect(field(watcher)).to_have_accessible_name("Message to: Watchers")
    write(watcher, "Bo will lose")
    write(bo, "Thanks")
    ada.reload()
    expect(lines(ada)).to_have_text(["Ada: Good luck, Bo", "Bo: Thanks"])

    ok(Player(server, token=tokens[1]).act(game, "resign"))
    press(ada, "Replay")
    expect(ada.get_by_role("slider")).to_be_visible()
    write(ada, "Good game")
    everything = ["Ada: Good luck, Bo", "Watchers Cy: Bo will lose", "Bo: Thanks", "Ada: Good game"]
    expect(lines(ada)).to_have_text(everything)
    assert flaws(ada) == []


def test_a_draft_outlasts_the_waiting_room_and_a_failed_send(server: Server, visitors: Visitors) -> None:
    ada = Player(server, "Ada")
    game = ada.open("war")
    page = visitors.page(server, ada.token, routed=True)
    page.goto(f"/game/{game}")
    write(page, "Anyone?")
    field(page).fill("There you")
    ok(Player(server, "Bo").post(f"/games/{game}/join"))
    expect(play_button(page)).to_be_visible()
    field(page).evaluate(TYPE_AS_THE_TABLE_GRABS_FOCUS)
    page.keyboard.type(" are")

    page.route("**/chat", lambda route: route.abort() if route.request.method == "POST" else route.continue_())
    page.keyboard.press("Enter")
    expect(panel(page).get_by_role("alert")).to_have_text("Not sent. The server could not be reached.")
    page.unroute("**/chat")
    page.get_by_role("button", name="Say").dblclick()
    expect(lines(page)).to_have_text(["Ada: Anyone?", "Ada: There you are"])


def test_a_phone_has_an_unread_mark_phrases_and_muting(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    bo = Player(server, token=tokens[1])
    page = visitors.at_table(server, game, tokens[0], viewport=PHONE, has_touch=True)
    button = page.get_by_role("banner").get_by_role("button", name="Talk")
    say(bo, game, "Hurry up")
    expect(page.locator("[data-preview]")).to_have_text("Bo: Hurry up")
    page.reload()
    expect(button).to_have_accessible_name("Talk, 1 unread")

    button.tap()
    expect(panel(page)).to_contain_text("Your turn")
    panel(page).get_by_role("button", name="Oops").dblclick()
    expect(lines(page)).to_have_text(["Bo: Hurry up", "Ada: Oops"])
    press(page, "Mute or block")
    page.get_by_role("checkbox", name="Mute Bo").check()
    press(page, "Close talk")
    say(bo, game, "Still there?")
    page.reload()
    button.tap()
    expect(lines(page)).to_have_text(["Ada: Oops"])
    press(page, "1 muted")
    page.get_by_role("checkbox", name="Mute Bo").uncheck()
    expect(button).to_have_accessible_name("Talk, 1 unread")
    press(page, "Back to talk")
    expect(lines(page)).to_have_count(3)
    expect(button).to_have_accessible_name("Talk")

    for label in ("Mute or block", "Block Bo", "Block", "Back to talk"):
        press(page, label)
    expect(lines(page)).to_have_text(["Ada: Oops"])
    page.keyboard.press("Escape")
    expect(button).to_be_focused()


def test_hostile_text_stays_text_in_the_narrowest_window(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged(phantom_go)
    texts = ["<img src=x onerror=alert(1)><b>bold</b>", "W" * 500, "Z" + "\u0489\u0344" * 100, "שלום, עולם!"]
    page = visitors.at_table(server, game, tokens[0], viewport=NARROW)
    for text in [*texts, "\u202eforwards"]:
        say(Player(server, token=tokens[1]), game, text)
    expect(page.get_by_role("button", name="Account")).to_be_in_viewport(ratio=1)
    press(page, "Talk, 5 unread")
    expect(lines(page).first).to_have_text(f"Bo: {texts[0]}")
    expect(panel(page).locator("img, b")).to_have_count(0)
    assert panel(page).get_by_role("list").evaluate("(list) => list.scrollWidth <= list.clientWidth")
    assert flaws(page) == []
    assert page_size(page) == WIDE


def test_a_draft_keeps_its_channel_when_the_phase_changes(server: Server, visitors: Visitors) -> None:
    def setup(table: Table) -> None:
        for seat, role in enumerate(["wolf", "villager", "villager", "seer", "villager"]):
            table.move("box", role).to(f"role.{seat}")
        table.set("day", 1)
        table.set("votes", [{}])
        table.enter("day")
        table.ask(*table.seats)

    names = ("Ada", "Bo", "Cy", "Di", "Ed")
    game, tokens = server.rigged(replace(werewolf, setup=setup), names, {"night_seconds": 300})
    wolf = visitors.at_table(server, game, tokens[0])
    field(wolf).fill("I trust Di")
    for token in tokens:
        ok(Player(server, token=token).act(game, {"type": "vote", "seat": None}))
    expect(field(wolf)).to_have_accessible_description(re.compile("only by day"))
    field(wolf).press("Enter")
    expect(field(wolf)).to_have_accessible_name("Message to: Table")
    expect(field(wolf)).to_have_value("I trust Di")

    wolf.get_by_role("radio", name="Wolves").check()
    write(wolf, "Di is the seer")
    expect(lines(wolf)).to_have_text(["Wolves Ada: Di is the seer"])
    assert flaws(wolf) == []


def test_a_stand_in_and_a_namesake_are_told_from_the_player(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    bo = Player(server, token=tokens[1])
    say(bo, game, "Hello")
    chat = ok(bo.get(f"/games/{game}/chat"))
    [own] = chat["messages"]
    chat["messages"] += [own | {"id": "2", "by_bot": True}, own | {"id": "3", "user": {"id": "other", "name": "Bo"}}]
    page = visitors.page(server, tokens[0])
    page.route("**/chat", lambda route: route.fulfill(json=chat))
    page.goto(f"/game/{game}")
    expect(lines(page)).to_have_text(["Bo: Hello", "A bot, for Bo: Hello", "Bo no seat: Hello"])


def test_a_server_without_talk_shows_none(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    page = visitors.page(server, tokens[0])
    page.route("**/kinds", lambda route: route.fulfill(json=ok(server.http.get("/kinds")) | {"chat": False}))
    page.goto(f"/game/{game}")
    play_button(page).click()
    expect_decks(page, 27, 25)
    expect(page.get_by_text("Talk", exact=True)).to_have_count(0)
    expect(page.get_by_role("region", name="Battle log")).to_have_css("margin-bottom", "0px")
