from pathlib import Path

from playwright.sync_api import expect

from tests.browser.visitors import Visitors, press, start_game
from tests.browser.war_table import ROUT, log_lines, play_button
from tests.support.stack import Server


def test_a_closed_tab_forfeits_after_the_grace_time(tmp_path: Path, visitors: Visitors) -> None:
    with Server(tmp_path, env={"FACEDOWN_GRACE_SECONDS": "4"}) as server:
        game, tokens = server.rigged_war(*ROUT)
        stays, goes = (visitors.at_table(server, game, token) for token in tokens)
        goes.close()
        expect(stays.locator('[data-seat="1"]').filter(has_text="Away").get_by_role("timer")).to_contain_text("0:0")
        expect(stays.get_by_role("dialog", name="You win!")).to_contain_text("forfeited")
        expect(log_lines(stays)).to_contain_text(["forfeited", "went away"])


def test_a_game_that_nobody_plays_expires(tmp_path: Path, visitors: Visitors) -> None:
    with Server(tmp_path, env={"FACEDOWN_EXPIRY_SECONDS": "2"}) as server:
        game, tokens = server.rigged_war(*ROUT)
        page = visitors.at_table(server, game, tokens[0])
        expect(page.get_by_role("dialog", name="Game expired")).to_contain_text("Nobody moved for too long")
        expect(log_lines(page).first).to_contain_text("expired")
        expect(play_button(page)).to_have_count(0)


def test_leaving_asks_first_and_then_forfeits(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    goes, stays = (visitors.at_table(server, game, token) for token in tokens)
    goes.get_by_role("link", name="Facedown lobby").click()
    press(goes, "Keep playing")
    expect(goes).to_have_url(f"/game/{game}")

    press(goes, "Leave")
    goes.get_by_role("dialog", name="Leave this game?").get_by_role("button", name="Leave").click()
    expect(goes).to_have_url("/lobby")
    expect(stays.get_by_role("dialog", name="You win!")).to_contain_text("forfeited")


def test_the_back_button_asks_before_it_leaves_a_running_game(server: Server, visitors: Visitors) -> None:
    page = visitors.in_lobby(server, "Ada")
    start_game(page, "War")
    expect(play_button(page)).to_be_enabled()
    table = page.url
    page.go_back()
    press(page, "Keep playing")
    expect(page).to_have_url(table)
    page.go_back()
    press(page, "Go to the lobby")
    expect(page.get_by_role("region", name="Open tables")).to_be_visible()
    expect(page).to_have_url("/lobby")


def test_resigning_asks_first(server: Server, visitors: Visitors) -> None:
    game, tokens = server.rigged_war(*ROUT)
    page = visitors.at_table(server, game, tokens[1])
    press(page, "Resign")
    page.get_by_role("dialog", name="Resign this game?").get_by_role("button", name="Resign").click()
    expect(page.get_by_role("dialog", name="wins")).to_contain_text("resigned")
