"""One Chromium and one server for all the browser tests of a worker. They use the bundle from `npm run build`."""

import os
import shutil
from collections.abc import Iterator

import pytest
from playwright.sync_api import Browser, Playwright, expect, sync_playwright

from tests.browser.visitors import Visitors
from tests.support.paths import ROOT
from tests.support.stack import Server

ERRANDS = ROOT / "tests/browser/games/errands.py"
LIARS_DICE = ROOT / "examples/liars-dice/liars_dice.py"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-gpu",
    "--disable-sync",
    # Unlike 127.0.0.1, a name over plain HTTP is no secure context.
    "--host-resolver-rules=MAP club.test 127.0.0.1",
    "--no-pings",
    "--no-proxy-server",
]

expect.set_options(timeout=20_000)


def launch(playwright: Playwright) -> Browser:
    # The headless shell is the same engine without the browser's own windows, and takes a quarter less CPU.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    for name in filter(None, [os.environ.get("FACEDOWN_TEST_CHROMIUM"), *names]):
        if path := shutil.which(name):
            return playwright.chromium.launch(executable_path=path, args=FLAGS)
    pytest.fail(
        "The browser tests need Chromium. Install it (Debian: apt install chromium-headless-shell), "
        "or set FACEDOWN_TEST_CHROMIUM to its path.",
        pytrace=False,
    )


# Not for the session: Playwright's event loop counts as running until it stops, and async tests could not start theirs.
@pytest.fixture(scope="package")
def browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def server(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    env = {"FACEDOWN_BOT_DELAY_SECONDS": "0.05", "FACEDOWN_GRACE_SECONDS": "300", "FACEDOWN_RATE_LIMITS": "false"}
    args = ["--game", str(ERRANDS), "--game", str(LIARS_DICE)]
    with Server(tmp_path_factory.mktemp("browser"), env=env, args=args) as running:
        yield running


@pytest.fixture
def visitors(browser: Browser) -> Iterator[Visitors]:
    opened = Visitors(browser)
    yield opened
    opened.close()
    assert opened.faults == []
