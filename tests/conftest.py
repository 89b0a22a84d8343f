import pytest

from tests.support import dressed_game
from tests.support.club import ChatRoom, ClubServer
from tests.support.stack import Server

# Each of these runs on one worker, with one Chromium and one server. They take about equally long.
BROWSER_GROUPS = {
    "browser-games": ("tests/browser/games/", "tests/browser/club/"),
    "browser-pages": ("tests/browser/",),
}
# The browser tests keep the cores busy, so they start beside the tests that mostly wait. What is not listed comes last:
# short files that only compute, with which the workers finish together.
FIRST = (
    "tests/browser/",
    "tests/chaos/",
    "tests/services/engine/",
    "tests/services/stores/",
    "tests/services/cli/",
    "tests/samples/",
    "tests/services/",
    "tests/docs/",
    "tests/client/",
)


def group_of(file):
    return next((name for name, folders in BROWSER_GROUPS.items() if file.startswith(folders)), file)


def rank_of(item):
    return next((rank for rank, folder in enumerate(FIRST) if item.nodeid.startswith(folder)), len(FIRST))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A worker takes a whole group at a time, in this order. Outside the browser tests, each file is a group."""
    items.sort(key=rank_of)
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item.nodeid.partition("::")[0])))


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
