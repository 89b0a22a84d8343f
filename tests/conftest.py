import pytest

from tests.support import dressed_game
from tests.support.club import ChatRoom, ClubServer
from tests.support.stack import Server

MOSTLY_COMPUTING = ("tests/chaos/", "tests/docs/", "tests/env/", "tests/games/", "tests/kit/")
"""These run last, once the browser has given up its cores."""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The browser tests keep more than a core busy, so one worker runs them all, beside tests that mostly wait."""
    items.sort(key=lambda item: item.nodeid.startswith(MOSTLY_COMPUTING))
    for item in items:
        file = item.nodeid.partition("::")[0]
        item.add_marker(pytest.mark.xdist_group("browser" if file.startswith("tests/browser/") else file))


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """For tests that stop no process. Its grace time is the default, and its bots answer at once."""
    settings = {"FACEDOWN_BOT_DELAY_SECONDS": "0", "FACEDOWN_GAMES": dressed_game.__file__}
    with Server(tmp_path_factory.mktemp("server"), settings) as server:
        yield server


@pytest.fixture(scope="session")
def chat_room():
    with ChatRoom() as room:
        yield room


@pytest.fixture(scope="session")
def club(tmp_path_factory, chat_room):
    """A members-only server with a webhook, for tests that stop no process."""
    with ClubServer(tmp_path_factory.mktemp("club"), {"FACEDOWN_WEBHOOK_URL": chat_room.url}) as server:
        yield server


@pytest.fixture
def server(shared_server):
    return shared_server
