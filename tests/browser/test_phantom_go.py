import secrets
import time
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

from facedown.games.phantom_go import phantom_go
from facedown.kit.match import Match
from facedown.kit.record import timer_name
from facedown.protocol.moments import moment
from facedown_server.bus.journal import Journal
from tests.browser.visitors import NARROW, Visitors, flaws, give_name, press
from tests.players import Player, ok, started
from tests.stack import Server, in_background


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


def region(page: Page, name: str) -> Locator:
    return page.get_by_role("region", name=name, exact=True)


def join(page: Page, role: str, name: str) -> None:
    press(page, f"Join as {role}")
    give_name(page, name)


def test_two_players_and_an_observer_play_count_and_look_back(tmp_path: Path, visitors: Visitors) -> None:
    with Server(tmp_path, env={"FACEDOWN_GRACE_SECONDS": "0.5"}) as server:
        black = visitors.in_lobby(server, "Ada")
        tile = region(black, "Phantom Go")
        tile.get_by_role("button", name="Options").click()
        tile.get_by_label("Board size").fill("5")
        tile.get_by_label("Komi").fill("0.5")
        expect(tile).to_contain_text("watching from another browser")
        tile.get_by_label("Allow observers").check()
        tile.get_by_role("button", name="Invite a friend").click()
        link = black.get_by_label("Link to this table").input_value()

        observer, white = visitors.page(server), visitors.page(server)
        observer.goto(link)
        join(observer, "observer", "Cy")
        expect(observer.get_by_text("Observing: Cy")).to_be_visible()
        expect(observer.get_by_role("button", name="Join as White")).to_be_disabled()
        lobby = observer.context.new_page()
        lobby.goto("/lobby")
        row = region(lobby, "All games").get_by_role("link")
        expect(row).to_contain_text("Awaiting")
        white.goto(link)
        expect(white.get_by_role("button", name="Join as Black")).to_be_disabled()
        join(white, "White", "Bo")
        for words in ("Playing", "Ada (Black) and Bo (White)", "5×5", "Observed by Cy"):
            expect(row).to_contain_text(words)

        play(black, "B5")
        play(white, "B5")
        expect_point(white, "B5", "empty, refused")
        expect(region(black, "The referee says")).to_contain_text("White tried an illegal move")
        expect(white.get_by_role("group", name="White")).to_contain_text("1 black unaccounted for")
        point(white, "B5").click(button="right")
        expect(white.get_by_role("group", name="White")).to_contain_text("0 black unaccounted for")
        play(white, "A5")
        expect_point(white, "B5", "marker")
        expect(region(black, "The referee says")).to_contain_text("1 white stone was put in atari")
        expect_point(black, "A5", "empty")
        expect_board(observer, "Black", ". Black: B5")
        expect_board(observer, "The referee", ". Black: B5. White: A5")
        expect_board(observer, "White", ". White: A5. Markers: B5")

        point(black, "B5").focus()
        for key in ("ArrowLeft", "m", "ArrowDown", "Enter"):
            black.keyboard.press(key)
        expect(region(white, "Event log")).to_contain_text("1 white stone was captured: A5")
        expect(region(white, "Event log")).not_to_contain_text("A4")
        expect(black.get_by_role("group", name="Black")).to_contain_text("1 prisoner")
        expect_point(black, "A5", "empty")
        expect(region(white, "The referee says")).to_contain_text("The move before: 1 white stone was put in atari")

        white.goto("about:blank")
        expect(region(black, "Paused")).to_contain_text("White is away. The seat is held")
        expect(region(black, "Paused").get_by_role("timer")).to_be_visible()
        expect_point(black, "A4", "black stone, last move")
        expect(row).to_contain_text("Awaiting")
        white.goto(link)
        play(white, "D2")
        press(black, "Pass")
        press(white, "Pass")
        press(white, "Keep playing")
        press(white, "Pass")
        press(white, "Pass and count")

        expect(row).to_contain_text("Counting")
        expect(black.get_by_role("button", name="Confirm")).to_be_visible()
        proposal = [name for name in ("B5", "A4", "D2") if "dead" in point(black, name).get_attribute("aria-label")]
        # Whatever the playouts propose, Black calls D2 dead and White calls it alive.
        for page, dead in ((black, ["D2"]), (white, [])):
            for name in set(proposal) ^ set(dead):
                play(page, name)
        expect(region(black, "Score")).to_contain_text("Black would win by 24.5")
        expect(region(white, "Score")).to_contain_text("Black would win by 1.5")
        assert flaws(black) == []
        press(black, "Confirm")
        press(white, "Confirm")
        expect(black.get_by_role("dialog")).to_contain_text("proposal settled")
        expect(row).to_contain_text("Completed")
        press(black, "See the table")
        expect(black.get_by_role("list", name="Disputes")).to_contain_text(
            f"at D2: Black said dead, White alive. Counted {'dead' if 'D2' in proposal else 'alive'}"
        )
        black.context.clear_cookies()
        with black.expect_download() as download:
            press(black, "Download SGF: Referee")
        assert [cookie["name"] for cookie in black.context.cookies()] == ["facedown_token"]
        assert ";B[ba];W[aa];B[ab];W[dd]" in download.value.path().read_text().replace("\n", "")

        black.keyboard.press("Home")
        expect_board(black, "The referee", "")
        for _ in range(3):
            black.keyboard.press("ArrowRight")
        expect_board(black, "White", ". Markers: B5. Refused: B5")
        expect_board(black, "Black", ". Black: B5")
        assert flaws(black) == []
        visitors.close()


