"""Stepping away, staying away and giving up, as the players see it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import NARROW, flaws, frozen, press
from tests.browser.war_table import play_button
from tests.support.players import Player, ok, started
from tests.support.stack import Server, until


@pytest.fixture(scope="module")
def hasty(tmp_path_factory):
    env = {"FACEDOWN_GRACE_SECONDS": "1", "FACEDOWN_BOT_DELAY_SECONDS": "0"}
    with Server(tmp_path_factory.mktemp("hasty"), env) as server:
        yield server


def table_of(server, kind, names, **options):
    host, *others = (Player(server, name) for name in names)
    game = host.open(kind, seats=len(names), options=options)
    for player in others:
        ok(player.post(f"/games/{game}/join"))
    return game, [host, *others]


def inviting(server, visitors):
    ada = Player(server, "Ada")
    game = ada.open()
    page = visitors.page(server, ada.token, viewport=NARROW)
    page.goto(f"/game/{game}")
    expect(page.get_by_role("heading", name="Waiting for 1 more player")).to_be_visible()
    return game, page


def join_once_the_host_is_away(server, visitors, game):
    bo = Player(server, "Bo")
    until(lambda: not bo.view(game)["seats"][0]["connected"])
    ok(bo.post(f"/games/{game}/join"))
    return visitors.at_table(server, game, bo.token)


def test_a_host_whose_tab_was_frozen_while_they_sent_the_link_wakes_up_in_the_game(server, visitors):
    game, host = inviting(server, visitors)
    with frozen(host):
        friend = join_once_the_host_is_away(server, visitors, game)
        expect(friend.locator('[data-seat="0"]').filter(has_text="Away").get_by_role("timer")).to_be_visible()
    expect(play_button(host)).to_be_enabled()
    expect(friend.locator('[data-seat="0"]')).to_contain_text("Connected")


def test_a_host_who_wakes_up_too_late_is_told_that_the_game_counts_for_nobody(hasty, visitors):
    game, host = inviting(hasty, visitors)
    words = re.compile("Ada.? never came to the table, so the game counts for nobody")
    with frozen(host):
        friend = join_once_the_host_is_away(hasty, visitors, game)
        expect(friend.get_by_role("dialog", name="No winner")).to_contain_text(words)
    expect(host.get_by_role("dialog", name="No winner")).to_contain_text(words)


def test_stepping_away_names_the_time_and_the_rule_and_the_lobby_counts_down(server, visitors):
    game, ada, _ = started(server)
    page = visitors.at_table(server, game, ada.token, viewport=NARROW)
    page.get_by_role("link", name="Facedown lobby").click()
    expect(page.get_by_role("dialog")).to_contain_text("If you are not back within 5 minutes, you forfeit.")
    press(page, "Go to the lobby")
    row = page.get_by_role("region", name="Your turn").get_by_role("listitem").filter(has_text="Come back within")
    expect(row.get_by_role("timer")).to_have_text(re.compile(r"4:\d\d"))
    assert flaws(page) == []
    notice = page.get_by_role("complementary", name="A game is waiting").get_by_role("link")
    expect(notice).to_be_in_viewport()
    notice.click()
    expect(play_button(page)).to_be_enabled()


def test_a_stand_ins_card_is_not_credited_to_the_absent_player(hasty, visitors):
    game, players = table_of(hasty, "zing", ["Ada", "Bo"])
    [seat] = players[0].view(game)["active"]
    page = visitors.at_table(hasty, game, players[1 - seat].token)
    with players[seat].socket(game) as socket:
        name = socket.receive()["seats"][seat]["user"]["name"]
    for region in ("Game log", "Table"):
        expect(page.get_by_role("region", name=region)).to_contain_text(f"For {name}, a bot played")


def test_one_who_resigns_with_a_partner_is_warned_and_then_watches_a_bot_play_on(server, visitors):
    game, (ada, bo, _, di) = table_of(server, "zing", ["Ada", "Bo", "Cy", "Di"])
    page = visitors.at_table(server, game, ada.token, viewport=NARROW)
    press(page, "Resign")
    expect(page.get_by_role("dialog")).to_contain_text("your partner can still win")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.get_by_role("status").first).to_have_text("You are out: a bot has your seat")
    for player in (bo, di):
        ok(player.act(game, "resign"))
    result = page.get_by_role("dialog", name="Cy wins")
    expect(result).to_contain_text("Di resigned. Ada had resigned. Bo had resigned.")
    assert flaws(page) == []
