"""A tournament's pages, and how its players get to their tables and back."""

from collections.abc import Iterator

import pytest
from playwright.sync_api import expect

from tests.browser.tournaments import next_step, resign, set_up_tournament, standings, start_tournament
from tests.browser.visitors import PHONE, Visitors, flaws, give_name, press, region
from tests.support.players import Player, ok
from tests.support.stack import Server, until
from tests.support.tournaments import Night, sit_down


@pytest.fixture
def organiser(server: Server) -> Iterator[Player]:
    """Her tournaments are ended afterwards, or they would be in every other test's lobby."""
    olga = Player(server, "Olga")
    yield olga
    for tournament in ok(olga.get("/tournaments"))["tournaments"]:
        if tournament["organiser"]["id"] == olga.id:
            ok(olga.post(f"/tournaments/{tournament['id']}/end"))


def test_players_join_by_link_are_seated_and_come_back_to_the_standings(
    server: Server, visitors: Visitors, organiser: Player
) -> None:
    olga, pim = visitors.page(server, organiser.token), visitors.page(server, viewport=PHONE)
    set_up_tournament(olga, "<b>Night</b>", rounds=2, break_seconds=0)
    pim.goto(olga.get_by_label("Link to this tournament").input_value())
    expect(pim.get_by_role("heading", level=1)).to_have_text("<b>Night</b>")
    press(pim, "Join")
    give_name(pim, "Pim")
    expect(next_step(pim)).to_contain_text("You are in. Wait for Olga to start")
    start_tournament(olga, players=2)

    expect(region(olga, "Table")).to_be_visible()
    expect(olga.get_by_role("button", name="Leave")).to_have_count(0)
    resign(olga)
    press(pim, "Sit down for the next game")
    expect(pim.get_by_role("heading", name="Waiting for Olga")).to_be_visible()
    press(olga, "Sit down for the next game")
    expect(region(olga, "Table")).to_be_visible()
    assert flaws(olga) == []
    resign(olga)
    expect(pim.get_by_role("button", name="Rematch")).to_have_count(0)
    pim.get_by_role("link", name="Back to the tournament").click()

    expect(next_step(pim)).to_contain_text("You win the tournament!")
    assert standings(pim) == {"Pim": ["1", "2", "1", "1", "0", "2"], "Olga": ["2", "0", "0", "0", "4", "0"]}
    expect(region(pim, "Pairings").get_by_role("link", name="Replay")).to_be_visible()
    assert flaws(pim) == []


def test_whoever_waited_at_a_game_that_is_called_off_is_seated_again_at_once(
    server: Server, visitors: Visitors, organiser: Player
) -> None:
    rival = Player(server, "Ruth")
    night = Night([organiser, rival], rounds=1).start()
    [(game, _)] = night.tables(1)
    sit_down(game, [rival])
    with rival.socket(game) as socket:
        socket.wait_for(type="snapshot")
    until(lambda: not all(seat["connected"] for seat in rival.view(game)["seats"]))
    sit_down(game, [organiser])
    page = visitors.at_table(server, game, organiser.token)
    # This calls the game off, as the end of the grace time would.
    ok(organiser.act(game, "resign"))
    expect(page.get_by_role("heading", name="Waiting for Ruth")).to_be_visible()
    assert game not in page.url


def test_a_declined_seat_is_a_walkover_and_its_player_can_join_again(
    server: Server, visitors: Visitors, organiser: Player
) -> None:
    quinn = Player(server, "Quinn")
    path = (
        f"/tournaments/{ok(organiser.post('/tournaments', name='Cup', kind='war', rounds=2, break_seconds=600))['id']}"
    )
    ok(quinn.post(f"{path}/join"))
    keen, late = visitors.page(server, organiser.token, viewport=PHONE), visitors.page(server, quinn.token)
    keen.goto("/tournaments")
    press(keen, "Set up a tournament")
    assert flaws(keen) == []
    press(keen, "Close")
    keen.get_by_role("link", name="Cup").click()
    late.goto("/lobby")
    expect(region(late, "Tournaments")).to_contain_text("You are in")
    start_tournament(keen, players=2)

    expect(keen.get_by_text("They must sit down within")).to_be_visible()
    assert flaws(keen) == []
    keen.go_back()
    expect(next_step(keen)).to_contain_text("Your table is waiting for Quinn")
    keen.get_by_role("link", name="Go to your table").click()
    expect(keen.get_by_role("heading", name="Waiting for Quinn")).to_be_visible()

    closed = keen.url
    expect(late.get_by_role("complementary", name="Notices")).to_contain_text("Your tournament table is ready")
    region(late, "Invitations").get_by_role("button", name="Decline").click()
    press(late, "Give up the round")
    expect(next_step(keen)).to_contain_text("closed because no rival came. You get 1 point.")
    late.goto(closed)
    late.get_by_role("link", name="Go there to join again").click()
    press(late, "Join again")
    expect(next_step(late)).to_contain_text("Round 2 starts in")

    press(keen, "Rename")
    keen.get_by_label("Name", exact=True).fill("Winter cup")
    press(keen, "Save")
    expect(late.get_by_role("heading", level=1)).to_have_text("Winter cup")
    press(keen, "End the tournament")
    press(keen, "End it")
    expect(next_step(late)).to_contain_text("Olga wins the tournament")
