"""A club's first evening, from the organiser's invitation to the standings."""

import json
import time
from collections import Counter

from playwright.sync_api import Page, expect

from facedown_server.stores.documents import Documents, OptionalBucket
from tests.browser.club import steps
from tests.browser.club.club import Club
from tests.browser.tournaments import next_step, resign, set_up_tournament, standings, start_tournament
from tests.browser.visitors import PHONE, Visitors, press, region
from tests.support.commands import operate
from tests.support.players import Player, ok
from tests.support.stack import Server, in_background, until

NAMES = ["Nadia", "Nils", "Noor", "Nuno", "Nell", "Nico", "Nyla", "Ned"]
"""The organiser comes first and the no-show last. Of two who meet, the earlier in this list wins."""


def let_the_wait_end(server: Server, tournament_id: str) -> None:
    async def write() -> None:
        async with server.bus() as bus:
            stored = Documents(bus, OptionalBucket(bus, "club", "a test"), "tournament")
            await stored.alter(tournament_id, lambda each: each.update(due_at=time.time(), seen_at=time.time() + 1))

    in_background(write())


def player_at(server: Server, page: Page) -> Player:
    return Player(server, token=page.context.cookies()[0]["value"])


def test_seven_are_invited_and_play_three_rounds_then_one_recovers_and_one_is_banned(
    club: Club, visitors: Visitors
) -> None:
    server = club.server
    pages = {name: visitors.page(server, viewport=PHONE) for name in NAMES}
    organiser = pages["Nadia"]
    steps.join(organiser, json.loads(operate(server, "invite", "--uses", "1", "--json")[1])["url"], "Nadia")
    assert operate(server, "user", "admin", "Nadia")[0] == 0
    organiser.goto("/admin")
    invitation = steps.make_invitation(organiser, uses=7)
    tournament_id = set_up_tournament(organiser, "First night", rounds=3, rated=True, break_seconds=0)
    link = organiser.get_by_label("Link to this tournament").input_value()
    for name in NAMES[1:]:
        steps.join(pages[name], invitation, name)
        pages[name].goto(link)
        press(pages[name], "Join")
        expect(next_step(pages[name])).to_contain_text("You are in")
    pages.pop("Ned").close()
    start_tournament(organiser, players=8)

    nadia, by_hand = player_at(server, organiser), Counter(dict.fromkeys(NAMES, 0))

    def tables_of_round(number: int) -> list[tuple[str | None, list[str]]]:
        rounds = ok(nadia.get(f"/tournaments/{tournament_id}"))["pairings"]
        tables = rounds[number]["tables"] if len(rounds) > number else []
        is_open = all(table["game_id"] or table["status"] == "bye" for table in tables)
        named = [(table["game_id"], [seat["user"]["name"] for seat in table["seats"]]) for table in tables]
        return [(game, sorted(names, key=NAMES.index)) for game, names in named if is_open]

    for number in range(3):
        tables = until(lambda number=number: tables_of_round(number))
        assert sorted(len(names) for _, names in tables) == ([1, 2, 2, 2] if number else [2, 2, 2, 2])
        by_hand.update(names[0] for _, names in tables)
        games = [(game, names) for game, names in tables if game]
        for game, names in games:
            for page in filter(None, map(pages.get, names)):
                page.wait_for_url(f"**/game/{game}")
        for _, (winner, loser) in games:
            if loser == "Ned":
                expect(pages[winner].get_by_role("heading", name="Waiting for Ned")).to_be_visible()
                continue
            resign(pages[loser])
            for name in (winner, loser):
                # The button takes the link's place as soon as the next round is paired.
                onwards = pages[name].get_by_role("button", name="Sit down for the next game")
                pages[name].get_by_role("link", name="Back to the tournament").or_(onwards).click()
        if number == 0:
            let_the_wait_end(server, tournament_id)

    expect(next_step(organiser)).to_contain_text("You win the tournament!")
    assert {name: int(cells[1]) for name, cells in standings(organiser).items()} == by_hand
    assert (by_hand["Nadia"], by_hand["Ned"], by_hand.total()) == (3, 0, 12)

    code = steps.make_recovery_code(pages["Nils"])
    new_phone = visitors.page(server, viewport=PHONE)
    new_phone.goto(link)
    steps.recover(new_phone, code.lower(), end_devices=True)
    expect(next_step(new_phone)).to_contain_text(f"with {by_hand['Nils']} point")
    steps.expect_door(pages["Nils"])

    noor, nuno, nell = (player_at(server, pages[name]) for name in ("Noor", "Nuno", "Nell"))
    game = noor.open("splendor", seats=3, invite=[nuno.id, nell.id])
    for player in (nuno, nell):
        ok(player.post(f"/games/{game}/join"))
    for name in ("Nuno", "Nell"):
        pages[name].goto(f"/game/{game}")
        expect(region(pages[name], "Table")).to_be_visible()
    ok(noor.act(game, noor.view(game)["legal"][0]))
    organiser.goto("/admin")
    steps.ban(organiser, "Nuno")
    steps.expect_banned(pages["Nuno"])
    expect(pages["Nell"].get_by_role("status").filter(has_text="Your turn")).to_be_visible()
    assert ok(nell.act(game, nell.view(game)["legal"][0]))["seats"][1]["resigned"]
    club.admin.post(f"/admin/games/{game}/end").raise_for_status()
