"""Rated tables, and what comes of them: the standings, a profile's chart and the tally."""

from playwright.sync_api import expect

from tests.browser.tournaments import resign, standings
from tests.browser.visitors import PHONE, Visitors, choose_game, flaws, press, region
from tests.support.players import Player, ok
from tests.support.stack import Server, until


def test_a_rated_game_reaches_the_standings_and_the_profile(server: Server, visitors: Visitors) -> None:
    rita, rolf = Player(server, "Rita"), Player(server, "Rolf")
    ok(rita.act(rita.open(bots=["easy"]), "resign"))
    page = visitors.page(server, rita.token, viewport=PHONE, timezone_id="Asia/Tokyo")
    page.goto("/lobby")
    sheet = choose_game(page, "War")
    sheet.get_by_label("Rated").check()
    expect(sheet.get_by_role("button", name="No bots")).to_be_disabled()
    press(page, "Invite a friend")
    expect(page.get_by_text("Rated: the result counts")).to_be_visible()
    expect(page.get_by_role("button", name="Give to a bot")).to_have_count(0)
    ok(rolf.post(f"/games/{page.url.rpartition('/')[2]}/join"))
    expect(page.get_by_text("Rated game")).to_be_visible()
    expect(page.get_by_role("button", name="Leave")).to_have_count(0)
    resign(page)
    until(lambda: ok(rita.get(f"/users/{rita.id}"))["ratings"])

    page.get_by_role("link", name="Back to the lobby").click()
    page.get_by_role("link", name="Standings").click()
    rows = {name: cells[2:] for name, cells in standings(page).items() if name in ("Rita", "Rolf")}
    assert list(rows.items()) == [("Rolf", ["1", "1"]), ("Rita", ["1", "0"])]
    page.get_by_label("Season").select_option("Own dates")
    with page.expect_request("**/standings?kind=war&until=2020-06-30T15*"):
        page.get_by_label("Last day").fill("2020-06-30")
    page.reload()
    expect(page.get_by_text("No rated game of War has been finished in this season.")).to_be_visible()
    page.get_by_label("Season").select_option("This year")
    expect(page.get_by_role("row", name="Rita You")).to_be_visible()
    assert flaws(page) == []

    page.get_by_role("link", name="Rita").click()
    expect(region(page, "Ratings").get_by_role("img", name="Rating after one game")).to_be_visible()
    expect(region(page, "Tally").get_by_role("table")).to_contain_text(["Against people", "Against bots"])
    expect(region(page, "Tally").get_by_role("cell")).to_have_text(["0", "0", "1"] * 2)
    expect(region(page, "Finished")).to_contain_text("Rated")
    assert flaws(page) == []


def test_a_game_that_is_no_longer_on_offer_can_still_be_joined_and_read(server: Server, visitors: Visitors) -> None:
    ada, bo = Player(server, "Ada"), Player(server, "Bo")
    game, kinds = ada.open("splendor", seats=2), ok(ada.get("/kinds"))
    page = visitors.page(server, bo.token)
    only_war = kinds | {"kinds": [kind for kind in kinds["kinds"] if kind["kind"] == "war"]}
    page.route("**/api/v1/kinds", lambda route: route.fulfill(json=only_war))
    page.goto(f"/game/{game}")
    press(page, "Take this seat")
    expect(page.get_by_label("Noble worth").first).to_be_visible()
    resign(page)
    press(page, "Check the shuffle")
    expect(page.get_by_text("The seed is the one that the server committed to")).to_be_visible()
