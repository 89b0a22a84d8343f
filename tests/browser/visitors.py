"""Browser windows, each with cookies of its own, and what any page is checked for."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Locator, Page, ViewportSize, expect

from tests.support.paths import ROOT
from tests.support.stack import Server, until

AXE = ROOT / "web/node_modules/axe-core/axe.min.js"
WIDE: ViewportSize = {"width": 1280, "height": 720}
PHONE: ViewportSize = {"width": 390, "height": 844}
NARROW: ViewportSize = {"width": 360, "height": 640}
SIDEWAYS: ViewportSize = {"width": 640, "height": 360}

# It is called on the list of the page's sockets, and stands still at `debugger` until the page is woken.
_FREEZE = """function (keepsSockets) {
    function become(hidden) {
        Object.defineProperties(document, {
            hidden: {value: hidden, configurable: true},
            visibilityState: {value: hidden ? 'hidden' : 'visible', configurable: true},
        })
        document.dispatchEvent(new Event('visibilitychange', {bubbles: true}))
    }
    setTimeout(() => {
        become(true)
        document.dispatchEvent(new Event('freeze'))
        if (!keepsSockets) for (const socket of this) socket.close()
        debugger
        document.dispatchEvent(new Event('resume'))
        become(false)
    })
}"""

_TOO_WIDE_DIALOGS = """() => [...document.querySelectorAll('dialog[open]')]
    .filter((dialog) => dialog.scrollWidth > dialog.clientWidth)
    .map((dialog) => dialog.querySelector('h2').textContent)"""


class Visitors:
    """`faults` collects uncaught errors, policy violations and requests to other origins."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._contexts: list[BrowserContext] = []
        self.faults: list[str] = []

    def page(self, server: Server, token: str | None = None, *, routed: bool = False, **options: Any) -> Page:
        """A blank page. Motion is off unless `reduced_motion="no-preference"` is passed.

        Pass `routed` if the test adds or removes a route after the page has loaded. A busy page starts and stops
        intercepting only some time after Playwright has returned, so this keeps it on. That turns its cache off.
        """
        defaults = {"base_url": server.url, "viewport": WIDE, "reduced_motion": "reduce"}
        context = self._browser.new_context(**defaults | options)
        self._contexts.append(context)
        context.on("weberror", lambda event: self.faults.append(str(event.error)))
        context.on("console", lambda line: self._note(line.type, line.text))
        context.on("request", lambda sent: None if sent.url.startswith(server.url) else self.faults.append(sent.url))
        if routed:
            context.route("**/never-asked-for", lambda route: route.abort())
        if token:
            context.add_cookies([{"name": "facedown_token", "value": token, "url": server.url}])
        return context.new_page()

    def at_table(self, server: Server, game_id: str, token: str | None = None, **options: Any) -> Page:
        page = self.page(server, token, **options)
        page.goto(f"/game/{game_id}")
        expect(page.get_by_role("region", name="Table", exact=True)).to_be_visible()
        return page

    def in_lobby(self, server: Server, name: str, **options: Any) -> Page:
        page = self.page(server, **options)
        page.goto("/lobby")
        give_name(page, name)
        expect(page.get_by_role("button", name="Account")).to_be_visible()
        return page

    def close(self) -> None:
        for context in self._contexts:
            context.close()

    def _note(self, level: str, text: str) -> None:
        # Chromium logs every refused request and dropped socket, which tests cause on purpose.
        if level == "error" and not text.startswith(("Failed to load resource", "WebSocket connection")):
            self.faults.append(text)


def goto_and_listen(page: Page, path: str) -> None:
    """Opens a page, and waits until notices reach it: its own socket gets a first frame once it is subscribed."""
    frames: list[object] = []
    page.on(
        "websocket",
        lambda socket: (
            socket.on("framereceived", lambda frame: frames.append(frame)) if "/me/ws" in socket.url else None
        ),
    )
    page.goto(path)
    # Playwright delivers events only during a call.
    until(lambda: page.evaluate("true") and frames)


def give_name(page: Page, name: str) -> None:
    page.get_by_label("Your name").last.fill(name)
    page.get_by_role("button", name="Continue").last.click()


def press(page: Page, label: str) -> None:
    page.get_by_role("button", name=label, exact=True).last.click()


def region(page: Page, name: str) -> Locator:
    return page.get_by_role("region", name=name, exact=True)


def tile(page: Page, title: str) -> Locator:
    games = page.get_by_role("list", name="Games to play")
    return games.get_by_role("button").filter(has=page.get_by_text(title, exact=True))


def choose_game(page: Page, title: str) -> Locator:
    """Taps a game's tile in the lobby, and returns the sheet that opens."""
    tile(page, title).click()
    return page.get_by_role("dialog", name=title, exact=True)


def start_game(
    page: Page, title: str, how: str = "Play a bot", *, players: int | None = None, fill: dict[str, str] | None = None
) -> None:
    """Opens a table from the lobby. `fill` has what to type under Options, by the fields' labels."""
    sheet = choose_game(page, title)
    if players:
        sheet.get_by_role("radio", name=str(players), exact=True).check()
    if fill:
        sheet.get_by_role("button", name="Options").click()
        for label, text in fill.items():
            sheet.get_by_label(label).fill(text)
    sheet.get_by_role("button", name=how).click()


@contextmanager
def frozen(page: Page, *, keeps_sockets: bool = False) -> Iterator[None]:
    """What a phone does to a tab when its user switches apps: it is hidden, runs no script, and loses its sockets.

    The page wakes at the end of the block, and must not be touched inside it. The debugger stops its scripts, because
    Playwright keeps every page visible, and Chromium's `Page.setWebLifecycleState` does nothing to a visible page.
    """
    devtools = page.context.new_cdp_session(page)
    pauses: list[object] = []
    devtools.on("Debugger.paused", lambda pause: pauses.append(pause))
    devtools.send("Debugger.enable")
    prototype = devtools.send("Runtime.evaluate", {"expression": "WebSocket.prototype"})["result"]
    sockets = devtools.send("Runtime.queryObjects", {"prototypeObjectId": prototype["objectId"]})["objects"]
    call = {"objectId": sockets["objectId"], "functionDeclaration": _FREEZE, "arguments": [{"value": keeps_sockets}]}
    devtools.send("Runtime.callFunctionOn", call)
    # Playwright delivers events only during a call, so any harmless one will do.
    until(lambda: devtools.send("Runtime.getIsolateId") and pauses)
    try:
        yield
    finally:
        devtools.detach()


def flaws(page: Page) -> list[str]:
    """What axe finds, wide and light and then narrow and dark, and whether the page or a dialog scrolls sideways."""
    found = []
    # Loading axe again would also throw away what Chromium has compiled of it.
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text())
    for size, scheme in ((NARROW, "dark"), (WIDE, "light")):
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        violations = page.evaluate("axe.run({resultTypes: ['violations']}).then((result) => result.violations)")
        found += [f"{scheme}: {rule['id']} at {node['html']}" for rule in violations for node in rule["nodes"]]
        if page.evaluate("document.documentElement.scrollWidth") > size["width"]:
            found.append(f"scrolls sideways at {size['width']} px")
        found += [f"{title} scrolls sideways at {size['width']} px" for title in page.evaluate(_TOO_WIDE_DIALOGS)]
    return found
