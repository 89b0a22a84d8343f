"""Reading a long game's history a page at a time."""

import pytest

from facedown.kit.core import export, history_index
from facedown.kit.core.history import History
from facedown.kit.core.layout import ALL
from facedown.kit.testing import Position
from facedown.protocol import messages
from facedown_server.log.record_cache import Volume
from tests.bench.endless_war import endless
from tests.golden.record import GAMES
from tests.support.finished import Seated


def test_a_game_ten_times_as_long_takes_about_ten_times_the_folding(monkeypatch):
    game, folded, add = Position(endless), [], History.add
    while len(game.records) < 10 * messages.UPDATES_PER_PAGE:
        game.act({"type": "play_turn"})
    monkeypatch.setattr(History, "add", lambda history, record: (folded.append(record["n"]), add(history, record)))

    def records_folded(length):
        folded.clear()
        volume, after = Volume(game.records[:length], 0), 0
        while after is not None:
            after = volume.page("public", after, None)["next"]
        return len(folded)

    assert records_folded(len(game.records)) <= 12 * records_folded(len(game.records) // 10)


@pytest.mark.parametrize("kind", GAMES)
def test_a_page_from_a_bookmark_is_the_page_from_the_first_record(kind, monkeypatch):
    monkeypatch.setattr(history_index, "RECORDS_APART", 4)
    monkeypatch.setattr(messages, "UPDATES_PER_PAGE", 3)
    records = Seated(kind).play(30).records
    volume = Volume(records[:10], 0)
    volume.extend(records[10:], 0)
    for viewer in ("seat.0", "public", ALL):
        for after in range(volume.history.versions[viewer] + 1):
            assert volume.page(viewer, after, "p0") == export.page(records, viewer, after, "p0")
