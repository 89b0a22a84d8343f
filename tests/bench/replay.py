"""How long the replay of a long game takes to open in Chromium, and to seek in."""

import os
import signal
import time
from random import Random
from statistics import median
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from facedown.games.war import war
from tests.bench import inside
from tests.bench.cpu import cpu_seconds
from tests.browser.conftest import launch
from tests.browser.visitors import WIDE
from tests.support.players import Player, ok
from tests.support.stack import Server, until

STEPS = 2000
SEEKS = 40
_LONG_WAR = Random(1279).randbytes(32)
"""Few deals of War last so long."""
_TABLES: dict[str, dict[str, Any]] = {
    "zing": {"seats": 2, "options": {"target": 1001}},
    "phantom_go": {"seats": 2, "options": {"size": 19}},
    "hearts": {"seats": 4, "options": {"target": 500}},
    "holdem": {"seats": 6, "options": {"chips": 1_000_000, "hands": 500, "double_every": 0}},
}
KINDS = ("war", *_TABLES)
_ENDS_SOON = ("pass", "raise")

# It notes the time of the first frame after the replay's slider has appeared.
_NOTE_WHEN_DRAWN = """
window.drawnAt = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
        if (!document.querySelector('input[aria-label=Step]')) return
        observer.disconnect()
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))
    }).observe(document, {childList: true, subtree: true})
})"""
_SEEK = """async (shares) => {
    const slider = document.querySelector('input[aria-label=Step]')
    for (const share of shares) {
        slider.value = Math.round(share * slider.max)
        slider.dispatchEvent(new Event('input'))
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
    }
    return Number(slider.max)
}"""

Figures = dict[str, float]


def opening(rounds: int, kinds: tuple[str, ...] = KINDS) -> dict[str, dict[str, Figures]]:
    """By kind, the medians for the `first` time that anyone opens the replay, and for the same browser `again`."""
    with inside.server() as server, sync_playwright() as playwright:
        games, browser = {kind: finished_game(server, kind) for kind in kinds}, launch(playwright)
        return {kind: measure(server, browser, game, rounds) for kind, game in games.items()}


def finished_game(server: Server, kind: str) -> str:
    """Plays `STEPS` random moves that put off the end, and then has the seats resign."""
    if kind == "war":
        game, tokens = server.rigged(war, seed=_LONG_WAR)
        players = [Player(server, token=token) for token in tokens]
    else:
        players = [Player(server, f"Player {seat + 1}") for seat in range(_TABLES[kind]["seats"])]
        game = players[0].open(kind, **_TABLES[kind])
        for player in players[1:]:
            ok(player.post(f"/games/{game}/join"))
    random, view = Random(0), players[0].view(game)
    for _ in range(STEPS):
        if view["result"]:
            break
        if not view["legal"]:
            view = players[view["active"][0]].view(game)
        actions = [action for action in view["legal"] if action["type"] not in _ENDS_SOON] or view["legal"]
        view = ok(players[view["you"]["seat"]].act(game, random.choice(actions)))
    for player in players:
        player.act(game, "resign")
    until(lambda: server.stored_entry(game) is None)
    return game


def measure(server: Server, browser: Browser, game: str, rounds: int) -> dict[str, Figures]:
    found: dict[str, list[Figures]] = {"first": [], "again": []}
    for _ in range(rounds):
        _restart_log_service(server)
        with browser.new_context(base_url=server.url, viewport=WIDE) as context:
            context.add_init_script(_NOTE_WHEN_DRAWN)
            page = context.new_page()
            for figures in found.values():
                page.goto("about:blank")
                figures.append(_open(server, browser, page, game))
    return {when: {name: median(each[name] for each in runs) for name in runs[0]} for when, runs in found.items()}


def _restart_log_service(server: Server) -> None:
    """It then holds no game in memory."""
    old = server.children()["log"]
    os.kill(old, signal.SIGKILL)
    until(lambda: server.children().get("log", old) != old and server.is_ready(), 100)
    time.sleep(1)


def _open(server: Server, browser: Browser, page: Page, game: str) -> Figures:
    """`seconds` run from the navigation until the replay is drawn. `seek_ms` is the browser's CPU for a random seek."""
    pids = server.children()
    server_before, browser_before = _cpu_seconds_by_name(pids), _cpu_seconds_of(browser)
    page.goto(f"/game/{game}?step=0", wait_until="commit")
    seconds = page.evaluate("drawnAt") / 1000
    server_drawn, browser_drawn = _cpu_seconds_by_name(pids), _cpu_seconds_of(browser)
    used = {name: server_drawn[name] - server_before[name] for name in pids}
    random = Random(0)
    steps = page.evaluate(_SEEK, [random.random() for _ in range(SEEKS)])
    return {
        "steps": steps,
        "seconds": seconds,
        "server_cpu_seconds": sum(used.values()),
        "edge_cpu_seconds": used["edge"],
        "log_cpu_seconds": used["log"],
        "browser_cpu_seconds": browser_drawn - browser_before,
        "seek_ms": 1000 * (_cpu_seconds_of(browser) - browser_drawn) / SEEKS,
    }


def _cpu_seconds_by_name(pids: dict[str, int]) -> Figures:
    return {name: cpu_seconds([pid]) for name, pid in pids.items()}


def _cpu_seconds_of(browser: Browser) -> float:
    devtools = browser.new_browser_cdp_session()
    processes = devtools.send("SystemInfo.getProcessInfo")["processInfo"]
    devtools.detach()
    return sum(process["cpuTime"] for process in processes)
