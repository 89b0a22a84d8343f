import secrets
import time
from pathlib import Path

from playwright.sync_api import Locator, Page, expect

from facedown.games.phantom_go import phantom_go
from facedown.kit.core.record import timer_name
from facedown.kit.play.match import Match
from facedown.protocol.moments import moment
from facedown_server.stores.journal import Journal
from tests.browser.games.go_table import expect_board, expect_point, play, point
from tests.browser.visitors import NARROW, Visitors, choose_game, flaws, give_name, press, region
from tests.games.phantom_go.goban import PASS, confirm, mark, place
from tests.support.players import Player, ok, started
from tests.support.stack import Server, in_background, until

NOTE_GESTURES = """() => {
    window.gestures = []
    for (const type of ['click', 'contextmenu', 'pointercancel']) addEventListener(type, (event) => {
        gestures.push(`${event.pointerType} ${type}${event.defaultPrevented ? ' prevented' : ''}`)
    })
}"""
SHADE = """async ([bytes, across]) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]))
    const canvas = new OffscreenCanvas(picture.width, picture.height).getContext('2d')
    canvas.drawImage(picture, 0, 0)
    const [red, green, blue] = canvas.getImageData(picture.width * across, picture.height / 2, 1, 1).data
    return (red + green + blue) / 765
}"""
# As Chrome's translator does, it replaces every text node with elements, now and whenever one appears.
TRANSLATE = """() => {
    function translate() {
        const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), nodes = []
        while (walker.nextNode()) nodes.push(walker.currentNode)
        for (const node of nodes) {
            if (!node.data.trim() || node.parentElement.closest('font, [translate=no]')) continue
            node.replaceWith(Object.assign(document.createElement('font'), {textContent: node.data.toUpperCase()}))
        }
    }
    translate()
    new MutationObserver(translate).observe(document.body, {subtree: true, childList: true, characterData: true})
}"""


def join(page: Page, role: str, name: str) -> None:
    press(page, f"Join as {role}")
    give_name(page, name)


def test_two_players_and_an_observer_play_count_and_look_back(tmp_path: Path, visitors: Visitors) -> None:
    with Server(tmp_path, env={"FACEDOWN_GRACE_SECONDS": "0.5"}) as server:
        black = visitors.in_lobby(server, "Ada")
        sheet = choose_game(black, "Phantom Go")
        sheet.get_by_role("button", name="Options").click()
        sheet.get_by_label("Board size").fill("5")
        sheet.get_by_label("Komi").fill("0.5")
        expect(sheet).to_contain_text("watching from another browser")
        sheet.get_by_label("Allow observers").check()
        sheet.get_by_role("button", name="Invite a friend").click()
        link = black.get_by_label("Link to this table").input_value()

        observer, white = visitors.page(server), visitors.page(server)
        observer.goto(link)
        join(observer, "observer", "Cy")
        expect(observer.get_by_text("Observing: Cy")).to_be_visible()
        expect(observer.get_by_role("button", name="Join as White")).to_be_disabled()
        lobby = observer.context.new_page()
        lobby.goto("/lobby")
        expect(region(lobby, "Open tables")).to_contain_text("Phantom Go with Ada")
        row = region(lobby, "Being played").get_by_role("listitem")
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
        white.goto(link)
        play(white, "D2")
        press(black, "Pass")
        press(white, "Pass")
        press(white, "Keep playing")
        press(white, "Pass")
        press(white, "Pass and count")

        expect(row).to_contain_text("Counting")
        expect(black.get_by_role("button", name="Confirm")).to_be_visible()
        press(black, "Confirm")
        press(white, "Accept")
        expect(black.get_by_role("dialog")).to_contain_text("Both players agreed")
        expect(black.get_by_role("dialog").get_by_role("img", name="Prisoners over 6 moves")).to_be_visible()
        lobby.get_by_role("link", name="Finished games").click()
        expect(region(lobby, "Finished")).to_contain_text("Completed")
        press(black, "See the table")
        expect(black.get_by_label("View", exact=True).get_by_role("option")).to_have_text(
            ["Everything", "As Black (Ada)", "As White (Bo)"]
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
    expect(page.get_by_role("group", name="Black")).to_contain_text("2 markers too many")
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


def test_a_long_press_marks_once_and_plays_no_stone(server: Server, visitors: Visitors) -> None:
    game, ada, _ = started(server, "phantom_go", options={"size": 9})
    page = visitors.at_table(server, game, ada.token, viewport=NARROW, has_touch=True, is_mobile=True)
    finger = page.context.new_cdp_session(page)
    page.evaluate(NOTE_GESTURES)

    def centre(name: str) -> dict[str, int]:
        box = point(page, name).bounding_box()
        return {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}

    def touch(kind: str, *places: dict[str, int]) -> None:
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(places)})

    def expect_gesture(gesture: str) -> None:
        until(lambda: page.evaluate("gestures") == [gesture])
        page.evaluate("gestures.length = 0")

    # Like Safari, this sends no menu, and a click when the finger lifts.
    touch("touchStart", centre("G7"))
    expect_point(page, "G7", "marker")
    touch("touchEnd")
    expect_gesture("touch click")

    # A finger that scrolls the page, and then rests for longer than a long press takes.
    touch("touchStart", centre("A3"))
    touch("touchMove", centre("A5"))
    expect_gesture("touch pointercancel")
    page.evaluate("new Promise((resolve) => setTimeout(resolve, 500))")
    touch("touchEnd")
    page.evaluate("scrollTo(0, 0)")

    # The emulator of Chromium's developer tools has Android's gestures, and opens a menu while the finger is down.
    finger.send("Emulation.setEmitTouchEventsForMouse", {"enabled": True, "configuration": "mobile"})
    for content in ("marker", "empty"):
        finger.send("Input.emulateTouchFromMouseEvent", {"type": "mousePressed", "button": "left", **centre("C3")})
        expect_gesture("touch contextmenu prevented")
        finger.send("Input.emulateTouchFromMouseEvent", {"type": "mouseReleased", "button": "left", **centre("C3")})
        expect_point(page, "C3", content)
    finger.send("Emulation.setEmitTouchEventsForMouse", {"enabled": False})

    point(page, "E5").tap()
    expect_point(page, "E5", "black stone, last move")
    assert [row for row in ada.view(game)["table"]["vars"]["board.0"] if row.strip(".")] == ["......?..", "....X...."]
    expect(region(page, "Event log").get_by_text("marked")).to_have_count(3)


