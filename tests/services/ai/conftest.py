import pytest

from facedown.games.catalog import load_catalog
from facedown_server.ai.workers.process import WorkerProcess
from facedown_server.ai.workers.workers import Workers


@pytest.fixture
def start_workers():
    launchers = []

    def start(*files):
        launchers.append(WorkerProcess.first())
        return Workers(launchers[-1], files, load_catalog(files).games)

    yield start
    for launcher in launchers:
        launcher.end()
