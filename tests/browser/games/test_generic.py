import json
import os
import re
import signal
from dataclasses import replace

from playwright.sync_api import expect

from facedown.games.catalog import load_catalog
from facedown.games.goofspiel import goofspiel
from tests.browser.conftest import LIARS_DICE
from tests.browser.games.card_table import assert_fits, button, last_move, stack, status
from tests.browser.visitors import NARROW, PHONE, flaws, press, start_game
from tests.support.players import Player, ok

SUITS = {"S": "spades", "H": "hearts", "C": "clubs"}


def bids(page):
    return page.get_by_role("button", name=re.compile("^Bid: "))


def listening(visitors, server, game, token):
    page, frames = visitors.page(server, token), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.goto(f"/game/{game}")
    expect(page.get_by_role("region", name="Table", exact=True)).to_be_visible()
    return page, frames


def test_three_seats_bid_at_once_one_runs_out_of_time_and_no_bid_shows_early(server, visitors):
    """The first round has no hurry; the second has a few seconds, with every page already open."""

    def setup(table):
        goofspiel.setup(table)
        table.ask(*table.seats, within=600)

    game, tokens = server.rigged(replace(goofspiel, setup=setup), ("Ada", "Bo", "Cy"), {"bid_seconds": 6})
    (ada, _), (bo, _), (cy, _), (watcher, _) = windows = [
        listening(visitors, server, game, token) for token in (*tokens, None)
    ]
    for page in (ada, bo, cy):
        expect(bids(page)).to_have_count(13)
    expect(watcher.get_by_role("timer")).to_be_visible()
    expect(bids(watcher)).to_have_count(0)

    press(ada, "Bid: 9 of spades")
    bo.get_by_role("button", name="Bid: queen of hearts").press("Enter")
    expect(stack(ada, "bid.0").get_by_role("img", name="9 of spades")).to_be_visible()
    for seat, (page, frames) in enumerate(windows):
        for other in {0, 1} - {seat}:
            expect(stack(page, f"bid.{other}").locator("[data-blank]")).to_have_count(1)
        own = "SHC"[seat : seat + 1]
        assert set(re.findall(r'"(?:\d+|[JQKA])([SHC])"', "".join(frames))) == set(own)
        assert set(re.findall("of (spades|hearts|clubs)", page.content())) == {SUITS[letter] for letter in own}
        assert set(re.findall("[♠♥♣]", page.content())) <= set("♠♥♣"[seat : seat + 1])
    expect(status(ada)).to_have_text("Still to bid: Cy")

    # Not by clicks, which a busy machine could delay past the deadline.
    for seat, card in ((2, "2C"), (0, "KS"), (1, "5H")):
        ok(Player(server, token=tokens[seat]).act(game, {"type": "bid", "card": card}))
    for page, frames in windows:
        log = page.get_by_role("region", name="Game log")
        expect(log).to_contain_text(re.compile(r"Bo takes the \w+♦ with a bid of 12"))
        expect(log).to_contain_text("Time ran out, so the table played for Cy")
        expect(log).to_contain_text(re.compile(r"Ada takes the \w+♦ with a bid of 13"))
        expect(stack(page, "spent.2").get_by_role("img").nth(1)).to_have_accessible_name("ace of clubs")
        if page is not ada:
            first = json.loads(next(frame for frame in frames if '"KS"' in frame))
            assert {"type": "acted", "seat": 2, "late": True} in first["events"]
    ok(Player(server, token=tokens[0]).act(game, "resign"))


def test_a_whole_game_against_bots_on_a_phone_and_its_replay(server, visitors):
    page = visitors.in_lobby(server, "Ada", viewport=NARROW, has_touch=True)
    start_game(page, "Goofspiel", players=3, fill={"Seconds to bid": "600"})

    for left in range(13, 0, -1):
        expect(bids(page)).to_have_count(left)
        assert page.evaluate("document.documentElement.scrollWidth") == NARROW["width"]
        if left == 6:
            page.reload()
            expect(last_move(page)).to_contain_text(re.compile(r"takes the \w+♦"))
            expect(page.get_by_role("region", name="Game log")).to_contain_text("Ada’s bid: 7♠")
            expect(status(page)).to_contain_text("Your turn: bid a card for the ")
            assert flaws(page) == []
            assert page.evaluate("document.documentElement.scrollHeight") == 720
            page.set_viewport_size(PHONE)
            expect(page.get_by_role("region", name="Table", exact=True)).to_be_in_viewport(ratio=1)
            page.set_viewport_size(NARROW)
        bids(page).last.tap()

    result = page.get_by_role("dialog")
    expect(result).to_contain_text(re.compile("ha(s|ve) the most points|It’s a draw"))
    scores = Player(server).view(page.url.rpartition("/")[2])["result"]["scores"]
    press(page, "See the table")
    for seat, score in enumerate(scores):
        points = page.locator(f'[data-seat="{seat}"]').get_by_role("group", name="Points")
        expect(points).to_have_text(re.compile(rf"^\D*{score}\D*$"))

    press(page, "Replay")
    expect(stack(page, "hand.1").get_by_role("img", name=re.compile("of hearts"))).to_have_count(13)
    expect(page.get_by_text("Prizes, from the top")).to_be_visible()
    expect(stack(page, "box")).to_have_count(0)
    press(page, "Rules")
    expect(page.get_by_role("dialog")).to_contain_text("Each round a diamond is turned up as the prize")


def test_a_table_is_opened_and_played_without_the_log_service(server, visitors):
    game, tokens = server.rigged(goofspiel, options={"bid_seconds": 600})
    (prize,) = Player(server).view(game)["table"]["stacks"]["prize"]["cards"]
    log_service = server.children()["log"]
    os.kill(log_service, signal.SIGSTOP)
    try:
        page = visitors.at_table(server, game, tokens[0])
        ok(Player(server, token=tokens[1]).act(game, {"type": "bid", "card": "2H"}))
        press(page, "Bid: king of spades")
        expect(last_move(page)).to_contain_text(f"Ada takes the {prize['face'][:-1]}♦ with a bid of 13.")
        expect(bids(page)).to_have_count(12)
    finally:
        os.kill(log_service, signal.SIGCONT)


def test_a_call_names_the_bid_and_a_lost_die_looks_spent(server, visitors):
    game, tokens = server.rigged(load_catalog([LIARS_DICE]).games["liars_dice"])
    ok(Player(server, token=tokens[0]).act(game, {"type": "bid", "quantity": 10, "face": 6}))
    page = visitors.at_table(server, game, tokens[1])
    expect(status(page)).to_have_text("Your turn: call it a lie. There are 10 dice.")
    button(page, "Call it a lie").click()
    expect(last_move(page)).to_contain_text(re.compile(r"Bo calls Ada’s bid of 10 × six\. The cups hold \d"))
    expect(stack(page, "lost").locator(".cell")).to_have_css("filter", "grayscale(1)")
    expect(stack(page, "cup.1").locator(".cell").first).to_have_css("filter", "none")
    assert_fits(page)


def test_a_bad_option_is_named_by_its_label(server, visitors):
    page = visitors.in_lobby(server, "Ada")
    start_game(page, "Goofspiel", fill={"Seconds to bid": "0"})
    expect(page.get_by_role("alert")).to_contain_text("“Seconds to bid” is not valid: it should be greater than 0.")
