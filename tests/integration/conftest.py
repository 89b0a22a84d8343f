import pytest


@pytest.fixture
def server(shared_server):
    return shared_server
