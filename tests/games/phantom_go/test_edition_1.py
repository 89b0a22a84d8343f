"""Games of Phantom Go that the first release stored. They keep its way of counting, with one secret list each."""

from random import Random

import pytest

from facedown.games.catalog import installed_games
from facedown.games.phantom_go import phantom_go
from facedown.kit import Refused
from facedown.kit.bots.thinking import think
from facedown.kit.play.match import Match
from facedown.kit.play.verification import read_record, verify
from facedown.kit.rules.actions import dump_action
from facedown_server.stores.records import fold
from tests.games.phantom_go.goban import EDITION_1, confirm, mark_chains

FINISHED = ["disputed", "one_late", "both_late", "tiny_komi"]


def loaded(name, length=None):
    return Match(phantom_go, fold(EDITION_1[name]["log"][:length]))


@pytest.mark.parametrize("name", FINISHED)
def test_an_exported_record_verifies(name):
    assert verify(read_record(EDITION_1[name]["record"]), installed_games()) == 0


@pytest.mark.parametrize("name", FINISHED)
def test_a_live_game_goes_on_as_it_would_have(name):
    match = loaded(name, 2)
    for record in EDITION_1[name]["log"][2:]:
        decision = match.decide(record["command"])
        assert (decision.record["events"], decision.record["versions"]) == (record["events"], record["versions"])
        match.commit(decision)
    assert match.state.result == EDITION_1[name]["record"]["result"]


@pytest.mark.parametrize("level", ["random", "easy", "strong"])
def test_a_list_stays_secret_and_a_bot_sends_the_proposal(level):
    snapshot = loaded("half_counted").snapshot("seat.0")
    assert "confirmed.1" not in snapshot["table"]["vars"]
    assert (
        snapshot["legal"] == [dump_action(think(phantom_go, snapshot, level, Random(0)))] == [confirm([0, 3], [4, 1])]
    )


def test_there_are_no_shared_marks():
    match = loaded("counting")
    command = {**EDITION_1["half_counted"]["log"][-1]["command"], "action": mark_chains(alive=[[0, 3]])}
    with pytest.raises(Refused, match="no shared marks"):
        match.decide(command)
