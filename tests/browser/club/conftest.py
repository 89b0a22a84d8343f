"""One members-only server for this folder. Names are unique there, so each test has names of its own."""

from collections.abc import Iterator

import pytest

from tests.browser.club.club import SITE_NAME, Club
from tests.support.club import ClubServer


@pytest.fixture(scope="package")
def club(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Club]:
    env = {
        "FACEDOWN_SITE_NAME": SITE_NAME,
        "FACEDOWN_BOT_DELAY_SECONDS": "0.05",
        "FACEDOWN_GRACE_SECONDS": "300",
    }
    with ClubServer(tmp_path_factory.mktemp("club"), env=env) as server:
        yield Club(server)
