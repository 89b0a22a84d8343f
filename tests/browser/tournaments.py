"""Setting up a tournament, and how to read its page."""

from playwright.sync_api import Locator, Page, expect

from tests.browser.visitors import press, region


def set_up_tournament(
    page: Page,
    name: str,
    game: str = "War",
    *,
    system: str = "Swiss",
    rounds: int | None = None,
    rated: bool = False,
    plays: bool = True,
    **fields: float,
) -> str:
    """Fills in the dialog, and returns the tournament's id once its page is open.

    `fields` replace those of the request, for times that are shorter than any on offer, such as `break_seconds=0`.
    """
    # Before the page loads, since a busy page can miss a route that has just been added.
    page.route(
        "**/api/v1/tournaments",
        lambda route: route.continue_(post_data=(body := route.request.post_data_json) and body | fields),
    )
    page.goto("/tournaments")
    press(page, "Set up a tournament")
    dialog = page.get_by_role("dialog", name="Set up a tournament")
    dialog.get_by_label("Name").fill(name)
    dialog.get_by_role("combobox", name="Game").select_option(label=game)
    dialog.get_by_role("radio", name=system).check()
    dialog.get_by_label("Rounds", exact=True).fill(str(rounds or ""))
    dialog.get_by_label("I play too").set_checked(plays)
    if rated:
        dialog.get_by_label("Rated").check()
    press(page, "Set it up")
    page.wait_for_url("**/tournament/*")
    return page.url.rpartition("/")[2]


def start_tournament(page: Page, players: int) -> None:
    expect(region(page, "Players").get_by_role("row")).to_have_count(players)
    press(page, "Start the tournament")
    press(page, "Start")


def next_step(page: Page) -> Locator:
    return region(page, "What to do now")


def standings(page: Page) -> dict[str, list[str]]:
    """Each player's cells, best player first.

    In a tournament they are the place, the points, each round's points, the tie-break and the wins. On the page of
    standings they are the place, the rating, the games and the wins.
    """
    table = page.get_by_role("table", name="Standings")
    expect(table).to_be_visible()
    rows = table.evaluate(
        """(table) => [...table.tBodies[0].rows].map((row) => [
            row.querySelector('bdi').textContent,
            [...row.querySelectorAll('td')].map((cell) => cell.textContent.trim()),
        ])"""
    )
    return dict(rows)


def resign(page: Page) -> None:
    press(page, "Resign")
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
