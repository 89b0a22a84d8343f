import json
import re
from dataclasses import replace

from playwright.sync_api import expect

from facedown.games.catalog import installed_games
from facedown.games.goofspiel import goofspiel, start_round
from facedown.kit import BOX, Table
from facedown.kit.play.verification import read_record, verify
from tests.browser.visitors import Visitors, flaws, press, start_game
from tests.browser.war_table import log_lines, play_button
from tests.support.players import Player, ok
from tests.support.stack import Server


def test_a_player_checks_the_shuffle_against_what_the_browser_saved(server: Server, visitors: Visitors) -> None:
    page = visitors.in_lobby(server, "Ada", routed=True)
    page.route("**/join", lambda route: route.abort(), times=1)
    start_game(page, "War")
    expect(page.get_by_text("The server could not be reached.")).to_be_visible()
    press(page, "Take this seat")
    play_button(page).click()
    expect(log_lines(page).filter(has_text="drew").first).to_be_visible()
    press(page, "Resign")
    page.get_by_role("dialog", name="Resign this game?").get_by_role("button", name="Resign").click()

    press(page, "Check the shuffle")
    report = page.get_by_role("dialog", name="The shuffle checks out")
    expect(report.get_by_role("img", name="Passed")).to_have_count(4)
    expect(report).to_contain_text("This proves that the order of the cards was not fixed before you sat down")
    assert flaws(page) == []
    with page.expect_download() as download:
        press(page, "Download the record")
    record = json.loads(download.value.path().read_bytes())
    assert verify(read_record(record), installed_games()) == 1
    assert re.fullmatch("[0-9a-f]{32}", record["entropy"][0])
    press(page, "Close")

    page.route("**/record", lambda route: route.fulfill(json=record | {"seed": "00" * 32}))
    press(page, "Check the shuffle")
    expect(page.get_by_role("dialog", name="The check failed")).to_contain_text("not the one that the server committed")

    watcher = visitors.at_table(server, record["id"])
    press(watcher, "Check the shuffle")
    expect(watcher.get_by_role("dialog", name="Checked in part")).to_contain_text("This browser saved nothing")


def unshuffled(table: Table) -> None:
    for stack, face in (("prizes", "AD"), ("hand.0", "AS"), ("hand.1", "AH")):
        table.move(BOX, face).to(stack)
    table.enter("bidding")
    start_round(table)


def rolled(table: Table) -> None:
    unshuffled(table)
    table.roll("prize")


def test_a_check_is_offered_only_for_what_was_left_to_chance(server: Server, visitors: Visitors) -> None:
    for rules, offered in (
        (installed_games()["phantom_go"], []),
        (replace(goofspiel, setup=unshuffled), []),
        (replace(goofspiel, setup=rolled), ["Check the dice"]),
    ):
        game, tokens = server.rigged(rules)
        ok(Player(server, token=tokens[0]).act(game, "resign"))
        page = visitors.page(server, tokens[0])
        page.goto(f"/game/{game}", wait_until="networkidle")
        expect(page.get_by_role("button", name="Rematch")).to_be_visible()
        expect(page.get_by_role("button", name="Check the")).to_have_text(offered)
