"""Setting up and touching a table of Phantom Go."""

import json
import secrets
import time
from dataclasses import replace
from typing import Any

from playwright.sync_api import Locator, Page, expect

from facedown.games.phantom_go import phantom_go
from facedown.games.phantom_go.rules import counting
from facedown.games.phantom_go.rules import play as rules_of_play
from facedown.kit import Table
from facedown.kit.core.record import Record
from facedown.kit.play.match import Match
from facedown.protocol.moments import moment
from facedown.protocol.views import Level
from facedown_server.engine.timing.timers import running_after
from facedown_server.runtime.settings import Settings
from facedown_server.stores.journal import Journal
from tests.games.phantom_go.goban import EDITION_1
from tests.support.stack import Server, in_background

WALLS = [".X.O.", ".X.OX", ".X.O.", "OX.O.", ".X.O."]
"""Each colour has a wall, and a stray stone behind the other's: White at A2 and Black at E4."""


def point(page: Page, name: str) -> Locator:
    return page.locator(f'[role=gridcell][aria-label^="{name},"]')


def expect_point(page: Page, name: str, content: str) -> None:
    expect(point(page, name)).to_have_attribute("aria-label", f"{name}, {content}")


def play(page: Page, name: str) -> None:
    point(page, name).and_(page.locator("[data-open]")).click()


def expect_board(page: Page, whose: str, content: str) -> None:
    expect(page.locator(f'[role=img][aria-label^="{whose}’s board"]')).to_have_attribute(
        "aria-label", f"{whose}’s board{content}"
    )


def in_counting(
    server: Server, seconds: float = 120, white: Level | None = None, **options: Any
) -> tuple[str, list[str]]:
    """A game on `WALLS` in which the referee has proposed both strays as dead, and waits so long for an answer.

    Returns its id and the tokens of Ada, who is Black, and Bo, who is White unless `white` names a bot.
    """

    def setup(table: Table) -> None:
        rules_of_play.setup(table)
        table.set("true_board", WALLS)
        for seat, enemy in enumerate("OX"):
            table.set(f"board.{seat}", [row.replace(enemy, ".") for row in WALLS])
        counting.begin(table)
        counting.Propose(dead=[(0, 3), (4, 1)]).resolve(table, -1)
        table.ask(0, 1, within=seconds)

    game, now, (ada, bo) = secrets.token_hex(6), moment(time.time()), map(server.log_in, ("Ada", "Bo"))
    options = {"size": 5, "komi": 0.5, **options}
    match = Match.new(replace(phantom_go, setup=setup), game, secrets.token_bytes(32), now, 2, options)
    second = (
        {"type": "add_bot", "user": ada["user"], "bots": [white]} if white else {"type": "join", "user": bo["user"]}
    )
    records = []
    for command in ({"type": "open", "user": ada["user"], "seat": 0}, second):
        decision = match.decide({**command, "at": now})
        decision.record["timers"] = running_after(decision, {}, Settings())
        match.commit(decision)
        records.append(decision.record)
    store(server, game, records)
    return game, [ada["token"], bo["token"]]


def from_first_release(server: Server, name: str) -> tuple[str, list[str]]:
    """Puts one of `EDITION_1` into the log, under a new id and for new users. Returns its id and their tokens."""
    game, sessions = secrets.token_hex(6), [server.log_in(f"Player {seat}") for seat in (0, 1)]
    text = json.dumps(EDITION_1[name]["log"]).replace('"position"', f'"{game}"')
    for seat, session in enumerate(sessions):
        text = text.replace(f'"p{seat}"', f'"{session["user"]["id"]}"')
    records = json.loads(text)
    # The sample's own date may lie ahead, and would keep this game at the top of the list for all later tests.
    records[0]["opening"]["created_at"] = moment(time.time())
    store(server, game, records)
    return game, [session["token"] for session in sessions]


def store(server: Server, game: str, records: list[Record]) -> None:
    async def write() -> None:
        async with server.bus() as bus:
            sequence = 0
            for record in records:
                sequence = await Journal(bus).append(game, record, sequence)

    in_background(write())
