"""Deals for War, and how to read its table."""

import secrets
import time
from dataclasses import replace

from playwright.sync_api import Locator, Page, expect

from facedown.games.war import war
from facedown.kit import BOX, Table
from facedown.kit.play.match import Match
from facedown.protocol.moments import moment
from facedown_server.engine.timers import running_after
from facedown_server.runtime.settings import Settings
from facedown_server.stores.journal import Journal
from tests.support.stack import Server, in_background

RANKS = ["A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"]
HIGH_TO_LOW = [rank + suit for rank in RANKS for suit in "SHDC"]
# Seat 0 wins every battle, so the game is over in 26 steps.
ROUT = (HIGH_TO_LOW[:26], HIGH_TO_LOW[26:])
DOUBLE_WAR = (["7S", "2C", "9H", "4C", "QS"], ["7H", "3C", "9D", "5C", "JS"])
DOWN = "face-down card"


def rout_of_a_bot(server: Server) -> tuple[str, str]:
    """A game against the bot, and the person's token. An honest deal could last for thousands of steps."""

    def setup(table: Table) -> None:
        for seat, deck in enumerate(ROUT):
            table.move(BOX, deck).under(f"deck.{seat}")
        table.enter("draw")
        table.ask(0)

    session, game, now = server.log_in("Ada"), secrets.token_hex(6), moment(time.time())
    match = Match.new(replace(war, setup=setup), game, secrets.token_bytes(32), now, 2, {})
    decision = match.decide({"type": "open", "at": now, "user": session["user"], "seat": 0, "bots": ["easy"]})
    decision.record["timers"] = running_after(decision, {}, Settings())

    async def write() -> None:
        async with server.bus() as bus:
            await Journal(bus).append(game, decision.record, 0)

    in_background(write())
    return game, session["token"]


def play_button(page: Page) -> Locator:
    return page.get_by_role("button", name="Play turn")


def log_lines(page: Page) -> Locator:
    """Newest first."""
    return page.get_by_role("region", name="Battle log").locator("li > span")


def expect_decks(page: Page, *counts: int) -> None:
    for seat, count in enumerate(counts):
        expect(page.locator(f'[data-stack="deck.{seat}"][aria-label$=": {count} cards"]')).to_be_visible()


def expect_battle(page: Page, seat: int, *labels: str) -> None:
    cards = page.locator(f'[data-stack="battle.{seat}"]').get_by_role("img")
    expect(cards).to_have_count(len(labels))
    for index, label in enumerate(labels):
        expect(cards.nth(index)).to_have_accessible_name(label)


def auto_play(page: Page) -> None:
    page.get_by_role("radio", name="8x").check()
    page.get_by_role("switch", name="Auto-play").check()
