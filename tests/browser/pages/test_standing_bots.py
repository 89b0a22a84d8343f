"""Meeting a standing bot: in the lobby, at the table and in a tournament."""

from playwright.sync_api import expect

from tests.browser.visitors import NARROW, Visitors, choose_game, flaws, press, region
from tests.support.players import Player, ok
from tests.support.stack import Server
from tests.support.standing_bots import bot_account
from tests.support.tournaments import Night


def test_a_bot_is_invited_in_two_taps_and_added_to_a_tournament(server: Server, visitors: Visitors) -> None:
    ada, bot = Player(server, "Ada"), bot_account(server, "war", "zing")
    page, name = visitors.page(server, ada.token, viewport=NARROW), bot.name
    with bot.notices():
        page.goto("/lobby")
        sheet = choose_game(page, "Hearts")
        press(page, "Invite by name")
        sheet.get_by_label("Find a person").fill(name)
        expect(sheet).to_contain_text("Nobody has such a name.")
        page.reload()
        row = region(page, "Bots online").get_by_role("button", name=name)
        expect(row).to_contain_text("War, Zing")
        assert flaws(page) == []
        row.click()
        games = page.get_by_role("dialog").get_by_role("listitem")
        expect(games).to_have_count(2)
        games.get_by_role("button", name="War").click()
        page.wait_for_url("**/game/*")
        ok(bot.post(f"/games/{page.url.rpartition('/')[2]}/join"))
        expect(region(page, "Table")).to_contain_text(f"{name} bot")

        night = Night([ada])
        page.goto(f"/tournament/{night.id}")
        press(page, f"Add {name}")
        expect(region(page, "Players")).to_contain_text(f"{name} bot")
        expect(region(page, "Bots that can play")).to_have_count(0)
    ok(ada.post(f"{night.path}/end"))


def test_a_bot_that_names_no_games_can_be_invited_and_its_refusal_is_explained(
    server: Server, visitors: Visitors
) -> None:
    ada, model = Player(server, "Ada"), bot_account(server)
    page = visitors.page(server, ada.token, viewport=NARROW)
    page.goto(f"/user/{model.id}")
    page.get_by_role("button", name="Invite").click()
    page.get_by_role("dialog").get_by_role("button", name="War").click()
    page.wait_for_url("**/game/*")
    model.post(f"/games/{page.url.rpartition('/')[2]}/leave").raise_for_status()
    expect(page.get_by_text("A bot declines when it has too many games")).to_be_visible()