def test_a_capture_outlasts_a_refused_try_and_markers_are_no_moves(server: Server, visitors: Visitors) -> None:
    game, ada, bo = started(server, "phantom_go", options={"size": 5})
    for player, x, y in ((ada, 1, 0), (bo, 0, 0), (ada, 0, 1), (bo, 1, 0)):
        ok(player.act(game, place(x, y)))
    for x in range(3):
        ok(bo.act(game, mark(x, 4)))
    page = visitors.at_table(server, game, bo.token)
    expect(region(page, "The referee says")).to_contain_text("The move before: 1 white stone was captured.")
    expect(page.get_by_role("group", name="White")).to_contain_text("1 marker too many")
    press(page, "Look back")
    past = region(page, "Earlier in the game")
    expect(past).to_contain_text("1 move ago")
    expect(past.get_by_role("region", name="The referee says")).to_contain_text("Black played. 1 white stone was")
    page.keyboard.press("Home")
    expect(past).to_contain_text("4 moves ago")


def shade(element: Locator, across: float) -> float:
    """From 0 for black to 1 for white, of the pixel that is halfway down the element and this far across it."""
    picture = list(element.screenshot())
    return element.page.evaluate(SHADE, [picture, across])


def test_stones_and_the_chosen_mode_show_in_dark_forced_colours(server: Server, visitors: Visitors) -> None:
    game, ada, _ = started(server, "phantom_go", options={"size": 5})
    page = visitors.at_table(server, game, ada.token, forced_colors="active", color_scheme="dark")
    black, white = (page.get_by_role("group", name=name).locator("[aria-hidden]").first for name in ("Black", "White"))
    assert 0.05 < shade(black, 0.4) < 0.5 and shade(white, 0.4) > 0.8
    chosen, other = (shade(page.get_by_role("radio", name=name), 0.08) for name in ("Stone", "Marker"))
    assert chosen - other > 0.2


def test_the_screen_keeps_up_under_a_translator(server: Server, visitors: Visitors) -> None:
    game, ada, bo = started(server, "phantom_go", options={"size": 5, "komi": 0.5})
    page = visitors.at_table(server, game, ada.token)
    tally = page.get_by_role("group", name="Black").locator("> p")
    expect(tally).to_be_visible()
    page.evaluate(TRANSLATE)
    for player, action in ((ada, place(1, 0)), (bo, place(0, 0)), (ada, place(0, 1)), (ada, mark(4, 4))):
        ok(player.act(game, action))
    expect(tally).to_have_text("BLACK · 1 PRISONER1 MARKER TOO MANY")
    expect(region(page, "The referee says")).to_contain_text("MOVE 3BLACK PLAYED. 1 WHITE STONE WAS CAPTURED.")

    for player in (bo, ada):
        ok(player.act(game, PASS))
    expect(page.get_by_role("button", name="CONFIRM")).to_be_visible()
    until(lambda: bo.view(game)["legal"])
    ok(bo.act(game, confirm([1, 0], [0, 1])))
    expect(region(page, "Score")).to_contain_text(
        "AS WHITE OFFERSWHITE WOULD WIN BY 0.5 BLACK 0 · WHITE 0.5 (0 + 0.5 KOMI)"
    )
    play(page, "B5")
    expect(region(page, "Score")).to_contain_text("BLACK WOULD WIN BY 24.5 BLACK 25 · WHITE 0.5")
    expect(page.get_by_role("button", name="COUNTER-OFFER")).to_be_visible()
