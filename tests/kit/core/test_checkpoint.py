import pytest

from facedown.games.catalog import installed_games
from facedown.kit.core import checkpoint
from facedown.kit.core.history import History
from facedown.kit.testing import Position


def checkpoints(game):
    """One after every record, and the history that they end at."""
    position = Position(game, seats=max(game.seats))
    for n in range(12):
        if position.only_waits:
            position.time_up()
        seat = position.match.state.active[0]
        user = position.match.state.seats[seat]["user"]
        position.send("act", user, id=f"move {n}", action=position.snapshot(seat)["legal"][0])
    position.send("act", user, action={"type": "pace", "speed": 2})
    position.send("arrive", None, seat=0)
    position.send("depart", None, seat=1, seconds=30)
    history, saved, ids = History(position.records[0]["opening"]), [], 0
    for record in position.records:
        history.add(record)
        saved.append(checkpoint.save(history, ids))
        ids = len(history.command_ids)
    return saved, history


@pytest.mark.parametrize("game", installed_games().values(), ids=lambda game: game.kind)
def test_checkpoints_restore_the_whole_history(game):
    saved, history = checkpoints(game)
    assert vars(checkpoint.restore(saved)) == vars(history)
    assert vars(checkpoint.restore([*saved[:8], saved[7], *saved[8:]])) == vars(history)


def test_checkpoints_that_do_not_add_up_are_ignored():
    saved, _ = checkpoints(installed_games()["war"])
    assert checkpoint.restore([]) is None
    assert checkpoint.restore(saved[5:]) is None
    assert checkpoint.restore(saved[:5] + saved[6:]) is None
    assert checkpoint.restore([*saved[:-1], saved[-1].replace(b'"shape":[', b'"shape":["older",')]) is None
