"""The home screen, the service worker, and upgrades.

Chromium's headless shell shows no notifications, and no browser may reach a real push service. So the page is handed a
subscription of the stand-in service, the worker's notifications are only noted, and DevTools delivers each push.
"""

import json
import re
from types import SimpleNamespace
from typing import Any

from playwright.sync_api import Page, Route, expect

from tests.browser.visitors import Visitors, frozen, press
from tests.browser.war_table import ROUT
from tests.support.players import Player
from tests.support.proxy import Proxy
from tests.support.push_service import PushService
from tests.support.stack import Server, until

SUBSCRIBE = """
Object.defineProperty(Notification, 'permission', {value: 'granted'})
Notification.requestPermission = async () => 'granted'
PushManager.prototype.getSubscription = async () => null
PushManager.prototype.subscribe = async () => ({toJSON: () => (%s)})
"""
NOTE_NOTIFICATIONS = """() => {
    self.shown = []
    registration.showNotification = async (title, options) => shown.push({title, ...options, close() {}})
    registration.getNotifications = async ({tag}) => shown.filter((each) => each.tag === tag).slice(-1)
}"""
TAP = """(data) => {
    WindowClient.prototype.focus = async () => {}
    dispatchEvent(Object.assign(new Event('notificationclick'), {notification: {data, close() {}}, waitUntil() {}}))
}"""


def push_switch(page: Page):
    page.get_by_role("button", name="Account").click()
    return page.get_by_role("switch", name="Notifications on this device")


def test_a_push_is_shown_once_and_leads_to_its_game_under_a_path(server: Server, visitors: Visitors) -> None:
    ada, bo = Player(server, "Ada"), Player(server, "Bo")
    with PushService() as service, Proxy(server, "/tables") as proxy:
        device = service.new_browser()
        page = visitors.page(proxy)
        page.context.add_cookies([{"name": "facedown_token", "value": bo.token, "url": proxy.origin}])
        page.add_init_script(SUBSCRIBE % json.dumps(device.subscription))
        devtools = page.context.new_cdp_session(page)
        registrations: list[dict[str, Any]] = []
        devtools.on("ServiceWorker.workerRegistrationUpdated", lambda told: registrations.extend(told["registrations"]))
        devtools.send("ServiceWorker.enable")
        page.goto(f"{proxy.url}/games")
        switch = push_switch(page)
        switch.click()
        expect(switch).to_be_checked()
        press(page, "Close")
        [worker] = page.context.service_workers
        worker.evaluate(NOTE_NOTIFICATIONS)

        def deliver(message: dict[str, str]) -> dict[str, Any]:
            count = worker.evaluate("shown.length")
            push = {"origin": proxy.origin, "registrationId": registrations[0]["registrationId"]}
            devtools.send("ServiceWorker.deliverPushMessage", push | {"data": json.dumps(message)})
            return until(lambda: worker.evaluate("(count) => shown[count]", count))

        game = ada.open(invite=[bo.id], options={"move_seconds": 86400})
        invitation = device.wait_for("invited", game)
        shown = deliver(invitation)
        assert (shown["title"], shown["tag"], shown["renotify"]) == (invitation["title"], game, True)
        assert page.request.get(shown["icon"]).ok
        repeat = deliver(invitation)
        assert (repeat["renotify"], repeat["silent"]) == (False, True)

        worker.evaluate(TAP, shown["data"])
        expect(page).to_have_url(f"{proxy.url}/game/{game}")
        assert page.evaluate("navigator.serviceWorker.controller.scriptURL") == f"{proxy.url}/service-worker.js"
        assert not page.reload().from_service_worker

        manifest = devtools.send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], f"{proxy.url}/lobby")
        assert all(page.request.get(icon["url"]).ok for icon in manifest["manifest"]["icons"])


def test_a_push_service_that_the_server_refuses_is_named(server: Server, visitors: Visitors) -> None:
    page = visitors.page(server, Player(server, "Ada").token)
    with PushService() as service:
        subscription = service.new_browser().subscription
    subscription["endpoint"] = subscription["endpoint"].replace("127.0.0.1", "localhost")
    page.add_init_script(SUBSCRIBE % json.dumps(subscription))
    page.goto("/games")
    switch = push_switch(page)
    switch.click()
    expect(switch).to_have_accessible_description(re.compile("does not send notices through"))
    expect(switch).not_to_be_checked()


def test_over_plain_http_the_page_says_why_there_is_no_push(server: Server, visitors: Visitors) -> None:
    page = visitors.in_lobby(SimpleNamespace(url=f"http://club.test:{server.port}"), "Ada")
    switch = push_switch(page)
    expect(switch).to_be_disabled()
    expect(switch).to_have_accessible_description(re.compile("plain HTTP"))


def test_a_page_that_stays_open_across_an_upgrade_gets_the_new_app(server: Server, visitors: Visitors) -> None:
    game, _ = server.rigged_war(*ROUT)
    page = visitors.at_table(server, game, routed=True)
    script = page.locator("script[type=module]")

    def upgrade(build: str) -> None:
        """From now on the server's page names another script, which runs the real one."""

        def serve_page(route: Route) -> None:
            route.fulfill(response=(real := route.fetch()), body=real.text().replace(real_name, f"index-{build}.js"))

        page.route(re.compile(r"^http://[^/]+/(lobby|game/\w+)?$"), serve_page)
        page.route(
            f"**/index-{build}.js",
            lambda route: route.fulfill(body=f"import './{real_name}'", content_type="text/javascript"),
        )

    real_name = script.get_attribute("src").rpartition("/")[2]
    upgrade("second")
    with frozen(page):
        pass
    # At a table, a reload could cost a half-made move.
    expect(page.get_by_text("Facedown has a new version.")).to_be_visible()
    page.get_by_role("link", name="Facedown lobby").click()
    expect(script).to_have_attribute("src", re.compile("index-second"))

    expect(page.get_by_role("list", name="Games to play")).to_be_visible()
    upgrade("third")
    page.evaluate("dispatchEvent(new Event('visibilitychange'))")
    expect(script).to_have_attribute("src", re.compile("index-third"))