def test_a_full_board_is_played_by_touch_on_a_phone(server: Server, visitors: Visitors) -> None:
    game, ada, _ = started(server, "phantom_go", options={"size": 19})
    page = visitors.at_table(server, game, ada.token, viewport=NARROW, has_touch=True)
    expect(page.get_by_role("button", name="Account")).to_be_in_viewport(ratio=1)
    point(page, "D4").tap()
    point(page, "D5").tap()
    expect(page.get_by_role("button", name="Play D5")).to_be_in_viewport(ratio=1)
    point(page, "D5").tap()
    expect_point(page, "D5", "black stone, last move")
    expect_point(page, "D4", "empty")

    box = point(page, "Q16").bounding_box()
    finger = page.context.new_cdp_session(page)
    touch = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [touch]})
    expect_point(page, "Q16", "marker")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.get_by_role("radio", name="Marker").tap()
    point(page, "T1").tap()
    expect(page.get_by_role("group", name="Black")).to_contain_text("-2 white unaccounted for")
    point(page, "Q16").tap()
    expect_point(page, "Q16", "empty")
    assert flaws(page) == []
    assert page.evaluate("document.documentElement.scrollHeight") == 720


def test_a_watcher_sees_no_stones_until_they_inherit_a_free_seat(server: Server, visitors: Visitors) -> None:
    game, ada, _ = started(server, "phantom_go", options={"size": 9})
    ok(ada.act(game, {"type": "place", "x": 2, "y": 2}))
    page = visitors.at_table(server, game, Player(server, "Cy").token)
    expect(region(page, "Table")).to_contain_text("This table allows no observers")
    ada.post(f"/games/{game}/leave").raise_for_status()
    press(page, "Join as Black")
    expect_point(page, "C7", "black stone, last move")


def test_the_player_who_stayed_claims_the_game(server: Server, visitors: Visitors) -> None:
    ada, bo = server.log_in("Ada"), server.log_in("Bo")
    game, now = secrets.token_hex(6), moment(time.time())
    match = Match.new(phantom_go, game, secrets.token_bytes(32), now, 2, {})

    async def write() -> None:
        async with server.bus() as bus:
            sequence = 0
            for kind, session, seat in (("open", ada, 0), ("join", bo, 1), ("leave", bo, 1)):
                decision = match.decide({"type": kind, "at": now, "user": session["user"], "seat": seat})
                # An engine that takes a game up runs its timers on from what the last record had left.
                decision.record["timers"] = {"expiry": 1800, timer_name("claim", 0): 1}
                sequence = await Journal(bus).append(game, decision.record, sequence)
                match.commit(decision)

    in_background(write())
    page = visitors.at_table(server, game, ada["token"])
    expect(region(page, "Paused")).to_contain_text("White’s seat is free")
    press(page, "Claim the win")
    expect(page.get_by_role("dialog", name="You win!")).to_contain_text("Black claimed the game")
