import pytest

from tests.support import dressed_game
from tests.support.stack import Server


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """For tests that stop no process. Its grace time is the default, and its bots answer at once."""
    settings = {"FACEDOWN_BOT_DELAY_SECONDS": "0", "FACEDOWN_GAMES": dressed_game.__file__}
    with Server(tmp_path_factory.mktemp("server"), settings) as server:
        yield server


@pytest.fixture
def server(shared_server):
    return shared_server
